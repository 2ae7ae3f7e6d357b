use parlor_protocol::games::{GameSettings, craps, pig};
use parlor_protocol::{RoundId, SeatCount, TableId};

use super::*;

type Played = (RoundResult, Choices);

fn played(game: GameSettings, outcome: Outcome, choices: &[u8]) -> Played {
    let round = RoundId { table: TableId(1), number: 1 };
    let result = RoundResult { round, game, outcome, company: Vec::new(), rehearsal: false };
    (result, Choices(choices.to_vec()))
}

/// The player holds `held`, and then goes on to `score`.
fn pig(verdict: Verdict, held: u8, score: u16) -> Played {
    let outcome = Outcome::Race { verdict, score, against: 9, forfeit: false };
    played(GameSettings::Pig(pig::Settings::default()), outcome, &[0, 0, held, 0, held, 9, 0, 1])
}

/// A `w` for each win, and anything else for a loss.
fn bets(verdicts: &str, dollars: &str) -> Vec<Played> {
    let game = GameSettings::Craps(craps::Settings { seats: SeatCount::MAX });
    let verdict = |letter| if letter == 'w' { Verdict::Win } else { Verdict::Loss };
    let outcome = |letter| Outcome::Bet { verdict: verdict(letter), bet: dollars.parse().unwrap() };
    verdicts.chars().map(|letter| played(game, outcome(letter), &[])).collect()
}

/// What is said after these results, the oldest first, and how many of them were read.
fn after(history: &[Played]) -> (String, usize) {
    let mut backwards = history.iter().rev();
    let (latest, choices) = backwards.next().unwrap();
    let mut feats = Feats::new(latest.clone(), choices);
    while !feats.is_decided()
        && let Some((result, choices)) = backwards.next()
    {
        feats.compare(result, choices);
    }
    let lines = Vec::from_iter(feats.lines().iter().map(Text::to_string));
    (lines.join(" "), history.len() - backwards.len())
}

#[test]
fn a_streak_is_a_best_only_if_it_is_longer_than_every_earlier_one() {
    for (verdicts, said) in [
        ("ww", ""),
        ("www.", ""),
        ("www", "Your longest streak yet: 3 wins!"),
        ("ww.ww.www", "Your longest streak yet: 3 wins!"),
        ("www.w.www", "3 wins in a row!"),
        ("www.wwww", "Your longest streak yet: 4 wins!"),
    ] {
        assert_eq!(after(&bets(verdicts, "1")).0, said, "{verdicts}");
        assert_eq!(after(&bets(verdicts, "1000000")).0, said, "{verdicts}");
    }
}

#[test]
fn a_turn_counts_whether_it_was_held_or_won_the_game() {
    let first = pig(Verdict::Loss, 20, 20);
    let said = |latest| after(&[first.clone(), latest]).0;
    assert_eq!(after(std::slice::from_ref(&first)).0, "");
    assert_eq!(said(pig(Verdict::Loss, 20, 20)), "");
    assert_eq!(said(pig(Verdict::Loss, 21, 21)), "Your biggest turn yet: 21!");
    assert_eq!(said(pig(Verdict::Win, 10, 44)), "Your biggest turn yet: 34!");
}

#[test]
fn other_games_and_rehearsals_neither_make_nor_break_a_streak() {
    let (win, mut rehearsed) = (pig(Verdict::Win, 5, 10), pig(Verdict::Loss, 5, 5));
    rehearsed.0.rehearsal = true;
    let history = [vec![win.clone(), rehearsed], bets("w.", "1"), vec![win]].concat();
    assert_eq!(after(&history).0, "Your longest streak yet: 2 wins!");
}

#[test]
fn an_ordinary_result_reads_little_of_a_long_history() {
    assert_eq!(after(&bets(&".w".repeat(5000), "1")), (String::new(), 3));
}

#[test]
fn each_computer_is_beaten_for_the_first_time_once() {
    let against = |computer, verdict| {
        let (mut result, choices) = pig(verdict, 5, 10);
        result.game =
            GameSettings::Pig(pig::Settings { computer: Some(computer), ..<_>::default() });
        (result, choices)
    };
    let lost = against(Strategy::Perfect, Verdict::Loss);
    let won = |computer| against(computer, Verdict::Win);
    let said = |earlier| after(&[won(earlier), lost.clone(), won(Strategy::Perfect)]).0;
    assert_eq!(said(Strategy::Hold10), "Your first win over Genius!");
    assert_eq!(said(Strategy::Perfect), "");
}
