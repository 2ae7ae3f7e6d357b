//! The classes in a data folder. Each is a room with a folder of its own, and all have one key.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use parlor_protocol::ClassName;
use serde::{Deserialize, Serialize};

use super::folder::{CLASSES, DataFolder};
use crate::host::failure::HostError;
use crate::net::tls::generate_key;
use crate::storage::private_file::write_private;
use crate::storage::{self, OpenError, Storage, Store};

pub(in crate::host) const NAME_FILE: &str = "class.json";

#[derive(Clone, Debug)]
pub struct Class {
    /// As it was first typed.
    pub name: ClassName,
    pub folder: PathBuf,
}

/// The file's contents, under the name of their format.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Stored {
    V1 { name: ClassName },
}

impl Class {
    /// In order of their names, with `Period 2` before `Period 10`. It leaves out any copies.
    pub fn all_in(data: &DataFolder) -> Vec<Self> {
        Self::with_copies(data).0
    }

    /// Further folders that hold one of those classes. They are never opened.
    pub fn copies_in(data: &DataFolder) -> Vec<Self> {
        Self::with_copies(data).1
    }

    /// A class is known by the name in its file, whatever its folder has been called since.
    pub fn find(data: &DataFolder, name: &ClassName) -> Option<Self> {
        let named = Self::all_in(data).into_iter().find(|class| class.name.id() == name.id());
        named.or_else(|| Self::stored_in(folder_of(data, name)))
    }

    /// Of several folders, the class is the one that still has the name that Parlor gave it.
    fn with_copies(data: &DataFolder) -> (Vec<Self>, Vec<Self>) {
        let mut classes = Vec::from_iter(class_folders(data).filter_map(Self::stored_in));
        classes.sort_by_cached_key(|Self { name, folder }| {
            (in_natural_order(name), !folder.ends_with(name.id().to_string()), folder.clone())
        });
        let mut seen = BTreeSet::new();
        classes.into_iter().partition(|class| seen.insert(class.name.id().to_string()))
    }

    /// It is refused while the class is being hosted.
    pub fn delete(self) -> Result<(), HostError> {
        match storage::lock(&self.folder) {
            Err(OpenError::InUse { .. }) => {
                return Err(
                    format!("{} is being hosted. Stop it, and try again.", self.name).into()
                );
            }
            locked => drop(locked?),
        }
        let explain = |cause| {
            format!("Cannot delete {} ({cause}). Check its permissions.", self.folder.display())
        };
        Ok(fs::remove_dir_all(&self.folder).map_err(explain)?)
    }

    /// Makes the class if there is none of this name.
    pub(crate) async fn open(
        data: &DataFolder,
        name: ClassName,
    ) -> Result<(Self, Arc<dyn Storage>), HostError> {
        let class = Self::find(data, &name).map_or_else(|| Self::create(data, name), Ok)?;
        if storage::has_a_room(&class.folder) {
            let storage = storage::on_disk(&class.folder)?;
            return Ok((class, storage));
        }
        let (key, storage) = (shared_key(&data.server()).await?, storage::on_disk(&class.folder)?);
        Store::new(storage.clone()).private_key(key).await?;
        Ok((class, storage))
    }

    fn create(data: &DataFolder, name: ClassName) -> Result<Self, HostError> {
        let folder = folder_of(data, &name);
        let json = serde_json::to_vec(&Stored::V1 { name: name.clone() })?;
        let unwritable = |cause: io::Error| OpenError::Unwritable { folder: folder.clone(), cause };
        write_private(&folder.join(NAME_FILE), &json).map_err(unwritable)?;
        Ok(Self { name, folder })
    }

    fn stored_in(folder: PathBuf) -> Option<Self> {
        let json = fs::read_to_string(folder.join(NAME_FILE)).ok()?;
        let Stored::V1 { name } = serde_json::from_str(json.trim_start_matches('\u{feff}')).ok()?;
        Some(Self { name, folder })
    }
}

pub(in crate::host) fn class_folders(data: &DataFolder) -> impl Iterator<Item = PathBuf> {
    let entries = data.roots().flat_map(|root| fs::read_dir(root.join(CLASSES))).flatten();
    entries.flatten().map(|entry| entry.path())
}

/// It is named by the class's id, so that no name can be a path.
fn folder_of(data: &DataFolder, name: &ClassName) -> PathBuf {
    data.local().join(CLASSES).join(name.id().to_string())
}

/// The key of the room that is no class. It is kept there so that it outlasts every class.
async fn shared_key(home: &Path) -> Result<Vec<u8>, HostError> {
    if storage::has_a_room(home)
        && let Some(key) = storage::private_key_in(home)?
    {
        return Ok(key);
    }
    Ok(Store::new(storage::on_disk(home)?).private_key(generate_key()?).await?)
}

fn in_natural_order(name: &ClassName) -> Vec<(Option<u64>, String)> {
    let letters: Vec<char> = name.to_string().to_lowercase().replace(' ', "").chars().collect();
    let runs = letters.chunk_by(|one, next| one.is_ascii_digit() == next.is_ascii_digit());
    runs.map(String::from_iter).map(|run| (run.parse().ok(), run)).collect()
}
