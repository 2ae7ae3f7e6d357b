use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

use crate::{Build, Terminal};

/// A real server on a free loopback port, with a scratch folder for it and its players.
pub struct TestServer {
    pub process: Terminal,
    pub address: String,
    /// What a restart runs. Change it to upgrade the server.
    pub server_build: Build,
    /// What clients run from now on.
    pub client_build: Build,
    program: Program,
    options: String,
    scratch: TempDir,
}

/// Which of a build's two programs serves the room.
type Program = fn(&Build) -> Command;

impl TestServer {
    /// Starts a server. Here and below, options are written with spaces between them.
    pub fn start(options: &str) -> Self {
        Self::start_from(Build::current(), Build::current(), options)
    }

    /// Starts a server from one build, for clients from another.
    pub fn start_from(server_build: Build, client_build: Build, options: &str) -> Self {
        Self::start_as(Build::server, server_build, client_build, options)
    }

    /// Starts `parlor host` in plain mode, for someone called Teacher.
    pub fn host(options: &str) -> Self {
        Self::host_from(Build::current(), options)
    }

    pub fn host_from(build: Build, options: &str) -> Self {
        let options = format!("host --name Teacher {options}");
        let mut server = Self::start_as(Build::client, build, Build::current(), &options);
        server.process.sees("Choice>");
        server
    }

    fn start_as(program: Program, server_build: Build, client_build: Build, options: &str) -> Self {
        let scratch = tempfile::tempdir().expect("there is a temporary folder");
        let (process, address) =
            serve(program(&server_build), "127.0.0.1:0", scratch.path().join("host"), options);
        let options = options.to_owned();
        Self { process, address, server_build, client_build, program, options, scratch }
    }

    /// Kills the server, if it still runs, and starts another on the same port and folder.
    pub fn restart(&mut self) {
        self.process.kill();
        let program = (self.program)(&self.server_build);
        (self.process, _) = serve(program, &self.address, self.data_folder("host"), &self.options);
    }

    /// The same, with these options from now on.
    pub fn restart_with(&mut self, options: &str) {
        options.clone_into(&mut self.options);
        self.restart();
    }

    /// Starts a command on the host's computer, with no server named.
    pub fn on_the_host<'a>(&self, arguments: impl IntoIterator<Item = &'a str>) -> Terminal {
        Terminal::start(
            self.client_build.client().arg("--data").arg(self.data_folder("host")).args(arguments),
        )
    }

    /// The data folder of a person or a computer. The server's is that of `host`.
    pub fn data_folder(&self, owner: &str) -> PathBuf {
        self.scratch.path().join(owner)
    }

    pub fn database_file(&self) -> PathBuf {
        self.data_folder("host").join("server").join("parlor.db")
    }

    /// Opens the server's database, as another program would.
    pub fn database(&self) -> rusqlite::Connection {
        rusqlite::Connection::open(self.database_file()).expect("the database opens")
    }

    /// Starts a client as `name`, on that person's own computer.
    pub fn player(&self, name: &str, command: &str) -> Terminal {
        self.player_from(&self.client_build, name, command)
    }

    /// The same, with the client of some other build.
    pub fn player_from(&self, build: &Build, name: &str, command: &str) -> Terminal {
        let options = format!("--name {name} {command}");
        Terminal::start(&mut self.command_from(build, &self.address, name, &options))
    }

    /// Starts a client on the computer of `owner`.
    pub fn client(&self, owner: &str, options: &str) -> Terminal {
        self.client_at(&self.address, owner, options)
    }

    /// Starts a client that connects to some other address, such as a proxy's.
    pub fn client_at(&self, address: &str, owner: &str, options: &str) -> Terminal {
        Terminal::start(&mut self.command(address, owner, options))
    }

    /// A client that has yet to be started.
    pub fn command(&self, address: &str, owner: &str, options: &str) -> Command {
        self.command_from(&self.client_build, address, owner, options)
    }

    fn command_from(&self, build: &Build, address: &str, owner: &str, options: &str) -> Command {
        let mut client = build.client();
        client.args(["--server", address, "--data"]).arg(self.data_folder(owner));
        client.args(options.split_whitespace());
        client
    }
}

fn serve(mut command: Command, bind: &str, data: PathBuf, options: &str) -> (Terminal, String) {
    command.args(["--bind", bind, "--data"]).arg(data).args(options.split_whitespace());
    let mut process = Terminal::start(&mut command);
    let address = process.sees("Listening on ");
    (process, address)
}
