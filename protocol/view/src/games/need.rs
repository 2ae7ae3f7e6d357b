//! What a player needs from the last round of a match.
//!
//! It goes by banks and bets, and not by cards. A rival who has yet to bet may bet everything.

#[cfg(test)]
mod tests;

use parlor_protocol::games::twentyone::{Part, Player};
use parlor_protocol::games::twentyone_match::{Match, Phase, bet_limits};
use parlor_protocol::{BySeat, Money, Seat, Seats};

use crate::words::list::list_seats;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Need {
    /// Someone bets before them, so it is too soon to say more than how far the leader is ahead.
    Behind(Money),
    Nothing,
    BetUnder(Money),
    NoLoss,
    Win,
    WinOver(Money),
    /// Winning the largest bet only equals the best that a rival can do.
    WinTheMost(Money),
    /// So does winning the bet that they have made.
    WinToShare,
    /// A rival who has yet to bet can do better than their win.
    NeverSure,
    /// Even their own best is not enough, unless all these rivals fall short.
    Help {
        to_lose: Seats,
        not_to_win: Seats,
    },
    /// This rival is ahead whatever happens.
    Beaten(Seat),
}

/// A bank, and the least and the most that it can come to in this round.
#[derive(Clone, Copy)]
struct Range {
    seat: Seat,
    worst: Money,
    bank: Money,
    best: Money,
    has_bet: bool,
}

impl Range {
    fn of((seat, player): (Seat, &Player)) -> Self {
        let (bank, (_, most)) = (player.bank, bet_limits(player.bank));
        let (worst, best) = match player.part {
            Part::Betting => (bank.plus(most.lost()), bank.plus(most.gained())),
            Part::Drawing { bet } | Part::Standing { bet } => {
                (bank.plus(bet.lost()), bank.plus(bet.gained()))
            }
            Part::Bust { bet } => (bank.plus(bet.lost()), bank.plus(bet.lost())),
            Part::Buying | Part::Out | Part::Settled { .. } => (bank, bank),
        };
        Self { seat, worst, bank: bank.min(best), best, has_bet: player.part != Part::Betting }
    }

    /// What it takes to end above `top`, the best that any rival can do.
    fn to_pass(self, top: Money) -> Need {
        let (least, _) = bet_limits(self.bank);
        match self.has_bet {
            _ if self.worst > top => Need::Nothing,
            false if self.bank.plus(least.lost()) > top => Need::BetUnder(gap(top, self.bank)),
            _ if self.bank > top => Need::NoLoss,
            _ if self.best < top => Need::NeverSure,
            true if self.best == top => Need::WinToShare,
            false if self.best == top => Need::WinTheMost(gap(self.bank, top)),
            false if self.bank.plus(least.gained()) <= top => Need::WinOver(gap(self.bank, top)),
            _ => Need::Win,
        }
    }
}

impl Need {
    /// Gives nothing unless `seat` has rivals, and a part still to play in the last round.
    pub(super) fn of(game: &Match, seat: Seat) -> Option<Self> {
        if game.phase != Phase::Playing || !game.is_last_round() {
            return None;
        }
        let (own, rivals): (Vec<_>, Vec<_>) =
            game.in_the_match().map(Range::of).partition(|range| range.seat == seat);
        let own = *own.first().filter(|own| own.worst < own.best)?;
        let top = rivals.iter().map(|rival| rival.best).max()?;
        let those = |test: fn(&Range, Money) -> bool| {
            rivals
                .iter()
                .filter(|rival| test(rival, own.best))
                .map(|rival| rival.seat)
                .collect::<Seats>()
        };
        let to_lose = those(|it, best| it.bank > best);
        let not_to_win = those(|it, best| it.has_bet && it.bank <= best && it.best > best);
        Some(if let Some(rival) = those(|it, best| it.worst > best).first() {
            Need::Beaten(rival)
        } else if !to_lose.union(not_to_win).is_empty() {
            Need::Help { to_lose, not_to_win }
        } else if own.has_bet || game.to_bet().contains(seat) {
            own.to_pass(top)
        } else {
            Need::Behind(gap(own.bank, rivals.iter().map(|rival| rival.bank).max()?))
        })
    }

    /// The words that follow the player's name.
    pub(super) fn tell(self, names: &BySeat<&str>) -> String {
        match self {
            Self::Behind(Money::ZERO) => "is level with the leader".to_owned(),
            Self::Behind(gap) => format!("is {gap} behind the leader"),
            Self::Nothing => "cannot be caught".to_owned(),
            Self::BetUnder(lead) => format!("is safe with a bet under {lead}"),
            Self::NoLoss => "needs only not to lose".to_owned(),
            Self::Win => "needs a win to be sure".to_owned(),
            Self::WinOver(gap) => format!("needs to win over {gap} to be sure"),
            Self::WinTheMost(bet) => format!("needs to win {bet} to be sure of joint first"),
            Self::WinToShare => "needs a win to be sure of joint first".to_owned(),
            Self::NeverSure => "can be passed even with a win".to_owned(),
            Self::Help { to_lose, not_to_win } => {
                let parts = [(to_lose, "to lose"), (not_to_win, "not to win")].into_iter();
                let parts = parts.filter(|(rivals, _)| !rivals.is_empty());
                let parts =
                    parts.map(|(rivals, what)| format!("{} {what}", list_seats(names, rivals)));
                format!("needs {}", parts.collect::<Vec<_>>().join(", and "))
            }
            Self::Beaten(rival) => format!("cannot catch {}", names[rival]),
        }
    }
}

fn gap(from: Money, up_to: Money) -> Money {
    Money::from_cents(up_to.cents().saturating_sub(from.cents()))
}
