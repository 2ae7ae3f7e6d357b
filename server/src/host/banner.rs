//! What the host is told as a room opens.

use std::net::SocketAddr;
use std::path::Path;

use parlor_protocol::{ClassName, Fingerprint};

use super::{addresses, ssh};
use crate::config::Config;
use crate::config::web::WebConfig;
use crate::net::listener::Bind;

/// What a room is called, and the ways into it.
pub(super) struct Banner {
    pub(super) label: String,
    pub(super) join_commands: Vec<String>,
    pub(super) link: Option<String>,
    pub(super) ssh_command: Option<String>,
    is_loopback: bool,
}

impl Banner {
    pub(super) fn new(config: &Config, server: Fingerprint, bound: SocketAddr) -> Self {
        let command = |(address, note)| format!("parlor --server {address}{note}");
        let reachable = addresses::reachable(bound);
        let likeliest = reachable.first().map(|&(address, _)| address);
        Self {
            label: format!("{} ({})", config.room, server.short()),
            join_commands: reachable.into_iter().map(command).collect(),
            link: config.web.as_ref().map(|web| link_to(web, bound)),
            ssh_command: ssh_command(config, bound, likeliest),
            is_loopback: bound.ip().is_loopback(),
        }
    }

    /// The banner in words, for a room that is stored in `folder`.
    pub(super) fn lines(&self, folder: Option<&Path>, announced: bool) -> Vec<String> {
        let folder = folder.map_or("none (--in-memory)".to_owned(), |it| it.display().to_string());
        let mut lines = vec![
            format!("Room: {}", self.label),
            format!("Data folder: {folder}"),
            self.how_to_join(announced).to_owned(),
        ];
        lines.extend(self.join_commands.iter().map(|command| format!("  {command}")));
        lines.extend(self.ssh_command.iter().map(|it| format!("With nothing installed: {it}")));
        if let Some(link) = &self.link {
            lines.push(format!("In a browser: {link}"));
            lines.push(format!("For the projector: {link}/board"));
        }
        lines
    }

    fn how_to_join(&self, announced: bool) -> &'static str {
        if self.is_loopback {
            "Only this computer can join:"
        } else if self.join_commands.is_empty() {
            "This computer is on no network yet. Once it is, classmates run parlor and choose Join."
        } else if announced {
            "Classmates run parlor and choose Join. If that finds nothing, they type:"
        } else {
            "Classmates type:"
        }
    }
}

pub(super) fn class(name: &ClassName, is_new: bool) -> String {
    format!("Class: {name}{}", if is_new { " (new)" } else { "" })
}

/// The path is no secret. The key is in the file.
pub(super) fn host_page(file: &Path) -> String {
    format!("For the host's page, open this file in a browser here: {}", file.display())
}

/// `likeliest` is the address to tell classmates, if this computer is on a network.
pub(super) fn ssh_command(
    config: &Config,
    bound: SocketAddr,
    likeliest: Option<SocketAddr>,
) -> Option<String> {
    let address = likeliest.unwrap_or(Bind::from(bound).on_this_computer());
    config.accepts_ssh.then(|| ssh::command_for(address))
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
    use super::*;

    #[test]
    fn the_label_and_the_commands_are_those_in_the_lines() {
        let server = Fingerprint::of(b"a key");
        let banner = Banner::new(&Config::default(), server, "127.0.0.1:21021".parse().unwrap());
        assert_eq!(banner.label, format!("Parlor ({})", server.short()));
        assert_eq!(banner.join_commands, ["parlor --server 127.0.0.1:21021"]);
        let lines = banner.lines(None, false);
        assert_eq!(lines[0], format!("Room: {}", banner.label));
        assert_eq!(
            lines[2..4],
            ["Only this computer can join:", "  parlor --server 127.0.0.1:21021"]
        );
    }
}
