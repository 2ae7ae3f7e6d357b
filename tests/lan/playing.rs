//! A class plays, and no one ever types an address.

use std::fs;

use parlor_protocol::Token;
use parlor_tests::OpenSsh;

use crate::computer::Computer;
use crate::network::Network;

fn token_on(computer: &Computer) -> Token {
    let only = |folder| fs::read_dir(folder).ok()?.flatten().next().map(|entry| entry.path());
    let file = only(computer.disk().join("data/client/tokens")).and_then(only);
    let text = fs::read_to_string(file.expect("there is a token")).expect("a token is text");
    text.parse().expect("a token is hexadecimal")
}

fn times(capture: &[u8], part: impl AsRef<[u8]>) -> usize {
    capture.windows(part.as_ref().len()).filter(|&window| window == part.as_ref()).count()
}

#[test]
#[ignore = "needs root"]
fn a_game_outlasts_a_cut_link_and_a_new_address_and_no_one_can_listen_in() {
    let (network, host, anns) = (Network::new(), Computer::new(), Computer::new());
    let hosts_cable = network.plug(&host, "eth0", "192.0.2.1/24");
    let anns_cable = network.plug(&anns, "eth0", "192.0.2.2/24");
    let (bens, cys) = (network.computer("192.0.2.3/24"), network.computer("192.0.2.4/24"));
    let file = host.disk().join("capture");
    let mut tcpdump = network.capture(&hosts_cable, &file);
    let options = "--password open-sesame --turn-seconds 600 --draws 10,8,11,11,8,9,8,9";
    let _server = host.serves("Maths", options);

    let mut ann = anns.joins("twentyone --seats 2");
    let code = ann.types("Annabelle;open-sesame;20;10").table_code();
    let [listed] = bens.finds();
    assert!(listed.ends_with("192.0.2.1:21021  1 player, password needed"), "{listed}");
    let mut ben = bens.joins(&format!("--name Benedict --password open-sesame join {code}"));
    ben.types("50;10").table_code();
    let mut cy = cys.joins(&format!("--name Cyprian --password open-sesame watch {code}"));
    cy.sees("You are watching.");
    ann.sees("Another card?");

    network.cut(&anns_cable);
    ann.types("y").sees("The server has stopped answering.");
    network.heal(&anns_cable);
    ann.types("n");
    ben.sees("Another card?");

    host.namespace.run("ip address flush dev eth0 && ip address add 192.0.2.99/24 dev eth0");
    ben.types("y;n;n");
    ann.types("n").finish().shows("Annabelle stands on 18.\nAnnabelle cashes out $30.00.");
    ben.finish().shows("Connected again.\nBenedict ties.\nBenedict cashes out $50.00.");
    cy.finish().shows("Annabelle wins $10.00.");

    tcpdump.kill();
    let capture = fs::read(file).unwrap();
    assert!(times(&capture, "room=Maths") > 0, "the announcement is in the capture");
    assert!(times(&capture, [0x17, 3, 3]) > 50, "the game is in the capture, as TLS records");
    for secret in ["Annabelle", "Benedict", "Cyprian", "open-sesame"] {
        assert_eq!(times(&capture, secret), 0, "{secret}");
    }
    for token in [&anns, &bens, &cys].map(token_on) {
        assert_eq!(times(&capture, token.0) + times(&capture, token.to_hex()), 0);
    }
}

#[test]
#[ignore = "needs root"]
fn thirty_get_in_from_one_address_while_one_keeps_mistyping_the_password() {
    let network = Network::new();
    let (host, lab) = (network.computer("192.0.2.1/24"), network.computer("192.0.2.2/24"));
    let _server = host.serves("Maths", "--password sesame");
    let mut clumsy = lab.parlor("--server 192.0.2.1 --name Clumsy");
    clumsy.types(&["sesmae"; 100].join(";")).sees("Too many tries.");

    let enter = |n| lab.parlor(&format!("--server 192.0.2.1 --name P{n} --password sesame tables"));
    let class: Vec<_> = (0..30).map(enter).collect();
    for mut student in class {
        let exit = student.finish();
        assert!(!exit.shows("Welcome to Maths").output.contains("Too many tries"));
    }
    assert!(!clumsy.kill().output.contains("Welcome"));
}

#[test]
#[ignore = "needs root"]
fn the_ssh_command_on_the_hosts_screen_works_and_one_address_cannot_take_every_session() {
    let network = Network::new();
    let [host, lab, laptop] = [1, 2, 3].map(|it| network.computer(&format!("192.0.2.{it}/24")));
    let mut teacher = host.parlor("host --name Teacher --max-rate 0");
    assert_eq!(teacher.sees("With nothing installed: "), "ssh -p 21021 YourName@192.0.2.1");
    let settings = OpenSsh::new("192.0.2.1:21021");
    let ssh = |computer: &Computer, user: &str| computer.ssh(&settings, &format!("{user}@room"));
    let arrive = |computer, user: &str| {
        let mut guest = ssh(computer, user);
        guest.sees("Welcome to Parlor");
        guest
    };
    let _class: Vec<_> = (0..64).map(|number| arrive(&lab, &format!("P{number}"))).collect();
    assert!(ssh(&lab, "Late").exits().errors.contains("too many ssh sessions"));
    let _ann = arrive(&laptop, "Ann");
    teacher.types("/ban-address Ann").sees("Ann is at 192.0.2.3. Banning it would hit: Ann.");
}

#[test]
#[ignore = "needs root"]
fn a_guest_whose_cable_is_cut_is_soon_shown_as_away_and_keeps_the_seat() {
    let (network, laptop) = (Network::new(), Computer::new());
    let (host, cable) =
        (network.computer("192.0.2.1/24"), network.plug(&laptop, "eth0", "192.0.2.2/24"));
    let mut teacher = host.parlor("host --name Teacher --max-rate 0 --turn-seconds 600");
    let table = teacher.types("pig --target 50").table_code();
    let settings = OpenSsh::with_key("192.0.2.1:21021", "ed25519");
    let mut ann = laptop.ssh(&settings, &format!("Ann@room join {table}"));
    ann.table_code();
    network.cut(&cable);
    teacher.sees("Ann has lost");
    network.heal(&cable);
    assert_eq!(laptop.ssh(&settings, "Ann@room").table_code(), table);
}
