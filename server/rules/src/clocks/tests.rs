use parlor_protocol::Terms;
use parlor_protocol::games::twentyone::Dealing::OneAtATime;

use super::Alarm::{Deserted, GoneTooLong, Hurry, TimeUp};
use super::*;
use crate::play::tests::story::{Story, craps, pig, twentyone};

const ANN: Seat = Seat::FIRST;
const BEN: Seat = Seat::SECOND;
const DAY: u64 = 86_400;

/// Clocks that are updated and read in whole seconds from the start of a test.
struct TestClocks {
    clocks: Clocks,
}

impl TestClocks {
    fn new(turn_seconds: Option<u64>) -> Self {
        Self { clocks: Clocks::new(turn_seconds.map(Duration::from_secs)) }
    }

    fn usual() -> Self {
        Self::new(Some(60))
    }

    /// Updates the clocks at `second`, and gives the next alarm.
    fn update(&mut self, second: u64, game: &Story, online: &[Seat]) -> Option<(u64, Alarm)> {
        let now = RoomTime(Duration::from_secs(second));
        let attendance = Attendance { online: online.iter().copied().collect(), has_queue: false };
        self.clocks.update(game.table(), attendance, now);
        self.next()
    }

    fn next(&self) -> Option<(u64, Alarm)> {
        self.clocks.next().map(|(when, alarm)| (when.0.as_secs(), alarm))
    }
}

fn anns_move() -> Story {
    Story::new(pig(100, None), &[2; 9]).after("Ann sits; Ben sits")
}

/// Ann has timed out twice, and it is Ben's move.
fn ann_away() -> Story {
    anns_move().after("Ann times out; Ben hold; Ann times out")
}

#[test]
fn a_question_has_sixty_seconds_with_a_warning_at_fifty() {
    let mut timer = TestClocks::usual();
    assert_eq!(timer.update(0, &anns_move(), &[ANN, BEN]), Some((50, Hurry(ANN))));
    timer.clocks.mark_warned(ANN);
    assert_eq!(timer.next(), Some((60, TimeUp(ANN))));
    let left = |seat| timer.clocks.time_left(seat, RoomTime(Duration::from_secs(45)));
    assert_eq!((left(ANN), left(BEN)), (Some(Duration::from_secs(15)), None));
}

#[test]
fn a_short_turn_is_warned_with_a_third_left() {
    assert_eq!(
        TestClocks::new(Some(6)).update(0, &anns_move(), &[ANN, BEN]),
        Some((4, Hurry(ANN)))
    );
}

#[test]
fn each_question_has_a_clock_of_its_own() {
    let (mut timer, game) = (TestClocks::usual(), anns_move());
    timer.update(0, &game, &[ANN, BEN]);
    assert_eq!(timer.update(30, &game.after("Ann roll"), &[ANN, BEN]), Some((80, Hurry(ANN))));
}

#[test]
fn neither_anothers_answer_nor_a_dropped_link_buys_time() {
    let (mut timer, mut game) =
        (TestClocks::usual(), Story::new(craps(2), &[]).after("Ann sits; Ben sits"));
    timer.update(0, &game, &[ANN, BEN]);
    game.play("Ann 5");
    assert_eq!(timer.update(10, &game, &[ANN]), Some((50, Hurry(BEN))));
    assert_eq!(timer.update(20, &game, &[ANN, BEN]), Some((50, Hurry(BEN))));
}

#[test]
fn someone_alone_has_no_clock_until_another_sits_down() {
    let (mut timer, game) =
        (TestClocks::usual(), Story::new(craps(2), &[]).after("Ann sits; Ann starts"));
    assert_eq!(timer.update(0, &game, &[ANN]), None);
    assert_eq!(timer.update(100, &game.after("Ben sits"), &[ANN, BEN]), Some((150, Hurry(ANN))));
}

#[test]
fn with_no_turn_time_nothing_ever_expires() {
    assert_eq!(TestClocks::new(None).update(0, &anns_move(), &[]), None);
}

#[test]
fn an_away_player_is_answered_for_at_once() {
    let game = ann_away().after("Ben hold");
    assert_eq!(TestClocks::usual().update(7, &game, &[ANN, BEN]), Some((7, TimeUp(ANN))));
}

#[test]
fn coming_back_just_before_the_safe_answer_gives_a_whole_turn() {
    let (mut timer, game) = (TestClocks::usual(), ann_away().after("Ben hold"));
    timer.update(7, &game, &[ANN, BEN]);
    assert_eq!(timer.update(7, &game.after("Ann returns"), &[ANN, BEN]), Some((57, Hurry(ANN))));
}

#[test]
fn five_minutes_away_loses_the_seat_unless_the_player_returns() {
    let (mut timer, mut game) = (TestClocks::usual(), ann_away());
    timer.update(0, &game, &[BEN]);
    game.play("Ben roll");
    assert_eq!(timer.update(290, &game, &[BEN]), Some((300, GoneTooLong(ANN))));
    assert_eq!(timer.update(295, &game.after("Ann returns"), &[ANN, BEN]), Some((340, Hurry(BEN))));
}

#[test]
fn a_table_pauses_if_the_only_one_present_is_broke() {
    let mut game = Story::new(twentyone(2, OneAtATime), &[11, 11])
        .after("Ann sits; Ben sits; Ann 20; Ben 50; Ann 20; Ann hit");
    let mut timer = TestClocks::usual();
    assert_eq!(timer.update(0, &game, &[ANN]), None);
    game.play("Ann rebuys; Ann 20");
    assert_eq!(timer.update(100, &game, &[ANN]), Some((150, Hurry(BEN))));
}

#[test]
fn with_no_one_present_seats_are_kept_for_a_day() {
    let (mut timer, game) = (TestClocks::usual(), ann_away());
    assert_eq!(timer.update(0, &game, &[]), Some((DAY, Deserted)));
    assert_eq!(timer.update(500, &game, &[ANN]), Some((DAY, Deserted)), "Ann is still away");
    assert_eq!(timer.update(1000, &game, &[BEN]), Some((1050, Hurry(BEN))));
    assert_eq!(timer.update(1010, &game, &[]), Some((1010 + DAY, Deserted)));
}

#[test]
fn a_forfeit_deadline_runs_even_with_no_one_present() {
    let game = anns_move().on_terms(Terms { forfeit_seconds: Some(20), ..Terms::default() });
    let mut timer = TestClocks::usual();
    assert_eq!(timer.update(0, &game, &[ANN]), Some((20, GoneTooLong(BEN))));
    assert_eq!(timer.update(5, &game, &[]), Some((20, GoneTooLong(BEN))));
}

#[test]
fn in_a_tournament_a_second_time_out_running_costs_the_seat_at_once() {
    for online in [&[ANN, BEN][..], &[BEN]] {
        let (mut timer, game) = (TestClocks::new(Some(20)), anns_move().in_a_tournament());
        timer.update(0, &game, online);
        let game = game.after("Ann times out; Ben hold; Ann times out");
        assert_eq!(timer.update(41, &game, online), Some((41, GoneTooLong(ANN))));
    }
}

#[test]
fn someone_is_awaited_after_ten_seconds_or_at_once_if_offline_or_slow_before() {
    let awaited = |game: &Story, online: &[Seat], second| {
        let mut timer = TestClocks::new(Some(20));
        timer.update(0, game, online);
        let now = RoomTime(Duration::from_secs(second));
        [ANN, BEN].map(|it| Some(timer.clocks.awaited_until(game.table(), it, now)?.0.as_secs()))
    };
    let game = anns_move().in_a_tournament();
    assert_eq!(awaited(&game, &[ANN, BEN], 9), [None, None]);
    assert_eq!(awaited(&game, &[ANN, BEN], 10), [Some(20), None]);
    assert_eq!(awaited(&game, &[BEN], 0), [Some(20), None]);
    assert_eq!(awaited(&game, &[ANN], 0), [None, Some(60)]);
    assert_eq!(awaited(&game.after("Ann times out; Ben hold"), &[ANN, BEN], 0), [Some(20), None]);
}

#[test]
fn stopped_clocks_start_afresh() {
    let (mut timer, game) = (TestClocks::usual(), anns_move());
    timer.update(0, &game, &[ANN, BEN]);
    timer.clocks.stop();
    assert_eq!(timer.next(), None);
    assert_eq!(timer.update(40, &game, &[ANN, BEN]), Some((90, Hurry(ANN))));
}
