//! Reading how a tournament's games have ended, from what their tables stored.

use parlor_protocol::games::twentyone_match::STARTING_BANK;
use parlor_protocol::games::{GameEvent, pig, twentyone};
use parlor_protocol::{
    Absence, Departure, Event, Outcome, Placing, PlayerId, Record, Refusal, Seat, TableId, Verdict,
};

use crate::room::lobby::table_handle::Control;
use crate::room::tables::TableContext;
use crate::room::tournaments::service::Tournaments;
use crate::storage::records::tournament::{Finish, Game, Part, Side, Status, Tournament};
use crate::storage::{StorageError, Store};

/// Saves the results that have come in. A game that was not played out is left with no table.
pub(crate) async fn collect_results(tournaments: &Tournaments) -> Result<(), Refusal> {
    let (seen, mut changes) = (tournaments.unfinished()?, Vec::new());
    for (number, game) in seen.latest_round().iter().enumerate().filter(|(_, it)| !it.is_decided())
    {
        changes.push((number, as_it_stands(tournaments, game.clone()).await?));
    }
    let apply = |tournament: &mut Tournament| {
        for (number, game) in changes {
            if tournament.is_timed() {
                rest_the_idle(tournaments, tournament, &game);
            }
            tournament.latest_round_mut()[number] = game;
        }
    };
    tournaments.update(apply).await
}

async fn as_it_stands(tournaments: &Tournaments, mut game: Game) -> Result<Game, Refusal> {
    let TableContext { store, lobby, .. } = tournaments.context();
    let Some(table) = game.table else { return Ok(game) };
    // This is read first, since results are saved before their table closes.
    let listing = lobby.listing(table);
    for side in game.sides.iter_mut().filter(|side| side.finish.is_none()) {
        if lobby.table_of(side.player).is_none_or(|it| it.id() != table) {
            *side = side_at(store, table, side.player).await?;
        }
    }
    match listing {
        // Someone went, or the server stopped, while they were being seated.
        Some(it) if !it.started => tournaments.control(&game, Control::Close).await?,
        None if !game.is_decided() => game.table = None,
        _ => {}
    }
    Ok(game)
}

/// Someone who is connected and does not answer would otherwise hold up one rival after another.
fn rest_the_idle(tournaments: &Tournaments, tournament: &mut Tournament, game: &Game) {
    for side in game.sides.iter().filter(|it| it.finish == Some(Finish::Forfeited(Absence::Away))) {
        if let Some(entrant) = tournament.entrants.get_mut(&side.player)
            && entrant.status == Status::In
            && tournaments.context().lobby.client(side.player).is_some()
        {
            entrant.status = Status::Withdrawn;
        }
    }
}

/// How the game at `table` has gone for `player`, who is no longer there.
async fn side_at(store: &Store, table: TableId, player: PlayerId) -> Result<Side, StorageError> {
    let mut side = Side::of(player);
    let Some(outcome) = store.outcome_at(table, player).await? else { return Ok(side) };
    let record = store.first_round(table).await?;
    side.part = record.as_ref().and_then(|it| part_in(it, player)).unwrap_or_default();
    side.finish = Some(match outcome {
        Outcome::Race { verdict, score, against, forfeit: false } => {
            side.score = score;
            let margin = i32::from(score) - i32::from(against);
            Finish::Placed { place: if verdict == Verdict::Loss { 2 } else { 1 }, margin }
        }
        Outcome::Race { verdict: Verdict::Win, .. } => Finish::Placed { place: 1, margin: 0 },
        Outcome::Match(Placing { place, bank, forfeit: false, .. }) => {
            let margin = bank.since(STARTING_BANK).cents().try_into().unwrap_or(i32::MAX);
            Finish::Placed { place, margin }
        }
        _ => Finish::Forfeited(match record.and_then(|it| departure(&it, player)) {
            Some(Departure::Absent) => Absence::Away,
            Some(Departure::Removed) => Absence::Kicked,
            _ => Absence::Left,
        }),
    });
    Ok(side)
}

fn departure(Record { start, events }: &Record, player: PlayerId) -> Option<Departure> {
    events.iter().find_map(|event| match *event {
        Event::Left { seat, why } if start.seat_of(player) == Some(seat) => Some(why),
        _ => None,
    })
}

fn part_in(record: &Record, player: PlayerId) -> Option<Part> {
    let (seat, mut table) = (record.start.seat_of(player)?, record.start.clone());
    let mut part = Part::NotAsked;
    for event in &record.events {
        // First cards and rolls come unasked, and an answer that follows a time-out is the clock's.
        let is_asked = table.question(seat).is_some();
        let is_there = table.occupants[seat].as_ref().is_some_and(|it| it.time_outs == 0);
        match *event {
            Event::TimedOut { seat: slow } if slow == seat => part = Part::Idle,
            Event::Play(play) if is_asked && is_there && mover(play) == Some(seat) => {
                return Some(Part::Moved);
            }
            _ => {}
        }
        table.apply(event).ok()?;
    }
    Some(part)
}

fn mover(play: GameEvent) -> Option<Seat> {
    use twentyone::Event::{Bet, Drew, Stood};
    match play {
        GameEvent::Pig(pig::Event::Rolled { seat, .. } | pig::Event::Held { seat })
        | GameEvent::TwentyOne(Bet { seat, .. } | Drew { seat, .. } | Stood { seat }) => Some(seat),
        _ => None,
    }
}
