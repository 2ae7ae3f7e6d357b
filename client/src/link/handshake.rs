use std::time::Duration;

use parlor_protocol::version::Version;
use parlor_protocol::{Admission, Channel, Entry, Hello, HelloReply, Mismatch, Versions, Welcome};
use tokio::time::timeout;

use super::{Dial, LinkError, Stream};

pub(super) type Connection = Channel<Box<dyn Stream>>;

/// Allows for a busy server, which may have a class's PINs to check first.
const TIME_TO_BE_WELCOMED: Duration = Duration::from_secs(10);

/// Connects, agrees on a version, and asks to come in.
pub(super) async fn enter(
    server: &dyn Dial,
    entry: &Entry,
) -> Result<(Connection, Version, Welcome), LinkError> {
    let mut channel = Channel::to_server(server.dial().await?);
    let greeted = timeout(TIME_TO_BE_WELCOMED, greet(&mut channel, entry)).await;
    let (version, welcome) = greeted.map_err(|_| LinkError::Silent)??;
    Ok((channel, version, welcome))
}

async fn greet(channel: &mut Connection, entry: &Entry) -> Result<(Version, Welcome), LinkError> {
    channel.send(&Hello::ours()).await?;
    let version = match channel.receive().await? {
        HelloReply::Agreed { version } => Version::numbered(version),
        HelloReply::Refused(server) => {
            return Err(Mismatch { client: Versions::ours(), server }.into());
        }
    };
    channel.send(entry).await?;
    Ok((version, channel.receive::<Admission>().await??))
}
