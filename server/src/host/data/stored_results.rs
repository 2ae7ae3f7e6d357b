use std::path::Path;

use crate::room::Results;
use crate::storage::{self, OpenError};

/// The results of the room in `folder`, if there is one. No file there is changed.
pub fn stored_results(folder: &Path) -> Result<Option<Results>, OpenError> {
    let storage = storage::has_a_room(folder).then(|| storage::read_only(folder));
    Ok(storage.transpose()?.map(Results::stored_in))
}
