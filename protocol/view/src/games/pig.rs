//! What is said and shown of Pig.

use parlor_protocol::games::pig::{Event, HIGHEST_SOLVED, PIG_OUT, Phase, Pig, Settings, rival};
use parlor_protocol::games::{GameEvent, GameKind, GameSettings};
use parlor_protocol::{BySeat, Die, Outcome, Seat, Verdict};

use super::felt::{Centre, Emphasis, Holding, Phrase, Risk, Show};
use super::setup::{Field, GameInfo, Rival};
use crate::pacing::Cue;
use crate::words::Words;
use crate::words::results::tell_outcome;

pub(super) const INFO: GameInfo = GameInfo {
    name: GameKind::Pig.name(),
    word: "pig",
    aliases: &[],
    menu_key: '2',
    motto: "Push your luck",
    summary: "Roll for as long as you dare.",
    rules: &[
        "Be the first to reach the target. Each roll of 2 to 6 adds to your turn's total.",
        "Hold to add that total to your score and pass the die, or roll again for more.",
        "A 1 ends your turn and scores nothing. You win as soon as score plus turn reaches the target.",
        "Leaving a game that is under way forfeits it.",
    ],
    fields: &[Field::Target, Field::Rival, Field::WinnerStays, Field::Hints],
    settings: |options, keyboard| {
        let computer = match options.rival(keyboard) {
            Rival::Computer(strategy) => Some(strategy),
            Rival::Person => None,
        };
        let game =
            GameSettings::Pig(Settings { target: options.target?, computer, hints: options.hints });
        Some(if options.winner_stays { game.with_a_queue() } else { game })
    },
};

impl Show for Pig {
    fn tell(&self, event: GameEvent, names: &BySeat<&str>) -> Option<Vec<String>> {
        let GameEvent::Pig(event) = event else { return None };
        Some(vec![match event {
            Event::Ready { .. } => return None,
            Event::Rolled { seat, die: PIG_OUT } => format!("{} rolls 1: turn lost.", names[seat]),
            Event::Rolled { seat, die } => {
                let total = self.turn_total(seat).saturating_add(die.get());
                format!("{} rolls {die}: turn total {total}.", names[seat])
            }
            Event::Held { seat } => format!("{} holds: score {}.", names[seat], self.reach(seat)),
            Event::TimeCalled => match self.leader() {
                Some(seat) => {
                    format!("Time is up. {}", tell_outcome(self.as_held(seat), names[seat]))
                }
                None => format!("Time is up, with {} each. It is a tie.", self.scores[Seat::FIRST]),
            },
            Event::Won { seat, forfeit } => {
                let (score, against) = (self.reach(seat), self.scores[rival(seat)]);
                tell_outcome(
                    Outcome::Race { verdict: Verdict::Win, score, against, forfeit },
                    names[seat],
                )
            }
        }])
    }

    fn cost_of_leaving(&self, _seat: Seat) -> Option<Words> {
        Some("You forfeit this game.".into())
    }

    fn cut_short(&self) -> &'static str {
        "The game is cut short, and does not count."
    }

    fn round_word(&self) -> &'static str {
        "Game"
    }

    fn centre(&self, recent: &[GameEvent], names: &BySeat<&str>) -> Centre {
        let roll = |event: &GameEvent| match *event {
            GameEvent::Pig(Event::Rolled { seat, die }) => Some((seat, die)),
            _ => None,
        };
        let mut latest_first = recent.iter().rev().filter_map(roll);
        let last = latest_first.next();
        let same_turn = latest_first.take_while(|&(seat, _)| last.is_some_and(|it| it.0 == seat));
        let mut earlier_dice: Vec<Die> = same_turn.map(|(_, die)| die).collect();
        earlier_dice.reverse();
        Centre {
            dice: Vec::from_iter(last.map(|(_, die)| die)),
            earlier_dice,
            risk: risk(self.phase),
            caption: Some(caption(self, last, names)),
            ..Centre::default()
        }
    }

    fn holding(&self, seat: Seat, _is_asked: bool) -> Option<Holding> {
        let verdict = match self.phase {
            Phase::Won { seat: winner } if winner == seat => Some(Verdict::Win),
            Phase::Won { .. } => Some(Verdict::Loss),
            Phase::Tied => Some(Verdict::Tie),
            Phase::Idle | Phase::Readying { .. } | Phase::Turn { .. } => None,
        };
        (seat <= Seat::SECOND).then(|| Holding {
            active: matches!(self.phase, Phase::Turn { seat: mover, .. } if mover == seat),
            verdict,
            score: Some(self.scores[seat]),
            turn_total: Some(self.turn_total(seat)),
            ..Holding::default()
        })
    }

    fn gives_hints(&self) -> bool {
        self.settings.gives_hints() && self.settings.target <= HIGHEST_SOLVED
    }
}

pub(super) fn cue(event: Event) -> Cue {
    match event {
        Event::Ready { .. } => Cue::Routine,
        Event::Rolled { .. } | Event::Held { .. } => Cue::Suspense,
        Event::Won { .. } | Event::TimeCalled => Cue::Result,
    }
}

fn risk(phase: Phase) -> Option<Risk> {
    let Phase::Turn { total: total @ 1.., .. } = phase else { return None };
    Some(Risk::of(total.into()))
}

/// `last_roll` is the latest of the game, with the side that made it.
fn caption(game: &Pig, last_roll: Option<(Seat, Die)>, names: &BySeat<&str>) -> Phrase {
    let (emphasis, text) = match (game.phase, last_roll) {
        (Phase::Won { seat }, _) => (Emphasis::Triumph, format!("{} wins!", names[seat])),
        (Phase::Tied, _) => (Emphasis::Strong, "It is a tie".to_owned()),
        (Phase::Turn { seat, total: total @ 1.. }, _) => {
            (Emphasis::Strong, format!("{} has {total} this turn", names[seat]))
        }
        (_, Some((seat, PIG_OUT))) => (Emphasis::Bad, format!("{} loses the turn", names[seat])),
        (_, Some((seat, _))) => (Emphasis::Good, format!("{} holds", names[seat])),
        (_, None) => (Emphasis::Quiet, format!("First to {} wins", game.settings.target)),
    };
    Phrase::new(emphasis, text)
}
