//! One private file that holds the room and every class.
//!
//! It is a zip, laid out as a data folder is, with a list of its files.

mod restore;
mod take;

use parlor_protocol::UnixTime;
use serde::{Deserialize, Serialize};

use super::data::classes::{Class, NAME_FILE};
use super::data::folder::DataFolder;
use super::data::host_key::KEY_FILE;
use crate::storage::{DATABASE, has_a_room};

pub use restore::restore;
pub use take::back_up;

const MANIFEST: &str = "parlor-backup.json";
/// All that a room's folder needs.
const FILES: [&str; 3] = [DATABASE, KEY_FILE, NAME_FILE];

/// The manifest's contents, under the name of their format.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Manifest {
    V1 { taken_at: UnixTime, files: Vec<String> },
}

/// Which rooms a folder has, in words.
fn contents(data: &DataFolder) -> String {
    let room = has_a_room(&data.server()).then(|| "the room with no class".to_owned());
    let classes = Class::all_in(data).into_iter().map(|class| class.name.to_string());
    Vec::from_iter(room.into_iter().chain(classes)).join(", ")
}
