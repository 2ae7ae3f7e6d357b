//! Which of this computer's addresses a classmate should try first.

use std::net::{IpAddr, SocketAddr};

/// The addresses that reach `bound`, the likeliest first, each with a note to show after it.
pub(super) fn reachable(bound: SocketAddr) -> Vec<(SocketAddr, String)> {
    if !bound.ip().is_unspecified() {
        return vec![(bound, String::new())];
    }
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default().into_iter();
    let usable =
        interfaces.filter(|it| !it.is_loopback() && (bound.is_ipv6() || it.ip().is_ipv4()));
    let mut ranked: Vec<_> =
        usable.map(|it| (rank(&it.name, it.ip(), it.is_p2p()), it.ip(), it.name)).collect();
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Lan,
    OtherIpv4,
    Ipv6,
    /// No router gave out an address, so the computer made one up.
    SelfAssigned,
    Virtual,
}

fn rank(interface: &str, address: IpAddr, point_to_point: bool) -> Rank {
    const PREFIXES: &[&str] = &[
        "docker", "br-", "veth", "virbr", "lxc", "lxd", "podman", "cni", "flannel", "vmnet",
        "vbox", "tun", "tap", "utun", "wg", "ppp", "ipsec", "zt", "awdl", "llw",
    ];
    const WORDS: &[&str] =
        &["vpn", "virtual", "vmware", "wsl", "tailscale", "zerotier", "wireguard", "nordlynx"];
    let name = interface.to_lowercase();
    let named_so =
        PREFIXES.iter().any(|it| name.starts_with(it)) || WORDS.iter().any(|it| name.contains(it));
    match address {
        _ if named_so || point_to_point => Rank::Virtual,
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
    fn the_lan_comes_first_and_vpns_and_containers_last() {
        let best_first = [
            ("Wi-Fi", "192.168.1.20"),
            ("en0", "198.51.100.4"),
            ("wlan0", "2001:db8::4"),
            ("eth1", "169.254.3.3"),
            ("docker0", "172.17.0.1"),
        ];
        let ranks = best_first.map(|(name, address)| rank(name, address.parse().unwrap(), false));
        assert!(ranks.is_sorted_by(|better, worse| better < worse), "{ranks:?}");
        for name in ["vEthernet (WSL)", "utun3", "tailscale0", "VirtualBox Host-Only Network"] {
            assert_eq!(rank(name, [10, 0, 0, 2].into(), false), Rank::Virtual, "{name}");
        }
    }
}
