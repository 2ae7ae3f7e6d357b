use std::net::Ipv4Addr;
use std::path::PathBuf;

use futures_util::future::BoxFuture;
use parlor_core::Failure;
use parlor_core::link::{Dial, LinkError, Stream};
use parlor_protocol::{Name, Token};
use parlor_rules::Rehearsal;
use parlor_server::storage::{self, OpenError};
use parlor_server::{Config, Server};

use super::profile::digest_of;

/// The real server, inside this process. It has no port, so no one else can reach it.
#[derive(Clone)]
pub(super) struct Solo {
    server: Server,
    /// Those who have played here before, as they spelled themselves then.
    names: Vec<Name>,
}

const PIPE_BYTES: usize = 64 * 1024;

impl Solo {
    /// Starts it on `folder`, or in memory. It comes with a note if that was not as asked.
    pub(super) async fn start(
        folder: Option<PathBuf>,
        rehearsal: Option<Rehearsal>,
    ) -> Result<(Self, Option<String>), Failure> {
        let (storage, note) = match folder.as_deref().map(storage::on_disk) {
            None => (storage::in_memory()?, None),
            Some(Err(OpenError::InUse { .. })) => {
                let note = "Another window has the saved solo games, so this one plays in memory and saves nothing.";
                (storage::in_memory()?, Some(note.to_owned()))
            }
            Some(opened) => (opened?, None),
        };
        let losses = storage.losses();
        let note = note.or_else(|| (!losses.is_empty()).then(|| losses.join(" ")));
        let config = Config {
            turn_time: None,
            max_rate: 0,
            player_quota_mib: 0,
            rehearsal,
            ..Config::default()
        };
        let names = storage::player_names(storage.clone()).await?;
        Ok((Self { server: Server::start(config, storage).await?, names }, note))
    }

    /// There is no one to keep a secret from, so a name is its own token and cannot be lost.
    pub(super) fn token(&self, name: &Name) -> Token {
        Token(digest_of(name.find_among(&self.names, |it| it).unwrap_or(name).as_str()))
    }

    pub(super) async fn stop(self) {
        self.server.stop().await;
    }
}

impl Dial for Solo {
    fn dial(&self) -> BoxFuture<'_, Result<Box<dyn Stream>, LinkError>> {
        let (ours, theirs) = tokio::io::duplex(PIPE_BYTES);
        self.server.serve(theirs, Ipv4Addr::LOCALHOST.into());
        Box::pin(async { Ok(Box::new(ours) as Box<dyn Stream>) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_second_window_plays_in_memory_and_says_so() {
        let folder = tempfile::tempdir().unwrap();
        let start = || Solo::start(Some(folder.path().to_owned()), None);
        let (first, no_note) = start().await.unwrap();
        let (second, note) = start().await.unwrap();
        assert_eq!(no_note, None);
        assert!(note.unwrap().contains("plays in memory"));
        assert_ne!(first.server.fingerprint(), second.server.fingerprint());
    }
}
