use std::collections::BTreeMap;
use std::net::IpAddr;
use std::sync::Arc;

use parking_lot::Mutex;

use crate::limits::{
    CONNECTIONS, CONNECTIONS_BEING_REFUSED, CONNECTIONS_FROM_ONE_ADDRESS, KEEP_ALIVE_DIVISOR,
    SSH_SESSIONS, SSH_SESSIONS_FROM_ONE_ADDRESS,
};
use crate::room::Gauge;

/// Limits the open connections, in all and from each address. Clones share one count.
#[derive(Clone, Debug)]
pub(crate) struct ConnectionLimit(Arc<Mutex<Counts>>);

#[derive(Debug, Default)]
struct Counts {
    most: usize,
    most_from_one_address: usize,
    issued: u64,
    admitted: usize,
    being_refused: usize,
    by_address: BTreeMap<IpAddr, usize>,
    /// Kept equal to `admitted`, for the room to report.
    gauge: Gauge,
}

/// One connection's place in the count, until it is dropped.
#[derive(Debug)]
pub(crate) struct ConnectionPermit {
    limit: ConnectionLimit,
    number: u64,
    /// Nothing, for a connection that is only to be told that the server is full.
    admitted_from: Option<IpAddr>,
    may_idle: bool,
}

impl ConnectionLimit {
    pub(crate) fn new(gauge: Gauge) -> Self {
        Self::of(CONNECTIONS, CONNECTIONS_FROM_ONE_ADDRESS, gauge)
    }

    pub(crate) fn for_ssh() -> Self {
        Self::of(SSH_SESSIONS, SSH_SESSIONS_FROM_ONE_ADDRESS, Gauge::default())
    }

    fn of(most: usize, most_from_one_address: usize, gauge: Gauge) -> Self {
        let counts = Counts { most, most_from_one_address, gauge, ..Counts::default() };
        Self(Arc::new(Mutex::new(counts)))
    }

    /// Counts a new connection, unless there are too many even to tell it that the server is full.
    pub(crate) fn acquire(&self, address: IpAddr) -> Option<ConnectionPermit> {
        let mut counts = self.0.lock();
        let from_address = counts.by_address.get(&address).copied().unwrap_or(0);
        let is_within = |divisor: usize| {
            let crowded =
                from_address >= counts.most_from_one_address / divisor && !address.is_loopback();
            counts.admitted < counts.most / divisor && !crowded
        };
        let (admitted, may_idle) = (is_within(1), is_within(KEEP_ALIVE_DIVISOR));
        if admitted {
            counts.admitted += 1;
            counts.gauge.set(counts.admitted);
            counts.by_address.insert(address, from_address + 1);
        } else if counts.being_refused < CONNECTIONS_BEING_REFUSED {
            counts.being_refused += 1;
        } else {
            return None;
        }
        counts.issued += 1;
        let admitted_from = admitted.then_some(address);
        Some(ConnectionPermit {
            limit: self.clone(),
            number: counts.issued,
            admitted_from,
            may_idle,
        })
    }
}

impl ConnectionPermit {
    /// Later connections have higher numbers.
    pub(crate) fn number(&self) -> u64 {
        self.number
    }

    /// Whether the connection is within the limits.
    pub(crate) fn admits(&self) -> bool {
        self.admitted_from.is_some()
    }

    /// Whether there was so much room that the connection can be left open between requests.
    pub(crate) fn may_idle(&self) -> bool {
        self.may_idle
    }
}

impl Drop for ConnectionPermit {
    fn drop(&mut self) {
        let mut counts = self.limit.0.lock();
        let Some(address) = self.admitted_from else { return counts.being_refused -= 1 };
        counts.admitted -= 1;
        counts.gauge.set(counts.admitted);
        if let Some(from_address @ 2..) = counts.by_address.remove(&address) {
            counts.by_address.insert(address, from_address - 1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn admitted_of(
        tries: usize,
        address: [u8; 4],
        limit: &ConnectionLimit,
    ) -> (usize, Vec<ConnectionPermit>) {
        let permits: Vec<ConnectionPermit> =
            (0..tries).filter_map(|_| limit.acquire(address.into())).collect();
        (permits.iter().filter(|permit| permit.admits()).count(), permits)
    }

    #[test]
    fn one_address_cannot_take_every_place() {
        let limit = ConnectionLimit::new(Gauge::default());
        let (admitted, permits) = admitted_of(1000, [192, 0, 2, 1], &limit);
        assert_eq!((admitted, permits.len()), (256, 256 + 64));
        assert_eq!(admitted_of(1, [192, 0, 2, 2], &limit).0, 1);
        drop(permits);
        assert_eq!(admitted_of(1000, [192, 0, 2, 1], &limit).0, 256);
        assert!(limit.0.lock().by_address.is_empty());
    }

    #[test]
    fn loopback_has_only_the_overall_limit() {
        let limit = ConnectionLimit::new(Gauge::default());
        let (admitted, permits) = admitted_of(20_000, [127, 0, 0, 1], &limit);
        assert_eq!(admitted, 16_384);
        assert_eq!(permits.iter().filter(|permit| permit.may_idle()).count(), 4096);
    }
}
