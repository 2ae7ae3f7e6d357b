mod player;

use std::net::SocketAddr;

use parlor_core::link::{Remote, Stream};
use parlor_protocol::{Request, TableCode, Token};
pub(crate) use player::{Player, name_for};

use super::socket::connect;
use crate::Failure;
use crate::process::Process;

pub(crate) struct Table {
    pub(crate) code: TableCode,
    players: [Player; 2],
}

/// How to connect to a Parlor server.
#[derive(Clone)]
pub(crate) enum Connector {
    Plain(SocketAddr),
    Tls(Remote),
}

impl Table {
    pub(crate) async fn open(connector: &Connector) -> Result<Self, Failure> {
        let mut first = Player::register(connector).await?;
        let mut second = Player::register(connector).await?;
        first.request(Request::Open(parlor_tests::games::pig(100).into())).await?;
        let code = first.table().ok_or("an opener was sent no table")?;
        second.request(Request::Join(code)).await?;
        first.catch_up_with(&second).await?;
        Ok(Self { code, players: [first, second] })
    }

    /// Agreeing to a rematch is a move too: it is saved and announced like a roll.
    pub(crate) async fn make_a_move(&mut self) -> Result<(), Failure> {
        let [first, second] = &mut self.players;
        let (mover, other) = if first.is_asked() { (first, second) } else { (second, first) };
        mover.answer().await?;
        other.catch_up_with(mover).await
    }

    /// One player's link drops, and they come back to their seat.
    pub(crate) async fn drop_and_return(self, connector: &Connector) -> Result<Self, Failure> {
        let [first, second] = self.players;
        let token = second.disconnect();
        let mut second = Player::connect(connector, token).await?;
        second.catch_up_with(&first).await?;
        Ok(Self { players: [first, second], ..self })
    }

    /// Both hang up, and keep their seats.
    pub(crate) fn into_tokens(self) -> [Token; 2] {
        self.players.map(Player::disconnect)
    }

    /// One player forfeits, which closes the table, and both hang up.
    pub(crate) async fn close(mut self) -> Result<(), Failure> {
        self.players[0].request(Request::Leave(self.code)).await
    }
}

impl Connector {
    pub(crate) async fn tls(server: &Process) -> Result<Self, Failure> {
        Ok(Self::Tls(parlor::meet(server.address.into()).await?.0))
    }

    pub(crate) async fn connect(&self) -> Result<Box<dyn Stream>, Failure> {
        Ok(match self {
            Self::Plain(address) => Box::new(connect(*address).await?),
            Self::Tls(remote) => parlor::dial(remote, None).await?,
        })
    }
}
