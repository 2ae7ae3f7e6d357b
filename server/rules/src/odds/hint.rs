//! A hint's first line is the whole advice, in plain words. The figures follow it.

use parlor_protocol::games::Game;
use parlor_protocol::games::pig::{Phase, Pig};
use parlor_protocol::games::twentyone::TwentyOne;
use parlor_protocol::{Answer, Percent, PlayerId, Question, Refusal, Seat, Table, Text};

use super::craps;
use super::pig::{PigOdds, RollOrHold};
use super::spot::Spot;
use super::twentyone::{self, CARDS, HitOrStand};

/// The advice as the table stands and then the odds, for a player or a watcher.
pub fn hint(table: &Table, asker: PlayerId) -> Result<Vec<Text>, Refusal> {
    let own = table.seat_of(asker);
    let lines = match &table.game {
        Game::Pig(game) => at_pig(table, game, own)?,
        Game::WinnerStays(game) => at_pig(table, &game.pig, own)?,
        Game::TwentyOne(game) => at_twentyone(table, game, own),
        Game::Match(_) => in_a_match(table, own),
        Game::Craps(_) => at_craps(),
    };
    Ok(lines.iter().map(|line| Text::lossy(line)).collect())
}

/// The best move at an open question.
struct Advice {
    best: &'static str,
    /// What the one who is asked is told.
    words: String,
    figures: String,
}

/// Watchers get no more than the players do, or one could pass it on.
fn at_pig(table: &Table, game: &Pig, own: Option<Seat>) -> Result<Vec<String>, Refusal> {
    if !game.settings.gives_hints() {
        return Err(Refusal::HintsAreOff);
    }
    let target = game.settings.target;
    let odds = PigOdds::shared(target)?;
    if let (Phase::Turn { seat, .. }, Some(spot)) = (game.phase, Spot::of(game)) {
        return Ok(roll_or_hold(spot, odds.moves(spot)).lines(table, seat, own));
    }
    let chance = Percent(odds.moves(Spot::opening(target)).roll);
    Ok(vec![
        "Whoever goes first has the better chance.".to_owned(),
        format!("With the best play on both sides, whoever starts wins {chance} of the time."),
    ])
}

fn roll_or_hold(spot: Spot, moves: RollOrHold) -> Advice {
    let (best, words) = match (moves.best(), moves.is_close()) {
        (Answer::Hold, true) => ("hold", "Hold, but rolling is nearly as good.".to_owned()),
        (Answer::Hold, false) => ("hold", format!("Hold. Don't risk these {} points.", spot.turn)),
        (_, true) => ("roll", "Roll, but holding is nearly as good.".to_owned()),
        (_, false) => ("roll", "Roll. It is worth the risk of a 1.".to_owned()),
    };
    Advice { best, words, figures: moves.tell() }
}

fn at_twentyone(table: &Table, game: &TwentyOne, own: Option<Seat>) -> Vec<String> {
    let seat = own.or(game.to_draw().map(|(seat, _)| seat));
    seat.and_then(|seat| for_a_hand(table, seat, own)).unwrap_or_else(|| {
        let gain = twentyone::worth(0);
        vec![
            "Bet small. Over time, the dealer wins.".to_owned(),
            format!("Expected gain for each $1 bet on a new hand, with the best play: {gain:+.4}."),
        ]
    })
}

/// The best bet in a match turns on the others' banks and bets, which these odds know nothing of.
fn in_a_match(table: &Table, own: Option<Seat>) -> Vec<String> {
    const SCOPE: &str = "Hints judge hits and stands, and do not judge bets.";
    let mut seats = Seat::ALL.into_iter().filter(|&seat| own.is_none_or(|own| own == seat));
    let mut lines = seats.find_map(|seat| for_a_hand(table, seat, own)).unwrap_or_default();
    lines.push(SCOPE.to_owned());
    lines
}

fn for_a_hand(table: &Table, seat: Seat, own: Option<Seat>) -> Option<Vec<String>> {
    let Question::AnotherCard { total } = table.question(seat)? else { return None };
    Some(hit_or_stand(total)?.lines(table, seat, own))
}

fn hit_or_stand(total: u16) -> Option<Advice> {
    let moves = HitOrStand::at(total)?;
    let (best, words) = match (moves.best(), twentyone::cards_that_bust(total)) {
        (Answer::Hit, 0) => ("hit", "Hit. No card can bust you.".to_owned()),
        (Answer::Hit, _) => ("hit", format!("Hit. {total} wins only if the dealer busts.")),
        (_, busts) => {
            ("stand", format!("Stand. {busts} of the {} cards would bust you.", CARDS.len()))
        }
    };
    Some(Advice { best, words, figures: moves.tell() })
}

fn at_craps() -> Vec<String> {
    let advice = "Bet small. It is all luck, and over time you lose.".to_owned();
    [advice].into_iter().chain(craps::tell()).collect()
}

impl Advice {
    /// Says whose move it is, unless it is the asker's own.
    fn lines(self, table: &Table, seat: Seat, own: Option<Seat>) -> Vec<String> {
        let (Self { best, words, figures }, name) = (self, table.name(seat));
        if own == Some(seat) {
            return vec![words, figures];
        }
        vec![
            format!("The best move for {name} is to {best}."),
            format!("It is {name}'s move. {figures}"),
        ]
    }
}
