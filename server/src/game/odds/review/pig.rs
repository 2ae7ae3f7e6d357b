use parlor_protocol::games::pig::{Event, HIGHEST_SOLVED, Phase, Pig};
use parlor_protocol::games::{Game, GameEvent};
use parlor_protocol::{Die, Seat, Target};

use super::breakdown::{Breakdown, Unit};
use super::faces::Faces;
use super::findings::Findings;
use super::played_round::PlayedRound;
use crate::game::odds::percent::Percent;
use crate::game::odds::pig::PigOdds;
use crate::game::odds::spot::Spot;

pub(super) fn examine(played: &PlayedRound, target: Target) -> Findings {
    let mut faces = Faces::new("Faces", Die::MIN.get()..=Die::MAX.get(), |_| 1);
    let mut judge = PigOdds::shared(target).ok().map(|odds| Judge::new(odds, played.seat));
    for play in played.plays() {
        let (Game::Pig(before), GameEvent::Pig(event), Game::Pig(after)) = play else { continue };
        judge.iter_mut().for_each(|judge| judge.follow(&before, event, &after));
        if let Event::Rolled { seat, die } = event
            && seat == played.seat
        {
            faces.see(die.get());
        }
    }
    let (breakdown, chances) = judge.map(|judge| (judge.breakdown, judge.chances)).unzip();
    Findings { subject: "game".to_owned(), breakdown, chances: chances.unwrap_or_default(), faces }
}

/// What stands in for a breakdown where there can be none.
pub(super) fn unsolved() -> (String, Vec<String>) {
    (format!("moves are judged only with a target of {HIGHEST_SOLVED} or less."), Vec::new())
}

/// Follows one player's chance to win through a game.
struct Judge {
    odds: &'static PigOdds,
    player: Seat,
    breakdown: Breakdown,
    chances: Vec<f64>,
}

impl Judge {
    fn new(odds: &'static PigOdds, player: Seat) -> Self {
        Self { odds, player, breakdown: Breakdown::new(Unit::Chance), chances: Vec::new() }
    }

    fn follow(&mut self, before: &Pig, event: Event, after: &Pig) {
        let (was, now) = (self.chance(before), self.chance(after));
        if self.chances.is_empty() {
            self.breakdown.start = was;
            self.chances.push(was);
        }
        match (event, Spot::of(before)) {
            (Event::Rolled { seat, .. }, Some(spot)) => {
                let moves = self.odds.moves(spot);
                if spot.turn > 0 {
                    self.choose(seat, spot, "rolled", moves.roll, ("Holding", moves.hold));
                }
                self.breakdown.luck += now - self.ours(seat, moves.roll);
                self.chances.push(now);
            }
            (Event::Held { seat }, Some(spot)) => {
                let moves = self.odds.moves(spot);
                self.choose(seat, spot, "held", moves.hold, ("Rolling", moves.roll));
                self.chances.push(now);
            }
            (Event::Won { seat, forfeit }, _) => {
                self.breakdown.result = f64::from(seat == self.player);
                if forfeit && seat == self.player {
                    self.breakdown.rivals_choices += now - was;
                } else if forfeit {
                    self.breakdown.choose(was, || "forfeited the game.".to_owned());
                }
                self.chances.extend(forfeit.then_some(now));
            }
            _ => {}
        }
    }

    /// Enters a move by either side. The chances are those of the side that moved.
    fn choose(&mut self, seat: Seat, spot: Spot, did: &str, chance: f64, other: (&str, f64)) {
        let (instead, missed) = other;
        let cost = (missed - chance).max(0.0);
        if seat == self.player {
            let (chance, missed) = (Percent(chance), Percent(missed));
            self.breakdown.choose(cost, || {
                format!("{did} at {spot}. {instead} wins {missed}, not {chance}.")
            });
        } else {
            self.breakdown.rivals_choices += cost;
        }
    }

    /// The player's chance to win, if both sides play their best from here.
    fn chance(&self, game: &Pig) -> f64 {
        match (game.phase, Spot::of(game)) {
            (Phase::Turn { seat, total: 0 }, Some(spot)) => {
                self.ours(seat, self.odds.moves(spot).roll)
            }
            (Phase::Turn { seat, .. }, Some(spot)) => {
                self.ours(seat, self.odds.moves(spot).chance())
            }
            (Phase::Turn { seat, .. }, None) | (Phase::Won { seat }, _) => self.ours(seat, 1.0),
            (Phase::Idle | Phase::Readying { .. }, _) => {
                let opening = self.odds.moves(Spot::opening(game.settings.target));
                self.ours(game.starter.unwrap_or(Seat::FIRST), opening.roll)
            }
        }
    }

    /// Turns the chance that `seat` has into the player's.
    fn ours(&self, seat: Seat, chance: f64) -> f64 {
        if seat == self.player { chance } else { 1.0 - chance }
    }
}
