use parlor_protocol::games::pig::{Event, Phase, Pig, Strategy, rival};
use parlor_protocol::games::{GameEvent, GameSettings};
use parlor_protocol::{Answer, Seat};

use super::Rules;
use super::shoe::Draws;
use crate::odds::{Spot, computer_move};

impl Rules for Pig {
    fn answer(&self, seat: Seat, answer: Answer, draws: &mut Draws) -> Option<GameEvent> {
        Some(GameEvent::Pig(match answer {
            Answer::Ready => Event::Ready { seat },
            Answer::Roll => Event::Rolled { seat, die: draws.die() },
            Answer::Hold => Event::Held { seat },
            _ => return None,
        }))
    }

    fn next(&self, draws: &mut Draws) -> Option<GameEvent> {
        let won = |seat, forfeit| Some(GameEvent::Pig(Event::Won { seat, forfeit }));
        if let Some(leaver) = leaver(self).filter(|_| self.is_under_way()) {
            return won(rival(leaver), true);
        }
        let Phase::Turn { seat, total } = self.phase else { return None };
        match (total, self.settings.computer) {
            (0, _) => self.answer(seat, Answer::Roll, draws),
            _ if self.reach(seat) >= self.settings.target.get() => won(seat, false),
            (_, Some(strategy)) if seat == Seat::SECOND => {
                self.answer(seat, computer_move(strategy, Spot::of(self)?)?, draws)
            }
            _ => None,
        }
    }

    fn needs(&self, _seat: Seat) -> bool {
        self.is_under_way()
    }

    fn is_set_up_as(&self, settings: GameSettings) -> bool {
        settings == GameSettings::Pig(self.settings)
    }

    fn round_is_over(&self) -> bool {
        !self.is_under_way()
    }

    fn needs_odds(&self) -> bool {
        self.settings.computer == Some(Strategy::Perfect)
    }

    fn game_is_over(&self) -> bool {
        leaver(self).is_some()
    }
}

/// A seat that should have a person in it, and does not. Of two, the one that held up the game.
fn leaver(game: &Pig) -> Option<Seat> {
    let awaited = match game.phase {
        Phase::Readying { unready } => unready.first(),
        Phase::Turn { seat, .. } => Some(seat),
        Phase::Idle | Phase::Won { .. } | Phase::Tied => None,
    };
    let is_empty =
        |&seat: &Seat| game.settings.seats().seats().contains(seat) && !game.people.contains(seat);
    awaited.unwrap_or(Seat::FIRST).onwards().find(is_empty)
}
