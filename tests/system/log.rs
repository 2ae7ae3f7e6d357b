//! The server's log, as a collector reads it.

use parlor_tests::{Room, Terminal, parlor_server};
use serde_json::Value;

fn entries(log: &str) -> Vec<Value> {
    log.lines().map(|line| serde_json::from_str(line).expect("each line is JSON")).collect()
}

#[test]
fn a_json_log_has_one_object_a_line_whatever_a_name_holds() {
    let mut room = Room::open("--log-format json");
    let name = r#"A"},{\n"#;
    room.client("lab", &format!("--name {name} tables")).finish().shows("Welcome");
    let log = entries(&room.server.kill().errors);
    let arrival = log.iter().find(|entry| entry["message"] == "arrives").unwrap();
    assert_eq!(arrival["level"], "INFO");
    assert_eq!(arrival["span"]["player"], name);
    assert!(arrival["timestamp"].is_string());
}

#[test]
fn a_failure_to_start_keeps_to_the_format() {
    let room = Room::open("");
    let mut second = parlor_server();
    second.args(["--bind", &room.address, "--in-memory", "--log-format", "json"]);
    let ending = Terminal::start(&mut second).finish();
    ending.fails_saying("is in use");
    assert_eq!(entries(&ending.errors)[0]["level"], "ERROR");
}
