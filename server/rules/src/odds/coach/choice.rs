//! A player's moves, kept so briefly that a whole term's can be judged at once.

use parlor_protocol::games::twentyone::LIMIT;
use parlor_protocol::games::twentyone_match::DEALT_TO;
use parlor_protocol::games::{Game, GameEvent, pig, twentyone};
use parlor_protocol::{Event, PlayerId, Record, Seat, Table};

use crate::odds::spot::Spot;

/// One roll, hold, hit or stand. A figure over 255 is kept as 255. It can come only in a game
/// whose target is too high to solve, and whose moves are never judged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Choice {
    pub(super) mine: u8,
    pub(super) theirs: u8,
    /// That of the turn at Pig, or of the hand.
    pub(super) total: u8,
    /// It was a roll or a hit.
    pub(super) goes_on: bool,
    pub(super) is_by_the_clock: bool,
}

/// A player's moves in one round. The bytes are stored, so their meaning never changes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Choices(pub Vec<u8>);

impl Choices {
    /// Those of each of `players`, as far as the record goes.
    pub fn in_record(record: &Record, players: &[PlayerId]) -> Vec<Self> {
        let (mut all, mut table) = (vec![Self::default(); players.len()], record.start.clone());
        for event in &record.events {
            if let Some((player, choice)) = choice_in(event, &table)
                && let Some(at) = players.iter().position(|&it| it == player)
            {
                all[at].push(choice);
            }
            if table.apply(event).is_err() {
                break;
            }
        }
        all
    }

    pub(super) fn push(
        &mut self,
        Choice { mine, theirs, total, goes_on, is_by_the_clock }: Choice,
    ) {
        self.0.extend([mine, theirs, total, u8::from(goes_on) | u8::from(is_by_the_clock) << 1]);
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = Choice> {
        self.0.as_chunks().0.iter().map(|&[mine, theirs, total, flags]| Choice {
            mine,
            theirs,
            total,
            goes_on: flags & 1 != 0,
            is_by_the_clock: flags & 2 != 0,
        })
    }

    /// The most that one turn of Pig has added to the score. `won_with` is the score that won the game.
    pub(crate) fn biggest_turn(&self, won_with: Option<u16>) -> Option<u16> {
        let held = self.iter().filter(|it| !it.goes_on).map(|it| u16::from(it.total));
        let last = self.iter().last().filter(|it| it.mine < u8::MAX);
        let winning = won_with.zip(last).map(|(score, it)| score.saturating_sub(it.mine.into()));
        held.chain(winning).max()
    }

    /// Whether the clock made every move, so that the player was not really there.
    pub fn are_all_by_the_clock(&self) -> bool {
        !self.0.is_empty() && self.iter().all(|it| it.is_by_the_clock)
    }
}

fn choice_in(event: &Event, before: &Table) -> Option<(PlayerId, Choice)> {
    let &Event::Play(event) = event else { return None };
    let at_pig =
        |seat| Some((seat, Spot::of(before.game.pig()?).map(|it| [it.mine, it.theirs, it.turn])?));
    let at_cards = |seat| Some((seat, [0, 0, total_with_a_choice(&before.game, seat)?]));
    let ((seat, figures), goes_on) = match event {
        GameEvent::Pig(pig::Event::Rolled { seat, .. }) => (at_pig(seat)?, true),
        GameEvent::Pig(pig::Event::Held { seat }) => (at_pig(seat)?, false),
        GameEvent::TwentyOne(twentyone::Event::Drew { seat, .. }) => (at_cards(seat)?, true),
        GameEvent::TwentyOne(twentyone::Event::Stood { seat }) => (at_cards(seat)?, false),
        _ => return None,
    };
    let mover = before.occupants[seat].as_ref().filter(|it| !it.gone)?;
    let [mine, theirs, total] = figures.map(|it| u8::try_from(it).unwrap_or(u8::MAX));
    Some((
        mover.player.id,
        Choice { mine, theirs, total, goes_on, is_by_the_clock: mover.time_outs > 0 },
    ))
}

/// The first cards are dealt unasked, and 21 stands by itself.
pub(in crate::odds) fn total_with_a_choice(game: &Game, seat: Seat) -> Option<u16> {
    let first = if matches!(game, Game::Match(_)) { DEALT_TO } else { 1 };
    Some(game.hands()?.players[seat].as_ref()?.hand.total())
        .filter(|it| (first..LIMIT).contains(it))
}
