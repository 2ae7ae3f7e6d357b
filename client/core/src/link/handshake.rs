use std::time::Duration;

use parlor_protocol::{Admission, Channel, Entry, Hello, HelloReply, Mismatch, Versions, Welcome};
use tokio::time::timeout;

use super::error::LinkError;
use super::{Dial, Stream};

pub(super) type Connection = Channel<Box<dyn Stream>>;

/// Allows for a busy server, which may have a class's PINs to check first.
const TIME_TO_BE_WELCOMED: Duration = Duration::from_secs(10);

/// Connects, and asks to come in.
pub(super) async fn enter(
    server: &dyn Dial,
    entry: &Entry,
) -> Result<(Connection, Welcome), LinkError> {
    let mut channel = Channel::to_server(server.dial().await?);
    let greeted = timeout(TIME_TO_BE_WELCOMED, greet(&mut channel, entry)).await;
    let welcome = greeted.map_err(|_| LinkError::Silent)??;
    Ok((channel, welcome))
}

async fn greet(channel: &mut Connection, entry: &Entry) -> Result<Welcome, LinkError> {
    channel.send(&Hello::ours()).await?;
    if let HelloReply::Refused(server) = channel.receive().await? {
        return Err(Mismatch { client: Versions::ours(), server }.into());
    }
    channel.send(entry).await?;
    Ok(channel.receive::<Admission>().await??)
}
