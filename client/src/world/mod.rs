//! All that the model cannot do for itself: servers, links and files.

mod profile;
mod solo;
mod venue;

use std::collections::BTreeMap;
use std::fs::File;

use parlor_protocol::Entry;
use tokio::sync::mpsc;

use crate::Failure;
use crate::link::Link;
use crate::model::{Effect, Input, Knock, Model, PersonId};
use crate::options::Options;
use venue::Venue;

/// Carries out the model's effects, and brings back what comes of them.
pub(crate) struct World {
    options: Options,
    piped: bool,
    venue: Option<Venue>,
    /// Each link, with the lock that shows other terminals that its name is in use.
    links: BTreeMap<PersonId, (Link, Option<File>)>,
    post: mpsc::UnboundedSender<News>,
    news: mpsc::UnboundedReceiver<News>,
}

enum News {
    Reached(Result<Box<Venue>, Failure>),
    Input(Input),
}

impl World {
    pub(crate) fn new(options: Options, piped: bool) -> Self {
        let (post, news) = mpsc::unbounded_channel();
        Self { options, piped, venue: None, links: BTreeMap::new(), post, news }
    }

    /// Gives the model one input, and does what it then asks for.
    pub(crate) fn feed(&mut self, model: &mut Model, input: Input) {
        for effect in model.update(input) {
            if let Err(failure) = self.perform(effect) {
                self.tell(Input::Failed(failure));
            }
        }
    }

    /// Waits for the next thing that the model should know. It is safe to cancel.
    pub(crate) async fn next(&mut self) -> Input {
        match self.news.recv().await.expect("the world holds a sender") {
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
            Effect::Enter(person, knock) => self.enter(person, knock)?,
            Effect::Remember { name, room } => {
                self.venue.iter().try_for_each(|venue| venue.remember(name.clone(), &room))?;
            }
            Effect::Send(person, request) => {
                self.links.get(&person).inspect(|(link, _)| link.send(request));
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
        let entry = Entry { token, name, password, pin, host_key: None };
        let post = self.post.clone();
        // The receiver outlives every link.
        let tell = move |event| drop(post.send(News::Input(Input::Link(person, event))));
        self.links.insert(person, (Link::start(venue.dial(), entry, tell), lock));
        Ok(())
    }

    fn tell(&self, input: Input) {
        // The receiver is a field of this very struct.
        let _ = self.post.send(News::Input(input));
    }
}
