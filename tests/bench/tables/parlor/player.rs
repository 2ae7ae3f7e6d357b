use std::convert::Infallible;

use parlor_core::link::Stream;
use parlor_protocol::{
    Answer, Channel, ClientMessage, Entry, Question, Reply, Request, Salt, Secret, ServerMessage,
    TableCode, Token,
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

    pub(crate) async fn hosting(connector: &Connector, key: Token) -> Result<Self, Failure> {
        let (mut channel, token) = (Channel::to_server(connector.connect().await?), key);
        let entry = Entry { host_key: Some(key), ..entry_for(token) };
        let id = parlor_tests::greet(&mut channel, &entry).await?.you.id;
        Ok(Self { channel, token, script: ScriptedPlayer::new(id) })
    }

    pub(crate) async fn watching(connector: &Connector, table: TableCode) -> Result<Self, Failure> {
        let mut watcher = Self::register(connector).await?;
        watcher.request(Request::Watch(table)).await?;
        Ok(watcher)
    }

    pub(super) async fn connect(connector: &Connector, token: Token) -> Result<Self, Failure> {
        let mut channel = Channel::to_server(connector.connect().await?);
        let id = parlor_tests::greet(&mut channel, &entry_for(token)).await?.you.id;
        Ok(Self { channel, token, script: ScriptedPlayer::new(id) })
    }

    /// Takes a new connection: with the same token, or with a PIN as from another computer.
    pub(crate) async fn come_again(
        &mut self,
        connector: &Connector,
        pin: Option<Secret>,
    ) -> Result<(), Failure> {
        let token = if pin.is_some() { Token(rand::random()) } else { self.token };
        self.channel = Channel::to_server(connector.connect().await?);
        parlor_tests::greet(&mut self.channel, &Entry { token, pin, ..entry_for(self.token) })
            .await?;
        Ok(())
    }

    /// Gives what is needed to come back.
    pub(super) fn disconnect(self) -> Token {
        self.token
    }

    pub(crate) fn table(&self) -> Option<TableCode> {
        self.script.table()
    }

    pub(super) fn is_asked(&self) -> bool {
        self.script.ask().is_some()
    }

    pub(super) async fn answer(&mut self) -> Result<(), Failure> {
        self.answer_with(|question| STRATEGY.answer(question)).await
    }

    pub(crate) async fn answer_with(
        &mut self,
        choose: impl FnOnce(Question) -> Answer,
    ) -> Result<(), Failure> {
        let chosen = self.script.next_salted_move(choose, || Salt(rand::random()));
        self.request(Request::Move(chosen.ok_or("neither player has a question")?)).await
    }

    pub(crate) async fn request(&mut self, request: Request) -> Result<(), Failure> {
        self.ask(request).await.map(drop)
    }

    pub(crate) async fn ask(&mut self, request: Request) -> Result<Reply, Failure> {
        self.channel.send(&ClientMessage::Request(request)).await?;
        loop {
            match self.receive().await? {
                Some(Reply::Refused(refusal)) => return Err(refusal.into()),
                Some(reply) => return Ok(reply),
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

    pub(crate) async fn until_seated(&mut self) -> Result<(), Failure> {
        while self.table().is_none() {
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

fn entry_for(token: Token) -> Entry {
    Entry { token, ..parlor_tests::entry(&name_for(token)) }
}

pub(crate) fn name_for(token: Token) -> String {
    token.to_hex()[..14].to_owned()
}
