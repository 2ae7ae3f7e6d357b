//! History and standings as lines: in columns for a person, or as CSV for a spreadsheet.

use jiff::Timestamp;
use jiff::tz::TimeZone;
use parlor_protocol::games::GameSettings;
use parlor_protocol::{
    Page, Played, PlayerId, RankedBy, Standing, TournamentListing, TournamentReport, UnixTime,
};
use parlor_view::{
    Cell, PlaceView, Sheet, TournamentView, columns, describe_result, standings_note,
    tournament_outcome,
};

pub fn history(page: &Page<Played>, zone: &TimeZone, can_export: bool) -> Vec<String> {
    let (Some(newest), Some(oldest)) = (page.items.first(), page.items.last()) else {
        return vec!["You have no finished games here yet.".to_owned()];
    };
    let row = |Played { number, at, result }: &Played| {
        vec![number.to_string(), local_time(*at, zone), describe_result(result, result.game)]
    };
    let mut lines = columns(&["Game", "When", "Result"], page.items.iter().map(row));
    let game = newest.number;
    let export = can_export.then(|| format!(" To save it: history {game} --export FILE."));
    lines.push(format!("To replay one: history {game}.{}", export.unwrap_or_default()));
    lines
        .extend(page.more.then(|| format!("For older games: history --before {}.", oldest.number)));
    lines
}

/// Why nothing counts from `since` on, if that is plain from the date.
pub fn fault_of_start(since: Option<UnixTime>) -> Option<&'static str> {
    let fault = "The date after --since is in the future, so nothing counts. Give an earlier one.";
    (since > Some(Timestamp::now().as_second())).then_some(fault)
}

pub fn standings(standings: &[Standing], by: RankedBy, since: Option<UnixTime>) -> Vec<String> {
    if standings.is_empty() {
        let none_yet = match since {
            Some(_) => "No games count since then.",
            None => "No games count yet. Finish one, and it shows here.",
        };
        return vec![fault_of_start(since).unwrap_or(none_yet).to_owned()];
    }
    let row = |standing: &Standing| {
        let tally = |contest| Some(standing.tally(contest)).filter(|tally| !tally.is_empty());
        let tallies = GameSettings::CONTESTS.iter().map(|contest| or_dash(tally(contest)));
        [or_dash(standing.rank), standing.player.to_string()].into_iter().chain(tallies).collect()
    };
    let headings: Vec<&str> = [&["Rank", "Name"], GameSettings::CONTESTS].concat();
    let mut lines = columns(&headings, standings.iter().map(row));
    lines.push(standings_note(by).into());
    lines
}

pub fn tournament(report: &TournamentReport, viewer: &[PlayerId]) -> Vec<String> {
    let view = TournamentView::of(report, viewer);
    let (points, tie_breaks) = view.columns.split_at(1);
    let headings = [&["Rank", "Name"], points, &["Won", "Lost"], tie_breaks, &["Now"]].concat();
    let row = |PlaceView { place, shown_rank, figures, absence, unplayed, .. }: &PlaceView| {
        let mut row = vec![shown_rank.clone(), place.player.to_string()];
        row.extend_from_slice(figures);
        row.splice(3..3, [place.games.wins, place.games.losses].map(|it| it.to_string()));
        let doing = absence.clone().unwrap_or(place.doing.to_string());
        let unplayed = unplayed.as_ref().map_or(String::new(), |it| format!(" ({it})"));
        row.push((doing + &unplayed).trim().to_owned());
        row
    };
    let mut lines = vec![format!("Tournament: {}", view.heading)];
    lines.extend(
        view.sentence.filter(|_| view.is_following).or(view.wait.headline).map(|it| it.to_string()),
    );
    if !view.places.is_empty() {
        lines.extend(columns(&headings, view.places.iter().map(row)));
    }
    let newcomers: Vec<&str> = view.newcomers.iter().map(|it| it.name.as_str()).collect();
    if !newcomers.is_empty() {
        lines.push(format!(
            "{} ({}): {}.",
            view.newcomers_title,
            newcomers.len(),
            newcomers.join(", ")
        ));
    }
    lines.push(view.note);
    lines
}

pub fn tournaments(listings: &[TournamentListing], zone: &TimeZone) -> Vec<String> {
    let Some(newest) = listings.first() else {
        return vec!["This room has had no tournament yet.".to_owned()];
    };
    let mut lines = tournament_columns(listings, zone);
    lines.push(format!(
        "To see one: tournament {0}. For a spreadsheet: tournament {0} --csv.",
        newest.info.number
    ));
    lines
}

pub fn tournament_columns(listings: &[TournamentListing], zone: &TimeZone) -> Vec<String> {
    let row = |listing: &TournamentListing| {
        let (info, outcome) = (listing.info, tournament_outcome(listing));
        let opened = or_dash(info.opened_at.map(|at| local_time(at, zone)));
        vec![info.number.to_string(), opened, format!("{info}: {outcome}")]
    };
    columns(&["No.", "Opened", "Tournament"], listings.iter().map(row))
}

pub fn tournaments_sheet(listings: &[TournamentListing], zone: &TimeZone) -> Sheet {
    let row = |listing @ TournamentListing { info, .. }: &TournamentListing| {
        let opened = info.opened_at.map_or(Cell::EMPTY, |at| Cell::Text(local_time(at, zone)));
        vec![
            Cell::number(info.number),
            opened,
            Cell::text(info),
            Cell::Text(tournament_outcome(listing)),
        ]
    };
    Sheet::new(["number", "opened", "tournament", "outcome"], listings.iter().map(row))
}

fn local_time(time: UnixTime, zone: &TimeZone) -> String {
    let local = Timestamp::from_second(time).map(|time| time.to_zoned_datetime(zone.clone()));
    or_dash(local.ok().map(|time| time.strftime("%Y-%m-%d %H:%M").to_string()))
}

fn or_dash(value: Option<impl ToString>) -> String {
    value.map_or("-".to_owned(), |value| value.to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_line_up_around_wide_letters() {
        let rows = [["美咲", "1"], ["Al", "22"]].map(|row| row.map(str::to_owned).to_vec());
        assert_eq!(columns(&["Who", "N"], rows.into_iter()), ["Who   N", "美咲  1", "Al    22"]);
    }

    #[test]
    fn a_time_is_shown_in_the_zone_that_is_given() {
        assert_eq!(
            local_time(1_768_487_400, &TimeZone::fixed(jiff::tz::offset(2))),
            "2026-01-15 16:30"
        );
    }
}
