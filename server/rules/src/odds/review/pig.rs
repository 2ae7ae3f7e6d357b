use parlor_protocol::games::GameEvent;
use parlor_protocol::games::pig::{Event, HIGHEST_SOLVED, Phase, Pig, rival};
use parlor_protocol::{Departure, Die, Outcome, Point, Review, Seat, Target};

use super::breakdown::{Breakdown, JudgedMove, Unit};
use super::chart::{self, thinned};
use super::faces::Faces;
use super::findings::{Ending, Findings, Finish};
use super::pig_move::Move;
use super::played_round::{Play, PlayedRound};
use super::wording::whole_percent;
use crate::odds::pig::PigOdds;
use crate::odds::spot::Spot;

/// Gives nothing for a game that is not over.
pub(super) fn examine(played: &PlayedRound, target: Target) -> Option<Findings> {
    let Outcome::Race { verdict, forfeit, .. } = played.outcome()? else { return None };
    let mut faces = Faces::new("Faces", Die::MIN.get()..=Die::MAX.get(), |_| 1);
    let mut judge = PigOdds::shared(target).ok().map(|odds| Judge::new(odds, played.seat));
    for Play { before, event, after, is_absent } in played.plays() {
        let (Some(before), GameEvent::Pig(event), Some(after)) = (before.pig(), event, after.pig())
        else {
            continue;
        };
        judge.iter_mut().for_each(|judge| judge.follow(before, event, after, is_absent));
        if let Event::Rolled { seat, die } = event
            && seat == played.seat
        {
            faces.see(die.get());
        }
    }
    let rival = played.record.start.name(rival(played.seat)).to_owned();
    let line = judge.as_ref().map_or(Vec::new(), |it| thinned(&it.line));
    Some(Findings {
        subject: "game".to_owned(),
        ending: Ending::Race { verdict, finish: finish(played, forfeit), rival },
        draws: "dice",
        chart: judge
            .as_ref()
            .map(|it| chart::of_chances(&it.line, &it.turns, it.breakdown.mistakes())),
        breakdown: judge.map(|it| it.breakdown),
        chances: line.iter().map(|point| point.y as u16).collect(),
        faces,
    })
}

fn finish(played: &PlayedRound, is_a_forfeit: bool) -> Finish {
    use parlor_protocol::Event::{Left, Play};
    let cause = played.record.events.iter().find_map(|event| match event {
        Play(GameEvent::Pig(Event::TimeCalled)) => Some(Finish::TimeCalled),
        Left { why: Departure::Absent, .. } if is_a_forfeit => Some(Finish::NoAnswer),
        Left { .. } if is_a_forfeit => Some(Finish::Leaving),
        _ => None,
    });
    cause.unwrap_or(Finish::Target)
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
    /// The chance at the start and after each move, out of [`Review::CERTAIN`].
    line: Vec<Point>,
    /// Where on the line each of the player's turns begins.
    turns: Vec<i64>,
}

impl Judge {
    fn new(odds: &'static PigOdds, player: Seat) -> Self {
        let breakdown = Breakdown { stake: 1.0, ..Breakdown::new(Unit::Chance) };
        Self { odds, player, breakdown, line: Vec::new(), turns: Vec::new() }
    }

    fn follow(&mut self, before: &Pig, event: Event, after: &Pig, is_absent: bool) {
        let (was, now) = (self.chance(before), self.chance(after));
        let at = match self.line.last() {
            Some(&latest) => latest,
            None => {
                self.breakdown.start = was;
                self.plot(was)
            }
        };
        match (event, Spot::of(before)) {
            (Event::Rolled { seat, die }, Some(spot)) => {
                let odds = self.odds.moves(spot);
                if spot.turn > 0 {
                    self.choose(seat, &Move { spot, odds, rolled: Some(die), is_absent }, at);
                } else if seat == self.player {
                    self.turns.push(at.x);
                }
                self.breakdown.luck += now - self.ours(seat, odds.roll);
                self.plot(now);
            }
            (Event::Held { seat }, Some(spot)) => {
                let odds = self.odds.moves(spot);
                self.choose(seat, &Move { spot, odds, rolled: None, is_absent }, at);
                self.plot(now);
            }
            (Event::Won { seat, forfeit }, _) => {
                self.breakdown.result = f64::from(seat == self.player);
                if forfeit {
                    self.forfeit(rival(seat), was, at);
                    self.plot(now);
                }
            }
            (Event::TimeCalled, _) => {
                self.breakdown.result = now;
                self.breakdown.luck += now - was;
                self.plot(now);
            }
            _ => {}
        }
    }

    fn plot(&mut self, chance: f64) -> Point {
        let y = (chance * f64::from(Review::CERTAIN)).round() as i64;
        let point = Point { x: self.line.len() as i64, y };
        self.line.push(point);
        point
    }

    /// Enters a move by either side.
    fn choose(&mut self, seat: Seat, chosen: &Move, at: Point) {
        if seat == self.player {
            self.breakdown.choose(chosen.judge(self.turns.len(), at));
        } else {
            self.breakdown.gain_from_rival(chosen.cost(), || chosen.as_a_rivals_slip());
        }
    }

    /// Enters that either side left, when the player had this `chance`.
    fn forfeit(&mut self, leaver: Seat, chance: f64, at: Point) {
        if leaver == self.player {
            let story = format!(
                "You forfeited while your chance to win was still {}.",
                whole_percent(chance)
            );
            let in_figures = "forfeited the game.".to_owned();
            self.breakdown.choose(JudgedMove { cost: chance, at, story, in_figures });
        } else {
            self.breakdown.rivals_choices += 1.0 - chance;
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
            (Phase::Tied, _) => 0.5,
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
