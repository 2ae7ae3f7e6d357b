//! The words for what happens at a table, written once for every view.

use std::borrow::Cow;

use crate::games::Game;
use crate::{
    BySeat, Closure, Departure, Event, Misfit, Occupant, PlayerId, Question, QueueEvent, Seat,
    Stage, Table,
};

impl Table {
    /// The sentences for `event`, which has yet to be applied. Many events need none.
    pub fn tell(&self, event: &Event) -> Vec<String> {
        let name = |seat| self.subject(seat);
        let sentence = match *event {
            Event::Play(play) => {
                let names = BySeat::from_fn(name);
                return self.game.tell(play, &BySeat::from_fn(|seat| &*names[seat]));
            }
            Event::SatDown { ref player, .. } => {
                let is_late = self.stage == Stage::Playing && matches!(self.game, Game::Match(_));
                let when = if is_late { " They play from the next match." } else { "" };
                Some(format!("{} sits down.{when}", player.name.in_a_line()))
            }
            Event::RoundBegan { .. } => Some(as_heading(&self.round_title(self.next_round()))),
            Event::Stayed { seat } if self.seated().len() > 1 => {
                Some(format!("{} plays on.", name(seat)))
            }
            Event::TimedOut { seat } => Some(self.tell_time_out(seat)),
            Event::Returned { seat } if self.is_away(seat) => {
                Some(format!("{} is back.", name(seat)))
            }
            Event::Left { seat, why } => self.tell_departure(seat, why),
            Event::Closing { why: Closure::GameOver } => Some("Game over.".to_owned()),
            Event::Closing { why: Closure::ByHost } => {
                Some("The host closes the table. Bets in play are returned.".to_owned())
            }
            Event::Closing { why: Closure::ForTournament } => {
                Some("The tournament comes first, so this game does not count.".to_owned())
            }
            Event::Renamed { seat, name: ref new } => {
                Some(format!("{} is now called {new}.", name(seat)))
            }
            Event::Closed => Some("The table closes.".to_owned()),
            Event::Queue(ref change) => self.tell_of_queue(change),
            _ => None,
        };
        sentence.into_iter().collect()
    }

    /// The sentences for each of `events` in turn, up to any that does not fit.
    pub fn story(&self, events: &[Event]) -> impl Iterator<Item = Vec<String>> {
        events.iter().scan(self.clone(), |table, event| table.tell_and_apply(event).ok())
    }

    /// Folds in the next event, and gives its sentences.
    pub fn tell_and_apply(&mut self, event: &Event) -> Result<Vec<String>, Misfit> {
        let sentences = self.tell(event);
        self.apply(event).map(|()| sentences)
    }

    /// Such as `Round 2`, or at Pig `Game 2`.
    pub(crate) fn round_title(&self, number: u32) -> String {
        format!("{} {number}", self.game.round_word())
    }

    /// Who is in `seat`. A seat that plays with no one in it is the computer's.
    pub fn name(&self, seat: Seat) -> &str {
        self.occupants[seat].as_ref().map_or("Computer", |occupant| occupant.player.name.as_str())
    }

    /// Who is in `seat`, as a sentence about them starts.
    pub(crate) fn subject(&self, seat: Seat) -> Cow<'_, str> {
        let occupant = self.occupants[seat].as_ref();
        occupant.map_or(self.name(seat).into(), |it| it.player.name.in_a_line())
    }

    /// `question` in words, as put to `seat`.
    pub fn ask(&self, seat: Seat, question: Question) -> String {
        question.ask(self.name(crate::games::pig::rival(seat)))
    }

    /// The line that a player sees on sitting down, or on returning.
    pub fn heading(&self) -> String {
        format!("Table {}: {}", self.code, self.settings.game)
    }

    /// How the latest round that `seat` played in ended, for someone who may have missed it.
    pub fn tell_last_result(&self, seat: Seat) -> Option<String> {
        let outcome = self.occupants[seat].as_ref()?.last_outcome?;
        Some(format!("Last result: {}", outcome.tell(self.subject(seat))))
    }

    /// What `seat` would lose by leaving now, if anything.
    pub fn cost_of_leaving(&self, seat: Seat) -> Option<String> {
        let at_stake = self.stage == Stage::Playing;
        let cost = at_stake.then(|| self.game.cost_of_leaving(seat)).flatten()?;
        let more = if self.is_in_a_tournament() { " It counts in the tournament." } else { "" };
        Some(cost + more)
    }

    /// Whether someone sits in `seat` and is away.
    pub fn is_away(&self, seat: Seat) -> bool {
        self.occupants[seat].as_ref().is_some_and(Occupant::is_away)
    }

    fn tell_time_out(&self, seat: Seat) -> String {
        let name = self.subject(seat);
        let earlier = self.occupants[seat].as_ref().map_or(0, |occupant| occupant.time_outs);
        if earlier >= Occupant::AWAY_AFTER - 1 {
            format!("{name} runs out of time again, and is away.")
        } else {
            format!("{name} runs out of time.")
        }
    }

    fn tell_of_queue(&self, event: &QueueEvent) -> Option<String> {
        let name =
            |id: PlayerId| Some(self.queue().iter().find(|it| it.id == id)?.name.in_a_line());
        Some(match *event {
            QueueEvent::Joined { ref player } => {
                format!("{} joins the queue.", player.name.in_a_line())
            }
            QueueEvent::GaveWay { seat } => {
                format!("{} goes to the back of the queue.", self.subject(seat))
            }
            QueueEvent::Left { player, why } => match (name(player)?, why) {
                (_, Departure::Closing) => return None,
                (name, Departure::Finished | Departure::Quit) => {
                    format!("{name} leaves the queue.")
                }
                (name, Departure::Absent) => format!("{name} is offline, and is out of the queue."),
                (name, Departure::Removed) => format!("{name} is removed from the queue."),
            },
            QueueEvent::Renamed { ref player } => {
                format!("{} is now called {player}.", name(player.id)?)
            }
        })
    }

    fn tell_departure(&self, seat: Seat, why: Departure) -> Option<String> {
        let name = self.subject(seat);
        match why {
            Departure::Finished if self.game.winner_stays().is_some() => {
                Some(format!("{name} stops playing."))
            }
            Departure::Finished if self.game.again() == Question::Rematch => {
                Some(format!("{name} declines a rematch."))
            }
            Departure::Finished | Departure::Closing => None,
            Departure::Quit => Some(format!("{name} gets up from the table.")),
            Departure::Absent => Some(format!("{name} did not answer, and gives up the seat.")),
            Departure::Removed => Some(format!("{name} is removed from the table.")),
        }
    }
}

/// A heading among lines of plain text.
pub(crate) fn as_heading(title: &str) -> String {
    format!("-- {title} --")
}
