//! What the three pages ask of the server, each up to its answer.

use std::path::Path;

use parlor_protocol::{Order, Token};
use parlor_server::host::HostPageFile;
use serde::Serialize;
use serde_json::{Value, json};

use super::stopwatch::Stopwatch;
use crate::Failure;
use crate::process::Process;
use crate::tables::parlor::name_for;
use crate::tables::socket::{Site, WebSocket, next_message, send_json};

pub(super) const PIN: &str = "2468";

pub(super) struct HostPage(WebSocket);

pub(super) async fn student(
    watch: &mut Stopwatch,
    server: &Process,
    token: Token,
) -> Result<(), Failure> {
    let entry = json!({"name": name_for(token), "token": token, "patches": true});
    let enter = async || open(server, "/api/v1/play", &entry, "patch").await;
    let mut page = watch.time("The page: back to a seat", enter).await?;
    let history = ask(&mut page, "history", "reply").await?;
    let id = &history["reply"]["history"]["items"][0]["result"]["round"];
    for (what, request) in [
        ("The page: the tables", json!("tables")),
        ("The page: the standings", json!("standings")),
        ("The page: their own games", json!("history")),
        ("The page: a replay", json!({"round": {"id": id}})),
        ("The page: a review", json!("review")),
        ("The page: streaks and bests", json!("feats")),
        ("The page: a line of chat", json!({"say": "Hello"})),
    ] {
        watch.time(what, async || ask(&mut page, &request, "reply").await).await?;
    }
    ask(&mut page, json!({"set_pin": PIN}), "reply").await.map(drop)
}

pub(super) async fn board(watch: &mut Stopwatch, server: &Process) -> Result<(), Failure> {
    watch.once("The board opens", open(server, "/api/v1/board", json!({}), "board")).await.map(drop)
}

pub(super) async fn host(
    watch: &mut Stopwatch,
    server: &Process,
    folder: &Path,
    students: usize,
) -> Result<HostPage, Failure> {
    let entry = json!({"key": host_page_key(server, folder)?});
    let enter = async || open(server, "/host/socket", &entry, "overview").await;
    let mut page = HostPage(watch.time("The host's page opens", enter).await?);
    let list = String::from_iter((0..students).map(|number| format!("Student {number}\n")));
    for (what, request) in [
        ("The host: a class list", json!({"set_class_list": list})),
        ("The host: who is missing", json!({"order": Order::Missing})),
        ("The host: an announcement", json!({"order": {"announce": "Five minutes"}})),
        ("The host: the standings as a file", json!({"standings_since": null})),
        ("The host: the report", json!({"report": {}})),
        ("The host: its workbook", json!({"report_file": {"span": {}, "is_a_workbook": true}})),
        ("The host: a student's games", json!({"games": {"span": {}, "player": 1}})),
    ] {
        watch.time(what, async || page.ask(&request).await).await?;
    }
    Ok(page)
}

impl HostPage {
    /// Waits for the reply, and for the overview that shows what it has done.
    pub(super) async fn ask(&mut self, request: impl Serialize) -> Result<(), Failure> {
        ask(&mut self.0, request, "reply").await?;
        receive(&mut self.0, "overview").await.map(drop)
    }

    /// Renames a student, merges another into them, and forgets them.
    pub(super) async fn remove(
        &mut self,
        watch: &mut Stopwatch,
        student: Token,
        rival: Token,
    ) -> Result<(), Failure> {
        let [student, rival] = [student, rival].map(name_for);
        self.ask(json!({"order": {"kick": rival}})).await?;
        for (what, order) in [
            ("The host: renaming", json!({"rename": {"name": student, "to": "Ann"}})),
            ("The host: merging", json!({"merge": {"name": rival, "into": "Ann"}})),
            ("The host: forgetting", json!({"forget": "Ann"})),
        ] {
            watch.once(what, self.ask(json!({"order": order}))).await?;
        }
        Ok(())
    }
}

async fn open(
    server: &Process,
    path: &str,
    entry: impl Serialize,
    first: &str,
) -> Result<WebSocket, Failure> {
    let mut socket = Site::plain(server.address).web_socket(path).await?;
    ask(&mut socket, entry, first).await?;
    Ok(socket)
}

async fn ask(
    socket: &mut WebSocket,
    request: impl Serialize,
    answer: &str,
) -> Result<Value, Failure> {
    send_json(socket, request).await?;
    Ok(serde_json::from_slice(&receive(socket, answer).await?)?)
}

/// Passes over messages of other types, without the cost of parsing them.
async fn receive(socket: &mut WebSocket, kind: &str) -> Result<Vec<u8>, Failure> {
    loop {
        let message = next_message(socket).await?;
        let is = |kind| message.starts_with(format!(r#"{{"type":"{kind}""#).as_bytes());
        if is(kind) {
            return Ok(message.into());
        } else if is("refused") {
            return Err(String::from_utf8_lossy(&message).into());
        }
    }
}

fn host_page_key(server: &Process, folder: &Path) -> Result<String, Failure> {
    let file = HostPageFile::path_in(&folder.join("server"), server.address.port());
    let page = std::fs::read_to_string(file)?;
    let key = page.split(r#"value=""#).nth(1).and_then(|rest| rest.split('"').next());
    Ok(key.ok_or("the host's file has no key")?.to_owned())
}
