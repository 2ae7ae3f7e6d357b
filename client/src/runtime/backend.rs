use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use parlor_core::link::{Dial, Remote};
use parlor_core::{Failure, Place, ServerInfo};
use parlor_protocol::{Name, TableCode, Text, Token};
use parlor_server::host::{DataFolder, HostKey, HostPageFile, RoomDetails};

use super::host::Host;
use super::opponent::Opponent;
use super::options::RuntimeOptions;
use super::profile::{KnownServer, Profile};
use super::solo::Solo;
use crate::network::dial::meet;
use crate::network::roaming::Roaming;

/// The server that this run plays on, and what is kept about it on this computer.
pub(super) struct Backend {
    kind: Kind,
    /// Nothing, for a run that stores nothing.
    profile: Option<Profile>,
    pub(super) host_key: Option<Token>,
    host_page: Option<PathBuf>,
    pub(super) info: ServerInfo,
}

enum Kind {
    Solo(Solo, Option<Opponent>),
    /// With the room, if this window hosts it.
    Remote(Arc<Roaming>, Option<Box<Host>>),
}

impl Backend {
    pub(super) async fn connect(place: Place, options: RuntimeOptions) -> Result<Self, Failure> {
        let folder = || DataFolder::choose(options.data.clone());
        let fresh = place == Place::Solo && (options.piped || options.draws.is_some());
        let profile =
            (!fresh).then(folder).transpose()?.map(|folder| Profile::new(folder.client()));
        let saved = profile.as_ref().map(Profile::read).transpose()?.unwrap_or_default();
        let mut info = ServerInfo::default();
        let (kind, host_key, host_page) = match place {
            Place::Solo => {
                let games = (!fresh && options.opponent.is_none())
                    .then(folder)
                    .transpose()?
                    .map(|folder| folder.solo());
                let (solo, note) = Solo::start(games, options.draws.clone()).await?;
                let opponent =
                    options.opponent.clone().map(|it| Opponent::start(it, Arc::new(solo.clone())));
                // With one, the other seat is not for someone at this keyboard.
                (info.solo, info.has_a_bot) = (opponent.is_none(), opponent.is_some());
                info.notes = Vec::from_iter(note);
                (Kind::Solo(solo, opponent), None, None)
            }
            Place::Host(port, class) => {
                let host = Host::start(&options, &folder()?, port, class).await?;
                (info.hosting, info.notes) = (Some(host.hosting()), host.banner());
                let RoomDetails { class, key, host_page, .. } = host.room.details.clone();
                let server = Arc::new(Roaming::new(host.remote(), class.map(|it| it.id())));
                (Kind::Remote(server, Some(Box::new(host))), Some(key.secret), host_page)
            }
            Place::Remote(address) => {
                let (remote, class) = meet(address).await?;
                info.changed_at =
                    saved.knew_another_server_at(&remote).then(|| remote.address.clone());
                let key = admin_key(&options, &folder()?, &remote)?;
                let page = HostPageFile::path_in(&folder()?.server(), remote.address.port());
                let page = (options.admin && page.exists()).then_some(page);
                (Kind::Remote(Arc::new(Roaming::new(remote, class)), None), key, page)
            }
        };
        let mut backend = Self { kind, profile, host_key, host_page, info };
        let name_here =
            backend.profile_here().map(|it| it.read()).transpose()?.and_then(|it| it.name);
        // A teacher is the same person in every class.
        let usual_name = saved.name.filter(|_| backend.host_key.is_some());
        backend.info.saved_name = name_here.or(usual_name);
        backend.info.has_host_page = backend.host_page.is_some();
        Ok(backend)
    }

    /// Has the system's browser open the file, whose path it gives.
    pub(super) fn open_host_page(&self) -> Option<(&Path, io::Result<()>)> {
        let file = self.host_page.as_deref().filter(|_| self.host_key.is_some())?;
        Some((file, open::that_detached(file)))
    }

    /// The person has come to a table, where any opponent should follow.
    pub(super) fn on_arrival(&self, table: TableCode) {
        if let Kind::Solo(_, Some(opponent)) = &self.kind {
            opponent.call_to(table);
        }
    }

    pub(super) fn host(&mut self) -> Option<&mut Host> {
        let Kind::Remote(_, host) = &mut self.kind else { return None };
        host.as_deref_mut()
    }

    pub(super) fn dialler(&self) -> Arc<dyn Dial> {
        match &self.kind {
            Kind::Solo(solo, _) => Arc::new(solo.clone()),
            Kind::Remote(server, _) => server.clone(),
        }
    }

    /// The token for `name` here, and a lock to hold while using it. Nothing, if the name is in use.
    pub(super) fn token(
        &self,
        name: &Name,
        take_over: bool,
    ) -> Result<Option<(Token, Option<File>)>, Failure> {
        if let Kind::Solo(solo, _) = &self.kind {
            return Ok(Some((solo.token(name), None)));
        }
        let (remote, profile) = self.on_the_network().ok_or("There is nowhere to keep a token.")?;
        let token = profile.token(remote.fingerprint, name, take_over)?;
        Ok(token.map(|(token, lock)| (token, Some(lock))))
    }

    /// Drops the token that the server did not know for `name`, if there is another to try.
    pub(super) fn move_to_next_token(&self, name: &Name) -> Result<bool, Failure> {
        Ok(self.on_the_network().map_or(Ok(false), |(remote, profile)| {
            profile.move_to_next_token(remote.fingerprint, name)
        })?)
    }

    /// Saves a token under another name as well, since the host has given the player that one.
    pub(super) fn copy_token(&self, name: &Name, token: Token) -> Result<(), Failure> {
        Ok(self.on_the_network().map_or(Ok(()), |(remote, profile)| {
            profile.save_token(remote.fingerprint, name, token)
        })?)
    }

    /// Deletes a token, and stops this computer from starting with its name.
    pub(super) fn forget(&self, name: &Name, token: Token) -> Result<(), Failure> {
        if let Some((remote, profile)) = self.on_the_network() {
            profile.delete_token(remote.fingerprint, token)?;
        }
        Ok(self.profile_here().map_or(Ok(()), |profile| profile.forget_name(name))?)
    }

    pub(super) fn remember(&self, name: Option<Name>, room: Text) -> Result<(), Failure> {
        let server = self
            .on_the_network()
            .map(|(Remote { address, fingerprint }, _)| KnownServer { address, fingerprint, room });
        let Some((profile, here)) = self.profile.as_ref().zip(self.profile_here()) else {
            return Ok(());
        };
        if here == *profile {
            return Ok(profile.remember(name, server)?);
        }
        // The usual name is for a class only if it is the host's, and then it may be the first.
        let is_first = self.host_key.is_some() && profile.read()?.name.is_none();
        // A class that is hosted here is on the start screen already, and cannot be gone back to.
        let server = server.filter(|_| self.info.hosting.is_none());
        profile.remember(name.clone().filter(|_| is_first), server)?;
        Ok(here.remember(name, None)?)
    }

    pub(super) async fn close(self) {
        match self.kind {
            Kind::Solo(solo, _) => solo.stop().await,
            Kind::Remote(_, Some(host)) => host.close().await,
            Kind::Remote(_, None) => {}
        }
    }

    fn on_the_network(&self) -> Option<(Remote, Profile)> {
        let Kind::Remote(server, _) = &self.kind else { return None };
        Some((server.last_seen(), self.profile_here()?))
    }

    /// Where the name and tokens for this room are.
    fn profile_here(&self) -> Option<Profile> {
        let profile = self.profile.as_ref()?;
        Some(match &self.kind {
            Kind::Remote(server, _) if let Some(class) = server.class => {
                profile.for_class(server.last_seen().fingerprint, class)
            }
            _ => profile.clone(),
        })
    }
}

/// The host's key, if it was asked for, and only if it belongs to the server that has answered.
fn admin_key(
    options: &RuntimeOptions,
    folder: &DataFolder,
    remote: &Remote,
) -> Result<Option<Token>, Failure> {
    let usual = options.admin.then(|| HostKey::path_in(&folder.server()));
    let Some(path) = options.admin_key.clone().or(usual) else { return Ok(None) };
    let file = path.display();
    match HostKey::read(&path) {
        Ok(key) if key.server == remote.fingerprint => Ok(Some(key.secret)),
        Ok(_) => Err(format!("{file} is the key of another server than {}, so it was not sent. Check --server and --data.", remote.address).into()),
        Err(cause) => Err(format!("Cannot read the host key {file} ({cause}). Give the server's folder with --data, or a copy of the key with --admin-key.").into()),
    }
}
