//! Announcing a room over mDNS, so that clients on the network find it.

use std::net::SocketAddr;
use std::time::Duration;

use mdns_sd::{IfKind, ServiceDaemon, ServiceInfo};
use parlor_protocol::{Fingerprint, MDNS_SERVICE};
use tokio::time::timeout;

use crate::config::Config;

/// A room's mDNS record. It says only what does not change; the server itself tells the rest.
pub(super) struct Announcement {
    daemon: ServiceDaemon,
    name: String,
}

/// How soon a new address is announced, as when the host moves to another network.
const CHECK_ADDRESSES_EVERY_SECONDS: u32 = 2;
const TIME_TO_WITHDRAW: Duration = Duration::from_millis(500);

impl Announcement {
    pub(super) fn start(
        config: &Config,
        server: Fingerprint,
        bound: SocketAddr,
    ) -> mdns_sd::Result<Self> {
        // Named by key and port, so rooms of one name never clash and no user's text is in a label.
        let label = format!("parlor-{}-{}", &server.to_hex()[..16], bound.port());
        let password = if config.password.is_some() { "yes" } else { "no" };
        let facts =
            [("key", &*server.to_hex()), ("room", config.room.as_str()), ("password", password)];
        let record = |addresses: &[_]| {
            ServiceInfo::new(
                MDNS_SERVICE,
                &label,
                &format!("{label}.local."),
                addresses,
                bound.port(),
                &facts[..],
            )
        };
        let mut record = match bound.ip().is_unspecified() {
            true => record(&[])?.enable_addr_auto(),
            false => record(&[bound.ip()])?,
        };
        // Probing for a clash would keep a new room unseen for most of a second.
        record.set_requires_probe(false);

        let (daemon, name) = (ServiceDaemon::new()?, record.get_fullname().to_owned());
        daemon.set_ip_check_interval(CHECK_ADDRESSES_EVERY_SECONDS)?;
        daemon.disable_interface(vec![IfKind::LoopbackV4, IfKind::LoopbackV6])?;
        if bound.is_ipv4() {
            daemon.disable_interface(IfKind::IPv6)?;
        }
        daemon.register(record)?;
        Ok(Self { daemon, name })
    }

    /// Takes the room off classmates' lists. If that fails, the record times out by itself.
    pub(super) async fn withdraw(self) {
        if let Ok(withdrawn) = self.daemon.unregister(&self.name) {
            let _ = timeout(TIME_TO_WITHDRAW, withdrawn.recv_async()).await;
        }
        let _ = self.daemon.shutdown();
    }
}
