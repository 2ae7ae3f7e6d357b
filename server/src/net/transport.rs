use parlor_protocol::wire::WireError;
use parlor_protocol::{
    Admission, Channel, ClientMessage, Entry, Hello, HelloReply, Mismatch, Refusal, Request,
    ServerMessage, Sign, Versions,
};
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::time::error::Elapsed;
use tracing::warn;

/// Any stream of bytes that a client can be served over.
pub(crate) trait Stream: AsyncRead + AsyncWrite + Unpin + Send + 'static {}

impl<S: AsyncRead + AsyncWrite + Unpin + Send + 'static> Stream for S {}

/// How messages reach a client: in frames for a terminal, or as JSON for a browser.
///
/// It knows nothing of who may do what, so every kind of client meets the same checks and limits.
pub(crate) trait Transport: Send + 'static {
    /// Takes a new client through any handshake, up to where it has said who it is.
    ///
    /// A client may instead only ask about the room, and is then sent `sign`.
    fn receive_entry(
        &mut self,
        sign: impl FnOnce() -> Sign + Send,
    ) -> impl Future<Output = Result<Entry, GreetingError>> + Send;

    /// Whether the entry asked to be let in only if its player has a seat to go back to.
    fn enters_only_if_seated(&self) -> bool {
        false
    }

    /// Waits for a request, or gives nothing for a message that only shows that the client is
    /// alive. It is safe to cancel.
    fn receive(&mut self) -> impl Future<Output = Result<Option<Request>, WireError>> + Send;

    /// Adds the answer to the entry to what the next flush sends.
    fn queue_admission(&mut self, admission: &Admission);

    /// Adds a message to what the next flush sends.
    fn queue(&mut self, message: &ServerMessage);

    /// Sends what is queued, in one write. It is safe to cancel.
    fn flush(&mut self) -> impl Future<Output = Result<(), WireError>> + Send;
}

/// Why a connection ended before anyone was admitted.
#[derive(Debug, thiserror::Error)]
pub(crate) enum GreetingError {
    #[error("it took too long to greet")]
    TimedOut(#[from] Elapsed),
    #[error("it is not a Parlor client")]
    NotParlor,
    #[error("it only asked about the room")]
    Inquiry,
    #[error(transparent)]
    Wire(#[from] WireError),
    #[error(transparent)]
    Mismatch(Mismatch),
    #[error(transparent)]
    Refused(Refusal),
}

impl<S: Stream> Transport for Channel<S> {
    async fn receive_entry(
        &mut self,
        sign: impl FnOnce() -> Sign + Send,
    ) -> Result<Entry, GreetingError> {
        let client = match Channel::receive(self).await? {
            Hello { magic: Hello::MAGIC, versions } => versions,
            Hello { magic: Hello::INQUIRY, .. } => {
                self.send(&sign()).await?;
                return Err(GreetingError::Inquiry);
            }
            _ => return Err(GreetingError::NotParlor),
        };
        if !client.include_ours() {
            self.send(&HelloReply::Refused(Versions::refusing())).await?;
            let mismatch = Mismatch { client, server: Versions::ours() };
            warn!("{mismatch}");
            return Err(GreetingError::Mismatch(mismatch));
        }
        self.send(&HelloReply::Agreed { version: Versions::SPOKEN }).await?;
        let entry = Channel::receive(self).await;
        if let Err(WireError::Malformed(reason)) = &entry {
            self.send(&Admission::Err(Refusal::Malformed(reason.clone()))).await?;
        }
        Ok(entry?)
    }

    async fn receive(&mut self) -> Result<Option<Request>, WireError> {
        Ok(match Channel::receive(self).await? {
            ClientMessage::Request(request) => Some(request),
            ClientMessage::Pong => None,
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
