//! One task serves each client: a greeting, then requests in and news out.

mod coach;
mod greeting;
mod guest;
mod pulse;
mod requests;
mod session;
mod transport;

use std::net::IpAddr;
use std::sync::Arc;

pub(crate) use greeting::NotLetIn;
pub(crate) use guest::{Guest, Outgoing};
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::time::Instant;
use tracing::{Span, debug, info};
pub(crate) use transport::Transport;

use crate::door::Pass;
use crate::room::Room;
use session::Session;

/// Any stream of bytes that a client can be served over.
pub(crate) trait Stream: AsyncRead + AsyncWrite + Unpin + Send + 'static {}

impl<S: AsyncRead + AsyncWrite + Unpin + Send + 'static> Stream for S {}

/// What is known of a client before it has said anything.
#[derive(Debug)]
pub(crate) struct Peer {
    pub(crate) address: IpAddr,
    /// No one can listen in: the stream is TLS, or never leaves this process.
    pub(crate) is_private: bool,
    /// Its place in the count of connections.
    pub(crate) pass: Pass,
    pub(crate) greet_by: Instant,
}

/// Serves one client until it goes, or the server stops.
pub(crate) async fn serve(room: Arc<Room>, mut transport: impl Transport, peer: Peer) {
    // Boxed, so that the room that a greeting takes is given back for the rest of the visit.
    let greeted =
        Box::pin(room.stopping.run_until_cancelled(greeting::greet(&room, &mut transport, &peer)));
    let admitted = match greeted.await {
        Some(Ok(admitted)) => admitted,
        Some(Err(reason)) => return debug!(%reason, "not let in"),
        None => return,
    };
    Span::current().record("player", admitted.account.player.name.as_str());
    info!("arrives");
    let guest = Guest::new(admitted, &peer);
    let reason = Session::new(&room, &mut transport, guest).run().await;
    info!(%reason, "goes");
}
