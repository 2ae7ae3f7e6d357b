use std::collections::BTreeSet;
use std::net::IpAddr;

use parlor_protocol::Text;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// The host's restrictions on the whole room. Those on one player are in that player's account.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Restrictions {
    pub(crate) no_chat: bool,
    pub(crate) no_new_names: bool,
    pub(crate) banned_addresses: BTreeSet<IpAddr>,
    /// Nothing, until the host has switched it.
    #[serde(default)]
    pub(crate) word_filter: Option<bool>,
    /// Those that get in whatever the filter or the switch on new names says, each as `Name::folded` gives it.
    #[serde(default)]
    pub(crate) allowed_names: BTreeSet<String>,
    #[serde(default)]
    pub(crate) bulletin: Bulletin,
}

/// What the host has put before the whole room.
#[derive(Clone, Debug, Default, Serialize, Deserialize, TS)]
pub(crate) struct Bulletin {
    pub(crate) is_paused: bool,
    pub(crate) pause_words: Option<Text>,
    pub(crate) announcement: Option<Text>,
    #[serde(default)]
    pub(crate) is_silenced: bool,
}
