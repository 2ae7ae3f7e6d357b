use std::collections::VecDeque;
use std::net::IpAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use parlor_protocol::{
    Goodbye, Name, Notice, Player, PlayerId, ServerMessage, Snapshot, TableCode,
};
use tokio::sync::Notify;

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
    posted: Notify,
}

/// What can change about a guest while they are connected.
#[derive(Debug)]
pub(crate) struct Standing {
    pub(crate) name: Name,
    pub(crate) muted: bool,
    pub(crate) in_lobby: bool,
}

#[derive(Debug)]
enum Outbox {
    Open(VecDeque<Outgoing>),
    /// Too much was waiting, and all of it was dropped.
    Overflowed,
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
#[derive(Debug)]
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
            outbox: Mutex::new(Outbox::Open(VecDeque::new())),
            posted: Notify::new(),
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
        match &mut *self.outbox() {
            Outbox::Open(queue) if queue.len() < UNSENT_MESSAGES => queue.push_back(item),
            outbox => *outbox = Outbox::Overflowed,
        }
        self.0.posted.notify_one();
    }

    /// Posts something that can be done without, so that others' chatter never costs a guest the link.
    pub(crate) fn notify(&self, notice: Notice) {
        if matches!(&*self.outbox(), Outbox::Open(queue) if queue.len() < UNSENT_MESSAGES / 2) {
            self.post(Outgoing::Notice(notice));
        }
    }

    /// Ends the connection, after saying why.
    pub(crate) fn dismiss(&self, why: Goodbye) {
        self.post(Outgoing::Goodbye(why));
    }

    /// Waits until something may have been posted.
    pub(super) async fn posted(&self) {
        self.0.posted.notified().await;
    }

    pub(super) fn take_post(&self) -> Result<Option<Outgoing>, Overflow> {
        match &mut *self.outbox() {
            Outbox::Open(queue) => Ok(queue.pop_front()),
            Outbox::Overflowed => Err(Overflow),
        }
    }

    fn outbox(&self) -> MutexGuard<'_, Outbox> {
        self.0.outbox.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
