//! Charging for work: whoever takes more than their share of a core waits until it is paid off.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use parlor_protocol::PlayerId;
use tokio::time::{Instant, sleep};

use crate::limits::{
    WAIT_FOR_A_PLAYER, WAIT_FOR_AN_ADDRESS, WORK_FOR_A_PLAYER, WORK_FOR_AN_ADDRESS,
};
use crate::meter::Meter;
use crate::room::KeyedRateLimiter;

/// Someone who sits out their waits may still owe a little, for the end of their last connection.
const DEEP_IN_DEBT: Duration = Duration::from_secs(1);

/// What each player and address owes, across their connections. Clones share it.
#[derive(Clone, Debug)]
pub(crate) struct WorkLimit(Option<Arc<Mutex<Budgets>>>);

/// Each counts microseconds.
#[derive(Debug)]
struct Budgets {
    addresses: KeyedRateLimiter<IpAddr>,
    players: KeyedRateLimiter<PlayerId>,
}

/// One connection's work, and who pays for it.
#[derive(Debug)]
pub(crate) struct WorkAccount {
    limit: WorkLimit,
    meter: Meter,
    payer: Mutex<Payer>,
}

/// A whole class may share an address, so it pays only until the player is known.
#[derive(Clone, Copy, Debug)]
enum Payer {
    Address(IpAddr),
    Player(PlayerId),
}

impl WorkLimit {
    pub(crate) fn new(applies: bool) -> Self {
        let addresses = KeyedRateLimiter::new(WORK_FOR_AN_ADDRESS);
        let players = KeyedRateLimiter::new(WORK_FOR_A_PLAYER);
        Self(applies.then(|| Arc::new(Mutex::new(Budgets { addresses, players }))))
    }

    pub(crate) fn open_account(&self, address: IpAddr) -> WorkAccount {
        let payer = Mutex::new(Payer::Address(address));
        WorkAccount { limit: self.clone(), meter: Meter::default(), payer }
    }

    /// Gives how long the payer now has to wait.
    fn charge(&self, payer: Payer, work: Duration) -> Duration {
        let Some(budgets) = &self.0 else { return Duration::ZERO };
        let Budgets { addresses, players } = &mut *budgets.lock();
        let (micros, now) = (work.as_micros().try_into().unwrap_or(u32::MAX), Instant::now());
        match payer {
            Payer::Address(address) => addresses.charge(address, micros, WAIT_FOR_AN_ADDRESS, now),
            Payer::Player(player) => players.charge(player, micros, WAIT_FOR_A_PLAYER, now),
        }
    }
}

impl WorkAccount {
    pub(crate) fn meter(&self) -> Meter {
        self.meter.clone()
    }

    /// Charges for the work so far, and gives how long any more has to wait.
    pub(crate) fn settle(&self) -> Duration {
        self.limit.charge(*self.payer.lock(), self.meter.take())
    }

    pub(crate) async fn wait_until_paid(&self) {
        let wait = self.settle();
        if !wait.is_zero() {
            // Boxed, so that a connection's task holds no memory for a timer it seldom needs.
            Box::pin(sleep(wait)).await;
        }
    }

    /// The player pays from now on, and for the greeting too.
    ///
    /// One who is deep in debt has been hanging up on the waits. Only their address can be slowed
    /// any sooner than this, so it is charged as well.
    pub(crate) fn sign_in(&self, player: PlayerId) {
        let (player, greeting) = (Payer::Player(player), self.meter.take());
        let address = std::mem::replace(&mut *self.payer.lock(), player);
        if self.limit.charge(player, Duration::ZERO) > DEEP_IN_DEBT {
            self.limit.charge(address, greeting);
        }
        self.limit.charge(player, greeting);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MS: Duration = Duration::from_millis(1);
    const SCHOOL: IpAddr = IpAddr::V4(std::net::Ipv4Addr::new(192, 0, 2, 1));

    /// A connection whose greeting has taken `work`.
    fn greeted(limit: &WorkLimit, player: u32, work: Duration) -> WorkAccount {
        let account = limit.open_account(SCHOOL);
        account.meter.add(work);
        account.sign_in(PlayerId(player));
        account
    }

    #[tokio::test(start_paused = true)]
    async fn a_player_gets_a_twenty_fifth_of_the_time_however_often_they_reconnect() {
        let (limit, start) = (WorkLimit::new(true), Instant::now());
        for _ in 0..1100 {
            let connection = greeted(&limit, 1, 2 * MS);
            connection.wait_until_paid().await;
            connection.meter.add(MS);
            connection.settle();
        }
        assert_eq!(start.elapsed().as_secs_f64().round(), 80.0);
        assert_eq!(limit.open_account(SCHOOL).settle(), Duration::ZERO);
        assert_eq!(greeted(&limit, 2, 2 * MS).settle(), Duration::ZERO);
    }

    #[tokio::test(start_paused = true)]
    async fn hanging_up_on_the_wait_slows_the_address_and_no_one_who_is_in() {
        let limit = WorkLimit::new(true);
        let classmate = greeted(&limit, 2, MS);
        (0..1000).for_each(|_| _ = greeted(&limit, 1, 2 * MS).settle());
        assert_eq!(limit.open_account(SCHOOL).settle(), WAIT_FOR_AN_ADDRESS);
        assert_eq!(classmate.settle(), Duration::ZERO);
    }

    #[tokio::test(start_paused = true)]
    async fn no_wait_is_long_enough_to_drop_a_link_and_the_limit_can_be_lifted() {
        let wait = |applies| greeted(&WorkLimit::new(applies), 1, 60_000 * MS).settle();
        assert_eq!([true, false].map(wait), [WAIT_FOR_A_PLAYER, Duration::ZERO]);
    }
}
