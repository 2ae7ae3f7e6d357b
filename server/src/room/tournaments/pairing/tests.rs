use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::time::Duration;

use parlor_protocol::{MatchRounds, Rounds, Target};
use rand::rngs::StdRng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::limits::ENTRANTS;
use crate::room::tournaments::fixtures::entered;
use crate::room::tournaments::standings::Performance;
use crate::storage::records::tournament::Finish;

const PIG: TournamentGame = TournamentGame::Pig(Target::MAX);
const MATCHES: TournamentGame = TournamentGame::Match(MatchRounds::USUAL);

/// Pairs a round, checks that everyone in `field` is in it once, and plays it at random.
fn play_a_round(tournament: &mut Tournament, field: &[PlayerId], rng: &mut StdRng) {
    let mut round = pair_a_round(tournament, field.to_vec());
    let mut seated: Vec<_> = round.iter().flat_map(|it| &it.sides).map(|it| it.player).collect();
    seated.sort();
    assert_eq!(seated, field);
    for game in &mut round {
        let mut order: Vec<_> = game.undecided().collect();
        order.shuffle(rng);
        for (place, player) in (1..).zip(order) {
            game.finish(player, Finish::Placed { place, margin: rng.random_range(-50..50) });
        }
    }
    tournament.rounds.push(round);
}

fn played(game: TournamentGame, players: u32, rounds: u16, seed: u64) -> Tournament {
    let (mut tournament, mut rng) = (entered(game, players, rounds), StdRng::seed_from_u64(seed));
    let field: Vec<_> = (0..players).map(PlayerId).collect();
    (0..rounds).for_each(|_| play_a_round(&mut tournament, &field, &mut rng));
    tournament
}

#[track_caller]
fn assert_no_rematch_or_second_bye(tournament: &Tournament, seed: u64) {
    let case = format!(
        "{} players, {} rounds, seed {seed}",
        tournament.entrants.len(),
        tournament.rounds.len()
    );
    for performance in performances(tournament).values() {
        assert_eq!(BTreeSet::from_iter(&performance.met).len(), performance.met.len(), "{case}");
        assert!(performance.byes <= 1, "{case}");
    }
}

/// With fewer rounds than players a schedule with no rematch exists, so any could have been avoided.
#[test]
fn no_two_meet_twice_in_any_field_from_2_to_40() {
    for players in 2..=40 {
        let most = Rounds::MAX.get().min(players as u16 - 1);
        let mut lengths = BTreeSet::from([most, most - 1, most.min(5)]);
        // The small fields are the tight ones, and are quick.
        lengths.extend((1..most).filter(|_| players <= 10));
        for rounds in lengths.into_iter().filter(|&rounds| rounds > 0) {
            for seed in 0..if players <= 10 { 20 } else { 2 } {
                assert_no_rematch_or_second_bye(&played(PIG, players, rounds, seed), seed);
            }
        }
    }
}

/// The search finds each later schedule again, so this is all that the promise rests on.
#[test]
fn every_small_field_has_a_schedule_from_the_start() {
    for size in (2..40).step_by(2) {
        let strangers = look_ahead::Strangers::among(size, |_, _| true).unwrap();
        for rounds in 1..size.min(21) {
            assert!(strangers.schedule(rounds).is_some(), "{size} players, {rounds} rounds");
        }
    }
}

#[test]
fn the_largest_field_needs_no_looking_ahead() {
    assert_no_rematch_or_second_bye(&played(PIG, ENTRANTS as u32 - 1, 4, 0), 0);
}

#[test]
fn a_field_that_changes_is_paired_with_no_rematch_while_there_is_room() {
    for seed in 0..20 {
        let (mut tournament, mut rng) = (entered(PIG, 20, 5), StdRng::seed_from_u64(seed));
        for round in 0..5 {
            let field: Vec<_> = (round..15 + round - round % 2).map(PlayerId).collect();
            play_a_round(&mut tournament, &field, &mut rng);
        }
        assert_no_rematch_or_second_bye(&tournament, seed);
    }
}

#[test]
fn starts_are_shared_out_and_the_bye_goes_to_the_fewest_points() {
    for (players, rounds) in [(10, 5), (30, 5), (31, 5), (31, 12)] {
        for seed in 0..5 {
            let mut tournament = played(PIG, players, rounds, seed);
            assert!(
                performances(&tournament).values().all(|it| it.starts.abs() <= 2),
                "{players} {seed}"
            );
            let last = tournament.rounds.pop().unwrap();
            let before = performances(&tournament);
            let fewest = before.values().filter(|it| it.byes == 0).map(|it| it.points).min();
            for bye in last.iter().filter(|game| game.sides.len() == 1) {
                assert_eq!(Some(before[&bye.sides[0].player].points), fewest);
            }
        }
    }
}

#[test]
fn equals_meet_so_that_one_player_wins_every_game() {
    for (players, rounds) in [(16, 4), (32, 5)] {
        for seed in 0..10 {
            let performances = performances(&played(PIG, players, rounds, seed));
            let unbeaten = performances.values().filter(|it| it.points == rounds);
            assert_eq!(unbeaten.count(), 1, "{players} players, seed {seed}");
        }
    }
}

#[test]
fn a_field_too_small_for_its_rounds_is_still_paired_evenly() {
    for players in 2..=7 {
        let performances = performances(&played(PIG, players, 20, 0));
        let byes: BTreeSet<u16> = performances.values().map(|it| it.byes).collect();
        assert!(byes.last().unwrap() - byes.first().unwrap() <= 1, "{byes:?}");
        assert!(performances.values().all(|it| it.starts.abs() <= 3), "{performances:?}");
    }
}

#[test]
fn matches_seat_three_or_four_with_the_leaders_together() {
    for players in 2..=40 {
        let mut tournament = played(MATCHES, players, 3, 0);
        let last = tournament.rounds.pop().unwrap();
        let sizes: Vec<usize> = last.iter().map(|game| game.sides.len()).collect();
        match players {
            2 => assert_eq!(sizes, [2]),
            5 => assert_eq!(sizes, [3, 2]),
            _ => assert!(sizes.iter().all(|size| (3..=4).contains(size)), "{sizes:?}"),
        }
        assert_eq!(sizes.len(), players.div_ceil(4) as usize);
        let before = performances(&tournament);
        let seated = last.iter().flat_map(|game| &game.sides);
        assert!(seated.is_sorted_by_key(|side| Reverse(before[&side.player].points)));
    }
}

#[test]
fn the_free_meet_whoever_is_nearest_and_their_last_opponent_only_after_a_wait() {
    // For each player: their points, their last opponent and the seconds that they have waited.
    let paired = |field: &[(u16, u32, u64)]| {
        let performances = Vec::from_iter(field.iter().map(|&(points, last, _)| {
            let mut performance = Performance::default();
            (performance.points, performance.met) = (points, vec![PlayerId(last)]);
            performance
        }));
        let free =
            (0..).zip(field).zip(&performances).map(|((id, &(.., seconds)), performance)| {
                let (player, waited) = (PlayerId(id), Duration::from_secs(seconds));
                Free { player, performance, waited, takes_a_rematch: seconds >= 10 }
            });
        let games = pair_the_free(&Vec::from_iter(free));
        let ids = |game: &Game| BTreeSet::from_iter(game.undecided().map(|it| it.0));
        Vec::from_iter(games.iter().flat_map(ids))
    };
    assert_eq!(paired(&[(5, 9, 4), (0, 9, 4), (1, 9, 4), (4, 9, 4)]), [0, 3, 1, 2]);
    assert_eq!(paired(&[(5, 1, 4), (5, 0, 4), (0, 3, 4), (1, 2, 4)]).len(), 4);
    assert!(paired(&[(1, 1, 9), (0, 0, 9)]).is_empty());
    assert_eq!(paired(&[(1, 1, 10), (0, 0, 10)]), [0, 1]);
    assert_eq!(paired(&[(9, 1, 12), (8, 0, 12), (0, 7, 4)]), [1, 2], "anyone else comes first");
    assert_eq!(paired(&[(0, 9, 4), (0, 9, 5), (9, 9, 30)]), [1, 2], "as does the longest wait");
    assert!(paired(&[]).is_empty());
}
