//! Who may chat, how often, and who hears it.

use std::collections::VecDeque;
use std::sync::Arc;

use parking_lot::Mutex;
use parlor_protocol::{Notice, PlayerId, Refusal, Text};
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
    /// What the host could have heard by watching, the latest first. It is never stored.
    public_lines: Mutex<VecDeque<(PlayerId, Text)>>,
}

impl Chat {
    pub(crate) fn new(
        lobby: Arc<Lobby>,
        restrictions: Arc<ActiveRestrictions>,
        filter: Arc<WordFilter>,
    ) -> Self {
        Self {
            lobby,
            restrictions,
            filter,
            recent: Mutex::default(),
            public_lines: Mutex::default(),
        }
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
            self.filter.check_chat(&text)?;
        }
        let line = Notice::Chat { from: speaker.player(), text: text.clone() };
        match table {
            Some(table) => table.execute(speaker, Command::Say(line)).await?,
            None => self.lobby.notify_those_not_at_a_table(&line),
        }
        if table.is_none_or(|table| !table.code().is_private()) {
            let mut lines = self.public_lines.lock();
            lines.truncate(CHAT_LINES_KEPT - 1);
            lines.push_front((speaker.id(), text));
        }
        Ok(())
    }

    pub(crate) fn public_lines(&self) -> Vec<(PlayerId, Text)> {
        self.public_lines.lock().iter().cloned().collect()
    }

    /// Any of them may name someone who is to be forgotten.
    pub(crate) fn forget_lines(&self) {
        self.public_lines.lock().clear();
    }

    fn check(&self, speaker: &ClientHandle, typed: &str) -> Result<Text, Refusal> {
        if self.restrictions.current().no_chat && !speaker.is_host() {
            return Err(Refusal::ChatIsOff);
        }
        if speaker.is_muted() {
            return Err(Refusal::Muted);
        }
        let text = typed.trim().parse::<Text>().ok();
        text.filter(|text| !text.as_str().trim().is_empty()).ok_or(Refusal::ChatLength)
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
