use std::collections::BTreeMap;
use std::time::Duration;

use tokio::time::Instant;

use crate::limits::Rate;

/// How much of a [`Rate`] has been used. Time is passed in.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Allowance {
    rate: Rate,
    /// When all that was spent will have been earned back.
    full_at: Instant,
}

impl Allowance {
    pub(crate) fn new(rate: Rate, now: Instant) -> Self {
        Self { rate, full_at: now }
    }

    /// How long until there is one to spend.
    pub(crate) fn wait(&self, now: Instant) -> Duration {
        let owed = self.full_at.saturating_duration_since(now);
        owed.saturating_sub(self.rate.every * (self.rate.burst - 1))
    }

    pub(crate) fn spend(&mut self, now: Instant) {
        self.full_at = self.full_at.max(now) + self.rate.every;
    }
}

/// An [`Allowance`] for each key. One that is full again is forgotten.
#[derive(Debug)]
pub(crate) struct Allowances<K> {
    rate: Rate,
    used: BTreeMap<K, Allowance>,
    sweep_at: usize,
}

impl<K: Ord> Allowances<K> {
    pub(crate) fn new(rate: Rate) -> Self {
        Self { rate, used: BTreeMap::new(), sweep_at: 0 }
    }

    pub(crate) fn wait(&self, key: &K, now: Instant) -> Duration {
        self.used.get(key).map_or(Duration::ZERO, |allowance| allowance.wait(now))
    }

    pub(crate) fn spend(&mut self, key: K, now: Instant) {
        if self.used.len() >= self.sweep_at {
            self.used.retain(|_, allowance| allowance.full_at > now);
            self.sweep_at = 2 * self.used.len();
        }
        self.used.entry(key).or_insert(Allowance::new(self.rate, now)).spend(now);
    }

    pub(crate) fn refund(&mut self, key: &K) {
        if let Some(allowance) = self.used.get_mut(key) {
            allowance.full_at =
                allowance.full_at.checked_sub(self.rate.every).unwrap_or(allowance.full_at);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECOND: Duration = Duration::from_secs(1);

    #[test]
    fn a_burst_is_free_and_then_each_one_waits() {
        let start = Instant::now();
        let mut allowances = Allowances::new(Rate { burst: 3, every: 10 * SECOND });
        for _ in 0..3 {
            assert_eq!(allowances.wait(&"ann", start), Duration::ZERO);
            allowances.spend("ann", start);
        }
        assert_eq!(allowances.wait(&"ann", start + 4 * SECOND), 6 * SECOND);
        assert_eq!(allowances.wait(&"ben", start), Duration::ZERO);
        allowances.refund(&"ann");
        assert_eq!(allowances.wait(&"ann", start), Duration::ZERO);
    }

    #[test]
    fn keys_that_have_recovered_are_forgotten() {
        let start = Instant::now();
        let mut allowances = Allowances::new(Rate { burst: 3, every: SECOND });
        (0..1000).for_each(|key| allowances.spend(key, start + key * SECOND));
        assert!(allowances.used.len() <= 2);
    }
}
