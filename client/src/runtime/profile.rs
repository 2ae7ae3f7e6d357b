//! What the client keeps: a name, recent servers, and a token for each name on each server.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use parlor_protocol::{Fingerprint, Name, Text, Token, tidy};
use parlor_server::write_private;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::link::{Address, Remote};

/// The client's part of the data folder. Any number of clients can share it.
pub(super) struct Profile {
    folder: PathBuf,
}

/// The contents of `profile.json`.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct ProfileFile {
    version: u32,
    pub(super) name: Option<Name>,
    /// The latest first.
    pub(super) servers: Vec<KnownServer>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct KnownServer {
    pub(super) address: Address,
    pub(super) fingerprint: Fingerprint,
    pub(super) room: Text,
}

#[derive(Debug, thiserror::Error)]
pub(super) enum ProfileError {
    #[error("Cannot use {} ({cause}). Check its permissions, or choose another folder with --data.", path.display())]
    Io { path: PathBuf, cause: io::Error },
    #[error("{} is damaged. Restore it from a backup, or delete it to start afresh.", .0.display())]
    Damaged(PathBuf),
    #[error("{} is from a newer Parlor. Upgrade, or choose another folder with --data.", .0.display())]
    Newer(PathBuf),
}

const VERSION: u32 = 1;
/// Years of classrooms, in a file that stays small.
const SERVERS_REMEMBERED: usize = 100;

impl Profile {
    pub(super) fn new(folder: PathBuf) -> Self {
        Self { folder }
    }

    pub(super) fn read(&self) -> Result<ProfileFile, ProfileError> {
        let path = self.folder.join("profile.json");
        let Some(text) = read_if_there(&path)? else { return Ok(ProfileFile::default()) };
        let json: serde_json::Value = serde_json::from_str(&text).unwrap_or_default();
        if json["version"].as_u64() > Some(VERSION.into()) {
            return Err(ProfileError::Newer(path));
        }
        serde_json::from_value(json).map_err(|_| ProfileError::Damaged(path))
    }

    pub(super) fn remember(
        &self,
        name: Option<Name>,
        known: Option<KnownServer>,
    ) -> Result<(), ProfileError> {
        let _lock = self.lock_folder()?;
        let mut saved = self.read()?;
        let before = (saved.name.clone(), saved.servers.first().cloned());
        saved.name = name.or(saved.name);
        if let Some(known) = known {
            saved.servers.retain(|earlier| earlier.address != known.address);
            saved.servers.insert(0, known);
            saved.servers.truncate(SERVERS_REMEMBERED);
        }
        if (saved.name.clone(), saved.servers.first().cloned()) == before {
            return Ok(());
        }
        let path = self.folder.join("profile.json");
        let json = serde_json::to_vec_pretty(&saved).map_err(io::Error::from);
        json.and_then(|json| write_private(&path, &json)).map_err(at(&path))
    }

    /// The token for `name` on one server, made and saved first if there is none.
    ///
    /// It comes with a shared lock on its file, by which other clients see that the name is in
    /// use. If one of them holds that lock, this gives nothing, unless it is to take over.
    pub(super) fn token(
        &self,
        server: Fingerprint,
        name: &Name,
        take_over: bool,
    ) -> Result<Option<(Token, File)>, ProfileError> {
        let _lock = self.lock_folder()?;
        let path = self.token_path(server, name);
        let token = match read_if_there(&path)? {
            Some(hex) => hex.trim().parse().map_err(|_| ProfileError::Damaged(path.clone()))?,
            None => {
                let token = Token(rand::random());
                write_private(&path, token.to_hex().as_bytes()).map_err(at(&path))?;
                token
            }
        };
        let file = File::open(&path).map_err(at(&path))?;
        match file.try_lock() {
            Err(TryLockError::WouldBlock) if !take_over => return Ok(None),
            Ok(()) => file.unlock().map_err(at(&path))?,
            Err(_) => {}
        }
        file.lock_shared().map_err(at(&path))?;
        Ok(Some((token, file)))
    }

    pub(super) fn save_token(
        &self,
        server: Fingerprint,
        name: &Name,
        token: Token,
    ) -> Result<(), ProfileError> {
        let (_lock, path) = (self.lock_folder()?, self.token_path(server, name));
        write_private(&path, token.to_hex().as_bytes()).map_err(at(&path))
    }

    /// A name may hold characters that a file's name cannot, so the file is named by its hash.
    fn token_path(&self, server: Fingerprint, name: &Name) -> PathBuf {
        let file = &Token(digest_of(name)).to_hex()[..32];
        self.folder.join("tokens").join(server.to_hex()).join(file)
    }

    /// Keeps other clients out of the folder until the result is dropped.
    fn lock_folder(&self) -> Result<File, ProfileError> {
        let path = self.folder.join("lock");
        let lock = parlor_server::open_private(&path).map_err(at(&self.folder))?;
        lock.lock().map_err(at(&path))?;
        Ok(lock)
    }
}

impl ProfileFile {
    /// Whether another server was at this address last time. Knowing this one from elsewhere is
    /// no comfort: the password was meant for the other.
    pub(super) fn knew_another_server_at(&self, remote: &Remote) -> bool {
        let last = self.servers.iter().find(|known| known.address == remote.address);
        last.is_some_and(|known| known.fingerprint != remote.fingerprint)
    }
}

impl Default for ProfileFile {
    fn default() -> Self {
        Self { version: VERSION, name: None, servers: Vec::new() }
    }
}

/// The same for a name in any letter case.
pub(super) fn digest_of(name: &Name) -> [u8; 32] {
    Sha256::digest(tidy(name.as_str())).into()
}

fn read_if_there(path: &Path) -> Result<Option<String>, ProfileError> {
    match fs::read(path) {
        Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(None),
        read => Ok(Some(String::from_utf8_lossy(&read.map_err(at(path))?).replace('\u{feff}', ""))),
    }
}

fn at(path: &Path) -> impl FnOnce(io::Error) -> ProfileError {
    |cause| ProfileError::Io { path: path.to_owned(), cause }
}
