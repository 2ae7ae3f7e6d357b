//! Serving the page's files, to those who may have them.

pub(super) mod bundle;
pub(super) mod files;
pub(super) mod guard;
pub(super) mod security_policy;
