use std::collections::BTreeSet;
use std::net::IpAddr;

use serde::{Deserialize, Serialize};

/// The host's restrictions on the whole room. Those on one player are in that player's account.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Restrictions {
    pub(crate) no_chat: bool,
    pub(crate) no_new_names: bool,
    pub(crate) banned_addresses: BTreeSet<IpAddr>,
    /// Nothing, until the host has switched it.
    #[serde(default)]
    pub(crate) word_filter: Option<bool>,
    /// Those that get past the word filter, each as `Name::folded` gives it.
    #[serde(default)]
    pub(crate) allowed_names: BTreeSet<String>,
}
