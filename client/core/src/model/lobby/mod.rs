//! What a person does in a room, away from a table: the menu, chat, tournaments and the host's orders.

pub(crate) mod chat;
pub(crate) mod menu;
pub(crate) mod orders;
pub(crate) mod quick_play;
pub(crate) mod tournament;
