//! What is said about TwentyOne.

use super::{DEALER_STANDS_ON, Event, LIMIT, TwentyOne};
use crate::{BySeat, Card, Money, Outcome};

pub(crate) const RULES: &[&str] = &[
    "Get closer to 21 than the dealer, without going over. Every card is a number from 1 to 11.",
    "Bet, get one card, then take more or stand. Over 21 is a bust, and the bet is lost.",
    "The dealer draws to 17 or more. A higher total or a dealer bust pays your bet; a tie pays nothing.",
    "Type skip in place of a bet to sit a round out. With an empty bank, /rebuy brings new money.",
];

impl TwentyOne {
    pub(crate) fn tell(&self, event: Event, names: &BySeat<&str>) -> Option<Vec<String>> {
        let Some(seat) = event.seat() else { return Some(self.tell_dealer(event.card()?)) };
        let (name, player) = (names[seat], self.players[seat].as_ref()?);
        let sentence = match event {
            Event::BoughtIn { money, .. } => format!("{name} brings {money} to the table."),
            Event::Rebuying { .. } => format!("{name} goes for more money."),
            Event::Bet { bet, .. } => format!("{name} bets {bet}."),
            Event::Skipped { .. } if player.bank == Money::ZERO => {
                format!("{name} has no money and is skipped. /rebuy brings more.")
            }
            Event::Skipped { .. } => format!("{name} sits this round out."),
            Event::Drew { card, .. } => {
                format!("{name} draws {card}: total {}.", player.hand.with(card))
            }
            Event::Stood { .. } => format!("{name} stands on {}.", player.hand.total()),
            Event::Busted { .. } => format!("{name} busts."),
            Event::Settled { verdict, bet, .. } => {
                let bank = player.bank.plus(verdict.pays(bet));
                return Some(vec![
                    Outcome::Bet { verdict, bet }.tell(name),
                    format!("{name} has {bank}."),
                ]);
            }
            Event::CashedOut { .. } if player.bought > Money::ZERO => {
                format!(
                    "{name} cashes out {}. Net: {}.",
                    player.bank,
                    player.bank.since(player.bought)
                )
            }
            Event::CashedOut { .. } | Event::DealerDrew { .. } => return None,
        };
        Some(vec![sentence])
    }

    fn tell_dealer(&self, card: Card) -> Vec<String> {
        let total = self.dealer.with(card);
        let draw = format!("Dealer draws {card}: total {total}.");
        match total {
            ..DEALER_STANDS_ON => vec![draw],
            DEALER_STANDS_ON..=LIMIT => vec![draw, format!("Dealer stands on {total}.")],
            _ => vec![draw, "Dealer busts.".to_owned()],
        }
    }
}
