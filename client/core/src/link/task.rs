use std::sync::Arc;
use std::time::Duration;

use parlor_protocol::{
    ClientMessage, Entry, Intent, Notice, Refusal, Reply, Request, ServerMessage, TableCode,
    TableId,
};
use tokio::sync::mpsc;
use tokio::time::{Instant, MissedTickBehavior, interval_at, sleep, sleep_until, timeout};
use tracing::debug;

use super::error::LinkError;
use super::handshake::{Connection, enter};
use super::{Dial, LinkEvent};

/// A restarted server is usually back at once.
const FIRST_RETRY: Duration = Duration::from_millis(50);
/// A person who reopens a laptop should not notice the wait.
const LONGEST_RETRY: Duration = Duration::from_secs(2);
/// A live server says something at least every other beat.
const HEARTBEAT: Duration = Duration::from_secs(3);
const SILENT_BEATS: u32 = 4;

pub(super) struct LinkTask {
    server: Arc<dyn Dial>,
    entry: Entry,
    queue: mpsc::UnboundedReceiver<Request>,
    on_event: Box<dyn Fn(LinkEvent) + Send>,
    unanswered: Option<Unanswered>,
    /// The table of the latest snapshot. Its id tells it from a later table with the same code.
    table: Option<(TableCode, TableId)>,
}

/// The one request that has no reply yet.
struct Unanswered {
    request: Request,
    /// When to send it, unless it is on its way.
    due: Option<Instant>,
    /// It went out on an earlier connection, and may have counted.
    repeated: bool,
    /// For a move, the table that it was made at.
    table: Option<TableId>,
}

impl LinkTask {
    pub(super) fn new(
        server: Arc<dyn Dial>,
        entry: Entry,
        queue: mpsc::UnboundedReceiver<Request>,
        on_event: Box<dyn Fn(LinkEvent) + Send>,
    ) -> Self {
        Self { server, entry, queue, on_event, unanswered: None, table: None }
    }

    pub(super) async fn run(mut self) {
        let (mut pause, mut has_been_in, mut awaited) = (FIRST_RETRY, false, None);
        loop {
            let error = match enter(self.server.as_ref(), &self.entry).await {
                Err(error) => error,
                Ok((channel, welcome)) => {
                    (pause, has_been_in) = (FIRST_RETRY, true);
                    self.entry.name = welcome.you.name.clone();
                    // The PIN would take the name back from a device that it has moved to since.
                    if self.entry.intent != Intent::LookUp {
                        (self.entry.intent, self.entry.pin) = (Intent::Reconnect, None);
                    }
                    (self.on_event)(LinkEvent::Up(welcome));
                    let Err(error) = self.run_session(channel).await else { return };
                    error
                }
            };
            debug!(?error, "the link is down");
            match error {
                LinkError::Refused(Refusal::SlowDown { seconds }) => {
                    sleep_until(self.delay(seconds)).await
                }
                LinkError::Refused(Refusal::AwaitingHost { number }) => {
                    if awaited.replace(number) != Some(number) {
                        (self.on_event)(LinkEvent::AwaitingHost(number));
                    }
                    sleep(FIRST_RETRY).await;
                }
                error if error.is_final() || !has_been_in => {
                    return (self.on_event)(LinkEvent::Ended(error));
                }
                error => {
                    (self.on_event)(LinkEvent::Down(error));
                    // The token is random, so it keeps a class from retrying in step.
                    sleep(pause.mul_f32(0.5 + f32::from(self.entry.token.0[0]) / 512.0)).await;
                    pause = LONGEST_RETRY.min(pause * 2);
                }
            }
        }
    }

    /// Gives `Ok` only once no more requests can come, and all have had their replies.
    async fn run_session(&mut self, mut channel: Connection) -> Result<(), LinkError> {
        if let Some(unanswered) = self.unanswered.as_mut().filter(|it| it.due.is_none()) {
            (unanswered.due, unanswered.repeated) = (Some(Instant::now()), true);
        }
        // The server cannot tell a repeat of these, and twice would be worse than not at all.
        let once_only = |it: &mut Unanswered| {
            it.repeated && matches!(it.request, Request::Say(_) | Request::Order(_))
        };
        if self.unanswered.take_if(once_only).is_some() {
            (self.on_event)(LinkEvent::InDoubt);
        }
        let mut heartbeat = interval_at(Instant::now() + HEARTBEAT, HEARTBEAT);
        heartbeat.set_missed_tick_behavior(MissedTickBehavior::Delay);
        let mut silent_beats = 0;
        loop {
            let due = self.send_if_due(&mut channel);
            timeout(HEARTBEAT * SILENT_BEATS, channel.flush())
                .await
                .map_err(|_| LinkError::Silent)??;
            tokio::select! {
                biased;
                request = self.queue.recv(), if self.unanswered.is_none() => {
                    let Some(request) = request else { return Ok(()) };
                    self.unanswered = Some(Unanswered::new(request, self.table));
                }
                message = channel.receive() => {
                    silent_beats = 0;
                    self.on_message(message?, &mut channel)?;
                }
                () = sleep_until(due.unwrap_or_else(Instant::now)), if due.is_some() => {}
                _ = heartbeat.tick() => silent_beats += 1,
            }
            if silent_beats > SILENT_BEATS {
                return Err(LinkError::Silent);
            }
        }
    }

    /// Queues the waiting request if its time has come, and otherwise says when that will be.
    fn send_if_due(&mut self, channel: &mut Connection) -> Option<Instant> {
        let unanswered = self.unanswered.as_mut()?;
        if unanswered.due.take_if(|due| *due <= Instant::now()).is_some() {
            channel.queue(&ClientMessage::Request(unanswered.for_the_wire()));
        }
        unanswered.due
    }

    fn on_message(
        &mut self,
        message: ServerMessage,
        channel: &mut Connection,
    ) -> Result<(), LinkError> {
        match message {
            ServerMessage::Ping => channel.queue(&ClientMessage::Pong),
            ServerMessage::Goodbye(goodbye) => return Err(goodbye.into()),
            ServerMessage::Reply(reply) => self.on_reply(reply),
            message => {
                match &message {
                    ServerMessage::Snapshot(it) => self.table = Some((it.table.code, it.table.id)),
                    ServerMessage::Notice(Notice::Renamed(name)) => self.entry.name = name.clone(),
                    _ => {}
                }
                (self.on_event)(LinkEvent::Message(message));
            }
        }
        Ok(())
    }

    fn on_reply(&mut self, reply: Reply) {
        let Some(unanswered) = self.unanswered.take() else { return };
        let reply = match reply {
            Reply::Refused(Refusal::SlowDown { seconds }) => {
                self.unanswered = Some(Unanswered { due: Some(self.delay(seconds)), ..unanswered });
                return;
            }
            Reply::Refused(refusal) if unanswered.was_done_already(&refusal) => Reply::Done,
            reply => reply,
        };
        (self.on_event)(LinkEvent::Replied(unanswered.request, reply));
    }

    fn delay(&self, seconds: u32) -> Instant {
        (self.on_event)(LinkEvent::Delayed { seconds });
        Instant::now() + Duration::from_secs(seconds.max(1).into())
    }
}

impl Unanswered {
    fn new(request: Request, at: Option<(TableCode, TableId)>) -> Self {
        let is_a_move_at = |code| matches!(request, Request::Move(it) if it.table == code);
        let table = at.filter(|&(code, _)| is_a_move_at(code)).map(|(_, id)| id);
        Self { request, due: Some(Instant::now()), repeated: false, table }
    }

    /// The server is asked whether a repeated move has counted.
    fn for_the_wire(&self) -> Request {
        match (&self.request, self.table) {
            (&Request::Move(chosen), Some(table)) if self.repeated => {
                Request::Repeat { table, chosen }
            }
            (request, _) => request.clone(),
        }
    }

    /// Whether this is what the server says to a request that counted the first time.
    fn was_done_already(&self, refusal: &Refusal) -> bool {
        use Refusal::{AlreadySeated, AlreadyStarted, NoRebuy, Stale};
        self.repeated
            && !matches!(self.request, Request::Move(_))
            && matches!(refusal, Stale | AlreadySeated { .. } | AlreadyStarted | NoRebuy)
    }
}
