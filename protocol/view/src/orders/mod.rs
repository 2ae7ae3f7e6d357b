//! The host's orders. One list gives the terminal's commands, the page's controls, and their warnings.

pub(crate) mod command;
pub(crate) mod control;
pub(crate) mod list;
