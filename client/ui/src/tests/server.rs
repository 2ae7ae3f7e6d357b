//! The real server and links, over pipes and with no files.

use std::collections::BTreeMap;
use std::net::Ipv4Addr;
use std::sync::Arc;

use clap::Parser;
use futures_util::future::BoxFuture;
use parlor_core::link::{Address, Dial, Link, LinkError, Stream};
use parlor_core::{
    Effect, Hosting, Input, Model, PersonId, Place, Port, Runtime, SavedProfile, ServerInfo,
    Startup,
};
use parlor_protocol::{Entry, Name, Token};
use parlor_server::{Config, Server, storage};
use rand::SeedableRng;
use rand::rngs::StdRng;
use tokio::sync::mpsc;

use crate::commands::RoomArgs;

#[derive(Clone)]
pub(crate) struct TestServer(Server);

/// Wherever a client means to go, this takes it to one server.
pub(crate) struct TestRuntime {
    server: TestServer,
    is_host: bool,
    links: BTreeMap<PersonId, Link>,
    sender: mpsc::UnboundedSender<Input>,
    receiver: mpsc::UnboundedReceiver<Input>,
}

/// The part of the program's command line that a view depends on.
#[derive(Parser)]
struct Flags {
    #[arg(long, global = true)]
    name: Vec<Name>,
    #[arg(long, global = true)]
    solo: bool,
    #[arg(long, global = true)]
    server: Option<Address>,
    #[arg(long, global = true)]
    password: Option<String>,
    #[arg(long, global = true)]
    no_bell: bool,
    #[command(subcommand)]
    command: Option<Words>,
}

#[derive(clap::Subcommand)]
enum Words {
    Host,
    #[command(flatten)]
    InRoom(RoomArgs),
}

const HOST_KEY: Token = Token([7; 32]);

impl TestServer {
    pub(crate) async fn rehearsing(draws: &str) -> Self {
        Self::with(|config| config.rehearsal = Some(draws.parse().unwrap())).await
    }

    pub(crate) async fn with(change: impl FnOnce(&mut Config)) -> Self {
        let mut config = Config {
            room: "Maths 2".parse().unwrap(),
            simulation_seed: Some(5),
            host_key: Some(HOST_KEY),
            max_rate: 0,
            ..Config::default()
        };
        change(&mut config);
        Self(Server::start(config, storage::in_memory().unwrap()).await.unwrap())
    }

    /// What a view needs, for a client with this command line.
    pub(crate) fn start_client(&self, arguments: &str, piped: bool) -> (Model, TestRuntime) {
        let words = shell_words::split(&format!("parlor {arguments}")).unwrap();
        let Flags { name: names, solo, server, password, command, .. } = Flags::parse_from(words);
        let (place, command) = match command {
            Some(Words::Host) => (Some(Place::Host(Port::AsConfigured, None)), None),
            Some(Words::InRoom(args)) => (None, Some(args.try_into().unwrap())),
            None => (None, None),
        };
        let place = place.or(solo.then_some(Place::Solo)).or(server.map(Place::Remote));
        let (password, full_screen) = (password.map(Into::into), !piped);
        let startup =
            Startup { place, names, password, command, piped, full_screen, ..Startup::default() };
        let model = Model::new(&startup, StdRng::seed_from_u64(0));
        let ((sender, receiver), server) = (mpsc::unbounded_channel(), self.clone());
        (model, TestRuntime { server, is_host: false, links: BTreeMap::new(), sender, receiver })
    }
}

impl Dial for TestServer {
    fn dial(&self) -> BoxFuture<'_, Result<Box<dyn Stream>, LinkError>> {
        let (ours, theirs) = tokio::io::duplex(64 * 1024);
        self.0.serve(theirs, Ipv4Addr::LOCALHOST.into());
        Box::pin(async { Ok(Box::new(ours) as Box<dyn Stream>) })
    }
}

impl Runtime for TestRuntime {
    fn begin(&self) -> Input {
        Input::Begin(SavedProfile::default())
    }

    fn carry_out(&mut self, effect: Effect) {
        match effect {
            Effect::LeaveRunning => self.sender.send(Input::LeftRunning).unwrap(),
            Effect::Connect(place) => {
                self.is_host = matches!(place, Place::Host(..));
                let hosting = self.is_host.then(|| Hosting {
                    label: "Maths 2 (3fa2-91c0)".into(),
                    class: None,
                    link: Some("http://192.0.2.1:21021".into()),
                    ssh_command: Some("ssh -p 21021 YourName@192.0.2.1".into()),
                    join_commands: vec!["parlor --server 192.0.2.1:21021  (wlan0)".into()],
                });
                let banner = |it: &Hosting| {
                    vec![format!("Room: {}", it.label), format!("  {}", it.join_commands[0])]
                };
                let notes = hosting.as_ref().map(banner).unwrap_or_default();
                let info = ServerInfo {
                    solo: place == Place::Solo,
                    has_host_page: self.is_host,
                    hosting,
                    notes,
                    ..ServerInfo::default()
                };
                self.sender.send(Input::Connected(Ok(info))).unwrap();
            }
            Effect::SignIn(person, credentials) => {
                let mut token = Token([0; 32]);
                token
                    .0
                    .iter_mut()
                    .zip(credentials.name.as_str().bytes())
                    .for_each(|(to, byte)| *to = byte);
                let host_key = self.is_host.then_some(HOST_KEY);
                let entry = Entry { host_key, ..credentials.entry(token, 0) };
                let sender = self.sender.clone();
                let on_event = move |event| drop(sender.send(Input::Link(person, event)));
                self.links
                    .insert(person, Link::start(Arc::new(self.server.clone()), entry, on_event));
            }
            Effect::Send(person, request) => self.links[&person].send(request),
            Effect::SignOut(_) => {
                self.sender.send(Input::SignedOut { was_the_server_told: true }).unwrap()
            }
            Effect::OpenHostPage => {
                let file = "/data/server/host-21021.html".into();
                self.sender.send(Input::HostPageOpened { file, has_a_browser: true }).unwrap()
            }
            Effect::HangUp(person) => drop(self.links.remove(&person)),
            Effect::Search
            | Effect::ForgetEveryone
            | Effect::Forget(_)
            | Effect::CopyToken(..)
            | Effect::Remember { .. }
            | Effect::Export(..) => {}
        }
    }

    async fn next(&mut self) -> Input {
        self.receiver.recv().await.expect("it holds a sender itself")
    }
}
