//! A client that is too old for one of the games, served by the real session and room.

use std::net::Ipv4Addr;

use parlor_protocol::games::GameKind;
use parlor_protocol::version::Version;
use parlor_protocol::wire::WireError;
use parlor_protocol::{
    Admission, Entry, Reply, Request, ServerMessage, Settings, Sign, TableCode, Token,
};
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};

use super::{Config, Server, run_session};
use crate::limits::PAGE;
use crate::net::transport::{GreetingError, Transport};
use crate::storage;

/// Passes values as they are, for a client of any version.
struct Direct {
    entry: (Entry, Version),
    requests: UnboundedReceiver<Request>,
    messages: UnboundedSender<ServerMessage>,
}

impl Transport for Direct {
    async fn receive_entry(
        &mut self,
        _: impl FnOnce() -> Sign + Send,
    ) -> Result<(Entry, Version), GreetingError> {
        Ok(self.entry.clone())
    }

    async fn receive(&mut self) -> Result<Option<Request>, WireError> {
        self.requests.recv().await.map(Some).ok_or(WireError::Closed)
    }

    fn queue_admission(&mut self, admission: &Admission) {
        assert!(admission.is_ok(), "{admission:?}");
    }

    fn queue(&mut self, message: &ServerMessage) {
        let _ = self.messages.send(message.clone());
    }

    async fn flush(&mut self) -> Result<(), WireError> {
        Ok(())
    }
}

struct Client {
    version: Version,
    requests: UnboundedSender<Request>,
    messages: UnboundedReceiver<ServerMessage>,
    table: Option<TableCode>,
}

impl Client {
    fn connect(server: &Server, number: u8, version: Version) -> Self {
        let entry = Entry {
            token: Token([number; 32]),
            name: format!("Player {number}").parse().unwrap(),
            password: None,
            pin: None,
            host_key: None,
            run: 0,
            reconnecting: false,
        };
        let ((requests, to_server), (to_client, messages)) =
            (unbounded_channel(), unbounded_channel());
        let transport =
            Direct { entry: (entry, version), requests: to_server, messages: to_client };
        let room = server.0.room.clone();
        server.spawn_connection(Ipv4Addr::LOCALHOST.into(), |connection| {
            run_session(room, transport, connection, server.0.max_rate)
        });
        Self { version, requests, messages, table: None }
    }

    /// Also checks that the client could have decoded all that it has been sent.
    async fn ask(&mut self, request: Request) -> Reply {
        self.requests.send(request).unwrap();
        loop {
            let message = self.messages.recv().await.expect("the connection stays");
            assert!(self.version.knows(&message), "{message:?}");
            match message {
                ServerMessage::Reply(reply) => return reply,
                ServerMessage::Snapshot(snapshot) => self.table = Some(snapshot.table.code),
                _ => {}
            }
        }
    }
}

async fn start() -> Server {
    Server::start(Config::default(), storage::in_memory().unwrap()).await.unwrap()
}

fn usual(game: GameKind) -> Settings {
    game.usual_settings().into()
}

async fn opener_of(server: &Server, number: u8, game: GameKind) -> Client {
    let mut client = Client::connect(server, number, Version::CURRENT);
    assert_eq!(client.ask(Request::Open(usual(game))).await, Reply::Done);
    client
}

#[tokio::test]
async fn a_game_that_is_too_new_is_refused_with_what_to_do() {
    let server = start().await;
    let opener = opener_of(&server, 1, GameKind::Craps).await;
    let (mut old, code) =
        (Client::connect(&server, 2, Version::WITHOUT_CRAPS), opener.table.unwrap());
    for request in
        [Request::Join(code), Request::Watch(code), Request::Open(usual(GameKind::Craps))]
    {
        let Reply::Refused(refusal) = old.ask(request).await else { panic!("it was allowed") };
        assert!(refusal.to_string().ends_with("Upgrade it, or play in a browser."), "{refusal}");
    }
    assert_eq!(old.ask(Request::Open(usual(GameKind::Pig))).await, Reply::Done);
}

#[tokio::test]
async fn a_known_table_is_listed_from_behind_a_whole_page_of_newer_ones() {
    let server = start().await;
    let mut openers = vec![opener_of(&server, 1, GameKind::Pig).await];
    for number in (2..).take(PAGE + 1) {
        openers.push(opener_of(&server, number, GameKind::Craps).await);
    }
    let mut old = Client::connect(&server, 0, Version::WITHOUT_CRAPS);
    let Reply::Tables(page) = old.ask(Request::Tables { before: None }).await else { panic!() };
    assert_eq!(Vec::from_iter(page.items.iter().map(|it| Some(it.code))), [openers[0].table]);
}

#[tokio::test]
async fn an_invitation_to_a_newer_game_leaves_the_connection_whole() {
    let server = start().await;
    let mut opener = opener_of(&server, 1, GameKind::TwentyOne).await;
    let (mut old, from) =
        (Client::connect(&server, 2, Version::WITHOUT_CRAPS), opener.table.unwrap());
    assert_eq!(old.ask(Request::Join(from)).await, Reply::Done);
    let game = usual(GameKind::Craps).game;
    assert_eq!(opener.ask(Request::Invite { from, game }).await, Reply::Done);
    assert_eq!(old.ask(Request::Leave(from)).await, Reply::Done);
}
