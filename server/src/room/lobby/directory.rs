use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Bound;

use parking_lot::Mutex;
use parlor_protocol::{
    Goodbye, Listing, Notice, Page, PlayerId, Refusal, Seats, Table, TableCode, TableId, Visitor,
};
use rand::Rng;

use super::client_handle::ClientHandle;
use super::listing::listing_of;
use super::table_codes;
use super::table_handle::{Inbox, TableHandle};
use crate::limits;
use crate::storage::records::account::Hash;

/// An opener who has removed this many would not be helped by a longer list.
const REMOVALS_REMEMBERED: usize = 64;

/// Which tables there are, who is connected, and who sits where. A move never takes its lock.
///
/// Clients and seats share that lock, so that a connection that has been replaced can claim no seat.
#[derive(Debug)]
pub(crate) struct Lobby(Mutex<Directory>);

#[derive(Debug)]
struct Directory {
    last_id: TableId,
    tables: BTreeMap<TableCode, TableHandle>,
    /// The public tables.
    listings: BTreeMap<TableId, Listing>,
    /// A seat, or a place in a queue, is claimed here before it is saved, so that no one can get two.
    seats: BTreeMap<PlayerId, TableCode>,
    /// Those whom each table's opener has removed, the latest first. A restart forgets them.
    removed: BTreeMap<TableCode, Vec<PlayerId>>,
    clients: BTreeMap<PlayerId, ClientHandle>,
    /// Those that only look something up. They are in no list, and are told nothing but goodbye.
    look_ups: Vec<ClientHandle>,
    /// Those whom the host has erased. One may have been admitted just before, and be on the way in.
    erased: BTreeSet<PlayerId>,
}

impl Lobby {
    pub(crate) fn new(last_id: TableId) -> Self {
        let (tables, listings, seats, removed, clients, look_ups, erased) = Default::default();
        Self(Mutex::new(Directory {
            last_id,
            tables,
            listings,
            seats,
            removed,
            clients,
            look_ups,
            erased,
        }))
    }

    /// Lets a client in, in place of any earlier connection of its player. Gives their table.
    pub(crate) fn enter(&self, client: &ClientHandle) -> Option<TableHandle> {
        let mut directory = self.0.lock();
        if directory.erased.contains(&client.id()) {
            client.close(Goodbye::Forgotten);
            return None;
        }
        if client.only_looks() {
            directory.look_ups.push(client.clone());
            return None;
        }
        // A connection that its client gave up on can be slow enough to arrive after the next.
        if directory.clients.get(&client.id()).is_some_and(|known| known.is_newer_than(client)) {
            client.close(Goodbye::Replaced);
            return None;
        }
        if let Some(earlier) = directory.clients.insert(client.id(), client.clone()) {
            earlier.close(Goodbye::Replaced);
        }
        directory.table_of(client.id())
    }

    /// The table at which a player has a seat.
    pub(crate) fn table_of(&self, player: PlayerId) -> Option<TableHandle> {
        self.0.lock().table_of(player)
    }

    /// Forgets a connection, unless a newer one has replaced it.
    pub(crate) fn exit(&self, client: &ClientHandle) {
        let mut directory = self.0.lock();
        if directory.is_current(client) {
            directory.clients.remove(&client.id());
        }
        directory.look_ups.retain(|it| !it.is(client));
    }

    /// Takes a player's connection out of the lobby, so that it can claim no seat. The caller must end it.
    pub(crate) fn set_aside(&self, player: PlayerId) -> Option<ClientHandle> {
        self.0.lock().clients.remove(&player)
    }

    /// Ends every connection of a player, but for any that came with the token `kept`.
    pub(crate) fn disconnect(&self, player: PlayerId, kept: Option<Hash>, why: &Goodbye) {
        let Directory { clients, look_ups, .. } = &mut *self.0.lock();
        let goes = |it: &ClientHandle| it.id() == player && Some(it.token_hash()) != kept;
        let playing = clients.extract_if(player..=player, |_, it| goes(it)).map(|(_, it)| it);
        playing.chain(look_ups.extract_if(.., |it| goes(it))).for_each(|it| it.close(why.clone()));
    }

    /// Ends any connection of a player, who can neither enter nor claim a seat from now on.
    pub(crate) fn shut_out_for_good(&self, player: PlayerId) {
        self.0.lock().erased.insert(player);
        self.disconnect(player, None, &Goodbye::Forgotten);
    }

    /// Every open table, private ones too, the newest first.
    pub(crate) fn tables(&self) -> Vec<TableHandle> {
        let mut tables: Vec<_> = self.0.lock().tables.values().cloned().collect();
        tables.sort_by_key(|table| Reverse(table.id()));
        tables
    }

    /// A code that no table has.
    pub(crate) fn free_code(
        &self,
        private: bool,
        rng: &mut impl Rng,
    ) -> Result<TableCode, Refusal> {
        let directory = self.0.lock();
        if directory.tables.len() >= limits::TABLES {
            return Err(Refusal::TooManyTables);
        }
        loop {
            let code = table_codes::deal(private, rng);
            if !directory.tables.contains_key(&code) {
                return Ok(code);
            }
        }
    }

    /// An id for a table that has to be saved before it opens.
    pub(crate) fn reserve_id(&self) -> TableId {
        self.0.lock().new_id()
    }

    /// Adds a new table, with a seat claimed for its opener.
    pub(crate) fn register(
        &self,
        opener: &ClientHandle,
        code: TableCode,
        reserved_id: Option<TableId>,
    ) -> Result<(TableHandle, Inbox), Refusal> {
        let mut directory = self.0.lock();
        if directory.tables.contains_key(&code) {
            return Err(Refusal::TooManyTables);
        }
        directory.claim_seat(opener, code)?;
        let id = reserved_id.unwrap_or_else(|| directory.new_id());
        Ok(directory.add_table(id, code))
    }

    /// Takes back a table that was open when the server last stopped.
    pub(crate) fn restore(&self, table: &Table) -> Inbox {
        self.update_listing(table, Seats::NONE);
        let mut directory = self.0.lock();
        directory.seats.extend(table.players().map(|player| (player.id, table.code)));
        let (_, inbox) = directory.add_table(table.id, table.code);
        inbox
    }

    /// Forgets a table that has closed, and frees its seats.
    pub(crate) fn remove(&self, table: &Table) {
        table.players().for_each(|player| self.release_seat(player.id, table.code));
        let mut directory = self.0.lock();
        directory.tables.remove(&table.code);
        directory.listings.remove(&table.id);
        directory.removed.remove(&table.code);
    }

    pub(crate) fn find(&self, code: TableCode) -> Result<TableHandle, Refusal> {
        self.0.lock().tables.get(&code).cloned().ok_or(Refusal::NoSuchTable { code })
    }

    /// The handle of this very table, even if it has closed and another has taken its code.
    pub(crate) fn handle_for(&self, table: &Table) -> TableHandle {
        let open = self.find(table.code).ok().filter(|handle| handle.id() == table.id);
        open.unwrap_or_else(|| TableHandle::closed(table.id, table.code))
    }

    pub(crate) fn claim_seat(&self, client: &ClientHandle, code: TableCode) -> Result<(), Refusal> {
        self.0.lock().claim_seat(client, code)
    }

    pub(crate) fn release_seat(&self, player: PlayerId, code: TableCode) {
        let mut directory = self.0.lock();
        if directory.seats.get(&player) == Some(&code) {
            directory.seats.remove(&player);
        }
    }

    /// From now on, the player can neither sit at this table nor watch it, and does not find it listed.
    pub(crate) fn keep_out(&self, player: PlayerId, code: TableCode) {
        let mut directory = self.0.lock();
        let removed = directory.removed.entry(code).or_default();
        removed.truncate(REMOVALS_REMEMBERED - 1);
        removed.insert(0, player);
    }

    pub(crate) fn keeps_out(&self, player: PlayerId, code: TableCode) -> bool {
        self.0.lock().keeps_out(player, code)
    }

    /// Those of `players` who could be invited along from a table: they are connected, have no
    /// seat elsewhere, and were not removed from it.
    pub(crate) fn free_to_follow(
        &self,
        from: TableCode,
        players: impl Iterator<Item = PlayerId>,
    ) -> Vec<ClientHandle> {
        let directory = self.0.lock();
        let is_free = |&player: &PlayerId| {
            directory.seats.get(&player).is_none_or(|&code| code == from)
                && !directory.keeps_out(player, from)
        };
        players
            .filter(is_free)
            .filter_map(|player| directory.clients.get(&player).cloned())
            .collect()
    }

    /// Brings a table's line in the list up to date.
    pub(crate) fn update_listing(&self, table: &Table, online: Seats) {
        if !table.settings.private {
            let listing = listing_of(table, online);
            self.0.lock().listings.insert(table.id, listing);
        }
    }

    /// A public table's line in the list, while it is open.
    pub(crate) fn listing(&self, table: TableId) -> Option<Listing> {
        self.0.lock().listings.get(&table).cloned()
    }

    pub(crate) fn public_table(&self, table: TableId) -> Option<TableHandle> {
        let directory = self.0.lock();
        directory.tables.get(&directory.listings.get(&table)?.code).cloned()
    }

    /// A page of the public tables, the newest first, without those that keep `viewer` out.
    pub(crate) fn listings(
        &self,
        viewer: Option<PlayerId>,
        before: Option<TableId>,
    ) -> Page<Listing> {
        let directory = self.0.lock();
        let older = directory.listings.range(..before.unwrap_or(TableId(u32::MAX))).rev();
        let is_shown = |listing: &&Listing| {
            viewer.is_none_or(|player| !directory.keeps_out(player, listing.code))
        };
        Page::of(limits::PAGE, older.map(|(_, listing)| listing).filter(is_shown).cloned())
    }

    /// A page of the players who are connected.
    pub(crate) fn visitors(&self, after: Option<PlayerId>) -> Page<Visitor> {
        let directory = self.0.lock();
        let later = directory
            .clients
            .range((after.map_or(Bound::Unbounded, Bound::Excluded), Bound::Unbounded));
        let visitor = |(id, client): (&PlayerId, &ClientHandle)| {
            let table = directory.seats.get(id).copied().filter(|code| !code.is_private());
            Visitor { player: client.player(), is_host: client.is_host(), table }
        };
        Page::of(limits::PAGE, later.map(visitor))
    }

    pub(crate) fn client(&self, player: PlayerId) -> Option<ClientHandle> {
        self.0.lock().clients.get(&player).cloned()
    }

    pub(crate) fn clients(&self) -> Vec<ClientHandle> {
        self.0.lock().clients.values().cloned().collect()
    }

    /// Tells every client and table that the server is stopping.
    pub(crate) fn stop_all(&self) {
        let directory = self.0.lock();
        directory
            .clients
            .values()
            .chain(&directory.look_ups)
            .for_each(|it| it.close(Goodbye::Stopping));
        directory.tables.values().for_each(TableHandle::stop);
    }

    /// Has every table read the room's clock again.
    pub(crate) fn wake_tables(&self) {
        self.0.lock().tables.values().for_each(TableHandle::wake);
    }

    pub(crate) fn table_count(&self) -> usize {
        self.0.lock().tables.len()
    }

    pub(crate) fn player_count(&self) -> usize {
        self.0.lock().clients.len()
    }

    pub(crate) fn notify_all(&self, notice: &Notice) {
        self.notify_if(|_| true, notice);
    }

    pub(crate) fn notify_hosts(&self, notice: &Notice) {
        self.notify_if(ClientHandle::is_host, notice);
    }

    pub(crate) fn notify_those_not_at_a_table(&self, notice: &Notice) {
        self.notify_if(ClientHandle::is_in_lobby, notice);
    }

    fn notify_if(&self, is_told: fn(&ClientHandle) -> bool, notice: &Notice) {
        for client in self.0.lock().clients.values().filter(|client| is_told(client)) {
            client.notify(notice.clone());
        }
    }
}

impl Directory {
    fn new_id(&mut self) -> TableId {
        self.last_id.0 += 1;
        self.last_id
    }

    fn add_table(&mut self, id: TableId, code: TableCode) -> (TableHandle, Inbox) {
        let (handle, inbox) = TableHandle::new(id, code);
        self.tables.insert(code, handle.clone());
        (handle, inbox)
    }

    fn claim_seat(&mut self, client: &ClientHandle, wanted: TableCode) -> Result<(), Refusal> {
        if self.keeps_out(client.id(), wanted) {
            return Err(Refusal::RemovedFromTable);
        }
        match self.seats.get(&client.id()) {
            Some(&code) if code == wanted => Ok(()),
            Some(&code) => Err(Refusal::AlreadySeated { code }),
            // The connection that replaced this one has been told that it has no seat.
            None if !self.is_current(client) => Err(Refusal::Stale),
            None => {
                self.seats.insert(client.id(), wanted);
                Ok(())
            }
        }
    }

    fn table_of(&self, player: PlayerId) -> Option<TableHandle> {
        self.tables.get(self.seats.get(&player)?).cloned()
    }

    fn keeps_out(&self, player: PlayerId, code: TableCode) -> bool {
        self.removed.get(&code).is_some_and(|removed| removed.contains(&player))
    }

    fn is_current(&self, client: &ClientHandle) -> bool {
        self.clients.get(&client.id()).is_some_and(|known| known.is(client))
    }
}

#[cfg(test)]
mod tests {
    use parlor_protocol::games::{GameSettings, craps};
    use parlor_protocol::{SeatCount, Terms};

    use super::*;

    #[test]
    fn a_closed_table_is_not_taken_for_the_next_one_with_its_code() {
        let code = "KQ7M".parse().unwrap();
        let game = GameSettings::Craps(craps::Settings { seats: SeatCount::MAX });
        let table = |id| Table::new(TableId(id), code, game.into(), Terms::default());
        let lobby = Lobby::new(TableId(2));
        let inbox = lobby.restore(&table(2));
        lobby.handle_for(&table(1)).stop();
        assert!(inbox.is_empty());
        lobby.handle_for(&table(2)).stop();
        assert_eq!(inbox.len(), 1);
    }
}
