use std::collections::BTreeMap;
use std::fmt;

use parlor_protocol::games::twentyone::{self, Dealing};
use parlor_protocol::games::twentyone_match::Event::{Finished, Forfeited};
use parlor_protocol::games::{GameEvent, GameSettings, pig};
use parlor_protocol::{Departure, Event, QueueEvent, Stage, Table};
use tokio::time::Instant;

use crate::context::Fault;

/// What happened in one run.
pub(crate) struct Trace {
    began: Instant,
    detail: Detail,
    pub(crate) lines: Vec<String>,
    pub(crate) tally: Tally,
}

/// What becomes of a trace's lines. Wording them takes longer than all the rest.
#[derive(Clone, Copy)]
pub(crate) enum Detail {
    None,
    Kept,
    Printed,
}

pub(crate) type Tally = BTreeMap<CoveragePoint, u64>;

/// Something that a run should meet now and then, if it is to prove anything.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum CoveragePoint {
    Fault(Fault),
    StoredEvent,
    RoundOneAtATime,
    RoundTogether,
    RoundOfPig,
    RoundOfCraps,
    FinishedMatch,
    ForfeitedMatch,
    BackOfTheQueue,
    OfflineInTheQueue,
    Rematch,
    Latecomer,
    LeaverInMidRound,
    Rebuy,
    TimeOut,
    LostSeat,
    StaleAnswer,
    UnsavedAnswer,
    AnswerAcrossADrop,
    DrawAfterACrash,
    CheckedRound,
    CheckedAfterwards,
    FinishedGreedyPig,
    GreedyChoiceAcrossADrop,
    SwissTournament,
    TimedTournament,
    TimeCalled,
    MergedResult,
}

impl CoveragePoint {
    pub(crate) const IN_PLAY: [Self; 27] = [
        Self::StoredEvent,
        Self::RoundOneAtATime,
        Self::RoundTogether,
        Self::RoundOfPig,
        Self::RoundOfCraps,
        Self::FinishedMatch,
        Self::ForfeitedMatch,
        Self::BackOfTheQueue,
        Self::OfflineInTheQueue,
        Self::Rematch,
        Self::Latecomer,
        Self::LeaverInMidRound,
        Self::Rebuy,
        Self::TimeOut,
        Self::LostSeat,
        Self::StaleAnswer,
        Self::UnsavedAnswer,
        Self::AnswerAcrossADrop,
        Self::DrawAfterACrash,
        Self::CheckedRound,
        Self::CheckedAfterwards,
        Self::FinishedGreedyPig,
        Self::GreedyChoiceAcrossADrop,
        Self::SwissTournament,
        Self::TimedTournament,
        Self::TimeCalled,
        Self::MergedResult,
    ];

    pub(crate) fn of(event: &Event, before: &Table) -> Option<Self> {
        let playing = before.stage == Stage::Playing;
        Some(match (event, before.settings.game) {
            (Event::RoundBegan { .. }, GameSettings::Pig(_)) if before.round.is_some() => {
                Self::Rematch
            }
            (Event::RoundEnded { .. }, GameSettings::Pig(_)) => Self::RoundOfPig,
            (Event::RoundEnded { .. }, GameSettings::Craps(_)) => Self::RoundOfCraps,
            (Event::RoundEnded { .. }, GameSettings::TwentyOne(game)) => match game.dealing {
                Dealing::OneAtATime => Self::RoundOneAtATime,
                Dealing::Together => Self::RoundTogether,
            },
            (Event::Play(GameEvent::Match(Finished)), _) => Self::FinishedMatch,
            (Event::Play(GameEvent::Match(Forfeited { .. })), _) => Self::ForfeitedMatch,
            (Event::Queue(QueueEvent::GaveWay { .. }), _) => Self::BackOfTheQueue,
            (Event::Queue(QueueEvent::Left { why: Departure::Absent, .. }), _) => {
                Self::OfflineInTheQueue
            }
            (Event::SatDown { .. }, _) if playing => Self::Latecomer,
            (Event::Left { why: Departure::Quit, .. }, _) if playing => Self::LeaverInMidRound,
            (Event::Left { why: Departure::Absent, .. }, _) => Self::LostSeat,
            (Event::Play(GameEvent::TwentyOne(twentyone::Event::Rebuying { .. })), _) => {
                Self::Rebuy
            }
            (Event::Play(GameEvent::Pig(pig::Event::TimeCalled)), _) => Self::TimeCalled,
            (Event::TimedOut { .. }, _) => Self::TimeOut,
            _ => return None,
        })
    }
}

impl Trace {
    pub(crate) fn new(detail: Detail) -> Self {
        Self { began: Instant::now(), detail, lines: Vec::new(), tally: Tally::new() }
    }

    pub(crate) fn note(&mut self, what: fmt::Arguments) {
        let line = || format!("{:8.3} {what}", self.began.elapsed().as_secs_f64());
        match self.detail {
            Detail::None => {}
            Detail::Kept => self.lines.push(line()),
            Detail::Printed => println!("{}", line()),
        }
    }

    pub(crate) fn count(&mut self, point: CoveragePoint) {
        *self.tally.entry(point).or_default() += 1;
    }
}
