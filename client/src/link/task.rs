use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use parlor_protocol::{ClientMessage, Entry, Refusal, Reply, Request, ServerMessage};
use tokio::sync::mpsc;
use tokio::time::{Instant, MissedTickBehavior, interval_at, sleep, sleep_until, timeout};
use tracing::debug;

use super::handshake::{Connection, enter};
use super::{Dial, LinkError, LinkEvent};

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
    tell: Box<dyn Fn(LinkEvent) + Send>,
    unanswered: Option<Unanswered>,
}

/// The one request that has no reply yet.
struct Unanswered {
    request: Request,
    /// When to send it, unless it is on its way.
    due: Option<Instant>,
    /// It went out on an earlier connection, and may have counted.
    repeated: bool,
}

impl LinkTask {
    pub(super) fn new(
        server: Arc<dyn Dial>,
        entry: Entry,
        queue: mpsc::UnboundedReceiver<Request>,
        tell: Box<dyn Fn(LinkEvent) + Send>,
    ) -> Self {
        Self { server, entry, queue, tell, unanswered: None }
    }

    pub(super) async fn run(mut self) {
        let mut pause = FIRST_RETRY;
        loop {
            let error = match enter(self.server.as_ref(), &self.entry).await {
                Err(error) => error,
                Ok((channel, welcome)) => {
                    pause = FIRST_RETRY;
                    self.entry.reconnecting = true;
                    (self.tell)(LinkEvent::Up(welcome));
                    let Err(error) = self.converse(channel).await;
                    error
                }
            };
            debug!(?error, "the link is down");
            match error {
                LinkError::Refused(Refusal::SlowDown { seconds }) => {
                    sleep_until(self.delay(seconds)).await
                }
                error if error.is_final() || !self.entry.reconnecting => {
                    return (self.tell)(LinkEvent::Ended(error));
                }
                error => {
                    (self.tell)(LinkEvent::Down(error));
                    // The token is random, so it keeps a class from retrying in step.
                    sleep(pause.mul_f32(0.5 + f32::from(self.entry.token.0[0]) / 512.0)).await;
                    pause = LONGEST_RETRY.min(pause * 2);
                }
            }
        }
    }

    async fn converse(&mut self, mut channel: Connection) -> Result<Infallible, LinkError> {
        if let Some(unanswered) = self.unanswered.as_mut().filter(|it| it.due.is_none()) {
            (unanswered.due, unanswered.repeated) = (Some(Instant::now()), true);
        }
        // The server cannot tell a repeat of these, and twice would be worse than not at all.
        let once_only = |it: &mut Unanswered| {
            it.repeated && matches!(it.request, Request::Say(_) | Request::Order(_))
        };
        if let Some(Unanswered { request, .. }) = self.unanswered.take_if(once_only) {
            (self.tell)(LinkEvent::InDoubt(request));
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
                Some(request) = self.queue.recv(), if self.unanswered.is_none() => {
                    self.unanswered = Some(Unanswered { request, due: Some(Instant::now()), repeated: false });
                }
                message = channel.receive() => {
                    silent_beats = 0;
                    self.hear(message?, &mut channel)?;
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
            channel.queue(&ClientMessage::Request(unanswered.request.clone()));
        }
        unanswered.due
    }

    fn hear(&mut self, message: ServerMessage, channel: &mut Connection) -> Result<(), LinkError> {
        match message {
            ServerMessage::Ping => channel.queue(&ClientMessage::Pong),
            ServerMessage::Goodbye(goodbye) => return Err(goodbye.into()),
            ServerMessage::Reply(reply) => self.settle(reply),
            message => (self.tell)(LinkEvent::Message(message)),
        }
        Ok(())
    }

    fn settle(&mut self, reply: Reply) {
        let Some(unanswered) = self.unanswered.take() else { return };
        let reply = match reply {
            Reply::Refused(Refusal::SlowDown { seconds }) => {
                self.unanswered = Some(Unanswered { due: Some(self.delay(seconds)), ..unanswered });
                return;
            }
            Reply::Refused(refusal) if unanswered.repeated && means_done_already(&refusal) => {
                Reply::Done
            }
            reply => reply,
        };
        (self.tell)(LinkEvent::Replied(unanswered.request, reply));
    }

    fn delay(&self, seconds: u32) -> Instant {
        (self.tell)(LinkEvent::Delayed { seconds });
        Instant::now() + Duration::from_secs(seconds.max(1).into())
    }
}

/// What the server says to a request that counted the first time.
fn means_done_already(refusal: &Refusal) -> bool {
    matches!(
        refusal,
        Refusal::Stale | Refusal::AlreadySeated { .. } | Refusal::AlreadyStarted | Refusal::NoRebuy
    )
}
