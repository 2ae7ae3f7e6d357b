//! Token buckets. What each one limits is decided where it is used.

use std::collections::BTreeMap;
use std::time::Duration;

use tokio::time::Instant;

use crate::limits::Rate;

/// How much of a [`Rate`] has been used. Time is passed in.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RateLimiter {
    rate: Rate,
    /// When all that was spent will have been earned back.
    full_at: Instant,
}

impl RateLimiter {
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

/// A [`RateLimiter`] for each key. One that is full again is forgotten.
#[derive(Debug)]
pub(crate) struct KeyedRateLimiter<K> {
    rate: Rate,
    by_key: BTreeMap<K, RateLimiter>,
    /// The number of keys at which the full ones are next forgotten.
    sweep_at: usize,
}

impl<K: Ord> KeyedRateLimiter<K> {
    pub(crate) fn new(rate: Rate) -> Self {
        Self { rate, by_key: BTreeMap::new(), sweep_at: 0 }
    }

    pub(crate) fn wait(&self, key: &K, now: Instant) -> Duration {
        self.by_key.get(key).map_or(Duration::ZERO, |limiter| limiter.wait(now))
    }

    pub(crate) fn spend(&mut self, key: K, now: Instant) {
        self.limiter_for(key, now).spend(now);
    }

    /// Spends one if there is one, and says whether there was.
    pub(crate) fn try_spend(&mut self, key: K, now: Instant) -> bool {
        self.wait(&key, now).is_zero().then(|| self.spend(key, now)).is_some()
    }

    /// Spends `count` that have been used already, and gives the wait that follows.
    ///
    /// Whatever would make that longer than `longest_wait` is forgiven.
    pub(crate) fn charge(
        &mut self,
        key: K,
        count: u32,
        longest_wait: Duration,
        now: Instant,
    ) -> Duration {
        let limiter = self.limiter_for(key, now);
        limiter.full_at = limiter.full_at.max(now) + limiter.rate.every * count;
        limiter.full_at -= limiter.wait(now).saturating_sub(longest_wait);
        limiter.wait(now)
    }

    pub(crate) fn refund(&mut self, key: &K) {
        if let Some(limiter) = self.by_key.get_mut(key) {
            limiter.full_at =
                limiter.full_at.checked_sub(self.rate.every).unwrap_or(limiter.full_at);
        }
    }

    fn limiter_for(&mut self, key: K, now: Instant) -> &mut RateLimiter {
        if self.by_key.len() >= self.sweep_at {
            self.by_key.retain(|_, limiter| limiter.full_at > now);
            self.sweep_at = 2 * self.by_key.len();
        }
        self.by_key.entry(key).or_insert(RateLimiter::new(self.rate, now))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECOND: Duration = Duration::from_secs(1);

    #[test]
    fn a_burst_is_free_and_then_each_one_waits() {
        let start = Instant::now();
        let mut limiter = KeyedRateLimiter::new(Rate { burst: 3, every: 10 * SECOND });
        for _ in 0..3 {
            assert_eq!(limiter.wait(&"ann", start), Duration::ZERO);
            limiter.spend("ann", start);
        }
        assert_eq!(limiter.wait(&"ann", start + 4 * SECOND), 6 * SECOND);
        assert_eq!(limiter.wait(&"ben", start), Duration::ZERO);
        limiter.refund(&"ann");
        assert_eq!(limiter.wait(&"ann", start), Duration::ZERO);
    }

    #[test]
    fn keys_that_have_recovered_are_forgotten() {
        let start = Instant::now();
        let mut limiter = KeyedRateLimiter::new(Rate { burst: 3, every: SECOND });
        (0..1000).for_each(|key| limiter.spend(key, start + key * SECOND));
        assert!(limiter.by_key.len() <= 2);
    }
}
