//! What is said and shown of a TwentyOne match.

use parlor_protocol::games::GameEvent;
use parlor_protocol::games::twentyone::{self, Part};
use parlor_protocol::games::twentyone_match::{Event, Match, Phase};
use parlor_protocol::{BySeat, Money, Ordinal, Outcome, Placing, Seat, Seats, Stake};

use super::felt::{Centre, Holding, Show};
use super::need::Need;
use crate::pacing::Cue;
use crate::words::Words;
use crate::words::list::list_seats;
use crate::words::results::tell_outcome;

pub(super) const RULES: &[&str] = &[
    "Everyone starts with $100.00, and the largest bank after the last round wins the match.",
    "Get closer to 21 than the dealer, who draws to 17 or more. Every card is a number from 1 to 11.",
    "Bet $5.00 or more. You are dealt up to 11, then take more or stand. Over 21 loses; a win pays your bet.",
    "All play at once, but in the last round the richest bets first. Leaving forfeits the match.",
];

impl Show for Match {
    fn tell(&self, event: GameEvent, names: &BySeat<&str>) -> Option<Vec<String>> {
        let GameEvent::Match(event) = event else { return tell_of_hand(self, event, names) };
        let after = self.after(GameEvent::Match(event))?;
        let mut sentences = match event {
            Event::NextRound => {
                [round_line(&after)].into_iter().chain(lead(&after, names)).collect()
            }
            Event::Forfeited { .. } | Event::Finished => tell_results(self, event, names),
        };
        sentences.extend(tell_the_next_to_bet(&after, names));
        Some(sentences)
    }

    fn cost_of_leaving(&self, _seat: Seat) -> Option<Words> {
        let cost = match self.entrants.len() {
            0 | 1 => "You give up this match before its end.",
            _ => "You forfeit this match, and rank last.",
        };
        Some(cost.into())
    }

    fn cut_short(&self) -> &'static str {
        "The match is cut short, and does not count."
    }

    fn round_word(&self) -> &'static str {
        "Match"
    }

    fn centre(&self, recent: &[GameEvent], names: &BySeat<&str>) -> Centre {
        let is_betting = !self.to_bet().is_empty();
        let in_sight = if is_betting { &self.previous } else { &self.hands };
        let is_under_way = self.phase == Phase::Playing && self.round > 0;
        Centre {
            progress: is_under_way.then(|| round_line(self)),
            standing: lead(self, names).filter(|_| is_under_way),
            dealer_note: (is_betting && self.round > 1).then(|| "had".to_owned()),
            ..in_sight.centre(recent, names)
        }
    }

    fn holding(&self, seat: Seat, is_asked: bool) -> Option<Holding> {
        let player = self.hands.players[seat].as_ref()?;
        let placing = self.results[seat].or_else(|| self.placing(seat));
        let is_betting = !player.gone && !self.to_bet().is_empty();
        let shown = match player.part {
            _ if placing.is_none() && !player.gone => {
                return Some(Holding::idle("in the next match"));
            }
            _ if self.phase == Phase::Finished => {
                let hand = self.hands.holding(seat, is_asked)?;
                Holding { verdict: placing.map(Placing::verdict), bet: None, ..hand }
            }
            // The last hand stays in sight until the next bet, even one that has left nothing to bet.
            Part::Betting | Part::Out if is_betting && previous_bet(self, seat).is_some() => {
                self.previous.holding(seat, is_asked)?.into_last_result()
            }
            _ => self.hands.holding(seat, is_asked)?,
        };
        let place = placing.filter(|_| !is_level(self)).map(|it| Ordinal(it.place.into()));
        Some(Holding {
            active: is_asked || self.to_deal() == Some(seat),
            net: None,
            place,
            ..shown
        })
    }

    fn need(&self, seat: Seat, names: &BySeat<&str>) -> Option<String> {
        Some(Need::of(self, seat)?.tell(names))
    }
}

pub(super) fn cue(event: Event) -> Cue {
    match event {
        Event::NextRound | Event::Forfeited { .. } => Cue::Routine,
        Event::Finished => Cue::Finale,
    }
}

fn tell_of_hand(game: &Match, event: GameEvent, names: &BySeat<&str>) -> Option<Vec<String>> {
    let mut sentences = game.hands.tell(event, names)?;
    if let GameEvent::TwentyOne(twentyone::Event::Bet { .. }) = event {
        let after = game.after(event)?;
        sentences.extend(tell_the_next_to_bet(&after, names));
    }
    Some(sentences)
}

/// What `seat` bet in the round before this one.
pub(crate) fn previous_bet(game: &Match, seat: Seat) -> Option<Stake> {
    let Part::Settled { bet, .. } = game.previous.players[seat].as_ref()?.part else {
        return None;
    };
    Some(bet)
}

fn round_line(game: &Match) -> String {
    format!("Round {} of {}.", game.round, game.settings.rounds)
}

/// Who has the most, unless no one is behind them.
fn lead(game: &Match, names: &BySeat<&str>) -> Option<String> {
    let (leaders, bank) = leaders(game).filter(|_| !is_level(game))?;
    let verb = if leaders.len() == 1 { "leads" } else { "lead" };
    Some(format!("{} {verb} with {bank}.", list_seats(names, leaders)))
}

fn is_level(game: &Match) -> bool {
    Seat::ALL.into_iter().filter_map(|seat| game.placing(seat)).all(|it| it.place == 1)
}

/// Those in first place and what each has, unless no one has anything.
fn leaders(game: &Match) -> Option<(Seats, Money)> {
    let leaders = Seats::matching(|seat| game.placing(seat).is_some_and(|it| it.place == 1));
    let bank = game.placing(leaders.first()?)?.bank;
    (bank > Money::ZERO).then_some((leaders, bank))
}

fn tell_the_next_to_bet(game: &Match, names: &BySeat<&str>) -> Option<String> {
    let seat = game.to_bet().first()?;
    Some(format!("{} {}.", names[seat], Need::of(game, seat)?.tell(names)))
}

/// The best first. Those who share the match share a sentence.
fn tell_results(game: &Match, event: Event, names: &BySeat<&str>) -> Vec<String> {
    let placed = |(seat, outcome)| Some((seat, Outcome::placing(outcome)?));
    let mut results: Vec<(Seat, Placing)> =
        game.outcomes(event).into_iter().filter_map(placed).collect();
    results.sort_by_key(|(_, placing)| placing.place);
    let heading = match leaders(game) {
        _ if event != Event::Finished || game.entrants.len() == 1 => None,
        None => Some("No one wins the match.".to_owned()),
        Some((leaders, _)) if leaders.len() == 1 => None,
        Some((leaders, bank)) => {
            results.retain(|&(seat, _)| !leaders.contains(seat));
            Some(format!("{} share the match with {bank}.", list_seats(names, leaders)))
        }
    };
    let each = results.into_iter().map(|(seat, it)| tell_outcome(Outcome::Match(it), names[seat]));
    heading.into_iter().chain(each).collect()
}
