use parlor_protocol::games::GameEvent;
use parlor_protocol::games::craps::Event;

use super::breakdown::{Breakdown, Unit};
use super::faces::Faces;
use super::findings::{Findings, last};
use super::played_round::PlayedRound;
use crate::game::odds::craps::{SUMS, chance, gain, ways};

/// Once a bet is placed nothing is left to choose, so all but the house's edge is luck.
pub(super) fn examine(rounds: &[PlayedRound]) -> Findings {
    let (mut breakdown, mut faces) = (Breakdown::new(Unit::Cents), Faces::new("Sums", SUMS, ways));
    for played in rounds {
        for (_, event, _) in played.plays() {
            match event {
                GameEvent::Craps(Event::Rolled { roll, .. }) => faces.see(roll.sum()),
                GameEvent::Craps(Event::Settled { seat, verdict, bet }) if seat == played.seat => {
                    let expected = bet.money().cents() as f64 * gain(chance());
                    let paid = verdict.pays(bet).cents() as f64;
                    breakdown.start += expected;
                    breakdown.luck += paid - expected;
                    breakdown.result += paid;
                }
                _ => {}
            }
        }
    }
    let subject = last(rounds.len(), "bet");
    Findings { subject, breakdown: Some(breakdown), chances: Vec::new(), faces }
}
