use parlor_core::link::Link;
use parlor_core::{Auditor, Check};
use parlor_protocol::{
    GreedyPhase, GreedyRequest, GreedyUpdate, Listing, Move, PlayerId, Question, Refusal, Reply,
    Request, ServerMessage,
};
use parlor_view::TournamentView;

use crate::answers::QuestionKey;
use crate::context::{Context, Fault};
use crate::greedy;
use crate::oracle::Oracle;
use crate::trace::{CoveragePoint, Trace};
use crate::view::View;
use crate::workload::{self, Phase};

/// A real link, and what it has told. All of this is forgotten when the client is closed.
pub(crate) struct Client {
    link: Link,
    pub(crate) view: Option<View>,
    /// A game that is under way.
    greedy: Option<GreedyUpdate>,
    /// A tournament that they could sign up for, or come back to.
    is_invited: bool,
    auditor: Auditor,
    listings: Option<Vec<Listing>>,
    /// Moves at this table whose questions are over.
    spent: Vec<Move>,
    /// Chosen, and held back until the question may be over.
    late: Option<(Request, QuestionKey)>,
    awaited: Option<Awaited>,
}

/// The request that has no reply yet.
struct Awaited {
    /// The question, if this is a new answer to one.
    key: Option<QuestionKey>,
    /// The link has been down meanwhile, so it may have sent the request twice.
    across_a_drop: bool,
}

impl Client {
    pub(crate) fn new(link: Link) -> Self {
        let (view, auditor, listings, spent, late, awaited) = Default::default();
        Self {
            link,
            view,
            greedy: None,
            is_invited: false,
            auditor,
            listings,
            spent,
            late,
            awaited,
        }
    }

    /// The next request, with its question if it is a new answer to one.
    pub(crate) fn choose(
        &mut self,
        player: PlayerId,
        phase: Phase,
        context: &mut Context,
    ) -> Option<(Request, Option<QuestionKey>)> {
        if self.awaited.is_some() {
            return None;
        }
        if let Some((request, key)) = self.late.take() {
            return Some((request, Some(key)));
        }
        if let Some(request) = self.auditor.next_request() {
            return Some((request, None));
        }
        if !self.spent.is_empty() && context.injects(Fault::RepeatedMove) {
            return Some((Request::Move(context.pick(&self.spent)), None));
        }
        if std::mem::take(&mut self.is_invited) && phase == Phase::Playing {
            return Some((Request::SignUp(true), None));
        }
        let Some(view) = &self.view else {
            if let Some(update) = &self.greedy {
                return Some((
                    Request::Greedy(greedy::next_request(update, phase, context)?),
                    None,
                ));
            }
            let stays = phase == Phase::Playing;
            return stays.then(|| (workload::in_the_lobby(self.listings.take(), context), None));
        };
        let Some(seat) = view.table.seat_of(player) else {
            let request = self
                .is_queued(player)
                .then(|| workload::in_the_queue(&view.table, phase, context))?;
            return Some((request?, None));
        };
        let request = workload::at_the_table(view, seat, phase, context)?;
        let key = match request {
            Request::Move(Move { question, salt, .. }) => {
                let counts = view.table.question(seat).is_some_and(Question::takes_salt);
                salt.filter(|_| counts).inspect(|&salt| self.auditor.contribute(seat, salt));
                Some(QuestionKey { table: view.table.id, player, question })
            }
            _ => None,
        };
        Some((request, key))
    }

    pub(crate) fn is_queued(&self, player: PlayerId) -> bool {
        self.view.iter().flat_map(|view| view.table.queue()).any(|it| it.id == player)
    }

    pub(crate) fn hold_back(&mut self, request: Request, key: QuestionKey) {
        self.late = Some((request, key));
    }

    pub(crate) fn send(&mut self, request: Request, key: Option<QuestionKey>, oracle: &mut Oracle) {
        if let (Request::Move(chosen), Some(key)) = (&request, key) {
            oracle.answers.give(key, chosen.answer);
        }
        self.awaited = Some(Awaited { key, across_a_drop: false });
        self.link.send(request);
    }

    /// The link is up. If the player has a seat, its snapshot follows.
    pub(crate) fn on_link_up(&mut self, has_seat: bool) {
        (self.view, self.greedy) = (None, None);
        self.auditor.lose_link();
        if !has_seat {
            self.auditor.look_away();
        }
        if let Some(awaited) = &mut self.awaited {
            awaited.across_a_drop = true;
        }
    }

    pub(crate) fn on_message(
        &mut self,
        message: ServerMessage,
        player: PlayerId,
        oracle: &mut Oracle,
        trace: &mut Trace,
    ) {
        match message {
            ServerMessage::Snapshot(snapshot) => {
                self.spent.retain(|spent| spent.table == snapshot.table.code);
                self.view = Some(View::new(*snapshot, oracle));
            }
            ServerMessage::Update(update) => {
                let view = self.view.as_mut().expect("a snapshot comes first");
                for check in view.on_update(&update, oracle, &mut self.auditor) {
                    count(check, CoveragePoint::CheckedRound, trace);
                }
            }
            ServerMessage::Greedy(update) => {
                oracle.greedy.check(&update, player, trace);
                self.greedy = Some(*update).filter(|it| it.status.phase != GreedyPhase::Finished);
            }
            ServerMessage::Tournament(report) => {
                self.is_invited = TournamentView::in_brief(&report, &[player]).sign_up().is_some();
            }
            ServerMessage::Departed(_) => {
                self.view = None;
                self.auditor.look_away();
            }
            _ => {}
        }
    }

    pub(crate) fn on_reply(
        &mut self,
        request: &Request,
        reply: Reply,
        player: PlayerId,
        oracle: &mut Oracle,
        trace: &mut Trace,
    ) {
        let Awaited { key, across_a_drop } = self.awaited.take().expect("one reply to a request");
        match (request, key, reply) {
            (Request::Round { .. }, _, reply) => {
                let check = self.auditor.take_reply(reply);
                check
                    .into_iter()
                    .for_each(|check| count(check, CoveragePoint::CheckedAfterwards, trace));
            }
            (_, _, Reply::Refused(Refusal::Fault)) => panic!("{request:?} met a fault"),
            (&Request::Greedy(GreedyRequest::Choose { question, choice }), _, Reply::Done) => {
                oracle.greedy.check_choice(player, question, choice);
                if across_a_drop {
                    trace.count(CoveragePoint::GreedyChoiceAcrossADrop);
                }
            }
            (_, _, Reply::Tables(page)) => self.listings = Some(page.items),
            (&Request::Move(chosen), Some(key), Reply::Done) => {
                assert_eq!(oracle.answers.counted(key), Some(chosen.answer), "done but not stored");
                if across_a_drop {
                    trace.count(CoveragePoint::AnswerAcrossADrop);
                }
                self.spent.push(chosen);
            }
            (_, Some(key), Reply::Refused(refusal)) => {
                oracle.answers.withdraw(key);
                if refusal == Refusal::Stale {
                    assert!(!oracle.is_open(key), "{key:?} is open, and was called stale");
                    trace.count(CoveragePoint::StaleAnswer);
                } else if refusal == Refusal::NotSaved {
                    trace.count(CoveragePoint::UnsavedAnswer);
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
fn count(check: Check, if_checked: CoveragePoint, trace: &mut Trace) {
    match check {
        Check::Checked => trace.count(if_checked),
        Check::Unchecked(_) => {}
        Check::Failed(cheat) => panic!("a false alarm: {cheat}"),
    }
}
