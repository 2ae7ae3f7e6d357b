//! The class list: who should be in the room. Only the host ever sees it.

mod columns;
mod reading;

use parlor_protocol::counted;

use crate::storage::{StorageError, Store};

pub(crate) use reading::Reading;

/// Nothing of it is kept in memory, so another program can set it while the room runs.
pub(crate) struct ClassList<'a>(pub(crate) &'a Store);

impl ClassList<'_> {
    /// Puts a list in place of any other, and says what has come of it.
    pub(crate) async fn set(&self, reading: Reading) -> Result<String, StorageError> {
        self.0.set_class_list(reading.students).await?;
        let list = self.0.class_list().await?;
        let linked = list.iter().filter(|it| it.player.is_some()).count();
        Ok(match list.len() {
            0 => "There is no class list now.".to_owned(),
            count => format!(
                "The class list has {}. Linked to a player so far: {linked}.",
                counted(count, "student")
            ),
        })
    }
}
