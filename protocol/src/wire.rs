//! Messages as bytes. This is the only file that knows about bincode.

use std::io;

use bincode::config::Config;
use bytes::{BufMut, BytesMut};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::values::text::Text;

/// The longest frame that a server reads. A bot's answers are longer, and come in parts.
pub const MAX_TO_SERVER: usize = 4 * 1024;
/// The longest frame that a client reads. Longer lists come in pages.
pub const MAX_TO_CLIENT: usize = 64 * 1024;

/// Appends `message` to `buffer` as one frame: a 4-byte big-endian length, then the message.
pub fn put_frame<T: Serialize>(message: &T, buffer: &mut BytesMut) {
    let start = buffer.len();
    buffer.put_u32(0);
    bincode::serde::encode_into_writer(message, Appender(buffer), config::<MAX_TO_CLIENT>())
        .expect("every message can be encoded, and a buffer grows as needed");
    let length = u32::try_from(buffer.len() - start - 4).unwrap_or(u32::MAX);
    buffer[start..start + 4].copy_from_slice(&length.to_be_bytes());
}

/// Most of a message is single bytes, for which going through `io::Write` is the larger cost.
struct Appender<'a>(&'a mut BytesMut);

impl bincode::enc::write::Writer for Appender<'_> {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> Result<(), bincode::error::EncodeError> {
        self.0.extend_from_slice(bytes);
        Ok(())
    }
}

/// Reads a message from a frame's body, which it must fill exactly.
pub fn decode<T: DeserializeOwned>(body: &[u8]) -> Result<T, WireError> {
    // The limit stops a string from allocating whatever length it announces. It counts decoded
    // widths, in which one byte can stand for eight, so it has to be well above the frame's size.
    let decoded = if body.len() <= MAX_TO_SERVER {
        bincode::serde::decode_from_slice(body, config::<{ 16 * MAX_TO_SERVER }>())
    } else {
        bincode::serde::decode_from_slice(body, config::<{ 16 * MAX_TO_CLIENT }>())
    };
    match decoded {
        Ok((message, used)) if used == body.len() => Ok(message),
        Ok(_) => Err(WireError::malformed("There are bytes after the end of the message.")),
        Err(bincode::error::DecodeError::OtherString(reason)) => Err(WireError::malformed(&reason)),
        Err(error) => Err(WireError::malformed(&error.to_string())),
    }
}

fn config<const LIMIT: usize>() -> impl Config {
    bincode::config::standard().with_limit::<LIMIT>()
}

/// Why no message could be read or written.
#[derive(Debug, thiserror::Error)]
pub enum WireError {
    #[error("the connection was closed")]
    Closed,
    #[error("{0}")]
    Malformed(Text),
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl WireError {
    pub(crate) fn malformed(reason: &str) -> Self {
        Self::Malformed(Text::lossy(reason))
    }
}
