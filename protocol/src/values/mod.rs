//! Small types that are checked once, on entry, and cannot hold a bad value afterwards.

pub(crate) mod avatar;
pub(crate) mod bytes;
pub(crate) mod class;
pub(crate) mod code;
pub(crate) mod id;
pub(crate) mod money;
pub(crate) mod name;
pub(crate) mod number;
pub(crate) mod page;
pub(crate) mod punctuation;
pub(crate) mod reaction;
pub(crate) mod seat;
pub(crate) mod text;
mod word_enum;
