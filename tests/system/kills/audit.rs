//! Holds what a player typed and saw against what the server stored.

use parlor_protocol::{Event, Net, Stake, Table};
use parlor_view::Narrate;
use rusqlite::Connection;

use super::player::Transcript;

/// The open tables, oldest first.
pub(super) fn open_tables(database: &Connection) -> Vec<Table> {
    read_json(database, "SELECT checkpoint -> 'table' FROM open_tables ORDER BY id")
}

/// A table's stored events from the very first, as a player would read them.
pub(super) fn story(database: &Connection, table: &Table) -> Vec<String> {
    let query = format!("SELECT event FROM events WHERE table_id = {} ORDER BY number", table.id.0);
    let mut table = Table::new(table.id, table.code, table.settings, table.terms.clone());
    let mut story = Vec::new();
    for event in read_json::<Event>(database, &query) {
        story.extend(table.tell(&event).into_iter().filter(|line| is_play(line)));
        table.apply(&event).expect("each stored event follows from those before it");
    }
    story
}

/// Gives the number of lines of play that the player saw.
pub(super) fn check(transcript: &Transcript, story: &[String]) -> usize {
    each_answer_counted_once(transcript, story);
    the_money_adds_up(transcript, story);
    all_that_was_seen_is_stored(transcript, story)
}

/// Everyone at a table is held against the same story, and so against each other.
fn all_that_was_seen_is_stored(
    Transcript { name, output, .. }: &Transcript,
    story: &[String],
) -> usize {
    let (mut rest, mut count) = (story, 0);
    // Someone who comes back in a later round is told who is there. No other gap is allowed.
    for stretch in output.split("\nAt the table: ") {
        let seen: Vec<&str> = stretch.lines().skip(1).filter(|line| is_play(line)).collect();
        let start = (0..rest.len()).find(|&at| rest[at..].iter().take(seen.len()).eq(&seen));
        let start = start.unwrap_or_else(|| panic!("{name} saw what was not stored:\n{stretch}"));
        rest = &rest[start + seen.len()..];
        count += seen.len();
    }
    count
}

fn each_answer_counted_once(Transcript { name, answers, .. }: &Transcript, story: &[String]) {
    let typed = |start| answers.iter().filter(move |answer| answer.starts_with(start));
    let stored = |verb| said_of(name, verb, story);
    assert_eq!(typed("$").map(String::as_str).collect::<Vec<_>>(), stored("bets"), "{name}'s bets");
    assert_eq!(typed("hold").count(), stored("holds:").len(), "{name}'s holds");
    // A bet brings the first card, and 21 stands by itself.
    let stands = stored("stands on").into_iter().filter(|&total| total != "21");
    assert_eq!(typed("stand").count(), stands.count(), "{name}'s stands");
    if let cards @ 1.. = stored("draws").len() {
        assert_eq!(typed("$").count() + typed("hit").count(), cards, "{name}'s cards");
    }
}

fn the_money_adds_up(Transcript { name, output, .. }: &Transcript, story: &[String]) {
    let amounts =
        |verb| said_of(name, verb, story).into_iter().filter_map(|it| it.parse::<Stake>().ok());
    if amounts("bets").next().is_none() {
        return;
    }
    let results = amounts("wins").map(Stake::gained).chain(amounts("loses").map(Stake::lost));
    let net = format!("Net: {}.", results.fold(Net::ZERO, Net::plus));
    let last_word = output.lines().rfind(|line| line.starts_with(name) && line.contains("Net: "));
    assert!(last_word.is_some_and(|line| line.ends_with(&net)), "{last_word:?}, and not {net}");
}

/// What follows `name` and `verb`, in each sentence that starts with them.
fn said_of<'a>(name: &str, verb: &str, story: &'a [String]) -> Vec<&'a str> {
    let start = format!("{name} {verb} ");
    story.iter().filter_map(|line| line.strip_prefix(&start)?.strip_suffix('.')).collect()
}

/// Whether a line tells of the game, and not of a link or a question.
fn is_play(line: &str) -> bool {
    let players = super::TABLES.iter().flat_map(|(_, names)| names.iter());
    let mut subjects = players.chain(&["Dealer", "Computer", "The point", "--"]);
    subjects.any(|subject| line.starts_with(subject))
        && !line.contains("lost the link")
        && !line.contains("reconnected")
}

fn read_json<T: serde::de::DeserializeOwned>(database: &Connection, query: &str) -> Vec<T> {
    let mut query = database.prepare(query).expect("the query fits the stored format");
    let rows = query.query_map([], |row| row.get::<_, String>(0)).expect("the query runs");
    rows.map(|json| serde_json::from_str(&json.expect("it is text")).expect("it is JSON")).collect()
}
