use std::time::Duration;

use parlor_protocol::games::{GameEvent, pig};
use parlor_protocol::{
    ANYONE_STARTS_AFTER, Answer, Closure, Departure, Event, Move, Name, Player, PlayerId, Question,
    QueueEvent, Refusal, Seat, Stage, Table,
};

use super::rules_of;
use super::shoe::Shoe;
use crate::time::whole_seconds;

/// Something that a person, a clock or the host does to a table.
#[derive(Clone, Debug)]
pub enum Action {
    /// Take a free seat, or else a place in the queue.
    Sit(Player),
    Start {
        seat: Seat,
        waited: Duration,
    },
    Move(Seat, Move),
    Rebuy(Seat),
    /// The player is present, and so is not away.
    Here(Seat),
    Leave(Seat, Departure),
    LeaveQueue(PlayerId, Departure),
    TimeUp(Seat),
    /// No one has been present for too long.
    Desert,
    Rename(Seat, Name),
    RenameInQueue(Player),
    /// The table closes, and a round under way has no result.
    Close(Closure),
    /// A tournament's game of Pig ends as it stands.
    CallTime,
    /// Nothing but what the house does by itself.
    Continue,
}

impl Action {
    /// What takes `player` from their seat or from the queue, if they have either.
    pub fn departure(table: &Table, player: PlayerId, why: Departure) -> Option<Self> {
        match table.seat_of(player) {
            Some(seat) => Some(Self::Leave(seat, why)),
            None => table.has_place_for(player).then_some(Self::LeaveQueue(player, why)),
        }
    }
}

/// The events that `action` directly causes, or why it is not allowed.
pub(crate) fn decide(
    table: &Table,
    action: &Action,
    shoe: &mut Shoe,
) -> Result<Vec<Event>, Refusal> {
    match *action {
        Action::Sit(ref player) => Ok(vec![sit(table, player)?]),
        Action::Start { seat, waited } => Ok(vec![start(table, seat, waited)?]),
        Action::Move(seat, ref chosen) => play(table, seat, chosen, shoe),
        Action::Rebuy(seat) => {
            let rebuying = rules_of(&table.game).rebuy(seat);
            Ok(vec![Event::Play(rebuying.ok_or(Refusal::NoRebuy)?)])
        }
        Action::Here(seat) => Ok(sign_of_life(table, seat).into_iter().collect()),
        Action::Leave(seat, why) => Ok(vec![Event::Left { seat, why }]),
        Action::TimeUp(seat) => time_up(table, seat, shoe),
        Action::LeaveQueue(player, why) => Ok(vec![Event::Queue(QueueEvent::Left { player, why })]),
        Action::Desert => Ok(desert(table)),
        Action::RenameInQueue(ref player) => {
            Ok(vec![Event::Queue(QueueEvent::Renamed { player: player.clone() })])
        }
        Action::Rename(seat, ref name) => Ok(vec![Event::Renamed { seat, name: name.clone() }]),
        Action::Close(why) => {
            let cut_short =
                (table.stage == Stage::Playing).then_some(Event::RoundEnded { seed: shoe.seed });
            Ok(cut_short.into_iter().chain([Event::Closing { why }]).collect())
        }
        Action::CallTime => {
            let is_under_way = table.game.pig().is_some_and(pig::Pig::is_under_way);
            let called = Event::Play(GameEvent::Pig(pig::Event::TimeCalled));
            Ok(Vec::from_iter((is_under_way && table.is_in_a_tournament()).then_some(called)))
        }
        Action::Continue => Ok(Vec::new()),
    }
}

fn sit(table: &Table, player: &Player) -> Result<Event, Refusal> {
    let code = table.code;
    if matches!(table.stage, Stage::Closing | Stage::Closed) {
        return Err(Refusal::NoSuchTable { code });
    }
    if table.free_seats().is_empty() && table.room_in_the_queue() > 0 {
        return Ok(Event::Queue(QueueEvent::Joined { player: player.clone() }));
    }
    let mut free = table.free_seats().iter();
    let seat = match table.terms.reserved.as_slice() {
        [] => free.next().ok_or(Refusal::TableFull { code }),
        reserved => free
            .find(|seat| reserved.get(seat.index()) == Some(&player.id))
            .ok_or(Refusal::SeatsReserved { code }),
    }?;
    Ok(Event::SatDown { seat, player: player.clone() })
}

fn desert(table: &Table) -> Vec<Event> {
    let why = Departure::Absent;
    let queue =
        table.queue().iter().map(|it| Event::Queue(QueueEvent::Left { player: it.id, why }));
    queue.chain(table.seated().iter().map(|seat| Event::Left { seat, why })).collect()
}

fn start(table: &Table, seat: Seat, waited: Duration) -> Result<Event, Refusal> {
    if !table.awaits_players() {
        Err(Refusal::AlreadyStarted)
    } else if !table.starts_early() {
        Err(Refusal::NeedsFullTable)
    } else if seat != table.opener && waited < ANYONE_STARTS_AFTER {
        Err(Refusal::TooSoonToStart { seconds: whole_seconds(ANYONE_STARTS_AFTER - waited) })
    } else {
        Ok(Event::Started)
    }
}

fn play(table: &Table, seat: Seat, chosen: &Move, shoe: &mut Shoe) -> Result<Vec<Event>, Refusal> {
    if (chosen.table, chosen.question) != (table.code, table.asked_at[seat]) {
        return Err(Refusal::Stale);
    }
    let question = table.question(seat).ok_or(Refusal::NotYourTurn)?;
    question.check(chosen.answer)?;
    let salt = chosen.salt.filter(|_| question.takes_salt());
    let salted = salt.map(|salt| Event::Salted { seat, salt });
    let answered = answer(table, seat, question, chosen.answer, shoe)?;
    Ok([sign_of_life(table, seat), salted, Some(answered)].into_iter().flatten().collect())
}

fn time_up(table: &Table, seat: Seat, shoe: &mut Shoe) -> Result<Vec<Event>, Refusal> {
    let question = table.question(seat).ok_or(Refusal::NotYourTurn)?;
    let Some(safe) = question.safe_answer() else {
        return Ok(vec![Event::Left { seat, why: Departure::Absent }]);
    };
    let timed_out = (!table.is_away(seat)).then_some(Event::TimedOut { seat });
    Ok(timed_out.into_iter().chain([answer(table, seat, question, safe, shoe)?]).collect())
}

fn answer(
    table: &Table,
    seat: Seat,
    question: Question,
    answer: Answer,
    shoe: &mut Shoe,
) -> Result<Event, Refusal> {
    match (question, answer) {
        (Question::PlayAgain | Question::Rematch, Answer::Yes) => Ok(Event::Stayed { seat }),
        (Question::PlayAgain | Question::Rematch, _) => {
            Ok(Event::Left { seat, why: Departure::Finished })
        }
        _ => rules_of(&table.game)
            .answer(seat, answer, &mut shoe.draws(table))
            .map(Event::Play)
            .ok_or(Refusal::NotOffered),
    }
}

fn sign_of_life(table: &Table, seat: Seat) -> Option<Event> {
    (table.occupants[seat].as_ref()?.time_outs > 0).then_some(Event::Returned { seat })
}
