//! `parlor backup` and `parlor restore`.

use std::path::Path;

use parlor_core::{Failure, printable};
use parlor_server::host::{self, DataFolder};

use super::output::print_lines;

pub(super) fn back_up(file: &Path, data: &DataFolder) -> Result<(), Failure> {
    let contents = host::back_up(data, file)?;
    print_lines([
        format!("Saved {}: {contents}.", printable(file)),
        "Keep it private, since it holds the room's keys. parlor restore puts it back.".to_owned(),
    ])
}

pub(super) fn restore(file: &Path, data: &DataFolder) -> Result<(), Failure> {
    print_lines(host::restore(data, file)?)
}
