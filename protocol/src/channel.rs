use std::io::ErrorKind;

use bytes::{Bytes, BytesMut};
use futures_util::{SinkExt, StreamExt};
use serde::Serialize;
use serde::de::DeserializeOwned;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio_util::codec::{Framed, LengthDelimitedCodec, LengthDelimitedCodecError};

use crate::wire::{self, WireError};

/// Whole messages in both directions, over any stream of bytes.
#[derive(Debug)]
pub struct Channel<S>(Framed<S, LengthDelimitedCodec>);

/// Room for a move and its events. The default of 8 KiB each way would dwarf all else in a player.
const FIRST_BUFFER: usize = 128;

impl<S: AsyncRead + AsyncWrite + Unpin> Channel<S> {
    /// The server's end of a connection.
    pub fn to_client(stream: S) -> Self {
        Self::reading_at_most(wire::MAX_TO_SERVER, stream)
    }

    /// The client's end of a connection.
    pub fn to_server(stream: S) -> Self {
        Self::reading_at_most(wire::MAX_TO_CLIENT, stream)
    }

    fn reading_at_most(limit: usize, stream: S) -> Self {
        let codec = LengthDelimitedCodec::builder().max_frame_length(limit).new_codec();
        Self(Framed::with_capacity(stream, codec, FIRST_BUFFER))
    }

    /// Waits for the next message. It is safe to cancel: no bytes are lost.
    pub async fn receive<T: DeserializeOwned>(&mut self) -> Result<T, WireError> {
        match self.0.next().await.ok_or(WireError::Closed)? {
            Ok(body) => wire::decode(&body),
            Err(error)
                if error.get_ref().is_some_and(|it| it.is::<LengthDelimitedCodecError>()) =>
            {
                Err(WireError::malformed("The frame is too long."))
            }
            // TLS calls it an error when the other side just exits.
            Err(error) if error.kind() == ErrorKind::UnexpectedEof => Err(WireError::Closed),
            Err(error) => Err(error.into()),
        }
    }

    /// Adds a message to those that the next flush sends, in one write.
    pub fn queue<T: Serialize>(&mut self, message: &T) {
        wire::put_frame(message, self.0.write_buffer_mut());
    }

    /// Sends what is queued. It is safe to cancel: the rest goes with the next flush.
    pub async fn flush(&mut self) -> Result<(), WireError> {
        let outgrown = self.0.write_buffer().len() > FIRST_BUFFER;
        SinkExt::<Bytes>::flush(&mut self.0).await?;
        // Otherwise one long list would cost its room for as long as the connection lasts.
        if outgrown {
            *self.0.write_buffer_mut() = BytesMut::with_capacity(FIRST_BUFFER);
        }
        Ok(())
    }

    /// Queues one message, and flushes.
    pub async fn send<T: Serialize>(&mut self, message: &T) -> Result<(), WireError> {
        self.queue(message);
        self.flush().await
    }
}
