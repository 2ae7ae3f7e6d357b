use std::net::IpAddr;
use std::sync::Arc;

use parking_lot::Mutex;
use parlor_protocol::{Goodbye, Intent, Name, Notice, Player, PlayerId};

use super::outbox::{Outbox, Outgoing};
use super::peer::Peer;
use crate::meter::Meter;
use crate::storage::records::account::{Account, Hash};

/// How the room reaches one connection of one player: a bounded queue, and a way to close it.
///
/// Clones reach the same connection. None of its methods waits.
#[derive(Clone, Debug)]
pub(crate) struct ClientHandle(Arc<Shared>);

#[derive(Debug)]
struct Shared {
    id: PlayerId,
    peer: Peer,
    is_host: bool,
    run: u64,
    only_looks: bool,
    token_hash: Hash,
    meter: Meter,
    state: Mutex<State>,
    outbox: Outbox,
}

/// What can change while the client is connected.
#[derive(Debug)]
struct State {
    name: Name,
    muted: bool,
    in_lobby: bool,
    usage: Usage,
}

/// About how many bytes the player's games have stored.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Usage {
    pub(crate) total: u64,
    /// The part that storage's own count lacks.
    pub(crate) unsaved: u64,
}

impl ClientHandle {
    /// This is called on the connection's own task.
    pub(crate) fn new(
        account: Account,
        token_hash: Hash,
        is_host: bool,
        run: u64,
        intent: Intent,
        peer: Peer,
    ) -> Self {
        let usage = Usage { total: account.stored, unsaved: 0 };
        let Player { id, name } = account.player;
        Self(Arc::new(Shared {
            id,
            peer,
            is_host,
            run,
            only_looks: intent == Intent::LookUp,
            token_hash,
            meter: Meter::current().unwrap_or_default(),
            state: Mutex::new(State { name, muted: account.muted, in_lobby: true, usage }),
            outbox: Outbox::new(),
        }))
    }

    pub(crate) fn id(&self) -> PlayerId {
        self.0.id
    }

    pub(crate) fn player(&self) -> Player {
        Player { id: self.id(), name: self.0.state.lock().name.clone() }
    }

    pub(crate) fn address(&self) -> IpAddr {
        self.0.peer.address
    }

    pub(crate) fn is_host(&self) -> bool {
        self.0.is_host
    }

    /// Tells one run of the client's program from another. It stays the same across reconnections.
    pub(crate) fn run(&self) -> u64 {
        self.0.run
    }

    /// It has come only to look something up, and is not the player's place in the room.
    pub(crate) fn only_looks(&self) -> bool {
        self.0.only_looks
    }

    pub(crate) fn token_hash(&self) -> Hash {
        self.0.token_hash
    }

    /// For work that another task does for this client.
    pub(crate) fn meter(&self) -> Meter {
        self.0.meter.clone()
    }

    pub(crate) fn usage(&self) -> Usage {
        self.0.state.lock().usage
    }

    pub(crate) fn add_usage(&self, bytes: u64) -> Usage {
        let usage = &mut self.0.state.lock().usage;
        *usage = Usage { total: usage.total + bytes, unsaved: usage.unsaved + bytes };
        *usage
    }

    pub(crate) fn take_unsaved_usage(&self) -> u64 {
        std::mem::take(&mut self.0.state.lock().usage.unsaved)
    }

    /// Whether this is the very same connection.
    pub(crate) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// A later connection has a higher one.
    pub(crate) fn connection_number(&self) -> u64 {
        self.0.peer.connection_number
    }

    pub(crate) fn is_newer_than(&self, other: &Self) -> bool {
        self.connection_number() > other.connection_number()
    }

    pub(crate) fn set_name(&self, name: Name) {
        self.0.state.lock().name = name;
    }

    pub(crate) fn is_muted(&self) -> bool {
        self.0.state.lock().muted
    }

    pub(crate) fn set_muted(&self, muted: bool) {
        self.0.state.lock().muted = muted;
    }

    /// Whether the client neither sits at a table nor watches one.
    pub(crate) fn is_in_lobby(&self) -> bool {
        self.0.state.lock().in_lobby
    }

    pub(crate) fn set_in_lobby(&self, in_lobby: bool) {
        self.0.state.lock().in_lobby = in_lobby;
    }

    /// Queues what the client must not miss. If its queue is full, that ends the connection.
    pub(crate) fn send(&self, item: Outgoing) {
        self.0.outbox.push(item);
    }

    /// Queues a notice unless the client is behind, so that others' chat never costs it the connection.
    pub(crate) fn notify(&self, notice: Notice) {
        if self.0.outbox.is_under_half_full() {
            self.send(Outgoing::Notice(notice));
        }
    }

    /// Ends the connection, after saying why.
    pub(crate) fn close(&self, why: Goodbye) {
        self.send(Outgoing::Goodbye(why));
    }

    /// The queue itself, for the connection's own task to read.
    pub(crate) fn outbox(&self) -> &Outbox {
        &self.0.outbox
    }
}
