use std::collections::VecDeque;
use std::future::poll_fn;
use std::net::IpAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::{Poll, Waker};

use parlor_protocol::{
    Goodbye, Name, Notice, Player, PlayerId, ServerMessage, Snapshot, TableCode,
};

use super::Peer;
use crate::door::Admitted;
use crate::limits::UNSENT_MESSAGES;
use crate::table::TableHandle;

/// A player on one connection, as tables and the lobby know them.
///
/// Posting never waits, so a client that does not read holds up no one.
#[derive(Clone, Debug)]
pub(crate) struct Guest(Arc<Shared>);

#[derive(Debug)]
struct Shared {
    id: PlayerId,
    address: IpAddr,
    is_host: bool,
    /// The run of the client that this connection belongs to.
    run: u64,
    standing: Mutex<Standing>,
    /// Later connections have higher numbers.
    connection: u64,
    outbox: Mutex<Outbox>,
}

/// What can change about a guest while they are connected.
#[derive(Debug)]
pub(crate) struct Standing {
    pub(crate) name: Name,
    pub(crate) muted: bool,
    pub(crate) in_lobby: bool,
}

#[derive(Debug)]
struct Outbox {
    /// An error if too much was waiting, and all of it was dropped.
    queue: Result<VecDeque<Outgoing>, Overflow>,
    /// The connection's task.
    reader: Waker,
}

/// Something on its way to a client.
#[derive(Debug)]
pub(crate) enum Outgoing {
    /// The guest is now at this table.
    Arrival(TableHandle, Box<Snapshot>),
    /// Sent on only if the guest is still at this table.
    FromTable(TableCode, ServerMessage),
    Notice(Notice),
    Goodbye(Goodbye),
}

/// The client fell too far behind. It can come back for a fresh snapshot.
#[derive(Clone, Copy, Debug)]
pub(super) struct Overflow;

impl Guest {
    pub(super) fn new(Admitted { account, is_host, run }: Admitted, peer: &Peer) -> Self {
        let Player { id, name } = account.player;
        Self(Arc::new(Shared {
            id,
            address: peer.address,
            run,
            is_host,
            standing: Mutex::new(Standing { name, muted: account.muted, in_lobby: true }),
            connection: peer.pass.number(),
            outbox: Mutex::new(Outbox {
                queue: Ok(VecDeque::new()),
                reader: Waker::noop().clone(),
            }),
        }))
    }

    pub(crate) fn id(&self) -> PlayerId {
        self.0.id
    }

    pub(crate) fn player(&self) -> Player {
        Player { id: self.id(), name: self.standing().name.clone() }
    }

    pub(crate) fn address(&self) -> IpAddr {
        self.0.address
    }

    pub(crate) fn run(&self) -> u64 {
        self.0.run
    }

    pub(crate) fn is_host(&self) -> bool {
        self.0.is_host
    }

    pub(crate) fn standing(&self) -> MutexGuard<'_, Standing> {
        self.0.standing.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Whether this is the very same connection.
    pub(crate) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    pub(crate) fn is_newer_than(&self, other: &Self) -> bool {
        self.0.connection > other.0.connection
    }

    pub(crate) fn post(&self, item: Outgoing) {
        let mut outbox = self.outbox();
        match &mut outbox.queue {
            Ok(queue) if queue.len() < UNSENT_MESSAGES => queue.push_back(item),
            queue => *queue = Err(Overflow),
        }
        outbox.reader.wake_by_ref();
    }

    /// Posts something that can be done without, so that others' chatter never costs a guest the link.
    pub(crate) fn notify(&self, notice: Notice) {
        if self.outbox().queue.as_ref().is_ok_and(|queue| queue.len() < UNSENT_MESSAGES / 2) {
            self.post(Outgoing::Notice(notice));
        }
    }

    /// Ends the connection, after saying why.
    pub(crate) fn dismiss(&self, why: Goodbye) {
        self.post(Outgoing::Goodbye(why));
    }

    /// Waits until there is post to take.
    pub(super) fn posted(&self) -> impl Future<Output = ()> {
        poll_fn(|context| {
            let mut outbox = self.outbox();
            outbox.reader.clone_from(context.waker());
            match &outbox.queue {
                Ok(queue) if queue.is_empty() => Poll::Pending,
                _ => Poll::Ready(()),
            }
        })
    }

    pub(super) fn take_post(&self) -> Result<Option<Outgoing>, Overflow> {
        self.outbox().queue.as_mut().map(VecDeque::pop_front).map_err(|overflow| *overflow)
    }

    fn outbox(&self) -> MutexGuard<'_, Outbox> {
        self.0.outbox.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
