//! A table's line in the list of tables, and the events that change it.

use parlor_protocol::{Event, Listing, Seats, Table};

pub(super) fn listing_of(table: &Table, online: Seats) -> Listing {
    let seated = table.occupants.taken().filter(|(_, occupant)| !occupant.gone);
    let (ids, players) = seated.map(|(_, it)| (it.player.id, it.player.name.clone())).unzip();
    Listing {
        id: table.id,
        code: table.code,
        game: table.settings.game,
        players,
        ids,
        free_seats: (table.free_seats().len() + table.room_in_the_queue()) as u8,
        started: !table.awaits_players(),
        deserted: online.is_empty(),
    }
}

/// Whether a table has to call `Lobby::update_listing` after this event.
pub(crate) fn changes_listing(event: &Event) -> bool {
    matches!(
        event,
        Event::SatDown { .. }
            | Event::Left { .. }
            | Event::Vacated { .. }
            | Event::Renamed { .. }
            | Event::Started
            | Event::Queue(_)
    )
}
