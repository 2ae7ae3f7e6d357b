//! The task of one client's connection: requests in, and the room's messages out.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;
use parlor_protocol::wire::WireError;
use parlor_protocol::{Goodbye, Request, ServerMessage};
use tokio::time::{Instant, MissedTickBehavior, interval_at, timeout};
use tracing::{Span, debug, info};

use super::connection::Connection;
use super::greeting::greet;
use super::heartbeat::{Heartbeat, Liveness};
use super::limits::messages::MessageRateLimit;
use super::limits::work::WorkAccount;
use super::transport::Transport;
use crate::limits::{HEARTBEAT, TIME_TO_WRITE};
use crate::room::{Disconnect, Participant, Room};

/// A goodbye is a courtesy, and must not hold up a server that is stopping.
const TIME_FOR_GOODBYE: Duration = Duration::from_secs(1);

/// Serves one client, at up to `max_rate` messages a second, until it goes or the server stops.
pub(crate) async fn run_session(
    room: Arc<Room>,
    mut transport: impl Transport,
    connection: Connection,
    max_rate: u32,
) {
    // Boxed, so that the memory that a greeting takes is freed for the rest of the connection.
    let greeting =
        Box::pin(room.shutdown().interrupting(greet(&room, &mut transport, &connection)));
    let participant = match greeting.await {
        Some(Ok(participant)) => participant,
        Some(Err(reason)) => return debug!(%reason, "not admitted"),
        None => return,
    };
    let reason =
        Session::new(&room, &mut transport, participant, &connection.work, max_rate).run().await;
    info!(%reason, "goes");
}

/// An admitted client's connection, from the welcome to the last message.
struct Session<'a, T> {
    room: &'a Room,
    /// Borrowed, since a future holds memory for a value in each place that it has been moved to.
    transport: &'a mut T,
    participant: Participant<'a>,
    heartbeat: Heartbeat,
    rate_limit: MessageRateLimit,
    work: &'a WorkAccount,
}

/// Why a session ended. The player keeps any seat.
#[derive(Debug, thiserror::Error)]
enum SessionEnd {
    #[error("it fell silent")]
    Silent,
    #[error("it does not read what it is sent")]
    WriteTimedOut,
    #[error(transparent)]
    Wire(WireError),
    #[error(transparent)]
    Disconnected(#[from] Disconnect),
}

impl<'a, T: Transport> Session<'a, T> {
    fn new(
        room: &'a Room,
        transport: &'a mut T,
        participant: Participant<'a>,
        work: &'a WorkAccount,
        max_rate: u32,
    ) -> Self {
        let rate_limit = MessageRateLimit::per_second(max_rate);
        Self { room, transport, participant, heartbeat: Heartbeat::default(), rate_limit, work }
    }

    async fn run(&mut self) -> SessionEnd {
        Span::current().record("player", self.participant.player().name.as_str());
        info!("arrives");
        let Err(end) = self.exchange_messages().await;
        if let SessionEnd::Disconnected(Disconnect::Goodbye(goodbye)) = &end {
            self.transport.queue(&ServerMessage::Goodbye(goodbye.clone()));
            let _ = Box::pin(timeout(TIME_FOR_GOODBYE, self.transport.flush())).await;
        }
        self.room.exit(&mut self.participant);
        end
    }

    async fn exchange_messages(&mut self) -> Result<Infallible, SessionEnd> {
        Box::pin(self.welcome()).await?;
        // A server that stops from now on finds this client in the lobby, and says goodbye to it.
        if self.room.shutdown().has_begun() {
            return Err(Disconnect::Goodbye(Goodbye::Stopping).into());
        }
        let mut beats = interval_at(Instant::now() + HEARTBEAT, HEARTBEAT);
        beats.set_missed_tick_behavior(MissedTickBehavior::Delay);
        loop {
            self.queue_outgoing()?;
            self.flush().await?;
            tokio::select! {
                biased;
                message = self.transport.receive() => self.on_message(message).await?,
                _ = beats.tick() => self.on_beat()?,
                () = self.participant.message_ready() => {}
            }
        }
    }

    async fn welcome(&mut self) -> Result<(), Disconnect> {
        self.work.sign_in(self.participant.player().id);
        self.work.wait_until_paid().await;
        let welcome = self.room.welcome(&self.participant).await?;
        self.transport.queue_admission(&Ok(welcome));
        Ok(())
    }

    async fn on_message(
        &mut self,
        message: Result<Option<Request>, WireError>,
    ) -> Result<(), SessionEnd> {
        let message = message.map_err(|error| match error {
            WireError::Malformed(reason) => Disconnect::Goodbye(Goodbye::Malformed(reason)).into(),
            error => SessionEnd::Wire(error),
        })?;
        self.heartbeat.on_message();
        self.rate_limit.acquire().await;
        if let Some(request) = message {
            // A move costs little, and others may be waiting for it.
            if !matches!(request, Request::Move(_)) {
                self.work.wait_until_paid().await;
            }
            // This brings the client's table up to date, so that the request goes to the right one.
            self.queue_outgoing()?;
            let reply = self.room.answer(&mut self.participant, request).await;
            // What the request caused goes first, and in the same write.
            self.queue_outgoing()?;
            self.transport.queue(&ServerMessage::Reply(reply));
        }
        Ok(())
    }

    fn on_beat(&mut self) -> Result<(), SessionEnd> {
        // Or else an hour of moves would be charged all at once.
        self.work.settle();
        match self.heartbeat.beat() {
            Liveness::Active => {}
            Liveness::Idle => self.transport.queue(&ServerMessage::Ping),
            Liveness::Dead => return Err(SessionEnd::Silent),
        }
        Ok(())
    }

    /// Moves all that the room has for the client into the next write.
    fn queue_outgoing(&mut self) -> Result<(), Disconnect> {
        while let Some(message) = self.participant.next_message()? {
            self.transport.queue(&message);
        }
        Ok(())
    }

    /// A write nearly always fits in the socket's buffer, and then it needs no timer.
    async fn flush(&mut self) -> Result<(), SessionEnd> {
        let written = match self.transport.flush().now_or_never() {
            Some(written) => Ok(written),
            None => Box::pin(timeout(TIME_TO_WRITE, self.transport.flush())).await,
        };
        written.map_err(|_| SessionEnd::WriteTimedOut)?.map_err(SessionEnd::Wire)
    }
}
