//! Which of this computer's addresses a classmate should try first.

use std::net::{IpAddr, Ipv4Addr, SocketAddr, UdpSocket};

/// The addresses that reach `bound`, the likeliest first, each with a note to show after it.
pub(super) fn reachable(bound: SocketAddr) -> Vec<(SocketAddr, String)> {
    if !bound.ip().is_unspecified() {
        return vec![(bound, String::new())];
    }
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default().into_iter();
    let usable =
        interfaces.filter(|it| !it.is_loopback() && (bound.is_ipv6() || it.ip().is_ipv4()));
    let default_route = address_of_the_default_route();
    let mut ranked: Vec<_> = usable
        .map(|it| (rank(&it.name, it.ip(), it.is_p2p(), default_route), it.ip(), it.name))
        .collect();
    // A link-local IPv6 address works only with the classmate's own interface written after it.
    ranked
        .retain(|(_, address, _)| !matches!(address, IpAddr::V6(v6) if v6.is_unicast_link_local()));
    ranked.sort();
    let describe = |(rank, address, name)| {
        let doubt = if rank == Rank::Virtual { ", a VPN or container: unlikely" } else { "" };
        (SocketAddr::new(address, bound.port()), format!("  ({name}{doubt})"))
    };
    ranked.into_iter().map(describe).collect()
}

/// Connecting a UDP socket sends nothing, and has the system choose the address to send from.
fn address_of_the_default_route() -> Option<IpAddr> {
    /// It is reserved for documentation, so no real network has a route of its own to it.
    const ELSEWHERE: Ipv4Addr = Ipv4Addr::new(203, 0, 113, 1);
    let socket = UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0)).ok()?;
    socket.connect((ELSEWHERE, 9)).ok()?;
    Some(socket.local_addr().ok()?.ip())
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    DefaultRoute,
    Lan,
    /// The computer is that network's router, as it is for its own virtual machines.
    OwnNetwork,
    OtherIpv4,
    Ipv6,
    /// No router gave out an address, so the computer made one up.
    SelfAssigned,
    Virtual,
}

/// What the interfaces of one kind are usually called.
struct Naming {
    prefixes: &'static [&'static str],
    words: &'static [&'static str],
}

const TUNNELS: Naming = Naming {
    prefixes: &["tun", "tap", "utun", "wg", "ppp", "ipsec", "zt", "awdl", "llw"],
    words: &["vpn", "tailscale", "zerotier", "wireguard", "nordlynx"],
};
const BRIDGES: Naming = Naming {
    prefixes: &[
        "docker", "br-", "veth", "virbr", "lxc", "lxd", "podman", "cni", "flannel", "vmnet", "vbox",
    ],
    words: &["virtual", "vmware", "wsl"],
};

/// A VPN often takes the default route. A bridge has it only if the real network is on the bridge.
fn rank(
    interface: &str,
    address: IpAddr,
    point_to_point: bool,
    default_route: Option<IpAddr>,
) -> Rank {
    let name = interface.to_lowercase();
    let is_among = |kind: Naming| {
        kind.prefixes.iter().any(|it| name.starts_with(it))
            || kind.words.iter().any(|it| name.contains(it))
    };
    match address {
        _ if point_to_point || is_among(TUNNELS) => Rank::Virtual,
        _ if default_route == Some(address) => Rank::DefaultRoute,
        _ if is_among(BRIDGES) => Rank::Virtual,
        IpAddr::V4(v4) if v4.is_private() && v4.octets()[3] == 1 => Rank::OwnNetwork,
        IpAddr::V4(v4) if v4.is_private() => Rank::Lan,
        IpAddr::V4(v4) if v4.is_link_local() => Rank::SelfAssigned,
        IpAddr::V4(_) => Rank::OtherIpv4,
        IpAddr::V6(_) => Rank::Ipv6,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_default_route_comes_first_and_vpns_and_containers_last() {
        let best_first = [
            ("Ethernet", "198.51.100.9"),
            ("Wi-Fi", "192.168.100.20"),
            ("Ethernet 2", "192.168.56.1"),
            ("en0", "198.51.100.4"),
            ("wlan0", "2001:db8::4"),
            ("eth1", "169.254.3.3"),
            ("docker0", "172.17.0.1"),
        ];
        let default_route = best_first[0].1.parse().ok();
        let ranks =
            best_first.map(|(name, it)| rank(name, it.parse().unwrap(), false, default_route));
        assert!(ranks.is_sorted_by(|better, worse| better < worse), "{ranks:?}");
    }

    #[test]
    fn the_default_route_vouches_for_a_bridge_and_not_for_a_tunnel() {
        let address = IpAddr::from([10, 0, 0, 2]);
        let ranks = |name| [None, Some(address)].map(|route| rank(name, address, false, route));
        for name in ["utun3", "tailscale0", "OpenVPN Wintun"] {
            assert_eq!(ranks(name), [Rank::Virtual; 2], "{name}");
        }
        for name in ["vEthernet (External)", "VirtualBox Host-Only Network"] {
            assert_eq!(ranks(name), [Rank::Virtual, Rank::DefaultRoute], "{name}");
        }
    }
}
