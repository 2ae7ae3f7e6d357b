//! A guest's client runs on the host's processor, so it is held to a share of it.

use std::future::poll_fn;
use std::net::IpAddr;
use std::pin::pin;
use std::sync::Arc;
use std::task::Poll;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::time::{Instant, sleep};

use crate::limits::{WAIT_FOR_A_PLAYER, WORK_FOR_A_GUEST, WORK_FOR_GUESTS_OF_AN_ADDRESS};
use crate::room::KeyedRateLimiter;

/// What the guests of each address owe. It is nothing, if the limit is lifted.
#[derive(Clone)]
pub(super) struct Throttles(Option<Arc<Mutex<KeyedRateLimiter<IpAddr>>>>);

/// One guest's share.
pub(crate) struct Throttle {
    address: IpAddr,
    by_address: Throttles,
    own: KeyedRateLimiter<()>,
}

impl Throttles {
    pub(super) fn new(applies: bool) -> Self {
        let by_address = KeyedRateLimiter::new(WORK_FOR_GUESTS_OF_AN_ADDRESS);
        Self(applies.then(|| Arc::new(Mutex::new(by_address))))
    }

    pub(super) fn for_guest(&self, address: IpAddr) -> Throttle {
        Throttle { address, by_address: self.clone(), own: KeyedRateLimiter::new(WORK_FOR_A_GUEST) }
    }
}

impl Throttle {
    /// Times each poll of `work`, and leaves it waiting whenever it has had more than its share.
    pub(crate) async fn run<T>(mut self, work: impl Future<Output = T>) -> T {
        let (mut work, mut wait) = (pin!(work), self.charge(Duration::ZERO));
        loop {
            if !wait.is_zero() {
                sleep(wait).await;
            }
            let done = poll_fn(|context| {
                let began = Instant::now();
                let polled = work.as_mut().poll(context);
                wait = self.charge(began.elapsed());
                match polled {
                    Poll::Pending if !wait.is_zero() => Poll::Ready(None),
                    polled => polled.map(Some),
                }
            });
            if let Some(done) = done.await {
                return done;
            }
        }
    }

    /// Gives how long the guest now has to wait. The host's own computer has no shared limit.
    fn charge(&mut self, work: Duration) -> Duration {
        let Some(by_address) = &self.by_address.0 else { return Duration::ZERO };
        let (micros, now) = (work.as_micros().try_into().unwrap_or(u32::MAX), Instant::now());
        let own = self.own.charge((), micros, WAIT_FOR_A_PLAYER, now);
        if self.address.is_loopback() {
            return own;
        }
        own.max(by_address.lock().charge(self.address, micros, WAIT_FOR_A_PLAYER, now))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MS: Duration = Duration::from_millis(1);
    const SCHOOL: IpAddr = IpAddr::V4(std::net::Ipv4Addr::new(192, 0, 2, 1));

    #[tokio::test(start_paused = true)]
    async fn a_guest_who_owes_is_not_run_until_it_is_paid_and_a_classmate_is() {
        let (throttles, start) = (Throttles::new(true), Instant::now());
        let mut greedy = throttles.for_guest(SCHOOL);
        greedy.charge(600 * MS);
        let elapsed = async || start.elapsed().as_secs_f64().round();
        assert_eq!(throttles.for_guest(SCHOOL).run(elapsed()).await, 0.0);
        assert_eq!(greedy.run(elapsed()).await, 2.0);
    }

    #[tokio::test]
    async fn work_that_runs_over_its_share_is_left_waiting_though_it_is_ready() {
        let mut throttle = Throttles::new(true).for_guest(SCHOOL);
        throttle.charge(500 * MS);
        let start = Instant::now();
        let work = async {
            std::thread::sleep(10 * MS);
            tokio::task::yield_now().await;
        };
        throttle.run(work).await;
        assert!(start.elapsed() >= 150 * MS);
    }

    #[tokio::test(start_paused = true)]
    async fn more_sessions_bring_an_address_no_more_time() {
        let throttles = Throttles::new(true);
        (0..8).for_each(|_| _ = throttles.for_guest(SCHOOL).charge(500 * MS));
        let wait = |address| throttles.for_guest(address).charge(Duration::ZERO);
        assert_eq!(wait(SCHOOL).as_secs_f64().round(), 3.0);
        assert_eq!(wait([192, 0, 2, 2].into()), Duration::ZERO);
    }
}
