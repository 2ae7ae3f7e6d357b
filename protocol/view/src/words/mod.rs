//! The sentences that every view uses, and the reading of what a person types.

pub(crate) mod columns;
pub(crate) mod layout;
pub(crate) mod list;
pub(crate) mod question;
pub(crate) mod refusal;
pub(crate) mod rejoin_code;
pub(crate) mod results;
pub(crate) mod timed;

use std::borrow::Cow;

/// Most words are fixed, and a view is made too often to copy those.
pub type Words = Cow<'static, str>;
