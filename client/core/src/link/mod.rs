//! One player's link to a server, which reconnects by itself.
//!
//! Requests go one at a time. After a drop the link reconnects with back-off, and repeats the
//! request that had no reply. The server knows a repeat, so the request counts exactly once.

mod address;
mod error;
mod handshake;
mod task;

use std::sync::Arc;
use std::time::Duration;

use futures_util::future::BoxFuture;
use parlor_protocol::{Entry, Reply, Request, ServerMessage, Welcome};
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::sync::mpsc;
use tokio::time::timeout;
use tokio_util::task::AbortOnDropHandle;

pub use address::{Address, Remote};
pub use error::LinkError;

/// Ample for a server that is there. The next person at the keyboard waits no longer for one that is not.
const TIME_TO_FINISH: Duration = Duration::from_secs(2);

/// A link at work. Dropping it closes the connection, and the server keeps the seat.
#[derive(Debug)]
pub struct Link {
    requests: mpsc::UnboundedSender<Request>,
    task: AbortOnDropHandle<()>,
}

/// What a link has to tell, in the order that it happened.
#[derive(Debug)]
pub enum LinkEvent {
    /// The player is in the room, for the first time or again.
    Up(Welcome),
    /// Any message but a ping, a reply or a goodbye.
    Message(ServerMessage),
    Replied(Request, Reply),
    /// The link dropped before the reply to a request that is not safe to repeat, such as chat.
    InDoubt,
    /// The server asks for a pause. The link tries again by itself.
    Delayed {
        seconds: u32,
    },
    /// The host has been asked for the name, and knows the request by this number. The link keeps asking.
    AwaitingHost(u32),
    /// The link is down, and will be tried again.
    Down(LinkError),
    /// The link has given up, or could not be made in the first place.
    Ended(LinkError),
}

/// A way to reach one server.
pub trait Dial: Send + Sync + 'static {
    /// Makes a new connection. It is called again after each drop.
    fn dial(&self) -> BoxFuture<'_, Result<Box<dyn Stream>, LinkError>>;
}

/// A stream of bytes to a server.
pub trait Stream: AsyncRead + AsyncWrite + Unpin + Send {}

impl<S: AsyncRead + AsyncWrite + Unpin + Send> Stream for S {}

impl Link {
    /// Starts a task that enters the room, and calls `tell` with all that happens.
    pub fn start(
        server: Arc<dyn Dial>,
        entry: Entry,
        tell: impl Fn(LinkEvent) + Send + 'static,
    ) -> Self {
        let (requests, queue) = mpsc::unbounded_channel();
        let task = task::LinkTask::new(server, entry, queue, Box::new(tell));
        Self { requests, task: AbortOnDropHandle::new(tokio::spawn(task.run())) }
    }

    /// Queues a request. Its reply comes as [`LinkEvent::Replied`], unless the link ends first.
    pub fn send(&self, request: Request) {
        // A link that has ended has said so already.
        let _ = self.requests.send(request);
    }

    /// Closes the connection once every request has had its reply. Says whether that came in time.
    pub async fn finish(self) -> bool {
        drop(self.requests);
        timeout(TIME_TO_FINISH, self.task).await.is_ok()
    }
}
