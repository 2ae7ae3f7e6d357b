//! Replacing one player's names in a table's record. No draw depends on them.

use super::event::{Event, QueueEvent};
use super::state::Table;
use crate::games::Game;
use crate::values::id::{Player, PlayerId};
use crate::values::name::Name;
use crate::values::seat::{Seat, Seats};

/// Follows one table, in the order of its events, and replaces the names that a player had there.
#[derive(Debug)]
pub struct Renamer {
    player: PlayerId,
    /// With none, the names are erased.
    new_name: Option<Name>,
    /// The seats that the player was the last to take. `Event::Renamed` gives a seat, and no id.
    seats: Seats,
    /// The names that have been replaced so far, in the order met.
    pub names: Vec<Name>,
}

impl Renamer {
    pub fn erasing(player: PlayerId) -> Self {
        Self { player, new_name: None, seats: Seats::NONE, names: Vec::new() }
    }

    pub fn to(player: Player) -> Self {
        Self { new_name: Some(player.name), ..Self::erasing(player.id) }
    }

    pub fn table(&mut self, table: &mut Table) {
        for seat in Seat::ALL {
            if let Some(occupant) = &mut table.occupants[seat] {
                self.seat(seat, &mut occupant.player);
            }
        }
        let unseated = match &mut table.game {
            Game::Match(game) => &mut game.entrants,
            Game::WinnerStays(game) => &mut game.queue,
            Game::TwentyOne(_) | Game::Pig(_) | Game::Craps(_) => return,
        };
        unseated.iter_mut().for_each(|player| self.player(player));
    }

    pub fn event(&mut self, event: &mut Event) {
        match event {
            Event::SatDown { seat, player } => self.seat(*seat, player),
            Event::Renamed { seat, name } if self.seats.contains(*seat) => self.replace(name),
            Event::Queue(QueueEvent::Joined { player } | QueueEvent::Renamed { player }) => {
                self.player(player)
            }
            // Every kind is named, so that a new one that holds a name cannot be forgotten here.
            Event::Renamed { .. }
            | Event::Queue(QueueEvent::GaveWay { .. } | QueueEvent::Left { .. })
            | Event::Started
            | Event::RoundBegan { .. }
            | Event::Salted { .. }
            | Event::Play(_)
            | Event::RoundEnded { .. }
            | Event::Stayed { .. }
            | Event::TimedOut { .. }
            | Event::Returned { .. }
            | Event::Left { .. }
            | Event::Vacated { .. }
            | Event::Closing { .. }
            | Event::Closed => {}
        }
    }

    fn seat(&mut self, seat: Seat, taker: &mut Player) {
        match taker.id == self.player {
            true => self.seats.insert(seat),
            false => self.seats.remove(seat),
        }
        self.player(taker);
    }

    fn player(&mut self, player: &mut Player) {
        if player.id == self.player {
            self.replace(&mut player.name);
        }
    }

    /// The rules read a bot's mark, so no name gains or loses one.
    fn replace(&mut self, name: &mut Name) {
        let new_name = self.new_name.clone().unwrap_or_else(|| name.erased());
        if new_name.is_bot() == name.is_bot() {
            self.names.push(std::mem::replace(name, new_name));
        }
    }
}
