//! What is said and shown of TwentyOne.

use parlor_protocol::games::twentyone::{
    self, DEALER_STANDS_ON, Dealing, Event, LIMIT, Part, Player, Settings, TwentyOne,
};
use parlor_protocol::games::{GameEvent, GameKind, GameSettings, twentyone_match};
use parlor_protocol::{BySeat, Card, Money, Outcome, Seat, Seats};

use super::felt::{Centre, Hand, Holding, Show};
use super::setup::{Field, GameInfo};
use crate::pacing::Cue;
use crate::words::Words;
use crate::words::results::tell_outcome;

pub(super) const INFO: GameInfo = GameInfo {
    name: GameKind::TwentyOne.name(),
    word: "twentyone",
    aliases: &["21"],
    menu_key: '3',
    motto: "Beat the dealer",
    summary: "Get closer to 21 than the dealer.",
    rules: &[
        "Get closer to 21 than the dealer, without going over. Every card is a number from 1 to 11.",
        "Bet, get one card, then take more or stand. Over 21 is a bust, and the bet is lost.",
        "The dealer draws to 17 or more. A higher total or a dealer bust pays your bet; a tie pays nothing.",
        "You can sit a round out in place of a bet. With an empty bank, you can rebuy while others play on.",
    ],
    fields: &[Field::Match, Field::Rounds, Field::Seats, Field::Together],
    settings: |options, keyboard| {
        let dealing = if options.together { Dealing::Together } else { Dealing::OneAtATime };
        let (seats, rounds) = (options.seats(keyboard), options.rounds);
        Some(match options.is_match {
            true => GameSettings::Match(twentyone_match::Settings { seats, rounds }),
            false => GameSettings::TwentyOne(Settings { seats, dealing }),
        })
    },
};

impl Show for TwentyOne {
    fn tell(&self, event: GameEvent, names: &BySeat<&str>) -> Option<Vec<String>> {
        let GameEvent::TwentyOne(event) = event else { return None };
        let Some(seat) = event.seat() else { return Some(tell_dealer(self, event.card()?)) };
        let (name, player) = (names[seat], self.players[seat].as_ref()?);
        let sentence = match event {
            Event::BoughtIn { money, .. } => format!("{name} brings {money} to the table."),
            Event::Rebuying { .. } => format!("{name} goes for more money."),
            Event::Bet { bet, .. } => format!("{name} bets {bet}."),
            Event::Skipped { .. } if player.bank == Money::ZERO => {
                format!("{name} has no money and is skipped.")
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
                    tell_outcome(Outcome::Bet { verdict, bet }, name),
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

    fn cost_of_leaving(&self, seat: Seat) -> Option<Words> {
        let bet = self.players[seat].as_ref()?.part.bet_in_play()?;
        Some(
            format!("Your hand stands as it is, and your bet of {bet} is settled without you.")
                .into(),
        )
    }

    fn centre(&self, _recent: &[GameEvent], _names: &BySeat<&str>) -> Centre {
        let reminder = || format!("draws to {DEALER_STANDS_ON} · a win pays what you bet");
        Centre {
            dealer: Some(shown(&self.dealer)),
            explanation: self.dealer.cards().is_empty().then(reminder),
            ..Centre::default()
        }
    }

    fn holding(&self, seat: Seat, is_asked: bool) -> Option<Holding> {
        let player = self.players[seat].as_ref()?;
        let part = match player.part {
            Part::Drawing { bet } | Part::Standing { bet } | Part::Bust { bet } => {
                Holding::in_play(bet)
            }
            Part::Settled { bet, verdict } => Holding::settled(bet, verdict),
            Part::Buying => Holding::idle("bringing money"),
            Part::Out | Part::Betting if player.is_broke() => Holding::idle("out of money"),
            Part::Betting if is_asked => Holding::idle("betting"),
            Part::Betting => Holding::idle("waiting to bet"),
            Part::Out => Holding::idle("no bet"),
        };
        Some(Holding {
            active: self.to_draw().is_some_and(|(drawing, _)| drawing == seat),
            hand: Some(shown(&player.hand)),
            bank: Some(player.bank),
            net: Some(player.bank.since(player.bought)),
            ..part
        })
    }

    /// When the last bank is emptied the game is over, though a view may not have got that far.
    fn could_rebuy(&self) -> Seats {
        let goes_on = self.players.taken().any(|(_, player)| !player.gone && !player.is_broke());
        if goes_on { self.players.seats_where(Player::is_broke) } else { Seats::NONE }
    }
}

pub(super) fn cue(event: Event) -> Cue {
    match event {
        Event::DealerDrew { .. } => Cue::Suspense,
        Event::Settled { .. } => Cue::Result,
        Event::CashedOut { seat } => Cue::CashOut(seat),
        Event::BoughtIn { .. }
        | Event::Rebuying { .. }
        | Event::Bet { .. }
        | Event::Skipped { .. }
        | Event::Drew { .. }
        | Event::Stood { .. }
        | Event::Busted { .. } => Cue::Routine,
    }
}

fn shown(hand: &twentyone::Hand) -> Hand {
    Hand { cards: hand.cards().to_vec(), total: hand.total(), bust: hand.total() > LIMIT }
}

fn tell_dealer(game: &TwentyOne, card: Card) -> Vec<String> {
    let total = game.dealer.with(card);
    let draw = format!("Dealer draws {card}: total {total}.");
    match total {
        ..DEALER_STANDS_ON => vec![draw],
        DEALER_STANDS_ON..=LIMIT => vec![draw, format!("Dealer stands on {total}.")],
        _ => vec![draw, "Dealer busts.".to_owned()],
    }
}
