//! From a bot's distance to its mark.

use std::str::FromStr;

use crate::questions::Game;

/// The best rule that only holds at a constant is 2.1% short. The next step needs a look at the
/// other's score, and the last needs that and a plan for the end of the game.
const FOR_PIG: &str = "50,5%=60,1.5%=80,0.5%=100";
/// The starter is 0.09 short.
const FOR_TWENTYONE: &str = "50,0.04=60,0.01=80,0=100";
const FORM: &str =
    "give the least mark, and then each distance with its mark, as in 50,5%=60,1.5%=80,0.5%=100";

#[derive(Clone, Debug)]
pub struct Scale {
    /// For any bot that is ranked.
    pub(crate) least: f64,
    /// The easiest first.
    steps: Vec<Step>,
}

#[derive(Clone, Debug)]
struct Step {
    distance: f64,
    /// The distance as it was typed.
    shown: String,
    mark: f64,
}

impl Scale {
    /// The one that the assignment states.
    pub fn usual(game: Game) -> Self {
        (if game == Game::Pig { FOR_PIG } else { FOR_TWENTYONE })
            .parse()
            .expect("it is well formed")
    }

    pub(crate) fn top(&self) -> f64 {
        self.steps.last().map_or(self.least, |it| it.mark)
    }

    pub(crate) fn mark(&self, distance: f64) -> f64 {
        // It is the distance as a student sees it that counts.
        let distance = (distance * 1e4).round() / 1e4;
        self.steps
            .iter()
            .rfind(|it| distance <= it.distance + 1e-9)
            .map_or(self.least, |it| it.mark)
    }

    /// The mark, and what the next step needs.
    pub(crate) fn in_words(&self, mark: f64) -> String {
        let next = self.steps.iter().find(|it| it.mark > mark);
        let next = next.map(|it| format!(" A distance of at most {} gets {}.", it.shown, it.mark));
        format!("Mark: {mark} of {}.{}", self.top(), next.unwrap_or_default())
    }
}

impl FromStr for Scale {
    type Err = &'static str;

    fn from_str(typed: &str) -> Result<Self, Self::Err> {
        let number = |it: &str| {
            it.trim().parse().ok().filter(|it: &f64| it.is_finite() && *it >= 0.0).ok_or(FORM)
        };
        let step = |typed: &str| {
            let (shown, mark) = typed
                .split_once(['=', ':'])
                .map(|(shown, mark)| (shown.trim(), mark))
                .ok_or(FORM)?;
            let distance = match shown.strip_suffix('%') {
                Some(percent) => number(percent)? / 100.0,
                None if number(shown)? >= 0.5 => {
                    return Err("a distance is a small fraction, so write 5% or 0.05");
                }
                None => number(shown)?,
            };
            Ok(Step { distance, shown: shown.to_owned(), mark: number(mark)? })
        };
        let mut parts = typed.split([',', ';']).filter(|it| !it.trim().is_empty());
        let least = number(parts.next().ok_or(FORM)?)?;
        let mut scale = Self { least, steps: parts.map(step).collect::<Result<_, _>>()? };
        scale.steps.sort_by(|one, other| other.distance.total_cmp(&one.distance));
        match [least].into_iter().chain(scale.steps.iter().map(|it| it.mark)).is_sorted() {
            true if scale.top() > 0.0 => Ok(scale),
            true => Err("the best mark must be above 0"),
            false => Err("a smaller distance is better, so its mark cannot be lower"),
        }
    }
}

#[cfg(test)]
mod tests {
    use parlor_protocol::Answer;
    use parlor_protocol::games::pig::USUAL_TARGET;
    use parlor_rules::odds::{Arena, Policy, Spot};

    use super::*;

    #[test]
    fn each_step_at_pig_takes_a_new_idea() {
        let arena = Arena::new(USUAL_TARGET).unwrap();
        let mark = |holds: &dyn Fn(i32, i32, i32) -> bool| {
            let holds = |it: Spot| holds(it.mine.into(), it.theirs.into(), it.turn.into());
            let answers = Policy::spots(USUAL_TARGET)
                .map(|it| if holds(it) { Answer::Hold } else { Answer::Roll });
            Scale::usual(Game::Pig).mark(
                0.5 - arena
                    .admit(Policy::answering(USUAL_TARGET, answers))
                    .measures
                    .against_perfect,
            )
        };
        let best_constant = (17..=34).map(|at| mark(&|_, _, turn| turn >= at)).fold(0.0, f64::max);
        assert_eq!([mark(&|_, _, turn| turn >= 10), best_constant], [50.0, 60.0]);
        assert_eq!(mark(&|_, theirs, turn| turn >= 20 && theirs < 71), 80.0);
        assert_eq!(
            mark(&|mine, theirs, turn| 8 * (turn - 21) + 4 > theirs - mine && mine.max(theirs) < 71),
            100.0
        );
    }

    #[test]
    fn a_scale_is_read_in_any_order_and_a_doubtful_one_is_refused() {
        let scale: Scale = " 4; 1 % = 10, 0.05:7.5,".parse().unwrap();
        assert_eq!([0.0501, 0.05004, 0.0101, 0.0].map(|it| scale.mark(it)), [4.0, 7.5, 7.5, 10.0]);
        for typed in ["", "5%=60", "50,5=60", "50,5%=40", "50,1,5%=80", "0", "NaN", "50,5%=-1"] {
            assert!(typed.parse::<Scale>().is_err(), "{typed}");
        }
    }
}
