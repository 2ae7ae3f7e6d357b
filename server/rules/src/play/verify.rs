//! Playing a record over again, with the very rules that a table plays by.

use parlor_protocol::{
    Answer, Closure, Event, Fault, Flaw, Move, Question, QueueEvent, Record, Salt, Seat, Stage,
    Table,
};
use rand::SeedableRng;
use rand::rngs::StdRng;

use super::action::{Action, decide};
use super::house::next;
use super::rules_of;
use super::shoe::Shoe;
use super::step::Position;

/// Checks a finished round, draws and rules both, and gives the first thing that is wrong.
pub fn verify(record: &Record) -> Result<(), Flaw> {
    let flaws = [record.check_draws().err(), check_rules(record).err()];
    flaws.into_iter().flatten().min_by_key(|flaw| flaw.at).map_or(Ok(()), Err)
}

fn check_rules(record: &Record) -> Result<(), Flaw> {
    let flaw = |index| Flaw { at: record.number(index), fault: Fault::AgainstTheRules };
    // The draws are taken as they are here, so that a wrong one is not also blamed on the rules.
    let draws = record.events.iter().flat_map(Event::draws).map(|draw| draw.value);
    let mut position = Position::new(record.start.clone(), Shoe::new(draws.collect()));
    position.shoe.seed = record.seed().unwrap_or(position.shoe.seed);
    let mut done = 0;
    while let rest @ [_, ..] = &record.events[done..] {
        let explained = match position.table.stage {
            _ if done == 0 => can_begin(&position).then_some(1),
            Stage::Playing => explain(&position, rest),
            _ => None,
        };
        for event in &rest[..explained.ok_or(flaw(done))?] {
            position.replay(event).map_err(|_| flaw(done))?;
            done += 1;
        }
    }
    Ok(())
}

fn can_begin(position: &Position) -> bool {
    let Table { game, settings, .. } = &position.table;
    let as_set_up = rules_of(game).is_set_up_as(settings.game);
    // Stored matches may have begun unasked for the last one left, who could have started them.
    let mut started = position.clone();
    if matches!(started.table.stage, Stage::Between { .. }) && started.table.awaits_players() {
        _ = started.table.apply(&Event::Started);
    }
    as_set_up && matches!(house_move(&started), Some(Event::RoundBegan { .. }))
}

/// How many of the first `events` the house or any one action accounts for.
fn explain(position: &Position, events: &[Event]) -> Option<usize> {
    if house_move(position).as_ref() == events.first() {
        return Some(1);
    }
    let caused = |action| decide(&position.table, &action, &mut position.shoe.clone()).ok();
    let mut outcomes = possible_causes(&position.table, events).into_iter().filter_map(caused);
    outcomes.find(|caused| !caused.is_empty() && events.starts_with(caused)).map(|it| it.len())
}

fn house_move(Position { table, shoe, .. }: &Position) -> Option<Event> {
    // A queue moves, and a seed is chosen, only between rounds, which no record goes on to.
    next(table, &mut shoe.clone(), |_| true, &mut StdRng::seed_from_u64(0))
}

/// Every action that could have set off the first of `events`.
fn possible_causes(table: &Table, events: &[Event]) -> Vec<Action> {
    match events.first() {
        Some(Event::SatDown { player, .. } | Event::Queue(QueueEvent::Joined { player })) => {
            vec![Action::Sit(player.clone())]
        }
        Some(&Event::Queue(QueueEvent::Left { player, why })) => {
            vec![Action::LeaveQueue(player, why)]
        }
        Some(Event::Queue(QueueEvent::Renamed { player })) => {
            vec![Action::RenameInQueue(player.clone())]
        }
        Some(&Event::Left { seat, why }) if table.seated().contains(seat) => {
            vec![Action::Leave(seat, why)]
        }
        Some(Event::Renamed { seat, name }) => vec![Action::Rename(*seat, name.clone())],
        Some(&Event::Returned { seat }) => vec![Action::Here(seat)],
        Some(Event::RoundEnded { .. }) => {
            let could_be_called = table.seated().iter().any(|seat| table.plays_the_computer(seat));
            let reasons = [Closure::ByHost].into_iter();
            reasons
                .chain(could_be_called.then_some(Closure::ForTournament))
                .map(Action::Close)
                .collect()
        }
        Some(&Event::Salted { seat, salt }) => {
            moves(table, seat, Some(salt), events.get(1)).collect()
        }
        first => {
            let by = |seat| {
                moves(table, seat, None, first).chain([Action::TimeUp(seat), Action::Rebuy(seat)])
            };
            table.seated().iter().flat_map(by).chain([Action::CallTime]).collect()
        }
    }
}

fn moves(
    table: &Table,
    seat: Seat,
    salt: Option<Salt>,
    result: Option<&Event>,
) -> impl Iterator<Item = Action> {
    let amount = match result {
        Some(&Event::Play(play)) => rules_of(&table.game).amount_in(play),
        _ => None,
    };
    let choices = table.question(seat).into_iter().flat_map(Question::choices).copied();
    let answers = choices.chain(amount.map(Answer::Amount));
    let (table, question) = (table.code, table.asked_at[seat]);
    answers.map(move |answer| Action::Move(seat, Move { table, question, answer, salt }))
}
