use std::pin::pin;
use std::time::Duration;

use futures_util::future::{BoxFuture, select_ok};
use futures_util::{FutureExt, StreamExt};
use parking_lot::Mutex;
use parlor_core::link::{Dial, LinkError, Remote, Stream};
use parlor_protocol::ClassId;
use tokio::time::sleep;

use super::dial::dial;
use super::discovery;

/// One server and class, wherever it is. If it is no longer at its address, its key is looked for.
pub(crate) struct Roaming {
    last_seen: Mutex<Remote>,
    pub(crate) class: Option<ClassId>,
}

/// A server that has not moved answers well within this, and then nothing is searched.
const HEAD_START: Duration = Duration::from_millis(500);

impl Roaming {
    pub(crate) fn new(remote: Remote, class: Option<ClassId>) -> Self {
        Self { last_seen: Mutex::new(remote), class }
    }

    pub(crate) fn last_seen(&self) -> Remote {
        self.last_seen.lock().clone()
    }

    async fn dial_elsewhere(&self, lost: &Remote) -> Option<Box<dyn Stream>> {
        sleep(HEAD_START).await;
        let mut candidates = pin!(discovery::locate(lost.fingerprint));
        loop {
            let found = candidates.next().await?;
            if let Ok(stream) = dial(&found, self.class).await {
                *self.last_seen.lock() = found;
                return Some(stream);
            }
        }
    }
}

impl Dial for Roaming {
    fn dial(&self) -> BoxFuture<'_, Result<Box<dyn Stream>, LinkError>> {
        Box::pin(async {
            let remote = self.last_seen();
            if remote.address.is_this_computer() {
                return dial(&remote, self.class).await;
            }
            // If both fail, it is the known address's error that tells the person something.
            let mut failure = LinkError::Silent;
            let at_home =
                dial(&remote, self.class).map(|dialled| dialled.map_err(|error| failure = error));
            let elsewhere = self.dial_elsewhere(&remote).map(|stream| stream.ok_or(()));
            let reached =
                select_ok([at_home.boxed(), elsewhere.boxed()]).await.map(|(stream, _)| stream);
            reached.map_err(|()| failure)
        })
    }
}
