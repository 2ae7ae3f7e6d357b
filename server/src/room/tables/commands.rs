//! What each command does at a table. A seated player's move takes a shorter way, in `task`.

use parlor_protocol::{Closure, Departure, Player, PlayerId, Refusal, Seat};
use parlor_rules::{Action, check_invite, check_regroup, check_remove};

use super::live::LiveTable;
use crate::room::lobby::client_handle::ClientHandle;
use crate::room::lobby::table_handle::{Command, Control, Invitation};

pub(super) async fn apply_command(
    live: &mut LiveTable,
    client: &ClientHandle,
    command: Command,
) -> Result<(), Refusal> {
    let (player, table) = (client.id(), live.table());
    let has_place = table.has_place_for(player);
    match (command, table.seat_of(player)) {
        (Command::Join | Command::Watch | Command::Return, seat) if has_place => {
            come_back(live, client, seat).await;
        }
        // A tournament that has begun to seat a game finishes doing so.
        (Command::Join, _) if live.is_paused() && !table.is_in_a_tournament() => {
            return Err(Refusal::Paused);
        }
        (Command::Join, _) => sit(live, client).await?,
        (Command::Watch, _) => watch(live, client)?,
        (Command::Detach, _) => live.unsubscribe(client),
        (Command::Say(line), _) => live.subscribers().notify_all(&line),
        (Command::Decline, _) => live.decline(client),
        (Command::Move(_), _) => return Err(Refusal::Stale),
        (Command::LeaveIfIdle, Some(seat)) if table.has_a_stake(seat) => {
            return Err(Refusal::MidRound);
        }
        (Command::LeaveForTournament, Some(seat)) if table.plays_the_computer(seat) => {
            live.act(&Action::Close(Closure::ForTournament)).await?;
        }
        (Command::Leave | Command::LeaveIfIdle | Command::LeaveForTournament, _) if has_place => {
            take_out(live, player, Departure::Quit).await?;
        }
        (Command::Leave | Command::LeaveForTournament, _) => live.dismiss(player),
        (Command::Regroup(invitation), _) => {
            check_regroup(table, player)?;
            invite(live, player, &invitation).await?;
        }
        (Command::Start, None) if has_place => return Err(Refusal::AlreadyStarted),
        (Command::Rebuy, None) if has_place => return Err(Refusal::NoRebuy),
        (Command::Remove(_) | Command::Invite(_), None) if has_place => {
            return Err(Refusal::NotOpener);
        }
        (Command::Return | Command::LeaveIfIdle, _) | (_, None) => return Err(Refusal::NotSeated),
        (Command::Start, Some(seat)) => {
            let waited = live.seating().time_seated(seat, live.now());
            live.act(&Action::Start { seat, waited }).await?;
        }
        (Command::Rebuy, Some(seat)) => live.act(&Action::Rebuy(seat)).await?,
        (Command::Here, Some(seat)) => live.act(&Action::Here(seat)).await?,
        (Command::Remove(other), Some(seat)) => remove(live, seat, other).await?,
        (Command::Invite(invitation), Some(seat)) => {
            check_invite(table, seat)?;
            invite(live, player, &invitation).await?;
        }
    }
    Ok(())
}

pub(super) async fn apply_control(live: &mut LiveTable, control: Control) -> Result<(), Refusal> {
    match control {
        Control::Close => live.act(&Action::Close(Closure::ByHost)).await,
        Control::CallTime => live.act(&Action::CallTime).await,
        Control::Eject(player) => take_out(live, player, Departure::Removed).await,
        Control::Rename(player) => rename(live, player).await,
        Control::Anonymise(player) => {
            live.anonymise(player);
            Ok(())
        }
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

/// Takes a player back to their seat, or with none to their place in the queue.
async fn come_back(live: &mut LiveTable, client: &ClientHandle, seat: Option<Seat>) {
    // They are not away any more. If that cannot be saved, they get their seat all the same.
    let saved = live.decide_and_save(&seat.map_or(Action::Continue, Action::Here)).await;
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
    if live.lobby().keeps_out(client.id(), live.table().code) {
        return Err(Refusal::RemovedFromTable);
    }
    live.subscribe(client);
    live.subscribers().send_to(client.id(), live.update_message(Vec::new()));
    Ok(())
}

async fn remove(live: &mut LiveTable, by: Seat, player: PlayerId) -> Result<(), Refusal> {
    check_remove(live.table(), by, player)?;
    take_out(live, player, Departure::Removed).await?;
    live.lobby().keep_out(player, live.table().code);
    Ok(())
}

/// Tells the others where a player is going, and lets that player go.
async fn invite(
    live: &mut LiveTable,
    caller: PlayerId,
    invitation: &Invitation,
) -> Result<(), Refusal> {
    let departure = Action::departure(live.table(), caller, Departure::Quit);
    let step = live.decide_and_save(&departure.ok_or(Refusal::NotSeated)?).await?;
    invitation.send();
    live.announce(step);
    Ok(())
}

async fn take_out(live: &mut LiveTable, player: PlayerId, why: Departure) -> Result<(), Refusal> {
    let Some(departure) = Action::departure(live.table(), player, why) else { return Ok(()) };
    live.act(&departure).await
}

async fn rename(live: &mut LiveTable, player: Player) -> Result<(), Refusal> {
    match live.table().seat_of(player.id) {
        Some(seat) => live.act(&Action::Rename(seat, player.name)).await,
        None if live.table().has_place_for(player.id) => {
            live.act(&Action::RenameInQueue(player)).await
        }
        None => Ok(()),
    }
}
