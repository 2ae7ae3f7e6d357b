//! What the host sees.

use crate::computer::Computer;
use crate::network::Network;

#[test]
#[ignore = "needs root"]
fn the_likeliest_address_comes_first_and_vpns_and_containers_last() {
    let (network, host) = (Network::new(), Computer::new());
    for (interface, address) in [
        ("docker0", "172.17.0.1/16"),
        ("wg0", "10.8.0.2/24"),
        ("eth0", "2001:db8::1/64"),
        ("wlan0", "192.168.1.20/24"),
    ] {
        network.plug(&host, interface, address);
    }
    host.parlor("host --name Tess --room Maths").finish().shows(&format!(
        "Room: Maths (
         Data folder: {}
         Classmates run parlor and choose Join.",
        host.disk().join("data/server").display()
    ));
    let mut server = host.serves("Maths", "");
    assert_eq!(
        [(); 4].map(|()| server.sees("  parlor --server ")),
        [
            "192.168.1.20:21021  (wlan0)",
            "[2001:db8::1]:21021  (eth0)",
            "10.8.0.2:21021  (wg0, a VPN or container: unlikely)",
            "172.17.0.1:21021  (docker0, a VPN or container: unlikely)",
        ]
    );
}

#[test]
#[ignore = "needs root"]
fn the_default_route_comes_first_unless_a_vpn_has_taken_it() {
    let (network, host) = (Network::new(), Computer::new());
    for (interface, address) in
        [("eth0", "10.0.3.2/24"), ("eth1", "192.168.1.20/24"), ("tun0", "10.8.0.2/24")]
    {
        network.plug(&host, interface, address);
    }
    let first = || host.serves("Maths", "").sees("  parlor --server ");
    host.namespace.run("ip route add default via 192.168.1.1");
    assert_eq!(first(), "192.168.1.20:21021  (eth1)");
    host.namespace.run("ip route replace default via 10.8.0.1");
    assert!(!first().contains("tun0"));
}

#[test]
#[ignore = "needs root"]
fn the_host_plays_and_keeps_order_and_is_warned_on_quitting() {
    let network = Network::new();
    let (host, anns) = (network.computer("192.0.2.1/24"), network.computer("192.0.2.2/24"));
    let mut tess = host.parlor("--password sesame");
    let code = tess.types("2;Tess;craps").table_code();
    let mut ann = anns.joins(&format!("--name Ann join {code}"));
    ann.types("sesame").sees("Ann sits down.");
    tess.types("/announce Five minutes;/quit").sees("1 other person is playing in your room.");
    ann.sees("[host]: Five minutes");

    tess.types("n;/announce Ten, then");
    ann.sees("[host]: Ten, then");
    tess.types("0;y").exits().shows("Stop the room and quit? (y/n)> y");
    ann.sees("The host has stopped the server.");

    let mut tess = host.parlor("host --password sesame");
    tess.sees("Welcome to Parlor, Tess. You have the host's controls");
    ann.sees("Connected again.");
}

#[test]
#[ignore = "needs root"]
fn a_host_who_is_alone_quits_unasked() {
    let exit = Computer::new().parlor("host --name Tess").types("0").exits();
    assert!(!exit.shows("Goodbye.").output.contains("Stop the room"));
}

#[test]
#[ignore = "needs root"]
fn on_a_busy_port_the_host_can_join_that_room_or_take_another_port() {
    let network = Network::new();
    let host = network.computer("192.0.2.1/24");
    let mut first = host.parlor("host --name Tess --room Maths");
    first.sees("Welcome to Maths");
    let joined = host.parlor("host --name Ann").types("1;/kick Tess;0").finish();
    joined.shows("Port 21021 is in use\nWelcome to Maths, Ann.\nOnly the host can do that.");

    let mut second = host.parlor("host --name Ben --room Art");
    let address = second.types("2").sees("  parlor --server ").replace("  (eth0)", "");
    second.sees("The other room has the data folder, so this one saves nothing.");
    second.sees("Welcome to Art, Ben. You have the host's controls");
    let [art, maths] = network.computer("192.0.2.2/24").finds();
    assert!(art.contains(&address) && maths.contains("192.0.2.1:21021"), "{art}\n{maths}");
}
