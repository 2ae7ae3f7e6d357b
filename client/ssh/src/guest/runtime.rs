//! All that a guest's model can have done: to sign in to this room, and to talk to it.

use std::collections::BTreeMap;
use std::future::ready;
use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;
use futures_util::future::{BoxFuture, LocalBoxFuture, OptionFuture, join_all};
use parlor_core::link::{Dial, Link, LinkError, LinkEvent, Stream};
use parlor_core::{
    Credentials, Effect, Failure, Input, PersonId, Runtime, ServerInfo, Startup, not_over_ssh,
};
use parlor_protocol::{GuestRoom, Request};
use tokio::sync::mpsc;
use tokio::task::yield_now;
use tokio::time::{Instant, sleep_until};
use tokio_util::sync::CancellationToken;

use super::identity::Identity;

/// News that waits while a guest's output does. The room allows a connection a quarter of this.
const UNREAD_NEWS: usize = 1024;
/// No person gets this far ahead of the room.
const UNANSWERED_REQUESTS: usize = 256;
/// Someone who never gives a name or the password does not keep a session for good.
const TIME_TO_SIGN_IN: Duration = Duration::from_secs(10 * 60);

const NEVER_CAME_IN: &str =
    "No one has signed in for ten minutes. Connect again when you are ready.";
const FELL_BEHIND: &str =
    "This terminal has fallen too far behind the room. Your seat is kept: connect again.";
const STOPPED: &str = "The host has stopped the room. Connect again when it is back.";

pub(super) struct GuestRuntime<'a, R> {
    identity: &'a mut Identity<R>,
    info: ServerInfo,
    links: BTreeMap<PersonId, Link>,
    /// The deadline for signing in, until someone has.
    sign_in_by: Option<Instant>,
    unanswered: usize,

    /// What is to be reported before any news.
    next: Option<LocalBoxFuture<'static, Input>>,
    sender: mpsc::Sender<Input>,
    news: mpsc::Receiver<Input>,
    fell_behind: CancellationToken,
}

impl<'a, R: GuestRoom> GuestRuntime<'a, R> {
    pub(super) async fn new(
        identity: &'a mut Identity<R>,
        startup: &Startup,
    ) -> Result<Self, Failure> {
        let info = identity.arrive(startup).await?;
        let (sender, news) = mpsc::channel(UNREAD_NEWS);
        Ok(Self {
            identity,
            info,
            links: BTreeMap::new(),
            sign_in_by: Some(Instant::now() + TIME_TO_SIGN_IN),
            unanswered: 0,
            next: None,
            sender,
            news,
            fell_behind: CancellationToken::new(),
        })
    }

    fn sign_in(&mut self, person: PersonId, credentials: Credentials) {
        let entry = credentials.entry(self.identity.token_of(person).token, rand::random());
        let (sender, fell_behind) = (self.sender.clone(), self.fell_behind.clone());
        let report = move |event| {
            sender.try_send(Input::Link(person, event)).unwrap_or_else(|_| fell_behind.cancel())
        };
        self.links
            .insert(person, Link::start(Arc::new(Pipe(self.identity.room.clone())), entry, report));
    }

    fn send(&mut self, person: PersonId, request: Request) {
        self.unanswered += 1;
        match self.links.get(&person) {
            _ if self.unanswered > UNANSWERED_REQUESTS => self.fell_behind.cancel(),
            Some(link) => link.send(request),
            None => {}
        }
    }

    /// The room has usually voided the tokens by now. If it could not, the key would still work.
    fn sign_out(&mut self) {
        let links = std::mem::take(&mut self.links).into_values().map(Link::finish);
        let (room, tokens) = (self.identity.room.clone(), self.identity.tokens());
        let voiding = async move {
            join_all(links).await;
            for token in &tokens {
                if let Err(refusal) = room.retire(token).await {
                    return Input::Failed(format!("You are not signed out. {refusal}").into());
                }
            }
            Input::SignedOut { was_the_server_told: true }
        };
        self.next = Some(voiding.boxed_local());
    }

    fn note(&mut self, news: &Input) {
        let Input::Link(_, event) = news else { return };
        if matches!(event, LinkEvent::Replied(..) | LinkEvent::InDoubt) {
            self.unanswered = self.unanswered.saturating_sub(1);
        }
        self.sign_in_by.take_if(|_| matches!(event, LinkEvent::Up(_)));
    }
}

impl<R: GuestRoom> Runtime for GuestRuntime<'_, R> {
    /// There is no start screen, and so no way to any other place.
    fn begin(&self) -> Input {
        Input::Connected(Ok(self.info.clone()))
    }

    fn carry_out(&mut self, effect: Effect) {
        match effect {
            Effect::SignIn(person, credentials) => self.sign_in(person, credentials),
            Effect::Send(person, request) => self.send(person, request),
            Effect::SignOut(_) => self.sign_out(),
            Effect::HangUp(person) => drop(self.links.remove(&person)),
            Effect::Forget(person) => self.identity.replace_token(person),
            // The room knows the name that goes with a token.
            Effect::CopyToken(..) | Effect::Remember { .. } => {}
            Effect::Search
            | Effect::Connect(_)
            | Effect::OpenHostPage
            | Effect::LeaveRunning
            | Effect::Export(..)
            | Effect::ForgetEveryone => {
                self.next = Some(ready(Input::Failed(not_over_ssh("That"))).boxed_local());
            }
        }
    }

    async fn next(&mut self) -> Input {
        // What the last input drew is sent, and its time is charged, before the next is taken.
        yield_now().await;
        if let Some(input) = OptionFuture::from(self.next.as_mut()).await {
            self.next = None;
            return input;
        }
        tokio::select! {
            biased;
            () = self.identity.room.stopping() => Input::Failed(STOPPED.into()),
            () = self.fell_behind.cancelled() => Input::Failed(FELL_BEHIND.into()),
            Some(news) = self.news.recv() => {
                self.note(&news);
                news
            }
            Some(()) = OptionFuture::from(self.sign_in_by.map(sleep_until)) => {
                Input::Failed(NEVER_CAME_IN.into())
            }
        }
    }
}

/// A link's way to the room.
struct Pipe<R>(R);

impl<R: GuestRoom> Dial for Pipe<R> {
    fn dial(&self) -> BoxFuture<'_, Result<Box<dyn Stream>, LinkError>> {
        Box::pin(async { Ok(Box::new(self.0.connect()) as Box<dyn Stream>) })
    }
}
