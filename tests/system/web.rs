//! The options for browsers, on the real server.

use std::io::{Read, Write};
use std::net::TcpStream;

use parlor_tests::Room;

/// Whatever the server says before it hangs up.
fn front_page(room: &Room, host: &str) -> String {
    let mut socket = TcpStream::connect(&room.address).expect("the server listens");
    let (request, mut said) = (format!("GET / HTTP/1.1\r\nHost: {host}\r\n\r\n"), String::new());
    socket.write_all(request.as_bytes()).expect("the server reads");
    // Hanging up on an unread request resets the connection.
    let _ = socket.read_to_string(&mut said);
    said
}

#[test]
fn the_link_that_the_host_is_shown_serves_the_page() {
    let mut room = Room::open("");
    let host = room.server.sees("In a browser: http://");
    assert_eq!(host, room.address);
    assert!(front_page(&room, &host).contains("<title>Parlor</title>"));
}

#[test]
fn a_room_answers_to_a_public_name_only_if_it_is_given_one() {
    assert!(front_page(&Room::open(""), "parlor.example.org").contains("--web-url"));
    let mut room = Room::open("--web-url https://parlor.example.org/");
    assert_eq!(room.server.sees("For the projector: "), "https://parlor.example.org/board");
    assert!(front_page(&room, "parlor.example.org").starts_with("HTTP/1.1 200"));
}

#[test]
fn with_no_web_there_is_no_page_and_terminals_still_play() {
    let room = Room::open("--no-web");
    assert_eq!(front_page(&room, &room.address), "");
    room.player("Ann", "craps").sees("Table ");
}
