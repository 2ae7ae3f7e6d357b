//! Who may chat, how often, and who hears it.

use std::collections::VecDeque;
use std::sync::Arc;

use parking_lot::Mutex;
use parlor_protocol::{LineNumber, Notice, Player, PlayerId, Refusal, Text, UnixTime};
use tokio::time::Instant;

use super::restrictions::ActiveRestrictions;
use super::word_filter::WordFilter;
use crate::limits::{CHAT_LINES, CHAT_LINES_KEPT, CHAT_WINDOW};
use crate::room::lobby::client_handle::ClientHandle;
use crate::room::lobby::directory::Lobby;
use crate::room::lobby::table_handle::{Command, TableHandle};

pub(crate) struct Chat {
    lobby: Arc<Lobby>,
    restrictions: Arc<ActiveRestrictions>,
    filter: Arc<WordFilter>,
    /// Who has spoken lately, and when. It is kept by player, so reconnecting does not reset it.
    recent: Mutex<VecDeque<(Instant, PlayerId)>>,
    log: Mutex<Log>,
}

/// None of it is stored.
struct Log {
    next: LineNumber,
    /// The latest first.
    lines: VecDeque<ChatLine>,
    /// The latest first. Whoever arrives is told of them, since a sleeping phone still shows them.
    removed: VecDeque<LineNumber>,
}

#[derive(Clone, Debug)]
pub(crate) struct ChatLine {
    pub(crate) number: LineNumber,
    pub(crate) speaker: PlayerId,
    pub(crate) text: Text,
}

impl Chat {
    pub(crate) fn new(
        lobby: Arc<Lobby>,
        restrictions: Arc<ActiveRestrictions>,
        filter: Arc<WordFilter>,
        now: UnixTime,
    ) -> Self {
        // Screens may still show lines from before a restart, so their numbers must not come again.
        let next = LineNumber(now.unsigned_abs() * 1000);
        let log = Mutex::new(Log { next, lines: VecDeque::new(), removed: VecDeque::new() });
        Self { lobby, restrictions, filter, recent: Mutex::default(), log }
    }

    /// Passes a line to everyone at the speaker's table, or with none, to everyone in the lobby.
    pub(crate) async fn say(
        &self,
        speaker: &ClientHandle,
        table: Option<&TableHandle>,
        typed: &str,
    ) -> Result<(), Refusal> {
        let text = self.check(speaker, typed)?;
        self.count_line(speaker.id(), Instant::now())?;
        if !speaker.is_host() {
            self.filter.check_chat(&text).await?;
        }
        let number = self.log.lock().take_a_number();
        let line = Notice::Chat { from: speaker.player(), text: text.clone(), number };
        match table {
            Some(table) => table.execute(speaker, Command::Say(line)).await?,
            None => self.lobby.notify_those_not_at_a_table(&line),
        }
        if table.is_none_or(|table| !table.code().is_private()) {
            let lines = &mut self.log.lock().lines;
            lines.truncate(CHAT_LINES_KEPT - 1);
            lines.push_front(ChatLine { number, speaker: speaker.id(), text });
        }
        Ok(())
    }

    /// What the host could have heard by watching, the latest first.
    pub(crate) fn public_lines(&self) -> Vec<ChatLine> {
        self.log.lock().lines.iter().cloned().collect()
    }

    pub(crate) fn greet(&self, client: &ClientHandle) {
        let removed = Vec::from(self.log.lock().removed.clone());
        if !removed.is_empty() {
            client.notify(Notice::LinesRemoved(removed));
        }
        if client.is_muted() {
            client.notify(Notice::Muted);
        }
    }

    /// With no number, it is the player's latest.
    pub(crate) fn remove_line(
        &self,
        by: &Player,
        number: Option<LineNumber>,
    ) -> Result<(), Refusal> {
        let is_meant = |it: &ChatLine| it.speaker == by.id && number.is_none_or(|n| n == it.number);
        let meant = self.public_lines().into_iter().find(is_meant);
        let meant = meant.ok_or(Refusal::NoSuchLine { name: by.name.clone() })?;
        self.remove_lines(|it| it.number == meant.number);
        Ok(())
    }

    /// Takes lines off every screen.
    pub(crate) fn remove_lines(&self, goes: impl Fn(&ChatLine) -> bool) {
        let Log { lines, removed, .. } = &mut *self.log.lock();
        let numbers = Vec::from_iter(lines.iter().filter(|it| goes(it)).map(|it| it.number));
        lines.retain(|it| !goes(it));
        numbers.iter().for_each(|&number| removed.push_front(number));
        removed.truncate(CHAT_LINES_KEPT);
        if !numbers.is_empty() {
            self.lobby.notify_all(&Notice::LinesRemoved(numbers));
        }
    }

    fn check(&self, speaker: &ClientHandle, typed: &str) -> Result<Text, Refusal> {
        if self.restrictions.current().no_chat && !speaker.is_host() {
            return Err(Refusal::ChatIsOff);
        }
        if speaker.is_muted() {
            return Err(Refusal::Muted);
        }
        let text = typed.trim().parse::<Text>().ok();
        text.filter(|text| !text.is_blank()).ok_or(Refusal::ChatLength)
    }

    /// The rate limit on chat: so many lines in any window of time.
    fn count_line(&self, speaker: PlayerId, now: Instant) -> Result<(), Refusal> {
        let mut recent = self.recent.lock();
        while recent.pop_front_if(|(when, _)| *when + CHAT_WINDOW <= now).is_some() {}
        if recent.iter().filter(|&&(_, player)| player == speaker).count() >= CHAT_LINES {
            return Err(Refusal::ChatTooFast);
        }
        recent.push_back((now, speaker));
        Ok(())
    }
}

impl Log {
    fn take_a_number(&mut self) -> LineNumber {
        let next = LineNumber(self.next.0 + 1);
        std::mem::replace(&mut self.next, next)
    }
}
