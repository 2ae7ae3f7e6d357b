//! What one address or one client may take: connections, messages and processor time.

pub(crate) mod connections;
pub(crate) mod messages;
pub(crate) mod work;
