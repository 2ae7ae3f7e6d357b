use std::path::Path;
use std::process::Command;

use parlor_tests::{OpenSsh, Terminal, parlor, parlor_server};
use tempfile::TempDir;

use crate::network::Namespace;

/// Someone's computer, with its own interfaces, ports and files.
pub(crate) struct Computer {
    pub(crate) namespace: Namespace,
    disk: TempDir,
}

/// A search lasts a fixed time, in which a busy machine may not get to answer.
const SEARCHES: usize = 20;

impl Computer {
    /// One that is on no network yet.
    pub(crate) fn new() -> Self {
        let disk = tempfile::tempdir().expect("there is a temporary folder");
        Self { namespace: Namespace::new(), disk }
    }

    pub(crate) fn disk(&self) -> &Path {
        self.disk.path()
    }

    /// Starts the client. Here and below, options are written with spaces between them.
    pub(crate) fn parlor(&self, options: &str) -> Terminal {
        self.start(&parlor(), "data", options)
    }

    /// Starts a server, with a data folder named after its room, and waits until it listens.
    pub(crate) fn serves(&self, room: &str, options: &str) -> Terminal {
        let mut server = self.start(&parlor_server(), room, &format!("--room {room} {options}"));
        server.sees("Listening on ");
        server
    }

    /// Starts `ssh` here, with no terminal.
    pub(crate) fn ssh(&self, settings: &OpenSsh, words: &str) -> Terminal {
        let ssh = settings.program("ssh", words);
        let mut command = self.namespace.command(ssh.get_program());
        command.args(ssh.get_args()).current_dir(settings.folder()).env_remove("SSH_AUTH_SOCK");
        Terminal::start(&mut command)
    }

    /// What `parlor servers` lists, once that many rooms answer.
    pub(crate) fn finds<const N: usize>(&self) -> [String; N] {
        let mut list = String::new();
        for _ in 0..SEARCHES {
            list = self.parlor("servers").finish().output;
            if list.lines().filter(|line| answers(line)).count() >= N {
                break;
            }
        }
        let rooms: Vec<String> = list.lines().map(str::to_owned).collect();
        rooms.try_into().unwrap_or_else(|_| panic!("expected {N} rooms:\n{list}"))
    }

    /// Starts the client with no address, chooses Join, and takes the first room.
    pub(crate) fn joins(&self, options: &str) -> Terminal {
        let mut client = self.parlor(options);
        client.types("3").sees("Looking for rooms");
        for _ in 0..SEARCHES {
            if answers(&client.sees_any(&["  1 ", "No room was found."])) {
                client.types("1");
                return client;
            }
            client.types("s");
        }
        panic!("no room was found:\n{}", client.kill().output)
    }

    fn start(&self, program: &Command, folder: &str, options: &str) -> Terminal {
        let mut command = self.namespace.command(program.get_program());
        for (unwanted, _) in program.get_envs() {
            command.env_remove(unwanted);
        }
        command.arg("--data").arg(self.disk().join(folder)).args(options.split_whitespace());
        Terminal::start(&mut command)
    }
}

fn answers(listed: &str) -> bool {
    listed.contains(" player, ") || listed.contains(" players, ")
}
