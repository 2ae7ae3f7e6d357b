use std::sync::OnceLock;

use parlor_protocol::games::pig::HIGHEST_SOLVED;
use parlor_protocol::{Answer, Percent, Refusal, Target};
use serde::{Deserialize, Serialize};

use super::spot::Spot;

/// Pig, solved: the chance to win from anywhere, if both sides play their best from there on.
///
/// It is indexed by the points that each side still needs, so it serves every target up to its
/// own. Only the start of a turn is stored. The rest of a turn follows from that in one pass.
#[derive(Debug)]
pub struct PigOdds {
    highest: u16,
    at_turn_start: Vec<f64>,
}

/// The chance to win after each move.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct RollOrHold {
    pub roll: f64,
    pub hold: f64,
}

/// How a turn stands.
#[derive(Clone, Copy)]
struct Outlook {
    /// The chance to win the game.
    chance: f64,
    /// The chance that the turn ends in a 1.
    risk: f64,
}

/// Twice the target is eight times the work, so a short game does not pay for the longest.
const SIZES: [u16; 4] = [25, 50, 100, HIGHEST_SOLVED.get()];
static SOLVED: [OnceLock<PigOdds>; SIZES.len()] = [const { OnceLock::new() }; SIZES.len()];

/// An error this small is the rounding of the sums themselves.
const SETTLED: f64 = 1e-14;

impl PigOdds {
    /// A solution that covers `target`. The first call for a size solves it, and takes a while.
    pub fn shared(target: Target) -> Result<&'static Self, Refusal> {
        let (size, cell) = covering(target).next().ok_or(Refusal::Unsolved)?;
        let solved = covering(target).find_map(|(_, cell)| cell.get());
        Ok(solved.unwrap_or_else(|| cell.get_or_init(|| Self::solve(Target::clamped(size)))))
    }

    pub(super) fn needs_solving(target: Target) -> bool {
        target <= HIGHEST_SOLVED && covering(target).all(|(_, cell)| cell.get().is_none())
    }

    /// Solves the game afresh. Needs only fall, so the smallest are settled first.
    pub fn solve(target: Target) -> Self {
        let highest = target.get();
        let at_turn_start = vec![0.5; usize::from(highest + 1).pow(2)];
        let mut odds = Self { highest, at_turn_start };
        for greater in 1..=highest {
            for lesser in 1..=greater {
                odds.settle(greater, lesser);
            }
        }
        odds
    }

    /// The memory that the solution takes.
    pub fn bytes(&self) -> usize {
        size_of_val(self.at_turn_start.as_slice())
    }

    /// The odds at a spot whose target this solution covers.
    pub fn moves(&self, spot: Spot) -> RollOrHold {
        let found = self.turn(spot).find(|&(at, _)| at == spot);
        found.expect("a spot's turn total is short of the target").1
    }

    /// The odds at each total of a spot's turn, from the highest that does not win down to 0.
    pub(super) fn turn(&self, spot: Spot) -> impl Iterator<Item = (Spot, RollOrHold)> {
        let (mine, theirs) = spot.needs();
        self.look_ahead(mine, theirs).map(move |(turn, moves, _)| (Spot { turn, ..spot }, moves))
    }

    /// Each total of a turn with its odds, and with the risk of a 1 if one rolls on from there.
    fn look_ahead(&self, mine: u16, theirs: u16) -> impl Iterator<Item = (u16, RollOrHold, f64)> {
        let after_holding = move |total| 1.0 - self.at_turn_start[self.place(theirs, mine - total)];
        let after_a_one = after_holding(0);
        // The six totals above the present one, nearest first. From the target up they have won.
        let mut above = [Outlook { chance: 1.0, risk: 0.0 }; 6];
        (0..mine).rev().map(move |total| {
            let [one, two, three, four, five, six] = above;
            let scoring = six.chance + five.chance + four.chance + three.chance + two.chance;
            let rolling = Outlook {
                chance: (after_a_one + scoring) / 6.0,
                risk: (1.0 + six.risk + five.risk + four.risk + three.risk + two.risk) / 6.0,
            };
            let moves = RollOrHold { roll: rolling.chance, hold: after_holding(total) };
            let holding = Outlook { chance: moves.hold, risk: 0.0 };
            let best = if moves.hold > moves.roll { holding } else { rolling };
            above = [best, one, two, three, four, five];
            (total, moves, rolling.risk)
        })
    }

    /// Value iteration on two turns that lead to each other, since a 1 changes neither score.
    ///
    /// While the best moves stay the same, each chance is linear in the other. So every pass jumps
    /// to where the two lines cross, and a few passes reach what plain iteration only approaches.
    fn settle(&mut self, mine: u16, theirs: u16) {
        let (here, there) = (self.place(mine, theirs), self.place(theirs, mine));
        // The neighbours make a close first guess.
        self.at_turn_start[here] = self.at_turn_start[self.place(mine, theirs - 1)];
        self.at_turn_start[there] = self.at_turn_start[self.place(theirs - 1, mine)];
        loop {
            let (x, y) = (self.at_turn_start[here], self.at_turn_start[there]);
            let (ours, other) = (self.first_roll(mine, theirs), self.first_roll(theirs, mine));
            let (x_error, y_error) = (ours.chance - x, other.chance - y);
            if x_error.abs().max(y_error.abs()) < SETTLED {
                return;
            }
            let no_repeat = 1.0 - ours.risk * other.risk;
            self.at_turn_start[here] = x + (x_error - ours.risk * y_error) / no_repeat;
            self.at_turn_start[there] = y + (y_error - other.risk * x_error) / no_repeat;
        }
    }

    fn first_roll(&self, mine: u16, theirs: u16) -> Outlook {
        let (_, moves, risk) = self.look_ahead(mine, theirs).last().expect("a need is at least 1");
        Outlook { chance: moves.roll, risk }
    }

    fn place(&self, mine: u16, theirs: u16) -> usize {
        usize::from(mine) * usize::from(self.highest + 1) + usize::from(theirs)
    }
}

fn covering(target: Target) -> impl Iterator<Item = (u16, &'static OnceLock<PigOdds>)> {
    SIZES.into_iter().zip(&SOLVED).filter(move |&(size, _)| size >= target.get())
}

impl RollOrHold {
    pub fn best(self) -> Answer {
        if self.hold > self.roll { Answer::Hold } else { Answer::Roll }
    }

    /// The chance to win with the better move.
    pub fn chance(self) -> f64 {
        self.roll.max(self.hold)
    }

    /// Whether the two moves differ by less than one game in a hundred.
    pub(super) fn is_close(self) -> bool {
        (self.roll - self.hold).abs() < 0.01
    }

    /// The odds in a sentence.
    pub fn tell(self) -> String {
        let best = if self.best() == Answer::Hold { "hold" } else { "roll" };
        let (roll, hold) = (Percent(self.roll), Percent(self.hold));
        format!("Best: {best}. Chance to win: roll {roll}, hold {hold}.")
    }
}
