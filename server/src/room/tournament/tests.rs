use std::collections::BTreeSet;

use parlor_protocol::{Player, PlayerId, Rounds, Target};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::pairing::pair;
use super::standings::{performances, standings};
use crate::storage::records::swiss::{Entrant, Game, GameResult, Round, Swiss};

fn entered(players: u32) -> Swiss {
    let mut swiss = Swiss::new(1, Target::MAX, Rounds::MAX);
    let player = |id| Player { id: PlayerId(id), name: format!("P{id}").parse().unwrap() };
    let entrant = |id| Entrant { player: player(id), withdrawn: false, absent: false };
    swiss.entrants = (0..players).map(entrant).collect();
    swiss
}

fn played(players: u32, rounds: usize, seed: u64) -> Swiss {
    let (mut swiss, mut rng) = (entered(players), StdRng::seed_from_u64(seed));
    let field: Vec<_> = (0..players).map(PlayerId).collect();
    for _ in 0..rounds {
        let mut round = pair(&swiss, &field);
        let placed: Vec<_> =
            round.games.iter().flat_map(|it| it.players).chain(round.bye).collect();
        assert_eq!(placed.len(), field.len());
        assert_eq!(BTreeSet::from_iter(&placed), BTreeSet::from_iter(&field));
        for game in &mut round.games {
            let winner = Some(game.players[rng.random_range(0..2)]);
            game.result = Some(GameResult { winner, margin: rng.random_range(1..50) });
        }
        swiss.rounds.push(round);
    }
    swiss
}

#[test]
fn no_two_meet_twice_and_starts_and_byes_are_shared_out() {
    for (players, rounds) in [(4, 3), (7, 4), (10, 5), (30, 5), (31, 5), (31, 12)] {
        for seed in 0..20 {
            for performance in performances(&played(players, rounds, seed)).values() {
                assert_eq!(BTreeSet::from_iter(&performance.met).len(), performance.met.len());
                assert!(
                    performance.starts.abs() <= 2 && performance.byes <= 1,
                    "{players} {seed} {performance:?}"
                );
            }
        }
    }
}

#[test]
fn equals_meet_so_that_one_player_wins_every_game() {
    for seed in 0..20 {
        let performances = performances(&played(16, 4, seed));
        assert_eq!(
            performances.values().filter(|performance| performance.points() == 4).count(),
            1,
            "seed {seed}"
        );
    }
}

#[test]
fn a_field_too_small_for_its_rounds_is_still_paired_evenly() {
    for players in 2..=7 {
        let performances = performances(&played(players, 20, 0));
        let byes: BTreeSet<u16> =
            performances.values().map(|performance| performance.byes).collect();
        assert!(byes.last().unwrap() - byes.first().unwrap() <= 1, "{byes:?}");
        assert!(
            performances.values().all(|performance| performance.starts.abs() <= 3),
            "{performances:?}"
        );
    }
}

#[test]
fn ties_are_broken_by_opponents_and_then_by_margin() {
    let game = |winner, loser, margin| {
        let result = Some(GameResult { winner: Some(PlayerId(winner)), margin });
        Game { players: [winner, loser].map(PlayerId), table: None, result }
    };
    let mut swiss = entered(5);
    swiss.rounds = vec![
        Round { games: vec![game(0, 1, 5), game(2, 3, 30)], bye: Some(PlayerId(4)) },
        Round { games: vec![game(0, 2, 1), game(1, 4, 10)], bye: Some(PlayerId(3)) },
    ];
    let places = standings(&swiss, |_| None).places;
    let lines =
        places.iter().map(|it| (it.rank, it.player.id.0, it.points, it.opponents, it.margin));
    let expected =
        [(1, 0, 2, 2, 6), (2, 2, 1, 3, 29), (3, 1, 1, 3, 5), (4, 4, 1, 1, -10), (5, 3, 1, 1, -30)];
    assert_eq!(lines.collect::<Vec<_>>(), expected);
    assert!(standings(&entered(3), |_| None).places.iter().all(|place| place.rank == 1));
}
