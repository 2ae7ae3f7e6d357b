use parlor_protocol::games::twentyone::{Event, LIMIT};
use parlor_protocol::games::{Game, GameEvent};

use super::{Account, Faces, Findings, Played, Unit, last};
use crate::odds::HitOrStand;
use crate::odds::twentyone::{CARDS, worth};

pub(super) fn examine(rounds: &[Played]) -> Findings {
    let (mut account, mut faces) = (Account::new(Unit::Cents), Faces::new("Cards", CARDS, |_| 1));
    rounds.iter().for_each(|round| follow_hand(round, &mut account, &mut faces));
    let subject = last(rounds.len(), "hand");
    Findings { subject, account: Some(account), chances: Vec::new(), faces }
}

fn follow_hand(played: &Played, account: &mut Account, faces: &mut Faces) {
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
                account.choose(cents * lost, story);
            }
        };
        match event {
            Event::Drew { card, .. } => {
                choose("hit", "Standing", stand - hit);
                account.luck += cents * (worth(total + card.get()) - hit);
                faces.see(card.get());
            }
            Event::Stood { .. } => choose("stood", "Hitting", hit - stand),
            Event::Settled { verdict, .. } => {
                let paid = verdict.pays(bet).cents() as f64;
                account.start += cents * worth(0);
                account.luck += paid - cents * stand;
                account.result += paid;
                return;
            }
            _ => {}
        }
    }
}
