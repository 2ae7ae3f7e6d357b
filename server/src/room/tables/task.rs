//! The loop of a table's task: it takes messages and alarms, one at a time.

use parlor_rules::{Action, needs_odds};
use tokio::time::{Instant, sleep_until};
use tracing::debug;

use super::commands;
use super::live::LiveTable;
use super::solver::prepare_odds;
use crate::room::lobby::client_handle::ClientHandle;
use crate::room::lobby::table_handle::{Command, Control, Inbox, Message, Responder};

/// Runs a table until it closes or the server stops.
///
/// All but a move is boxed, so that the task holds no memory for what it seldom does.
pub(super) async fn run(mut live: Box<LiveTable>, mut inbox: Inbox) {
    // The rules cannot wait for anything, so what they will need is made first.
    if needs_odds(live.table()) {
        Box::pin(prepare_odds(live.table().settings.game)).await;
    }
    // A server that stops from now on finds this table in the lobby, and tells it.
    if live.server_is_stopping() {
        return;
    }
    let timer = sleep_until(Instant::now());
    tokio::pin!(timer);
    loop {
        if live.house_can_continue() {
            Box::pin(live.act_for_the_house(Action::Continue)).await;
        } else {
            let deadline = live.next_deadline();
            if let Some(when) = deadline.filter(|&when| when != timer.deadline()) {
                timer.as_mut().reset(when);
            }
            // Only the waiting is raced. Once a save has begun, nothing cancels it.
            tokio::select! {
                biased;
                () = &mut timer, if deadline.is_some() => Box::pin(live.on_deadline()).await,
                message = inbox.recv() => match message {
                    Some(Message::Command(sent)) => on_command(&mut live, sent).await,
                    Some(Message::Control(sent)) => Box::pin(on_control(&mut live, *sent)).await,
                    Some(Message::Inspect(responder)) => {
                        let _ = responder.send(Box::new(live.table().clone()));
                    }
                    Some(Message::Company(responder)) => _ = responder.send(live.subscribers().players()),
                    Some(Message::Absentees(responder)) => _ = responder.send(live.absentees()),
                    Some(Message::Survey(responder)) => _ = responder.send(Box::new(live.survey())),
                    Some(Message::Wake) => live.wake(),
                    Some(Message::Stop) | None => return,
                },
            }
        }
        if live.is_over() {
            return debug!("closed");
        }
    }
}

async fn on_command(live: &mut LiveTable, sent: Box<(ClientHandle, Command, Responder)>) {
    let (client, command, responder) = *sent;
    let (seat, had_place) =
        (live.table().seat_of(client.id()), live.table().has_place_for(client.id()));
    let response = match (command, seat) {
        (Command::Move(chosen), Some(seat)) => {
            match live.quota().check_move(&client, chosen.answer, live.table()) {
                Ok(()) => live.act(&Action::Move(seat, chosen)).await,
                refused => refused,
            }
        }
        (command, _) => {
            client.meter().measure(Box::pin(commands::apply_command(live, &client, command))).await
        }
    };
    // Someone who only watches has stored nothing.
    if had_place || live.table().has_place_for(client.id()) {
        live.charge(&client);
    }
    // The connection may have ended meanwhile. What was done stands.
    let _ = responder.send(response);
}

async fn on_control(live: &mut LiveTable, (control, responder): (Control, Responder)) {
    let _ = responder.send(commands::apply_control(live, control).await);
}
