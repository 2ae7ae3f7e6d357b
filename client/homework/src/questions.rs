//! What a program is asked, and what counts as an answer.

use std::fmt::{self, Write};
use std::ops::Range;

use clap::ValueEnum;
use parlor_protocol::games::pig::HIGHEST_SOLVED;
use parlor_protocol::{Answer, Question, Refusal, Target};
use parlor_rules::odds::{HandPolicy, Policy};
use parlor_view::read_answer;
use rand::rngs::StdRng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
#[value(rename_all = "lower")]
pub enum Game {
    Pig,
    #[value(alias = "21", alias = "twenty-one")]
    TwentyOne,
}

/// A game, with all that a bot's answers depend on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BotGame {
    Pig(Target),
    TwentyOne,
}

/// Every position of a game, as the lines that a program reads.
pub struct Questions {
    pub game: BotGame,
    lines: String,
    /// Where each line starts, and then where the last ends.
    starts: Vec<u32>,
    /// Some of the positions, by their numbers, in another order. A few may come twice.
    pub(super) sample: Vec<usize>,
}

/// Enough to catch a choice that varies in one position of a hundred, and a few milliseconds' work.
const SAMPLED_AT_RANDOM: usize = 1000;
/// Every game begins among the first, and an extra answer among the last would shift few others.
const SAMPLED_AT_EACH_END: usize = 100;

impl Game {
    pub(crate) fn other(self) -> Self {
        if self == Self::Pig { Self::TwentyOne } else { Self::Pig }
    }

    pub fn with(self, target: Target) -> BotGame {
        match self {
            Self::Pig => BotGame::Pig(target),
            Self::TwentyOne => BotGame::TwentyOne,
        }
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if *self == Self::Pig { "Pig" } else { "TwentyOne" })
    }
}

impl BotGame {
    pub(super) fn kind(self) -> Game {
        if self == Self::TwentyOne { Game::TwentyOne } else { Game::Pig }
    }

    /// A program may answer in any way that a person may.
    pub(super) fn read(self, line: &[u8]) -> Option<Answer> {
        let question = match (self, line) {
            // There are millions of lines, so the usual ones take no detour through Unicode.
            (Self::Pig(_), b"r" | b"R" | b"roll") => return Some(Answer::Roll),
            (Self::Pig(_), b"h" | b"H" | b"hold") => return Some(Answer::Hold),
            (Self::Pig(_), _) => Question::RollOrHold { mine: 0, theirs: 0, turn: 0 },
            (Self::TwentyOne, _) => Question::AnotherCard { total: 0 },
        };
        read_answer(question, str::from_utf8(line).ok()?).ok()
    }

    pub(super) fn choices(self) -> &'static str {
        match self {
            Self::Pig(_) => "r or h",
            Self::TwentyOne => "y or n",
        }
    }

    /// The numbers on each line, as a program would name them.
    pub(super) fn variables(self) -> &'static [&'static str] {
        match self {
            Self::Pig(_) => &["mine", "theirs", "turn", "target"],
            Self::TwentyOne => &["total"],
        }
    }
}

impl Questions {
    pub fn new(game: BotGame) -> Result<Self, Refusal> {
        let (mut lines, mut starts) = (String::new(), vec![0]);
        let mut add = |position: fmt::Arguments| {
            writeln!(lines, "{position}").expect("a string grows");
            starts.push(lines.len() as u32);
        };
        match game {
            BotGame::Pig(target) if target > HIGHEST_SOLVED => return Err(Refusal::Unsolved),
            BotGame::Pig(target) => Policy::spots(target)
                .for_each(|it| add(format_args!("{} {} {} {target}", it.mine, it.theirs, it.turn))),
            BotGame::TwentyOne => HandPolicy::TOTALS.for_each(|total| add(format_args!("{total}"))),
        }
        Ok(Self { game, sample: sample_of(starts.len() - 1), lines, starts })
    }

    pub fn count(&self) -> usize {
        self.starts.len() - 1
    }

    pub(super) fn lines(&self, positions: Range<usize>) -> &str {
        &self.lines[self.starts[positions.start] as usize..self.starts[positions.end] as usize]
    }

    pub(super) fn position(&self, number: usize) -> &str {
        self.lines(number..number + 1).trim_end()
    }
}

/// It is the same every time, so that a teacher and a student are told the same.
fn sample_of(count: usize) -> Vec<usize> {
    let mut rng = StdRng::seed_from_u64(21);
    let ends =
        (0..count).take(SAMPLED_AT_EACH_END).chain((0..count).rev().take(SAMPLED_AT_EACH_END));
    let random = (0..SAMPLED_AT_RANDOM).filter(|_| count > 0).map(|_| rng.random_range(..count));
    let mut sample: Vec<usize> = ends.chain(random).collect();
    sample.shuffle(&mut rng);
    sample
}
