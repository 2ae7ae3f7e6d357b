//! Finding a class that was named on the command line, and `parlor delete-class`.

use std::io::{self, IsTerminal, Write};

use clap::Args;
use parlor_core::Failure;
use parlor_protocol::ClassName;
use parlor_server::host::{Class, DataFolder};
use parlor_view::yes_or_no;

use super::output::print_lines;

#[derive(Clone, Debug, Args)]
pub(super) struct DeleteClass {
    /// The class, as parlor results lists it
    #[arg(id = "doomed", value_name = "CLASS")]
    name: ClassName,
    /// Do not ask first
    #[arg(long)]
    yes: bool,
}

impl DeleteClass {
    pub(super) fn run(self, data: &DataFolder) -> Result<(), Failure> {
        let class = find(data, &self.name)?;
        let name = class.name.clone();
        if !self.yes && !confirms_deleting(&name)? {
            return print_lines([format!("{name} is kept.")]);
        }
        class.delete()?;
        print_lines([format!("{name} is deleted, with all its names, games and results.")])
    }
}

/// A failure names the classes that there are.
pub(super) fn find(data: &DataFolder, name: &ClassName) -> Result<Class, Failure> {
    Class::find(data, name).ok_or_else(|| match names(data) {
        Some(all) => format!("This computer has no class {name}. It has: {all}.").into(),
        None => "This computer has no classes. If they are in another folder, give it with --data."
            .into(),
    })
}

/// Nothing, if there are none.
pub(super) fn names(data: &DataFolder) -> Option<String> {
    let names: Vec<String> = Class::all_in(data).iter().map(|it| it.name.to_string()).collect();
    (!names.is_empty()).then(|| names.join(", "))
}

fn confirms_deleting(name: &ClassName) -> Result<bool, Failure> {
    let cost = format!("This deletes every name, game and result of {name}, and cannot be undone.");
    if !io::stdin().is_terminal() {
        return Err(format!("{cost} To go on, add --yes.").into());
    }
    write!(io::stdout(), "{cost} Delete it? (y/n)> ")?;
    io::stdout().flush()?;
    let mut answer = String::new();
    io::stdin().read_line(&mut answer)?;
    Ok(yes_or_no(&answer).unwrap_or(false))
}
