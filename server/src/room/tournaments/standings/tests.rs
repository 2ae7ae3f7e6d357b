mod properties;

use parlor_protocol::{MatchRounds, Minutes, Target};

use super::*;
use crate::room::tournaments::fixtures::{entered, finished};

const MATCHES: TournamentGame = TournamentGame::Match(MatchRounds::USUAL);
const TO_50: Target = Target::clamped(50);
const PIG: TournamentGame = TournamentGame::Pig(TO_50);
const TIMED: TournamentGame = TournamentGame::TimedPig { target: TO_50, minutes: Minutes::MAX };
const LEFT: Finish = Finish::Forfeited(Absence::Left);

const fn at(place: u8) -> Finish {
    Finish::Placed { place, margin: 0 }
}

fn places(tournament: &Tournament) -> Vec<Place> {
    standings(tournament, &performances(tournament))
}

#[test]
fn ties_at_pig_are_broken_by_opponents_and_then_by_margin() {
    let game = |winner, loser, margin: i32| {
        let side = |place, margin| Finish::Placed { place, margin };
        finished([(winner, side(1, margin)), (loser, side(2, -margin))])
    };
    let mut tournament = entered(TournamentGame::Pig(Target::MAX), 6, 2);
    tournament.rounds = vec![
        vec![game(0, 1, 5), game(2, 3, 30), Game::bye(PlayerId(4))],
        vec![game(0, 2, 1), game(1, 4, 10), Game::bye(PlayerId(3))],
    ];
    let line = |it: Place| (it.rank, it.player.id.0, it.points, it.opponents, it.margin);
    let expected =
        [(1, 0, 2, 2, 6), (2, 2, 1, 3, 29), (3, 1, 1, 3, 5), (4, 4, 1, 2, -10), (5, 3, 1, 2, -30)];
    assert_eq!(places(&tournament).into_iter().map(line).collect::<Vec<_>>(), expected);

    tournament.entrants.get_mut(&PlayerId(0)).unwrap().status = Status::Removed;
    assert_eq!(line(places(&tournament).remove(0)), (1, 2, 1, 3, 29), "their opponents keep all");
}

#[test]
fn places_at_a_match_earn_their_points_and_equals_share_the_mean() {
    let cases: [(&[Finish], &[u16]); 13] = [
        (&[at(1), at(2), at(3), at(4)], &[12, 8, 4, 0]),
        (&[at(1), at(2), at(3)], &[12, 6, 0]),
        (&[at(1), at(2)], &[12, 0]),
        (&[at(1), at(1), at(3), at(3)], &[10, 10, 2, 2]),
        (&[at(1), at(2), at(2), at(2)], &[12, 4, 4, 4]),
        (&[at(1), at(1), at(1), at(1)], &[6, 6, 6, 6]),
        (&[at(1), at(1), at(3)], &[9, 9, 0]),
        (&[at(1), at(2), at(2)], &[12, 3, 3]),
        (&[at(1), at(1)], &[6, 6]),
        (&[at(1), at(2), LEFT, LEFT], &[12, 8, 0, 0]),
        (&[LEFT, LEFT], &[0, 0]),
        (&[at(1), at(2), at(3), Finish::Void], &[12, 6, 0, 0]),
        (&[Finish::Void, at(2), at(3)], &[0, 12, 0]),
    ];
    for (finishes, expected) in cases {
        let mut tournament = entered(MATCHES, finishes.len() as u32, 1);
        tournament.rounds = vec![vec![finished((0..).zip(finishes.iter().copied()))]];
        let points: Vec<u16> = performances(&tournament).values().map(|it| it.points).collect();
        assert_eq!(points, expected, "{finishes:?}");
    }
}

#[test]
fn ties_at_matches_go_by_money_and_a_forfeit_loses_the_bank() {
    let side = |place, margin| Finish::Placed { place, margin };
    let mut tournament = entered(MATCHES, 4, 1);
    tournament.rounds = vec![vec![
        finished([(0, side(1, 500)), (1, LEFT)]),
        finished([(2, side(1, 2500)), (3, side(2, -9500))]),
    ]];
    let lines = places(&tournament).into_iter().map(|it| (it.rank, it.player.id.0, it.margin));
    assert_eq!(Vec::from_iter(lines), [(1, 2, 2500), (2, 0, 500), (3, 3, -9500), (4, 1, -10_000)]);
}

fn race(winner: u32, loser: u32, (won, lost): (u16, u16)) -> Game {
    let margin = i32::from(won) - i32::from(lost);
    let side = |player, place, score, margin| Side {
        player: PlayerId(player),
        finish: Some(Finish::Placed { place, margin }),
        score,
        part: Part::Moved,
    };
    Game { sides: vec![side(winner, 1, won, margin), side(loser, 2, lost, -margin)], table: None }
}

fn order(tournament: &Tournament) -> Vec<u32> {
    places(tournament).iter().map(|it| it.player.id.0).collect()
}

#[test]
fn a_no_show_comes_after_all_who_lost_but_an_earlier_release_keeps_its_places() {
    let mut tournament = entered(PIG, 4, 1);
    tournament.rounds = vec![vec![race(0, 1, (50, 20)), finished([(2, at(1)), (3, LEFT)])]];
    assert_eq!(order(&tournament), [2, 0, 1, 3]);
    tournament.setup.ranking = Ranking::Plain;
    assert_eq!(order(&tournament), [0, 2, 3, 1]);
}

#[test]
fn a_bye_counts_as_an_opponent_with_average_points() {
    let mut tournament = entered(PIG, 5, 2);
    tournament.rounds = vec![
        vec![race(0, 1, (50, 49)), race(2, 3, (50, 0)), Game::bye(PlayerId(4))],
        vec![race(4, 2, (50, 0)), race(0, 3, (50, 49)), Game::bye(PlayerId(1))],
    ];
    let lines = |it: &Tournament| {
        Vec::from_iter(places(it).iter().take(2).map(|it| (it.player.id.0, it.opponents, it.byes)))
    };
    assert_eq!(lines(&tournament), [(4, 2, 1), (0, 1, 0)]);
    tournament.setup.ranking = Ranking::Plain;
    assert_eq!(lines(&tournament), [(4, 1, 0), (0, 1, 0)]);
}

#[test]
fn a_missed_match_costs_as_much_as_the_worst_that_was_played() {
    let side = |place, margin| Finish::Placed { place, margin };
    let mut tournament = entered(MATCHES, 3, 2);
    tournament.rounds = vec![
        vec![finished([(0, side(1, 0)), (1, side(2, -3000))])],
        vec![finished([(0, side(1, 0)), (1, side(2, -3000)), (2, side(2, -3000))])],
    ];
    let lines = places(&tournament).into_iter().map(|it| (it.player.id.0, it.margin, it.missed));
    assert_eq!(Vec::from_iter(lines), [(0, 0, 0), (1, -6000, 0), (2, -13_000, 1)]);
}

#[test]
fn timed_ties_go_by_all_that_was_scored_and_a_tied_game_earns_no_point() {
    let mut tied = race(1, 3, (30, 30));
    tied.sides[1].finish = tied.sides[0].finish;
    let mut tournament = entered(TIMED, 5, 1);
    let games =
        [race(0, 2, (55, 0)), race(1, 2, (50, 40)), race(2, 3, (50, 9)), race(2, 3, (50, 1))];
    tournament.rounds = vec![games.into_iter().chain([tied]).collect()];
    let line = |it: Place| (it.player.id.0, it.points, it.scored, it.streak);
    assert_eq!(
        Vec::from_iter(places(&tournament).into_iter().map(line)),
        [(2, 2, 140, 2), (1, 1, 80, 0), (0, 1, 55, 1), (3, 0, 40, 0), (4, 0, 0, 0)]
    );
}
