//! What a simulated player chooses to do.

use parlor_protocol::games::pig::{self, Strategy};
use parlor_protocol::games::twentyone::{self, Dealing};
use parlor_protocol::games::{GameSettings, craps, twentyone_match, winner_stays};
use parlor_protocol::{
    Answer, Ask, Listing, MatchRounds, Move, Question, Request, Salt, Seat, SeatCount, Stake,
    Table, Target,
};
use parlor_tests::strategy::Random;
use rand::RngExt;

use crate::context::Context;
use crate::money::balance;
use crate::view::View;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Phase {
    Playing,
    /// Touches nothing, so that the views can be compared at rest.
    Idle,
    /// Plays the round out at once, and leaves.
    Finishing,
}

/// Looks at the list of tables, and then joins one or opens another.
pub(crate) fn in_the_lobby(listings: Option<Vec<Listing>>, context: &mut Context) -> Request {
    let Some(mut listings) = listings else { return Request::Tables { before: None } };
    listings.retain(|listing| listing.free_seats > 0);
    if listings.is_empty() || context.one_in(5) {
        Request::Open(any_game(context).into())
    } else {
        Request::Join(context.pick(&listings).code)
    }
}

pub(crate) fn at_the_table(
    view: &View,
    seat: Seat,
    phase: Phase,
    context: &mut Context,
) -> Option<Request> {
    let table = &view.table;
    let (playing, waiting) = (phase == Phase::Playing, table.awaits_players());
    let broke = matches!(table.settings.game, GameSettings::TwentyOne(_))
        && balance(table, seat) == Some(0);
    // Or else no game would last until time is called.
    let leaves_once_in = if table.settings.game.target() == Some(Target::MAX) { 3000 } else { 60 };
    Some(match view.asks.iter().find(|ask| ask.seat == seat) {
        _ if playing && context.one_in(leaves_once_in) => Request::Leave(table.code),
        Some(&Ask { id, question, .. }) => Request::Move(Move {
            table: table.code,
            question: id,
            answer: any_answer(question, phase, context),
            salt: Some(Salt(context.rng.random())),
        }),
        None if table.is_away(seat) => Request::Here,
        None if waiting && !playing => Request::Leave(table.code),
        None if waiting && context.one_in(4) => Request::Start,
        None if broke && playing && !waiting => Request::Rebuy,
        None => return None,
    })
}

pub(crate) fn in_the_queue(table: &Table, phase: Phase, context: &mut Context) -> Option<Request> {
    (phase == Phase::Finishing || context.one_in(60)).then_some(Request::Leave(table.code))
}

fn any_game(context: &mut Context) -> GameSettings {
    let seats = SeatCount::clamped(context.pick(&[1, 2, 3, 4, 4]));
    let dealing = context.pick(&[Dealing::OneAtATime, Dealing::Together]);
    let target = Target::clamped(context.pick(&[1, 10, 25]));
    let computer = context.pick(&[None, None, Some(Strategy::Hold10)]);
    let rounds = MatchRounds::clamped(context.pick(&[1, 2, 3]));
    context.pick(&[
        GameSettings::Match(twentyone_match::Settings { seats, rounds }),
        GameSettings::WinnerStays(winner_stays::Settings { target, hints: false }),
        GameSettings::WinnerStays(winner_stays::Settings { target: Target::MIN, hints: false }),
        GameSettings::TwentyOne(twentyone::Settings { seats, dealing }),
        GameSettings::TwentyOne(twentyone::Settings { seats, dealing }),
        GameSettings::Pig(pig::Settings { target, computer, hints: false }),
        GameSettings::Craps(craps::Settings { seats }),
    ])
}

fn any_answer(question: Question, phase: Phase, context: &mut Context) -> Answer {
    // So few amounts that banks are often emptied, and bets often too large.
    let stake = Stake::try_from(context.pick(&[100, 200, 300])).expect("a fair stake");
    let bet = Answer::Amount(stake);
    let strategy = Random {
        starting_money: stake,
        bets: &[bet, bet, bet, bet, Answer::Skip],
        leaving: if phase == Phase::Finishing { 1.0 } else { 1.0 / 6.0 },
    };
    strategy.answer(question, &mut context.rng)
}
