use std::collections::BTreeMap;

use parlor_protocol::GreedyChoice::{Bank, Stay};
use parlor_protocol::{
    GreedyChoice, GreedyPhase, GreedyRequest, Player, PlayerId, Refusal, RollId, Rounds, Salt, Seed,
};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::Shoe;

const ANN: PlayerId = PlayerId(1);
const BEN: PlayerId = PlayerId(2);

struct Played {
    game: Game,
    events: Vec<Event>,
}

impl Played {
    fn new(rounds: u16, draws: &[u16], seed: [u8; 32]) -> Self {
        let mut shoe = Shoe::new(draws.into());
        shoe.seed = Seed(seed);
        let rounds = Rounds::clamped(rounds);
        let setup = Setup { started_at: 0, rounds, is_paced: false, is_rehearsal: false, shoe };
        Self { game: Game::new(1, setup), events: Vec::new() }
    }

    fn ask(&mut self, player: PlayerId, request: GreedyRequest) -> Result<usize, Refusal> {
        let events = self.game.decide(player, request)?;
        events.iter().for_each(|&event| self.apply(event));
        Ok(events.len())
    }

    fn choose(&mut self, player: PlayerId, choice: GreedyChoice) -> Result<usize, Refusal> {
        self.ask(player, GreedyRequest::Choose { question: self.game.roll(), choice })
    }

    fn apply(&mut self, event: Event) {
        self.game.apply(event);
        self.events.push(event);
    }

    /// Says whether it has stopped at a question, and not at the end.
    fn go_on(&mut self) -> bool {
        while let Some(event) = self.game.next() {
            self.apply(event);
            if self.game.phase == GreedyPhase::Asking {
                return true;
            }
        }
        false
    }

    /// Each banks at a pot of their own.
    fn by_rules(mut self, rules: &[(PlayerId, u32)]) -> Self {
        for &(player, _) in rules {
            self.ask(player, GreedyRequest::Join(None)).unwrap();
        }
        while self.go_on() {
            for &(player, rule) in rules {
                let _ = self.choose(player, if self.game.pot >= rule { Bank } else { Stay });
            }
        }
        self
    }
}

fn named(id: PlayerId) -> Player {
    Player { id, name: "Someone".parse().unwrap() }
}

/// The scores and who has answered, by the rules as a teacher would keep them on paper.
fn on_paper(events: &[Event]) -> BTreeMap<PlayerId, (u32, bool)> {
    let mut sheet = BTreeMap::<_, (u32, bool)>::new();
    let (mut here, mut standing, mut staying, mut pot) = (Vec::new(), Vec::new(), Vec::new(), 0);
    for &event in events {
        match event {
            Event::Joined(player) => {
                here.push(player);
                sheet.entry(player).or_default();
            }
            Event::Left(player) => here.retain(|&it| it != player),
            Event::RoundBegan => (standing, pot) = (here.clone(), 0),
            Event::Rolled(die) if die.get() > 1 => pot += u32::from(die.get()),
            Event::Rolled(_) if pot > 0 => standing.clear(),
            Event::Chose(player, choice) => {
                assert!(standing.contains(&player));
                sheet.get_mut(&player).unwrap().1 = true;
                staying.extend((choice == Stay).then_some(player));
            }
            Event::Revealed => {
                let banking = standing.iter().filter(|it| !staying.contains(it));
                banking.for_each(|player| sheet.get_mut(player).unwrap().0 += pot);
                standing = std::mem::take(&mut staying);
            }
            _ => {}
        }
    }
    sheet
}

#[test]
fn whatever_players_do_the_scores_and_places_follow_the_rules_and_no_choice_shows_early() {
    for seed in 0..200 {
        let mut rng = StdRng::seed_from_u64(seed);
        let rounds = rng.random_range(1..=6);
        let mut played = Played::new(rounds, &[], rng.random());
        let promised = played.game.status(named).commitment;
        while let Some(next) = played.game.next() {
            assert_eq!(played.game.proof(), None);
            for _ in 0..rng.random_range(0..12) {
                let (player, before) =
                    (PlayerId(rng.random_range(0..8)), played.game.status(named));
                let _ = match rng.random_range(0..12) {
                    0 => played.ask(player, GreedyRequest::Leave),
                    1..=3 => played.ask(player, GreedyRequest::Join(Some(Salt(rng.random())))),
                    4 => played.choose(player, Bank),
                    _ => played.choose(player, Stay),
                };
                assert_eq!(played.game.status(named), before, "seed {seed}");
            }
            played.apply(next);
        }
        let sheet = on_paper(&played.events);
        for (&player, &(score, has_answered)) in &sheet {
            let ahead = sheet.values().filter(|it| it.1 && it.0 > score).count() as u16;
            let part = played.game.part(player).unwrap();
            assert_eq!(
                (part.score, part.place),
                (score, has_answered.then_some(ahead + 1)),
                "{seed}"
            );
        }
        let lesson = Lesson::of(&played.game, &played.events);
        assert_eq!(lesson.rounds.len(), usize::from(rounds));
        assert!(lesson.rounds.iter().all(|dice| dice.last().unwrap().get() == 1));
        let mut proof = played.game.proof().unwrap();
        assert!(proof.holds(promised));
        proof.seed.0[0] ^= 1;
        assert!(!proof.holds(promised));
    }
}

#[test]
fn a_choice_counts_once_and_cannot_be_changed() {
    let mut played = Played::new(1, &[4, 6], [0; 32]);
    assert_eq!(played.ask(ANN, GreedyRequest::Join(Some(Salt([1; 32])))), Ok(2));
    assert_eq!(played.ask(ANN, GreedyRequest::Join(Some(Salt([2; 32])))), Ok(0));
    played.go_on();
    assert_eq!(played.ask(BEN, GreedyRequest::Join(Some(Salt([3; 32])))), Ok(1));
    assert_eq!(played.choose(BEN, Stay), Err(Refusal::NotStanding));
    let answers = [Stay, Stay, Bank].map(|choice| played.choose(ANN, choice));
    assert_eq!(answers, [Ok(1), Ok(0), Err(Refusal::AlreadyChosen)]);
    played.go_on();
    let late = GreedyRequest::Choose { question: RollId(1, 1), choice: Bank };
    assert_eq!(played.ask(ANN, late), Err(Refusal::TooLateToChoose));
}

#[test]
fn the_players_and_their_returns_are_bounded() {
    let mut played = Played::new(1, &[], [0; 32]);
    let joins = |id| played.ask(PlayerId(id), GreedyRequest::Join(None)).is_ok();
    assert_eq!((0..300).map(joins).filter(|&has_joined| has_joined).count(), MOST_PLAYERS);
    let returns = |_| {
        played.ask(ANN, GreedyRequest::Leave).unwrap();
        played.ask(ANN, GreedyRequest::Join(None))
    };
    assert_eq!((0..100).map(returns).take_while(Result::is_ok).count(), 20);
}

#[test]
fn a_rule_scores_in_the_lesson_what_it_scores_in_play() {
    for seed in 0..30 {
        let rules = [5, 12, 20, 33].map(|rule| (PlayerId(rule), rule));
        let Played { game, events } = Played::new(20, &[], [seed; 32]).by_rules(&rules);
        let lesson = Lesson::of(&game, &events);
        for (player, rule) in rules {
            let Pupil { score, rule: fitted, .. } = lesson.pupils[&player];
            assert_eq!([lesson.score_of(rule), lesson.score_of(fitted)], [score; 2], "{seed}");
        }
    }
}

#[test]
fn a_pupil_is_told_their_rule_and_their_luck_and_the_ones_are_counted_by_the_run_before() {
    let played = Played::new(2, &[1, 4, 6, 5, 1, 3, 2, 6, 6, 1], [0; 32]);
    let Played { game, events } = played.by_rules(&[(ANN, 10), (BEN, 30)]);
    let lesson = Lesson::of(&game, &events);
    let told = |player| Vec::from_iter(lesson.verdict(player).iter().map(ToString::to_string));
    assert_eq!(
        told(ANN),
        [
            "You played like the rule \"bank at 8\".",
            "That rule scores 21 on these dice, just as you did.",
            "Its average is 15, so the dice were kind to it.",
        ]
    );
    assert_eq!(told(BEN)[0], "You never chose Bank, so you were nearest to \"bank at 18\".");
    assert_eq!(told(BEN)[2], "Its average is 19, so the dice were hard on it.");
    let counts = lesson.ones::<4>().map(|it| (it.ones, it.rolls));
    assert_eq!(counts, [(1, 3), (0, 2), (0, 2), (2, 3)]);
    for Ones { rolls, ones } in lesson.simulated_ones::<6>() {
        assert!((f64::from(ones) / f64::from(rolls) - 1.0 / 6.0).abs() < 0.012);
    }
}
