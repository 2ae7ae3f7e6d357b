//! Reaching a server over the network.

use std::io::{self, ErrorKind};
use std::time::Duration;

use futures_util::FutureExt;
use futures_util::future::select_ok;
use parlor_core::link::{Address, LinkError, Remote, Stream};
use parlor_protocol::{Channel, ClassId, Hello, Refusal, Sign};
use tokio::net::{TcpStream, lookup_host};
use tokio::time::timeout;

use super::tls::{self, Identity};

/// On a LAN, a server that has not answered in this time will not.
const TIME_TO_CONNECT: Duration = Duration::from_secs(6);

/// Finds out who answers at `address` and which class they serve, and tells them nothing.
pub async fn meet(address: Address) -> Result<(Remote, Option<ClassId>), LinkError> {
    let (_, Identity { fingerprint, class }) = connect(&address).await?;
    Ok((Remote { address, fingerprint }, class))
}

/// Connects, and fails unless it is still this server and class, so that no token goes to another.
pub async fn dial(remote: &Remote, class: Option<ClassId>) -> Result<Box<dyn Stream>, LinkError> {
    let (stream, found) = connect(&remote.address).await?;
    if found.fingerprint != remote.fingerprint {
        return Err(LinkError::Stranger(remote.address.clone()));
    }
    (found.class == class).then_some(stream).ok_or(Refusal::OtherClass.into())
}

/// Asks the server at `address` about its room, without entering.
pub(super) async fn inquire(address: Address) -> Result<(Remote, Sign), LinkError> {
    let (stream, Identity { fingerprint, .. }) = connect(&address).await?;
    let mut channel = Channel::to_server(stream);
    channel.send(&Hello { magic: Hello::INQUIRY, ..Hello::ours() }).await?;
    Ok((Remote { address, fingerprint }, channel.receive().await?))
}

async fn connect(address: &Address) -> Result<(Box<dyn Stream>, Identity), LinkError> {
    let found = timeout(TIME_TO_CONNECT, lookup_host((address.host(), address.port()))).await;
    // A name may have several addresses, of which only one works. All are tried at once.
    let found = found.ok().and_then(Result::ok).into_iter().flatten();
    let attempts: Vec<_> = found.map(|to| TcpStream::connect(to).boxed()).collect();
    if attempts.is_empty() {
        return Err(LinkError::UnknownHost(address.clone()));
    }
    let secured = timeout(TIME_TO_CONNECT, async {
        let (socket, _) = select_ok(attempts).await.map_err(|cause| explain(cause, address))?;
        socket.set_nodelay(true).map_err(|cause| explain(cause, address))?;
        tls::secure(socket).await.map_err(|_| LinkError::NotParlor(address.clone()))
    });
    let (stream, identity) = secured.await.map_err(|_| LinkError::TimedOut(address.clone()))??;
    Ok((Box::new(stream), identity))
}

fn explain(cause: io::Error, address: &Address) -> LinkError {
    match cause.kind() {
        ErrorKind::ConnectionRefused => LinkError::NotListening(address.clone()),
        ErrorKind::TimedOut => LinkError::TimedOut(address.clone()),
        _ => LinkError::Unreachable(address.clone(), cause),
    }
}
