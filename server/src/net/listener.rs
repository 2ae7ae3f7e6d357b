use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::str::FromStr;

use parlor_protocol::DEFAULT_PORT;
use serde::{Deserialize, Serialize};
use socket2::{Domain, Socket, Type};
use tokio::net::TcpListener;

use crate::limits::CONNECTIONS;

/// Where to listen. It is written `ADDRESS:PORT`, or either one alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bind {
    /// With none, every interface, over both IPv4 and IPv6.
    pub address: Option<IpAddr>,
    /// 0 takes a free one.
    pub port: u16,
}

/// Enough for a whole school to connect in the same instant.
const BACKLOG: i32 = 4096;

/// Opens the port. This must be called inside a tokio runtime.
pub fn listen(bind: Bind) -> Result<TcpListener, ListenError> {
    // Many systems allow a program only 1,024 open files until it asks. Fewer is not fatal.
    let _ = rlimit::increase_nofile_limit(2 * CONNECTIONS as u64);
    let on = |address: IpAddr| open(SocketAddr::new(address, bind.port));
    let opened = match bind.address {
        Some(address) => on(address),
        None => on(Ipv6Addr::UNSPECIFIED.into()).or_else(|error| match error.kind() {
            ErrorKind::AddrInUse => Err(error),
            _no_ipv6 => on(Ipv4Addr::UNSPECIFIED.into()),
        }),
    };
    opened.map_err(|cause| match (cause.kind(), bind.address) {
        (ErrorKind::AddrInUse, _) => ListenError::Busy { port: bind.port },
        (ErrorKind::AddrNotAvailable, Some(address)) => ListenError::NotOurs { address },
        _ => ListenError::Other { port: bind.port, cause },
    })
}

fn open(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
    if address.is_ipv6() {
        socket.set_only_v6(false)?;
    }
    // Lets a restarted server have its port back at once. On Windows it would let two share it.
    socket.set_reuse_address(cfg!(unix))?;
    socket.set_nonblocking(true)?;
    socket.bind(&address.into())?;
    socket.listen(BACKLOG)?;
    TcpListener::from_std(socket.into())
}

/// Why a port cannot be had. `Display` says what to try.
#[derive(Debug, thiserror::Error)]
pub enum ListenError {
    #[error(
        "Port {port} is in use, perhaps by another Parlor. Stop that one, or choose another port with --bind."
    )]
    Busy { port: u16 },
    #[error("{address} is not an address of this computer. Leave out --bind to use all of them.")]
    NotOurs { address: IpAddr },
    #[error("Cannot listen on port {port} ({cause}). Choose another, above 1023, with --bind.")]
    Other { port: u16, cause: io::Error },
}

impl Bind {
    /// The address by which this computer reaches what listens here.
    pub fn on_this_computer(self) -> SocketAddr {
        let named = self.address.filter(|address| !address.is_unspecified());
        SocketAddr::new(named.unwrap_or(Ipv4Addr::LOCALHOST.into()), self.port)
    }
}

impl From<SocketAddr> for Bind {
    fn from(both: SocketAddr) -> Self {
        Self { address: Some(both.ip()), port: both.port() }
    }
}

impl Default for Bind {
    fn default() -> Self {
        Self { address: None, port: DEFAULT_PORT }
    }
}

impl FromStr for Bind {
    type Err = &'static str;

    fn from_str(typed: &str) -> Result<Self, Self::Err> {
        let typed = typed.trim().replace("localhost", "127.0.0.1");
        if let Ok(both) = typed.parse::<SocketAddr>() {
            Ok(both.into())
        } else if let Ok(address) = typed.trim_matches(['[', ']']).parse() {
            Ok(Self { address: Some(address), ..Self::default() })
        } else if let Ok(port) = typed.trim_start_matches(':').parse() {
            Ok(Self { address: None, port })
        } else {
            Err("give an address and a port, such as 127.0.0.1:21021, or a port alone")
        }
    }
}
