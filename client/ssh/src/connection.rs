//! One guest's connection, from the key exchange to the exit status.

use std::convert::Infallible;
use std::future::{pending, poll_fn};
use std::pin::pin;
use std::sync::Arc;
use std::task::Poll;
use std::time::Duration;

use parlor_core::{link, not_over_ssh};
use parlor_protocol::GuestRoom;
use russh::server::{Config, Handle, Msg, start_stream};
use russh::{ChannelReadHalf, ChannelWriteHalf};
use tokio::io::{DuplexStream, copy, duplex};
use tokio::sync::oneshot;
use tokio::time::error::Elapsed;
use tokio::time::{Instant, sleep, timeout, timeout_at};
use tokio_util::sync::CancellationToken;
use tracing::{Instrument, debug, info_span};

use crate::guest::{self, Identity, Output, Session, Stream, WRONG_USAGE};
use crate::handler::{Requests, Start};

/// A newcomer's ssh asks its question about the host's key within this time.
const TIME_TO_LOG_IN: Duration = Duration::from_secs(120);
/// How often a guest is asked for a sign of life.
const HEARTBEAT: Duration = Duration::from_secs(5);
/// The time to answer a heartbeat, or to take what is sent. An ssh session cannot resume, so it outlasts a hiccup.
const TIME_TO_RESPOND: Duration = Duration::from_secs(25);
/// ssh hangs up by itself once it has the exit status.
const TIME_TO_HANG_UP: Duration = Duration::from_secs(5);
const INPUT_PIPE_BYTES: usize = 4096;
const STANDARD_ERROR: u32 = 1;

/// Why a connection ended early. The player keeps any seat.
#[derive(Debug, thiserror::Error)]
enum Dropped {
    #[error("it is too slow")]
    TimedOut(#[from] Elapsed),
    #[error("it has gone")]
    Gone,
    #[error(transparent)]
    Ssh(#[from] russh::Error),
}

pub(super) async fn serve(
    stream: impl link::Stream + 'static,
    room: impl GuestRoom,
    config: Arc<Config>,
) {
    let span = info_span!("ssh", address = %room.address());
    let mut identity = Identity::new(room);
    if let Err(reason) = run(stream, config, &mut identity).instrument(span.clone()).await {
        debug!(parent: span, %reason, "a guest has dropped");
    }
    identity.end().await;
}

async fn run(
    stream: impl link::Stream + 'static,
    config: Arc<Config>,
    identity: &mut Identity<impl GuestRoom>,
) -> Result<(), Dropped> {
    let log_in_by = Instant::now() + TIME_TO_LOG_IN;
    let ((start, started), closed) = (oneshot::channel(), CancellationToken::new());
    let requests = Requests::new(start, closed.clone().drop_guard());
    let greeting = start_stream(config, stream, requests);
    let (handle, protocol) = timeout_at(log_in_by, greeting).await??;
    let session = async {
        let start = timeout_at(log_in_by, started).await?.map_err(|_| Dropped::Gone)?;
        tokio::select! {
            played = run_session(start, identity) => played?,
            Err(silent) = check_for_life(&handle) => return Err(silent.into()),
            () = closed.cancelled() => return Err(Dropped::Gone),
        }
        sleep(TIME_TO_HANG_UP).await;
        Ok(())
    };
    // The protocol runs in this task, so that its work too is charged to the guest.
    tokio::select! {
        ended = Box::pin(protocol) => Ok(ended?),
        ended = Box::pin(session) => ended,
    }
}

async fn run_session(start: Start, identity: &mut Identity<impl GuestRoom>) -> Result<(), Dropped> {
    let Start { channel, login, pty, command, refused } = start;
    let ((incoming, outgoing), output) = (channel.split(), Output::new(pty.is_some()));
    let refuse = |what: &str| output.print(Stream::Errors, &format!("{}\n", not_over_ssh(what)));
    refused.into_iter().for_each(refuse);
    let (input, pipe) = duplex(INPUT_PIPE_BYTES);
    let client = async {
        match command {
            Ok(command) => {
                identity.log_in(login);
                guest::run(Session { command, pty, input, output: output.clone() }, identity).await
            }
            Err(subsystem) => {
                refuse(&subsystem);
                WRONG_USAGE
            }
        }
    };
    let status = tokio::select! {
        status = send_output(client, &output, &outgoing) => status?,
        never = pass_on_input(incoming, pipe) => match never {},
    };
    outgoing.exit_status(status).await?;
    outgoing.eof().await?;
    Ok(outgoing.close().await?)
}

/// Runs the client, but only while nothing that it has printed is waiting to be sent.
async fn send_output(
    client: impl Future<Output = u32>,
    output: &Output,
    channel: &ChannelWriteHalf<Msg>,
) -> Result<u32, Dropped> {
    let mut client = pin!(client);
    loop {
        let status = poll_fn(|context| match client.as_mut().poll(context) {
            Poll::Pending if !output.is_empty() => Poll::Ready(None),
            polled => polled.map(Some),
        })
        .await;
        for (stream, bytes) in output.take() {
            let sending = async {
                match stream {
                    Stream::Text => channel.data_bytes(bytes).await,
                    Stream::Errors => channel.extended_data_bytes(STANDARD_ERROR, bytes).await,
                }
            };
            timeout(TIME_TO_RESPOND, sending).await??;
        }
        if let Some(status) = status {
            return Ok(status);
        }
    }
}

/// russh stops once a channel has a hundred requests unread, so it is read even if the client is busy.
async fn pass_on_input(mut channel: ChannelReadHalf, mut pipe: DuplexStream) -> Infallible {
    // It fails only once the client has ended.
    let _ = copy(&mut channel.make_reader(), &mut pipe).await;
    drop((channel, pipe));
    pending().await
}

/// russh has no ping to send from here, so this is a request that every client answers with a no.
async fn check_for_life(handle: &Handle) -> Result<Infallible, Elapsed> {
    loop {
        sleep(HEARTBEAT).await;
        let _no = timeout(TIME_TO_RESPOND, handle.cancel_forward_tcpip(String::new(), 0)).await?;
    }
}
