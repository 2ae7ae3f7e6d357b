use parlor_protocol::wire::WireError;
use parlor_protocol::{
    Admission, Channel, ClientMessage, Entry, Hello, HelloReply, Mismatch, Refusal, Request,
    ServerMessage, Versions,
};
use tracing::warn;

use super::{NotLetIn, Stream};
use crate::room::Room;

/// How messages reach a client: in frames for a terminal, or as JSON for a browser.
///
/// It knows nothing of who may do what, so every kind of client meets the same door and limits.
pub(crate) trait Transport: Send + 'static {
    /// Takes a new client through any formalities, up to where it says who it is.
    fn hear_entry(&mut self, room: &Room) -> impl Future<Output = Result<Entry, NotLetIn>> + Send;

    /// Waits for a request, or for a mere sign of life. It is safe to cancel.
    fn hear(&mut self) -> impl Future<Output = Result<Option<Request>, WireError>> + Send;

    /// Adds the answer to the entry to what the next flush sends.
    fn queue_admission(&mut self, admission: &Admission);

    fn queue(&mut self, message: &ServerMessage);

    /// Sends what is queued, in one write. It is safe to cancel.
    fn flush(&mut self) -> impl Future<Output = Result<(), WireError>> + Send;
}

impl<S: Stream> Transport for Channel<S> {
    async fn hear_entry(&mut self, room: &Room) -> Result<Entry, NotLetIn> {
        let client = match self.receive().await? {
            Hello { magic: Hello::MAGIC, versions } => versions,
            Hello { magic: Hello::INQUIRY, .. } => {
                self.send(&room.sign()).await?;
                return Err(NotLetIn::OnlyAsking);
            }
            _ => return Err(NotLetIn::Stranger),
        };
        let server = Versions::ours();
        let Some(version) = server.agree(&client) else {
            self.send(&HelloReply::Refused(server.clone())).await?;
            let mismatch = Mismatch { client, server };
            warn!("{mismatch}");
            return Err(NotLetIn::Mismatch(mismatch));
        };
        self.send(&HelloReply::Agreed { version }).await?;
        let entry = self.receive().await;
        if let Err(WireError::Malformed(reason)) = &entry {
            self.send(&Admission::Err(Refusal::Malformed(reason.clone()))).await?;
        }
        Ok(entry?)
    }

    async fn hear(&mut self) -> Result<Option<Request>, WireError> {
        Ok(match self.receive().await? {
            ClientMessage::Request(request) => Some(request),
            _ => None,
        })
    }

    fn queue_admission(&mut self, admission: &Admission) {
        Channel::queue(self, admission);
    }

    fn queue(&mut self, message: &ServerMessage) {
        Channel::queue(self, message);
    }

    fn flush(&mut self) -> impl Future<Output = Result<(), WireError>> + Send {
        Channel::flush(self)
    }
}
