//! What the host has put before the whole room: a pause, an announcement and silence.

use parlor_protocol::{Notice, Text};

#[derive(Default)]
pub struct Bulletin {
    pause: Option<Notice>,
    announcement: Option<Text>,
    /// It outlasts a dropped link, after which the server tells of the announcement again.
    dismissed: Option<Text>,
    is_silenced: bool,
}

pub(crate) enum BulletinInput<'a> {
    /// The server is about to say all that still stands.
    Welcomed,
    Told(&'a Notice),
    Dismiss,
}

impl Bulletin {
    pub(crate) fn update(&mut self, input: BulletinInput) {
        use BulletinInput::{Dismiss, Told, Welcomed};
        match input {
            Welcomed => *self = Self { dismissed: self.dismissed.take(), ..Self::default() },
            Told(&Notice::Silenced(is_silenced)) => self.is_silenced = is_silenced,
            Told(pause @ Notice::Paused(_)) => self.pause = Some(pause.clone()),
            Told(Notice::Resumed) => self.pause = None,
            Told(Notice::Announcement(text)) => {
                self.dismissed.take_if(|dismissed| dismissed != text);
                self.announcement = Some(text.clone());
            }
            Told(Notice::AnnouncementEnded) => (self.announcement, self.dismissed) = (None, None),
            Told(_) => {}
            Dismiss => self.dismissed.clone_from(&self.announcement),
        }
    }

    pub fn is_paused(&self) -> bool {
        self.pause.is_some()
    }

    pub fn is_silenced(&self) -> bool {
        self.is_silenced
    }

    /// That the room is paused, with the host's words.
    pub fn pause(&self) -> Option<String> {
        self.pause.as_ref().map(Notice::to_string)
    }

    pub fn announcement(&self) -> Option<&Text> {
        self.announcement.as_ref().filter(|_| self.announcement != self.dismissed)
    }
}

#[cfg(test)]
mod tests {
    use super::BulletinInput::{Dismiss, Told, Welcomed};
    use super::*;

    #[test]
    fn what_is_dismissed_stays_away_until_the_host_says_it_anew() {
        let (mut bulletin, said) = (Bulletin::default(), Notice::Announcement(Text::lossy("Stop")));
        let mut shows_after = |inputs: Vec<BulletinInput>| {
            inputs.into_iter().for_each(|input| bulletin.update(input));
            bulletin.announcement().is_some()
        };
        assert!(shows_after(vec![Told(&said)]));
        assert!(!shows_after(vec![Dismiss, Welcomed, Told(&said)]));
        assert!(shows_after(vec![Told(&Notice::AnnouncementEnded), Told(&said)]));
        assert!(!shows_after(vec![Welcomed]));
    }
}
