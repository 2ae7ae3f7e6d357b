//! `parlor stop`.

use parlor_core::Failure;
use parlor_protocol::ClassName;
use parlor_server::host::{DataFolder, RunningRoom};

use super::output::print_lines;
use crate::runtime::stop;

const NONE: &str = "No room is running here. If it has another folder, give that with --data.";

/// Stops every room on the folder, or else the one class.
pub(super) async fn run(data: &DataFolder, class: Option<&ClassName>) -> Result<(), Failure> {
    let mut rooms = RunningRoom::all_in(data);
    if let Some(class) = class {
        rooms.retain(|room| room.details.class.as_ref().is_some_and(|it| it.id() == class.id()));
    }
    if rooms.is_empty() {
        return print_lines([class.map_or(NONE.to_owned(), |it| format!("{it} is not running."))]);
    }
    for room in rooms {
        let (label, address) = (&room.details.label, room.details.address);
        if !stop(&room).await {
            return Err(format!(
                "{label} at {address} has not stopped. If it is suspended or another user's, end its process."
            )
            .into());
        }
        print_lines([format!("Stopped {label} at {address}.")])?;
    }
    Ok(())
}
