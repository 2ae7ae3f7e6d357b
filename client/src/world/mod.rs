//! All that the model cannot do for itself: servers, links and files.

mod host;
mod profile;
mod roaming;
mod solo;
mod venue;

use std::collections::BTreeMap;
use std::fs::File;
use std::io;

use parlor_protocol::{Entry, Token};
use parlor_server::{DataFolder, Stop, StopSignals};
use tokio::sync::mpsc;

use crate::link::Link;
use crate::model::{Effect, Input, Knock, Model, PersonId, Recollection};
use crate::options::Options;
use crate::{Failure, discovery, export};
use profile::Profile;
use venue::Venue;

/// Carries out the model's effects, and brings back what comes of them.
pub(crate) struct World {
    options: Options,
    piped: bool,
    venue: Option<Venue>,
    links: BTreeMap<PersonId, Linked>,
    signals: StopSignals,
    post: mpsc::UnboundedSender<News>,
    news: mpsc::UnboundedReceiver<News>,
}

struct Linked {
    link: Link,
    token: Token,
    /// Shows other terminals that the name is in use.
    _lock: Option<File>,
}

/// As many as fit on the start screen.
const RECENT_SERVERS: usize = 3;

enum News {
    Reached(Result<Box<Venue>, Failure>),
    Input(Input),
}

impl World {
    pub(crate) fn new(options: Options, piped: bool) -> io::Result<Self> {
        let (post, news) = mpsc::unbounded_channel();
        Ok(Self {
            options,
            piped,
            venue: None,
            links: BTreeMap::new(),
            signals: StopSignals::catch()?,
            post,
            news,
        })
    }

    /// The model's first input. A profile that cannot be read is reported when it is needed.
    pub(crate) fn beginning(&self) -> Input {
        Input::Begin(self.recollect().unwrap_or_default())
    }

    /// Gives the model one input, and does what it then asks for.
    pub(crate) fn feed(&mut self, model: &mut Model, input: Input) {
        self.carry_out(model.update(input));
    }

    pub(crate) fn carry_out(&mut self, effects: Vec<Effect>) {
        for effect in effects {
            if let Err(failure) = self.perform(effect) {
                self.tell(Input::Failed(failure));
            }
        }
    }

    /// Waits for the next thing that the model should know. It is safe to cancel.
    pub(crate) async fn next(&mut self) -> Input {
        let news = tokio::select! {
            biased;
            stop = self.signals.next() => return if stop == Stop::Asked { Input::Interrupted } else { Input::Terminated },
            Some(news) = self.news.recv() => news,
        };
        match news {
            News::Input(input) => input,
            News::Reached(Err(failure)) => Input::Reached(Err(failure)),
            News::Reached(Ok(venue)) => {
                Input::Reached(Ok(self.venue.insert(*venue).arrival.clone()))
            }
        }
    }

    /// Hangs up, and stops any server that runs in this process.
    pub(crate) async fn close(self) {
        drop(self.links);
        if let Some(venue) = self.venue {
            venue.close().await;
        }
    }

    fn perform(&mut self, effect: Effect) -> Result<(), Failure> {
        match effect {
            Effect::Reach(place) => {
                let (reached, post) =
                    (Venue::reach(place, self.options.clone(), self.piped), self.post.clone());
                tokio::spawn(
                    async move { post.send(News::Reached(reached.await.map(Box::new))).ok() },
                );
            }
            Effect::Search => {
                let recent =
                    self.recollect()?.rooms.into_iter().map(|(_, address)| address).collect();
                let post = self.post.clone();
                tokio::spawn(async move {
                    post.send(News::Input(Input::Found(discovery::search(recent).await))).ok()
                });
            }
            Effect::Refile(person, name) => {
                if let (Some(venue), Some(linked)) = (&self.venue, self.links.get(&person)) {
                    venue.refile(&name, linked.token)?;
                }
            }
            Effect::Enter(person, knock) => self.enter(person, knock)?,
            Effect::Remember { name, room } => {
                self.venue
                    .iter()
                    .try_for_each(|venue| venue.remember(name.clone(), room.clone()))?;
            }
            Effect::Write(path, text) => {
                self.tell(Input::Written(export::save(&path, &text).map(|()| path)))
            }
            Effect::Send(person, request) => {
                self.links.get(&person).inspect(|linked| linked.link.send(request));
            }
        }
        Ok(())
    }

    fn enter(&mut self, person: PersonId, knock: Knock) -> Result<(), Failure> {
        let Knock { name, take_over, password, pin } = knock;
        self.links.remove(&person);
        let Some(venue) = &self.venue else { return Ok(()) };
        let Some((token, lock)) = venue.token(&name, take_over)? else {
            self.tell(Input::NameInUseHere(person));
            return Ok(());
        };
        let entry = Entry {
            token,
            name,
            password,
            pin,
            host_key: venue.host_key,
            run: rand::random(),
            reconnecting: false,
        };
        let post = self.post.clone();
        // The receiver outlives every link.
        let tell = move |event| drop(post.send(News::Input(Input::Link(person, event))));
        self.links.insert(
            person,
            Linked { link: Link::start(venue.dial(), entry, tell), token, _lock: lock },
        );
        Ok(())
    }

    fn recollect(&self) -> Result<Recollection, Failure> {
        let memory =
            Profile::new(DataFolder::choose(self.options.data.clone())?.client()).read()?;
        let recent = memory.servers.into_iter().take(RECENT_SERVERS);
        Ok(Recollection {
            name: memory.name,
            rooms: recent.map(|visit| (visit.room, visit.address)).collect(),
        })
    }

    fn tell(&self, input: Input) {
        // The receiver is a field of this very struct.
        let _ = self.post.send(News::Input(input));
    }
}
