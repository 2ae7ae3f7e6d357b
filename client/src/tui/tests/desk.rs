use std::collections::BTreeMap;
use std::net::Ipv4Addr;
use std::sync::Arc;
use std::time::Duration;

use clap::Parser;
use crossterm::event::{Event, KeyCode};
use futures_util::future::BoxFuture;
use parlor_protocol::{Entry, Token};
use parlor_server::{Config, Server, storage};
use rand::SeedableRng;
use rand::rngs::StdRng;
use ratatui::buffer::Buffer;
use ratatui::layout::Size;
use ratatui::text::Span;
use sha2::{Digest, Sha256};
use tokio::sync::mpsc;
use tokio::time::sleep;

use crate::link::{Dial, Link, LinkError, Stream};
use crate::model::{Arrival, Effect, Input, Knock, Model, PersonId, Place, Plan};
use crate::options::Options;
use crate::tui::Look;
use crate::tui::pacer::Pause;
use crate::tui::session::Session;

/// Someone at a full screen. It stands in for the terminal and for the client's `World`.
pub(super) struct Desk {
    pub(super) session: Session,
    pub(super) bells: usize,
    room: Room,
    is_host: bool,
    links: BTreeMap<PersonId, Link>,
    post: mpsc::UnboundedSender<Input>,
    news: mpsc::UnboundedReceiver<Input>,
}

/// A server that is reached over pipes.
#[derive(Clone)]
pub(super) struct Room(Server);

pub(super) const USUAL: Size = Size::new(80, 24);
const BANNER: [&str; 2] =
    ["Room: Maths 2 (3fa2-91c0)", "  parlor --server 192.0.2.1:21021  (wlan0)"];
const HOST_KEY: Token = Token([7; 32]);
/// Paused time moves only when every task is idle, so in this long all news has come and gone.
const MOMENT: Duration = Duration::from_millis(1);

impl Room {
    pub(super) async fn rehearsing(draws: &str) -> Self {
        Self::with(|config| config.rehearsal = Some(draws.parse().unwrap())).await
    }

    pub(super) async fn with(change: impl FnOnce(&mut Config)) -> Self {
        let mut config = Config::default();
        config.room = "Maths 2".parse().unwrap();
        (config.simulation_seed, config.host_key, config.max_rate) = (Some(5), Some(HOST_KEY), 0);
        change(&mut config);
        Self(Server::start(config, storage::in_memory().unwrap()).await.unwrap())
    }

    pub(super) async fn player(&self, name: &str, command: &str) -> Desk {
        self.client(&format!("--server here --name '{name}' {command}")).await
    }

    /// Starts a client with this command line. Wherever that leads, it arrives in this room.
    pub(super) async fn client(&self, arguments: &str) -> Desk {
        let options =
            Options::parse_from(shell_words::split(&format!("parlor {arguments}")).unwrap());
        let model = Model::new(Plan::new(&options, false).unwrap(), StdRng::seed_from_u64(0));
        let session = Session::new(model, Look::default(), !options.no_bell);
        let (post, news) = mpsc::unbounded_channel();
        let (room, links) = (self.clone(), BTreeMap::new());
        let mut desk = Desk { session, bells: 0, room, is_host: false, links, post, news };
        desk.hears(Input::Begin(Default::default())).await;
        desk
    }
}

impl Dial for Room {
    fn dial(&self) -> BoxFuture<'_, Result<Box<dyn Stream>, LinkError>> {
        let (ours, theirs) = tokio::io::duplex(64 * 1024);
        self.0.serve(theirs, Ipv4Addr::LOCALHOST.into());
        Box::pin(async { Ok(Box::new(ours) as Box<dyn Stream>) })
    }
}

impl Desk {
    /// Presses keys, and before each and after the last, watches the show to its end.
    pub(super) async fn plays(&mut self, keys: &str) -> &mut Self {
        for key in keys.chars() {
            self.watches().await.presses(&key.to_string()).await;
        }
        self.watches().await
    }

    /// Presses keys, whatever is going on. An arrow stands for its key, and `⎋` for Escape.
    pub(super) async fn presses(&mut self, keys: &str) -> &mut Self {
        for key in keys.chars() {
            self.gets(Event::Key(key_code(key).into())).await;
        }
        self
    }

    pub(super) async fn gets(&mut self, event: Event) -> &mut Self {
        self.waits(MOMENT).await.session.take_event(&event);
        self.waits(MOMENT).await
    }

    pub(super) async fn hears(&mut self, input: Input) -> &mut Self {
        self.session.hear(input);
        self.waits(MOMENT).await
    }

    pub(super) async fn watches(&mut self) -> &mut Self {
        while self.waits(MOMENT).await.session.ui.pause == Some(Pause::Suspense) {
            self.session.alarm().await;
        }
        self
    }

    pub(super) async fn waits(&mut self, time: Duration) -> &mut Self {
        let mut over = std::pin::pin!(sleep(time));
        loop {
            self.session.catch_up().into_iter().for_each(|effect| self.carry_out(effect));
            self.bells += usize::from(self.session.calls_for_the_bell());
            tokio::select! {
                biased;
                Some(input) = self.news.recv() => self.session.hear(input),
                () = self.session.alarm() => {}
                () = &mut over => return self,
            }
        }
    }

    pub(super) fn screen(&mut self) -> String {
        text_of(&self.session.picture(USUAL).buffer)
    }

    #[track_caller]
    pub(super) fn sees(&mut self, text: &str) -> &mut Self {
        assert!(self.screen().contains(text), "no {text:?} in:\n{}", self.screen());
        self
    }

    #[track_caller]
    pub(super) fn does_not_see(&mut self, text: &str) -> &mut Self {
        assert!(!self.screen().contains(text), "{text:?} is in:\n{}", self.screen());
        self
    }

    pub(super) fn story(&self) -> Vec<&str> {
        self.session.ui.story.iter().map(|line| line.text.as_str()).collect()
    }

    /// The command that joins this desk's table.
    pub(super) fn join(&self) -> String {
        format!("join {}", self.session.model.table.as_ref().unwrap().table.code)
    }

    fn carry_out(&mut self, effect: Effect) {
        match effect {
            Effect::Reach(place) => {
                let (solo, hosting) = (place == Place::Solo, matches!(place, Place::Host(_)));
                let notes = BANNER.iter().filter(|_| hosting).map(|&line| line.into()).collect();
                let link = hosting.then(|| "http://192.0.2.1:21021".into());
                let arrival = Arrival { solo, hosting, link, notes, ..Arrival::default() };
                self.is_host = hosting;
                self.post.send(Input::Reached(Ok(arrival))).unwrap();
            }
            Effect::Enter(person, Knock { name, password, pin, .. }) => {
                let token = Token(Sha256::digest(name.as_str()).into());
                let host_key = self.is_host.then_some(HOST_KEY);
                let entry =
                    Entry { token, name, password, pin, host_key, run: 0, reconnecting: false };
                let post = self.post.clone();
                let tell = move |event| drop(post.send(Input::Link(person, event)));
                self.links.insert(person, Link::start(Arc::new(self.room.clone()), entry, tell));
            }
            Effect::Send(person, request) => self.links[&person].send(request),
            _ => {}
        }
    }
}

fn key_code(key: char) -> KeyCode {
    match key {
        '\n' => KeyCode::Enter,
        '\t' => KeyCode::Tab,
        '⎋' => KeyCode::Esc,
        '↑' => KeyCode::Up,
        '↓' => KeyCode::Down,
        '←' => KeyCode::Left,
        '→' => KeyCode::Right,
        '⇞' => KeyCode::PageUp,
        key => KeyCode::Char(key),
    }
}

/// What a terminal would show. A wide character covers the cell after its own.
pub(super) fn text_of(picture: &Buffer) -> String {
    let row = |y| {
        let (mut text, mut x) = (String::new(), 0);
        while let Some(cell) = picture.cell((x, y)) {
            text += cell.symbol();
            x += Span::raw(cell.symbol()).width().max(1) as u16;
        }
        format!("{}\n", text.trim_end())
    };
    (0..picture.area.height).map(row).collect()
}
