//! `parlor class-list`.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use parlor_core::{Failure, printable};
use parlor_protocol::ClassName;
use parlor_server::host::{CLASS_LIST_BYTES, DataFolder, set_class_list};

use super::output::print_lines;

pub(super) async fn run(file: &Path, class: ClassName, data: &DataFolder) -> Result<(), Failure> {
    print_lines(set_class_list(data, class, &read(file)?).await?)
}

fn read(file: &Path) -> Result<String, String> {
    let (shown, mut bytes) = (printable(file), Vec::new());
    File::open(file)
        .and_then(|it| it.take(CLASS_LIST_BYTES as u64 + 1).read_to_end(&mut bytes))
        .map_err(|cause| format!("Cannot read {shown} ({cause}). Check its name."))?;
    // A byte-order mark says if it is UTF-16, as Blackboard's and Excel's text files are.
    match encoding_rs::UTF_8.decode(&bytes) {
        _ if bytes.len() > CLASS_LIST_BYTES => Err(format!(
            "{shown} is over {} MiB. Save only the columns of names.",
            CLASS_LIST_BYTES >> 20
        )),
        (text, _, false) if !text.contains('\0') => Ok(text.into_owned()),
        _ => Err(format!(
            "{shown} is a workbook, or text that is not UTF-8. Save it as CSV UTF-8, or paste its names on the host's page."
        )),
    }
}
