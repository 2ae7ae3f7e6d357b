//! What a simulated player chooses to do.

use parlor_protocol::games::pig::Strategy;
use parlor_protocol::games::twentyone::Dealing;
use parlor_protocol::games::{GameSettings, craps, pig, twentyone};
use parlor_protocol::{
    Answer, Ask, Listing, Move, Question, Request, Salt, Seat, SeatCount, Stage, Stake, Target,
};
use rand::RngExt;

use crate::chance::Chance;
use crate::money::balance;
use crate::view::View;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mood {
    Playing,
    /// Touches nothing, so that the views can be compared at rest.
    Still,
    /// Plays the round out at once, and goes home.
    Finishing,
}

/// Looks at the list of tables, and then joins one or opens another.
pub(crate) fn in_the_lobby(listings: Option<Vec<Listing>>, chance: &mut Chance) -> Request {
    let Some(mut listings) = listings else { return Request::Tables { before: None } };
    listings.retain(|listing| listing.free_seats > 0);
    if listings.is_empty() || chance.one_in(5) {
        Request::Open(any_game(chance).into())
    } else {
        Request::Join(chance.pick(&listings).code)
    }
}

pub(crate) fn at_the_table(
    view: &View,
    seat: Seat,
    mood: Mood,
    chance: &mut Chance,
) -> Option<Request> {
    let table = &view.table;
    let (playing, waiting) = (mood == Mood::Playing, table.stage == Stage::Waiting);
    let broke = matches!(table.settings.game, GameSettings::TwentyOne(_))
        && balance(table, seat) == Some(0);
    Some(match view.asks.iter().find(|ask| ask.seat == seat) {
        _ if playing && chance.one_in(60) => Request::Leave(table.code),
        Some(&Ask { id, question, .. }) => Request::Move(Move {
            table: table.code,
            question: id,
            answer: any_answer(question, mood, chance),
            salt: Some(Salt(chance.rng.random())),
        }),
        None if table.is_away(seat) => Request::Here,
        None if waiting && !playing => Request::Leave(table.code),
        None if waiting && chance.one_in(4) => Request::Start,
        None if broke && playing && !waiting => Request::Rebuy,
        None => return None,
    })
}

fn any_game(chance: &mut Chance) -> GameSettings {
    let seats = SeatCount::clamped(chance.pick(&[1, 2, 3, 4, 4]));
    let dealing = chance.pick(&[Dealing::OneAtATime, Dealing::Together]);
    let target = Target::clamped(chance.pick(&[1, 10, 25]));
    let computer = chance.pick(&[None, None, Some(Strategy::Hold10)]);
    chance.pick(&[
        GameSettings::TwentyOne(twentyone::Settings { seats, dealing }),
        GameSettings::TwentyOne(twentyone::Settings { seats, dealing }),
        GameSettings::Pig(pig::Settings { target, computer, hints: false }),
        GameSettings::Craps(craps::Settings { seats }),
    ])
}

fn any_answer(question: Question, mood: Mood, chance: &mut Chance) -> Answer {
    // So few amounts that banks are often emptied, and bets often too large.
    let amount =
        Answer::Amount(Stake::try_from(chance.pick(&[100, 200, 300])).expect("a fair stake"));
    match question {
        Question::StartingMoney => amount,
        Question::Bet { .. } => chance.pick(&[amount, amount, amount, amount, Answer::Skip]),
        Question::AnotherCard { .. } => chance.pick(&[Answer::Hit, Answer::Stand]),
        Question::Ready => Answer::Ready,
        Question::RollOrHold { .. } => chance.pick(&[Answer::Roll, Answer::Hold]),
        _ if mood == Mood::Finishing || chance.one_in(6) => Answer::No,
        _ => Answer::Yes,
    }
}
