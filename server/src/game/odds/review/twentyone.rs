use parlor_protocol::games::twentyone::{Event, LIMIT};
use parlor_protocol::games::{Game, GameEvent};

use super::breakdown::{Breakdown, Unit};
use super::faces::Faces;
use super::findings::{Findings, last};
use super::played_round::PlayedRound;
use crate::game::odds::twentyone::{CARDS, HitOrStand, worth};

pub(super) fn examine(rounds: &[PlayedRound]) -> Findings {
    let (mut breakdown, mut faces) =
        (Breakdown::new(Unit::Cents), Faces::new("Cards", CARDS, |_| 1));
    rounds.iter().for_each(|round| follow_hand(round, &mut breakdown, &mut faces));
    let subject = last(rounds.len(), "hand");
    Findings { subject, breakdown: Some(breakdown), chances: Vec::new(), faces }
}

fn follow_hand(played: &PlayedRound, breakdown: &mut Breakdown, faces: &mut Faces) {
    let round = played.record.id().number;
    for play in played.plays() {
        let (Game::TwentyOne(game), GameEvent::TwentyOne(event), _) = play else { continue };
        let player =
            game.players[played.seat].as_ref().filter(|_| event.seat() == Some(played.seat));
        let Some((total, bet)) =
            player.and_then(|it| Some((it.hand.total(), it.part.bet_in_play()?)))
        else {
            continue;
        };
        let cents = bet.money().cents() as f64;
        let HitOrStand { hit, stand } = HitOrStand::at(total).unwrap_or(HitOrStand::BUST);
        let mut choose = |did, instead, lost: f64| {
            let story = || {
                format!("{did} on {total} with {bet} bet, in round {round}. {instead} was better.")
            };
            // The first card is dealt unasked, and 21 stands by itself.
            if (1..LIMIT).contains(&total) {
                breakdown.choose(cents * lost, story);
            }
        };
        match event {
            Event::Drew { card, .. } => {
                choose("hit", "Standing", stand - hit);
                breakdown.luck += cents * (worth(total + card.get()) - hit);
                faces.see(card.get());
            }
            Event::Stood { .. } => choose("stood", "Hitting", hit - stand),
            Event::Settled { verdict, .. } => {
                let paid = verdict.pays(bet).cents() as f64;
                breakdown.start += cents * worth(0);
                breakdown.luck += paid - cents * stand;
                breakdown.result += paid;
                return;
            }
            _ => {}
        }
    }
}
