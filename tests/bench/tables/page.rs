//! A player who connects as Parlor's page does: JSON over a WebSocket, with patches to their views.

use parlor_protocol::Token;
use serde::Serialize;
use serde_json::json;

use super::parlor::name_for;
use super::socket::{Site, WebSocket, next_message, send_json};
use crate::Failure;

/// That of a WebSocket frame of 126 bytes or more. A shorter one's is half as long.
const FRAME_HEADER: usize = 4;

pub(super) struct Page<S> {
    socket: WebSocket,
    pub(super) screen: S,
    pub(super) bytes_received: usize,
}

/// The little that is kept of the server's messages, so that the load stays light.
pub(super) trait Screen: Default {
    /// Reads a message, and gives its type.
    fn update<'a>(&mut self, message: &'a [u8]) -> serde_json::Result<&'a str>;
}

impl<S: Screen> Page<S> {
    pub(super) async fn register(site: &Site) -> Result<Self, Failure> {
        let (socket, token) = (site.web_socket("/api/v1/play").await?, Token(rand::random()));
        let mut page = Self { socket, screen: S::default(), bytes_received: 0 };
        page.request(json!({"name": name_for(token), "token": token, "patches": true})).await?;
        Ok(page)
    }

    pub(super) async fn request(&mut self, request: impl Serialize) -> Result<(), Failure> {
        send_json(&mut self.socket, request).await?;
        while !self.receive().await? {}
        Ok(())
    }

    /// Says whether the message was the answer to a request.
    pub(super) async fn receive(&mut self) -> Result<bool, Failure> {
        let message = next_message(&mut self.socket).await?;
        self.bytes_received += FRAME_HEADER + message.len();
        match self.screen.update(&message)? {
            "refused" | "goodbye" | "departed" => Err(String::from_utf8_lossy(&message).into()),
            kind => Ok(matches!(kind, "reply" | "welcome")),
        }
    }
}
