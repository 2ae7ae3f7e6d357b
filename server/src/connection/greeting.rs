use parlor_protocol::wire::WireError;
use parlor_protocol::{Admission, Channel, Entry, Hello, HelloReply, Mismatch, Refusal, Versions};
use tokio::time::error::Elapsed;
use tokio::time::timeout_at;
use tracing::warn;

use super::{Peer, Stream};
use crate::door::{self, Admitted};
use crate::room::Room;

/// Why a connection ended before anyone came in.
#[derive(Debug, thiserror::Error)]
pub(super) enum NotLetIn {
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

/// Agrees on a version and finds out who is there. The welcome is left to the session.
pub(super) async fn greet(
    room: &Room,
    channel: &mut Channel<impl Stream>,
    peer: &Peer,
) -> Result<Admitted, NotLetIn> {
    let entry = timeout_at(peer.greet_by, hear_entry(room, channel)).await??;
    match door::admit(room, entry, peer).await {
        Ok(admitted) => Ok(admitted),
        Err(refusal) => {
            timeout_at(peer.greet_by, channel.send(&Admission::Err(refusal.clone()))).await??;
            Err(NotLetIn::Refused(refusal))
        }
    }
}

async fn hear_entry(room: &Room, channel: &mut Channel<impl Stream>) -> Result<Entry, NotLetIn> {
    let client = match channel.receive().await? {
        Hello { magic: Hello::MAGIC, versions } => versions,
        Hello { magic: Hello::INQUIRY, .. } => {
            channel.send(&room.sign()).await?;
            return Err(NotLetIn::OnlyAsking);
        }
        _ => return Err(NotLetIn::Stranger),
    };
    let server = Versions::ours();
    let Some(version) = server.agree(&client) else {
        channel.send(&HelloReply::Refused(server.clone())).await?;
        let mismatch = Mismatch { client, server };
        warn!("{mismatch}");
        return Err(NotLetIn::Mismatch(mismatch));
    };
    channel.send(&HelloReply::Agreed { version }).await?;
    let entry = channel.receive().await;
    if let Err(WireError::Malformed(reason)) = &entry {
        channel.send(&Admission::Err(Refusal::Malformed(reason.clone()))).await?;
    }
    Ok(entry?)
}
