//! Random play at every kind of table, as each player and a watcher are sent it.

use std::collections::BTreeSet;
use std::time::Duration;

use parlor_protocol::games::GameSettings;
use parlor_protocol::{Answer, Move, Player, Seat, Stage, Stake, Table, TableId, Terms};
use parlor_rules::{Action, Position, Shoe};
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json, to_value};

use super::*;

const PEOPLE: u32 = 5;

/// What docs/json.md says that patches do without.
const NOT_IN_A_PATCH: [(&str, &[&str]); 3] = [
    (
        "",
        &[
            "game",
            "caption",
            "lines",
            "events",
            "can",
            "cost_of_leaving",
            "cost_when_called",
            "result",
        ],
    ),
    ("/question", &["kind", "text", "answers", "up_to"]),
    ("/seats/N", &["bank", "net", "bet", "seconds_left"]),
];

fn games() -> Vec<GameSettings> {
    let games = json!([
        {"twentyone": {"seats": 3}}, {"twentyone": {"seats": 2, "dealing": "together"}},
        {"match": {"seats": 3, "rounds": 2}}, {"craps": {"seats": 3}}, {"pig": {"target": 15}},
        {"pig": {"target": 15, "computer": "hold10"}}, {"winner_stays": {"target": 10}},
    ]);
    serde_json::from_value(games).unwrap()
}

fn any_action(table: &Table, rng: &mut StdRng) -> Option<Action> {
    let id = PlayerId(rng.random_range(0..PEOPLE));
    let seat = table.seat_of(id);
    Some(match rng.random_range(0..40) {
        _ if !table.has_place_for(id) => {
            Action::Sit(Player { id, name: format!("P{}", id.0).parse().unwrap() })
        }
        0 => Action::departure(table, id, Departure::Quit)?,
        1 => Action::TimeUp(seat?),
        2 => Action::Rebuy(seat?),
        3..6 => Action::Start { seat: seat?, waited: Duration::from_secs(60) },
        _ => {
            let amount = Answer::Amount(Stake::try_from(rng.random_range(500..3000)).unwrap());
            let answers = [table.question(seat?)?.choices(), &[amount, Answer::Yes]].concat();
            let (answer, question) = (*answers.choose(rng)?, table.asked_at[seat?]);
            Action::Move(seat?, Move { table: table.code, question, answer, salt: None })
        }
    })
}

/// A new table, and the updates of its first few hundred actions.
fn random_play(game: GameSettings, seed: u64) -> (Snapshot, Vec<Update>) {
    let table = Table::new(TableId(1), "KQ7M".parse().unwrap(), game.into(), Terms::default());
    let snapshot = Snapshot { table: table.clone(), present: EventNumber(0) };
    let (mut rng, mut updates) = (StdRng::seed_from_u64(seed), Vec::new());
    let mut position = Position::new(table, Shoe::new([].into()));
    for _ in 0..200 {
        let action = any_action(&position.table, &mut rng).unwrap_or(Action::Continue);
        let Ok(step) = position.step(&action, |_| true, &mut rng) else { continue };
        let after = replace(&mut position, step.end).table.last_event;
        let table = &position.table;
        let ask = |seat| {
            let (id, question) = (table.asked_at[seat], table.question(seat)?);
            Some(Ask { seat, id, question, seconds_left: Some(60 - after.0 as u32 % 3) })
        };
        let online = table.seated().iter().filter(|_| rng.random_ratio(9, 10)).collect();
        let asks = Seat::ALL.into_iter().filter_map(ask).collect();
        updates.push(Update { after, events: step.events, asks, online });
        if table.stage == Stage::Closed {
            break;
        }
    }
    (snapshot, updates)
}

/// As a client does it.
fn apply(patch: Value, view: &mut Value) {
    let Value::Object(changes) = patch else { return *view = patch };
    for (key, change) in changes {
        match view {
            Value::Array(seats) => apply(change, &mut seats[key.parse::<usize>().unwrap()]),
            _ => apply(change, &mut view[key]),
        }
    }
}

/// A whole view leaves out some fields that are null or empty, and a patch names them.
fn without_blanks(mut view: Value) -> Value {
    match &mut view {
        Value::Array(items) => items.iter_mut().for_each(|it| *it = without_blanks(it.take())),
        Value::Object(fields) => fields.retain(|_, it| {
            *it = without_blanks(it.take());
            !it.is_null() && *it != json!([])
        }),
        _ => {}
    }
    view
}

/// As a client reads a flag that a new question or moment has left out.
fn with_flags(mut view: Value) -> Value {
    for (object, flags) in [
        ("question", &["is_automatic", "takes_salt"][..]),
        ("moment", &["is_own", "is_final", "is_a_result"]),
    ] {
        if let Some(Value::Object(fields)) = view.get_mut(object) {
            for &flag in flags {
                fields.entry(flag).or_insert(json!(false));
            }
        }
    }
    view
}

fn as_patches_have_it(mut whole: Value) -> Value {
    for (path, fields) in NOT_IN_A_PATCH {
        for seat in ["0", "1", "2", "3"] {
            if let Some(Value::Object(object)) = whole.pointer_mut(&path.replace('N', seat)) {
                object.retain(|key, _| !fields.contains(&key.as_str()));
            }
        }
    }
    for line in whole["story"].as_array_mut().unwrap() {
        *line = match line["kind"].as_str() {
            Some("play") => json!([line["event"], line["text"]]),
            kind => json!([line["event"], line["text"], kind]),
        };
    }
    without_blanks(whole)
}

fn for_each_viewer(mut check: impl FnMut(&Snapshot, &[Update], PlayerId)) {
    for (game, seed) in games().into_iter().flat_map(|game| [1, 2].map(|seed| (game, seed))) {
        let (snapshot, updates) = random_play(game, seed);
        // The last never comes to the table.
        for viewer in [0, 1, PEOPLE] {
            check(&snapshot, &updates, PlayerId(viewer));
        }
    }
}

#[test]
fn the_patched_view_is_the_whole_view() {
    let mut fields_changed = BTreeSet::new();
    for_each_viewer(|snapshot, updates, viewer| {
        let (mut stream, mut view) = (ViewStream::new(snapshot, viewer, true), Value::Null);
        let mut check = |step: &Step, events: &[Event], format: Format| {
            let Format::After(old) = format else { panic!("it asked for patches") };
            let patch = to_value(Patch { new: step, old }).unwrap();
            fields_changed
                .extend(old.iter().flat_map(|_| patch.as_object().unwrap().keys().cloned()));
            (view["headline"], view["shown_for_ms"]) = (json!(null), json!(0));
            apply(patch, &mut view);
            let whole = to_value(step.whole(events)).unwrap();
            assert_eq!(without_blanks(with_flags(view.clone())), as_patches_have_it(whole));
        };
        updates.iter().for_each(|update| stream.steps(update, &mut check).unwrap());
    });
    for rare in ["podium", "queue", "point", "dealer_note", "together", "shown_for_ms", "moment"] {
        assert!(fields_changed.contains(rare), "random play must change {rare}");
    }
}

#[test]
fn a_screen_and_a_script_are_told_the_same_story_and_end_on_the_same_view() {
    for_each_viewer(|snapshot, updates, viewer| {
        let mut streams = [true, false].map(|patches| ViewStream::new(snapshot, viewer, patches));
        for update in updates {
            let [screen, script] = streams.each_mut().map(|stream| {
                let (mut story, mut last) = (Vec::new(), None);
                let keep = |step: &Step, _: &[Event], _: Format| {
                    // The heading is the one line that a screen words in its own way.
                    story.extend(step.story.iter().skip(step.arrival.into()).cloned());
                    last = Some(step.view.clone());
                };
                stream.steps(update, keep).unwrap();
                (story, last)
            });
            assert_eq!(screen, script);
        }
    });
}
