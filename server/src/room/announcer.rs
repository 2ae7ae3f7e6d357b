//! The host's pause, announcement and silence: saving them, and keeping everyone told.

use std::iter::zip;
use std::sync::Arc;

use parking_lot::Mutex;
use parlor_protocol::{Notice, Refusal, Text};

use super::lobby::client_handle::ClientHandle;
use super::lobby::directory::Lobby;
use super::lobby::outbox::Outgoing;
use super::people::restrictions::ActiveRestrictions;
use super::time::clock::RoomClock;
use super::tournaments::Tournaments;
use crate::storage::records::restrictions::Bulletin;

pub(super) struct Announcer {
    restrictions: Arc<ActiveRestrictions>,
    lobby: Arc<Lobby>,
    clock: Arc<RoomClock>,
    tournaments: Arc<Tournaments>,
    /// Held while anyone is told, so that someone who arrives just then is not told out of order.
    told: Mutex<Bulletin>,
}

impl Announcer {
    pub(super) fn new(
        restrictions: Arc<ActiveRestrictions>,
        lobby: Arc<Lobby>,
        clock: Arc<RoomClock>,
        tournaments: Arc<Tournaments>,
    ) -> Self {
        let told = Mutex::new(restrictions.current().bulletin.clone());
        Self { restrictions, lobby, clock, tournaments, told }
    }

    pub(super) fn bulletin(&self) -> Bulletin {
        self.told.lock().clone()
    }

    pub(super) fn greet(&self, client: &ClientHandle) {
        tell(client, &changes(&Bulletin::default(), &self.told.lock()));
    }

    pub(super) async fn pause(&self, words: Option<Text>) -> Result<String, Refusal> {
        let words = words.filter(|it| !it.is_blank());
        self.change(|it| (it.is_paused, it.pause_words) = (true, words)).await
    }

    pub(super) async fn resume(&self) -> Result<String, Refusal> {
        self.change(|it| (it.is_paused, it.pause_words) = (false, None)).await
    }

    pub(super) async fn announce(&self, text: Text) -> Result<String, Refusal> {
        if text.is_blank() {
            return Err(Refusal::EmptyAnnouncement);
        }
        // The same words again are for those who have dismissed them.
        if self.bulletin().announcement.as_ref() == Some(&text) {
            self.take_down().await?;
        }
        self.change(|it| it.announcement = Some(text)).await
    }

    pub(super) async fn take_down(&self) -> Result<String, Refusal> {
        self.change(|it| it.announcement = None).await?;
        Ok("No announcement is up now.".to_owned())
    }

    pub(super) async fn allow_sound(&self, allowed: bool) -> Result<String, Refusal> {
        self.change(|it| it.is_silenced = !allowed).await
    }

    /// Puts what has been saved into effect.
    pub(super) fn catch_up(&self) {
        let mut told = self.told.lock();
        let saved = self.restrictions.current().bulletin.clone();
        let news = changes(&told, &saved);
        self.clock.set_stopped(saved.is_paused);
        self.lobby.clients().iter().for_each(|client| tell(client, &news));
        if saved.is_paused != told.is_paused {
            self.tournaments.publish_countdowns();
        }
        *told = saved;
    }

    /// The host is told like anyone else, so the report is empty.
    async fn change(&self, edit: impl FnOnce(&mut Bulletin)) -> Result<String, Refusal> {
        self.restrictions.update(|it| edit(&mut it.bulletin)).await?;
        self.catch_up();
        Ok(String::new())
    }
}

fn changes(before: &Bulletin, now: &Bulletin) -> Vec<Notice> {
    let pause = |it: &Bulletin| match it.is_paused {
        true => Notice::Paused(it.pause_words.clone()),
        false => Notice::Resumed,
    };
    let announcement = |it: &Bulletin| {
        it.announcement.clone().map_or(Notice::AnnouncementEnded, Notice::Announcement)
    };
    let notices = |it| [pause(it), announcement(it), Notice::Silenced(it.is_silenced)];
    zip(notices(before), notices(now))
        .filter(|(before, now)| before != now)
        .map(|(_, now)| now)
        .collect()
}

/// Unlike chat, these reach even a client that is behind.
fn tell(client: &ClientHandle, news: &[Notice]) {
    news.iter().for_each(|notice| client.send(Outgoing::Notice(notice.clone())));
}
