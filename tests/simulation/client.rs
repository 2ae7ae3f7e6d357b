use parlor::audit::{Auditor, Check};
use parlor::link::Link;
use parlor_protocol::{Listing, Move, PlayerId, Question, Refusal, Reply, Request, ServerMessage};

use crate::answers::Asking;
use crate::archive::Archive;
use crate::chance::{Chance, Fault};
use crate::habits::{self, Mood};
use crate::trace::{Sight, Trace};
use crate::view::View;

/// A real link, and what it has told. All of this is forgotten when the client is closed.
pub(crate) struct Client {
    link: Link,
    pub(crate) view: Option<View>,
    auditor: Auditor,
    listings: Option<Vec<Listing>>,
    /// Moves at this table whose questions are over.
    spent: Vec<Move>,
    /// Chosen, and held back until the question may be over.
    late: Option<(Request, Asking)>,
    awaited: Option<Awaited>,
}

/// The request that has no reply yet.
struct Awaited {
    /// The question, if this is a new answer to one.
    asking: Option<Asking>,
    /// The link has been down meanwhile, so it may have sent the request twice.
    across_a_drop: bool,
}

impl Client {
    pub(crate) fn new(link: Link) -> Self {
        let (view, auditor, listings, spent, late, awaited) = Default::default();
        Self { link, view, auditor, listings, spent, late, awaited }
    }

    /// The next request, with its question if it is a new answer to one.
    pub(crate) fn choose(
        &mut self,
        player: PlayerId,
        mood: Mood,
        chance: &mut Chance,
    ) -> Option<(Request, Option<Asking>)> {
        if self.awaited.is_some() {
            return None;
        }
        if let Some((request, asking)) = self.late.take() {
            return Some((request, Some(asking)));
        }
        if let Some(request) = self.auditor.next_request() {
            return Some((request, None));
        }
        if !self.spent.is_empty() && chance.strikes(Fault::RepeatedMove) {
            return Some((Request::Move(chance.pick(&self.spent)), None));
        }
        let Some(view) = &self.view else {
            let stays = mood == Mood::Playing;
            return stays.then(|| (habits::in_the_lobby(self.listings.take(), chance), None));
        };
        let seat = view.table.seat_of(player)?;
        let request = habits::at_the_table(view, seat, mood, chance)?;
        let asking = match request {
            Request::Move(Move { question, salt, .. }) => {
                let counts = view.table.question(seat).is_some_and(Question::takes_salt);
                salt.filter(|_| counts).inspect(|&salt| self.auditor.contribute(seat, salt));
                Some(Asking { table: view.table.id, player, question })
            }
            _ => None,
        };
        Some((request, asking))
    }

    pub(crate) fn hold_back(&mut self, request: Request, asking: Asking) {
        self.late = Some((request, asking));
    }

    pub(crate) fn send(&mut self, request: Request, asking: Option<Asking>, archive: &mut Archive) {
        if let (Request::Move(chosen), Some(asking)) = (&request, asking) {
            archive.answers.give(asking, chosen.answer);
        }
        self.awaited = Some(Awaited { asking, across_a_drop: false });
        self.link.send(request);
    }

    /// The link is up. If the player has a seat, its snapshot follows.
    pub(crate) fn arrive(&mut self, has_seat: bool) {
        self.view = None;
        self.auditor.lose_link();
        if !has_seat {
            self.auditor.look_away();
        }
        if let Some(awaited) = &mut self.awaited {
            awaited.across_a_drop = true;
        }
    }

    pub(crate) fn read(&mut self, message: ServerMessage, archive: &Archive, trace: &mut Trace) {
        match message {
            ServerMessage::Snapshot(snapshot) => {
                self.spent.retain(|spent| spent.table == snapshot.table.code);
                self.view = Some(View::new(*snapshot, archive));
            }
            ServerMessage::Update(update) => {
                let view = self.view.as_mut().expect("a snapshot comes first");
                for check in view.absorb(&update, archive, &mut self.auditor) {
                    count(check, Sight::CheckedRound, trace);
                }
            }
            ServerMessage::Departed(_) => {
                self.view = None;
                self.auditor.look_away();
            }
            _ => {}
        }
    }

    pub(crate) fn settle(
        &mut self,
        request: &Request,
        reply: Reply,
        archive: &mut Archive,
        trace: &mut Trace,
    ) {
        let Awaited { asking, across_a_drop } =
            self.awaited.take().expect("one reply to a request");
        match (request, asking, reply) {
            (Request::Round { .. }, _, reply) => {
                let check = self.auditor.take_reply(reply);
                check.into_iter().for_each(|check| count(check, Sight::CheckedAfterwards, trace));
            }
            (_, _, Reply::Refused(Refusal::Fault)) => panic!("{request:?} met a fault"),
            (_, _, Reply::Tables(page)) => self.listings = Some(page.items),
            (&Request::Move(chosen), Some(asking), Reply::Done) => {
                if across_a_drop {
                    // The link cannot tell its own first try from the clock's answer.
                    assert!(!archive.is_open(asking), "{chosen:?} was lost in a drop");
                    trace.count(Sight::AnswerAcrossADrop);
                } else {
                    assert_eq!(
                        archive.answers.counted(asking),
                        Some(chosen.answer),
                        "done but not stored"
                    );
                }
                self.spent.push(chosen);
            }
            (_, Some(asking), Reply::Refused(refusal)) => {
                archive.answers.withdraw(asking);
                if refusal == Refusal::Stale {
                    assert!(!archive.is_open(asking), "{asking:?} is open, and was called stale");
                    trace.count(Sight::StaleAnswer);
                } else if refusal == Refusal::NotSaved {
                    trace.count(Sight::UnsavedAnswer);
                }
            }
            (Request::Move(_), None, Reply::Done) => {
                assert!(across_a_drop, "a repeat was accepted")
            }
            _ => {}
        }
    }
}

/// This server is honest, so no fault may make it look otherwise.
fn count(check: Check, if_checked: Sight, trace: &mut Trace) {
    match check {
        Check::Checked => trace.count(if_checked),
        Check::Unchecked(_) => {}
        Check::Failed(cheat) => panic!("a false alarm: {cheat}"),
    }
}
