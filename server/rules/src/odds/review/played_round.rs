use parlor_protocol::games::{Game, GameEvent};
use parlor_protocol::{Event, Outcome, Record, Seat};

/// One round, and where the player sat in it.
pub(super) struct PlayedRound<'a> {
    pub(super) record: &'a Record,
    pub(super) seat: Seat,
}

/// An event of the game, between the states before and after it.
pub(super) struct Play {
    pub(super) before: Game,
    pub(super) event: GameEvent,
    pub(super) after: Game,
    /// The player had run out of time or left, so any move of theirs was made for them.
    pub(super) is_absent: bool,
}

impl PlayedRound<'_> {
    pub(super) fn number(&self) -> u32 {
        self.record.id().number
    }

    pub(super) fn plays(&self) -> impl Iterator<Item = Play> {
        let mut table = self.record.start.clone();
        let steps = self.record.events.iter().map_while(move |event| {
            let before = table.game.clone();
            let occupant = table.occupants[self.seat].as_ref();
            let is_absent = occupant.is_none_or(|it| it.gone || it.time_outs > 0);
            table.apply(event).ok()?;
            let &Event::Play(event) = event else { return Some(None) };
            Some(Some(Play { before, event, after: table.game.clone(), is_absent }))
        });
        steps.flatten()
    }

    /// How the round ended for the player, if it has.
    pub(super) fn outcome(&self) -> Option<Outcome> {
        let mut outcomes = self.plays().flat_map(|play| play.before.outcomes(play.event));
        outcomes.find(|&(seat, _)| seat == self.seat).map(|(_, outcome)| outcome)
    }

    pub(super) fn is_their_first(&self) -> bool {
        self.record.start.occupants[self.seat].as_ref().is_some_and(|it| it.last_outcome.is_none())
    }
}
