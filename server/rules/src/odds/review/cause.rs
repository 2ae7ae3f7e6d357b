//! Which part of a breakdown did the most to bring its result about.

use parlor_protocol::Verdict;

use super::breakdown::{Breakdown, Unit};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cause {
    GoodLuck,
    /// The player played well, and gained more by outplaying the rival than by luck.
    GoodPlay,
    RivalsMistakes,
    BadLuck,
    /// One mistake cost more than any other cause, and more than all other mistakes together.
    OneMistake,
    Mistakes,
    HouseEdge,
}

/// How well the player chose, whatever came of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Skill {
    Untested,
    Good,
    Flawed,
}

impl Cause {
    pub(super) fn of(breakdown: &Breakdown, verdict: Verdict) -> Self {
        match verdict {
            Verdict::Loss => Self::of_a_loss(breakdown),
            // Against the house, even a tie is more than the odds would give.
            Verdict::Win | Verdict::Tie => Self::of_a_win(breakdown),
        }
    }

    fn of_a_win(breakdown: &Breakdown) -> Self {
        let Breakdown { luck, own_choices, rivals_choices, .. } = *breakdown;
        if Skill::of(breakdown) == Skill::Good && rivals_choices + own_choices > luck {
            Self::GoodPlay
        } else if rivals_choices > luck {
            Self::RivalsMistakes
        } else {
            Self::GoodLuck
        }
    }

    fn of_a_loss(breakdown: &Breakdown) -> Self {
        // At Pig the starting odds are a chance, which is above zero and so never the greatest cost.
        let (edge, bad_luck, mistakes) =
            (-breakdown.start, -breakdown.luck, -breakdown.own_choices);
        let worst = breakdown.mistakes().first().map_or(0.0, |it| it.cost);
        if worst > edge.max(bad_luck).max(mistakes - worst) {
            Self::OneMistake
        } else if mistakes > edge.max(bad_luck) {
            Self::Mistakes
        } else if edge > bad_luck {
            Self::HouseEdge
        } else {
            Self::BadLuck
        }
    }
}

impl Skill {
    pub(super) fn of(breakdown: &Breakdown) -> Self {
        // No person plays Pig perfectly, so good play may give up this share of the stake.
        let allowed = match breakdown.unit {
            Unit::Chance => 0.05,
            Unit::Cents => 0.02,
        };
        if breakdown.moves.is_empty() {
            Self::Untested
        } else if -breakdown.own_choices <= allowed * breakdown.stake {
            Self::Good
        } else {
            Self::Flawed
        }
    }
}
