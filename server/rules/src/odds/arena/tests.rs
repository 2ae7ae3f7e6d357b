use parlor_protocol::games::pig::Strategy;
use parlor_protocol::{Answer, Target};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::duel::Turns;
use super::policy::Policy;
use super::{Arena, Contestant, TURNS_KEPT, leak};
use crate::odds::strategy::computer_move;
use crate::odds::tests::assert_close;

/// Up to 30, the best play never holds.
const SHORT: Target = Target::clamped(45);

#[test]
fn the_built_in_strategies_have_the_known_chances_against_each_other() {
    let known = [
        [0.5456374850407624, 0.3355957148821809, 0.3281213506559367],
        [0.7270312069369683, 0.5346983261654298, 0.4916579354532667],
        [0.7303778820886554, 0.5714984302771066, 0.5305927252737469],
    ];
    let arena = Arena::new(Target::clamped(100)).unwrap();
    let admit = |strategy| arena.admit(Policy::built_in(strategy, Target::clamped(100)).unwrap());
    let all = [Strategy::Hold10, Strategy::Hold20, Strategy::Perfect].map(admit);
    for (found, known) in
        Contestant::first_wins(&all.each_ref()).concat().into_iter().zip(known.concat())
    {
        assert_close(found, known);
    }
    let [_, hold20, perfect] = all.map(|it| it.measures);
    assert_close(hold20.against_perfect, (known[1][2] + 1.0 - known[2][1]) / 2.0);
    assert_close(perfect.against_perfect, 0.5);
    assert!(perfect.leaks.is_empty());
    assert!(hold20.leaks[0].loss() >= hold20.leaks[2].loss());
}

#[test]
fn the_leaks_of_any_policy_add_up_to_its_distance_from_perfect() {
    let (arena, mut rng) = (Arena::new(SHORT).unwrap(), StdRng::seed_from_u64(8));
    for caution in [0.0, 0.05, 0.3, 0.7, 1.0] {
        let answer = || if rng.random_bool(caution) { Answer::Hold } else { Answer::Roll };
        let policy = Policy::answering(SHORT, std::iter::repeat_with(answer));
        let visits = Turns::of(&policy).visits(&arena.perfect);
        let lost: f64 = leak::all(&policy, &visits, arena.odds).map(|it| it.loss()).sum();
        assert!(lost > 0.0);
        assert_close(lost, 0.5 - arena.admit(policy).measures.against_perfect);
    }
}

#[test]
fn a_built_in_policy_moves_as_the_computer_does() {
    for &strategy in Strategy::ALL {
        let policy = Policy::built_in(strategy, SHORT).unwrap();
        for spot in Policy::spots(SHORT) {
            assert_eq!(Some(policy.answer(spot)), computer_move(strategy, spot), "{spot}");
        }
    }
}

#[test]
fn with_a_target_of_two_there_is_nothing_to_ask_and_the_first_roll_decides() {
    let target = Target::clamped(2);
    assert_eq!(Policy::spots(target).count(), 0);
    let only = Arena::new(target).unwrap().admit(Policy::answering(target, []));
    assert_close(Contestant::first_wins(&[&only])[0][0], 6.0 / 7.0);
}

#[test]
fn a_large_field_with_some_who_play_alike_is_paired_as_each_two_would_be() {
    let (target, mut rng) = (Target::clamped(12), StdRng::seed_from_u64(9));
    let mut answer = || if rng.random_bool(0.3) { Answer::Hold } else { Answer::Roll };
    let policies = Vec::from_iter(
        (0..2 * TURNS_KEPT + 3)
            .map(|_| Policy::answering(target, std::iter::repeat_with(&mut answer))),
    );
    let arena = Arena::new(target).unwrap();
    let all = Vec::from_iter(
        policies.iter().chain(&policies[..5]).rev().map(|it| arena.admit(it.clone())),
    );
    let found = Contestant::first_wins(&Vec::from_iter(&all));
    for (one, row) in all.iter().zip(found) {
        let alone =
            all.iter().map(|other| Turns::of(&one.policy).against(&Turns::of(&other.policy)).0);
        assert_eq!(row, Vec::from_iter(alone));
    }
}

#[test]
fn the_bits_are_the_answers_in_the_order_of_the_questions() {
    assert_eq!(Policy::bytes_for(Target::clamped(100)), 470_646_usize.div_ceil(8));
    let mut rng = StdRng::seed_from_u64(10);
    for target in (1..=14).chain([100]).map(Target::clamped) {
        let holds = Vec::from_iter(Policy::spots(target).map(|_| rng.random_bool(0.5)));
        let byte =
            |eight: &[bool]| eight.iter().rev().fold(0, |byte, &it| byte << 1 | u8::from(it));
        let bits = Vec::from_iter(holds.chunks(8).map(byte));
        let answers = holds.iter().map(|&it| if it { Answer::Hold } else { Answer::Roll });
        let policy = Policy::answering(target, answers.clone());
        assert!(Policy::spots(target).map(|spot| policy.answer(spot)).eq(answers));
        assert_eq!(Policy::from_bits(target, bits.clone()), Some(policy));
        assert_eq!(Policy::from_bits(target, [bits, vec![0]].concat()), None);
    }
}
