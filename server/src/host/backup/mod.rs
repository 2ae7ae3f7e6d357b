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
use crate::storage::DATABASE;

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
    let classes = Vec::from_iter(Class::all_in(data).iter().map(|class| class.name.to_string()));
    match classes.len() {
        0 => "the room, which has no classes".to_owned(),
        _ => format!("the room and its classes ({})", classes.join(", ")),
    }
}
