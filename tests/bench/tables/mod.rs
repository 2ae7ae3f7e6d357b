//! Two players at a table of Pig, speaking each contender's own protocol.

mod boardgame;
mod browser;
mod colyseus;
mod floor;
pub(crate) mod greedy;
mod page;
pub(crate) mod parlor;
pub(crate) mod socket;

use std::net::SocketAddr;

use socket::Site;

use crate::contender::Contender;
use crate::process::Process;
use crate::{Failure, tls};

/// Players roll until their turn's total is this much.
const HOLD_AT: u16 = 20;

/// A running server, from its players' side.
pub(crate) enum Endpoint {
    Floor(SocketAddr),
    Parlor(parlor::Connector),
    Browser(Site),
    Colyseus(Site),
    Boardgame(Site),
}

pub(crate) enum Table {
    Floor(Box<floor::Table>),
    Parlor(Box<parlor::Table>),
    Browser(Box<browser::Table>),
    Colyseus(Box<colyseus::Table>),
    Boardgame(Box<boardgame::Table>),
}

impl Endpoint {
    pub(crate) async fn of(contender: Contender, server: &Process) -> Result<Self, Failure> {
        let site = Site::plain(server.address);
        Ok(match contender {
            Contender::Floor => Self::Floor(server.address),
            Contender::Memory | Contender::Stored => {
                Self::Parlor(parlor::Connector::Plain(server.address))
            }
            Contender::Tls => Self::Parlor(parlor::Connector::tls(server).await?),
            Contender::Web => Self::Browser(site),
            Contender::Colyseus => Self::Colyseus(site),
            Contender::ColyseusTls => Self::Colyseus(Site { tls: Some(tls::connector()?), ..site }),
            Contender::Boardgame => Self::Boardgame(site),
        })
    }

    /// Seats two new players, ready for the first move.
    pub(crate) async fn open_table(&self) -> Result<Table, Failure> {
        Ok(match self {
            Self::Floor(at) => Table::Floor(floor::Table::open(*at).await?.into()),
            Self::Parlor(connector) => Table::Parlor(parlor::Table::open(connector).await?.into()),
            Self::Browser(at) => Table::Browser(browser::Table::open(at).await?.into()),
            Self::Colyseus(at) => Table::Colyseus(colyseus::Table::open(at).await?.into()),
            Self::Boardgame(at) => Table::Boardgame(boardgame::Table::open(at).await?.into()),
        })
    }
}

impl Table {
    /// Answers the open question, and waits until both players have received what came of it.
    pub(crate) async fn make_a_move(&mut self) -> Result<(), Failure> {
        match self {
            Self::Floor(table) => table.make_a_move().await,
            Self::Parlor(table) => table.make_a_move().await,
            Self::Browser(table) => table.make_a_move().await,
            Self::Colyseus(table) => table.make_a_move().await,
            Self::Boardgame(table) => table.make_a_move().await,
        }
    }
}
