use std::fs::File;
use std::sync::Arc;

use parlor_protocol::{Name, Text, Token};
use parlor_server::DataFolder;

use super::profile::{Profile, Visit};
use super::solo::Solo;
use crate::Failure;
use crate::link::{Dial, Remote};
use crate::model::{Arrival, Place};
use crate::options::Options;

/// The server that this run plays on, and what is kept about it on this computer.
pub(super) struct Venue {
    kind: Kind,
    /// Nothing, for a run that stores nothing.
    profile: Option<Profile>,
    pub(super) arrival: Arrival,
}

enum Kind {
    Solo(Solo),
    Remote(Remote),
}

impl Venue {
    pub(super) async fn reach(
        place: Place,
        options: Options,
        piped: bool,
    ) -> Result<Self, Failure> {
        let fresh = place == Place::Solo && (piped || options.draws.is_some());
        let folder = (!fresh).then(|| DataFolder::choose(options.data)).transpose()?;
        let profile = folder.as_ref().map(|folder| Profile::new(folder.client()));
        let memory = profile.as_ref().map(Profile::read).transpose()?.unwrap_or_default();
        let mut arrival = Arrival { remembered: memory.name.clone(), ..Arrival::default() };
        let kind = match place {
            Place::Solo => {
                let (solo, note) =
                    Solo::start(folder.map(|folder| folder.solo()), options.draws).await?;
                (arrival.solo, arrival.notes) = (true, Vec::from_iter(note));
                Kind::Solo(solo)
            }
            Place::Remote(address) => {
                let remote = Remote::meet(address).await?;
                arrival.stranger_at =
                    memory.is_surprised_by(&remote).then(|| remote.address.clone());
                Kind::Remote(remote)
            }
        };
        Ok(Self { kind, profile, arrival })
    }

    pub(super) fn dial(&self) -> Arc<dyn Dial> {
        match &self.kind {
            Kind::Solo(solo) => Arc::new(solo.clone()),
            Kind::Remote(remote) => Arc::new(remote.clone()),
        }
    }

    /// The token for `name` here, and a lock to hold while using it. Nothing, if the name is in use.
    pub(super) fn token(
        &self,
        name: &Name,
        take_over: bool,
    ) -> Result<Option<(Token, Option<File>)>, Failure> {
        Ok(match (&self.kind, &self.profile) {
            (Kind::Remote(remote), Some(profile)) => profile
                .token(remote.fingerprint, name, take_over)?
                .map(|(token, lock)| (token, Some(lock))),
            _ => Some((Solo::token(name), None)),
        })
    }

    pub(super) fn remember(&self, name: Option<Name>, room: &Text) -> Result<(), Failure> {
        let visit = match &self.kind {
            Kind::Solo(_) => None,
            Kind::Remote(Remote { address, fingerprint }) => Some(Visit {
                address: address.clone(),
                fingerprint: *fingerprint,
                room: room.clone(),
            }),
        };
        Ok(self.profile.as_ref().map_or(Ok(()), |profile| profile.remember(name, visit))?)
    }

    pub(super) async fn close(self) {
        if let Kind::Solo(solo) = self.kind {
            solo.stop().await;
        }
    }
}
