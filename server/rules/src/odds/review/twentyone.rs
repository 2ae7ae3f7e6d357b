use std::slice;

use parlor_protocol::games::twentyone::{Event, LIMIT};
use parlor_protocol::games::{Game, GameEvent};
use parlor_protocol::{Card, Point, Stake};

use super::breakdown::{Breakdown, JudgedMove, Unit};
use super::faces::Faces;
use super::findings::Findings;
use super::played_round::{Play, PlayedRound};
use super::winnings::Winnings;
use super::wording::last;
use crate::odds::coach::total_with_a_choice;
use crate::odds::twentyone::{CARDS, HitOrStand, highest_to_hit, worth};

pub(super) fn examine(rounds: &[PlayedRound]) -> Findings {
    examine_from(Winnings::before(rounds), rounds)
}

/// A match is one record, with a hand for each of its own rounds.
/// Gives nothing for someone who left it before their first bet.
pub(super) fn examine_match(played: &PlayedRound) -> Option<Findings> {
    let is_own_bet = |play: Play| matches!(play.event, GameEvent::TwentyOne(Event::Bet { seat, .. }) if seat == played.seat);
    let has_bet = played.plays().any(is_own_bet);
    has_bet.then(|| examine_from(Winnings::before_round(1), slice::from_ref(played)))
}

fn examine_from(mut winnings: Winnings, rounds: &[PlayedRound]) -> Findings {
    let (mut breakdown, mut faces) =
        (Breakdown::new(Unit::Cents), Faces::new("Cards", CARDS, |_| 1));
    for round in rounds {
        follow_hands(round, &mut breakdown, &mut faces, &mut winnings);
    }
    let subject = last(winnings.bets(), "hand");
    winnings.into_findings(subject, "cards", breakdown, faces)
}

fn follow_hands(
    played: &PlayedRound,
    breakdown: &mut Breakdown,
    faces: &mut Faces,
    winnings: &mut Winnings,
) {
    // They are judged once the hand is settled, since that gives them their place on the chart.
    let mut moves = Vec::new();
    for Play { before, event, is_absent, .. } in played.plays() {
        let (Some(game), GameEvent::TwentyOne(event)) = (before.hands(), event) else {
            continue;
        };
        let round = match &before {
            Game::Match(game) => game.round.into(),
            _ => played.number(),
        };
        let has_a_choice = total_with_a_choice(&before, played.seat).is_some();
        let player =
            game.players[played.seat].as_ref().filter(|_| event.seat() == Some(played.seat));
        let Some((total, bet)) =
            player.and_then(|it| Some((it.hand.total(), it.part.bet_in_play()?)))
        else {
            continue;
        };
        let cents = bet.money().cents() as f64;
        let odds = HitOrStand::at(total).unwrap_or(HitOrStand::BUST);
        match event {
            Event::Drew { card, .. } => {
                moves.extend(has_a_choice.then_some(Move {
                    total,
                    odds,
                    drew: Some(card),
                    is_absent,
                }));
                breakdown.luck += cents * (worth(total + card.get()) - odds.hit);
                faces.see(card.get());
            }
            Event::Stood { .. } if has_a_choice => {
                moves.push(Move { total, odds, drew: None, is_absent })
            }
            Event::Settled { verdict, .. } => {
                let paid = verdict.pays(bet).cents() as f64;
                breakdown.start += cents * worth(0);
                breakdown.luck += paid - cents * odds.stand;
                breakdown.result += paid;
                breakdown.stake += cents;
                let at = winnings.settle(round, verdict.pays(bet));
                moves.drain(..).for_each(|it| breakdown.choose(it.judge(round, bet, at)));
            }
            _ => {}
        }
    }
}

/// A hit or a stand.
struct Move {
    total: u16,
    odds: HitOrStand,
    /// Nothing, for a stand.
    drew: Option<Card>,
    is_absent: bool,
}

impl Move {
    fn judge(&self, round: u32, bet: Stake, at: Point) -> JudgedMove {
        let Self { total, odds: HitOrStand { hit, stand }, .. } = *self;
        let (did, lost) = match self.drew {
            Some(_) => ("hit", stand - hit),
            None => ("stood", hit - stand),
        };
        let best = if hit > stand { "Hitting" } else { "Standing" };
        let was = if lost > 0.0 { "better" } else { "right" };
        let highest = highest_to_hit();
        let rule = format!("hit on {highest} or less, and stand on {} or more", highest + 1);
        JudgedMove {
            cost: bet.money().cents() as f64 * lost,
            at,
            story: format!(
                "In round {round} you bet {bet}, {}. {best} was {was}: {rule}.",
                self.recall()
            ),
            in_figures: format!(
                "{did} on {total} with {bet} bet, in round {round}. {best} was better."
            ),
        }
    }

    fn recall(&self) -> String {
        let total = self.total;
        match self.drew.map(|card| total + card.get()) {
            Some(reached) if reached > LIMIT => format!("hit on {total} and went bust"),
            Some(reached) => format!("hit on {total} and got to {reached}"),
            None if self.is_absent => format!("gave no answer, and so stood on {total}"),
            None => format!("and stood on {total}"),
        }
    }
}
