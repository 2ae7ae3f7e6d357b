use parlor_protocol::{Absence, MatchRounds, Target};

use super::*;
use crate::room::tournaments::fixtures::{entered, finished};

const MATCHES: TournamentGame = TournamentGame::Match(MatchRounds::USUAL);
const LEFT: Finish = Finish::Forfeited(Absence::Left);

const fn at(place: u8) -> Finish {
    Finish::Placed { place, margin: 0 }
}

fn places(swiss: &Swiss) -> Vec<Place> {
    standings(swiss, &performances(swiss))
}

#[test]
fn ties_at_pig_are_broken_by_opponents_and_then_by_margin() {
    let game = |winner, loser, margin: i32| {
        let side = |place, margin| Finish::Placed { place, margin };
        finished([(winner, side(1, margin)), (loser, side(2, -margin))])
    };
    let mut swiss = entered(TournamentGame::Pig(Target::MAX), 6, 2);
    swiss.rounds = vec![
        vec![game(0, 1, 5), game(2, 3, 30), Game::bye(PlayerId(4))],
        vec![game(0, 2, 1), game(1, 4, 10), Game::bye(PlayerId(3))],
    ];
    let line = |it: Place| (it.rank, it.player.id.0, it.points, it.opponents, it.margin);
    let expected =
        [(1, 0, 2, 2, 6), (2, 2, 1, 3, 29), (3, 1, 1, 3, 5), (4, 4, 1, 1, -10), (5, 3, 1, 1, -30)];
    assert_eq!(places(&swiss).into_iter().map(line).collect::<Vec<_>>(), expected);

    swiss.entrants.get_mut(&PlayerId(0)).unwrap().status = Status::Removed;
    assert_eq!(line(places(&swiss).remove(0)), (1, 2, 1, 3, 29), "their opponents keep all");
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
        let mut swiss = entered(MATCHES, finishes.len() as u32, 1);
        swiss.rounds = vec![vec![finished((0..).zip(finishes.iter().copied()))]];
        let points: Vec<u16> = performances(&swiss).values().map(|it| it.points).collect();
        assert_eq!(points, expected, "{finishes:?}");
    }
}

#[test]
fn ties_at_matches_go_by_money_and_a_forfeit_loses_the_bank() {
    let side = |place, margin| Finish::Placed { place, margin };
    let mut swiss = entered(MATCHES, 4, 1);
    swiss.rounds = vec![vec![
        finished([(0, side(1, 500)), (1, LEFT)]),
        finished([(2, side(1, 2500)), (3, side(2, -9500))]),
    ]];
    let lines = places(&swiss).into_iter().map(|it| (it.rank, it.player.id.0, it.margin));
    assert_eq!(Vec::from_iter(lines), [(1, 2, 2500), (2, 0, 500), (3, 3, -9500), (4, 1, -10_000)]);
}
