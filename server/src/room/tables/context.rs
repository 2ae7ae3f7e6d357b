use std::sync::Arc;
use std::time::Duration;

use parlor_rules::Rehearsal;

use super::groups::Groups;
use crate::room::health::metrics::Metrics;
use crate::room::lobby::directory::Lobby;
use crate::room::people::quota::Quota;
use crate::room::rng::RngSource;
use crate::room::shutdown::Shutdown;
use crate::room::time::clock::RoomClock;
use crate::storage::Store;

/// What games need from the room. All tables share one, so it costs each only a pointer.
#[derive(Clone)]
pub(crate) struct TableContext {
    pub(crate) store: Store,
    pub(crate) lobby: Arc<Lobby>,
    pub(crate) metrics: Arc<Metrics>,
    pub(crate) shutdown: Shutdown,
    pub(crate) rng: RngSource,
    pub(crate) clock: Arc<RoomClock>,
    pub(crate) quota: Arc<Quota>,
    pub(crate) groups: Arc<Groups>,
    /// The time for each question. With none, an ordinary table has no clocks.
    pub(crate) turn_time: Option<Duration>,
    /// The same at a tournament's table, which always has clocks.
    pub(crate) tournament_time: Duration,
    /// The cards and dice that each new table takes first.
    pub(crate) rehearsal: Option<Rehearsal>,
}
