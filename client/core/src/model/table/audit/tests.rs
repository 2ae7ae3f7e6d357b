//! Rounds that go out of sight. Those seen whole are tested with the real programs.

use parlor_protocol::games::{GameEvent, GameSettings, craps};
use parlor_protocol::{Page, Player, PlayerId, SeatCount, Seed, Stake, TableId};

use super::*;

const SEED: Seed = Seed([1; 32]);
const SALT: Salt = Salt([2; 32]);
const ANN: Seat = Seat::FIRST;
const REVEAL: Event = Event::RoundEnded { seed: SEED };

/// A Craps table at which Ann has bet, and an auditor who has seen that much.
struct Scene {
    table: Table,
    auditor: Auditor,
}

impl Scene {
    fn new() -> Self {
        let game = GameSettings::Craps(craps::Settings { seats: SeatCount::MAX });
        let table =
            Table::new(TableId(1), "KQ7M".parse().unwrap(), game.into(), Default::default());
        let mut scene = Self { table, auditor: Auditor::default() };
        let player = Player { id: PlayerId(1), name: "Ann".parse().unwrap() };
        for event in [Event::SatDown { seat: ANN, player }, Event::Started, beginning()] {
            scene.shows(event);
        }
        scene.auditor.contribute(ANN, SALT);
        scene.shows(Event::Salted { seat: ANN, salt: SALT });
        scene
            .shows(Event::Play(GameEvent::Craps(craps::Event::Bet { seat: ANN, bet: Stake::MIN })));
        scene
    }

    fn shows(&mut self, event: Event) -> Option<Check> {
        let check = self.auditor.see(&self.table, &event);
        self.table.apply(&event).unwrap();
        check
    }

    /// The link comes back after the round has ended, as the next begins.
    fn after_a_gap() -> Self {
        let mut scene = Self::new();
        scene.table.apply(&REVEAL).unwrap();
        assert_eq!(scene.shows(beginning()), None);
        scene
    }

    fn answers(&mut self, reply: Reply) -> Option<Check> {
        assert!(matches!(self.auditor.next_request(), Some(Request::Round { skip: 3, .. })));
        self.auditor.take_reply(reply)
    }

    fn sends_the_rest(&mut self, items: Vec<Event>) -> Option<Check> {
        let start = Box::new(self.table.clone());
        self.answers(Reply::Round { start, events: Page { items, more: false } })
    }
}

fn beginning() -> Event {
    Event::RoundBegan { commitment: SEED.commitment() }
}

#[test]
fn the_end_that_was_missed_is_fetched_and_checked() {
    assert_eq!(Scene::after_a_gap().sends_the_rest(vec![REVEAL]), Some(Check::Checked));
}

#[test]
fn refusing_the_seed_of_a_round_that_is_over_fails() {
    let withheld = Some(Check::Failed(Cheat::Draws(Fault::NoSeed)));
    assert_eq!(Scene::after_a_gap().sends_the_rest(Vec::new()), withheld);
    assert_eq!(Scene::after_a_gap().answers(Reply::Refused(Refusal::NoSuchRound)), withheld);
}

#[test]
fn a_failing_disk_or_a_round_that_may_be_going_on_is_no_alarm() {
    let unchecked = Some(Check::Unchecked(Gap::Absent));
    assert_eq!(Scene::after_a_gap().answers(Reply::Refused(Refusal::Fault)), unchecked);

    let mut left_early = Scene::new();
    left_early.auditor.look_away();
    assert_eq!(left_early.sends_the_rest(Vec::new()), unchecked);
}

#[test]
fn events_may_be_told_again_but_not_differently() {
    let Scene { mut auditor, mut table } = Scene::new();
    table.last_event.0 -= 2;
    assert_eq!(auditor.see(&table, &Event::Salted { seat: ANN, salt: SALT }), None);
    let other = Event::Salted { seat: ANN, salt: Salt([3; 32]) };
    assert_eq!(auditor.see(&table, &other), Some(Check::Failed(Cheat::Retold)));
}
