//! What is said and shown of a TwentyOne match.

use super::{Event, Match, Phase, Settings};
use crate::games::GameEvent;
use crate::games::felt::{Centre, Cue, Holding, Show};
use crate::games::twentyone::{self, Part};
use crate::{BySeat, Money, Ordinal, Outcome, Placing, Seat, Seats, Stake};

pub(crate) const RULES: &[&str] = &[
    "Everyone starts with $100.00, and the largest bank after the last round wins the match.",
    "Get closer to 21 than the dealer, who draws to 17 or more. Every card is a number from 1 to 11.",
    "Bet $5.00 or more. You are dealt up to 11, then take more or stand. Over 21 loses; a win pays your bet.",
    "All play at once, but in the last round the richest bets first. Leaving forfeits the match.",
];

impl Match {
    pub(crate) fn tell(&self, event: Event, names: &BySeat<&str>) -> Option<Vec<String>> {
        let mut after = self.clone();
        after.apply(event)?;
        let mut sentences = match event {
            Event::NextRound => [after.round_line()].into_iter().chain(after.lead(names)).collect(),
            Event::Forfeited { .. } | Event::Finished => self.tell_results(event, names),
        };
        sentences.extend(after.tell_the_next_to_bet(names));
        Some(sentences)
    }

    pub(crate) fn tell_of_hand(
        &self,
        event: twentyone::Event,
        names: &BySeat<&str>,
    ) -> Option<Vec<String>> {
        let mut sentences = self.hands.tell(event, names)?;
        if let twentyone::Event::Bet { .. } = event {
            let mut after = self.clone();
            after.hands.apply(event)?;
            sentences.extend(after.tell_the_next_to_bet(names));
        }
        Some(sentences)
    }

    /// What `seat` bet in the round before this one.
    pub(crate) fn previous_bet(&self, seat: Seat) -> Option<Stake> {
        let Part::Settled { bet, .. } = self.previous.players[seat].as_ref()?.part else {
            return None;
        };
        Some(bet)
    }

    fn round_line(&self) -> String {
        format!("Round {} of {}.", self.round, self.settings.rounds)
    }

    /// Who has the most, unless no one is behind them.
    fn lead(&self, names: &BySeat<&str>) -> Option<String> {
        let (leaders, bank) = self.leaders().filter(|_| !self.is_level())?;
        let verb = if leaders.len() == 1 { "leads" } else { "lead" };
        Some(format!("{} {verb} with {bank}.", names.in_a_list(leaders)))
    }

    fn is_level(&self) -> bool {
        Seat::ALL.into_iter().filter_map(|seat| self.placing(seat)).all(|it| it.place == 1)
    }

    /// Those in first place and what each has, unless no one has anything.
    fn leaders(&self) -> Option<(Seats, Money)> {
        let leaders = Seats::matching(|seat| self.placing(seat).is_some_and(|it| it.place == 1));
        let bank = self.placing(leaders.first()?)?.bank;
        (bank > Money::ZERO).then_some((leaders, bank))
    }

    fn tell_the_next_to_bet(&self, names: &BySeat<&str>) -> Option<String> {
        let seat = self.to_bet().first()?;
        Some(format!("{} {}.", names[seat], self.need(seat)?.tell(names)))
    }

    /// The best first. Those who share the match share a sentence.
    fn tell_results(&self, event: Event, names: &BySeat<&str>) -> Vec<String> {
        let placed = |(seat, outcome)| Some((seat, Outcome::placing(outcome)?));
        let mut results: Vec<(Seat, Placing)> =
            self.outcomes(event).into_iter().filter_map(placed).collect();
        results.sort_by_key(|(_, placing)| placing.place);
        let heading = match self.leaders() {
            _ if event != Event::Finished || self.entrants.len() == 1 => None,
            None => Some("No one wins the match.".to_owned()),
            Some((leaders, _)) if leaders.len() == 1 => None,
            Some((leaders, bank)) => {
                results.retain(|&(seat, _)| !leaders.contains(seat));
                Some(format!("{} share the match with {bank}.", names.in_a_list(leaders)))
            }
        };
        let each = results.into_iter().map(|(seat, it)| Outcome::Match(it).tell(names[seat]));
        heading.into_iter().chain(each).collect()
    }
}

impl Show for Match {
    fn centre(&self, recent: &[GameEvent], names: &BySeat<&str>) -> Centre {
        let in_sight = if self.to_bet().is_empty() { &self.hands } else { &self.previous };
        let is_under_way = self.phase == Phase::Playing && self.round > 0;
        Centre {
            progress: is_under_way.then(|| self.round_line()),
            standing: self.lead(names).filter(|_| is_under_way),
            ..in_sight.centre(recent, names)
        }
    }

    fn holding(&self, seat: Seat, is_asked: bool) -> Option<Holding> {
        let player = self.hands.players[seat].as_ref()?;
        let placing = self.results[seat].or_else(|| self.placing(seat));
        let shown = match player.part {
            _ if placing.is_none() && !player.gone => {
                return Some(Holding::idle("in the next match"));
            }
            _ if self.phase == Phase::Finished => {
                let hand = self.hands.holding(seat, is_asked)?;
                Holding { verdict: placing.map(Placing::verdict), bet: None, ..hand }
            }
            Part::Betting if self.previous_bet(seat).is_some() => {
                self.previous.holding(seat, is_asked)?
            }
            _ => self.hands.holding(seat, is_asked)?,
        };
        let place = placing.filter(|_| !self.is_level()).map(|it| Ordinal(it.place.into()));
        Some(Holding {
            active: is_asked || self.to_deal() == Some(seat),
            net: None,
            place,
            ..shown
        })
    }

    fn need(&self, seat: Seat, names: &BySeat<&str>) -> Option<String> {
        Some(self.need(seat)?.tell(names))
    }

    fn gives_hints(&self) -> bool {
        true
    }

    fn gives_reviews(&self) -> bool {
        true
    }
}

impl Event {
    pub(crate) fn cue(self) -> Cue {
        match self {
            Self::NextRound | Self::Forfeited { .. } => Cue::Routine,
            Self::Finished => Cue::Finale,
        }
    }
}

impl Settings {
    pub(crate) fn details(self) -> String {
        format!(" match of {} round{}", self.rounds, if self.rounds.get() == 1 { "" } else { "s" })
    }
}
