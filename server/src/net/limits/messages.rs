use std::time::Duration;

use tokio::time::{Instant, sleep};

use crate::limits::Rate;
use crate::room::RateLimiter;

/// How fast one connection's messages are read. A flood is slowed, and none of it is dropped.
pub(crate) struct MessageRateLimit(Option<RateLimiter>);

impl MessageRateLimit {
    /// A rate of 0 lifts the limit.
    pub(crate) fn per_second(messages: u32) -> Self {
        let every = Duration::from_secs(1).checked_div(messages);
        Self(every.map(|every| RateLimiter::new(Rate { burst: messages, every }, Instant::now())))
    }

    /// Counts a message, and waits until it may be handled.
    pub(crate) async fn acquire(&mut self) {
        match &mut self.0 {
            Some(limiter) => {
                let now = Instant::now();
                let wait = limiter.wait(now);
                limiter.spend(now);
                if !wait.is_zero() {
                    // Boxed, so that a connection's task holds no memory for a timer it seldom needs.
                    Box::pin(sleep(wait)).await;
                }
            }
            // Frames that are already in the buffer cost no read, which is what makes a task yield.
            None => tokio::task::coop::consume_budget().await,
        }
    }
}
