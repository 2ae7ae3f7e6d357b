//! What each command does at a table, but for a seated player's move, which is in `task.rs`.

use parlor_protocol::{Departure, Notice, Player, PlayerId, Refusal, Seat, ServerMessage};

use super::Command;
use super::task::TableTask;
use crate::connection::Guest;
use crate::game::rules::{Action, check_invite, check_remove};

/// An opener who has removed this many is not going to be helped by a longer memory.
const REMOVALS_REMEMBERED: usize = 64;

impl TableTask {
    pub(super) async fn obey(&mut self, guest: &Guest, command: Command) -> Result<(), Refusal> {
        match (command, self.table().seat_of(guest.id())) {
            (Command::Join, None) => self.seat(guest).await,
            (Command::Watch, None) => self.let_watch(guest),
            (Command::Join | Command::Watch | Command::Return, Some(seat)) => {
                self.welcome_back(guest, seat).await
            }
            (Command::Detach, _) => self.detach(guest),
            (Command::Say(line), _) => self.spread(&line),
            (Command::Close, _) => self.act(&Action::Close).await,
            (Command::Eject(player), _) => self.eject(player).await,
            (Command::Rename(player), _) => self.rename(player).await,
            (Command::Leave, None) => self.stop_watching(guest),
            (Command::Move(_), _) => Err(Refusal::Stale),
            (_, None) => Err(Refusal::NotSeated),
            (Command::Leave, Some(seat)) => self.act(&Action::Leave(seat, Departure::Quit)).await,
            (Command::LeaveIfIdle, Some(seat)) => match self.table().cost_of_leaving(seat) {
                None => self.act(&Action::Leave(seat, Departure::Quit)).await,
                Some(_) => Err(Refusal::MidRound),
            },
            (Command::Start, Some(seat)) => {
                self.act(&Action::Start { seat, waited: self.seated_since[seat].elapsed() }).await
            }
            (Command::Rebuy, Some(seat)) => self.act(&Action::Rebuy(seat)).await,
            (Command::Here, Some(seat)) => self.act(&Action::Here(seat)).await,
            (Command::Remove(player), Some(seat)) => self.remove(seat, player).await,
            (Command::Invite(invitation), Some(seat)) => self.invite(guest, seat, invitation).await,
        }
    }

    async fn seat(&mut self, guest: &Guest) -> Result<(), Refusal> {
        let code = self.table().code;
        if self.removed.contains(&guest.id()) {
            return Err(Refusal::RemovedFromTable);
        }
        self.room.lobby.claim_seat(guest, code)?;
        let saved = self.decide_and_save(&Action::Sit(guest.player())).await;
        let step = saved.inspect_err(|_| self.room.lobby.release_seat(guest.id(), code))?;
        // The newcomer hears of their own arrival, and all that it sets off, as it happens.
        self.audience.admit(guest, &self.ledger);
        self.announce(step);
        Ok(())
    }

    async fn welcome_back(&mut self, guest: &Guest, seat: Seat) -> Result<(), Refusal> {
        // They are not away any more. If that cannot be saved, they get their seat all the same.
        let step = self.decide_and_save(&Action::Here(seat)).await;
        self.audience.admit(guest, &self.ledger);
        match step {
            Ok(step) => self.announce(step),
            Err(_) => self.publish(Vec::new()),
        }
        self.room.lobby.list(self.table(), self.audience.online(self.table()));
        Ok(())
    }

    fn let_watch(&mut self, guest: &Guest) -> Result<(), Refusal> {
        if let Some(table) = self.room.lobby.table_of(guest.id()) {
            return Err(Refusal::AlreadySeated { code: table.code });
        }
        self.audience.admit(guest, &self.ledger);
        self.audience.tell(guest.id(), self.update(Vec::new()));
        Ok(())
    }

    fn stop_watching(&mut self, guest: &Guest) -> Result<(), Refusal> {
        self.audience.dismiss(guest.id());
        Ok(())
    }

    /// Forgets a connection, and tells the others if that leaves a seat offline.
    fn detach(&mut self, guest: &Guest) -> Result<(), Refusal> {
        let before = self.audience.online(self.table());
        self.audience.detach(guest);
        let online = self.audience.online(self.table());
        if online != before {
            self.room.lobby.list(self.table(), online);
            self.publish(Vec::new());
        }
        Ok(())
    }

    fn spread(&self, chat: &Notice) -> Result<(), Refusal> {
        self.audience.listeners().for_each(|guest| guest.notify(chat.clone()));
        Ok(())
    }

    async fn eject(&mut self, player: PlayerId) -> Result<(), Refusal> {
        let Some(seat) = self.table().seat_of(player) else { return Ok(()) };
        self.act(&Action::Leave(seat, Departure::Removed)).await
    }

    async fn rename(&mut self, Player { id, name }: Player) -> Result<(), Refusal> {
        let Some(seat) = self.table().seat_of(id) else { return Ok(()) };
        self.act(&Action::Rename(seat, name)).await
    }

    async fn remove(&mut self, by: Seat, player: PlayerId) -> Result<(), Refusal> {
        check_remove(self.table(), by, player)?;
        self.eject(player).await?;
        self.removed.truncate(REMOVALS_REMEMBERED - 1);
        self.removed.insert(0, player);
        Ok(())
    }

    /// Tells the others where the opener is going, and lets the opener go.
    async fn invite(
        &mut self,
        opener: &Guest,
        seat: Seat,
        invitation: Notice,
    ) -> Result<(), Refusal> {
        check_invite(self.table(), seat)?;
        let step = self.decide_and_save(&Action::Leave(seat, Departure::Quit)).await?;
        let table = self.table();
        for other in
            table.seated().iter().filter(|&other| Some(other) != table.seat_of(opener.id()))
        {
            self.audience.tell_seat(table, other, ServerMessage::Notice(invitation.clone()));
        }
        self.announce(step);
        Ok(())
    }
}
