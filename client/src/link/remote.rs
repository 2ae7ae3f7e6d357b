use std::io::{self, ErrorKind};
use std::time::Duration;

use futures_util::FutureExt;
use futures_util::future::{BoxFuture, select_ok};
use parlor_protocol::{Channel, ClassId, Fingerprint, Hello, Refusal, Sign};
use tokio::net::{TcpStream, lookup_host};
use tokio::time::timeout;

use super::tls::{self, Identity};
use super::{Address, Dial, LinkError, Stream};

/// One server on the network. Dialling it fails if any other key answers at its address.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Remote {
    pub address: Address,
    pub fingerprint: Fingerprint,
}

/// On a LAN, a server that has not answered in this time will not.
const TIME_TO_CONNECT: Duration = Duration::from_secs(6);

impl Remote {
    /// Finds out who answers at `address`, and tells them nothing.
    pub async fn meet(address: Address) -> Result<Self, LinkError> {
        Ok(Self::meet_class(address).await?.0)
    }

    /// The same, with the class that is being served there.
    pub(crate) async fn meet_class(address: Address) -> Result<(Self, Option<ClassId>), LinkError> {
        let (_, Identity { fingerprint, class }) = connect(&address).await?;
        Ok((Self { address, fingerprint }, class))
    }

    /// Dials, and fails unless it is still this class, so that no token goes to another.
    pub(crate) async fn dial_class(
        &self,
        class: Option<ClassId>,
    ) -> Result<Box<dyn Stream>, LinkError> {
        let (stream, found) = self.dial_any_class().await?;
        (found == class).then_some(stream).ok_or(Refusal::OtherClass.into())
    }

    async fn dial_any_class(&self) -> Result<(Box<dyn Stream>, Option<ClassId>), LinkError> {
        match connect(&self.address).await? {
            (stream, found) if found.fingerprint == self.fingerprint => Ok((stream, found.class)),
            _ => Err(LinkError::Stranger(self.address.clone())),
        }
    }

    /// Asks the server at `address` about its room, without entering.
    pub(crate) async fn inquire(address: Address) -> Result<(Self, Sign), LinkError> {
        let (stream, Identity { fingerprint, .. }) = connect(&address).await?;
        let mut channel = Channel::to_server(stream);
        channel.send(&Hello { magic: Hello::INQUIRY, ..Hello::ours() }).await?;
        Ok((Self { address, fingerprint }, channel.receive().await?))
    }
}

impl Dial for Remote {
    fn dial(&self) -> BoxFuture<'_, Result<Box<dyn Stream>, LinkError>> {
        Box::pin(async { Ok(self.dial_any_class().await?.0) })
    }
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
