//! Writes the folder for this release.

use std::fmt::Write as _;
use std::fs;
use std::io::Write as _;
use std::net::TcpStream;
use std::path::Path;

use parlor_protocol::games::{GameSettings, pig};
use parlor_protocol::{
    Admission, ClientMessage, Hello, HelloReply, Request, Salt, ServerMessage, Target, wire,
};
use parlor_tests::strategy::Steady;
use parlor_tests::{ScriptedPlayer, TestServer, entry};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{RELEASES, class, copy, next_frame, reopen};
use crate::history::export;

#[tokio::test]
#[ignore = "adds to the source tree; run it once for each release"]
async fn record_this_release() {
    let release = Path::new(RELEASES).join(env!("CARGO_PKG_VERSION"));
    assert!(!release.exists(), "a release's folder is never written twice");
    fs::create_dir_all(&release).unwrap();
    let mut server = TestServer::start("");
    fill_with_data(&server, &release.join("game.json"));
    let game = pig::Settings {
        target: Target::clamped(150),
        computer: Some(pig::Strategy::Hold20),
        hints: false,
    };
    Recorder::connect(&server).request(Request::Open(GameSettings::Pig(game).into()));

    server.process.kill();
    server.database().execute_batch("PRAGMA wal_checkpoint(TRUNCATE); VACUUM").unwrap();
    for computer in ["host", "Ann"] {
        copy(&server.data_folder(computer), &release.join("computers").join(computer));
    }
    fs::write(release.join("conversation.txt"), record_conversation(&reopen(&release))).unwrap();
    class::record(&release.join("class")).await;
}

fn fill_with_data(server: &TestServer, file: &Path) {
    server.player("Ann", "craps --seats 1").types("5;n").finish();
    export(server, "Ann", file).shows("Saved.");
    let mut ann = server.player("Ann", "pig --target 1000");
    server.player("Ben", &format!("join {}", ann.table_code())).types("/leave").exits();
    ann.exits();
    server.player("Ann", "twentyone --seats 1").types("20;7").finish();

    let mut tess = server.client("host", "--name Tess --admin");
    tess.types("/ban Ben;/open-tournament 1000 3").sees("[tournament]");
    let [mut di, mut ed] = ["Di", "Ed"].map(|name| server.player(name, "tournament join"));
    di.types("/pin 2468").sees("Your PIN is set");
    ed.sees("You are in the tournament");
    tess.types("/start-tournament");
    di.sees_any(&["Di rolls", "Ed rolls"]);
}

/// Finishes the game that was left under way. Its seed is stored, so it goes the same way each time.
fn record_conversation(server: &TestServer) -> String {
    let mut cy = Recorder::connect(server);
    cy.request(Request::Standings { since: None, skip: 0 });
    cy.request(Request::Say("Good luck! 🎲".to_owned()));
    let choose = |question| Steady { hold_at: 20, plays_again: false }.answer(question);
    while let Some(chosen) = cy.player.next_salted_move(choose, || Salt([7; 32])) {
        cy.request(Request::Move(chosen));
    }
    cy.request(Request::Start);
    cy.connection.text
}

/// A scripted player on a connection that is recorded.
struct Recorder {
    connection: RecordedConnection,
    player: ScriptedPlayer,
}

/// A connection in plain frames that writes down all that passes.
struct RecordedConnection {
    socket: TcpStream,
    text: String,
}

impl Recorder {
    fn connect(server: &TestServer) -> Self {
        let socket = TcpStream::connect(&server.address).expect("the server listens");
        let text = "# Frames in hexadecimal: > to the server, and < from it.\n".to_owned();
        let mut connection = RecordedConnection { socket, text };
        connection.send(&Hello::ours());
        connection.receive::<HelloReply>();
        connection.send(&entry("Cy"));
        let welcome = connection.receive::<Admission>().expect("Cy is let in");
        Self { connection, player: ScriptedPlayer::new(welcome.you.id) }
    }

    fn request(&mut self, request: Request) {
        self.connection.send(&ClientMessage::Request(request));
        loop {
            match self.connection.receive() {
                ServerMessage::Reply(_) => return,
                message => self.player.on_message(&message).expect("no event is missed"),
            }
        }
    }
}

impl RecordedConnection {
    fn send(&mut self, message: &impl Serialize) {
        let mut frame = Default::default();
        wire::put_frame(message, &mut frame);
        self.socket.write_all(&frame).expect("the server reads");
        self.note('>', &hex::encode(frame));
    }

    fn receive<T: DeserializeOwned>(&mut self) -> T {
        let frame = next_frame(&mut self.socket);
        self.note('<', &frame);
        wire::decode(&hex::decode(&frame[8..]).expect("it was just encoded"))
            .expect("the server makes sense")
    }

    fn note(&mut self, direction: char, frame: &str) {
        writeln!(self.text, "{direction} {frame}").expect("a string takes any text");
    }
}
