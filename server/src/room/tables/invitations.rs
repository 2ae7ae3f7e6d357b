use parlor_protocol::{Notice, PlayerId, Table};

use crate::room::lobby::client_handle::ClientHandle;
use crate::room::lobby::directory::Lobby;

/// Those who have been invited to a table and have yet to sit down. A restart forgets them.
#[derive(Default)]
pub(super) struct Invitations(Vec<PlayerId>);

impl Invitations {
    pub(super) fn to(guests: &[ClientHandle]) -> Self {
        Self(guests.iter().map(ClientHandle::id).collect())
    }

    /// Takes in a change of seats.
    pub(super) fn follow(&mut self, table: &Table, lobby: &Lobby) {
        self.0.retain(|&player| !table.has_place_for(player));
        if table.free_seats().is_empty() && table.room_in_the_queue() == 0 {
            self.end(table, lobby);
        }
    }

    /// Says whether the player was still expected.
    pub(super) fn decline(&mut self, player: PlayerId) -> bool {
        self.0.extract_if(.., |guest| *guest == player).count() > 0
    }

    /// Tells those who have not come that they no longer can.
    pub(super) fn end(&mut self, table: &Table, lobby: &Lobby) {
        for client in self.0.drain(..).filter_map(|player| lobby.client(player)) {
            client.notify(Notice::InvitationEnded(table.code));
        }
    }
}
