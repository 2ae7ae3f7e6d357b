//! This workspace's rules, and the tests that hold it to them.

use std::fs;
use std::path::Path;

use crate::import::{Import, Sources};
use crate::rules::Layers::{AllBut, Only};
use crate::rules::{Layers, Rules, ban};
use crate::rust::Package;
use crate::{cycles, javascript};

const SERVER: Rules = Rules {
    layers: &["hosting", "host", "net", "room", "storage", "game", "meter", "limits"],
    bans: &[
        ban(Only(&["net"]), &["crate::storage"]).except(&["Storage", "StorageError"]),
        ban(Only(&["room"]), &["axum", "hyper", "hyper_util", "rustls", "tokio_rustls"]),
        ban(Only(&["room"]), &["tokio::net", "parlor_protocol::Channel"]),
        ban(AllBut("storage"), &["rusqlite", "rusqlite_migration"]),
        ban(Only(&["game"]), &["tokio", "tokio_util", "std::fs", "std::io", "std::net"]),
        ban(Only(&["game"]), &["std::time::Instant", "std::time::SystemTime", "crate::meter"]),
    ],
};

const GUEST: Layers = Only(&["guest", "ui", "model"]);

const CLIENT: Rules = Rules {
    layers: &[
        "fuzzing", "cli", "ssh", "guest", "ui", "bots", "runtime", "model", "link", "failure",
    ],
    bans: &[
        ban(Only(&["bots", "runtime", "model"]), &["crossterm", "ratatui"]),
        ban(Only(&["model"]), &["clap", "tokio", "tokio_util", "std::fs", "std::io"]),
        ban(Only(&["model"]), &["std::net::TcpListener", "std::net::TcpStream"]),
        ban(Only(&["model"]), &["std::net::UdpSocket", "std::net::ToSocketAddrs"]),
        // A guest's client is made of these, and so none of them can reach a file, a program or a socket.
        ban(GUEST, &["std::fs", "std::process", "std::net", "std::os"]),
        ban(GUEST, &["tokio::fs", "tokio::process", "tokio::net", "open", "tempfile", "mdns_sd"]),
        ban(GUEST, &["crate::bots", "crate::runtime"]).except(&["Runtime"]),
        ban(GUEST, &["parlor_server"]).except(&["GuestAccess", "SSH_PLACEHOLDER", "Qr"]),
        ban(
            Only(&["guest"]),
            &["std::env", "std::io::stdin", "std::io::stdout", "std::io::stderr"],
        ),
        ban(Only(&["guest"]), &["crate::link"]).except(&[
            "Dial",
            "Link",
            "LinkError",
            "LinkEvent",
            "Stream",
        ]),
        ban(AllBut("ssh"), &["russh"]),
    ],
};

#[test]
fn the_server_keeps_to_its_layers() {
    assert_none("server/src", SERVER.check(&package("server/src")));
}

#[test]
fn the_client_keeps_to_its_layers() {
    assert_none("client/src", CLIENT.check(&package("client/src")));
}

#[test]
fn no_modules_of_the_protocol_need_each_other() {
    assert_no_cycle("protocol/src", &package("protocol/src").imports);
}

#[test]
fn no_modules_of_the_server_need_each_other() {
    assert_no_cycle("server/src", &package("server/src").imports);
}

#[test]
fn no_modules_of_the_client_need_each_other() {
    assert_no_cycle("client/src", &package("client/src").imports);
}

#[test]
fn no_scripts_of_the_page_need_each_other() {
    assert_no_cycle("server/web", &javascript::imports(&read("server/web", "js")));
}

#[track_caller]
fn assert_no_cycle(folder: &str, imports: &[Import]) {
    assert!(!imports.is_empty(), "no import was found in {folder}");
    assert_none(folder, cycles::check(imports).iter().map(ToString::to_string).collect());
}

#[track_caller]
fn assert_none(folder: &str, faults: Vec<String>) {
    assert!(faults.is_empty(), "In {folder}:\n{}", faults.join("\n"));
}

fn package(folder: &str) -> Package {
    Package::read(&read(folder, "rs"))
}

/// Every file with this extension in a folder of the workspace, at any depth.
fn read(folder: &str, extension: &str) -> Sources {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(folder);
    let (mut sources, mut folders) = (Sources::new(), vec![root.clone()]);
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(folder).expect("the folder is there") {
            let path = entry.expect("the folder can be listed").path();
            if path.is_dir() {
                folders.push(path);
            } else if path.extension().is_some_and(|it| it == extension) {
                let name = path.strip_prefix(&root).expect("it was found there");
                let name = name.to_string_lossy().replace('\\', "/");
                sources.insert(name, fs::read_to_string(&path).expect("source code is text"));
            }
        }
    }
    sources
}
