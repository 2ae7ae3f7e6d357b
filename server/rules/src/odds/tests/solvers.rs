use parlor_protocol::Answer::{Hit, Hold, Roll, Stand};
use parlor_protocol::{Percent, Refusal, Target};

use super::assert_close;
use crate::odds::craps;
use crate::odds::pig::{PigOdds, RollOrHold};
use crate::odds::spot::{Spot, SpotError};
use crate::odds::twentyone::{self, HitOrStand};

fn pig((mine, theirs, turn): (u16, u16, u16), target: u16) -> RollOrHold {
    let spot = Spot::new(mine, theirs, turn, Target::clamped(target)).unwrap();
    PigOdds::shared(spot.target).unwrap().moves(spot)
}

#[test]
fn whoever_starts_at_pig_has_the_known_edge() {
    for (target, chance) in [
        (2, 0.8571428571428571),
        (10, 0.7094243225983027),
        (20, 0.6155585498050413),
        (50, 0.5461508441667857),
        (100, 0.5305927252737435),
    ] {
        assert_close(pig((0, 0, 0), target).roll, chance);
    }
}

/// At 41 to 49 the best play holds at 22, yet rolls at 27.
#[test]
fn pig_to_100_has_the_known_odds() {
    for (position, roll, hold, best) in [
        ((0, 0, 20), 0.6198776699508755, 0.6192568508625731, Roll),
        ((0, 0, 21), 0.6262460060165389, 0.6269386361450702, Hold),
        ((41, 49, 21), 0.5922265402512936, 0.5915506011285818, Roll),
        ((41, 49, 22), 0.60127425301114, 0.6023047021447692, Hold),
        ((41, 49, 27), 0.6555819940718578, 0.6553649555786458, Roll),
        ((50, 0, 15), 0.9136462706682563, 0.9147950784063301, Hold),
        ((0, 80, 30), 0.0687117641172006, 0.06159904281406314, Roll),
        ((90, 90, 5), 0.8193595474865432, 0.340847530743977, Roll),
    ] {
        let moves = pig(position, 100);
        assert_close(moves.roll, roll);
        assert_close(moves.hold, hold);
        assert_eq!(moves.best(), best, "{position:?}");
    }
}

/// The textbook method, with none of the solver's short cuts.
#[test]
fn plain_value_iteration_agrees_in_every_position() {
    // Up to 30, the best play never holds.
    const TARGET: usize = 36;
    let positions = || {
        let scores = (0..TARGET).flat_map(|mine| (0..TARGET).map(move |theirs| (mine, theirs)));
        let turn = |(mine, theirs)| (0..TARGET - mine).map(move |turn| (mine, theirs, turn));
        scores.flat_map(turn).rev()
    };
    let mut chance = vec![[[1.0_f64; TARGET + 6]; TARGET]; TARGET];
    for _ in 0..150 {
        for (mine, theirs, turn) in positions() {
            let scoring: f64 = chance[mine][theirs][turn + 2..=turn + 6].iter().sum();
            let roll = (1.0 - chance[theirs][mine][0] + scoring) / 6.0;
            let hold = if turn > 0 { 1.0 - chance[theirs][mine + turn][0] } else { 0.0 };
            chance[mine][theirs][turn] = roll.max(hold);
        }
    }
    for (mine, theirs, turn) in positions() {
        let solved = pig((mine as u16, theirs as u16, turn as u16), TARGET as u16);
        assert_close(solved.chance(), chance[mine][theirs][turn]);
    }
}

#[test]
fn the_table_for_200_serves_lower_targets_and_is_the_largest() {
    let odds = PigOdds::shared(Target::clamped(200)).unwrap();
    let level =
        |score, target| odds.moves(Spot::new(score, score, 0, Target::clamped(target)).unwrap());
    assert_close(level(0, 100).roll, 0.5305927252737435);
    assert_eq!(level(100, 200), level(0, 100));
    assert!((0.5..level(0, 100).roll).contains(&level(0, 200).roll));
    assert_eq!(PigOdds::shared(Target::clamped(201)).unwrap_err(), Refusal::Unsolved);
}

#[test]
fn a_decided_game_has_no_spot() {
    let target = Target::clamped(100);
    assert_eq!(Spot::new(90, 0, 10, target), Err(SpotError::Won(target)));
    assert_eq!(Spot::new(u16::MAX, 0, 1, target), Err(SpotError::Won(target)));
    assert_eq!(Spot::new(0, 100, 2, target), Err(SpotError::Lost(target)));
}

#[test]
fn twentyone_has_the_known_odds() {
    for (total, hit, stand) in [
        (1, -0.09588509349165861, -0.3883269659574207),
        (2, -0.10413758117644811, -0.3883269659574207),
        (3, -0.1172932299867473, -0.3883269659574207),
        (4, -0.1344775374593824, -0.3883269659574207),
        (5, -0.15492770181167034, -0.3883269659574207),
        (6, -0.16047765583812984, -0.3883269659574207),
        (7, -0.13882922906497483, -0.3883269659574207),
        (8, -0.09447385754379319, -0.3883269659574207),
        (9, -0.03173095501747565, -0.3883269659574207),
        (10, 0.04521936424839871, -0.3883269659574207),
        (11, -0.04188224943896785, -0.3883269659574207),
        (12, -0.12172539531905387, -0.3883269659574207),
        (13, -0.1949149457091327, -0.3883269659574207),
        (14, -0.26200536690003834, -0.3883269659574207),
        (15, -0.3235049196583685, -0.3883269659574207),
        (16, -0.37987950968683776, -0.3883269659574207),
        (17, -0.4506497687660028, -0.22152715012918428),
        (18, -0.550586447442342, 0.0993034654397303),
        (19, -0.6772623773686333, 0.39343522918920476),
        (20, -0.8280297385297257, 0.6584409727720173),
        (21, -1.0, 0.8916728761730167),
    ] {
        let moves = HitOrStand::at(total).unwrap();
        assert_close(moves.hit, hit);
        assert_close(moves.stand, stand);
        assert_eq!(moves.best(), if total < 17 { Hit } else { Stand });
    }
    assert_close(twentyone::worth(0), -0.09353597514371358);
    assert_eq!(HitOrStand::at(22), None);
}

#[test]
fn craps_has_the_known_odds() {
    assert_close(craps::chance(), 244.0 / 495.0);
    for (points, chance) in [([4, 10], 1.0 / 3.0), ([5, 9], 2.0 / 5.0), ([6, 8], 5.0 / 11.0)] {
        points.into_iter().for_each(|point| assert_close(craps::chance_after(point), chance));
    }
}

#[test]
fn only_a_sure_thing_is_shown_as_one() {
    let shown = [0.0, 1e-6, 0.53059, 0.999_999, 1.0].map(|chance| Percent(chance).to_string());
    assert_eq!(shown, ["0.00%", "<0.01%", "53.06%", ">99.99%", "100.00%"]);
}
