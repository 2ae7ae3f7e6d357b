use std::time::{Duration, SystemTime};

use parlor_protocol::{Secret, Text, Token};
use parlor_rules::Rehearsal;

/// The part of the server's public `Config` that concerns the room. That explains each field.
pub(crate) struct RoomConfig {
    pub(crate) name: Text,
    pub(crate) is_a_class: bool,
    pub(crate) turn_time: Option<Duration>,
    pub(crate) player_quota_mib: u32,
    pub(crate) password: Option<Secret>,
    pub(crate) host_key: Option<Token>,
    pub(crate) rehearsal: Option<Rehearsal>,
    pub(crate) simulation_seed: Option<u64>,
    pub(crate) wall_clock: fn() -> SystemTime,
}
