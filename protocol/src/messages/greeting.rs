//! How a connection begins: `Hello`, `HelloReply`, `Entry`, `Admission`.

use std::fmt;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::notice::Parting;
use crate::refusal::Refusal;
use crate::values::bytes::Token;
use crate::values::code::TableCode;
use crate::values::id::Player;
use crate::values::name::Name;
use crate::values::text::{Secret, Text};

/// The port that a server takes, and a client tries, unless told otherwise.
pub const DEFAULT_PORT: u16 = 21021;
/// The protocol name that a TLS client must offer.
pub const ALPN: &[u8] = b"parlor";
/// The service type under which servers announce themselves.
pub const MDNS_SERVICE: &str = "_parlor._tcp.local.";

/// A client's first message. Frozen for good, so that any two releases can read it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hello {
    pub magic: [u8; 6],
    pub versions: Versions,
}

impl Hello {
    /// Tells a Parlor client from anything else that connects.
    pub const MAGIC: [u8; 6] = *b"PARLOR";
    /// In place of the magic word, this asks only for the room's [`Sign`].
    pub const INQUIRY: [u8; 6] = *b"PARLO?";

    /// The hello that this release sends.
    pub fn ours() -> Self {
        Self { magic: Self::MAGIC, versions: Versions::ours() }
    }
}

/// A server's first message. Frozen for good, like [`Hello`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum HelloReply {
    /// Both sides speak this version from here on.
    Agreed { version: u16 },
    /// The server speaks only these, and hangs up.
    Refused(Versions),
}

/// What a room tells anyone who asks. Frozen for good, so that any release can list any other.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sign {
    pub room: Text,
    /// How many are connected.
    pub players: u32,
    pub has_password: bool,
}

/// The protocol versions that a program speaks, and its own release number.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Versions {
    pub oldest: u16,
    pub newest: u16,
    pub release: Text,
}

impl Versions {
    /// The one version that this release speaks.
    pub const SPOKEN: u16 = 3;

    pub fn ours() -> Self {
        let release = Text::lossy(env!("CARGO_PKG_VERSION"));
        Self { oldest: Self::SPOKEN, newest: Self::SPOKEN, release }
    }

    /// What a server answers to a client that does not speak its version.
    ///
    /// A terminal of any release prints `release`, so that is the one place for the server's advice.
    pub fn refusing() -> Self {
        let release = format!("{}, which a browser or ssh can join too", Self::ours().release);
        Self { release: Text::lossy(&release), ..Self::ours() }
    }

    pub fn include_ours(&self) -> bool {
        (self.oldest..=self.newest).contains(&Self::SPOKEN)
    }
}

impl fmt::Display for Versions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let number = self.release.as_str().split(',').next().unwrap_or_default();
        write!(f, "Parlor {number} (protocol {})", self.newest)
    }
}

/// A client and a server with no version in common.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "The client is {client} and the server is {server}. Upgrade the {}, or join in a browser or by ssh.",
    if client.newest < server.newest { "client" } else { "server" }
)]
pub struct Mismatch {
    pub client: Versions,
    pub server: Versions,
}

/// Who is asking to come in.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    /// A token that the server knows decides who this is. A new one claims `name`.
    pub token: Token,
    pub name: Name,
    /// The room's password.
    pub password: Option<Secret>,
    /// A PIN or a rejoin code, which proves that a name that is taken is one's own.
    pub pin: Option<Secret>,
    /// Proves that this is the host.
    pub host_key: Option<Token>,
    /// A random number that stays the same while one run of a client reconnects.
    pub run: u64,
    pub intent: Intent,
}

/// What a client has come for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Intent {
    /// To play, in place of any other connection of the player's.
    #[default]
    Play,
    /// To go on with a run that has been in before. It yields to another that has taken its place.
    Reconnect,
    /// To look something up. It has no seat, and leaves the player's other connection alone.
    LookUp,
    /// To have the host give back a name that is taken. It is refused as `AwaitingHost` until they do.
    AskTheHost,
    /// To play, but only if the room knows the token. It claims no name.
    PlayIfKnown,
    /// To take back a request to the host. It is always refused.
    StopAsking,
}

/// The answer to an [`Entry`]. After a refusal the server hangs up.
pub type Admission = Result<Welcome, Refusal>;

/// What a player is told on being let in.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Welcome {
    pub you: Player,
    pub room: Text,
    pub is_host: bool,
    /// The table where the player still has a seat. Its snapshot follows.
    pub seat: Option<TableCode>,
    /// How the player's last table ended for them, if they have not seen that.
    pub missed: Option<Parting>,
    /// Whether games outlast the server. If not, there is nothing to come back to once it stops.
    pub saves: bool,
}

#[cfg(test)]
mod tests {
    use super::*;

    fn speaking(oldest: u16, newest: u16) -> Versions {
        Versions { oldest, newest, release: Text::lossy(&format!("0.{newest}.0")) }
    }

    #[test]
    fn a_client_is_let_in_only_if_it_speaks_this_version() {
        for (oldest, newest, is_let_in) in
            [(1, 2, false), (1, 3, true), (3, 9, true), (4, 4, false)]
        {
            assert_eq!(speaking(oldest, newest).include_ours(), is_let_in);
        }
    }

    #[test]
    fn a_mismatch_names_both_versions_the_side_to_upgrade_and_the_other_ways_in() {
        let old_client = Mismatch { client: speaking(1, 1), server: Versions::refusing() };
        let expected = format!(
            "The client is Parlor 0.1.0 (protocol 1) and the server is {}. \
             Upgrade the client, or join in a browser or by ssh.",
            Versions::ours()
        );
        assert_eq!(old_client.to_string(), expected);
        let old_server = Mismatch { client: speaking(2, 2), server: speaking(1, 1) };
        assert!(old_server.to_string().contains("Upgrade the server,"));
    }
}
