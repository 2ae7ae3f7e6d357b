use std::sync::Arc;

use parlor::link::{Link, LinkError, LinkEvent};
use parlor_protocol::{Entry, PlayerId, Refusal, Token};
use parlor_tests::entry;
use rand::RngExt;
use tokio::time::Instant;

use crate::archive::Archive;
use crate::chance::{Chance, Fault};
use crate::client::Client;
use crate::habits::Mood;
use crate::network::Dialler;
use crate::trace::Trace;
use crate::world::{Happening, Post};

/// A person, and the client that they run.
pub(crate) struct Player {
    index: usize,
    token: Token,
    id: Option<PlayerId>,
    client: Option<Client>,
    /// When they next look at the screen.
    pub(crate) due: Instant,
}

impl Player {
    pub(crate) fn new(index: usize, chance: &mut Chance) -> Self {
        let token = Token(chance.rng.random());
        Self { index, token, id: None, client: None, due: chance.after(0..5000) }
    }

    pub(crate) fn take_turn(
        &mut self,
        mood: Mood,
        post: &Post,
        archive: &mut Archive,
        chance: &mut Chance,
    ) {
        self.due = chance.after(if mood == Mood::Finishing { 10..50 } else { 10..1500 });
        let Some(client) = &mut self.client else { return self.start_client(post) };
        if chance.strikes(Fault::ClientRestart) {
            self.client = None;
            let closed_for = chance.pick(&[0..50, 0..50, 0..50, 0..30_000]);
            self.due = chance.after(closed_for);
        } else if chance.strikes(Fault::IdlePlayer) {
            self.due = chance.after(15_000..400_000);
        } else if let Some(id) = self.id
            && mood != Mood::Still
            && let Some((request, asking)) = client.choose(id, mood, chance)
        {
            if let Some(asking) = asking
                && chance.strikes(Fault::LateMove)
            {
                client.hold_back(request, asking);
                self.due = chance.after(18_000..25_000);
            } else {
                chance.trace.note(format_args!("player {} sends {request:?}", self.index));
                client.send(request, asking, archive);
            }
        }
    }

    pub(crate) fn hear(&mut self, event: LinkEvent, archive: &mut Archive, trace: &mut Trace) {
        trace.note(format_args!("player {} hears {event:?}", self.index));
        let Some(client) = &mut self.client else { return };
        match event {
            LinkEvent::Up(welcome) => {
                assert_eq!(
                    *self.id.get_or_insert(welcome.you.id),
                    welcome.you.id,
                    "a new identity"
                );
                client.arrive(welcome.seat.is_some());
            }
            LinkEvent::Message(message) => client.read(message, archive, trace),
            LinkEvent::Replied(request, reply) => client.settle(&request, reply, archive, trace),
            // A first connection that fails is reported, and the person tries again.
            LinkEvent::Ended(
                LinkError::Lost(_) | LinkError::Silent | LinkError::Refused(Refusal::NotSaved),
            ) => {
                self.client = None;
            }
            LinkEvent::Ended(error) => panic!("player {} is locked out: {error}", self.index),
            _ => {}
        }
    }

    /// Whether the client shows just what is stored: this player's table as it is now, or none.
    pub(crate) fn is_up_to_date(&self, archive: &Archive) -> bool {
        let (Some(id), Some(client)) = (self.id, &self.client) else { return false };
        match (&client.view, archive.table_of(id)) {
            (Some(view), Some(latest)) => view.is_up_to_date_with(latest),
            (view, latest) => view.is_none() && latest.is_none(),
        }
    }

    fn start_client(&mut self, post: &Post) {
        let (player, post) = (self.index, post.clone());
        let entry = Entry { token: self.token, ..entry(&format!("Player {player}")) };
        let dialler = Arc::new(Dialler { player, post: post.clone() });
        let link =
            Link::start(dialler, entry, move |event| post.send(Happening::Heard { player, event }));
        self.client = Some(Client::new(link));
    }
}
