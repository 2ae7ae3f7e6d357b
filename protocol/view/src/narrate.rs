//! The words for what happens at a table, written once for every view.

use std::borrow::Cow;

use parlor_protocol::games::Game;
use parlor_protocol::{
    BySeat, Closure, Departure, Event, Misfit, Occupant, PlayerId, Question, QueueEvent, Seat,
    Series, Stage, Table,
};

use crate::games::show;
use crate::words::Words;
use crate::words::results::tell_outcome;

/// What is said of a [`Table`]. The protocol has only its facts.
pub trait Narrate {
    /// The sentences for `event`, which has yet to be applied. Many events need none.
    fn tell(&self, event: &Event) -> Vec<String>;

    /// The sentences for each of `events` in turn, up to any that does not fit.
    fn story(&self, events: &[Event]) -> impl Iterator<Item = Vec<String>>;

    /// Folds in the next event, and gives its sentences.
    fn tell_and_apply(&mut self, event: &Event) -> Result<Vec<String>, Misfit>;

    /// What players call one round of its game.
    fn round_word(&self) -> &'static str;

    /// Such as `Round 2`, or at Pig `Game 2`.
    fn round_title(&self, number: u32) -> String;

    /// Who is in `seat`, as a sentence about them starts.
    fn subject(&self, seat: Seat) -> Cow<'_, str>;

    /// The line that plain mode prints on sitting down, or on returning.
    fn heading(&self) -> String;

    /// How the latest round that `seat` played in ended, for someone who may have missed it.
    fn tell_last_result(&self, seat: Seat) -> Option<String>;

    /// What `seat` would lose by leaving now, if anything.
    fn cost_of_leaving(&self, seat: Seat) -> Option<Words>;
}

impl Narrate for Table {
    fn tell(&self, event: &Event) -> Vec<String> {
        let name = |seat| self.subject(seat);
        let sentence = match *event {
            Event::Play(play) => {
                let names = BySeat::from_fn(name);
                return show(&self.game)
                    .tell(play, &BySeat::from_fn(|seat| &*names[seat]))
                    .unwrap_or_default();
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
            Event::TimedOut { seat } => Some(tell_time_out(self, seat)),
            Event::Returned { seat } if self.is_away(seat) => {
                Some(format!("{} is back.", name(seat)))
            }
            Event::Left { seat, why } => tell_departure(self, seat, why),
            Event::Closing { why: Closure::GameOver } => Some("Game over.".to_owned()),
            Event::RoundEnded { .. } if Seat::ALL.iter().any(|&it| self.has_a_stake(it)) => {
                Some(show(&self.game).cut_short().to_owned())
            }
            Event::Closing { why: Closure::ByHost } => {
                Some("The host closes the table.".to_owned())
            }
            Event::Closing { why: Closure::ForTournament } => {
                Some("The tournament comes first.".to_owned())
            }
            Event::Renamed { seat, name: ref new } => {
                Some(format!("{} is now called {new}.", name(seat)))
            }
            Event::Closed => Some("The table closes.".to_owned()),
            Event::Queue(ref change) => tell_of_queue(self, change),
            _ => None,
        };
        sentence.into_iter().collect()
    }

    fn story(&self, events: &[Event]) -> impl Iterator<Item = Vec<String>> {
        events.iter().scan(self.clone(), |table, event| table.tell_and_apply(event).ok())
    }

    fn tell_and_apply(&mut self, event: &Event) -> Result<Vec<String>, Misfit> {
        let sentences = self.tell(event);
        self.apply(event).map(|()| sentences)
    }

    fn round_word(&self) -> &'static str {
        show(&self.game).round_word()
    }

    fn round_title(&self, number: u32) -> String {
        format!("{} {number}", self.round_word())
    }

    fn subject(&self, seat: Seat) -> Cow<'_, str> {
        let occupant = self.occupants[seat].as_ref();
        occupant.map_or(self.name(seat).into(), |it| it.player.name.in_a_line())
    }

    fn heading(&self) -> String {
        format!("Table {}: {}", self.code, self.settings.game)
    }

    fn tell_last_result(&self, seat: Seat) -> Option<String> {
        let outcome = self.occupants[seat].as_ref()?.last_outcome?;
        Some(format!("Last result: {}", tell_outcome(outcome, self.subject(seat))))
    }

    fn cost_of_leaving(&self, seat: Seat) -> Option<Words> {
        let cost = self.has_a_stake(seat).then(|| show(&self.game).cost_of_leaving(seat))??;
        Some(if self.is_in_a_tournament() { cost + " It counts in the tournament." } else { cost })
    }
}

/// A heading among lines of plain text.
pub(crate) fn as_heading(title: &str) -> String {
    format!("-- {title} --")
}

fn tell_time_out(table: &Table, seat: Seat) -> String {
    let name = table.subject(seat);
    let earlier = table.occupants[seat].as_ref().map_or(0, |occupant| occupant.time_outs);
    match (earlier >= Occupant::AWAY_AFTER - 1, table.is_in_a_tournament()) {
        (false, false) => format!("{name} runs out of time."),
        (false, true) => format!("{name} runs out of time. Twice running is a forfeit."),
        (true, false) => format!("{name} runs out of time again, and is away."),
        (true, true) => format!("{name} runs out of time again."),
    }
}

fn tell_of_queue(table: &Table, event: &QueueEvent) -> Option<String> {
    let name = |id: PlayerId| Some(table.queue().iter().find(|it| it.id == id)?.name.in_a_line());
    Some(match *event {
        QueueEvent::Joined { ref player } => {
            format!("{} joins the queue.", player.name.in_a_line())
        }
        QueueEvent::GaveWay { seat } => {
            format!("{} goes to the back of the queue.", table.subject(seat))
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

fn tell_departure(table: &Table, seat: Seat, why: Departure) -> Option<String> {
    let name = table.subject(seat);
    match why {
        Departure::Finished if table.game.winner_stays().is_some() => {
            Some(format!("{name} stops playing."))
        }
        Departure::Finished if table.game.again() == Question::Rematch => {
            Some(format!("{name} declines a rematch."))
        }
        Departure::Finished | Departure::Closing => None,
        Departure::Quit => Some(format!("{name} gets up from the table.")),
        Departure::Absent => Some(format!("{name} did not answer, and gives up the seat.")),
        Departure::Removed => Some(format!("{name} is removed from the table.")),
    }
}

/// The score between those who play, in seat order, once so many games have been won.
pub(crate) fn tell_series(series: &Series, table: &Table, after_games: u32) -> Option<String> {
    let sides = match table.game {
        Game::Pig(_) | Game::WinnerStays(_) => [Seat::FIRST, Seat::SECOND].into_iter().collect(),
        Game::Match(_) if table.seated().len() > 1 => table.seated(),
        Game::Match(_) | Game::TwentyOne(_) | Game::Craps(_) => return None,
    };
    let games = sides.iter().map(|seat| series.wins(table, seat)).fold(0, u32::saturating_add);
    let score = |seat| format!("{} {}", table.subject(seat), series.wins(table, seat));
    (games >= after_games)
        .then(|| format!("Series: {}.", Vec::from_iter(sides.iter().map(score)).join(", ")))
}
