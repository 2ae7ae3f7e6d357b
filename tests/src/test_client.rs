use std::collections::VecDeque;
use std::time::Duration;

use parlor_core::link::Stream;
use parlor_protocol::{
    Admission, Ask, Channel, ClientMessage, Entry, Goodbye, Hello, HelloReply, Intent, Listing,
    Move, Page, Question, Refusal, Reply, Request, Seat, Seats, ServerMessage, Settings, Table,
    TableCode, TableId, Token, Update, Welcome,
};
use parlor_view::{Narrate, read_answer};
use tokio::sync::mpsc;
use tokio::time::timeout;

use crate::ScriptedPlayer;
use crate::strategy::Steady;

/// A client that speaks the protocol and checks nothing, so that the server has to.
///
/// It answers pings by itself. Dropping it hangs up.
#[derive(Debug)]
pub struct TestClient {
    pub welcome: Welcome,
    /// The table that the client is at, as of the last message that it has read.
    pub table: Option<Table>,
    pub online: Seats,
    /// Every message so far, but for pings and replies.
    pub messages: Vec<ServerMessage>,
    /// Events, notices and goodbyes in words, from the first that has not been looked at.
    lines: VecDeque<String>,
    player: ScriptedPlayer,
    outgoing: mpsc::UnboundedSender<Request>,
    incoming: mpsc::UnboundedReceiver<ServerMessage>,
}

/// Longer than any of the server's clocks. Under paused time it passes in a moment.
const TIMEOUT: Duration = Duration::from_secs(25 * 60 * 60);

/// An entry whose token follows from the name, so that the same name is the same player.
pub fn entry(name: &str) -> Entry {
    let mut token = Token([0; 32]);
    token.0.iter_mut().zip(name.bytes()).for_each(|(place, byte)| *place = byte);
    let name = name.parse().expect("the name is a good one");
    Entry { token, name, password: None, pin: None, host_key: None, run: 0, intent: Intent::Play }
}

/// Goes through the greeting, and leaves the rest of the session to the caller.
pub async fn greet(channel: &mut Channel<impl Stream>, entry: &Entry) -> Admission {
    channel.send(&Hello::ours()).await.expect("the server takes a hello");
    let reply = channel.receive().await.expect("the server answers a hello");
    assert!(matches!(reply, HelloReply::Agreed { .. }), "{reply:?}");
    channel.send(entry).await.expect("the server takes an entry");
    channel.receive().await.expect("the server answers an entry")
}

impl TestClient {
    /// Connects, and catches up with any table where the player still has a seat.
    pub async fn connect(stream: impl Stream + 'static, entry: &Entry) -> Result<Self, Refusal> {
        let mut channel = Channel::to_server(stream);
        let welcome = greet(&mut channel, entry).await?;
        let (outgoing, requests) = mpsc::unbounded_channel();
        let (received, incoming) = mpsc::unbounded_channel();
        tokio::spawn(run_connection(channel, requests, received));
        let player = ScriptedPlayer::new(welcome.you.id);
        let (table, online, messages, lines) = Default::default();
        let mut client =
            Self { welcome, table, online, messages, lines, player, outgoing, incoming };
        client.catch_up().await;
        Ok(client)
    }

    /// Sends a request, and reads all that comes before its reply.
    pub async fn request(&mut self, request: Request) -> Reply {
        self.outgoing.send(request).expect("the connection is open");
        loop {
            if let Some(reply) = self.receive("a reply").await {
                return reply;
            }
        }
    }

    /// Signs out, which the server answers by hanging up.
    pub async fn signs_out(self) {
        self.outgoing.send(Request::SignOut).expect("the connection is open");
        assert_eq!(self.is_disconnected().await.pop(), Some(Goodbye::SignedOut.to_string()));
    }

    /// Makes a request that has to succeed.
    pub async fn does(&mut self, request: Request) {
        assert_eq!(self.request(request.clone()).await, Reply::Done, "{request:?}");
    }

    /// Makes a request that has to fail, and gives the reason.
    pub async fn is_refused(&mut self, request: Request) -> Refusal {
        match self.request(request.clone()).await {
            Reply::Refused(refusal) => refusal,
            reply => panic!("{request:?} got {reply:?}"),
        }
    }

    pub async fn opens(&mut self, settings: impl Into<Settings>) -> TableCode {
        self.does(Request::Open(settings.into())).await;
        self.table().code
    }

    /// A page of the tables that are listed for this player.
    pub async fn tables(&mut self, before: Option<TableId>) -> Page<Listing> {
        match self.request(Request::Tables { before }).await {
            Reply::Tables(page) => page,
            reply => panic!("{reply:?} is no list of tables"),
        }
    }

    /// Answers questions as a person would type, with `;` between the answers.
    pub async fn answers(&mut self, typed: &str) {
        for typed in typed.split(';') {
            let chosen = self.prepares(typed).await;
            self.does(Request::Move(chosen)).await;
        }
    }

    /// Waits to be asked, and gives the move that `typed` stands for without sending it.
    pub async fn prepares(&mut self, typed: &str) -> Move {
        self.is_asked().await;
        let read =
            |question: Question| read_answer(question, typed).expect("it suits the question");
        self.player.next_move(read).expect("a question is open")
    }

    /// Makes one move by `strategy`, if a question is open now. Says whether one was.
    pub async fn moves_if_asked(&mut self, strategy: Steady) -> bool {
        self.catch_up().await;
        let chosen = self.player.next_move(|question| strategy.answer(question));
        if let Some(chosen) = chosen {
            self.does(Request::Move(chosen)).await;
        }
        chosen.is_some()
    }

    /// Waits for a question.
    pub async fn is_asked(&mut self) -> Ask {
        self.catch_up().await;
        loop {
            if let Some(ask) = self.player.ask() {
                return ask;
            }
            self.receive("a question").await;
        }
    }

    /// Waits for a line that starts with `start`, after the last one looked at.
    pub async fn receives(&mut self, start: &str) {
        loop {
            if let Some(place) = self.lines.iter().position(|line| line.starts_with(start)) {
                return drop(self.lines.drain(..=place));
            }
            self.receive(start).await;
        }
    }

    /// Every line up to now that has not been looked at.
    pub async fn unread_lines(&mut self) -> Vec<String> {
        self.catch_up().await;
        self.lines.drain(..).collect()
    }

    /// Reads all that the server has sent so far. Any request would do, and this changes nothing.
    pub async fn catch_up(&mut self) {
        self.request(Request::Tables { before: None }).await;
    }

    /// Waits for the server to hang up, and gives the lines that have not been looked at.
    pub async fn is_disconnected(mut self) -> Vec<String> {
        while let Some(message) = timeout(TIMEOUT, self.incoming.recv()).await.expect("a hang-up") {
            self.on_message(message);
        }
        self.lines.into()
    }

    pub fn table(&self) -> &Table {
        self.table.as_ref().expect("the client is at a table")
    }

    pub fn seat(&self) -> Option<Seat> {
        self.table.as_ref()?.seat_of(self.welcome.you.id)
    }

    async fn receive(&mut self, awaited: &str) -> Option<Reply> {
        match timeout(TIMEOUT, self.incoming.recv()).await {
            Ok(Some(message)) => self.on_message(message),
            _ => panic!("{} never got {awaited:?}, after {:#?}", self.welcome.you, self.lines),
        }
    }

    fn on_message(&mut self, message: ServerMessage) -> Option<Reply> {
        self.player.on_message(&message).expect("no event is missed or repeated");
        match &message {
            ServerMessage::Reply(reply) => return Some(reply.clone()),
            ServerMessage::Snapshot(snapshot) => self.table = Some(snapshot.table.clone()),
            ServerMessage::Update(update) => self.apply(update),
            ServerMessage::Departed(_) => self.table = None,
            ServerMessage::Notice(notice) => self.lines.push_back(notice.to_string()),
            ServerMessage::Goodbye(goodbye) => self.lines.push_back(goodbye.to_string()),
            _ => {}
        }
        self.messages.push(message);
        None
    }

    fn apply(&mut self, update: &Update) {
        let table = self.table.as_mut().expect("a snapshot comes before any update");
        for event in &update.events {
            self.lines.extend(table.tell(event));
            table.apply(event).expect("every event fits");
        }
        self.online = update.online;
    }
}

/// Sends requests and receives messages, until either side hangs up.
async fn run_connection(
    mut channel: Channel<impl Stream>,
    mut requests: mpsc::UnboundedReceiver<Request>,
    received: mpsc::UnboundedSender<ServerMessage>,
) -> Option<()> {
    loop {
        tokio::select! {
            biased;
            message = channel.receive() => match message.ok()? {
                ServerMessage::Ping => channel.queue(&ClientMessage::Pong),
                message => received.send(message).ok()?,
            },
            request = requests.recv() => channel.queue(&ClientMessage::Request(request?)),
        }
        channel.flush().await.ok()?;
    }
}
