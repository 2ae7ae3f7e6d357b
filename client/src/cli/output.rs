use std::fmt::Display;
use std::io::{self, Write};

use parlor_core::Failure;

/// Prints a command's result. A reader that has had enough, such as `head`, is no failure.
pub(super) fn print_lines(lines: impl IntoIterator<Item = impl Display>) -> Result<(), Failure> {
    match lines.into_iter().try_for_each(|line| writeln!(io::stdout(), "{line}")) {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => Err(cause.into()),
        _ => Ok(()),
    }
}
