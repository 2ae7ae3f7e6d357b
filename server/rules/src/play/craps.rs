use parlor_protocol::games::craps::{Craps, Event, Part, Phase, Player, Roll};
use parlor_protocol::games::{GameEvent, GameSettings};
use parlor_protocol::{Answer, Seat, Stake, Verdict};

use super::Rules;
use super::shoe::Draws;

impl Rules for Craps {
    fn answer(&self, seat: Seat, answer: Answer, _: &mut Draws) -> Option<GameEvent> {
        Some(GameEvent::Craps(match answer {
            Answer::Amount(bet) => Event::Bet { seat, bet },
            Answer::Skip => Event::Skipped { seat },
            _ => return None,
        }))
    }

    fn next(&self, draws: &mut Draws) -> Option<GameEvent> {
        cash_out(self).or_else(|| run_of_rolls(self, draws)).map(GameEvent::Craps)
    }

    fn needs(&self, seat: Seat) -> bool {
        self.players[seat].is_some()
    }

    fn is_set_up_as(&self, settings: GameSettings) -> bool {
        matches!(settings, GameSettings::Craps(_))
    }

    fn amount_in(&self, event: GameEvent) -> Option<Stake> {
        let GameEvent::Craps(Event::Bet { bet, .. }) = event else { return None };
        Some(bet)
    }

    fn round_is_over(&self) -> bool {
        self.players.seats_where(|player| player.part.is_unfinished()).is_empty()
    }
}

/// What the dice say as they lie.
enum Call {
    Decided(Verdict),
    Point(u16),
    RollOn,
}

fn call(phase: Phase) -> Call {
    match phase {
        Phase::FirstRoll { roll } => match roll.sum() {
            7 | 11 => Call::Decided(Verdict::Win),
            2 | 3 | 12 => Call::Decided(Verdict::Loss),
            point => Call::Point(point),
        },
        Phase::Chasing { point, roll } if roll.sum() == point => Call::Decided(Verdict::Win),
        Phase::Chasing { roll, .. } if roll.sum() == 7 => Call::Decided(Verdict::Loss),
        Phase::Unrolled | Phase::PointSet { .. } | Phase::Chasing { .. } => Call::RollOn,
    }
}

fn cash_out(game: &Craps) -> Option<Event> {
    let free_to_go = |player: &Player| player.gone && player.part.bet_in_play().is_none();
    game.players.seats_where(free_to_go).first().map(|seat| Event::CashedOut { seat })
}

/// Once the bets are in, the dice roll by themselves until every bet is settled.
fn run_of_rolls(game: &Craps, draws: &mut Draws) -> Option<Event> {
    if game.players.taken().any(|(_, player)| player.part == Part::Betting) {
        return None;
    }
    let (seat, bet) =
        game.players.taken().find_map(|(seat, it)| Some((seat, it.part.bet_in_play()?)))?;
    Some(match call(game.phase) {
        Call::Decided(verdict) => Event::Settled { seat, verdict, bet },
        Call::Point(point) => Event::PointSet { point },
        Call::RollOn => Event::Rolled {
            seat: shooter(game).unwrap_or(seat),
            roll: Roll([draws.die(), draws.die()]),
        },
    })
}

/// A shooter who has left or has no bet passes the dice on.
fn shooter(game: &Craps) -> Option<Seat> {
    let able =
        game.players.seats_where(|player| !player.gone && player.part.bet_in_play().is_some());
    able.first_from(game.shooter?)
}
