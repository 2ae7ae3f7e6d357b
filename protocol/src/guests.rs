//! What a room does for the client of a guest, which runs on the host's computer.

use std::net::IpAddr;

use tokio::io::DuplexStream;

use crate::refusal::Refusal;
use crate::values::bytes::Token;
use crate::values::name::Name;

/// What stands for a user name in the command that classmates are shown.
pub const SSH_PLACEHOLDER: &str = "YourName";

/// All that a guest's client can reach.
pub trait GuestRoom: Clone + Send + Sync + 'static {
    fn address(&self) -> IpAddr;

    /// A connection to the room, which bans and limits take to be from the guest's own address.
    fn connect(&self) -> DuplexStream;

    /// The token of whoever has proved that they hold an ssh key, under one user name.
    ///
    /// The key is public, and so the token cannot be worked out from it without the server's own.
    fn token_for(&self, public_key: &[u8], user: &str) -> Token;

    /// Who the token proves, if anyone. One whose name has moved elsewhere is refused, once.
    async fn name_of(&self, token: &Token) -> Result<Option<Name>, Refusal>;

    /// Voids a token. A name that has no other way in, no seat and no games is free again.
    async fn retire(&self, token: &Token) -> Result<(), Refusal>;

    /// Waits until the room begins to stop.
    async fn stopping(&self);
}
