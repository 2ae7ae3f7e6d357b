//! Whatever a peer sends, the worst that comes of it is an error.

use parlor_protocol::games::{Game, GameEvent};
use parlor_protocol::{Answer, Event, Goodbye, Seat, Stake, Table, wire};
use parlor_view::Narrate;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::cases::{self, Case, Check, Message, check_every_type, encode};

/// The largest number of each width, as a varint.
const EXTREMES: [&[u8]; 4] = [
    &[0xff],
    &[0xfb, 0xff, 0xff],
    &[0xfc, 0xff, 0xff, 0xff, 0xff],
    &[0xfd, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff],
];

/// Damages a good body in one place. That gets much deeper into a decoder than noise does.
fn damage(body: &[u8], rng: &mut StdRng) -> Vec<u8> {
    let start = rng.random_range(0..body.len());
    let end = body.len().min(start + [1, 1, 1, 3, 5].choose(rng).unwrap());
    let patch = match rng.random_range(0..4) {
        0 => vec![rng.random_range(0..4)],
        1 => vec![rng.random_range(0..25)],
        2 => EXTREMES.choose(rng).unwrap().to_vec(),
        _ => (0..rng.random_range(0..12)).map(|_| rng.random()).collect(),
    };
    [&body[..start], &patch, &body[end..]].concat()
}

/// `value` after as much damage as still decodes, in so many tries.
fn distort<T: Message>(value: T, tries: usize, rng: &mut StdRng) -> T {
    (0..tries).fold(value, |value, _| wire::decode(&damage(&encode(&value), rng)).unwrap_or(value))
}

fn golden<T: Message>(name: &str) -> impl Iterator<Item = T> {
    cases::of(name).map(|case| wire::decode(&case.bytes).unwrap())
}

struct Damaged(StdRng);

impl Check for Damaged {
    fn any<T: Message>(&mut self, name: &str) {
        for Case { bytes, .. } in cases::of(name) {
            for _ in 0..300 {
                if let Ok(value) = wire::decode::<T>(&damage(&bytes, &mut self.0)) {
                    assert_eq!(wire::decode::<T>(&encode(&value)).unwrap(), value);
                }
            }
        }
    }
}

#[test]
fn damaged_bytes_are_refused_or_give_a_value_that_survives_the_wire() {
    check_every_type(&mut Damaged(StdRng::seed_from_u64(1)));
}

struct WrongLength;

impl Check for WrongLength {
    fn any<T: Message>(&mut self, name: &str) {
        for Case { json, bytes, .. } in cases::of(name) {
            assert!(
                (0..bytes.len()).all(|cut| wire::decode::<T>(&bytes[..cut]).is_err()),
                "{json}"
            );
            assert!(wire::decode::<T>(&[&bytes[..], &[0]].concat()).is_err(), "{json}");
        }
    }
}

#[test]
fn a_body_that_is_cut_short_or_runs_on_is_refused() {
    check_every_type(&mut WrongLength);
}

#[test]
fn an_announced_length_is_not_believed() {
    let malformed_with_endless_text = [&[2], EXTREMES[3]].concat();
    assert!(wire::decode::<Goodbye>(&malformed_with_endless_text).is_err());
}

#[test]
fn a_value_out_of_range_does_not_decode() {
    assert!(wire::decode::<Seat>(&[4]).is_err());
    for cents in [0, Stake::MAX.money().cents() + 1] {
        assert!(wire::decode::<Answer>(&[vec![0], encode(&cents)].concat()).is_err());
    }
}

/// All that a client would show of `event` and of the table that it finds.
fn words(table: &Table, event: &Event) -> Vec<String> {
    let mut words = table.tell(event);
    words.push(table.heading());
    for seat in Seat::ALL {
        words.extend(table.tell_last_result(seat));
        words.extend(table.cost_of_leaving(seat).map(String::from));
    }
    words
}

#[test]
fn any_table_and_events_that_decode_can_be_told_and_applied() {
    let plays = golden("TwentyOneEvent")
        .map(GameEvent::TwentyOne)
        .chain(golden("PigEvent").map(GameEvent::Pig))
        .chain(golden("CrapsEvent").map(GameEvent::Craps));
    let events: Vec<Event> = plays.map(Event::Play).chain(golden("Event")).collect();
    let sound: Table = golden("Table").next().unwrap();
    let rng = &mut StdRng::seed_from_u64(2);
    for game in golden::<Game>("Game") {
        for _ in 0..300 {
            let game = distort(game.clone(), 30, rng);
            let mut table = distort(Table { game, ..sound.clone() }, 20, rng);
            for _ in 0..40 {
                let event =
                    distort(events.choose(rng).unwrap().clone(), rng.random_range(0..3), rng);
                assert!(!words(&table, &event).concat().contains(char::is_control));
                let next = table.last_event.plus(1);
                assert!(table.apply(&event).is_err() || table.last_event == next);
            }
        }
    }
}
