//! Settings for a table, in few words.

use parlor_protocol::games::twentyone::Dealing;
use parlor_protocol::games::{self, GameSettings};
use parlor_protocol::{MatchRounds, SeatCount, Target};

pub fn twentyone(seats: u16) -> GameSettings {
    let (seats, dealing) = (SeatCount::clamped(seats), Dealing::OneAtATime);
    GameSettings::TwentyOne(games::twentyone::Settings { seats, dealing })
}

/// Between two people.
pub fn pig(target: u16) -> GameSettings {
    let target = Target::clamped(target);
    GameSettings::Pig(games::pig::Settings { target, computer: None, hints: false })
}

pub fn pig_against_the_computer(target: u16) -> GameSettings {
    let (target, computer) = (Target::clamped(target), Some(games::pig::Strategy::Hold10));
    GameSettings::Pig(games::pig::Settings { target, computer, hints: false })
}

pub fn craps(seats: u16) -> GameSettings {
    GameSettings::Craps(games::craps::Settings { seats: SeatCount::clamped(seats) })
}

pub fn a_match(seats: u16, rounds: u16) -> GameSettings {
    let (seats, rounds) = (SeatCount::clamped(seats), MatchRounds::clamped(rounds));
    GameSettings::Match(games::twentyone_match::Settings { seats, rounds })
}

pub fn winner_stays(target: u16) -> GameSettings {
    let target = Target::clamped(target);
    GameSettings::WinnerStays(games::winner_stays::Settings { target, hints: false })
}
