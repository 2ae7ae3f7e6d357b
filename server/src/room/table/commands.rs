//! What each command does at a table. A seated player's move takes a shorter way, in `task`.

use parlor_protocol::{Departure, Notice, Player, PlayerId, Refusal, Seat, ServerMessage};

use super::live::LiveTable;
use crate::game::rules::{Action, check_invite, check_remove};
use crate::room::client_handle::ClientHandle;
use crate::room::table_handle::{Command, Control};

pub(super) async fn apply_command(
    live: &mut LiveTable,
    client: &ClientHandle,
    command: Command,
) -> Result<(), Refusal> {
    if matches!(command, Command::Join | Command::Watch) {
        client.version().check_table(live.table())?;
    }
    match (command, live.table().seat_of(client.id())) {
        (Command::Join, None) => sit(live, client).await?,
        (Command::Watch, None) => watch(live, client)?,
        (Command::Join | Command::Watch | Command::Return, Some(seat)) => {
            return_to_seat(live, client, seat).await;
        }
        (Command::Detach, _) => live.unsubscribe(client),
        (Command::Say(line), _) => live.subscribers().notify_all(&line),
        (Command::Leave, None) => live.dismiss(client.id()),
        (Command::Move(_), _) => return Err(Refusal::Stale),
        (_, None) => return Err(Refusal::NotSeated),
        (Command::LeaveIfIdle, Some(seat)) if live.table().cost_of_leaving(seat).is_some() => {
            return Err(Refusal::MidRound);
        }
        (Command::Leave | Command::LeaveIfIdle, Some(seat)) => {
            live.act(&Action::Leave(seat, Departure::Quit)).await?;
        }
        (Command::Start, Some(seat)) => {
            let waited = live.seating().time_seated(seat);
            live.act(&Action::Start { seat, waited }).await?;
        }
        (Command::Rebuy, Some(seat)) => live.act(&Action::Rebuy(seat)).await?,
        (Command::Here, Some(seat)) => live.act(&Action::Here(seat)).await?,
        (Command::Remove(player), Some(seat)) => remove(live, seat, player).await?,
        (Command::Invite(invitation), Some(seat)) => invite(live, seat, invitation).await?,
    }
    Ok(())
}

pub(super) async fn apply_control(live: &mut LiveTable, control: Control) -> Result<(), Refusal> {
    match control {
        Control::Close => live.act(&Action::Close).await,
        Control::Eject(player) => eject(live, player).await,
        Control::Rename(player) => rename(live, player).await,
    }
}

async fn sit(live: &mut LiveTable, client: &ClientHandle) -> Result<(), Refusal> {
    let code = live.table().code;
    live.lobby().claim_seat(client, code)?;
    let saved = live.decide_and_save(&Action::Sit(client.player())).await;
    let step = saved.inspect_err(|_| live.lobby().release_seat(client.id(), code))?;
    // Subscribed first, so that the newcomer is sent their own arrival, and all that it sets off.
    live.subscribe(client);
    live.announce(step);
    Ok(())
}

async fn return_to_seat(live: &mut LiveTable, client: &ClientHandle, seat: Seat) {
    // They are not away any more. If that cannot be saved, they get their seat all the same.
    let saved = live.decide_and_save(&Action::Here(seat)).await;
    live.subscribe(client);
    match saved {
        Ok(step) => live.announce(step),
        Err(_) => live.publish(Vec::new()),
    }
    live.update_listing();
}

fn watch(live: &mut LiveTable, client: &ClientHandle) -> Result<(), Refusal> {
    if let Some(own) = live.lobby().table_of(client.id()) {
        return Err(Refusal::AlreadySeated { code: own.code() });
    }
    live.subscribe(client);
    live.subscribers().send_to(client.id(), live.update_message(Vec::new()));
    Ok(())
}

async fn remove(live: &mut LiveTable, by: Seat, player: PlayerId) -> Result<(), Refusal> {
    check_remove(live.table(), by, player)?;
    eject(live, player).await?;
    live.lobby().keep_out(player, live.table().code);
    Ok(())
}

/// Tells the others where the opener is going, and lets the opener go.
async fn invite(live: &mut LiveTable, opener: Seat, invitation: Notice) -> Result<(), Refusal> {
    check_invite(live.table(), opener)?;
    let step = live.decide_and_save(&Action::Leave(opener, Departure::Quit)).await?;
    for other in live.table().seated().iter().filter(|&seat| seat != opener) {
        let message = ServerMessage::Notice(invitation.clone());
        live.subscribers().send_to_seat(live.table(), other, message);
    }
    live.announce(step);
    Ok(())
}

async fn eject(live: &mut LiveTable, player: PlayerId) -> Result<(), Refusal> {
    let Some(seat) = live.table().seat_of(player) else { return Ok(()) };
    live.act(&Action::Leave(seat, Departure::Removed)).await
}

async fn rename(live: &mut LiveTable, Player { id, name }: Player) -> Result<(), Refusal> {
    let Some(seat) = live.table().seat_of(id) else { return Ok(()) };
    live.act(&Action::Rename(seat, name)).await
}
