//! History and standings as lines: in columns for a person, or as CSV for a spreadsheet.

use jiff::Timestamp;
use jiff::tz::TimeZone;
use parlor_protocol::games::GameSettings;
use parlor_protocol::view::{TIE_BREAKS, standings_note};
use parlor_protocol::{Page, Place, Played, RankedBy, Standing, Tally, Tournament, UnixTime, tidy};
use textwrap::core::display_width;

pub(crate) fn history(page: &Page<Played>, zone: &TimeZone) -> Vec<String> {
    let (Some(newest), Some(oldest)) = (page.items.first(), page.items.last()) else {
        return vec!["You have no finished games here yet.".to_owned()];
    };
    let row = |Played { number, at, result }: &Played| {
        vec![number.to_string(), local_time(*at, zone), result.to_string()]
    };
    let mut lines = columns(&["Game", "When", "Result"], page.items.iter().map(row));
    lines.push(format!(
        "To replay one: history {0}. To save it: history {0} --export FILE.",
        newest.number
    ));
    lines
        .extend(page.more.then(|| format!("For older games: history --before {}.", oldest.number)));
    lines
}

pub(crate) fn standings(standings: &[Standing], by: RankedBy) -> Vec<String> {
    if standings.is_empty() {
        return vec!["No games count yet. Finish one, and it shows here.".to_owned()];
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

pub(crate) fn standings_csv(standings: &[Standing]) -> Vec<String> {
    let counts = GameSettings::CONTESTS.iter().flat_map(|contest| {
        let contest = contest.to_lowercase().replace(' ', "_");
        ["wins", "ties", "losses"].map(|count| format!("{contest}_{count}"))
    });
    let headings = ["rank".to_owned(), "name".to_owned()].into_iter().chain(counts).collect();
    let row = |standing: &Standing| {
        let tallies = GameSettings::CONTESTS.iter().map(|contest| standing.tally(contest));
        let counts = tallies.flat_map(|Tally { wins, ties, losses }| [wins, ties, losses]);
        let rank = standing.rank.map(|rank| rank.to_string()).unwrap_or_default();
        let name = as_text(&standing.player.to_string());
        [rank, name].into_iter().chain(counts.map(|count| count.to_string())).collect()
    };
    csv([headings].into_iter().chain(standings.iter().map(row)))
}

pub(crate) fn tournament(tournament: &Tournament) -> Vec<String> {
    let headings = ["Rank", "Name", "Points", "Won", "Lost", "Opponents", "Margin", "Now"];
    let row = |place: &Place| {
        let mut row = place_cells(place, place.player.to_string());
        row.push(place.doing.to_string());
        row
    };
    let mut lines = vec![format!("Tournament: {tournament}")];
    lines.extend(columns(&headings, tournament.places.iter().map(row)));
    lines.push(TIE_BREAKS.into());
    lines
}

pub(crate) fn tournament_csv(tournament: &Tournament) -> Vec<String> {
    let headings = ["rank", "name", "points", "wins", "losses", "opponents_points", "margin"];
    let row = |place: &Place| place_cells(place, as_text(&place.player.to_string()));
    csv([headings.map(str::to_owned).to_vec()].into_iter().chain(tournament.places.iter().map(row)))
}

fn place_cells(place: &Place, name: String) -> Vec<String> {
    let Place { rank, points, games, opponents, margin, .. } = place;
    let cells: [&dyn ToString; 7] =
        [rank, &name, points, &games.wins, &games.losses, opponents, margin];
    cells.map(ToString::to_string).to_vec()
}

/// Lines up cells under their headings, by the width that they take on a screen.
pub(crate) fn columns(headings: &[&str], rows: impl Iterator<Item = Vec<String>>) -> Vec<String> {
    let rows: Vec<Vec<String>> =
        [headings.iter().map(ToString::to_string).collect()].into_iter().chain(rows).collect();
    let widest = |column| {
        rows.iter().filter_map(|row| row.get(column)).map(|cell: &String| display_width(cell)).max()
    };
    let widths: Vec<usize> = (0..headings.len()).filter_map(widest).collect();
    let line = |row: &Vec<String>| {
        let padded = |(cell, width): (&String, &usize)| {
            format!("{cell}{}", " ".repeat(width + 2 - display_width(cell)))
        };
        row.iter().zip(&widths).map(padded).collect::<String>().trim_end().to_owned()
    };
    rows.iter().map(line).collect()
}

pub(crate) fn csv(rows: impl IntoIterator<Item = Vec<String>>) -> Vec<String> {
    let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(Vec::new());
    rows.into_iter().try_for_each(|row| writer.write_record(row)).expect("memory takes any write");
    let bytes = writer.into_inner().expect("memory takes any write");
    String::from_utf8_lossy(&bytes).lines().map(str::to_owned).collect()
}

/// Someone's words as a cell that no spreadsheet takes for a formula.
pub(crate) fn as_text(words: &str) -> String {
    // Some read a semicolon as the end of a cell, so what follows one needs the same care.
    let guarded = |part: &str| match tidy(part).starts_with(['=', '+', '-', '@']) {
        true => format!("'{part}"),
        false => part.to_owned(),
    };
    words.split(';').map(guarded).collect::<Vec<_>>().join(";")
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
    fn no_name_becomes_a_formula() {
        let names = ["=1+1", "+1", "-1", "@SUM(A1)", "＝1", "a;=1", "Ann, \"A\"", "Jo-Jo"];
        let lines = csv(names.map(|name| vec![as_text(name)]));
        let cells =
            ["'=1+1", "'+1", "'-1", "'@SUM(A1)", "'＝1", "a;'=1", r#""Ann, ""A""""#, "Jo-Jo"];
        assert_eq!(lines, cells);
    }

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
