//! Who may come in, and what each may say and store.

pub(super) mod auth;
pub(super) mod avatars;
pub(super) mod chat;
pub(super) mod claims;
pub(super) mod class_list;
pub(super) mod devices;
pub(super) mod operator;
pub(super) mod quota;
pub(super) mod reactions;
pub(super) mod restrictions;
pub(super) mod turned_away;
pub(super) mod word_filter;
