use std::collections::BTreeMap;
use std::net::IpAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::limits::{CONNECTIONS, CONNECTIONS_BEING_REFUSED, CONNECTIONS_FROM_ONE_ADDRESS};

/// Counts open connections.
#[derive(Clone, Debug, Default)]
pub(crate) struct Capacity(Arc<Mutex<Counts>>);

#[derive(Debug, Default)]
struct Counts {
    issued: u64,
    admitted: usize,
    being_refused: usize,
    by_address: BTreeMap<IpAddr, usize>,
}

/// One connection's place in the count, until it is dropped.
#[derive(Debug)]
pub(crate) struct Pass {
    capacity: Capacity,
    number: u64,
    /// Nothing, for a connection that is only to be told that the server is full.
    admitted_from: Option<IpAddr>,
}

impl Capacity {
    /// Counts a new connection, unless there is not even room to refuse it.
    pub(crate) fn pass(&self, address: IpAddr) -> Option<Pass> {
        let mut counts = self.lock();
        let neighbours = counts.by_address.get(&address).copied().unwrap_or(0);
        let crowded = neighbours >= CONNECTIONS_FROM_ONE_ADDRESS && !address.is_loopback();
        let admitted = counts.admitted < CONNECTIONS && !crowded;
        if admitted {
            counts.admitted += 1;
            counts.by_address.insert(address, neighbours + 1);
        } else if counts.being_refused < CONNECTIONS_BEING_REFUSED {
            counts.being_refused += 1;
        } else {
            return None;
        }
        counts.issued += 1;
        let admitted_from = admitted.then_some(address);
        Some(Pass { capacity: self.clone(), number: counts.issued, admitted_from })
    }

    pub(crate) fn in_use(&self) -> usize {
        self.lock().admitted
    }

    fn lock(&self) -> MutexGuard<'_, Counts> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Pass {
    /// Later connections have higher numbers.
    pub(crate) fn number(&self) -> u64 {
        self.number
    }

    pub(super) fn admits(&self) -> bool {
        self.admitted_from.is_some()
    }
}

impl Drop for Pass {
    fn drop(&mut self) {
        let mut counts = self.capacity.lock();
        let Some(address) = self.admitted_from else { return counts.being_refused -= 1 };
        counts.admitted -= 1;
        if let Some(neighbours @ 2..) = counts.by_address.remove(&address) {
            counts.by_address.insert(address, neighbours - 1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn admitted_of(tries: usize, address: [u8; 4], capacity: &Capacity) -> (usize, Vec<Pass>) {
        let passes: Vec<Pass> = (0..tries).filter_map(|_| capacity.pass(address.into())).collect();
        (passes.iter().filter(|pass| pass.admits()).count(), passes)
    }

    #[test]
    fn one_address_cannot_take_every_place() {
        let capacity = Capacity::default();
        let (admitted, passes) = admitted_of(1000, [192, 0, 2, 1], &capacity);
        assert_eq!((admitted, passes.len()), (256, 256 + 64));
        assert_eq!(admitted_of(1, [192, 0, 2, 2], &capacity).0, 1);
        drop(passes);
        assert_eq!(admitted_of(1000, [192, 0, 2, 1], &capacity).0, 256);
        assert!(capacity.lock().by_address.is_empty());
    }

    #[test]
    fn loopback_has_only_the_overall_limit() {
        assert_eq!(admitted_of(20_000, [127, 0, 0, 1], &Capacity::default()).0, 16_384);
    }
}
