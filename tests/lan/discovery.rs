//! The list of rooms.

use crate::computer::Computer;
use crate::network::Network;

/// The host is at `host`, and a classmate at `classmate` finds the room and gets in.
fn listed_and_joined(host: &str, classmate: &str) -> String {
    let network = Network::new();
    let (host, classmate) = (network.computer(host), network.computer(classmate));
    let _server = host.serves("Maths", "");
    let [listed] = classmate.finds();
    classmate.joins("--name Ann tables").finish().shows("Welcome to Maths, Ann.");
    listed
}

#[test]
#[ignore = "needs root"]
fn a_room_is_found_over_ipv6_alone() {
    let listed = listed_and_joined("2001:db8::1/64", "2001:db8::2/64");
    assert!(listed.ends_with("[2001:db8::1]:21021  0 players, open"), "{listed}");
}

#[test]
#[ignore = "needs root"]
fn a_room_is_found_where_no_router_gives_out_addresses() {
    let listed = listed_and_joined("fe80::1/64", "fe80::2/64");
    assert!(listed.contains("  [fe80::"), "{listed}");
}

#[test]
#[ignore = "needs root"]
fn a_room_with_both_kinds_of_address_is_listed_once_by_its_ipv4_one() {
    let network = Network::new();
    let (host, anns) = (network.computer("fd00::1/64"), network.computer("fd00::2/64"));
    host.namespace.run("ip address add 192.0.2.101/24 dev eth0");
    anns.namespace.run("ip address add 192.0.2.102/24 dev eth0");
    let _server = host.serves("Maths", "");
    let [listed] = anns.finds();
    assert!(listed.contains("  192.0.2.101:21021  "), "{listed}");
}

#[test]
#[ignore = "needs root"]
fn a_host_on_two_networks_is_found_on_each_by_its_address_there() {
    let (wired, wireless) = (Network::new(), Network::new());
    let host = wired.computer("192.0.2.1/24");
    wireless.plug(&host, "wlan0", "198.51.100.1/24");
    let _server = host.serves("Maths", "");
    let ([on_wire], [on_air]) =
        (wired.computer("192.0.2.2/24").finds(), wireless.computer("198.51.100.2/24").finds());
    assert!(on_wire.contains("  192.0.2.1:21021  "), "{on_wire}");
    assert!(on_air.contains("  198.51.100.1:21021  "), "{on_air}");
}

#[test]
#[ignore = "needs root"]
fn a_host_who_joins_the_network_late_is_found() {
    let (network, host) = (Network::new(), Computer::new());
    let mut server = host.serves("Maths", "");
    server.sees("This computer is on no network yet.");
    network.plug(&host, "eth0", "192.0.2.1/24");
    let [listed] = network.computer("192.0.2.2/24").finds();
    assert!(listed.ends_with("192.0.2.1:21021  0 players, open"), "{listed}");
}

#[test]
#[ignore = "needs root"]
fn rooms_of_one_name_are_told_apart_by_what_their_hosts_see() {
    let network = Network::new();
    let hosts = ["192.0.2.1/24", "192.0.2.2/24"].map(|address| network.computer(address));
    let mut servers = hosts.each_ref().map(|host| host.serves("Maths", ""));
    let listed: [String; 2] = network.computer("192.0.2.3/24").finds();
    for (server, address) in servers.iter_mut().zip(["192.0.2.1", "192.0.2.2"]) {
        let expected = format!("{}  {address}:21021  0 players, open", server.sees("Room: "));
        assert!(listed.contains(&expected), "no {expected:?} in {listed:?}");
    }
}

#[test]
#[ignore = "needs root"]
fn the_room_on_this_computer_comes_first_even_unannounced() {
    let network = Network::new();
    let (host, anns) = (network.computer("192.0.2.1/24"), network.computer("192.0.2.2/24"));
    let _servers = (host.serves("Art", ""), anns.serves("Zoology", "--bind 127.0.0.1"));
    let [first, second] = anns.finds();
    assert!(first.starts_with("Zoology") && first.contains("127.0.0.1:21021"), "{first}");
    assert!(second.starts_with("Art"), "{second}");
}

#[test]
#[ignore = "needs root"]
fn an_unannounced_room_is_unlisted_and_its_address_works() {
    let network = Network::new();
    let (host, anns) = (network.computer("192.0.2.1/24"), network.computer("192.0.2.2/24"));
    let _servers = (host.serves("Art", "--no-announce"), host.serves("Maths", "--bind 4000"));
    let [listed] = anns.finds();
    assert!(listed.starts_with("Maths") && listed.contains("192.0.2.1:4000"), "{listed}");
    let mut ann = anns.parlor("--name Ann tables");
    ann.types("3;http://192.0.2.1/").finish().shows("Welcome to Art, Ann.");
}

#[test]
#[ignore = "needs root"]
fn finding_nothing_names_the_likely_causes() {
    let network = Network::new();
    let anns = network.computer("192.0.2.2/24");
    for exit in [anns.parlor("servers").finish(), anns.parlor("").types("3;0;0").finish()] {
        let advice = &exit.shows("No room was found.").output;
        for word in ["firewall", "isolates", "VPN", "hotspot"] {
            assert!(advice.contains(word), "{advice}");
        }
    }
}

#[test]
#[ignore = "needs root"]
fn a_room_behind_a_firewall_is_listed_as_such_and_joining_it_says_what_to_try() {
    let network = Network::new();
    let (host, anns) = (network.computer("192.0.2.1/24"), network.computer("192.0.2.2/24"));
    let _server = host.serves("Maths", "");
    anns.finds::<1>();
    host.namespace.run(
        "nft 'add table ip wall
              add chain ip wall input { type filter hook input priority 0; }
              add rule ip wall input tcp dport 21021 drop'",
    );
    let mut lists = (0..20).map(|_| anns.parlor("servers").finish().output);
    assert!(lists.any(|list| list.contains("192.0.2.1:21021  does not answer (a firewall?)")));
    anns.parlor("--server 192.0.2.1").finish().fails_saying("The host's firewall, a VPN, or Wi-Fi");
}
