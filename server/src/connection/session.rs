use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;
use parlor_protocol::wire::WireError;
use parlor_protocol::{Admission, Goodbye, Request, ServerMessage, Welcome};
use tokio::time::{Instant, MissedTickBehavior, interval_at, sleep, timeout};

use super::guest::Overflow;
use super::pulse::{Health, Pulse};
use super::{Guest, Outgoing, Transport, requests};
use crate::allowance::Allowance;
use crate::limits::{HEARTBEAT, Rate, TIME_TO_WRITE};
use crate::room::Room;
use crate::storage::StorageError;
use crate::table::{Command, TableHandle};

/// A guest's visit, from the welcome to the last message.
pub(super) struct Session<'a, T> {
    room: &'a Arc<Room>,
    /// Borrowed, since a future keeps room for a value in each place that it has been moved to.
    transport: &'a mut T,
    guest: Guest,
    /// The table that the client was last told it is at.
    table: Option<TableHandle>,
    pulse: Pulse,
    messages: Option<Allowance>,
}

/// Why a visit ended. A seat is kept in every case.
#[derive(Debug, thiserror::Error)]
pub(super) enum Ending {
    #[error("it fell silent")]
    Silent,
    #[error("it does not read what it is sent")]
    NotReading,
    #[error(transparent)]
    Wire(WireError),
    #[error(transparent)]
    Storage(#[from] StorageError),
    #[error("it was told: {0}")]
    Told(#[from] Goodbye),
}

/// A goodbye is a courtesy, and must not hold up a server that is stopping.
const TIME_FOR_GOODBYE: Duration = Duration::from_secs(1);

impl<'a, T: Transport> Session<'a, T> {
    pub(super) fn new(room: &'a Arc<Room>, transport: &'a mut T, guest: Guest) -> Self {
        let burst = room.config.max_rate;
        let rate = Duration::from_secs(1).checked_div(burst).map(|every| Rate { burst, every });
        let messages = rate.map(|rate| Allowance::new(rate, Instant::now()));
        Self { room, transport, guest, table: None, pulse: Pulse::default(), messages }
    }

    pub(super) async fn run(&mut self) -> Ending {
        let Err(ending) = self.converse().await;
        if let Ending::Told(goodbye) = &ending {
            self.transport.queue(&ServerMessage::Goodbye(goodbye.clone()));
            let _ = Box::pin(timeout(TIME_FOR_GOODBYE, self.transport.flush())).await;
        }
        self.room.lobby.exit(&self.guest);
        // The guest may have a seat that the client has not heard of yet.
        for table in [self.table.take(), self.room.lobby.table_of(self.guest.id())].iter().flatten()
        {
            table.tell(&self.guest, Command::Detach);
        }
        ending
    }

    async fn converse(&mut self) -> Result<Infallible, Ending> {
        Box::pin(self.welcome()).await?;
        // A server that stops from now on finds this guest in the lobby, and dismisses them.
        if self.room.stopping.is_cancelled() {
            return Err(Goodbye::Stopping.into());
        }
        let mut heartbeat = interval_at(Instant::now() + HEARTBEAT, HEARTBEAT);
        heartbeat.set_missed_tick_behavior(MissedTickBehavior::Delay);
        loop {
            self.queue_post()?;
            self.flush().await?;
            tokio::select! {
                biased;
                message = self.transport.hear() => self.hear(message).await?,
                _ = heartbeat.tick() => self.check_pulse()?,
                () = self.guest.posted() => {}
            }
        }
    }

    /// A write nearly always fits in the socket's buffer, and then it needs no timer.
    async fn flush(&mut self) -> Result<(), Ending> {
        let written = match self.transport.flush().now_or_never() {
            Some(written) => Ok(written),
            None => Box::pin(timeout(TIME_TO_WRITE, self.transport.flush())).await,
        };
        written.map_err(|_| Ending::NotReading)?.map_err(Ending::Wire)
    }

    async fn welcome(&mut self) -> Result<(), Ending> {
        let mut seat = None;
        if let Some(table) = self.room.lobby.enter(&self.guest) {
            seat = table.ask(&self.guest, Command::Return).await.ok().map(|()| table.code);
        }
        // Read after the seat is known, since a parting is saved at the moment that a seat is lost.
        let missed = match seat {
            Some(_) => None,
            None => self.room.store.parting(self.guest.id()).await?,
        };
        let (you, room) = (self.guest.player(), self.room.config.room.clone());
        self.transport.queue_admission(&Admission::Ok(Welcome {
            saves: self.room.store.is_durable(),
            you,
            room,
            is_host: self.guest.is_host(),
            seat,
            missed,
        }));
        self.room.director.greet(&self.guest);
        Ok(())
    }

    fn check_pulse(&mut self) -> Result<(), Ending> {
        match self.pulse.beat() {
            Health::Talking => {}
            Health::Quiet => self.transport.queue(&ServerMessage::Ping),
            Health::Silent => return Err(Ending::Silent),
        }
        Ok(())
    }

    async fn hear(&mut self, message: Result<Option<Request>, WireError>) -> Result<(), Ending> {
        let message = message.map_err(|error| match error {
            WireError::Malformed(reason) => Goodbye::Malformed(reason).into(),
            error => Ending::Wire(error),
        })?;
        self.pulse.heard();
        self.keep_to_the_rate().await;
        if let Some(request) = message {
            self.queue_post()?;
            let reply =
                requests::answer(self.room, &self.guest, self.table.as_ref(), request).await;
            // What the request caused goes first, and in the same write.
            self.queue_post()?;
            self.transport.queue(&ServerMessage::Reply(reply));
        }
        Ok(())
    }

    async fn keep_to_the_rate(&mut self) {
        match &mut self.messages {
            Some(allowance) => {
                let now = Instant::now();
                let wait = allowance.wait(now);
                allowance.spend(now);
                if !wait.is_zero() {
                    Box::pin(sleep(wait)).await;
                }
            }
            // Frames that are already in the buffer cost no read, which is what makes a task yield.
            None => tokio::task::coop::consume_budget().await,
        }
    }

    /// Moves all that has been posted into the next write.
    fn queue_post(&mut self) -> Result<(), Ending> {
        while let Some(item) = self.guest.take_post().map_err(|Overflow| Ending::NotReading)? {
            match item {
                Outgoing::Goodbye(goodbye) => return Err(goodbye.into()),
                Outgoing::Notice(notice) => self.transport.queue(&ServerMessage::Notice(notice)),
                Outgoing::Arrival(table, snapshot) => {
                    if let Some(former) =
                        self.table.replace(table.clone()).filter(|it| !it.is(&table))
                    {
                        former.tell(&self.guest, Command::Detach);
                    }
                    self.transport.queue(&ServerMessage::Snapshot(snapshot));
                    self.guest.standing().in_lobby = false;
                }
                Outgoing::FromTable(code, message) => {
                    if self.table.as_ref().is_some_and(|table| table.code == code) {
                        self.transport.queue(&message);
                        if let ServerMessage::Departed(_) = message {
                            self.table = None;
                            self.guest.standing().in_lobby = true;
                        }
                    }
                }
            }
        }
        Ok(())
    }
}
