//! The promises about places, held over random tournaments with forfeits, byes and removals.

use rand::rngs::StdRng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use super::*;

/// Every kind in turn. Player 0 never makes a move.
fn tournaments() -> impl Iterator<Item = Tournament> {
    (0..600).zip([PIG, MATCHES, TIMED].into_iter().cycle()).map(|(seed, kind)| {
        let mut rng = StdRng::seed_from_u64(seed);
        let players = rng.random_range(3..12);
        let mut tournament = entered(kind, players, 5);
        for _ in 0..rng.random_range(1..5) {
            let mut field = Vec::from_iter((0..players).filter(|_| rng.random_bool(0.9)));
            field.shuffle(&mut rng);
            let tables = field.chunks(if kind == MATCHES { rng.random_range(2..5) } else { 2 });
            tournament.rounds.push(tables.map(|table| any_game(kind, table, &mut rng)).collect());
        }
        if kind == TIMED {
            tournament.rounds = vec![tournament.rounds.concat()];
        }
        tournament
    })
}

fn any_game(kind: TournamentGame, players: &[u32], rng: &mut StdRng) -> Game {
    let mut game = played(kind, players, rng);
    for &player in players {
        if player == 0 || rng.random_ratio(1, 8) {
            forfeit(&mut game, PlayerId(player));
        }
    }
    game.sides.iter_mut().filter(|it| it.player.0 == 0).for_each(|it| it.part = Part::Idle);
    game
}

/// `players` finish in order, by any scores or banks that the rules allow.
fn played(kind: TournamentGame, players: &[u32], rng: &mut StdRng) -> Game {
    match *players {
        [alone] if alone != 0 => Game::bye(PlayerId(alone)),
        [winner, loser] if kind != MATCHES => {
            let extremes = [(55, 0), (50, 49), (rng.random_range(50..56), rng.random_range(0..50))];
            race(winner, loser, *extremes.choose(rng).unwrap())
        }
        _ => {
            let mut margins =
                Vec::from_iter(players.iter().map(|_| rng.random_range(-10_000..9000)));
            margins.sort_by_key(|&margin| Reverse(margin));
            let places = (1..).zip(margins).map(|(place, margin)| Finish::Placed { place, margin });
            let mut game = finished(players.iter().copied().zip(places));
            game.sides.iter_mut().for_each(|side| side.part = Part::Moved);
            game
        }
    }
}

/// As a table stores it: at Pig, neither score is kept.
fn forfeit(game: &mut Game, player: PlayerId) {
    let is_pig = game.sides.iter().any(|side| side.score > 0);
    for side in &mut game.sides {
        side.score = 0;
        if side.player == player {
            side.finish = Some(LEFT);
        } else if is_pig {
            side.finish = Some(at(1));
        }
    }
}

fn place_of(tournament: &Tournament, player: PlayerId) -> Place {
    places(tournament).into_iter().find(|it| it.player.id == player).unwrap()
}

/// Where each game is that was played out, and who came last in it.
fn losses(tournament: &Tournament) -> Vec<(usize, usize, PlayerId)> {
    let is_played = |game: &Game| {
        game.sides.iter().all(|side| matches!(side.finish, Some(Finish::Placed { .. })))
    };
    let games = tournament.rounds.iter().enumerate().flat_map(|(round, games)| {
        games.iter().enumerate().filter(|it| is_played(it.1)).map(move |(at, it)| (round, at, it))
    });
    games.map(|(round, at, game)| (round, at, game.sides.last().unwrap().player)).collect()
}

#[test]
fn whoever_made_no_move_is_after_all_who_did() {
    for tournament in tournaments() {
        let sides = || tournament.games().flat_map(|game| &game.sides);
        let has_moved = |id| sides().any(|it| it.player == id && it.part == Part::Moved);
        let places = places(&tournament);
        let no_show = places.iter().find(|it| it.player.id.0 == 0).map_or(u16::MAX, |it| it.rank);
        let mut movers = places.iter().filter(|it| has_moved(it.player.id));
        assert!(movers.all(|it| it.rank < no_show), "{tournament:?}");
    }
}

#[test]
fn a_forfeit_never_leaves_a_player_better_placed_than_losing() {
    for lost in tournaments() {
        for (round, at, loser) in losses(&lost) {
            let mut forfeited = lost.clone();
            forfeit(&mut forfeited.rounds[round][at], loser);
            assert!(place_of(&forfeited, loser).rank >= place_of(&lost, loser).rank, "{lost:?}");
        }
    }
}

/// The others would have had other games too, so only the player's own figures are compared.
#[test]
fn a_missed_game_never_gives_better_figures_than_losing_it() {
    for lost in tournaments() {
        for (round, at, loser) in losses(&lost) {
            let mut missed = lost.clone();
            missed.rounds[round][at].sides.last_mut().unwrap().player = PlayerId(99);
            let own = |tournament| places(tournament).into_iter().find(|it| it.player.id == loser);
            let (Some(without), Some(with)) = (own(&missed), own(&lost)) else { continue };
            let tie_break = |it: &Place| if lost.is_timed() { it.scored as i32 } else { it.margin };
            assert_eq!(without.points, with.points);
            assert!(tie_break(&without) <= tie_break(&with), "{lost:?}");
        }
    }
}

#[test]
fn every_bye_adds_the_average_to_the_opponents_points() {
    for tournament in tournaments().filter(|it| it.setup.game == PIG) {
        let places = places(&tournament);
        let points = |id| places.iter().find(|it| it.player.id == id).map_or(0, |it| it.points);
        let total: f64 = places.iter().map(|it| f64::from(it.points)).sum();
        let average = (total / places.len() as f64).round() as u16;
        for &Place { ref player, opponents, .. } in &places {
            let own =
                tournament.games().filter(|it| it.sides.iter().any(|it| it.player == player.id));
            let worth = |game: &Game| match game.sides.iter().find(|it| it.player != player.id) {
                Some(rival) => points(rival.player),
                None => average * u16::from(game.sides[0].finish == Some(Finish::Bye)),
            };
            assert_eq!(opponents, own.map(worth).sum::<u16>(), "{tournament:?}");
        }
    }
}

#[test]
fn no_one_has_fewer_points_for_a_removal_than_if_that_entrant_had_come_last() {
    for played_out in tournaments() {
        for (round, at, loser) in losses(&played_out) {
            let mut removal = played_out.clone();
            let (game, results) = (&mut removal.rounds[round][at], &played_out.rounds[round][at]);
            *game = Game::between(results.sides.iter().map(|side| side.player));
            game.take_out(loser);
            results.sides.iter().for_each(|side| game.finish(side.player, side.finish.unwrap()));
            removal.entrants.get_mut(&loser).unwrap().status = Status::Removed;
            let after = places(&removal);
            assert_eq!(after.len(), places(&played_out).len() - 1);
            for place in after {
                let before = place_of(&played_out, place.player.id);
                assert_eq!(place.points, before.points, "{played_out:?}");
                assert!(!played_out.is_timed() || place.scored >= before.scored, "{played_out:?}");
            }
        }
    }
}
