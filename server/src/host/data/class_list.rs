//! Setting a class's list from outside, whether or not the class is being hosted.

use parlor_protocol::ClassName;

use super::classes::Class;
use super::details::class_line;
use super::folder::DataFolder;
use crate::host::failure::HostError;
use crate::room::{ClassList, Reading};
use crate::storage::{self, Store};

/// Makes the class if it is new. Gives the names as they were read, and what has come of them.
pub async fn set_class_list(
    data: &DataFolder,
    class: ClassName,
    text: &str,
) -> Result<Vec<String>, HostError> {
    let reading = Reading::of(text)?;
    let found = Class::find(data, &class);
    let is_hosted = |it: &&Class| storage::is_in_use(&it.folder);
    let (class, storage) = match found.as_ref().filter(is_hosted) {
        Some(class) => (class.clone(), storage::beside_a_server(&class.folder)?),
        None => Class::open(data, class).await?,
    };
    let mut lines = vec![class_line(&class.name, found.is_none())];
    lines.extend(
        reading.students.iter().map(|it| format!("  {}", it.name)).chain(reading.notes.clone()),
    );
    lines.push(ClassList(&Store::new(storage)).set(reading).await?);
    Ok(lines)
}
