//! Dealt one at a time, each player meets a dealer's hand of their own. The table keeps only the last.

use parlor_protocol::games::twentyone::{Dealing, Event as Hand, Part};
use parlor_protocol::games::{Game, GameEvent};
use parlor_protocol::{BySeat, Event, Seat, Table};

use crate::games::felt::Felt;

#[derive(Clone, Debug, Default)]
pub(super) struct Dealers {
    /// The total that each seat's hand was settled against. No dealer plays against a bust.
    faced: BySeat<Option<u16>>,
    /// Whose bet the dealer's present hand is for.
    against: Option<Seat>,
    /// How many have bet in this round. After the first, the dealer's hand is not everyone's.
    bets: usize,
}

impl Dealers {
    /// Takes in `event`, which has yet to be applied.
    pub(super) fn follow(&mut self, table: &Table, event: &Event) {
        let Game::TwentyOne(game) = &table.game else { return };
        match *event {
            _ if game.dealing == Dealing::Together => {}
            Event::RoundBegan { .. } => *self = Self::default(),
            Event::Play(GameEvent::TwentyOne(Hand::Bet { seat, .. })) => {
                (self.against, self.bets) = (Some(seat), self.bets + 1);
            }
            Event::Play(GameEvent::TwentyOne(Hand::Settled { seat, .. })) => {
                let part = game.players[seat].as_ref().map(|player| player.part);
                self.faced[seat] =
                    matches!(part, Some(Part::Standing { .. })).then(|| game.dealer.total());
            }
            Event::Vacated { seat } => _ = self.against.take_if(|it| *it == seat),
            _ => {}
        }
    }

    pub(super) fn add_to(&self, felt: &mut Felt, table: &Table) {
        for (seat, total) in self.faced.taken().filter(|_| self.bets > 1) {
            if let Some(holding) = felt.holdings[seat].as_mut().filter(|it| it.verdict.is_some()) {
                holding.faced = Some(format!("dealer had {total}"));
            }
        }
        if let Some(seat) = self.against.filter(|_| table.seated().len() > 1) {
            felt.centre.dealer_note = Some(format!("against {}", table.name(seat)));
        }
    }
}
