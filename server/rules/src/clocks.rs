//! When a table stops waiting. Time is an argument, and alarms are data.

use std::time::Duration;

use parlor_protocol::{BySeat, EventNumber, Seat, Seats, Table};

use crate::time::RoomTime;

/// Long enough to reopen a laptop. Safe answers keep the table moving meanwhile.
const AWAY_FOR_AT_MOST: Duration = Duration::from_secs(5 * 60);
/// Long enough to finish tomorrow's lesson with today's banks.
const DESERTED_FOR_AT_MOST: Duration = Duration::from_secs(24 * 60 * 60);
/// How long before the end a player is warned, or a third of the time if that is less.
const WARNING: Duration = Duration::from_secs(10);
/// Someone who thinks for longer than this is keeping the others waiting.
const SLOW_AFTER: Duration = Duration::from_secs(10);

#[derive(Debug)]
pub struct Clocks {
    turn_time: Option<Duration>,
    questions: BySeat<Option<Countdown>>,
    seat_kept_until: BySeat<Option<RoomTime>>,
    table_kept_until: Option<RoomTime>,
}

/// Who is connected.
#[derive(Clone, Copy, Debug)]
pub struct Attendance {
    pub online: Seats,
    /// Someone in the queue is, and so is kept waiting by every question.
    pub has_queue: bool,
}

#[derive(Clone, Copy, Debug)]
struct Countdown {
    question: EventNumber,
    /// The time allowed. It changes under an open question when an away player comes back.
    time: Duration,
    warning: Option<RoomTime>,
    end: RoomTime,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Alarm {
    Hurry(Seat),
    TimeUp(Seat),
    GoneTooLong(Seat),
    Deserted,
}

impl Clocks {
    pub fn new(turn_time: Option<Duration>) -> Self {
        let (questions, seat_kept_until) = Default::default();
        Self { turn_time, questions, seat_kept_until, table_kept_until: None }
    }

    /// Starts the clocks that should now be running, and stops the others.
    pub fn update(&mut self, table: &Table, attendance: Attendance, now: RoomTime) {
        let Some(turn_time) = self.turn_time else { return };
        let online = attendance.online.iter().filter(|&seat| !table.is_away(seat)).collect();
        let present = Attendance { online, ..attendance };
        for seat in Seat::ALL {
            let question = table.asked_at[seat];
            self.questions[seat] = time_to_answer(table, present, seat, turn_time).map(|time| {
                let running =
                    self.questions[seat].filter(|it| it.question == question && it.time == time);
                running.unwrap_or_else(|| Countdown::new(question, now, time))
            });
            self.seat_kept_until[seat] = time_to_return(table, present, seat).map(|time| {
                self.seat_kept_until[seat].map_or(now + time, |end| end.min(now + time))
            });
        }
        let deserted = present.is_empty();
        self.table_kept_until =
            deserted.then(|| self.table_kept_until.unwrap_or(now + DESERTED_FOR_AT_MOST));
    }

    /// The alarm that is due first, and when.
    pub fn next(&self) -> Option<(RoomTime, Alarm)> {
        let seats =
            self.seat_kept_until.taken().map(|(seat, &end)| (end, Alarm::GoneTooLong(seat)));
        let questions = self.questions.taken().map(|(seat, countdown)| match countdown.warning {
            Some(warning) => (warning, Alarm::Hurry(seat)),
            None => (countdown.end, Alarm::TimeUp(seat)),
        });
        let table = self.table_kept_until.map(|end| (end, Alarm::Deserted));
        seats.chain(questions).chain(table).min_by_key(|&(when, _)| when)
    }

    pub fn time_left(&self, seat: Seat, now: RoomTime) -> Option<Duration> {
        self.questions[seat].map(|countdown| countdown.end - now)
    }

    /// If `seat` is offline or slow to answer: when the table goes on without waiting any longer.
    pub fn awaited_until(&self, table: &Table, seat: Seat, now: RoomTime) -> Option<RoomTime> {
        let has_timed_out = table.occupants[seat].as_ref().is_some_and(|it| it.time_outs > 0);
        let is_suspect = has_timed_out || self.seat_kept_until[seat].is_some();
        let is_slow = |it: &Countdown| is_suspect || now + it.time >= it.end + SLOW_AFTER;
        let question = self.questions[seat].filter(is_slow).map(|countdown| countdown.end);
        question.into_iter().chain(self.seat_kept_until[seat]).min()
    }

    pub fn mark_warned(&mut self, seat: Seat) {
        if let Some(countdown) = &mut self.questions[seat] {
            countdown.warning = None;
        }
    }

    /// Forgets the time that has passed. The next update starts every clock afresh.
    pub fn stop(&mut self) {
        *self = Self::new(self.turn_time);
    }
}

impl Attendance {
    fn is_empty(self) -> bool {
        self.online.is_empty() && !self.has_queue
    }
}

impl Countdown {
    fn new(question: EventNumber, now: RoomTime, time: Duration) -> Self {
        let end = now + time;
        Self {
            question,
            time,
            warning: (!time.is_zero()).then(|| now + (time - WARNING.min(time / 3))),
            end,
        }
    }
}

/// A question is timed only while it keeps someone waiting, so a table never plays on by itself.
fn time_to_answer(
    table: &Table,
    Attendance { online: present, has_queue }: Attendance,
    seat: Seat,
    turn_time: Duration,
) -> Option<Duration> {
    if table.players().count() < 2 || table.question(seat).is_none() {
        return None;
    }
    // The next round cannot begin without a contender's say, which is what stops instant answers.
    let contenders = table.game.contenders();
    let contender_present = has_queue || present.iter().any(|seat| contenders.contains(seat));
    if table.is_away(seat) {
        return contender_present.then_some(Duration::ZERO);
    }
    let someone_asked = present.iter().any(|seat| table.question(seat).is_some());
    (contender_present || someone_asked).then_some(turn_time)
}

fn time_to_return(table: &Table, present: Attendance, seat: Seat) -> Option<Duration> {
    match table.terms.forfeit_seconds {
        _ if present.online.contains(seat) || !table.seated().contains(seat) => None,
        Some(_) if table.is_away(seat) => Some(Duration::ZERO),
        Some(seconds) => Some(Duration::from_secs(seconds.into())),
        None => (table.is_away(seat) && !present.is_empty()).then_some(AWAY_FOR_AT_MOST),
    }
}

#[cfg(test)]
mod tests;
