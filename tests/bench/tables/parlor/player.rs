use std::convert::Infallible;

use parlor::link::Stream;
use parlor_protocol::{
    Answer, Ask, Channel, ClientMessage, Entry, Event, EventNumber, Move, PlayerId, Question,
    Reply, Request, Salt, Seat, ServerMessage, TableCode, Token, Update,
};
use tokio::time::{Instant, interval_at};

use super::Connector;
use crate::Failure;
use crate::load::A_SECOND;
use crate::tables::HOLD_AT;

/// A client that keeps only what it needs for its next move, so that the load stays light.
pub(crate) struct Player {
    channel: Channel<Box<dyn Stream>>,
    token: Token,
    id: PlayerId,
    table: Option<TableCode>,
    seat: Option<Seat>,
    last_event: EventNumber,
    /// The questions that are open at the table. There are none while another update is on its way.
    asks: Vec<Ask>,
}

impl Player {
    pub(crate) async fn register(connector: &Connector) -> Result<Self, Failure> {
        Self::connect(connector, Token(rand::random())).await
    }

    pub(crate) async fn watching(connector: &Connector, table: TableCode) -> Result<Self, Failure> {
        let mut watcher = Self::register(connector).await?;
        watcher.request(Request::Watch(table)).await?;
        Ok(watcher)
    }

    pub(super) async fn connect(connector: &Connector, token: Token) -> Result<Self, Failure> {
        let mut channel = Channel::to_server(connector.connect().await?);
        let entry = Entry { token, ..parlor_tests::entry(&token.to_hex()[..14]) };
        let id = parlor_tests::greet(&mut channel, &entry).await?.you.id;
        let (table, seat, last_event, asks) = Default::default();
        Ok(Self { channel, token, id, table, seat, last_event, asks })
    }

    /// Gives what is needed to come back.
    pub(super) fn disconnect(self) -> Token {
        self.token
    }

    pub(super) fn table(&self) -> Option<TableCode> {
        self.table
    }

    pub(super) fn is_asked(&self) -> bool {
        self.ask().is_some()
    }

    fn ask(&self) -> Option<Ask> {
        self.asks.iter().copied().find(|ask| Some(ask.seat) == self.seat)
    }

    pub(super) async fn answer(&mut self) -> Result<(), Failure> {
        let (table, ask) = self.table.zip(self.ask()).ok_or("neither player has a question")?;
        let answer = match ask.question {
            Question::RollOrHold { turn: ..HOLD_AT, .. } => Answer::Roll,
            Question::RollOrHold { .. } => Answer::Hold,
            Question::Ready => Answer::Ready,
            _ => Answer::Yes,
        };
        let salt = ask.question.takes_salt().then(|| Salt(rand::random()));
        self.request(Request::Move(Move { table, question: ask.id, answer, salt })).await
    }

    pub(super) async fn request(&mut self, request: Request) -> Result<(), Failure> {
        self.channel.send(&ClientMessage::Request(request)).await?;
        loop {
            match self.receive().await? {
                Some(Reply::Refused(refusal)) => return Err(refusal.into()),
                Some(_) => return Ok(()),
                None => {}
            }
        }
    }

    pub(super) async fn catch_up_with(&mut self, other: &Self) -> Result<(), Failure> {
        while self.last_event < other.last_event || self.asks.is_empty() {
            self.receive().await?;
        }
        Ok(())
    }

    pub(crate) async fn watch(mut self) -> Result<Infallible, Failure> {
        loop {
            self.receive().await?;
        }
    }

    /// Asks for the lobby's two lists every second, as the full-screen client does.
    pub(crate) async fn browse(mut self) -> Result<Infallible, Failure> {
        let mut second = interval_at(Instant::now() + A_SECOND.mul_f64(rand::random()), A_SECOND);
        loop {
            second.tick().await;
            self.request(Request::Tables { before: None }).await?;
            self.request(Request::Who { after: None }).await?;
        }
    }

    async fn receive(&mut self) -> Result<Option<Reply>, Failure> {
        match self.channel.receive().await? {
            ServerMessage::Reply(reply) => return Ok(Some(reply)),
            ServerMessage::Ping => self.channel.send(&ClientMessage::Pong).await?,
            ServerMessage::Snapshot(snapshot) => {
                let table = snapshot.table;
                (self.table, self.seat) = (Some(table.code), table.seat_of(self.id));
                self.last_event = table.last_event;
            }
            ServerMessage::Update(update) => self.take_in(&update)?,
            ServerMessage::Goodbye(goodbye) => return Err(goodbye.into()),
            _ => {}
        }
        Ok(None)
    }

    fn take_in(&mut self, update: &Update) -> Result<(), Failure> {
        if update.after != self.last_event {
            return Err("an event was missed or repeated".into());
        }
        self.last_event = update.after.plus(update.events.len());
        self.asks.clone_from(&update.asks);
        for event in &update.events {
            if let Event::SatDown { seat, player } = event
                && player.id == self.id
            {
                self.seat = Some(*seat);
            }
        }
        Ok(())
    }
}
