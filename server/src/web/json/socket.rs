use std::collections::VecDeque;
use std::future::poll_fn;
use std::io;

use axum::extract::WebSocketUpgrade;
use axum::extract::ws::{Message, Utf8Bytes, WebSocket};
use futures_util::{FutureExt, SinkExt};
use parlor_protocol::wire::WireError;
use parlor_protocol::{Refusal, Text};
use serde::Serialize;

use super::from_browser::Greeting;
use super::text::{parse, read, to_json};
use super::to_browser::ToBrowser;
use crate::limits::PINGS_BEFORE_ENTRY;

/// JSON messages over a WebSocket.
pub(crate) struct JsonSocket {
    socket: WebSocket,
    unsent: VecDeque<Message>,
}

/// Enough for a move. It is cleared before every read, and the default of 128 KiB would be most of
/// the memory that a player takes.
const READ_BUFFER: usize = 128;

impl JsonSocket {
    /// Holds a browser's messages to so many bytes.
    pub(crate) fn limit(request: WebSocketUpgrade, bytes: usize) -> WebSocketUpgrade {
        request.max_message_size(bytes).max_frame_size(bytes).read_buffer_size(READ_BUFFER)
    }

    pub(crate) fn new(socket: WebSocket) -> Self {
        Self { socket, unsent: VecDeque::new() }
    }

    /// Waits for some text, or gives nothing for a ping or a pong. It is safe to cancel.
    pub(crate) async fn receive(&mut self) -> Result<Option<Utf8Bytes>, WireError> {
        match self.socket.recv().await {
            Some(Ok(Message::Text(text))) => Ok(Some(text)),
            Some(Ok(Message::Ping(_) | Message::Pong(_))) => Ok(None),
            Some(Ok(Message::Binary(_))) => {
                Err(WireError::Malformed(Text::lossy("Send JSON as text, not as bytes.")))
            }
            Some(Ok(Message::Close(_))) | None => {
                // This answers the close, without which a client's library reports a fault.
                let _ = self.socket.flush().now_or_never();
                Err(WireError::Closed)
            }
            Some(Err(cause)) => Err(WireError::Malformed(Text::lossy(&cause.to_string()))),
        }
    }

    /// Waits for a client's first message, and tells the client if it cannot be read.
    pub(crate) async fn receive_first<T: Greeting>(&mut self) -> Result<T, WireError> {
        let mut pings = 0;
        let text = loop {
            match self.receive().await? {
                Some(text) => break text,
                None if pings < PINGS_BEFORE_ENTRY => pings += 1,
                None => return Err(WireError::Malformed(Text::lossy("It sends only pings."))),
            }
            self.flush().await?;
        };
        match parse(&text).and_then(|it| read(it, T::EXAMPLE)) {
            Ok(message) => Ok(message),
            Err(reason) => {
                self.queue(&ToBrowser::unreadable(&reason));
                self.queue_close();
                self.flush().await?;
                Err(WireError::Malformed(reason))
            }
        }
    }

    pub(crate) fn queue(&mut self, message: &impl Serialize) {
        self.unsent.push_back(Message::text(to_json(message)));
    }

    /// Says why a client is not served, and hangs up.
    pub(crate) async fn turn_away(&mut self, refusal: Refusal) -> Result<(), WireError> {
        self.queue(&ToBrowser::refused(refusal));
        self.queue_close();
        self.flush().await
    }

    pub(crate) fn queue_json(&mut self, json: &str) {
        self.unsent.push_back(Message::text(json));
    }

    /// Every WebSocket library answers this by itself.
    pub(crate) fn queue_ping(&mut self) {
        self.unsent.push_back(Message::Ping(Default::default()));
    }

    pub(crate) fn queue_close(&mut self) {
        self.unsent.push_back(Message::Close(None));
    }

    /// Sends what is queued, in one write. It is safe to cancel.
    pub(crate) async fn flush(&mut self) -> Result<(), WireError> {
        while !self.unsent.is_empty() {
            poll_fn(|cx| self.socket.poll_ready_unpin(cx)).await.map_err(io::Error::other)?;
            let sent = self.unsent.pop_front().map(|next| self.socket.start_send_unpin(next));
            sent.transpose().map_err(io::Error::other)?;
        }
        Ok(self.socket.flush().await.map_err(io::Error::other)?)
    }
}
