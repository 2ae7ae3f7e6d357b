//! Released bytes and stored text never change.

use std::collections::BTreeSet;

use bytes::BytesMut;
use parlor_protocol::games::{GameKind, GameSettings};
use parlor_protocol::{Answer, ClientMessage, EventNumber, Move, Refusal, Request, wire};
use parlor_view::{GameInfo, without_commands};
use serde::de::{Deserializer, Visitor, value};

use crate::cases::{self, Case, Check, Message, check_every_type, encode};

#[derive(Default)]
struct Pinned {
    /// The names of the types that have been checked.
    types: BTreeSet<String>,
    faults: Vec<String>,
}

impl Check for Pinned {
    fn any<T: Message>(&mut self, name: &str) {
        for Case { json, bytes } in cases::of(name) {
            let value: T = serde_json::from_str(json).expect(json);
            assert_eq!(serde_json::to_string(&value).unwrap(), json);
            let encoded = encode(&value);
            assert_eq!(wire::decode::<T>(&encoded).unwrap(), value);
            if encoded != bytes {
                self.faults
                    .push(format!("  should be: {name} | {json} | {}", hex::encode(encoded)));
            }
        }
        self.types.insert(name.to_owned());
    }

    fn an_enum<T: Message>(&mut self, name: &str) {
        self.any::<T>(name);
        let pinned: BTreeSet<u8> = cases::of(name).map(|case| case.bytes[0]).collect();
        for variant in (0..variants::<T>()).filter(|variant| !pinned.contains(variant)) {
            self.faults.push(format!("  variant {variant} of {name} has no case"));
        }
    }
}

/// How many variants an enum has.
fn variants<T: Message>() -> u8 {
    let mut count = 0;
    let _ = T::deserialize(VariantCounter(&mut count));
    count
}

/// Reads nothing. An enum tells its deserializer of all its variants before it asks for one.
struct VariantCounter<'a>(&'a mut u8);

impl<'de> Deserializer<'de> for VariantCounter<'_> {
    type Error = value::Error;

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        variants: &[&str],
        visitor: V,
    ) -> Result<V::Value, Self::Error> {
        *self.0 = variants.len() as u8;
        visitor.visit_unit()
    }

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Self::Error> {
        panic!("it is not an enum")
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit
        unit_struct newtype_struct seq tuple tuple_struct map struct identifier ignored_any
    }
}

#[test]
fn every_message_and_variant_keeps_its_bytes_and_its_json() {
    let mut pinned = Pinned::default();
    check_every_type(&mut pinned);
    assert!(pinned.faults.is_empty(), "\n{}", pinned.faults.join("\n"));
    assert_eq!(pinned.types, cases::all().map(|(name, _)| name.to_owned()).collect());
}

#[test]
fn every_game_on_the_wire_has_a_key_at_the_menu_and_a_column_in_the_standings() {
    let games = GameKind::ALL.iter().map(|game| GameInfo::of(*game));
    let keys: BTreeSet<char> = games.clone().map(|game| game.menu_key).collect();
    assert_eq!(keys.len(), GameKind::ALL.len());
    for Case { json, .. } in cases::of("GameSettings") {
        let game: GameSettings = serde_json::from_str(json).unwrap();
        assert!(GameKind::ALL.contains(&game.kind()), "{game} is not on the menu");
    }
    assert!(!keys.contains(&'4') && !keys.contains(&'0'), "these join a table and exit");
    for game in games {
        assert!(GameSettings::CONTESTS.contains(&game.name), "{} has no column", game.name);
    }
}

#[test]
fn a_frame_is_a_big_endian_length_and_then_the_body() {
    let (table, answer) = ("KQ7M".parse().unwrap(), Answer::Amount("10".parse().unwrap()));
    let bet = Move { table, question: EventNumber(7), answer, salt: None };
    let mut frame = BytesMut::new();
    wire::put_frame(&ClientMessage::Request(Request::Move(bet)), &mut frame);
    assert_eq!(hex::encode(frame), "0000000d0100044b51374d0700fbe80300");
}

#[test]
fn no_refusal_that_a_page_can_get_speaks_of_commands() {
    use Refusal::{GreedyUnderWay, NoSuchPlayer, StillConnected, TournamentUnderWay};
    for Case { json, .. } in cases::of("Refusal") {
        let refusal: Refusal = serde_json::from_str(json).unwrap();
        let answers_an_order = matches!(
            refusal,
            NoSuchPlayer { .. } | StillConnected | TournamentUnderWay | GreedyUnderWay
        );
        let words = without_commands(&refusal);
        assert!(answers_an_order || !(words.contains('/') || words.contains("--")), "{words}");
    }
}
