use std::sync::Arc;

use parlor_core::link::{Link, LinkError, LinkEvent};
use parlor_protocol::{Entry, Goodbye, PlayerId, Refusal, Token};
use parlor_tests::entry;
use rand::RngExt;
use rusqlite::Connection;
use tokio::time::Instant;

use crate::client::Client;
use crate::context::{Context, Fault};
use crate::merges;
use crate::network::Dialler;
use crate::oracle::Oracle;
use crate::simulator::{Message, Sender};
use crate::trace::Trace;
use crate::workload::Phase;

/// A person, and the client that they run.
pub(crate) struct Player {
    index: usize,
    /// How many names they have lost to merges.
    names_lost: u32,
    /// Nothing, until their client makes one.
    token: Option<Token>,
    id: Option<PlayerId>,
    client: Option<Client>,
    /// When they next look at the screen.
    pub(crate) due: Instant,
}

impl Player {
    pub(crate) fn new(index: usize, context: &mut Context) -> Self {
        Self {
            index,
            names_lost: 0,
            token: None,
            id: None,
            client: None,
            due: context.after(0..5000),
        }
    }

    pub(crate) fn take_turn(
        &mut self,
        phase: Phase,
        sender: &Sender,
        oracle: &mut Oracle,
        context: &mut Context,
    ) {
        self.due = context.after(if phase == Phase::Finishing { 10..50 } else { 10..1500 });
        let Some(client) = &mut self.client else { return self.start_client(sender, context) };
        // A queue moves so quickly here that the usual chance seldom catches anyone in it.
        let chances = if self.id.is_some_and(|id| client.is_queued(id)) { 20 } else { 1 };
        if (0..chances).any(|_| context.injects(Fault::ClientRestart)) {
            self.client = None;
            let closed_for = context.pick(&[0..50, 0..50, 0..50, 0..30_000]);
            self.due = context.after(closed_for);
        } else if context.injects(Fault::IdlePlayer) {
            self.due = context.after(15_000..400_000);
        } else if let Some(id) = self.id
            && phase != Phase::Idle
            && let Some((request, key)) = client.choose(id, phase, context)
        {
            if let Some(key) = key
                && context.injects(Fault::LateMove)
            {
                client.hold_back(request, key);
                self.due = context.after(18_000..25_000);
            } else {
                context.trace.note(format_args!("player {} sends {request:?}", self.index));
                client.send(request, key, oracle);
            }
        }
    }

    pub(crate) fn on_link_event(
        &mut self,
        event: LinkEvent,
        sql: &Connection,
        oracle: &mut Oracle,
        trace: &mut Trace,
    ) {
        trace.note(format_args!("player {} receives {event:?}", self.index));
        let Some(client) = &mut self.client else { return };
        let known = self.id;
        let id = || known.expect("a welcome comes first");
        match event {
            LinkEvent::Up(welcome) => {
                let (now, known_as) = (welcome.you.id, |id| merges::now_known_as(sql, id));
                let before = self.id.replace(now).unwrap_or(now);
                assert_eq!(known_as(before), known_as(now), "a new identity");
                client.on_link_up(welcome.seat.is_some());
                // What it had asked under the old id can no longer be judged.
                self.client.take_if(|_| before != now);
            }
            LinkEvent::Message(message) => client.on_message(message, id(), oracle, trace),
            LinkEvent::Replied(request, reply) => {
                client.on_reply(&request, reply, id(), oracle, trace)
            }
            // A first connection that fails is reported, and the person tries again.
            LinkEvent::Ended(
                LinkError::Lost(_) | LinkError::Silent | LinkError::Refused(Refusal::NotSaved),
            ) => {
                self.client = None;
            }
            LinkEvent::Ended(
                LinkError::Goodbye(Goodbye::Moved) | LinkError::Refused(Refusal::Moved),
            ) if merges::has_been_in_one(sql, &self.entry().name) => {
                (self.token, self.id, self.client) = (None, None, None);
                self.names_lost += 1;
            }
            LinkEvent::Ended(error) => panic!("player {} is locked out: {error}", self.index),
            _ => {}
        }
    }

    /// Whether the client shows just what is stored: this player's table as it is now, or none.
    pub(crate) fn is_up_to_date(&self, oracle: &Oracle) -> bool {
        let (Some(id), Some(client)) = (self.id, &self.client) else { return false };
        match (&client.view, oracle.table_of(id)) {
            (Some(view), Some(latest)) => view.is_up_to_date_with(latest),
            (view, latest) => view.is_none() && latest.is_none(),
        }
    }

    fn entry(&self) -> Entry {
        let again = "x".repeat(self.names_lost as usize);
        entry(&format!("Player {}{again}", self.index))
    }

    fn start_client(&mut self, sender: &Sender, context: &mut Context) {
        let (player, sender) = (self.index, sender.clone());
        let token = *self.token.get_or_insert_with(|| Token(context.rng.random()));
        let entry = Entry { token, ..self.entry() };
        let dialler = Arc::new(Dialler { player, sender: sender.clone() });
        let link = Link::start(dialler, entry, move |event| {
            sender.send(Message::LinkReported { player, event })
        });
        self.client = Some(Client::new(link));
    }
}
