//! The server's log, as a collector reads it.

use std::io::{self, BufRead, BufReader};

use parlor_tests::{Terminal, TestServer, parlor, parlor_server};
use serde_json::Value;

fn entries(log: &str) -> Vec<Value> {
    log.lines().map(|line| serde_json::from_str(line).expect("each line is JSON")).collect()
}

#[test]
fn a_json_log_has_one_object_a_line_whatever_a_name_holds() {
    let mut server = TestServer::start("--log-format json");
    let name = r#"A"},{\n"#;
    server.client("lab", &format!("--name {name} tables")).finish().shows("Welcome");
    let log = entries(&server.process.kill().errors);
    let arrival = log.iter().find(|entry| entry["message"] == "arrives").unwrap();
    assert_eq!(arrival["level"], "INFO");
    assert_eq!(arrival["span"]["player"], name);
    assert!(arrival["timestamp"].is_string());
}

#[test]
fn a_failure_to_start_keeps_to_the_format() {
    let server = TestServer::start("");
    let mut second = parlor_server();
    second.args(["--bind", &server.address, "--in-memory", "--log-format", "json"]);
    let exit = Terminal::start(&mut second).finish();
    exit.fails_saying("is in use");
    assert_eq!(entries(&exit.errors)[0]["level"], "ERROR");
}

#[test]
fn a_log_that_no_one_reads_holds_up_no_one_and_its_lost_lines_are_counted() {
    let folder = tempfile::tempdir().unwrap();
    let (unread, errors) = io::pipe().unwrap();
    let mut server = parlor_server();
    server.args(["--bind", "127.0.0.1:0", "--max-rate", "0", "--log-format", "json", "--data"]);
    server.arg(folder.path()).env("RUST_LOG", "debug");
    let mut server = Terminal::start_with_errors_to(&mut server, errors);
    let address = server.sees("Listening on ");
    let mut host = parlor();
    host.args(["--server", &address, "--name", "Tess", "--admin", "--data"]).arg(folder.path());
    let mut host = Terminal::start(host.args(["craps", "--seats", "1"]));

    let lost = (0..100).find_map(|_| {
        host.types(&["1;y"; 50].join(";")).types("/status");
        Some(host.sees("Log lines lost: ")).filter(|count| count != "0.")
    });
    let lost: u64 = lost.expect("the log overflows").trim_end_matches('.').parse().unwrap();

    let mut log = BufReader::new(unread).lines().flat_map(|line| entries(&line.unwrap()));
    let admission = log.find(|entry| entry["level"] == "WARN").unwrap();
    assert!(admission["lost"].as_u64() >= Some(lost), "{admission}");
}

#[cfg(unix)]
#[test]
fn a_server_whose_log_is_stuck_still_stops() {
    let (_unread, mut errors) = io::pipe().unwrap();
    rustix::io::ioctl_fionbio(&errors, true).unwrap();
    while io::Write::write(&mut errors, &[0; 512]).is_ok() {}
    rustix::io::ioctl_fionbio(&errors, false).unwrap();
    let mut server = parlor_server();
    server.args(["--bind", "127.0.0.1:0", "--in-memory"]);
    let mut server = Terminal::start_with_errors_to(&mut server, errors);
    server.sees("Listening on ");
    assert_eq!(server.signal(rustix::process::Signal::TERM).exits().status, Some(0));
}
