//! The bounded queue of what is on its way to one client.

use std::collections::VecDeque;
use std::future::poll_fn;
use std::sync::Arc;
use std::task::{Poll, Waker};

use parking_lot::Mutex;
use parlor_protocol::{
    Goodbye, GreedyUpdate, Notice, ServerMessage, Snapshot, TableCode, TournamentReport,
};

use crate::limits::UNSENT_MESSAGES;

/// Adding to it never waits, so a client that does not read holds up no one.
///
/// It is not one of tokio's channels, since those take memory for 32 items even while empty.
#[derive(Debug)]
pub(crate) struct Outbox(Mutex<State>);

#[derive(Debug)]
struct State {
    /// An error if too much was waiting, and all of it was dropped.
    queue: Result<VecDeque<Outgoing>, Overflow>,
    /// Wakes the connection's task.
    reader: Waker,
}

/// Something on its way to a client.
#[derive(Debug)]
pub(crate) enum Outgoing {
    /// The client is now at this table.
    Arrival(Box<Snapshot>),
    /// Sent on only if the client is still at this table.
    FromTable(TableCode, ServerMessage),
    Notice(Notice),
    Tournament(Arc<TournamentReport>),
    Greedy(Box<GreedyUpdate>),
    /// Ends the connection, once all that is before it has been sent.
    Goodbye(Goodbye),
    /// The same with no reason given, so that the client comes back by itself.
    HangUp,
}

/// The client fell too far behind. It can reconnect for a fresh snapshot.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Overflow;

impl Outbox {
    pub(crate) fn new() -> Self {
        Self(Mutex::new(State { queue: Ok(VecDeque::new()), reader: Waker::noop().clone() }))
    }

    pub(crate) fn push(&self, item: Outgoing) {
        let mut state = self.0.lock();
        match &mut state.queue {
            Ok(queue) if queue.len() < UNSENT_MESSAGES => queue.push_back(item),
            queue => *queue = Err(Overflow),
        }
        state.reader.wake_by_ref();
    }

    pub(crate) fn is_under_half_full(&self) -> bool {
        self.0.lock().queue.as_ref().is_ok_and(|queue| queue.len() < UNSENT_MESSAGES / 2)
    }

    /// Waits until [`Self::pop`] has something to report. Only one task may wait.
    pub(crate) fn ready(&self) -> impl Future<Output = ()> {
        poll_fn(|context| {
            let mut state = self.0.lock();
            state.reader.clone_from(context.waker());
            match &state.queue {
                Ok(queue) if queue.is_empty() => Poll::Pending,
                _ => Poll::Ready(()),
            }
        })
    }

    pub(crate) fn pop(&self) -> Result<Option<Outgoing>, Overflow> {
        self.0.lock().queue.as_mut().map(VecDeque::pop_front).map_err(|overflow| *overflow)
    }
}
