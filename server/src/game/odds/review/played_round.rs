use parlor_protocol::games::{Game, GameEvent};
use parlor_protocol::{Event, Record, Seat};

/// One round, and where the player sat in it.
pub(super) struct PlayedRound<'a> {
    pub(super) record: &'a Record,
    pub(super) seat: Seat,
}

impl PlayedRound<'_> {
    /// Each event of the game, between the states before and after it.
    pub(super) fn plays(&self) -> impl Iterator<Item = (Game, GameEvent, Game)> {
        let mut table = self.record.start.clone();
        let steps = self.record.events.iter().map_while(move |event| {
            let before = table.game.clone();
            table.apply(event).ok()?;
            Some((before, event, table.game.clone()))
        });
        steps.filter_map(|(before, event, after)| match *event {
            Event::Play(play) => Some((before, play, after)),
            _ => None,
        })
    }

    pub(super) fn has_result(&self) -> bool {
        let mut outcomes = self.plays().flat_map(|(before, play, _)| before.outcomes(play));
        outcomes.any(|(seat, _)| seat == self.seat)
    }

    pub(super) fn is_their_first(&self) -> bool {
        self.record.start.occupants[self.seat].as_ref().is_some_and(|it| it.last_outcome.is_none())
    }
}
