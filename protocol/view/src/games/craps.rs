//! What is said and shown of Craps.

use parlor_protocol::games::craps::{Craps, Event, Part, Phase, Roll, Settings};
use parlor_protocol::games::{GameEvent, GameKind, GameSettings};
use parlor_protocol::{BySeat, Outcome, Seat, Verdict};

use super::felt::{Centre, Emphasis, Holding, Phrase, Show};
use super::setup::{Field, GameInfo};
use crate::pacing::Cue;
use crate::words::Words;
use crate::words::results::tell_outcome;

pub(super) const INFO: GameInfo = GameInfo {
    name: GameKind::Craps.name(),
    word: "craps",
    aliases: &[],
    menu_key: '1',
    motto: "Make your point",
    summary: "Two dice, and everyone cheers together.",
    rules: &[
        "Everyone bets, then one player rolls two dice for the whole table.",
        "On the first roll, 7 or 11 wins, and 2, 3 or 12 loses. Any other sum is the point.",
        "The dice then roll on until the point comes again (a win) or a 7 does (a loss).",
        "A win pays your bet. You can sit a round out in place of a bet.",
    ],
    fields: &[Field::Seats],
    settings: |options, keyboard| {
        Some(GameSettings::Craps(Settings { seats: options.seats(keyboard) }))
    },
};

impl Show for Craps {
    fn tell(&self, event: GameEvent, names: &BySeat<&str>) -> Option<Vec<String>> {
        let GameEvent::Craps(event) = event else { return None };
        Some(vec![match event {
            Event::Bet { seat, bet } => format!("{} bets {bet}.", names[seat]),
            Event::Skipped { seat } => format!("{} sits this round out.", names[seat]),
            Event::Rolled { seat, roll: roll @ Roll([first, second]) } => {
                format!("{} rolls {first} + {second} = {}.", names[seat], roll.sum())
            }
            Event::PointSet { point } => format!("The point is {point}."),
            Event::Settled { seat, verdict, bet } => {
                tell_outcome(Outcome::Bet { verdict, bet }, names[seat])
            }
            Event::CashedOut { seat } => {
                format!("{} leaves. Net: {}.", names[seat], self.players[seat]?.net)
            }
        }])
    }

    fn cost_of_leaving(&self, seat: Seat) -> Option<Words> {
        let bet = self.players[seat]?.part.bet_in_play()?;
        Some(format!("Your bet of {bet} is settled without you.").into())
    }

    fn centre(&self, _recent: &[GameEvent], names: &BySeat<&str>) -> Centre {
        let shooter = self.shooter.filter(|&seat| self.players[seat].is_some());
        let shooter = shooter.map_or("The shooter", |seat| names[seat]);
        let caption = match self.phase.roll() {
            Some(roll) => format!("{shooter} rolls {}", roll.sum()),
            None => format!("{shooter} has the dice"),
        };
        Centre {
            dice: self.phase.roll().map(|Roll(dice)| dice.to_vec()).unwrap_or_default(),
            point: self.phase.point(),
            caption: Some(Phrase::new(Emphasis::Strong, caption)),
            explanation: explain(self),
            ..Centre::default()
        }
    }

    fn holding(&self, seat: Seat, _is_asked: bool) -> Option<Holding> {
        let player = self.players[seat]?;
        let part = match player.part {
            Part::Out => Holding::idle("no bet"),
            Part::Betting => Holding::idle("betting"),
            Part::Riding { bet } => Holding::in_play(bet),
            Part::Settled { bet, verdict } => Holding::settled(bet, verdict),
        };
        Some(Holding { active: self.shooter == Some(seat), net: Some(player.net), ..part })
    }
}

pub(super) fn cue(event: Event) -> Cue {
    match event {
        Event::Rolled { .. } => Cue::Suspense,
        Event::Settled { .. } => Cue::Result,
        Event::CashedOut { seat } => Cue::CashOut(seat),
        Event::Bet { .. } | Event::Skipped { .. } | Event::PointSet { .. } => Cue::Routine,
    }
}

/// What the dice mean as they lie. A first roll is explained by the event that follows it.
fn explain(game: &Craps) -> Option<String> {
    Some(match game.phase {
        Phase::Unrolled => "7 or 11 wins · 2, 3 or 12 loses · any other sum is the point".into(),
        Phase::FirstRoll { roll } => game.players.taken().find_map(|(_, it)| match it.part {
            Part::Settled { verdict, .. } => {
                let verb = if verdict == Verdict::Win { "wins" } else { "loses" };
                Some(format!("{} {verb} on a first roll", roll.sum()))
            }
            _ => None,
        })?,
        Phase::Chasing { point, roll } if roll.sum() == point => {
            format!("{point} came again before a 7")
        }
        Phase::Chasing { point, roll } if roll.sum() == 7 => {
            format!("7 came before another {point}")
        }
        Phase::PointSet { .. } | Phase::Chasing { .. } => {
            format!("{} wins, 7 loses", game.phase.point()?)
        }
    })
}
