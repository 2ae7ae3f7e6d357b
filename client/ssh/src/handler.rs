//! What an ssh client may ask for: to log in, one session, a terminal for it, and a command.
//!
//! russh grants nothing unless it is told to. The other requests are here only to be refused in words.

use std::collections::BTreeSet;

use parlor_core::not_over_ssh;
use ratatui::layout::Size;
use russh::server::{Auth, ChannelOpenHandle, Handler, Msg, Response, Session, VerifiedPublicKey};
use russh::{Channel, ChannelId, ChannelOpenFailure, Error};
use tokio::sync::{oneshot, watch};
use tokio_util::sync::DropGuard;

use crate::guest::{Login, Pty, window_size};

/// What ssh sends unasked. These are passed over like any other, but in silence.
const USUAL_VARIABLES: [&str; 5] = ["LANG", "LC_", "COLORTERM", "NO_COLOR", "TERM_"];
const ADMINISTRATIVELY_PROHIBITED: u32 = 1;
const FORWARDING: &str = "Forwarding";

/// A session that is ready to begin.
pub(super) struct Start {
    pub(super) channel: Channel<Msg>,
    pub(super) login: Login,
    pub(super) pty: Option<Pty>,
    /// The command, or else the name of what was wanted in its place.
    pub(super) command: Result<Vec<u8>, String>,
    /// What was asked for on the way, and is done without.
    pub(super) refused: BTreeSet<&'static str>,
}

pub(super) struct Requests {
    login: Login,
    channel: Option<Channel<Msg>>,
    pty: Option<Pty>,
    size: watch::Sender<Size>,
    refused: BTreeSet<&'static str>,
    /// It is taken when the session begins.
    start: Option<oneshot::Sender<Start>>,
    /// It is dropped when the guest closes the session, or the connection ends.
    is_open: Option<DropGuard>,
}

impl Requests {
    pub(super) fn new(start: oneshot::Sender<Start>, is_open: DropGuard) -> Self {
        Self {
            login: Login::default(),
            channel: None,
            pty: None,
            size: watch::Sender::default(),
            refused: BTreeSet::new(),
            start: Some(start),
            is_open: Some(is_open),
        }
    }

    fn begin(
        &mut self,
        command: Result<Vec<u8>, String>,
        id: ChannelId,
        session: &mut Session,
    ) -> Result<(), Error> {
        let Some((channel, start)) = self.channel.take().zip(self.start.take()) else {
            return session.channel_failure(id);
        };
        let (login, pty, refused) = (self.login.clone(), self.pty.take(), self.refused.clone());
        start
            .send(Start { channel, login, pty, command, refused })
            .map_err(|_| Error::SendError)?;
        session.channel_success(id)
    }
}

async fn refuse(what: &str, reply: ChannelOpenHandle) -> Result<(), Error> {
    let reason = not_over_ssh(what).to_string();
    reply.reject(ChannelOpenFailure::Other { code: ADMINISTRATIVELY_PROHIBITED, reason }).await;
    Ok(())
}

impl Handler for Requests {
    type Error = Error;

    async fn auth_publickey(
        &mut self,
        user: &str,
        key: VerifiedPublicKey<'_>,
    ) -> Result<Auth, Error> {
        // The fingerprint is of the key alone, with no comment.
        let fingerprint = key.public_key.fingerprint(russh::keys::HashAlg::Sha256);
        self.login = Login { user: user.to_owned(), key: Some(fingerprint.as_bytes().to_vec()) };
        Ok(Auth::Accept)
    }

    async fn auth_keyboard_interactive(
        &mut self,
        user: &str,
        _: &str,
        _: Option<Response<'_>>,
    ) -> Result<Auth, Error> {
        self.login = Login { user: user.to_owned(), key: None };
        Ok(Auth::Accept)
    }

    /// Any word will do. It may be the password of a real account, so it is never read.
    async fn auth_password(&mut self, user: &str, _: &str) -> Result<Auth, Error> {
        self.auth_keyboard_interactive(user, "", None).await
    }

    async fn channel_open_session(
        &mut self,
        channel: Channel<Msg>,
        reply: ChannelOpenHandle,
        _: &mut Session,
    ) -> Result<(), Error> {
        if self.channel.is_some() || self.start.is_none() {
            return refuse("A second session on one connection", reply).await;
        }
        self.channel = Some(channel);
        reply.accept().await;
        Ok(())
    }

    async fn pty_request(
        &mut self,
        id: ChannelId,
        kind: &str,
        columns: u32,
        rows: u32,
        _: u32,
        _: u32,
        _: &[(russh::Pty, u32)],
        session: &mut Session,
    ) -> Result<(), Error> {
        self.size.send_replace(window_size(columns, rows));
        self.pty = Some(Pty { kind: kind.to_owned(), size: self.size.subscribe() });
        session.channel_success(id)
    }

    async fn window_change_request(
        &mut self,
        id: ChannelId,
        columns: u32,
        rows: u32,
        _: u32,
        _: u32,
        session: &mut Session,
    ) -> Result<(), Error> {
        self.size.send_replace(window_size(columns, rows));
        session.channel_success(id)
    }

    /// This is what ssh asks for when it has no command. No shell is ever started.
    async fn shell_request(&mut self, id: ChannelId, session: &mut Session) -> Result<(), Error> {
        self.begin(Ok(Vec::new()), id, session)
    }

    async fn exec_request(
        &mut self,
        id: ChannelId,
        command: &[u8],
        session: &mut Session,
    ) -> Result<(), Error> {
        self.begin(Ok(command.to_vec()), id, session)
    }

    async fn channel_close(&mut self, _: ChannelId, _: &mut Session) -> Result<(), Error> {
        self.is_open = None;
        Ok(())
    }

    /// A bare failure could carry no words, so the session begins, only to say no.
    async fn subsystem_request(
        &mut self,
        id: ChannelId,
        name: &str,
        session: &mut Session,
    ) -> Result<(), Error> {
        self.begin(Err(name.to_owned()), id, session)
    }

    async fn env_request(
        &mut self,
        id: ChannelId,
        name: &str,
        _: &str,
        session: &mut Session,
    ) -> Result<(), Error> {
        if !USUAL_VARIABLES.iter().any(|usual| name.starts_with(usual)) {
            self.refused.insert("Setting the environment");
        }
        session.channel_failure(id)
    }

    async fn x11_request(
        &mut self,
        id: ChannelId,
        _: bool,
        _: &str,
        _: &str,
        _: u32,
        session: &mut Session,
    ) -> Result<(), Error> {
        self.refused.insert("X11 forwarding");
        session.channel_failure(id)
    }

    async fn agent_request(&mut self, _: ChannelId, _: &mut Session) -> Result<bool, Error> {
        self.refused.insert("Agent forwarding");
        Ok(false)
    }

    async fn tcpip_forward(
        &mut self,
        _: &str,
        _: &mut u32,
        _: &mut Session,
    ) -> Result<bool, Error> {
        self.refused.insert(FORWARDING);
        Ok(false)
    }

    async fn streamlocal_forward(&mut self, _: &str, _: &mut Session) -> Result<bool, Error> {
        self.refused.insert(FORWARDING);
        Ok(false)
    }

    async fn channel_open_direct_tcpip(
        &mut self,
        _: Channel<Msg>,
        _: &str,
        _: u32,
        _: &str,
        _: u32,
        reply: ChannelOpenHandle,
        _: &mut Session,
    ) -> Result<(), Error> {
        refuse(FORWARDING, reply).await
    }

    async fn channel_open_direct_streamlocal(
        &mut self,
        _: Channel<Msg>,
        _: &str,
        reply: ChannelOpenHandle,
        _: &mut Session,
    ) -> Result<(), Error> {
        refuse(FORWARDING, reply).await
    }
}
