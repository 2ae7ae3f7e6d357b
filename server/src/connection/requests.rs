//! Where each request goes.

use std::sync::Arc;

use parlor_protocol::{Notice, Refusal, Reply, Request, Settings, TableCode};

use super::{Guest, coach};
use crate::room::Room;
use crate::table::{Command, TableHandle};
use crate::{door, moderation};

/// Carries out a request from a guest who is at `table`, or in the lobby.
pub(super) async fn answer(
    room: &Arc<Room>,
    guest: &Guest,
    table: Option<&TableHandle>,
    request: Request,
) -> Reply {
    let reply = match (request, table) {
        (Request::Move(chosen), Some(table)) => done(table.ask(guest, Command::Move(chosen)).await),
        // Boxed, so that a connection keeps no room for the rare requests.
        (request, table) => Box::pin(answer_other(room, guest, table, request)).await,
    };
    reply.unwrap_or_else(Reply::Refused)
}

async fn answer_other(
    room: &Arc<Room>,
    guest: &Guest,
    table: Option<&TableHandle>,
    request: Request,
) -> Result<Reply, Refusal> {
    let at_table = async |command| table.ok_or(Refusal::NotSeated)?.ask(guest, command).await;
    match request {
        Request::Move(_) => Err(Refusal::Stale),
        Request::Tables { before } => Ok(Reply::Tables(room.lobby.listings(before))),
        Request::Open(settings) => {
            let code = room.lobby.free_code(settings.private, &mut room.fork_rng())?;
            done(room.open_table(guest, settings, code, None).await)
        }
        Request::Join(code) => done(find(room, guest, code)?.ask(guest, Command::Join).await),
        Request::Leave(code) if table.is_some_and(|table| table.code == code) => {
            done(at_table(Command::Leave).await)
        }
        Request::Leave(code) => done(Ok(room.store.forget_parting(guest.id(), code).await?)),
        Request::Start => done(at_table(Command::Start).await),
        Request::Rebuy => done(at_table(Command::Rebuy).await),
        Request::Here => done(at_table(Command::Here).await),
        Request::SetPin(pin) => done(door::set_pin(room, guest.id(), pin).await),
        Request::Watch(code) => done(find(room, guest, code)?.ask(guest, Command::Watch).await),
        Request::Say(said) => match (moderation::check_chat(room, guest, &said)?, table) {
            (line, Some(_)) => done(at_table(Command::Say(line)).await),
            (line, None) => {
                room.lobby.tell_those_not_at_a_table(&line);
                Ok(Reply::Done)
            }
        },
        Request::Who { after } => Ok(Reply::Who(room.lobby.visitors(after))),
        Request::Remove(player) => done(at_table(Command::Remove(player)).await),
        Request::Invite { from, game } if table.is_some_and(|table| table.code == from) => {
            game.check()?;
            let settings = Settings { game, private: from.is_private() };
            let code = room.lobby.free_code(settings.private, &mut room.fork_rng())?;
            at_table(Command::Invite(Notice::Invitation { from: guest.player().name, code, game }))
                .await?;
            done(room.open_table(guest, settings, code, None).await)
        }
        Request::Invite { .. } => Err(Refusal::Stale),
        Request::Order(order) => moderation::obey(room, guest, order).await.map(Reply::Report),
        Request::History { before } => room.archive.history(guest.id(), before).await,
        Request::Round { id, skip } => room.archive.round(guest.id(), id, skip).await,
        Request::Standings { since, skip } => {
            room.archive.standings(since, skip).await.map(Reply::Standings)
        }
        Request::Hint => {
            coach::hint(guest, table.ok_or(Refusal::NotSeated)?).await.map(Reply::Report)
        }
        Request::Review => coach::review(room, guest).await.map(Reply::Review),
        Request::Tournament => Ok(Reply::Tournament(room.director.standings(room))),
        Request::SignUp(entering) => done(room.director.sign_up(room, guest, entering).await),
        _ => Err(Refusal::Unsupported),
    }
}

/// Looks up a code. Wrong ones are slowed, so that a private table cannot be found by guessing.
fn find(room: &Room, guest: &Guest, code: TableCode) -> Result<TableHandle, Refusal> {
    let guess = room.door.guess_code(guest.id())?;
    room.lobby.find(code).inspect(|_| guess.was_right())
}

fn done(outcome: Result<(), Refusal>) -> Result<Reply, Refusal> {
    outcome.map(|()| Reply::Done)
}
