//! All that can be chosen about a server.

pub(crate) mod web;

use std::time::{Duration, SystemTime};

use parlor_protocol::{ClassId, Secret, Text, Token};
use parlor_rules::Rehearsal;

use self::web::WebConfig;
use crate::limits;

/// How a server behaves. Start from the default, and change what you need.
#[derive(Clone, Debug)]
pub struct Config {
    /// The name that players see.
    pub room: Text,
    /// The time for each question. With none, an ordinary table has no clocks and never expires.
    pub turn_time: Option<Duration>,
    /// The same in a tournament, which always has clocks.
    pub tournament_time: Duration,
    /// The same at Greedy Pig.
    pub greedy_time: Duration,
    /// Messages a second from one connection. 0 lifts the limit, and that on a player's work too.
    pub max_rate: u32,
    /// The mebibytes that one player's games may store. 0 lifts the limit.
    pub player_quota_mib: u32,
    /// What players must give to enter the room.
    pub password: Option<Secret>,
    /// Whoever enters with this, over TLS or a pipe, is the host. With none, no one is.
    pub host_key: Option<Token>,
    /// With none, the server speaks no HTTP.
    pub web: Option<WebConfig>,
    /// With one, every table takes its first cards and dice from a list.
    pub rehearsal: Option<Rehearsal>,
    /// Set if the room is one of several classes that share a key.
    pub class: Option<ClassId>,
    /// Whether connections that speak ssh are taken. Only a room that `HostOptions` opens serves them.
    pub accepts_ssh: bool,
    /// Fixes all of the server's randomness, so that a simulation can be replayed.
    /// Anyone who knows it can foresee every draw.
    pub simulation_seed: Option<u64>,
    /// Tells the date, which a simulation makes jump.
    pub wall_clock: fn() -> SystemTime,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            room: Text::lossy("Parlor"),
            turn_time: Some(Duration::from_secs(60)),
            tournament_time: Duration::from_secs(20),
            greedy_time: Duration::from_secs(8),
            max_rate: limits::MESSAGES_A_SECOND,
            player_quota_mib: limits::PLAYER_QUOTA_MIB,
            password: None,
            host_key: None,
            web: Some(WebConfig::default()),
            rehearsal: None,
            class: None,
            accepts_ssh: false,
            simulation_seed: None,
            wall_clock: SystemTime::now,
        }
    }
}
