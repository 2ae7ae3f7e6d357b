use std::collections::BTreeMap;
use std::fs::File;
use std::io;

use futures_util::future::{OptionFuture, join_all};
use parlor_core::link::{Link, LinkError, LinkEvent};
use parlor_core::{
    Credentials, Effect, Failure, Input, PersonId, Runtime, SavedProfile, ServerInfo,
};
use parlor_protocol::{Entry, Name, Refusal, ServerMessage, Token};
use parlor_server::host::{Class, DataFolder, Stop};
use tokio::sync::mpsc;

use super::backend::Backend;
use super::export;
use super::host::Host;
use super::options::RuntimeOptions;
use super::profile::Profile;
use super::signals::Signals;
use crate::network::discovery;

/// The runtime of the person who started this process. It has their files, network and signals.
pub(crate) struct LocalRuntime {
    options: RuntimeOptions,
    backend: Option<Backend>,
    links: BTreeMap<PersonId, SignedIn>,
    signals: Signals,
    sender: mpsc::UnboundedSender<Finished>,
    receiver: mpsc::UnboundedReceiver<Finished>,
}

struct SignedIn {
    link: Link,
    token: Token,
    credentials: Credentials,
    /// Shows other terminals that the name is in use.
    _lock: Option<File>,
}

/// What a background task has to report.
enum Finished {
    Connecting(Result<Box<Backend>, Failure>),
    Other(Input),
}

/// As many as fit on the start screen.
const RECENT_SERVERS: usize = 3;

impl LocalRuntime {
    pub(crate) fn new(options: RuntimeOptions) -> io::Result<Self> {
        let ((sender, receiver), signals) = (mpsc::unbounded_channel(), Signals::catch()?);
        Ok(Self { options, backend: None, links: BTreeMap::new(), signals, sender, receiver })
    }

    /// Closes the links, and stops any room that this window is in charge of.
    pub(crate) async fn close(self) {
        drop(self.links);
        if let Some(backend) = self.backend {
            backend.close().await;
        }
    }

    fn try_to(&mut self, effect: Effect) -> Result<(), Failure> {
        match effect {
            Effect::Connect(place) => {
                let connecting = Backend::connect(place, self.options.clone());
                let sender = self.sender.clone();
                tokio::spawn(async move {
                    sender.send(Finished::Connecting(connecting.await.map(Box::new))).ok()
                });
            }
            Effect::Search => {
                let recent =
                    self.saved_profile()?.rooms.into_iter().map(|(_, address)| address).collect();
                let report = self.reporter();
                tokio::spawn(async move { report(Input::Found(discovery::search(recent).await)) });
            }
            Effect::SignIn(person, credentials) => self.sign_in(person, credentials)?,
            Effect::CopyToken(person, name) => {
                if let (Some(backend), Some(signed_in)) =
                    (&self.backend, self.links.get_mut(&person))
                {
                    backend.copy_token(&name, signed_in.token)?;
                    signed_in.credentials.name = name;
                }
            }
            Effect::Forget(person) => {
                let name = self.links.get(&person).map(|it| it.credentials.name.clone());
                name.map(|name| self.forget(person, &name)).transpose()?;
            }
            Effect::HangUp(person) => drop(self.links.remove(&person)),
            Effect::SignOut(names) => self.sign_out(&names)?,
            Effect::ForgetEveryone => {
                Profile::new(DataFolder::choose(self.options.data.clone())?.client())
                    .forget_everyone()?
            }
            Effect::Remember { name, room } => {
                self.backend.as_ref().map(|backend| backend.remember(name, room)).transpose()?;
            }
            Effect::Export(path, record) => {
                self.reporter()(Input::Exported(export::save(&path, *record).map(|()| path)));
            }
            Effect::OpenHostPage => self.open_host_page(),
            Effect::LeaveRunning => {
                self.backend
                    .as_mut()
                    .and_then(Backend::host)
                    .map(Host::leave_running)
                    .transpose()?;
                self.reporter()(Input::LeftRunning);
            }
            Effect::Send(person, request) => {
                self.links.get(&person).inspect(|signed_in| signed_in.link.send(request));
            }
        }
        Ok(())
    }

    fn open_host_page(&self) {
        if let Some((file, opened)) = self.backend.as_ref().and_then(Backend::open_host_page) {
            let (file, has_a_browser) = (file.to_owned(), opened.is_ok());
            self.reporter()(Input::HostPageOpened { file, has_a_browser });
        }
    }

    fn sign_in(&mut self, person: PersonId, credentials: Credentials) -> Result<(), Failure> {
        self.links.remove(&person);
        let Some(backend) = &self.backend else { return Ok(()) };
        let Some((token, lock)) = backend.token(&credentials.name, credentials.take_over)? else {
            self.reporter()(Input::NameInUse);
            return Ok(());
        };
        let entry = Entry {
            host_key: backend.host_key,
            ..credentials.clone().entry(token, rand::random())
        };
        let report = self.reporter();
        let link =
            Link::start(backend.dialler(), entry, move |event| report(Input::Link(person, event)));
        self.links.insert(person, SignedIn { link, token, credentials, _lock: lock });
        Ok(())
    }

    fn sign_out(&mut self, names: &[Name]) -> Result<(), Failure> {
        // Whatever the old links have yet to report is not for the next person.
        (self.sender, self.receiver) = mpsc::unbounded_channel();
        if let Some(backend) = &mut self.backend {
            backend.host_key = None;
        }
        let links = names.iter().enumerate().map(|(person, name)| self.forget(person, name));
        let (links, report) = (links.collect::<Result<Vec<_>, _>>()?, self.reporter());
        tokio::spawn(async move {
            let finished = join_all(links.into_iter().flatten().map(Link::finish)).await;
            report(Input::SignedOut { was_the_server_told: !finished.contains(&false) });
        });
        Ok(())
    }

    /// Deletes a person's token, and gives their link.
    fn forget(&mut self, person: PersonId, name: &Name) -> Result<Option<Link>, Failure> {
        let Some((backend, signed_in)) = self.backend.as_ref().zip(self.links.remove(&person))
        else {
            return Ok(None);
        };
        backend.forget(name, signed_in.token)?;
        Ok(Some(signed_in.link))
    }

    /// A name that is refused as taken may be this computer's own, under another spelling's token.
    /// Says whether `input` was such a refusal, and the other token is now being tried.
    fn signs_in_again_after(&mut self, input: &Input) -> Result<bool, Failure> {
        let &Input::Link(person, LinkEvent::Ended(LinkError::Refused(Refusal::NameTaken { .. }))) =
            input
        else {
            return Ok(false);
        };
        let (Some(backend), Some(refused)) = (&self.backend, self.links.remove(&person)) else {
            return Ok(false);
        };
        let has_another = backend.move_to_next_token(&refused.credentials.name)?;
        if has_another {
            self.sign_in(person, refused.credentials)?;
        }
        Ok(has_another)
    }

    async fn receive(&mut self) -> Input {
        let ended =
            OptionFuture::from(self.backend.as_mut().and_then(Backend::host).map(Host::ended));
        tokio::select! {
            biased;
            stop = self.signals.next() => match stop {
                Stop::Asked => Input::Interrupted,
                Stop::Forced => Input::Terminated,
            },
            Some(was_killed) = ended => Input::RoomEnded { was_killed },
            Some(finished) = self.receiver.recv() => match finished {
                Finished::Other(input) => input,
                Finished::Connecting(backend) => {
                    Input::Connected(backend.map(|it| self.connect_to(*it)))
                }
            },
        }
    }

    fn connect_to(&mut self, mut backend: Backend) -> ServerInfo {
        if let Some(host) = backend.host() {
            self.signals.hosted.get_or_init(|| host.room.clone());
        }
        self.backend.insert(backend).info.clone()
    }

    fn saved_profile(&self) -> Result<SavedProfile, Failure> {
        let data = DataFolder::choose(self.options.data.clone())?;
        let profile = Profile::new(data.client());
        let saved = profile.read()?;
        let recent = saved.servers.into_iter().take(RECENT_SERVERS);
        Ok(SavedProfile {
            names: saved.name.into_iter().chain(profile.names_in_classes()).collect(),
            classes: Class::all_in(&data).into_iter().map(|class| class.name).collect(),
            rooms: recent.map(|it| (it.room, it.address)).collect(),
        })
    }

    /// A way for any task to give the model an input. Once the program is ending, none is wanted.
    fn reporter(&self) -> impl Fn(Input) + Send + use<> {
        let sender = self.sender.clone();
        move |input| drop(sender.send(Finished::Other(input)))
    }
}

impl Runtime for LocalRuntime {
    /// A profile that cannot be read is reported when it is needed.
    fn begin(&self) -> Input {
        Input::Begin(self.saved_profile().unwrap_or_default())
    }

    fn carry_out(&mut self, effect: Effect) {
        if let Err(failure) = self.try_to(effect) {
            self.reporter()(Input::Failed(failure));
        }
    }

    async fn next(&mut self) -> Input {
        loop {
            let input = self.receive().await;
            if let (
                Input::Link(_, LinkEvent::Message(ServerMessage::Snapshot(it))),
                Some(backend),
            ) = (&input, &self.backend)
            {
                backend.on_arrival(it.table.code);
            }
            match self.signs_in_again_after(&input) {
                Ok(true) => {}
                Ok(false) => return input,
                Err(failure) => return Input::Failed(failure),
            }
        }
    }
}
