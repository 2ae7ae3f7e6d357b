//! The server's log, as a collector reads it.

use parlor_tests::{Terminal, TestServer, parlor_server};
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
