//! What the client keeps: a name, recent servers, and a token for each name on each server.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use parlor_core::link::{Address, Remote};
use parlor_protocol::{
    ClassId, Fingerprint, Name, SMART_PUNCTUATION, Text, Token, plain_punctuation, tidy,
};
use parlor_server::write_private;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

/// The client's part of the data folder. Any number of clients can share it.
#[derive(Clone, PartialEq, Eq)]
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

const CLASSES: &str = "classes";
const PROFILE: &str = "profile.json";
const TOKENS: &str = "tokens";
const VERSION: u32 = 1;
/// Years of classrooms, in a file that stays small.
const SERVERS_REMEMBERED: usize = 100;

impl Profile {
    pub(super) fn new(folder: PathBuf) -> Self {
        Self { folder }
    }

    /// Where the name and tokens for one class are kept, apart from every other's.
    pub(super) fn for_class(&self, server: Fingerprint, class: ClassId) -> Self {
        Self::new(self.folder.join(CLASSES).join(format!("{}-{class}", &server.to_hex()[..16])))
    }

    pub(super) fn names_in_classes(&self) -> impl Iterator<Item = Name> {
        self.classes().filter_map(|class| class.read().ok()?.name)
    }

    pub(super) fn read(&self) -> Result<ProfileFile, ProfileError> {
        let path = self.folder.join(PROFILE);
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
        self.write(&saved)
    }

    pub(super) fn forget_name(&self, name: &Name) -> Result<(), ProfileError> {
        let _lock = self.lock_folder()?;
        let mut saved = self.read()?;
        let forgotten = saved.name.take_if(|saved| plain_spelling(saved) == plain_spelling(name));
        forgotten.map_or(Ok(()), |_| self.write(&saved))
    }

    /// Deletes the saved name and the tokens, here and in every class. One that a window is using stays.
    pub(super) fn forget_everyone(&self) -> Result<(), ProfileError> {
        self.classes().try_for_each(|class| class.forget_everyone())?;
        let _lock = self.lock_folder()?;
        for path in inside(self.folder.join(TOKENS)).flat_map(inside) {
            if !is_in_use(&path)? {
                fs::remove_file(&path).map_err(at(&path))?;
            }
        }
        self.write(&ProfileFile { name: None, ..self.read()? })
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
        let saved = self.token_files(server, name).into_iter().next();
        let path = saved.unwrap_or_else(|| self.token_path(server, &plain_spelling(name)));
        let token = match read_if_there(&path)? {
            Some(hex) => hex.trim().parse().map_err(|_| ProfileError::Damaged(path.clone()))?,
            None => {
                let token = Token(rand::random());
                write_private(&path, token.to_hex().as_bytes()).map_err(at(&path))?;
                token
            }
        };
        if !take_over && is_in_use(&path)? {
            return Ok(None);
        }
        let file = File::open(&path).map_err(at(&path))?;
        file.lock_shared().map_err(at(&path))?;
        Ok(Some((token, file)))
    }

    pub(super) fn save_token(
        &self,
        server: Fingerprint,
        name: &Name,
        token: Token,
    ) -> Result<(), ProfileError> {
        let _lock = self.lock_folder()?;
        // A copy would have a lock of its own, and would hide that the name is in use.
        if let Some(path) = self.token_files(server, name).first()
            && read_if_there(path)? == Some(token.to_hex())
        {
            return Ok(());
        }
        let path = self.token_path(server, name.as_str());
        write_private(&path, token.to_hex().as_bytes()).map_err(at(&path))
    }

    /// Deletes a token under every name that it has had.
    pub(super) fn delete_token(
        &self,
        server: Fingerprint,
        token: Token,
    ) -> Result<(), ProfileError> {
        let _lock = self.lock_folder()?;
        let folder = self.tokens_folder(server);
        for file in fs::read_dir(&folder).map_err(at(&folder))? {
            let path = file.map_err(at(&folder))?.path();
            if read_if_there(&path)?.is_some_and(|hex| hex.trim().parse().ok() == Some(token)) {
                fs::remove_file(&path).map_err(at(&path))?;
            }
        }
        Ok(())
    }

    /// Deletes the token for `name` if another spelling has one, and says whether it did.
    ///
    /// Version 0.1.0 saved a token for each spelling that was tried, even one that was refused.
    pub(super) fn move_to_next_token(
        &self,
        server: Fingerprint,
        name: &Name,
    ) -> Result<bool, ProfileError> {
        let _lock = self.lock_folder()?;
        let files = self.token_files(server, name);
        let [refused, _next, ..] = files.as_slice() else { return Ok(false) };
        fs::remove_file(refused).map_err(at(refused))?;
        Ok(true)
    }

    /// The files with a token for `name`, however it is punctuated. The closest spelling is first.
    fn token_files(&self, server: Fingerprint, name: &Name) -> Vec<PathBuf> {
        let paths = spellings(name).into_iter().map(|it| self.token_path(server, &it));
        paths.filter(|path| path.exists()).collect()
    }

    /// A name may hold characters that a file's name cannot, so the file is named by its hash.
    fn token_path(&self, server: Fingerprint, spelling: &str) -> PathBuf {
        let file = &Token(digest_of(spelling)).to_hex()[..32];
        self.tokens_folder(server).join(file)
    }

    fn classes(&self) -> impl Iterator<Item = Self> {
        inside(self.folder.join(CLASSES)).map(Self::new)
    }

    fn tokens_folder(&self, server: Fingerprint) -> PathBuf {
        self.folder.join(TOKENS).join(server.to_hex())
    }

    fn write(&self, saved: &ProfileFile) -> Result<(), ProfileError> {
        let path = self.folder.join(PROFILE);
        let json = serde_json::to_vec_pretty(saved).map_err(io::Error::from);
        json.and_then(|json| write_private(&path, &json)).map_err(at(&path))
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
pub(super) fn digest_of(spelling: &str) -> [u8; 32] {
    Sha256::digest(tidy(spelling)).into()
}

/// What a new token is filed under.
fn plain_spelling(name: &Name) -> String {
    plain_punctuation(&tidy(name.as_str()))
}

/// What a token may be filed under. Version 0.1.0 took the name as it was typed, and a hash cannot
/// be read back, so each smart mark is tried in turn.
fn spellings(name: &Name) -> Vec<String> {
    let plain = plain_spelling(name);
    let mut spellings = vec![tidy(name.as_str())];
    for &(mark, smart_marks) in SMART_PUNCTUATION {
        for smart in [mark].iter().chain(smart_marks) {
            let spelling = tidy(&plain.replace(mark, smart));
            if !spellings.contains(&spelling) {
                spellings.push(spelling);
            }
        }
    }
    spellings
}

/// Nothing, if there is no such folder.
fn inside(folder: PathBuf) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|it| it.path())
}

fn is_in_use(token: &Path) -> Result<bool, ProfileError> {
    Ok(matches!(File::open(token).map_err(at(token))?.try_lock(), Err(TryLockError::WouldBlock)))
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
