//! The data folder, and what is kept in it beside a room's database.

pub(super) mod class_list;
pub(super) mod classes;
pub(super) mod details;
pub(super) mod folder;
pub(super) mod host_key;
pub(super) mod host_page;
pub(super) mod running;
pub(super) mod stored_results;
