use std::sync::Arc;

use parking_lot::Mutex;
use rand::SeedableRng;
use rand::rngs::StdRng;

/// The source of all of a room's randomness, so that one seed replays a simulation. Clones share it.
#[derive(Clone)]
pub(crate) struct RngSource(Arc<Mutex<StdRng>>);

impl RngSource {
    /// With no seed, it takes one from the operating system.
    pub(crate) fn new(seed: Option<u64>) -> Self {
        Self(Arc::new(Mutex::new(seed.map_or_else(rand::make_rng, StdRng::seed_from_u64))))
    }

    /// A generator of one's own, which needs no lock.
    pub(crate) fn fork(&self) -> StdRng {
        StdRng::from_rng(&mut *self.0.lock())
    }
}
