//! Nothing that befalls the host's own player stops the room.

use parlor_tests::TestServer;

const GOES_ON: &str = "The room goes on.";

#[test]
fn a_look_up_in_a_second_terminal_leaves_the_host_in_their_seat() {
    let mut server = TestServer::host("--draws 6,5");
    server.process.types("pig --computer --target 10").sees("Roll or hold?");
    for look_up in ["standings", "history", "tables", "--admin tables"] {
        server
            .client("host", &format!("--name Teacher {look_up}"))
            .finish()
            .shows("Welcome to Parlor, Teacher.");
    }
    server.process.types("r").sees("Teacher wins 11 to 0.");
}

#[test]
fn the_room_and_its_controls_outlast_every_way_of_losing_the_hosts_name() {
    let mut server = TestServer::host("");
    let mut ann = server.player("Ann", "");
    ann.sees("Choice>");
    server.process.types("/pin 2468").sees("Your PIN is set.");
    for (computer, options, typed, told) in [
        ("host", "--name Teacher", "", "You have connected from another window"),
        ("phone", "--name Teacher --pin 2468", "", "Your name has moved to another device"),
        ("host", "--name Head --admin", "/kick Teacher", "The host has sent you out"),
        ("host", "--name Head --admin", "/forget Teacher", "The host has erased your name"),
    ] {
        server.client(computer, options).types(typed).finish().shows("Welcome");
        assert!(server.process.sees(told).contains(GOES_ON));
        // The other window's connection may not have been seen to end yet.
        while server
            .process
            .types("Teacher")
            .sees_any(&["Welcome", "That name is"])
            .starts_with("That")
        {
            server.process.types("");
        }
        server.process.types("/announce still here");
        ann.sees("[host]: still here");
    }
    server.process.types("/quit;y").exits().shows("Stop the room and quit?\nGoodbye.");
}
