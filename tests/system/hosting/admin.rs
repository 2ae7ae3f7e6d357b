//! The host's controls, as they are typed, and the key that they need.

use std::fs;

use parlor_protocol::{Entry, Refusal};
use parlor_server::host::HostKey;
use parlor_tests::{Proxy, Terminal, TestClient, TestServer, entry};
use tokio::net::TcpStream;

fn host(server: &TestServer) -> Terminal {
    let mut tess = server.client("host", "--name Tess --admin");
    tess.sees("Welcome to Parlor, Tess. You have the host's controls");
    tess
}

fn at_the_menu(server: &TestServer, name: &str) -> Terminal {
    let mut player = server.player(name, "");
    player.sees("Choice> ");
    player
}

#[test]
fn the_hosts_own_computer_has_no_controls_without_admin() {
    let server = TestServer::start("");
    let tess = server.client("host", "--name Tess").types("/announce hi;/help;0").finish();
    assert!(!tess.shows("Only the host can do that.").output.contains("/kick"));
    assert!(host(&server).types("/help;0").finish().output.contains("/kick"));
    server.player("Ann", "--admin").finish().fails_saying("Cannot read the host key");
}

#[tokio::test]
async fn the_right_key_is_refused_over_plain_frames() {
    let server = TestServer::start("");
    let key = HostKey::read(&server.data_folder("host").join("server/host.key")).unwrap();
    let entry = Entry { host_key: Some(key.secret), ..entry("Tess") };
    let plain = TcpStream::connect(&server.address).await.unwrap();
    assert_eq!(TestClient::connect(plain, &entry).await.err(), Some(Refusal::WrongHostKey));
}

#[test]
fn the_key_is_not_sent_to_another_server() {
    let (ours, theirs) = (TestServer::start(""), TestServer::start(""));
    let mut tess = ours.client_at(&theirs.address, "host", "--name Tess --admin");
    tess.finish().fails_saying("the key of another server");

    let proxy = Proxy::to(&ours.address);
    let mut tess = ours.client_at(&proxy.address, "host", "--name Tess --admin craps");
    tess.table_code();
    proxy.cut();
    proxy.forward_to(&theirs.address);
    tess.finish().fails_saying("It has been told nothing");
}

#[test]
fn a_copy_of_the_key_works_elsewhere_until_the_host_deletes_theirs() {
    let mut server = TestServer::start("--password sesame");
    let (key, copy) =
        (server.data_folder("host").join("server/host.key"), server.data_folder("copy"));
    fs::copy(&key, &copy).unwrap();
    let enter = |server: &TestServer| {
        let mut command =
            server.command(&server.address, "laptop", "--name Tess tables --admin-key");
        Terminal::start(command.arg(&copy)).finish()
    };
    server.restart();
    enter(&server).shows("Welcome to Parlor, Tess. You have the host's controls");
    fs::remove_file(key).unwrap();
    server.restart();
    enter(&server).fails_saying("not this room's host key");
}

#[cfg(unix)]
#[test]
fn only_its_owner_can_read_the_key() {
    use std::os::unix::fs::PermissionsExt;
    let server = TestServer::start("");
    let file = fs::metadata(server.data_folder("host").join("server/host.key")).unwrap();
    assert_eq!(file.permissions().mode() & 0o777, 0o600);
}

#[test]
fn the_host_keeps_chat_in_order() {
    let server = TestServer::start("");
    let (mut tess, mut ann) = (host(&server), at_the_menu(&server, "Ann"));
    for (order, report, received) in [
        ("/mute ann", "Ann is muted.", "The host has muted you."),
        ("/unmute ann;/chat off", "[host]: Chat is off.", "The host has switched chat off."),
        ("/chat on;/rename Ann > Ann Lee", "Ann is now called Ann Lee.", "[chat] Ann Lee: hi"),
    ] {
        tess.types(order).sees(report);
        ann.types("/say hi").sees(received);
    }
    ann.finish().shows("The host has renamed you Ann Lee.");
    server.client("Ann", "tables").finish().shows("Welcome to Parlor, Ann Lee.");
}
