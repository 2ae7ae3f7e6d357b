use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

use crate::{Terminal, parlor, parlor_server};

/// A real server on a free loopback port, with a scratch folder for it and its players.
pub struct Room {
    pub server: Terminal,
    pub address: String,
    options: String,
    scratch: TempDir,
}

impl Room {
    /// Starts a server. Here and below, options are written with spaces between them.
    pub fn open(options: &str) -> Self {
        let scratch = tempfile::tempdir().expect("there is a temporary folder");
        let (server, address) = serve("127.0.0.1:0", scratch.path().join("host"), options);
        Self { server, address, options: options.to_owned(), scratch }
    }

    /// Kills the server, if it still runs, and starts another on the same port and folder.
    pub fn restart(&mut self) {
        self.server.kill();
        (self.server, _) = serve(&self.address, self.computer("host"), &self.options);
    }

    /// The data folder on someone's computer. The server's is on `host`.
    pub fn computer(&self, owner: &str) -> PathBuf {
        self.scratch.path().join(owner)
    }

    pub fn database_file(&self) -> PathBuf {
        self.computer("host").join("server").join("parlor.db")
    }

    /// Opens the server's database, as another program would.
    pub fn database(&self) -> rusqlite::Connection {
        rusqlite::Connection::open(self.database_file()).expect("the database opens")
    }

    /// Starts a client as `name`, on that person's own computer.
    pub fn player(&self, name: &str, command: &str) -> Terminal {
        self.client(name, &format!("--name {name} {command}"))
    }

    /// Starts a client on the computer of `owner`.
    pub fn client(&self, owner: &str, options: &str) -> Terminal {
        self.client_at(&self.address, owner, options)
    }

    /// Starts a client that connects to some other address, such as a relay's.
    pub fn client_at(&self, address: &str, owner: &str, options: &str) -> Terminal {
        Terminal::start(&mut self.command(address, owner, options))
    }

    /// A client that has yet to be started.
    pub fn command(&self, address: &str, owner: &str, options: &str) -> Command {
        let mut client = parlor();
        client.args(["--server", address, "--data"]).arg(self.computer(owner));
        client.args(options.split_whitespace());
        client
    }
}

fn serve(bind: &str, data: PathBuf, options: &str) -> (Terminal, String) {
    let mut command = parlor_server();
    command.args(["--bind", bind, "--data"]).arg(data).args(options.split_whitespace());
    let mut server = Terminal::start(&mut command);
    let address = server.sees("Listening on ");
    (server, address)
}
