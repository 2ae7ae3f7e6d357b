use std::sync::Arc;
use std::time::Duration;

use parlor_core::link::{Link, LinkEvent};
use parlor_protocol::{EarlyEnd, Entry, GreedyOrder, Order, Reply, Request, Rounds, Token};
use parlor_tests::entry;
use rusqlite::Connection;
use tokio::time::Instant;

use crate::context::{Context, Fault};
use crate::network::Dialler;
use crate::oracle::Oracle;
use crate::simulator::{Message, Sender};
use crate::{merges, tournament};

pub(crate) const HOST_KEY: Token = Token([7; 32]);
/// The teacher's number on the network, which is no player's.
pub(crate) const TEACHER: usize = usize::MAX;
const LEAST_TIME_AFTER_A_PAUSE: Duration = Duration::from_secs(5);

/// Pauses the room and merges players now and then, and in some runs starts Greedy Pig or tournaments.
pub(crate) struct Teacher {
    link: Option<Link>,
    state: State,
    is_awaiting_a_reply: bool,
    pub(crate) plan: Plan,
    pub(crate) due: Instant,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Plan {
    Nothing,
    GreedyPig,
    Tournaments,
    /// Has any tournament end with the games that are under way.
    WindUp,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Playing,
    /// An order that got no yes may have been stored all the same.
    PerhapsPaused,
    Paused,
}

impl Teacher {
    pub(crate) fn new(context: &mut Context) -> Self {
        Self {
            link: None,
            state: State::Playing,
            is_awaiting_a_reply: false,
            plan: context.pick(&[Plan::Nothing, Plan::GreedyPig, Plan::Tournaments]),
            due: Instant::now(),
        }
    }

    pub(crate) fn is_sure_of_a_pause(&self) -> bool {
        self.state == State::Paused
    }

    pub(crate) fn take_turn(
        &mut self,
        sender: &Sender,
        sql: &Connection,
        oracle: &mut Oracle,
        context: &mut Context,
    ) {
        self.due = context.after(if self.state == State::Playing { 2000..8000 } else { 500..1500 });
        let order = match self.state {
            _ if self.is_awaiting_a_reply => return,
            State::Playing if context.injects(Fault::PausedRoom) => Order::Pause(None),
            State::Playing if context.injects(Fault::Merge) => merges::any_order(sql, context),
            State::Playing if self.plan == Plan::GreedyPig && context.one_in(2) => {
                let rounds = Rounds::clamped(context.pick(&[1, 2]));
                Order::Greedy(GreedyOrder::Start { rounds, is_paced: false, plays: false })
            }
            State::Playing if self.plan == Plan::Tournaments => tournament::any_order(context),
            State::Playing if self.plan == Plan::WindUp => {
                Order::EndTournamentEarly(EarlyEnd::FinishRound)
            }
            State::Playing => return,
            State::PerhapsPaused | State::Paused => Order::Resume,
        };
        if self.state == State::Paused {
            oracle.is_paused = false;
            oracle.allow_no_time_outs_for(LEAST_TIME_AFTER_A_PAUSE);
        }
        context.trace.note(format_args!("the teacher orders {order:?}"));
        if matches!(order, Order::Pause(_) | Order::Resume) {
            self.state = State::PerhapsPaused;
        }
        self.is_awaiting_a_reply = true;
        self.link.get_or_insert_with(|| connect(sender.clone())).send(Request::Order(order));
    }

    pub(crate) fn on_link_event(&mut self, event: LinkEvent, context: &mut Context) {
        match event {
            LinkEvent::Replied(Request::Order(Order::Resume), Reply::Report(_)) => {
                self.state = State::Playing;
            }
            LinkEvent::Replied(Request::Order(Order::Pause(_)), Reply::Report(_)) => {
                self.state = State::Paused;
                if context.has(Fault::PausedRoom) {
                    self.due = context.after(0..45_000);
                }
            }
            LinkEvent::Replied(..) | LinkEvent::InDoubt => {}
            LinkEvent::Ended(_) => self.link = None,
            _ => return,
        }
        self.is_awaiting_a_reply = false;
    }
}

fn connect(sender: Sender) -> Link {
    let dialler = Arc::new(Dialler { player: TEACHER, sender: sender.clone() });
    let entry = Entry { host_key: Some(HOST_KEY), ..entry("Teacher") };
    Link::start(dialler, entry, move |event| {
        sender.send(Message::LinkReported { player: TEACHER, event })
    })
}
