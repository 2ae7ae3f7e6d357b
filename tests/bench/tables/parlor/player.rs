use std::convert::Infallible;

use parlor::link::Stream;
use parlor_protocol::{
    Channel, ClientMessage, Entry, Reply, Request, Salt, ServerMessage, TableCode, Token,
};
use parlor_tests::ScriptedPlayer;
use parlor_tests::strategy::Steady;
use tokio::time::{Instant, interval_at};

use super::Connector;
use crate::Failure;
use crate::load::A_SECOND;
use crate::tables::HOLD_AT;

/// A scripted player on a connection. It has no task or queue, so that the load stays light.
pub(crate) struct Player {
    channel: Channel<Box<dyn Stream>>,
    token: Token,
    script: ScriptedPlayer,
}

const STRATEGY: Steady = Steady { hold_at: HOLD_AT, plays_again: true };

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
        Ok(Self { channel, token, script: ScriptedPlayer::new(id) })
    }

    /// Gives what is needed to come back.
    pub(super) fn disconnect(self) -> Token {
        self.token
    }

    pub(super) fn table(&self) -> Option<TableCode> {
        self.script.table()
    }

    pub(super) fn is_asked(&self) -> bool {
        self.script.ask().is_some()
    }

    pub(super) async fn answer(&mut self) -> Result<(), Failure> {
        let chosen =
            self.script.next_salted_move(|it| STRATEGY.answer(it), || Salt(rand::random()));
        self.request(Request::Move(chosen.ok_or("neither player has a question")?)).await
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
        while self.script.is_behind(&other.script) {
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
            ServerMessage::Goodbye(goodbye) => return Err(goodbye.into()),
            message => self.script.on_message(&message)?,
        }
        Ok(None)
    }
}
