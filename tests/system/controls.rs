//! The host's controls, as they are typed, and the key that they need.

use std::fs;

use parlor_protocol::{Entry, Refusal};
use parlor_server::hosting::HostKey;
use parlor_tests::{Guest, Relay, Room, Terminal, entry};
use tokio::net::TcpStream;

fn host(room: &Room) -> Terminal {
    let mut tess = room.client("host", "--name Tess --admin");
    tess.sees("Welcome to Parlor, Tess. You have the host's controls");
    tess
}

fn at_the_menu(room: &Room, name: &str) -> Terminal {
    let mut player = room.player(name, "");
    player.sees("Choice> ");
    player
}

#[test]
fn the_hosts_own_computer_has_no_controls_without_admin() {
    let room = Room::open("");
    let tess = room.client("host", "--name Tess").types("/announce hi;/help;0").finish();
    assert!(!tess.shows("Only the host can do that.").output.contains("/kick"));
    assert!(host(&room).types("/help;0").finish().output.contains("/kick"));
    room.player("Ann", "--admin").finish().fails_saying("Cannot read the host key");
}

#[tokio::test]
async fn the_right_key_is_refused_over_plain_frames() {
    let room = Room::open("");
    let key = HostKey::read(&room.computer("host").join("server/host.key")).unwrap();
    let entry = Entry { host_key: Some(key.secret), ..entry("Tess") };
    let plain = TcpStream::connect(&room.address).await.unwrap();
    assert_eq!(Guest::enter(plain, &entry).await.err(), Some(Refusal::WrongHostKey));
}

#[test]
fn the_key_is_not_sent_to_another_server() {
    let (ours, theirs) = (Room::open(""), Room::open(""));
    let mut tess = ours.client_at(&theirs.address, "host", "--name Tess --admin");
    tess.finish().fails_saying("the key of another server");

    let relay = Relay::to(&ours.address);
    let mut tess = ours.client_at(&relay.address, "host", "--name Tess --admin craps");
    tess.table_code();
    relay.cut();
    relay.lead_to(&theirs.address);
    tess.finish().fails_saying("It has been told nothing");
}

#[test]
fn a_copy_of_the_key_works_elsewhere_until_the_host_deletes_theirs() {
    let mut room = Room::open("--password sesame");
    let (key, copy) = (room.computer("host").join("server/host.key"), room.computer("copy"));
    fs::copy(&key, &copy).unwrap();
    let enter = |room: &Room| {
        let mut command = room.command(&room.address, "laptop", "--name Tess tables --admin-key");
        Terminal::start(command.arg(&copy)).finish()
    };
    room.restart();
    enter(&room).shows("Welcome to Parlor, Tess. You have the host's controls");
    fs::remove_file(key).unwrap();
    room.restart();
    enter(&room).fails_saying("not this room's host key");
}

#[cfg(unix)]
#[test]
fn only_its_owner_can_read_the_key() {
    use std::os::unix::fs::PermissionsExt;
    let room = Room::open("");
    let file = fs::metadata(room.computer("host").join("server/host.key")).unwrap();
    assert_eq!(file.permissions().mode() & 0o777, 0o600);
}

#[test]
fn the_host_keeps_chat_in_order() {
    let room = Room::open("");
    let (mut tess, mut ann) = (host(&room), at_the_menu(&room, "Ann"));
    for (order, report, heard) in [
        ("/mute ann", "Ann is muted.", "The host has muted you."),
        ("/unmute ann;/chat off", "[host]: Chat is off.", "The host has switched chat off."),
        ("/chat on;/rename Ann > Ann Lee", "Ann is now called Ann Lee.", "[chat] Ann Lee: hi"),
    ] {
        tess.types(order).sees(report);
        ann.types("/say hi").sees(heard);
    }
    ann.finish().shows("The host has renamed you Ann Lee.");
    room.client("Ann", "tables").finish().shows("Welcome to Parlor, Ann Lee.");
}

#[test]
fn a_kicked_player_can_come_back_and_a_banned_one_cannot() {
    let mut room = Room::open("");
    let (mut ann, mut ben) = (at_the_menu(&room, "Ann"), at_the_menu(&room, "Ben"));
    host(&room).types("/kick Ann;/ban Ben;/new-names off;0").finish().shows("Ben is banned.");
    ann.exits().fails_saying("sent you out");
    ben.exits().fails_saying("banned you");
    room.restart();
    room.player("Ann", "tables").finish().shows("Welcome");
    room.player("Ben", "tables").finish().fails_saying("banned");
    room.player("Benny", "tables").finish().fails_saying("closed to new names");
    host(&room).types("/bans;/unban Ben;0").finish().shows("Banned: Ben.\nBen may come back.");
    room.player("Ben", "tables").finish().shows("Welcome");
}

#[test]
fn an_address_is_banned_only_after_it_has_been_typed_out() {
    let room = Room::open("");
    let (mut tess, mut ann, _ben) =
        (host(&room), at_the_menu(&room, "Ann"), at_the_menu(&room, "Ben"));
    tess.types("/ban-address Ann").sees("Ann is at 127.0.0.1. Banning it would hit: Ann, Ben.");
    ann.types("/say still here").sees("[chat] Ann: still here");
    tess.types("/ban-address 127.0.0.1");
    ann.exits().fails_saying("banned you");
    tess.types("/unban 127.0.0.1").sees("127.0.0.1 may connect again.");
    room.player("Ann", "tables").finish().shows("Welcome");
}

#[test]
fn a_lost_token_is_made_good_and_a_closed_table_returns_the_bet() {
    let mut room = Room::open("--draws 2");
    let mut ann = room.player("Ann", "twentyone --seats 1");
    let code = ann.types("20;5").table_code();
    ann.finish().shows("Another card?");
    room.restart();
    room.client("lab", "--name Ann").finish().fails_saying("That name is in use");
    let mut tess = host(&room);
    tess.types("/release Ann").sees("Ann is released.");
    let mut ann = room.client("lab", "--name Ann");
    ann.sees("Another card?");
    tess.types("/status").sees("Tables: 1.");
    tess.types(&format!("/release-offline;/close {code}")).sees("Names released: 0.");
    ann.sees("Ann cashes out $20.00. Net: $0.00.");
}
