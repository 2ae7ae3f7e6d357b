//! The options for browsers, on the real server.

use std::io::{Read, Write};
use std::net::TcpStream;

use parlor_tests::TestServer;

/// Whatever the server says before it hangs up.
fn front_page(server: &TestServer, host: &str) -> String {
    let mut socket = TcpStream::connect(&server.address).expect("the server listens");
    let request = format!("GET / HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\n\r\n");
    let mut said = String::new();
    socket.write_all(request.as_bytes()).expect("the server reads");
    // Hanging up on an unread request resets the connection.
    let _ = socket.read_to_string(&mut said);
    said
}

#[test]
fn the_link_that_the_host_is_shown_serves_the_page() {
    let mut server = TestServer::start("");
    let host = server.process.sees("In a browser: http://");
    assert_eq!(host, server.address);
    assert!(front_page(&server, &host).contains("<title>Parlor</title>"));
}

#[test]
fn a_room_answers_to_a_public_name_only_if_it_is_given_one() {
    assert!(front_page(&TestServer::start(""), "parlor.example.org").contains("--web-url"));
    let mut server = TestServer::start("--web-url https://parlor.example.org/");
    assert_eq!(server.process.sees("For the projector: "), "https://parlor.example.org/board");
    assert!(front_page(&server, "parlor.example.org").starts_with("HTTP/1.1 200"));
}

#[test]
fn with_no_web_there_is_no_page_and_terminals_still_play() {
    let server = TestServer::start("--no-web");
    assert_eq!(front_page(&server, &server.address), "");
    server.player("Ann", "craps").sees("Table ");
}
