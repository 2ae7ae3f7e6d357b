use parlor_protocol::games::twentyone::{self, Part};
use parlor_protocol::games::twentyone_match::{Event, Match, Phase, bet_limits};
use parlor_protocol::games::{GameEvent, GameSettings};
use parlor_protocol::{Answer, Money, Seat, Stake};

use super::Rules;
use super::shoe::Draws;
use super::twentyone::{play_dealer, play_hand, settle_bust};

impl Rules for Match {
    fn answer(&self, seat: Seat, answer: Answer, draws: &mut Draws) -> Option<GameEvent> {
        let (_, most) = bet_limits(self.hands.players[seat].as_ref()?.bank);
        let answer = if answer == Answer::AllIn { Answer::Amount(most) } else { answer };
        self.hands.answer(seat, answer, draws)
    }

    fn next(&self, draws: &mut Draws) -> Option<GameEvent> {
        if self.phase != Phase::Playing {
            return None;
        }
        let of_the_match = forfeit(self).or_else(|| finish(self)).or_else(|| next_round(self));
        of_the_match.map(GameEvent::Match).or_else(|| play(self, draws).map(GameEvent::TwentyOne))
    }

    fn needs(&self, seat: Seat) -> bool {
        self.hands.players[seat].as_ref().is_some_and(|it| it.part.bet_in_play().is_some())
    }

    fn is_set_up_as(&self, settings: GameSettings) -> bool {
        settings == GameSettings::Match(self.settings)
    }

    fn amount_in(&self, event: GameEvent) -> Option<Stake> {
        self.hands.amount_in(event)
    }

    fn round_is_over(&self) -> bool {
        self.phase != Phase::Playing
    }
}

fn forfeit(game: &Match) -> Option<Event> {
    let (seat, _) = game.in_the_match().find(|(_, player)| player.gone)?;
    Some(Event::Forfeited { seat })
}

/// A bet that has been placed is settled first, even if the match is decided without it.
fn finish(game: &Match) -> Option<Event> {
    let with_money = game.in_the_match().filter(|(_, player)| player.bank > Money::ZERO).count();
    let is_decided = with_money == 0 || (with_money == 1 && game.entrants.len() > 1);
    let has_bets = game.hands.dealt_in().any(|(_, player)| player.part.bet_in_play().is_some());
    let is_played_out = game.is_last_round() && game.hands.round_is_over();
    (is_played_out || (is_decided && !has_bets)).then_some(Event::Finished)
}

fn next_round(game: &Match) -> Option<Event> {
    game.hands.round_is_over().then_some(Event::NextRound)
}

fn play(game: &Match, draws: &mut Draws) -> Option<twentyone::Event> {
    if !game.to_bet().is_empty() {
        return game.to_bet().iter().find_map(|seat| only_bet(game, seat));
    }
    if let Some(seat) = game.to_deal() {
        return Some(twentyone::Event::Drew { seat, card: draws.card() });
    }
    let mut drawing =
        game.hands.dealt_in().filter(|(_, player)| matches!(player.part, Part::Drawing { .. }));
    settle_bust(&game.hands)
        .or_else(|| drawing.find_map(|hand| play_hand(hand, draws)))
        .or_else(|| play_dealer(&game.hands, draws))
}

/// A bank that allows only one bet is bet unasked.
fn only_bet(game: &Match, seat: Seat) -> Option<twentyone::Event> {
    let (least, most) = bet_limits(game.hands.players[seat].as_ref()?.bank);
    (least == most).then_some(twentyone::Event::Bet { seat, bet: most })
}
