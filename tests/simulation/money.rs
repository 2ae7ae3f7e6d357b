use parlor_protocol::games::GameEvent::{Craps, TwentyOne};
use parlor_protocol::games::{Game, craps, twentyone};
use parlor_protocol::{BySeat, Closure, Event, Seat, Table, Verdict};

/// One table's balances and bets, in cents, worked out again from its stored events alone.
#[derive(Default)]
pub(crate) struct MoneyCheck {
    balances: BySeat<i64>,
    bets: BySeat<Option<i64>>,
}

impl MoneyCheck {
    /// Checks that `event` neither makes nor loses money, and settles only a bet that was placed.
    pub(crate) fn check(&mut self, event: &Event, after: &Table) {
        match *event {
            Event::Play(TwentyOne(twentyone::Event::BoughtIn { seat, money })) => {
                self.balances[seat] += money.gained().cents();
            }
            Event::Play(
                TwentyOne(twentyone::Event::Bet { seat, bet })
                | Craps(craps::Event::Bet { seat, bet }),
            ) => assert_eq!(self.bets[seat].replace(bet.gained().cents()), None, "a second bet"),
            Event::Play(
                TwentyOne(twentyone::Event::Settled { seat, verdict, .. })
                | Craps(craps::Event::Settled { seat, verdict, .. }),
            ) => self.settle(seat, verdict),
            Event::Play(
                TwentyOne(twentyone::Event::CashedOut { seat })
                | Craps(craps::Event::CashedOut { seat }),
            ) => {
                assert_eq!(self.bets[seat], None, "a leaver's bet was never settled");
                self.balances[seat] = 0;
            }
            Event::RoundBegan { .. } if matches!(after.game, Game::Match(_)) => {
                let bank = |seat| if after.seated().contains(seat) { 10_000 } else { 0 };
                self.balances = BySeat::from_fn(bank);
            }
            Event::SatDown { seat, .. } => self.balances[seat] = 0,
            // The host has taken someone out of a tournament, and the table's bets are returned.
            Event::Closing { why: Closure::ByHost } => self.bets = BySeat::default(),
            Event::RoundEnded { .. } if after.is_in_a_tournament() => {}
            Event::RoundEnded { .. } | Event::Closing { .. } | Event::Closed => {
                assert_eq!(self.bets, BySeat::default(), "a bet was never settled");
            }
            _ => {}
        }
        let shown = BySeat::from_fn(|seat| balance(after, seat).unwrap_or(0));
        assert_eq!(shown, self.balances, "money is not conserved");
    }

    fn settle(&mut self, seat: Seat, verdict: Verdict) {
        let bet = self.bets[seat].take().expect("only a placed bet is settled");
        self.balances[seat] += match verdict {
            Verdict::Win => bet,
            Verdict::Tie => 0,
            Verdict::Loss => -bet,
        };
    }
}

/// The bank at TwentyOne, or the net at Craps.
pub(crate) fn balance(table: &Table, seat: Seat) -> Option<i64> {
    match &table.game {
        Game::Craps(game) => Some(game.players[seat]?.net.cents()),
        game => Some(game.hands()?.players[seat].as_ref()?.bank.cents().cast_signed()),
    }
}
