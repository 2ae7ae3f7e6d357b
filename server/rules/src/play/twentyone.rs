use std::cmp::Ordering;

use parlor_protocol::games::twentyone::{DEALER_STANDS_ON, Event, LIMIT, Part, Player, TwentyOne};
use parlor_protocol::games::{GameEvent, GameSettings, Play};
use parlor_protocol::{Answer, Seat, Stake, Verdict};

use super::Rules;
use super::shoe::Draws;

impl Rules for TwentyOne {
    fn answer(&self, seat: Seat, answer: Answer, draws: &mut Draws) -> Option<GameEvent> {
        Some(GameEvent::TwentyOne(match (self.players[seat].as_ref()?.part, answer) {
            (Part::Buying, Answer::Amount(money)) => Event::BoughtIn { seat, money },
            (_, Answer::Amount(bet)) => Event::Bet { seat, bet },
            (_, Answer::Skip) => Event::Skipped { seat },
            (_, Answer::Hit) => Event::Drew { seat, card: draws.card() },
            (_, Answer::Stand) => Event::Stood { seat },
            _ => return None,
        }))
    }

    fn next(&self, draws: &mut Draws) -> Option<GameEvent> {
        let event = cash_out(self)
            .or_else(|| skip_broke(self))
            .or_else(|| settle_bust(self))
            .or_else(|| play_hand(self.to_draw()?, draws))
            .or_else(|| play_dealer(self, draws));
        event.map(GameEvent::TwentyOne)
    }

    fn needs(&self, seat: Seat) -> bool {
        self.players[seat].is_some()
    }

    fn is_set_up_as(&self, settings: GameSettings) -> bool {
        matches!(settings, GameSettings::TwentyOne(settings) if settings.dealing == self.dealing)
    }

    fn amount_in(&self, event: GameEvent) -> Option<Stake> {
        match event {
            GameEvent::TwentyOne(
                Event::BoughtIn { money: amount, .. } | Event::Bet { bet: amount, .. },
            ) => Some(amount),
            _ => None,
        }
    }

    fn round_is_over(&self) -> bool {
        self.dealt_in().next().is_none()
    }

    fn can_begin(&self, first_round: bool) -> bool {
        let buying = self.players.seats_where(|player| player.part == Part::Buying);
        !self.contenders().is_empty() && (buying.is_empty() || !first_round)
    }

    fn game_is_over(&self) -> bool {
        self.players.taken().all(|(_, player)| player.is_broke())
    }

    fn rebuy(&self, seat: Seat) -> Option<GameEvent> {
        self.players[seat]
            .as_ref()?
            .is_broke()
            .then_some(GameEvent::TwentyOne(Event::Rebuying { seat }))
    }
}

fn cash_out(game: &TwentyOne) -> Option<Event> {
    let free_to_go = |player: &Player| player.gone && player.part.bet_in_play().is_none();
    game.players.seats_where(free_to_go).first().map(|seat| Event::CashedOut { seat })
}

fn skip_broke(game: &TwentyOne) -> Option<Event> {
    let (seat, _) = game.dealt_in().find(|(_, player)| player.is_broke())?;
    Some(Event::Skipped { seat })
}

/// A bust loses at once. The dealer does not play against it.
pub(super) fn settle_bust(game: &TwentyOne) -> Option<Event> {
    game.dealt_in().find_map(|(seat, player)| match player.part {
        Part::Bust { bet } => Some(Event::Settled { seat, verdict: Verdict::Loss, bet }),
        _ => None,
    })
}

pub(super) fn play_hand((seat, player): (Seat, &Player), draws: &mut Draws) -> Option<Event> {
    match player.hand.total() {
        0 => Some(Event::Drew { seat, card: draws.card() }),
        1..LIMIT if player.gone => Some(Event::Stood { seat }),
        1..LIMIT => None,
        LIMIT => Some(Event::Stood { seat }),
        _ => Some(Event::Busted { seat }),
    }
}

/// Once every hand stands, the dealer draws, and then settles with each in turn.
pub(super) fn play_dealer(game: &TwentyOne, draws: &mut Draws) -> Option<Event> {
    if !game.dealt_in().all(|(_, player)| matches!(player.part, Part::Standing { .. })) {
        return None;
    }
    let (seat, player) = game.dealt_in().next()?;
    Some(match game.dealer.total() {
        ..DEALER_STANDS_ON => Event::DealerDrew { card: draws.card() },
        dealer => {
            let verdict = showdown(player.hand.total(), dealer);
            Event::Settled { seat, verdict, bet: player.part.bet_in_play()? }
        }
    })
}

fn showdown(player: u16, dealer: u16) -> Verdict {
    match player.cmp(&dealer) {
        _ if dealer > LIMIT => Verdict::Win,
        Ordering::Greater => Verdict::Win,
        Ordering::Equal => Verdict::Tie,
        Ordering::Less => Verdict::Loss,
    }
}
