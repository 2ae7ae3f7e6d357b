use parlor_protocol::{Notice, PlayerId, Table};

use crate::room::lobby::Lobby;

/// Those who have been invited to a table and have yet to sit down. A restart forgets them.
#[derive(Default)]
pub(super) struct Invitations(Vec<PlayerId>);

impl Invitations {
    /// For all who sit at `from` but the one who invites them.
    pub(super) fn for_the_others_at(from: &Table, inviter: PlayerId) -> Self {
        let seated = from.occupants.taken().filter(|(_, it)| !it.gone).map(|(_, it)| it.player.id);
        Self(seated.filter(|&player| player != inviter).collect())
    }

    /// Takes in a change of seats.
    pub(super) fn follow(&mut self, table: &Table, lobby: &Lobby) {
        self.0.retain(|&player| table.seat_of(player).is_none());
        if table.free_seats().is_empty() {
            self.end(table, lobby);
        }
    }

    /// Tells those who have not come that they no longer can.
    pub(super) fn end(&mut self, table: &Table, lobby: &Lobby) {
        for client in self.0.drain(..).filter_map(|player| lobby.client(player)) {
            client.notify(Notice::InvitationEnded(table.code));
        }
    }
}
