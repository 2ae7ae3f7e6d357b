//! What is known of servers: those that were used before, those that were found, and the one in use.

use std::collections::BTreeSet;
use std::fmt;

use parlor_protocol::{ClassName, Name, Sign, Text};

use crate::failure::Failure;
use crate::link::{Address, Remote};

pub const NOTHING_FOUND: &str = "No room was found. The host's firewall, Wi-Fi that isolates its \
    clients, or a VPN may hide it. Try the address on the host's screen, turn any VPN off, or share a phone's hotspot.";

/// What a guest is told on asking for anything but the game.
pub fn not_over_ssh(what: &str) -> Failure {
    format!("{} is not offered over ssh, which gives the game and nothing else.", Text::lossy(what))
        .into()
}

/// What the start screen offers from earlier runs.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SavedProfile {
    /// Who this computer goes by. Each class has a name of its own saved.
    pub names: BTreeSet<Name>,
    /// Those that this computer has hosted.
    pub classes: Vec<ClassName>,
    /// Rooms and their addresses, the latest first.
    pub rooms: Vec<(Text, Address)>,
}

/// A room that can be chosen from a list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FoundRoom {
    pub remote: Remote,
    pub sign: Sign,
    /// If not, something blocks the way, and the sign is only what the announcement claims.
    pub answers: bool,
}

/// What is known once a server has answered, before anyone has signed in.
#[derive(Clone, Debug, Default)]
pub struct ServerInfo {
    pub solo: bool,
    /// It is this process's, and the only other player on it is a bot that seats itself.
    pub has_a_bot: bool,
    /// Set if this window is in charge of a room for others, which stops with it.
    pub hosting: Option<Hosting>,
    /// The file that opens the host's page is on this computer.
    pub has_host_page: bool,
    /// The name that was last used on this computer, in this class if it is one.
    pub saved_name: Option<Name>,
    /// What to suggest if no name is saved.
    pub offered_name: Option<Name>,
    /// The client runs on the server's computer, for a guest who has come by ssh.
    pub is_over_ssh: bool,
    /// Set if another server used to answer at this address.
    pub changed_at: Option<Address>,
    /// What the person should know.
    pub notes: Vec<String>,
}

/// How others get into the room that is hosted here.
#[derive(Clone, Debug, Default)]
pub struct Hosting {
    /// The room's name and the start of its key, as classmates see them in their lists.
    pub label: String,
    pub class: Option<ClassName>,
    pub link: Option<String>,
    pub ssh_command: Option<String>,
    /// What to type in a terminal, the likeliest first.
    pub join_commands: Vec<String>,
}

/// Something else listens where this computer was to host.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("Port {} is in use, {}", address.port(), match holder {
    Some(room) => format!("by your room {room}. parlor stop ends it."),
    None => "perhaps by another Parlor room.".to_owned(),
})]
pub struct BusyPort {
    pub address: Address,
    pub class: Option<ClassName>,
    /// The room that has it, if that is on the same data folder.
    pub holder: Option<String>,
}

/// The address and the start of the key tell apart rooms of one name.
impl fmt::Display for FoundRoom {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Remote { address, fingerprint } = &self.remote;
        let room: String = self.sign.room.as_str().chars().take(40).collect();
        let players = match self.sign.players {
            _ if !self.answers => "does not answer (a firewall?)".to_owned(),
            1 => "1 player".to_owned(),
            players => format!("{players} players"),
        };
        let access = if self.sign.has_password { "password needed" } else { "open" };
        write!(f, "{room} ({})  {address}  {players}, {access}", fingerprint.short())
    }
}
