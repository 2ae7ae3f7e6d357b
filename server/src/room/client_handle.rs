use std::net::IpAddr;
use std::sync::Arc;

use parking_lot::Mutex;
use parlor_protocol::version::Version;
use parlor_protocol::{Goodbye, Name, Notice, Player, PlayerId};

use super::outbox::{Outbox, Outgoing};
use super::peer::Peer;
use crate::storage::records::account::Account;

/// How the room reaches one connection of one player: a bounded queue, and a way to close it.
///
/// Clones reach the same connection. None of its methods waits.
#[derive(Clone, Debug)]
pub(super) struct ClientHandle(Arc<Shared>);

#[derive(Debug)]
struct Shared {
    id: PlayerId,
    peer: Peer,
    is_host: bool,
    run: u64,
    state: Mutex<State>,
    outbox: Outbox,
}

/// What can change while the client is connected.
#[derive(Debug)]
struct State {
    name: Name,
    muted: bool,
    in_lobby: bool,
}

impl ClientHandle {
    pub(super) fn new(account: Account, is_host: bool, run: u64, peer: Peer) -> Self {
        let Player { id, name } = account.player;
        Self(Arc::new(Shared {
            id,
            peer,
            is_host,
            run,
            state: Mutex::new(State { name, muted: account.muted, in_lobby: true }),
            outbox: Outbox::new(),
        }))
    }

    pub(super) fn id(&self) -> PlayerId {
        self.0.id
    }

    pub(super) fn player(&self) -> Player {
        Player { id: self.id(), name: self.0.state.lock().name.clone() }
    }

    pub(super) fn address(&self) -> IpAddr {
        self.0.peer.address
    }

    pub(super) fn version(&self) -> Version {
        self.0.peer.version
    }

    pub(super) fn is_host(&self) -> bool {
        self.0.is_host
    }

    /// Tells one run of the client's program from another. It stays the same across reconnections.
    pub(super) fn run(&self) -> u64 {
        self.0.run
    }

    /// Whether this is the very same connection.
    pub(super) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    pub(super) fn is_newer_than(&self, other: &Self) -> bool {
        self.0.peer.connection_number > other.0.peer.connection_number
    }

    pub(super) fn set_name(&self, name: Name) {
        self.0.state.lock().name = name;
    }

    pub(super) fn is_muted(&self) -> bool {
        self.0.state.lock().muted
    }

    pub(super) fn set_muted(&self, muted: bool) {
        self.0.state.lock().muted = muted;
    }

    /// Whether the client neither sits at a table nor watches one.
    pub(super) fn is_in_lobby(&self) -> bool {
        self.0.state.lock().in_lobby
    }

    pub(super) fn set_in_lobby(&self, in_lobby: bool) {
        self.0.state.lock().in_lobby = in_lobby;
    }

    /// Queues what the client must not miss. If its queue is full, that ends the connection.
    pub(super) fn send(&self, item: Outgoing) {
        self.0.outbox.push(item);
    }

    /// Queues a notice unless the client is behind, so that others' chat never costs it the connection.
    pub(super) fn notify(&self, notice: Notice) {
        if self.0.outbox.is_under_half_full() {
            self.send(Outgoing::Notice(notice));
        }
    }

    /// Ends the connection, after saying why.
    pub(super) fn close(&self, why: Goodbye) {
        self.send(Outgoing::Goodbye(why));
    }

    /// The queue itself, for the connection's own task to read.
    pub(super) fn outbox(&self) -> &Outbox {
        &self.0.outbox
    }
}
