use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::path::PathBuf;

use parlor_protocol::ClassName;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::host_key::HostKey;

/// What the host is shown of a room, and needs in order to control it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RoomDetails {
    pub address: SocketAddr,
    pub key: HostKey,
    pub class: Option<ClassName>,
    /// What the host should know, and tell the others.
    pub banner: Vec<String>,
    /// The room's name, with the start of its fingerprint.
    pub label: String,
    /// What a classmate can type to join, the likeliest first. Each may end in a note.
    pub join_commands: Vec<String>,
    /// Where a browser finds the room.
    pub link: Option<String>,
    /// What a classmate types to come by ssh.
    pub ssh_command: Option<String>,
    /// The file that opens the host's page in a browser.
    pub host_page: Option<PathBuf>,
    /// What its host asked for, by the name of each flag.
    pub options: BTreeMap<String, Value>,
}
