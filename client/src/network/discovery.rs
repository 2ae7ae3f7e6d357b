//! Finding rooms. An announcement is only a hint: what is listed comes from asking the server.

use std::collections::{BTreeMap, BTreeSet};
use std::net::{Ipv4Addr, SocketAddr, SocketAddrV6};
use std::time::Duration;

use futures_util::stream::{self, FuturesUnordered};
use futures_util::{Stream, StreamExt};
use mdns_sd::{ResolvedService, ScopedIp, ServiceDaemon, ServiceEvent};
use parlor_core::FoundRoom;
use parlor_core::link::{Address, Remote};
use parlor_protocol::{DEFAULT_PORT, Fingerprint, MDNS_SERVICE, Sign, Text};
use tokio::time::sleep;

use super::dial::inquire;

/// As long as two seconds allow. A server answers mDNS only once a second, so in a class many get
/// their answer at the second asking, and then still have to reach the server.
const SEARCH_FOR: Duration = Duration::from_millis(1850);
/// Anyone on the network can announce anything, so only so many addresses are tried.
const MOST_ADDRESSES: usize = 128;

/// Lists the rooms on this computer, on the network, and at `recent` addresses, in that order.
pub(crate) async fn search(recent: Vec<Address>) -> Vec<FoundRoom> {
    let here = Address::from(SocketAddr::from((Ipv4Addr::LOCALHOST, DEFAULT_PORT)));
    let mut rooms = BTreeMap::<(Fingerprint, String), FoundRoom>::new();
    let mut results = std::pin::pin!(results([here].into_iter().chain(recent).collect()));
    while let Some(found) = results.next().await {
        // Two classes that run side by side have one key.
        let room = (found.remote.fingerprint, found.sign.room.to_string());
        let known = rooms.entry(room).or_insert_with(|| found.clone());
        if preference(&found) < preference(known) {
            *known = found;
        }
    }
    let mut rooms: Vec<FoundRoom> = rooms.into_values().collect();
    rooms.sort_by_key(|room| {
        (!room.answers, !room.remote.address.is_this_computer(), room.sign.room.to_string())
    });
    rooms
}

/// Looks for one server, which has proved its key at each address that this gives.
pub(super) fn locate(server: Fingerprint) -> impl Stream<Item = Remote> {
    let is_it = move |found: &FoundRoom| {
        std::future::ready(found.answers && found.remote.fingerprint == server)
    };
    results(Vec::new()).filter(is_it).map(|found| found.remote)
}

/// Each room as it is announced, and again as it answers at each of its addresses.
fn results(known: Vec<Address>) -> impl Stream<Item = FoundRoom> {
    let search = Search {
        browser: Browser::start(),
        asking: known.iter().cloned().map(ask).collect(),
        tried: known.iter().map(Address::to_string).collect(),
        ask,
    };
    stream::unfold(search, Search::next).take_until(sleep(SEARCH_FOR))
}

async fn ask(address: Address) -> Option<FoundRoom> {
    let (remote, sign) = inquire(address).await.ok()?;
    Some(FoundRoom { remote, sign, answers: true })
}

struct Search<F> {
    browser: Option<Browser>,
    asking: FuturesUnordered<F>,
    tried: BTreeSet<String>,
    ask: fn(Address) -> F,
}

impl<F: Future<Output = Option<FoundRoom>>> Search<F> {
    async fn next(mut self) -> Option<(FoundRoom, Self)> {
        loop {
            let found = tokio::select! {
                Some(answer) = self.asking.next() => answer,
                Some(service) = async { self.browser.as_ref()?.next().await } => self.follow(&service),
                else => return None,
            };
            if let Some(found) = found {
                return Some((found, self));
            }
        }
    }

    /// Tries all of an announcement's addresses at once, and gives what it claims.
    fn follow(&mut self, service: &ResolvedService) -> Option<FoundRoom> {
        let mut addresses: Vec<SocketAddr> =
            service.addresses.iter().map(|ip| socket_address(ip, service.port)).collect();
        addresses.sort();
        for &address in &addresses {
            if self.tried.len() < MOST_ADDRESSES && self.tried.insert(address.to_string()) {
                self.asking.push((self.ask)(address.into()));
            }
        }
        let fact =
            |name| service.get_property_val_str(name).filter(|_| self.tried.len() < MOST_ADDRESSES);
        let remote = Remote {
            address: (*addresses.first()?).into(),
            fingerprint: fact("key")?.parse().ok()?,
        };
        let sign = Sign {
            room: Text::lossy(fact("room")?),
            players: 0,
            has_password: fact("password") == Some("yes"),
        };
        Some(FoundRoom { remote, sign, answers: false })
    }
}

fn socket_address(ip: &ScopedIp, port: u16) -> SocketAddr {
    match ip {
        ScopedIp::V6(v6) if v6.addr().is_unicast_link_local() => {
            SocketAddrV6::new(*v6.addr(), port, 0, v6.scope_id().index).into()
        }
        ip => SocketAddr::new(ip.to_ip_addr(), port),
    }
}

/// An mDNS query, which runs on a thread of its own until this is dropped.
struct Browser(ServiceDaemon, mdns_sd::Receiver<ServiceEvent>);

impl Browser {
    fn start() -> Option<Self> {
        let daemon = ServiceDaemon::new().ok()?;
        let events = daemon.browse(MDNS_SERVICE).ok()?;
        Some(Self(daemon, events))
    }

    async fn next(&self) -> Option<Box<ResolvedService>> {
        loop {
            if let ServiceEvent::ServiceResolved(service) = self.1.recv_async().await.ok()? {
                return Some(service);
            }
        }
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        // It fails only if the thread has ended already.
        let _ = self.0.shutdown();
    }
}

/// Of one room's addresses, the least is the one to show: it works, and is the easiest to type.
fn preference(room: &FoundRoom) -> (bool, bool, bool, usize) {
    let address = &room.remote.address;
    let is_ipv6 = address.host().contains(':');
    (!room.answers, !address.is_this_computer(), is_ipv6, address.host().len())
}

#[cfg(test)]
mod tests;
