//! What has changed between two views, in the manner of a JSON merge patch.
//!
//! An object has only the fields that differ, and anything else replaces what was there. The seats
//! are patched too, by an object whose keys are their places in the list.
//!
//! The views are compared as Rust values. Making JSON of both first would cost more than a move does.

use parlor_protocol::EventNumber;
use parlor_view::{Centre, Holding, LineKind, Moment, Prompt, SeatView, StoryLine, TableView};
use serde::ser::{Serialize, SerializeMap, Serializer};

use super::step::Step;

/// What turns `old` into `new`. With no `old`, that is every field.
pub(crate) struct Patch<'a, T> {
    pub(super) new: &'a T,
    pub(super) old: Option<&'a T>,
}

trait Fields {
    fn write_changes<M: SerializeMap>(&self, old: Option<&Self>, map: &mut M) -> Written<M>;
}

type Written<M> = Result<(), <M as SerializeMap>::Error>;

/// Gives each field to one of the functions below. The compiler notices one that is left out.
macro_rules! fields {
    ($type:ident { $($write:ident: $($field:ident),+;)+ }) => {
        impl Fields for $type {
            fn write_changes<M: SerializeMap>(&self, old: Option<&Self>, map: &mut M) -> Written<M> {
                let Self { $($($field),+),+ } = self;
                $($($write(map, stringify!($field), Patch { new: $field, old: old.map(|it| &it.$field) })?;)+)+
                Ok(())
            }
        }
    };
}

// What is omitted is for terminals and scripts, and most of it says again what other fields do.
fields!(Step {
    flattened: view;
    repeated: story;
    replaced: arrival, rules, drew;
    unless_blank: headline, shown_for_ms;
    omitted: can;
});
fields!(TableView {
    replaced: code, title, friendly_title, short_title, game_kind, target, rehearsal, is_in_a_tournament, stage, you,
        watching, queue, podium, offers, together, warning, status, how_it_starts, kept_waiting,
        outcome, eager, position;
    patched: seats, question, moment;
    flattened: centre;
    omitted: game, own, cost_of_leaving, cost_when_called, result;
});
fields!(Centre {
    replaced: dice, earlier_dice, risk, dealer, dealer_note, point, explanation, progress, standing;
    omitted: caption;
});
fields!(SeatView {
    replaced: id, name, nickname, is_bot, presence, absence, opener, asked;
    flattened: holding;
    omitted: seat, is_awaited, seconds_left;
});
fields!(Holding {
    replaced: active, verdict, hand, faced, purse, stake, score, turn_total, note, place, need,
        moment, badge;
    omitted: bank, net, bet;
});
fields!(Prompt {
    replaced: id, title, in_full, choices;
    blank_at_first: amount, is_automatic, takes_salt, seconds_left;
    omitted: kind, text, answers, up_to;
});
fields!(Moment {
    replaced: kind, title, seat, event;
    blank_at_first: is_own, is_final, is_a_result, points;
});

impl Step {
    /// Lets go of what the next patch will not look at. In a busy room, memory that is kept until
    /// the next move has left the processor's cache by then, and is slow to free.
    pub(super) fn into_basis(mut self) -> Self {
        let TableView { centre, question, .. } = &mut self.view;
        (self.story, centre.caption) = Default::default();
        question.iter_mut().for_each(|it| it.text = String::new());
        self
    }
}

fn replaced<M, T>(map: &mut M, name: &str, patch: Patch<T>) -> Written<M>
where
    M: SerializeMap,
    T: PartialEq + Serialize,
{
    if patch.is_empty() { Ok(()) } else { map.serialize_entry(name, patch.new) }
}

/// An object that is new does without the fields that are null or false.
fn blank_at_first<M, T>(map: &mut M, name: &str, patch: Patch<T>) -> Written<M>
where
    M: SerializeMap,
    T: Default + PartialEq + Serialize,
{
    replaced(map, name, Patch { new: patch.new, old: patch.old.or(Some(&T::default())) })
}

/// For what belongs to one step, and does not carry over to the next.
fn unless_blank<M, T>(map: &mut M, name: &str, patch: Patch<T>) -> Written<M>
where
    M: SerializeMap,
    T: Default + PartialEq + Serialize,
{
    blank_at_first(map, name, Patch { new: patch.new, old: None })
}

fn repeated<'a, M, T>(map: &mut M, name: &str, patch: Patch<'a, T>) -> Written<M>
where
    M: SerializeMap,
    Patch<'a, T>: Serialize,
{
    map.serialize_entry(name, &patch)
}

fn patched<'a, M, T>(map: &mut M, name: &str, patch: Patch<'a, T>) -> Written<M>
where
    M: SerializeMap,
    T: PartialEq,
    Patch<'a, T>: Serialize,
{
    if patch.is_empty() { Ok(()) } else { map.serialize_entry(name, &patch) }
}

fn flattened<M: SerializeMap>(map: &mut M, _name: &str, patch: Patch<impl Fields>) -> Written<M> {
    patch.new.write_changes(patch.old, map)
}

fn omitted<M: SerializeMap, T>(_map: &mut M, _name: &str, _patch: Patch<T>) -> Written<M> {
    Ok(())
}

impl<T: PartialEq> Patch<'_, T> {
    fn is_empty(&self) -> bool {
        self.old == Some(self.new)
    }
}

impl<T: Fields> Serialize for Patch<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        self.new.write_changes(self.old, &mut map)?;
        map.end()
    }
}

impl<T: Fields> Serialize for Patch<'_, Option<T>> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let old = self.old.and_then(Option::as_ref);
        self.new.as_ref().map(|new| Patch { new, old }).serialize(serializer)
    }
}

impl Serialize for Patch<'_, Vec<Option<SeatView>>> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Some(old) = self.old.filter(|old| old.len() == self.new.len()) else {
            return serializer.collect_seq(self.new.iter().map(|new| Patch { new, old: None }));
        };
        let seats = self.new.iter().zip(old).map(|(new, old)| Patch { new, old: Some(old) });
        serializer.collect_map(seats.enumerate().filter(|(_, seat)| !seat.is_empty()))
    }
}

/// Nearly every patch has a line of the story, so a line goes without the names of its fields.
impl Serialize for Patch<'_, Vec<StoryLine>> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(serde::Serialize)]
        struct Line<'a>(
            EventNumber,
            &'a str,
            #[serde(skip_serializing_if = "Option::is_none")] Option<LineKind>,
        );
        serializer.collect_seq(self.new.iter().map(|StoryLine { kind, text, event }| {
            Line(*event, text, Some(*kind).filter(|&kind| kind != LineKind::Play))
        }))
    }
}
