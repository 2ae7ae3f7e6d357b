//! Where the key of the host's page is, and where it is not.

use std::fs;
use std::io::{Read, Write};
use std::net::TcpStream;

use parlor_tests::TestServer;

use crate::forgetting::files_with;

const BANNER: &str = "For the host's page, open this file in a browser here: ";

fn key_in(file: &str) -> String {
    let page = fs::read_to_string(file).expect("the file is there");
    page.split('"').find(|word| word.len() == 64).expect("it holds a key").to_owned()
}

fn answer_to(server: &TestServer, request: &str, body: &str) -> String {
    let (mut socket, mut answer) =
        (TcpStream::connect(&server.address).expect("it listens"), String::new());
    let head =
        format!("Host: {}\r\nConnection: close\r\nContent-Length: {}", server.address, body.len());
    write!(socket, "{request} HTTP/1.1\r\n{head}\r\n\r\n{body}").expect("it reads");
    socket.read_to_string(&mut answer).expect("it answers in text");
    answer
}

#[test]
fn the_key_is_in_one_private_file_and_ends_with_the_run() {
    let mut server = TestServer::start("--class Period3");
    let file = server.process.sees(BANNER);
    let key = key_in(&file);
    let opens =
        |server: &TestServer| answer_to(server, "POST /host", &format!("key={key}")).contains(&key);
    assert!(opens(&server));
    for path in ["/", "/host", "/board", "/qr.svg", "/page/host.html", "/page/host.bundle.js"] {
        let answer = answer_to(&server, &format!("GET {path}"), "");
        assert!(answer.starts_with("HTTP/1.1 200") && !answer.contains(&key), "{path}");
    }
    assert_eq!(
        files_with(&server.data_folder(""), &[key.clone().into()]),
        [std::path::Path::new(&file)]
    );
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&fs::metadata(&file).unwrap()) & 0o077, 0);
    let shown = server.process.kill();
    assert!(!(shown.output + &shown.errors).contains(&key));

    server.restart_with("--class Period4");
    assert_eq!(server.process.sees(BANNER), file);
    assert!(!opens(&server));
}

/// The browser's command line, which every user of a computer can read, gets only the file's path.
#[cfg(target_os = "linux")]
#[test]
fn one_key_opens_it_and_it_goes_when_the_room_stops() {
    use std::os::unix::fs::symlink;

    use parlor_tests::{TerminalEmulator, parlor};

    let folder = tempfile::tempdir().unwrap();
    // Given one file and nothing else, `ln` makes a link to it in the current folder.
    symlink("/bin/ln", folder.path().join("xdg-open")).unwrap();
    let path = format!("{}:{}", folder.path().display(), std::env::var("PATH").unwrap());
    let mut host = parlor();
    host.args([
        "host",
        "--class",
        "7/B",
        "--name",
        "Tess",
        "--bind",
        "127.0.0.1:0",
        "--data",
        "data",
    ]);
    let mut tess = TerminalEmulator::start(host.current_dir(&folder).env("PATH", path));
    tess.sees("d host's page").presses("d").sees("The host's page is opening.");
    let is_the_page = |it: &fs::DirEntry| it.file_name().to_string_lossy().starts_with("host-");
    let pages_in = |part| {
        fs::read_dir(folder.path().join(part)).unwrap().flatten().filter(is_the_page).count()
    };
    let has_been_opened = |_| {
        std::thread::sleep(std::time::Duration::from_millis(20));
        pages_in("") == 1
    };
    assert!((0..1000).any(has_been_opened));
    tess.presses("q").exits_with(0);
    assert_eq!(pages_in("data/server"), 0);
}
