use parlor_protocol::games::GameEvent;
use parlor_protocol::games::craps::Event;

use super::breakdown::{Breakdown, Unit};
use super::faces::Faces;
use super::findings::Findings;
use super::played_round::PlayedRound;
use super::winnings::Winnings;
use super::wording::last;
use crate::odds::craps::{SUMS, chance, gain, ways};

/// Once a bet is placed nothing is left to choose, so all but the house's edge is luck.
pub(super) fn examine(rounds: &[PlayedRound]) -> Findings {
    let (mut breakdown, mut faces) = (Breakdown::new(Unit::Cents), Faces::new("Sums", SUMS, ways));
    let mut winnings = Winnings::before(rounds);
    for played in rounds {
        for play in played.plays() {
            match play.event {
                GameEvent::Craps(Event::Rolled { roll, .. }) => faces.see(roll.sum()),
                GameEvent::Craps(Event::Settled { seat, verdict, bet }) if seat == played.seat => {
                    let expected = bet.money().cents() as f64 * gain(chance());
                    let paid = verdict.pays(bet).cents() as f64;
                    breakdown.start += expected;
                    breakdown.luck += paid - expected;
                    breakdown.result += paid;
                    breakdown.stake += bet.money().cents() as f64;
                    winnings.settle(played.number(), verdict.pays(bet));
                }
                _ => {}
            }
        }
    }
    winnings.into_findings(last(rounds.len(), "bet"), "dice", breakdown, faces)
}
