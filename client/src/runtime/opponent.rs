//! A bot that takes the other seat at the first table that is opened on a solo server.

use std::sync::Arc;

use parlor_core::link::{Dial, Link, LinkEvent};
use parlor_protocol::{
    Answer, Ask, Entry, Event, Move, Name, Question, Request, ServerMessage, TableCode, Token,
};
use parlor_rules::odds::{Policy, Spot};
use tokio::sync::mpsc;
use tokio_util::task::AbortOnDropHandle;

#[derive(Clone, Debug)]
pub(crate) struct Opponent {
    /// It goes by the first that the server allows.
    pub(crate) names: Vec<Name>,
    pub(crate) policy: Policy,
}

/// Dropping it takes the bot away.
pub(super) struct SeatedOpponent {
    tables: mpsc::UnboundedSender<TableCode>,
    _task: AbortOnDropHandle<()>,
}

impl Opponent {
    pub(super) fn start(self, server: Arc<dyn Dial>) -> SeatedOpponent {
        let (tables, mut invitations) = mpsc::unbounded_channel();
        let task = tokio::spawn(async move {
            for name in &self.names {
                self.play(server.clone(), name.clone(), &mut invitations).await;
            }
        });
        SeatedOpponent { tables, _task: AbortOnDropHandle::new(task) }
    }

    /// It ends only if the bot is not let in.
    async fn play(
        &self,
        server: Arc<dyn Dial>,
        name: Name,
        tables: &mut mpsc::UnboundedReceiver<TableCode>,
    ) {
        let (token, password, pin, host_key) = (Token(rand::random()), None, None, None);
        let entry = Entry { token, name, password, pin, host_key, run: 0, reconnecting: false };
        let (sender, mut events) = mpsc::unbounded_channel();
        let link = Link::start(server, entry, move |event| drop(sender.send(event)));
        let Some(LinkEvent::Up(welcome)) = events.recv().await else { return };
        let Some(table) = tables.recv().await else { return };
        link.send(Request::Join(table));
        let (mut own, mut answered) = (None, None);
        while let Some(event) = events.recv().await {
            let LinkEvent::Message(ServerMessage::Update(update)) = event else { continue };
            own = own.or(update.events.iter().find_map(|event| match event {
                Event::SatDown { seat, player } if player.id == welcome.you.id => Some(*seat),
                _ => None,
            }));
            let ask =
                update.asks.iter().find(|ask| Some(ask.seat) == own && Some(ask.id) != answered);
            if let Some(&Ask { id, question, .. }) = ask {
                answered = Some(id);
                link.send(Request::Move(Move {
                    table,
                    question: id,
                    answer: self.answer(question),
                    salt: None,
                }));
            }
        }
    }

    fn answer(&self, question: Question) -> Answer {
        match question {
            Question::RollOrHold { mine, theirs, turn } => {
                let spot = Spot::new(mine, theirs, turn, self.policy.target());
                spot.map_or(Answer::Hold, |spot| self.policy.answer(spot))
            }
            Question::Ready => Answer::Ready,
            _ => Answer::Yes,
        }
    }
}

impl SeatedOpponent {
    pub(super) fn call_to(&self, table: TableCode) {
        let _ = self.tables.send(table);
    }
}
