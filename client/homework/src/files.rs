//! Naming and reading a file that a person has given.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use parlor_protocol::Text;

pub(crate) fn file_name(path: &Path) -> Text {
    Text::lossy(&path.file_name().unwrap_or(path.as_os_str()).to_string_lossy())
}

/// Gives nothing if the file is larger than `most_mib`.
pub(crate) fn read_at_most(path: &Path, most_mib: u64) -> io::Result<Option<Vec<u8>>> {
    let (most, mut bytes) = (most_mib << 20, Vec::new());
    File::open(path)?.take(most + 1).read_to_end(&mut bytes)?;
    Ok((bytes.len() as u64 <= most).then_some(bytes))
}
