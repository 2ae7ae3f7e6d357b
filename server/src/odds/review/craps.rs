use parlor_protocol::games::GameEvent;
use parlor_protocol::games::craps::Event;

use super::{Account, Faces, Findings, Played, Unit, last};
use crate::odds::craps::{SUMS, chance, gain, ways};

/// Once a bet is placed nothing is left to choose, so all but the house's edge is luck.
pub(super) fn examine(rounds: &[Played]) -> Findings {
    let (mut account, mut faces) = (Account::new(Unit::Cents), Faces::new("Sums", SUMS, ways));
    for played in rounds {
        for (_, event, _) in played.plays() {
            match event {
                GameEvent::Craps(Event::Rolled { roll, .. }) => faces.see(roll.sum()),
                GameEvent::Craps(Event::Settled { seat, verdict, bet }) if seat == played.seat => {
                    let expected = bet.money().cents() as f64 * gain(chance());
                    let paid = verdict.pays(bet).cents() as f64;
                    account.start += expected;
                    account.luck += paid - expected;
                    account.result += paid;
                }
                _ => {}
            }
        }
    }
    let subject = last(rounds.len(), "bet");
    Findings { subject, account: Some(account), chances: Vec::new(), faces }
}
