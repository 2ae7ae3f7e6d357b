//! The start of a connection, up to where the room knows who is there.

use tokio::time::timeout_at;

use super::connection::Connection;
use super::transport::{GreetingError, Transport};
use crate::room::{Participant, Room};

/// Has the room admit the client, or tells the client why not. The welcome is left to the session.
pub(crate) async fn greet<'a>(
    room: &'a Room,
    transport: &mut impl Transport,
    connection: &Connection,
) -> Result<Participant<'a>, GreetingError> {
    let entry = timeout_at(connection.greet_by, transport.receive_entry(|| room.sign())).await??;
    let only_if_seated = transport.enters_only_if_seated();
    let admission = async {
        if only_if_seated {
            room.check_seated(&entry).await?;
        }
        room.admit(entry, connection.peer()).await
    };
    match admission.await {
        Ok(participant) => Ok(participant),
        Err(refusal) => {
            transport.queue_admission(&Err(refusal.clone()));
            timeout_at(connection.greet_by, transport.flush()).await??;
            Err(GreetingError::Refused(refusal))
        }
    }
}
