//! The teacher's report: for each student, how much they took part in a span and how well they chose.

mod roll;
mod row;

use std::collections::BTreeMap;
use std::ops::Range;

use jiff::tz::TimeZone;
use parlor_protocol::{Place, PlayerId, Refusal, UnixTime};
use parlor_rules::greedy::Game;
use parlor_rules::odds::Coach;
use parlor_view::{Sheet, columns};
use row::{COLUMNS, Entered, GreedyFinish};

use crate::meter::spawn_blocking;
use crate::room::tournaments::places_in;
use crate::storage::Store;
use crate::storage::records::tournament::{Finish, Tournament};

pub(crate) use row::{ReportRow, Row};

pub struct Report {
    pub(crate) rows: Vec<Row>,
}

impl Report {
    pub(crate) const HEADINGS: [&str; 9] = [
        "Student",
        "Days",
        "Games",
        "Wins",
        "Forfeits",
        "Rival left",
        "Best moves",
        "Tournaments",
        "Greedy Pig",
    ];

    /// Days are counted in this computer's time zone.
    pub(super) async fn collect(
        store: &Store,
        since: Option<UnixTime>,
        until: Option<UnixTime>,
    ) -> Result<Self, Refusal> {
        let span = since.unwrap_or(UnixTime::MIN)..until.unwrap_or(UnixTime::MAX);
        let people = roll::call(&store.class_list().await?, store.known_players().await?);
        let mut entries = tournament_entries(store, &span).await?;
        let greedy = greedy_games(store, &span).await?;
        let (mut rows, mut coach, zone) = (Vec::new(), Coach::default(), TimeZone::system());
        for person in people {
            let (mut visits, mut results, mut entered) = (Vec::new(), Vec::new(), Vec::new());
            for &id in &person.ids {
                visits.extend(store.visits(id, span.clone()).await?);
                results.extend(store.results_in(id, span.clone()).await?);
                entered.extend(entries.remove(&id).unwrap_or_default());
            }
            // Earlier releases kept no visits, so someone who finished no game then came on no known day.
            let is_of_all_time = since.is_none() && until.is_none() && person.player.is_some();
            let (zone, is_listed) = (zone.clone(), person.is_on_the_list || is_of_all_time);
            let finishes =
                Vec::from_iter(greedy.iter().filter_map(|game| finish_in(game, &person.ids)));
            let work = move || {
                let row = Row::of(person, &visits, &results, entered, &mut coach, &zone);
                (row.with_greedy_pig(finishes), coach)
            };
            let row;
            (row, coach) = spawn_blocking(work).await.ok_or(Refusal::Fault)?;
            rows.extend((is_listed || !row.is_empty()).then_some(row));
        }
        Ok(Self { rows })
    }

    pub fn sheet(&self) -> Sheet {
        let rows = self.rows.iter().map(|row| COLUMNS.iter().map(|(_, cell)| cell(row)).collect());
        Sheet::new(COLUMNS.iter().map(|&(heading, _)| heading), rows)
    }

    /// In columns, for a terminal.
    pub fn lines(&self) -> Vec<String> {
        let row = |ReportRow { student, cells, .. }| {
            [student.to_string()].into_iter().chain(cells).collect()
        };
        match self.rows.is_empty() {
            true => vec!["No one came in that time.".to_owned()],
            false => columns(&Self::HEADINGS, self.rows.iter().map(Row::on_a_screen).map(row)),
        }
    }
}

/// The finished games of Greedy Pig that began in the span, the oldest first.
async fn greedy_games(store: &Store, span: &Range<UnixTime>) -> Result<Vec<Game>, Refusal> {
    let mut games = Vec::new();
    for (number, _) in store.greedy_games().await?.iter().rev().filter(|(_, at)| span.contains(at))
    {
        games.extend(store.greedy_game(Some(*number)).await?.map(|saved| saved.game));
    }
    games.retain(|game| game.is_over() && !game.setup.is_rehearsal);
    Ok(games)
}

/// If two of someone's names played, the better counts.
fn finish_in(game: &Game, ids: &[PlayerId]) -> Option<GreedyFinish> {
    let place = ids.iter().filter_map(|&id| game.part(id)?.place).min()?;
    let of = game.parts().filter(|(_, part)| part.place.is_some()).count();
    Some(GreedyFinish { at: game.setup.started_at, place, of })
}

/// Each player's part in the tournaments that were opened in the span.
async fn tournament_entries(
    store: &Store,
    span: &Range<UnixTime>,
) -> Result<BTreeMap<PlayerId, Vec<Entered>>, Refusal> {
    let (mut entries, mut before) = (BTreeMap::<_, Vec<_>>::new(), u32::MAX);
    while let Some(tournament) = store.tournament_up_to(before - 1).await? {
        before = tournament.id;
        let at = tournament.setup.opened_at;
        if at.unwrap_or(UnixTime::MIN) < span.start {
            break;
        }
        if at.is_some_and(|at| at >= span.end) || tournament.rounds.is_empty() {
            continue;
        }
        let places = places_in(&tournament);
        let is_ranked = tournament.is_finished() && Place::are_ranked(&places);
        for place in &places {
            let (id, number) = (place.player.id, tournament.id);
            let place = is_ranked.then_some((place.rank, places.len()));
            entries.entry(id).or_default().push(Entered {
                number,
                place,
                no_shows: no_shows(&tournament, id),
            });
        }
    }
    Ok(entries)
}

/// A forfeit at a table is among the player's results already.
fn no_shows(tournament: &Tournament, player: PlayerId) -> u32 {
    let sides = tournament.games().filter(|game| game.table.is_none()).flat_map(|game| &game.sides);
    sides
        .filter(|it| it.player == player && matches!(it.finish, Some(Finish::Forfeited(_))))
        .count() as u32
}
