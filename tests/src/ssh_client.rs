use std::sync::Arc;
use std::time::Duration;

use russh::client::{self, Handle, Msg};
use russh::keys::ssh_key::private::Ed25519Keypair;
use russh::keys::{PrivateKeyWithHashAlg, PublicKeyOrCertificate};
use russh::{Channel, ChannelMsg, Error};
use tokio::time::{Instant, timeout, timeout_at};

use crate::TIMEOUT;

/// A guest in this process. It can do what no real ssh would, and hundreds cost little.
pub struct SshClient {
    /// For sending keys and resizes.
    pub channel: Channel<Msg>,
    emulator: vt100::Parser,
    _connection: Handle<TrustsAnyHost>,
}

struct TrustsAnyHost;

impl client::Handler for TrustsAnyHost {
    type Error = Error;

    async fn check_server_key(&mut self, _: &PublicKeyOrCertificate) -> Result<bool, Error> {
        Ok(true)
    }
}

impl SshClient {
    /// Runs `command` with no key, on a terminal of so many columns and rows.
    pub async fn start(
        address: &str,
        user: &str,
        command: &str,
        size: (u16, u16),
    ) -> Result<Self, Error> {
        let mut connection = connect(address).await?;
        connection.authenticate_keyboard_interactive_start(user, None).await?;
        Self::run(connection, command, size).await
    }

    /// The same with a key, which is the same one every time.
    pub async fn start_with_key(
        address: &str,
        user: &str,
        command: &str,
        size: (u16, u16),
    ) -> Result<Self, Error> {
        let mut connection = connect(address).await?;
        let key = Arc::new(Ed25519Keypair::from_seed(&[7; 32]).into());
        connection.authenticate_publickey(user, PrivateKeyWithHashAlg::new(key, None)).await?;
        Self::run(connection, command, size).await
    }

    async fn run(
        connection: Handle<TrustsAnyHost>,
        command: &str,
        size: (u16, u16),
    ) -> Result<Self, Error> {
        let (channel, (columns, rows)) = (connection.channel_open_session().await?, size);
        channel.request_pty(false, "xterm", columns.into(), rows.into(), 0, 0, &[]).await?;
        channel.exec(false, command).await?;
        Ok(Self {
            channel,
            emulator: vt100::Parser::new(rows, columns, 0),
            _connection: connection,
        })
    }

    pub async fn presses(&mut self, keys: &str) -> Result<(), Error> {
        self.channel.data(keys.as_bytes()).await
    }

    pub fn screen(&self) -> String {
        self.emulator.screen().contents()
    }

    /// Waits until `text` is on the screen, and gives all that follows it there.
    pub async fn sees(&mut self, text: &str) -> Result<String, String> {
        let deadline = Instant::now() + TIMEOUT;
        loop {
            if let Some((_, rest)) = self.screen().split_once(text) {
                return Ok(rest.to_owned());
            }
            if !matches!(timeout_at(deadline, self.read()).await, Ok(Ok(()))) {
                return Err(format!("no {text:?} was shown:\n{}", self.screen()));
            }
        }
    }

    /// Reads all that comes in this time.
    pub async fn watches(&mut self, time: Duration) -> Result<(), Error> {
        let reading = async {
            loop {
                self.read().await?;
            }
        };
        timeout(time, reading).await.unwrap_or(Ok(()))
    }

    /// Waits for the host to send more. It is safe to cancel.
    pub async fn read(&mut self) -> Result<(), Error> {
        loop {
            if let ChannelMsg::Data { data } = self.channel.wait().await.ok_or(Error::Disconnect)? {
                self.emulator.process(&data);
                return Ok(());
            }
        }
    }
}

async fn connect(address: &str) -> Result<Handle<TrustsAnyHost>, Error> {
    let mut config = client::Config::default();
    // A small window, so that the host soon notices a client that does not read.
    (config.nodelay, config.window_size) = (true, 64 * 1024);
    client::connect(Arc::new(config), address, TrustsAnyHost).await
}
