use std::collections::BTreeMap;
use std::time::Duration;

use parlor_protocol::{
    Departure, Event, EventNumber, Outcome, PlayerId, Question, Seed, Stage, Table, TableId,
};
use rusqlite::{Connection, OptionalExtension};
use serde::Deserialize;
use tokio::time::Instant;

use crate::answers::{Answers, QuestionKey};
use crate::draws::Draws;
use crate::greedy::StoredGames;
use crate::money::MoneyCheck;
use crate::rows::rows;
use crate::trace::{CoveragePoint, Trace};

/// What the database holds, read back after every commit. All else is judged against this.
pub(crate) struct Oracle {
    tables: BTreeMap<TableId, History>,
    rows_read: i64,
    pub(crate) answers: Answers,
    pub(crate) greedy: StoredGames,
    pub(crate) is_paused: bool,
    /// After a sleep, everyone has a whole turn's time again, and after a pause a few seconds.
    no_time_outs_before: Instant,
}

struct History {
    events: Vec<Event>,
    /// The table before each event, and after the last.
    states: Vec<Table>,
    money: MoneyCheck,
    draws: Draws,
}

#[derive(Deserialize)]
struct Checkpoint {
    table: Table,
    shoe: Shoe,
}

#[derive(Deserialize)]
struct Shoe {
    seed: Seed,
}

/// Lists new events in the order of their commits, so that none is read twice.
const JOURNAL: &str = "
    CREATE TEMP TABLE journal (table_id, number, event);
    CREATE TEMP TRIGGER added AFTER INSERT ON steps BEGIN
        INSERT INTO journal
        SELECT new.table_id, new.after + 1 + key, new.events -> key FROM json_each(new.events);
    END;";

impl Oracle {
    pub(crate) fn new(sql: &Connection) -> Self {
        sql.execute_batch(JOURNAL).expect("the journal fits the schema");
        Self {
            tables: BTreeMap::new(),
            rows_read: 0,
            answers: Answers::default(),
            greedy: StoredGames::new(sql),
            is_paused: false,
            no_time_outs_before: Instant::now(),
        }
    }

    pub(crate) fn allow_no_time_outs_for(&mut self, time: Duration) {
        self.no_time_outs_before = self.no_time_outs_before.max(Instant::now() + time);
    }

    /// Reads and checks the events that the server has stored since the last call.
    pub(crate) fn catch_up(&mut self, sql: &Connection, generation: u32, trace: &mut Trace) {
        self.greedy.catch_up(sql, self.is_paused, trace);
        let query = "SELECT * FROM journal WHERE rowid > ?1 ORDER BY rowid";
        for (id, number, json) in rows::<(u32, u32, String)>(sql, query, [self.rows_read]) {
            let id = TableId(id);
            self.rows_read += 1;
            trace.note(format_args!("stored at table {}: {number} {json}", id.0));
            let event = serde_json::from_str(&json).expect("a stored event can be read");
            let history =
                self.tables.entry(id).or_insert_with(|| History::new(checkpoint(sql, id)));
            assert_eq!(number as usize, history.states.len(), "the stored events have a gap");

            let began = matches!(event, Event::RoundBegan { .. });
            let seed = began.then(|| checkpoint(sql, id)).flatten().map(|it| it.shoe.seed);
            let before = &history.states[history.events.len()];
            trace.count(CoveragePoint::StoredEvent);
            CoveragePoint::of(&event, before).into_iter().for_each(|point| trace.count(point));
            self.answers.check(&event, before);
            let is_early = Instant::now() < self.no_time_outs_before;
            assert!(!(is_early && is_a_time_out(&event, before)), "it came too soon: {event:?}");
            assert!(!(self.is_paused && is_play(&event, before)), "a pause let through {event:?}");
            history.draws.check(&event, before, seed, generation, trace);
            history.push(event);
        }
    }

    /// The table as it stood after an event that someone has been told of.
    pub(crate) fn table_at(&self, id: TableId, number: EventNumber) -> &Table {
        let stored = self.tables.get(&id).and_then(|it| it.states.get(number.0 as usize));
        stored.unwrap_or_else(|| panic!("{number:?} of {id:?} was seen before it was stored"))
    }

    /// The events after `after`, up to and including `last`.
    pub(crate) fn events(&self, id: TableId, after: EventNumber, last: EventNumber) -> &[Event] {
        &self.tables[&id].events[after.0 as usize..last.0 as usize]
    }

    pub(crate) fn open_tables(&self) -> impl Iterator<Item = &Table> {
        let latest = self.tables.values().filter_map(|history| history.states.last());
        latest.filter(|table| table.stage != Stage::Closed)
    }

    /// How each game at a tournament's table has ended, for each of its players.
    pub(crate) fn tournament_outcomes(&self) -> BTreeMap<(TableId, PlayerId), Outcome> {
        let states = self.tables.values().flat_map(|history| &history.states);
        let seats = states.filter(|table| table.is_in_a_tournament()).flat_map(|table| {
            table.occupants.taken().map(|(_, it)| ((table.id, it.player.id), it.last_outcome))
        });
        seats.filter_map(|(seat, outcome)| Some((seat, outcome?))).collect()
    }

    /// Whom each stored event has given a result, once for each result.
    pub(crate) fn players_with_a_result(&self) -> Vec<PlayerId> {
        let mut players = Vec::new();
        for (event, before) in self.tables.values().flat_map(|it| it.events.iter().zip(&it.states))
        {
            let &Event::Play(play) = event else { continue };
            let seats = before.game.outcomes(play).into_iter().map(|(seat, _)| seat);
            players
                .extend(seats.filter_map(|seat| Some(before.occupants[seat].as_ref()?.player.id)));
        }
        players
    }

    /// Whether a question still waits for its answer.
    pub(crate) fn is_open(&self, QuestionKey { table, player, question }: QuestionKey) -> bool {
        let Some(table) = self.table_of(player).filter(|it| it.id == table) else { return false };
        table.seat_of(player).is_some_and(|seat| table.asked_at[seat] == question)
    }

    pub(crate) fn table_of(&self, player: PlayerId) -> Option<&Table> {
        let mut tables = self.open_tables().filter(|table| table.has_place_for(player));
        let table = tables.next();
        assert!(tables.next().is_none(), "{player:?} sits at two tables");
        table
    }
}

impl History {
    fn new(first: Option<Checkpoint>) -> Self {
        let Table { id, code, settings, terms, .. } =
            first.expect("a first save has a checkpoint").table;
        let states = vec![Table::new(id, code, settings, terms)];
        Self { events: Vec::new(), states, money: MoneyCheck::default(), draws: Draws::default() }
    }

    fn push(&mut self, event: Event) {
        let mut table = self.states[self.events.len()].clone();
        table.apply(&event).expect("a stored event fits its table");
        self.money.check(&event, &table);
        self.states.push(table);
        self.events.push(event);
    }
}

/// The house may still finish what it had begun, or answer for someone who leaves.
fn is_play(event: &Event, before: &Table) -> bool {
    match *event {
        Event::TimedOut { .. } | Event::Left { why: Departure::Absent, .. } => true,
        Event::Salted { .. } | Event::Stayed { .. } => true,
        // A tournament that has begun to seat a game finishes doing so.
        Event::SatDown { ref player, .. } => {
            !before.has_place_for(player.id) && !before.is_in_a_tournament()
        }
        _ => false,
    }
}

/// No one waits for a player who is away already.
fn is_a_time_out(event: &Event, before: &Table) -> bool {
    match *event {
        Event::TimedOut { seat } => !before.is_away(seat),
        Event::Left { seat, why: Departure::Absent } => {
            let is_at_once =
                before.is_in_a_tournament() || before.question(seat) == Some(Question::Rematch);
            !(before.is_away(seat) && is_at_once)
        }
        _ => false,
    }
}

fn checkpoint(sql: &Connection, id: TableId) -> Option<Checkpoint> {
    let query = sql.prepare_cached("SELECT checkpoint FROM open_tables WHERE id = ?1");
    let json = query.and_then(|mut it| it.query_one([id.0], |row| row.get::<_, String>(0)));
    let json = json.optional().expect("the checkpoints can be read")?;
    Some(serde_json::from_str(&json).expect("a stored checkpoint can be read"))
}
