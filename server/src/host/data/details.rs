//! What a room is called and the ways into it, as facts and as the banner that its host is shown.

use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::path::PathBuf;

use parlor_protocol::ClassName;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::host_key::HostKey;
use crate::config::Config;
use crate::config::web::WebConfig;
use crate::host::{addresses, ssh};

/// What the host is shown of a room, and needs in order to control it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RoomDetails {
    pub address: SocketAddr,
    pub key: HostKey,
    pub class: Option<ClassName>,
    pub is_a_new_class: bool,
    /// The room's name, with the start of its fingerprint.
    pub label: String,
    /// Where the room is stored, as it is shown.
    pub folder: Option<String>,
    pub is_announced: bool,
    /// What a classmate can type to join, the likeliest first. Each may end in a note.
    pub join_commands: Vec<String>,
    /// Where a browser finds the room.
    pub link: Option<String>,
    /// What a classmate types to come by ssh.
    pub ssh_command: Option<String>,
    pub ssh_fingerprint: Option<String>,
    /// The file that opens the host's page in a browser.
    pub host_page: Option<PathBuf>,
    /// A last line for the banner.
    pub note: Option<String>,
    /// What its host asked for, by the name of each flag.
    pub options: BTreeMap<String, Value>,
}

impl RoomDetails {
    /// Fills in only what follows from these three.
    pub(in crate::host) fn new(config: &Config, key: HostKey, bound: SocketAddr) -> Self {
        let command = |(address, note)| format!("parlor --server {address}{note}");
        let reachable = addresses::reachable(bound);
        let likeliest = reachable.first().map(|&(address, _)| address);
        Self {
            address: bound,
            key,
            class: None,
            is_a_new_class: false,
            label: format!("{} ({})", config.room, key.server.short()),
            folder: None,
            is_announced: false,
            join_commands: reachable.into_iter().map(command).collect(),
            link: config.web.as_ref().map(|web| link_to(web, bound)),
            ssh_command: config.accepts_ssh.then(|| ssh::command_for(bound, likeliest)),
            ssh_fingerprint: None,
            host_page: None,
            note: None,
            options: BTreeMap::new(),
        }
    }

    /// What the host should know, and tell the others.
    pub fn banner(&self) -> Vec<String> {
        let folder = self.folder.as_deref().unwrap_or("none (--in-memory)");
        let mut lines = vec![format!("Listening on {}", self.address)];
        lines.extend(self.ssh_fingerprint.iter().map(|it| format!("Key for ssh: {it}")));
        lines.push(format!("Room: {}", self.label));
        lines.extend(self.class.iter().map(|name| class_line(name, self.is_a_new_class)));
        lines.push(format!("Data folder: {folder}"));
        lines.push(self.how_to_join().to_owned());
        lines.extend(self.join_commands.iter().map(|command| format!("  {command}")));
        lines.extend(self.ssh_command.iter().map(|it| format!("With nothing installed: {it}")));
        if let Some(link) = &self.link {
            lines.push(format!("In a browser: {link}"));
            lines.push(format!("For the projector: {link}/board"));
        }
        // The path is no secret. The key is in the file.
        if let Some(file) = self.host_page.as_ref().map(|it| it.display()) {
            lines.push(format!("For the host's page, open this file in a browser here: {file}"));
        }
        lines.extend(self.note.clone());
        lines
    }

    fn how_to_join(&self) -> &'static str {
        if self.address.ip().is_loopback() {
            "Only this computer can join:"
        } else if self.join_commands.is_empty() {
            "This computer is on no network yet. Once it is, classmates run parlor and choose Join."
        } else if self.is_announced {
            "Classmates run parlor and choose Join. If that finds nothing, they type:"
        } else {
            "Classmates type:"
        }
    }
}

pub(super) fn class_line(name: &ClassName, is_new: bool) -> String {
    format!("Class: {name}{}", if is_new { " (new)" } else { "" })
}

fn link_to(web: &WebConfig, bound: SocketAddr) -> String {
    match (&web.url, web.lan_address) {
        (Some(url), _) => url.to_string(),
        (None, Some(address)) => format!("http://{address}"),
        (None, None) => format!("http://localhost:{}", bound.port()),
    }
}

#[cfg(test)]
mod tests {
    use parlor_protocol::{Fingerprint, Token};

    use super::*;

    #[test]
    fn the_label_and_the_commands_are_those_in_the_banner() {
        let key = HostKey { server: Fingerprint::of(b"a key"), secret: Token([0; 32]) };
        let details = RoomDetails::new(&Config::default(), key, "127.0.0.1:21021".parse().unwrap());
        assert_eq!(details.label, format!("Parlor ({})", key.server.short()));
        assert_eq!(details.join_commands, ["parlor --server 127.0.0.1:21021"]);
        let lines = details.banner();
        assert_eq!(lines[1], format!("Room: {}", details.label));
        assert_eq!(
            lines[3..5],
            ["Only this computer can join:", "  parlor --server 127.0.0.1:21021"]
        );
    }
}
