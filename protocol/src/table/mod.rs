//! A table: how it is set up, its events, and the state that they fold into.

pub(crate) mod event;
pub(crate) mod record;
pub(crate) mod renamer;
pub(crate) mod series;
pub(crate) mod settings;
pub(crate) mod state;
