//! What the state machines' tests start from. A person's player id is their place in the list.

use parlor_protocol::games::{GameSettings, craps};
use parlor_protocol::{
    Event, Listing, Name, Player, PlayerId, Seat, SeatCount, Table, TableCode, TableId, Terms,
    Text, Welcome,
};

use super::output::Output;
use super::party::{Party, PartyInput};
use crate::startup::Startup;

const CRAPS: GameSettings = GameSettings::Craps(craps::Settings { seats: SeatCount::MAX });

pub(crate) fn name(name: &str) -> Name {
    name.parse().unwrap()
}

pub(crate) fn code(code: &str) -> TableCode {
    code.parse().unwrap()
}

pub(crate) fn player(id: usize, called: &str) -> Player {
    Player { id: PlayerId(id as u32), name: name(called) }
}

pub(crate) fn welcome(id: usize, called: &str) -> Welcome {
    let (you, room) = (player(id, called), Text::lossy("Parlor"));
    Welcome { you, room, is_host: false, seat: None, missed: None, saves: true }
}

/// People who were named on the command line, and are in the lobby.
pub(crate) fn party_of(names: &[&str]) -> Party {
    let startup =
        Startup { names: names.iter().map(|it| name(it)).collect(), ..Startup::default() };
    let mut party = Party::new(&startup);
    for (person, called) in names.iter().enumerate() {
        let welcomed = PartyInput::Welcomed(person, &name(called), &welcome(person, called));
        party.update(welcomed, &mut Output::default());
    }
    party
}

/// Table KQ7M, which has not started.
pub(crate) fn craps_table(seated: &[&str]) -> Table {
    let mut table = Table::new(TableId(1), code("KQ7M"), CRAPS.into(), Terms::default());
    for (seat, called) in Seat::ALL.into_iter().zip(seated) {
        table.apply(&Event::SatDown { seat, player: player(seat.index(), called) }).unwrap();
    }
    table
}

pub(crate) fn listing(id: u32, spelled: &str, free_seats: u8) -> Listing {
    let (id, code, players) = (TableId(id), code(spelled), vec![name("Zoe")]);
    let ids = vec![PlayerId(9)];
    Listing { id, code, game: CRAPS, players, ids, free_seats, started: false, deserted: false }
}
