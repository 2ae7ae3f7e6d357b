use serde::{Deserialize, Serialize};

use super::event::{Event, QueueEvent};
use super::settings::{Settings, Terms};
use crate::games::outcome::Outcome;
use crate::games::question::Question;
use crate::games::round::Round;
use crate::games::winner_stays::LONGEST_QUEUE;
use crate::games::{Game, GameSettings};
use crate::values::code::TableCode;
use crate::values::id::{EventNumber, Player, PlayerId, TableId};
use crate::values::name::Name;
use crate::values::seat::{BySeat, Seat, Seats};

/// Everything public about a table. It changes only through [`Table::apply`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Table {
    pub id: TableId,
    pub code: TableCode,
    pub settings: Settings,
    pub terms: Terms,
    pub last_event: EventNumber,
    pub stage: Stage,
    pub occupants: BySeat<Option<Occupant>>,
    pub opener: Seat,
    /// The round under way, or else the latest.
    pub round: Option<Round>,
    pub game: Game,
    /// The event that put each seat's question. A move quotes it, and is stale if it has changed.
    pub asked_at: BySeat<EventNumber>,
}

/// Where a table stands, whatever its game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    Waiting,
    /// Before a round. `undecided` have yet to say whether they play again.
    Between {
        undecided: Seats,
    },
    Playing,
    Closing,
    Closed,
}

/// Whoever has a seat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Occupant {
    pub player: Player,
    /// They have left, and the seat is kept only until their bet is settled.
    pub gone: bool,
    /// Time-outs in a row.
    pub time_outs: u8,
    pub last_outcome: Option<Outcome>,
}

impl Occupant {
    /// One time-out can be a distraction. Two means that no one is at the keyboard.
    pub const AWAY_AFTER: u8 = 2;

    /// Whether their safe answers are given at once, with no clock.
    pub fn is_away(&self) -> bool {
        self.time_outs >= Self::AWAY_AFTER
    }
}

/// An event that cannot happen in the state that it was applied to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the event does not fit the table")]
pub struct Misfit;

impl Table {
    /// An empty table, before its first event.
    pub fn new(id: TableId, code: TableCode, settings: Settings, terms: Terms) -> Self {
        Self {
            id,
            code,
            settings,
            terms,
            last_event: EventNumber::default(),
            stage: Stage::Waiting,
            occupants: BySeat::default(),
            opener: Seat::FIRST,
            round: None,
            game: Game::new(settings.game),
            asked_at: BySeat::default(),
        }
    }

    /// The seats of those who have not left.
    pub fn seated(&self) -> Seats {
        self.occupants.seats_where(|occupant| !occupant.gone)
    }

    /// The seats that a newcomer could take.
    pub fn free_seats(&self) -> Seats {
        let all = self.settings.game.seats().seats();
        all.iter().filter(|&seat| self.occupants[seat].is_none()).collect()
    }

    /// Where `player` sits, unless they have left.
    pub fn seat_of(&self, player: PlayerId) -> Option<Seat> {
        self.occupants.seats_where(|it| it.player.id == player && !it.gone).first()
    }

    /// Those who wait for a seat, the next to play first. Only a winner-stays table has any.
    pub fn queue(&self) -> &[Player] {
        self.game.winner_stays().map_or(&[], |game| &game.queue)
    }

    /// How many more could join the queue.
    pub fn room_in_the_queue(&self) -> usize {
        self.game.winner_stays().map_or(0, |game| LONGEST_QUEUE.saturating_sub(game.queue.len()))
    }

    /// Everyone who has a place here: those who are seated, and then the queue.
    pub fn players(&self) -> impl Iterator<Item = &Player> {
        let seated = self.occupants.taken().filter(|(_, it)| !it.gone).map(|(_, it)| &it.player);
        seated.chain(self.queue())
    }

    /// Whether `player` is seated or in the queue.
    pub fn has_place_for(&self, player: PlayerId) -> bool {
        self.players().any(|it| it.id == player)
    }

    /// Whom the round is played with, for `player`'s history, by the names that they last had here.
    pub fn company_of(&self, player: PlayerId) -> Vec<Name> {
        let occupants = || self.occupants.taken().map(|(_, occupant)| &occupant.player);
        let name = |it: &Player| occupants().find(|now| now.id == it.id).unwrap_or(it).name.clone();
        match &self.game {
            Game::Match(game) => {
                game.entrants.iter().filter(|it| it.id != player).map(name).collect()
            }
            _ => occupants().filter(|it| it.id != player).map(name).collect(),
        }
    }

    /// Whether play cannot begin, or go on, until someone starts it or sits down.
    pub fn awaits_players(&self) -> bool {
        let needs_a_rival = match &self.game {
            Game::WinnerStays(_) => true,
            // Someone who said yes to another match did not mean to play it alone.
            Game::Match(game) => game.entrants.len() > 1,
            Game::TwentyOne(_) | Game::Pig(_) | Game::Craps(_) => false,
        };
        let is_between = self.stage == Stage::Between { undecided: Seats::NONE };
        self.stage == Stage::Waiting || (needs_a_rival && is_between && self.players().count() == 1)
    }

    /// Whether a tournament has set it up. Nothing else reserves seats.
    pub fn is_in_a_tournament(&self) -> bool {
        !self.terms.reserved.is_empty()
    }

    /// Whether `seat` is playing Pig against the computer or a bot, for nothing but the game.
    pub fn plays_the_computer(&self, seat: Seat) -> bool {
        let is_a_person = |it: &Occupant| !it.player.name.is_bot();
        matches!(self.settings.game, GameSettings::Pig(_))
            && self.stage == Stage::Playing
            && !self.is_in_a_tournament()
            && self.occupants.seats_where(is_a_person).iter().all(|person| person == seat)
    }

    /// Whether someone could start it before its seats are full.
    pub fn starts_early(&self) -> bool {
        self.settings.game.starts_early() && !self.is_in_a_tournament()
    }

    /// Who is in `seat`. A seat that plays with no one in it is the computer's.
    pub fn name(&self, seat: Seat) -> &str {
        self.occupants[seat].as_ref().map_or("Computer", |occupant| occupant.player.name.as_str())
    }

    /// Whether someone sits in `seat` and is away.
    pub fn is_away(&self, seat: Seat) -> bool {
        self.occupants[seat].as_ref().is_some_and(Occupant::is_away)
    }

    /// Whether `seat` would lose anything by leaving now.
    pub fn has_a_stake(&self, seat: Seat) -> bool {
        self.stage == Stage::Playing && self.game.has_a_stake(seat)
    }

    /// The number that the next round to begin will have.
    pub fn next_round(&self) -> u32 {
        self.round.map_or(1, |last| last.number.saturating_add(1))
    }

    /// What `seat` is being asked. This one answer drives validation, clocks and every view.
    pub fn question(&self, seat: Seat) -> Option<Question> {
        match self.stage {
            _ if !self.seated().contains(seat) => None,
            Stage::Between { undecided } if undecided.contains(seat) => Some(self.game.again()),
            Stage::Between { .. } | Stage::Playing => self.game.question(seat),
            Stage::Waiting | Stage::Closing | Stage::Closed => None,
        }
    }

    /// Folds in the next event. After an error the table is no longer to be trusted.
    pub fn apply(&mut self, event: &Event) -> Result<(), Misfit> {
        let asked = BySeat::from_fn(|seat| self.question(seat));
        self.change(event).ok_or(Misfit)?;
        self.last_event = self.last_event.plus(1);
        for seat in Seat::ALL {
            if self.question(seat) != asked[seat] {
                self.asked_at[seat] = self.last_event;
            }
        }
        Ok(())
    }

    fn change(&mut self, event: &Event) -> Option<()> {
        match *event {
            Event::SatDown { seat, ref player } => self.sit(seat, player)?,
            Event::Started => {
                self.stage = Stage::Between { undecided: Seats::NONE };
                if let Game::Match(game) = &mut self.game {
                    game.entrants.clear();
                }
            }
            Event::RoundBegan { commitment } => {
                self.round = Some(Round::new(self.next_round(), commitment));
                self.stage = Stage::Playing;
                self.game.begin_round(self.opener);
                self.name_the_entrants();
            }
            Event::Salted { ref salt, .. } => self.round.as_mut()?.stir_in(salt),
            Event::Play(play) => {
                for (seat, outcome) in self.game.outcomes(play) {
                    self.occupants[seat].as_mut()?.last_outcome = Some(outcome);
                }
                for _ in event.draws() {
                    let round = self.round.as_mut()?;
                    round.drawn = round.drawn.saturating_add(1);
                }
                self.game.apply(play)?;
            }
            Event::RoundEnded { .. } => {
                self.game.end_round();
                self.stage = Stage::Between { undecided: self.game.contenders() };
            }
            Event::Stayed { seat } => self.decide(seat),
            Event::TimedOut { seat } => {
                let occupant = self.occupants[seat].as_mut()?;
                occupant.time_outs = occupant.time_outs.saturating_add(1);
            }
            Event::Returned { seat } => self.occupants[seat].as_mut()?.time_outs = 0,
            Event::Left { seat, .. } => self.leave(seat)?,
            Event::Vacated { seat } => self.occupants[seat] = None,
            Event::Closing { .. } => self.stage = Stage::Closing,
            Event::Closed => self.stage = Stage::Closed,
            Event::Renamed { seat, ref name } => {
                self.occupants[seat].as_mut()?.player.name = name.clone()
            }
            Event::Queue(ref change) => self.change_queue(change)?,
        }
        Some(())
    }

    /// Games know only seats, but a match has to remember those who leave theirs.
    fn name_the_entrants(&mut self) {
        if let Game::Match(game) = &mut self.game {
            game.entrants = self.occupants.taken().map(|(_, it)| it.player.clone()).collect();
        }
    }

    fn change_queue(&mut self, event: &QueueEvent) -> Option<()> {
        match *event {
            QueueEvent::Joined { ref player } => {
                (self.room_in_the_queue() > 0).then_some(())?;
                self.game.queue_mut()?.push(player.clone());
            }
            QueueEvent::GaveWay { seat } => {
                self.leave(seat)?;
                self.game.queue_mut()?.push(self.occupants[seat].take()?.player);
            }
            QueueEvent::Left { player, .. } => self.game.queue_mut()?.retain(|it| it.id != player),
            QueueEvent::Renamed { ref player } => {
                *self.game.queue_mut()?.iter_mut().find(|it| it.id == player.id)? = player.clone();
            }
        }
        Some(())
    }

    fn sit(&mut self, seat: Seat, player: &Player) -> Option<()> {
        self.free_seats().contains(seat).then_some(())?;
        if self.seated().is_empty() && !self.is_in_a_tournament() {
            self.opener = seat;
        }
        if let Some(queue) = self.game.queue_mut() {
            queue.retain(|waiting| waiting.id != player.id);
        }
        let player = player.clone();
        self.occupants[seat] =
            Some(Occupant { player, gone: false, time_outs: 0, last_outcome: None });
        self.game.sit(seat);
        Some(())
    }

    fn leave(&mut self, seat: Seat) -> Option<()> {
        self.occupants[seat].as_mut()?.gone = true;
        self.opener = self.seated().first_from(self.opener).unwrap_or(self.opener);
        self.decide(seat);
        self.game.leave(seat);
        Some(())
    }

    fn decide(&mut self, seat: Seat) {
        if let Stage::Between { undecided } = &mut self.stage {
            undecided.remove(seat);
        }
    }
}
