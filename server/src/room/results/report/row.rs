//! One student's figures, and the report's columns.

use std::collections::BTreeSet;

use jiff::Timestamp;
use jiff::tz::TimeZone;
use parlor_protocol::{Ordinal, Outcome, PlayerId, RoundResult, Text, UnixTime, Verdict};
use parlor_rules::odds::{Assessment, Choices, Coach};
use parlor_view::Cell;
use serde::Serialize;
use ts_rs::TS;

use super::roll::Person;
use crate::storage::StoredResult;

pub(crate) struct Row {
    person: Person,
    days: u32,
    /// Those that were played to the end. A bet at TwentyOne or Craps is one.
    games: u32,
    bets: u32,
    wins: u32,
    forfeits: u32,
    /// The rival left, so it is neither a game that was played to the end nor the student's fault.
    wins_by_forfeit: u32,
    places: String,
    greedy: Vec<GreedyFinish>,
    assessment: Assessment,
}

/// Someone's part in one tournament.
pub(super) struct Entered {
    pub(super) number: u32,
    /// Out of how many, once it is over.
    pub(super) place: Option<(u16, usize)>,
    pub(super) no_shows: u32,
}

/// Someone's place in one game of Greedy Pig, and how many had one.
pub(super) struct GreedyFinish {
    pub(super) at: UnixTime,
    pub(super) place: u16,
    pub(super) of: usize,
}

/// A row as a screen shows it.
#[derive(Serialize, TS)]
pub(crate) struct ReportRow {
    player: Option<PlayerId>,
    pub(super) student: Text,
    /// Under each of [`Report::HEADINGS`] but the first.
    pub(super) cells: [String; 8],
    mistake: Option<String>,
    /// When each began, and how it went. They are not among a player's results at tables.
    greedy_games: Vec<(UnixTime, String)>,
}

/// A heading, and what a row has under it.
type Column = (&'static str, fn(&Row) -> Cell);

pub(super) const COLUMNS: &[Column] = &[
    ("student", |it| Cell::text(&it.person.student)),
    ("plays_as", |it| it.person.name.as_ref().map_or(Cell::EMPTY, Cell::text)),
    ("on_class_list", |it| Cell::yes_or_no(it.person.is_on_the_list)),
    ("days", |it| Cell::number(it.days)),
    ("games", |it| Cell::number(it.games)),
    ("wins", |it| Cell::number(it.wins)),
    ("single_bets", |it| Cell::number(it.bets)),
    ("forfeits", |it| Cell::number(it.forfeits)),
    ("wins_by_forfeit", |it| Cell::number(it.wins_by_forfeit)),
    ("tournament_places", |it| Cell::text(&it.places)),
    ("best_moves", |it| it.assessment.share_of_best_moves().map_or(Cell::EMPTY, Cell::Chance)),
    ("moves", |it| Cell::number(it.assessment.moves)),
    ("pig_chance_lost", |it| it.assessment.chance_lost_a_game().map_or(Cell::EMPTY, Cell::Chance)),
    ("moves_by_the_clock", |it| Cell::number(it.assessment.moves_by_the_clock)),
    ("commonest_mistake", |it| it.assessment.commonest_mistake().map_or(Cell::EMPTY, Cell::text)),
    ("greedy_pig_places", |it| Cell::text(it.greedy_places())),
];

impl Row {
    pub(super) fn of(
        person: Person,
        visits: &[UnixTime],
        results: &[StoredResult],
        mut entered: Vec<Entered>,
        coach: &mut Coach,
        zone: &TimeZone,
    ) -> Self {
        entered.sort_by_key(|it| it.number);
        let mut row = Self {
            days: 0,
            forfeits: entered.iter().map(|it| it.no_shows).sum(),
            places: in_words(entered.iter().flat_map(|it| it.place)),
            greedy: Vec::new(),
            person,
            games: 0,
            bets: 0,
            wins: 0,
            wins_by_forfeit: 0,
            assessment: Assessment::default(),
        };
        let mut seen = visits.to_vec();
        for StoredResult { at, json, choices } in results {
            // One that is too damaged to read keeps no other from counting.
            if let Ok(result @ RoundResult { rehearsal: false, .. }) = serde_json::from_slice(json)
            {
                let before = row.games;
                row.count(result.outcome, choices);
                coach.assess(result.game, choices, &mut row.assessment);
                // A game that was left open can be lost, or played out by the clock, on a day off.
                seen.extend((row.games > before && !choices.are_all_by_the_clock()).then_some(at));
            }
        }
        let day = |at| Some(zone.to_datetime(Timestamp::from_second(at).ok()?).date());
        row.days = BTreeSet::from_iter(seen.into_iter().filter_map(day)).len() as u32;
        row
    }

    pub(super) fn with_greedy_pig(mut self, greedy: Vec<GreedyFinish>) -> Self {
        self.games += greedy.len() as u32;
        self.wins += greedy.iter().filter(|it| it.place == 1 && it.of > 1).count() as u32;
        Self { greedy, ..self }
    }

    fn greedy_places(&self) -> String {
        in_words(self.greedy.iter().map(|it| (it.place, it.of)))
    }

    pub(super) fn is_empty(&self) -> bool {
        [self.days, self.games, self.forfeits, self.wins_by_forfeit] == [0; 4]
            && self.places.is_empty()
    }

    fn count(&mut self, outcome: Outcome, choices: &Choices) {
        let is_a_win = outcome.verdict() == Verdict::Win;
        match outcome {
            Outcome::Bet { .. } => self.bets += 1,
            Outcome::Race { forfeit: true, .. } if is_a_win => return self.wins_by_forfeit += 1,
            Outcome::Race { forfeit: true, .. } => return self.forfeits += 1,
            Outcome::Match(placing) if placing.forfeit => return self.forfeits += 1,
            _ if !is_a_win && choices.are_all_by_the_clock() => return self.forfeits += 1,
            Outcome::Race { .. } | Outcome::Match(_) => {}
        }
        self.games += 1;
        self.wins += u32::from(is_a_win);
    }

    pub(crate) fn on_a_screen(&self) -> ReportRow {
        let Assessment { best_moves, moves, .. } = self.assessment;
        let best = (100 * u64::from(best_moves)).checked_div(moves.into());
        let best = best.map(|share| format!("{share}% of {moves}")).unwrap_or_default();
        let [days, games, wins, forfeits, rival_left] =
            [self.days, self.games, self.wins, self.forfeits, self.wins_by_forfeit]
                .map(|it| it.to_string());
        let game = |&GreedyFinish { at, place, of }: &GreedyFinish| {
            (at, format!("Greedy Pig: {}", in_words([(place, of)].into_iter())))
        };
        ReportRow {
            player: self.person.player,
            student: self.person.student.clone(),
            cells: [
                days,
                games,
                wins,
                forfeits,
                rival_left,
                best,
                self.places.clone(),
                self.greedy_places(),
            ],
            mistake: self.assessment.commonest_mistake(),
            greedy_games: self.greedy.iter().map(game).collect(),
        }
    }
}

fn in_words(places: impl Iterator<Item = (u16, usize)>) -> String {
    Vec::from_iter(places.map(|(rank, of)| format!("{} of {of}", Ordinal(rank.into())))).join(", ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_game_in_which_the_clock_made_every_move_is_a_forfeit() {
        let nobody = Person::called(Text::lossy("Ann"), true);
        let mut row = Row::of(nobody, &[], &[], Vec::new(), &mut Coach::default(), &TimeZone::UTC);
        let lost = Outcome::Race { verdict: Verdict::Loss, score: 0, against: 50, forfeit: false };
        let (by_the_clock, own_roll) = ([0, 9, 0, 2], [0, 0, 0, 1]);
        row.count(lost, &Choices([by_the_clock, by_the_clock].concat()));
        assert_eq!((row.games, row.forfeits), (0, 1));
        row.count(lost, &Choices([own_roll, by_the_clock].concat()));
        assert_eq!((row.games, row.forfeits), (1, 1));
    }

    #[test]
    fn a_win_is_never_a_forfeit_though_the_clock_made_its_only_move() {
        let ann = Person::called(Text::lossy("Ann"), true);
        let mut row = Row::of(ann, &[], &[], Vec::new(), &mut Coach::default(), &TimeZone::UTC);
        let bank = parlor_protocol::games::twentyone_match::STARTING_BANK;
        let first =
            parlor_protocol::Placing { place: 1, equals: 1, entrants: 2, bank, forfeit: false };
        row.count(Outcome::Match(first), &Choices(vec![0, 9, 0, 2]));
        assert_eq!((row.games, row.wins, row.forfeits), (1, 1, 0));
    }

    #[test]
    fn a_game_that_was_lost_on_a_day_off_is_no_day_in_class() {
        let lost_on = |day: UnixTime, forfeit| {
            let outcome = Outcome::Race { verdict: Verdict::Loss, score: 0, against: 50, forfeit };
            let json = serde_json::json!({
                "round": {"table": 1, "number": 1}, "outcome": outcome, "company": [], "rehearsal": false,
                "game": {"pig": {"target": 50, "computer": null, "hints": false}},
            });
            StoredResult {
                at: day * 86_400,
                json: json.to_string().into(),
                choices: Choices::default(),
            }
        };
        let (ann, results) =
            (Person::called(Text::lossy("Ann"), true), [lost_on(1, false), lost_on(2, true)]);
        let row = Row::of(ann, &[0], &results, Vec::new(), &mut Coach::default(), &TimeZone::UTC);
        assert_eq!((row.days, row.games, row.forfeits), (2, 1, 1));
    }
}
