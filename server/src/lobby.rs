use std::collections::BTreeMap;
use std::ops::Bound;
use std::sync::{Mutex, MutexGuard, PoisonError};

use parlor_protocol::{
    Goodbye, Listing, Notice, Page, PlayerId, Refusal, Seats, Stage, Table, TableCode, TableId,
    Visitor,
};
use rand::{Rng, RngExt};

use crate::connection::Guest;
use crate::limits;
use crate::table::{Inbox, TableHandle};

/// Which tables there are, who is connected, and who sits where. It is not on a move's path.
#[derive(Debug)]
pub(crate) struct Lobby(Mutex<Directory>);

#[derive(Debug)]
struct Directory {
    last_id: TableId,
    tables: BTreeMap<TableCode, TableHandle>,
    /// The public tables.
    listings: BTreeMap<TableId, Listing>,
    /// A seat is claimed here before it is saved, so that no one can get two.
    seats: BTreeMap<PlayerId, TableCode>,
    guests: BTreeMap<PlayerId, Guest>,
}

/// A place in the lobby for a table that is about to start.
pub(crate) struct Opening {
    pub(crate) id: TableId,
    pub(crate) handle: TableHandle,
    pub(crate) inbox: Inbox,
}

impl Lobby {
    pub(crate) fn new(last_id: TableId) -> Self {
        let (tables, listings, seats, guests) = Default::default();
        Self(Mutex::new(Directory { last_id, tables, listings, seats, guests }))
    }

    fn lock(&self) -> MutexGuard<'_, Directory> {
        // Each change below is whole or not made, so a panic elsewhere leaves nothing half done.
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Lets a guest in, in place of any earlier connection of theirs. Gives their table.
    pub(crate) fn enter(&self, guest: &Guest) -> Option<TableHandle> {
        let mut lobby = self.lock();
        // A connection that its client gave up on can be slow enough to arrive after the next.
        if lobby.guests.get(&guest.id()).is_some_and(|known| known.is_newer_than(guest)) {
            guest.dismiss(Goodbye::Replaced);
            return None;
        }
        if let Some(earlier) = lobby.guests.insert(guest.id(), guest.clone()) {
            earlier.dismiss(Goodbye::Replaced);
        }
        lobby.table_of(guest.id())
    }

    pub(crate) fn table_of(&self, player: PlayerId) -> Option<TableHandle> {
        self.lock().table_of(player)
    }

    pub(crate) fn exit(&self, guest: &Guest) {
        let mut lobby = self.lock();
        if lobby.is_current(guest) {
            lobby.guests.remove(&guest.id());
        }
    }

    /// A code that no table has.
    pub(crate) fn free_code(
        &self,
        private: bool,
        rng: &mut impl Rng,
    ) -> Result<TableCode, Refusal> {
        let lobby = self.lock();
        if lobby.tables.len() >= limits::TABLES {
            return Err(Refusal::TooManyTables);
        }
        loop {
            let code = TableCode::spell(private, |letters| rng.random_range(..letters));
            if !lobby.tables.contains_key(&code) {
                return Ok(code);
            }
        }
    }

    /// An id for a table that has to be written down before it opens.
    pub(crate) fn book(&self) -> TableId {
        self.lock().new_id()
    }

    /// Makes room for a new table, with a seat claimed for its opener.
    pub(crate) fn open(
        &self,
        opener: &Guest,
        code: TableCode,
        booked: Option<TableId>,
    ) -> Result<Opening, Refusal> {
        let mut lobby = self.lock();
        if lobby.tables.contains_key(&code) {
            return Err(Refusal::TooManyTables);
        }
        lobby.claim_seat(opener, code)?;
        let id = booked.unwrap_or_else(|| lobby.new_id());
        Ok(lobby.register(id, code))
    }

    /// Takes back a table that was open when the server last stopped.
    pub(crate) fn restore(&self, table: &Table) -> Opening {
        self.list(table, Seats::NONE);
        let mut lobby = self.lock();
        lobby.seats.extend(seated_players(table).map(|player| (player, table.code)));
        lobby.register(table.id, table.code)
    }

    pub(crate) fn remove(&self, table: &Table) {
        seated_players(table).for_each(|player| self.release_seat(player, table.code));
        let mut lobby = self.lock();
        lobby.tables.remove(&table.code);
        lobby.listings.remove(&table.id);
    }

    pub(crate) fn find(&self, code: TableCode) -> Result<TableHandle, Refusal> {
        self.lock().tables.get(&code).cloned().ok_or(Refusal::NoSuchTable { code })
    }

    pub(crate) fn claim_seat(&self, guest: &Guest, code: TableCode) -> Result<(), Refusal> {
        self.lock().claim_seat(guest, code)
    }

    pub(crate) fn release_seat(&self, player: PlayerId, code: TableCode) {
        let mut lobby = self.lock();
        if lobby.seats.get(&player) == Some(&code) {
            lobby.seats.remove(&player);
        }
    }

    /// Brings a table's line in the list up to date.
    pub(crate) fn list(&self, table: &Table, online: Seats) {
        if table.settings.private {
            return;
        }
        let seated = table.occupants.taken().filter(|(_, occupant)| !occupant.gone);
        let listing = Listing {
            id: table.id,
            code: table.code,
            game: table.settings.game,
            players: seated.map(|(_, occupant)| occupant.player.name.clone()).collect(),
            free_seats: table.free_seats().len() as u8,
            started: table.stage != Stage::Waiting,
            deserted: online.is_empty(),
        };
        self.lock().listings.insert(table.id, listing);
    }

    /// A public table's line in the list, while it is open.
    pub(crate) fn listing(&self, table: TableId) -> Option<Listing> {
        self.lock().listings.get(&table).cloned()
    }

    pub(crate) fn listings(&self, before: Option<TableId>) -> Page<Listing> {
        let lobby = self.lock();
        let older = lobby.listings.range(..before.unwrap_or(TableId(u32::MAX))).rev();
        Page::of(limits::PAGE, older.map(|(_, listing)| listing.clone()))
    }

    pub(crate) fn visitors(&self, after: Option<PlayerId>) -> Page<Visitor> {
        let lobby = self.lock();
        let later =
            lobby.guests.range((after.map_or(Bound::Unbounded, Bound::Excluded), Bound::Unbounded));
        let visitor = |(id, guest): (&PlayerId, &Guest)| {
            let table = lobby.seats.get(id).copied().filter(|code| !code.is_private());
            Visitor { player: guest.player(), is_host: guest.is_host(), table }
        };
        Page::of(limits::PAGE, later.map(visitor))
    }

    pub(crate) fn guest(&self, player: PlayerId) -> Option<Guest> {
        self.lock().guests.get(&player).cloned()
    }

    pub(crate) fn guests(&self) -> Vec<Guest> {
        self.lock().guests.values().cloned().collect()
    }

    /// Tells every guest and table that the server is stopping.
    pub(crate) fn clear_the_room(&self) {
        let lobby = self.lock();
        lobby.guests.values().for_each(|guest| guest.dismiss(Goodbye::Stopping));
        lobby.tables.values().for_each(TableHandle::stop);
    }

    pub(crate) fn table_count(&self) -> usize {
        self.lock().tables.len()
    }

    pub(crate) fn head_count(&self) -> usize {
        self.lock().guests.len()
    }

    pub(crate) fn tell_those_not_at_a_table(&self, notice: &Notice) {
        let lobby = self.lock();
        let idle = lobby.guests.values().filter(|guest| guest.standing().in_lobby);
        idle.for_each(|guest| guest.notify(notice.clone()));
    }
}

impl Directory {
    fn new_id(&mut self) -> TableId {
        self.last_id.0 += 1;
        self.last_id
    }

    fn register(&mut self, id: TableId, code: TableCode) -> Opening {
        let (handle, inbox) = TableHandle::new(code);
        self.tables.insert(code, handle.clone());
        Opening { id, handle, inbox }
    }

    fn claim_seat(&mut self, guest: &Guest, wanted: TableCode) -> Result<(), Refusal> {
        match self.seats.get(&guest.id()) {
            Some(&code) if code == wanted => Ok(()),
            Some(&code) => Err(Refusal::AlreadySeated { code }),
            // The connection that replaced this one has been told that it has no seat.
            None if !self.is_current(guest) => Err(Refusal::Stale),
            None => {
                self.seats.insert(guest.id(), wanted);
                Ok(())
            }
        }
    }

    fn table_of(&self, player: PlayerId) -> Option<TableHandle> {
        self.tables.get(self.seats.get(&player)?).cloned()
    }

    fn is_current(&self, guest: &Guest) -> bool {
        self.guests.get(&guest.id()).is_some_and(|known| known.is(guest))
    }
}

fn seated_players(table: &Table) -> impl Iterator<Item = PlayerId> {
    table.occupants.taken().filter(|(_, it)| !it.gone).map(|(_, it)| it.player.id)
}
