use std::sync::Arc;
use std::time::Duration;

use super::groups::Groups;
use crate::game::rules::Rehearsal;
use crate::room::lobby::Lobby;
use crate::room::metrics::Metrics;
use crate::room::pause::PauseDetector;
use crate::room::quota::Quota;
use crate::room::rng::RngSource;
use crate::room::shutdown::Shutdown;
use crate::room::wall_clock::WallClock;
use crate::storage::Store;

/// What tables need from the room. All of them share one, so it costs each only a pointer.
pub(in crate::room) struct TableContext {
    pub(in crate::room) store: Store,
    pub(in crate::room) lobby: Arc<Lobby>,
    pub(in crate::room) metrics: Arc<Metrics>,
    pub(in crate::room) shutdown: Shutdown,
    pub(in crate::room) rng: RngSource,
    pub(in crate::room) pauses: Arc<PauseDetector>,
    pub(in crate::room) quota: Arc<Quota>,
    pub(in crate::room) groups: Arc<Groups>,
    pub(in crate::room) wall_clock: WallClock,
    /// The time for each question. With none, an ordinary table has no clocks.
    pub(in crate::room) turn_time: Option<Duration>,
    /// The cards and dice that each new table takes first.
    pub(in crate::room) rehearsal: Option<Rehearsal>,
}
