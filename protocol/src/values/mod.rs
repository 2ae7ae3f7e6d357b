//! Small types that are checked once, on entry, and cannot hold a bad value afterwards.

mod amount;
pub(crate) mod avatar;
pub(crate) mod bytes;
pub(crate) mod class;
pub(crate) mod code;
pub(crate) mod counted;
pub(crate) mod id;
pub(crate) mod money;
pub(crate) mod name;
pub(crate) mod number;
pub(crate) mod ordinal;
pub(crate) mod page;
pub(crate) mod percent;
pub(crate) mod punctuation;
pub(crate) mod reaction;
pub(crate) mod seat;
mod spoofing;
pub(crate) mod text;
mod word_enum;
