use std::net::SocketAddr;
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

use crate::Terminal;

/// A computer with OpenSSH's programs, which use nothing of the person who runs the tests.
pub struct OpenSsh {
    host: SocketAddr,
    folder: TempDir,
}

impl OpenSsh {
    /// One with no key, for the room at `address`. It refuses a host whose key has changed.
    pub fn new(address: &str) -> Self {
        let folder = tempfile::tempdir().expect("there is a temporary folder");
        Self { host: address.parse().expect("it is an address"), folder }
    }

    /// One with a new key of a kind such as `ed25519`.
    pub fn with_key(address: &str, kind: &str) -> Self {
        let computer = Self::new(address);
        let mut keygen = Command::new("ssh-keygen");
        keygen.args(["-q", "-N", "", "-t", kind, "-f"]).arg(computer.folder.path().join("key"));
        assert!(keygen.status().expect("OpenSSH is installed").success());
        computer
    }

    /// `ssh`, `scp` or `sftp`, set up for the room. Here and below, words have spaces between them.
    pub fn program(&self, name: &str, words: &str) -> Command {
        let (mut command, key) = (Command::new(name), self.folder.path().join("key"));
        let settings = [
            format!("HostName={}", self.host.ip()),
            format!("Port={}", self.host.port()),
            format!("IdentityFile={}", if key.exists() { "key" } else { "none" }),
            "IdentitiesOnly=yes".into(),
            "UserKnownHostsFile=known_hosts".into(),
            "StrictHostKeyChecking=accept-new".into(),
            // It leaves out the notice that a new host has been added.
            "LogLevel=ERROR".into(),
        ];
        command.current_dir(self.folder.path()).env_remove("SSH_AUTH_SOCK").args(["-F", "none"]);
        // ssh keeps the first value that it is given, so the caller's come first.
        let (options, rest) = words.split_at(words.find('@').map_or(0, |at| start_of(words, at)));
        command.args(options.split_whitespace());
        command.args(settings.iter().flat_map(|it| ["-o", it])).args(rest.split_whitespace());
        command
    }

    /// Where its programs run. It holds any `key`, and `known_hosts`.
    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// Starts `ssh` with no terminal.
    pub fn piped(&self, user: &str, command: &str) -> Terminal {
        Terminal::start(&mut self.program("ssh", &format!("{user}@room {command}")))
    }

    /// Starts `ssh -t` in a terminal.
    #[cfg(target_os = "linux")]
    pub fn on_a_screen(&self, user: &str, command: &str) -> crate::TerminalEmulator {
        crate::TerminalEmulator::start(&self.program("ssh", &format!("-t {user}@room {command}")))
    }
}

/// Where the word that holds the byte `at` starts.
fn start_of(words: &str, at: usize) -> usize {
    words[..at].rfind(' ').map_or(0, |space| space + 1)
}
