use parlor_protocol::wire::WireError;
use parlor_protocol::{Mismatch, Refusal};
use tokio::time::error::Elapsed;
use tokio::time::timeout_at;

use super::{Peer, Transport};
use crate::door::{self, Admitted};
use crate::room::Room;

/// Why a connection ended before anyone came in.
#[derive(Debug, thiserror::Error)]
pub(crate) enum NotLetIn {
    #[error("it took too long to greet")]
    Slow(#[from] Elapsed),
    #[error("it is not a Parlor client")]
    Stranger,
    #[error("it only asked about the room")]
    OnlyAsking,
    #[error(transparent)]
    Wire(#[from] WireError),
    #[error(transparent)]
    Mismatch(Mismatch),
    #[error(transparent)]
    Refused(Refusal),
}

/// Finds out who is there. The welcome is left to the session.
pub(super) async fn greet(
    room: &Room,
    transport: &mut impl Transport,
    peer: &Peer,
) -> Result<Admitted, NotLetIn> {
    let entry = timeout_at(peer.greet_by, transport.hear_entry(room)).await??;
    match door::admit(room, entry, peer).await {
        Ok(admitted) => Ok(admitted),
        Err(refusal) => {
            transport.queue_admission(&Err(refusal.clone()));
            timeout_at(peer.greet_by, transport.flush()).await??;
            Err(NotLetIn::Refused(refusal))
        }
    }
}
