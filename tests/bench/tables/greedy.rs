//! A class at Greedy Pig, as its pages have it. Everyone stays at every roll.

use std::time::{Duration, Instant};

use futures_util::future::try_join_all;
use parlor_protocol::{GreedyChoice, GreedyPhase, GreedyRequest, Request, RollId, Token};
use serde::{Deserialize, Serialize};
use serde_json::json;
use tokio::time::sleep;

use super::browser::FRAME_HEADER;
use super::socket::{Site, WebSocket, next_message, send_json};
use crate::Failure;
use crate::load::A_SECOND;
use crate::process::Process;

pub(crate) struct Class(Vec<Student>);

struct Student {
    socket: WebSocket,
    bytes: usize,
    latest: Option<View>,
}

/// The little that is read of any message, so that the load stays light.
#[derive(Deserialize)]
struct Received<'a> {
    r#type: &'a str,
    view: Option<View>,
}

#[derive(Clone, Copy, Deserialize)]
struct View {
    game: u32,
    rolls: u32,
    phase: GreedyPhase,
}

impl Class {
    pub(crate) async fn join(server: &Process, size: usize) -> Result<Self, Failure> {
        let (site, mut students) = (Site { address: server.address, tls: None }, Vec::new());
        for _ in 0..size {
            let (socket, token) = (site.web_socket("/api/v1/play").await?, Token(rand::random()));
            let mut student = Student { socket, bytes: 0, latest: None };
            let name = &token.to_hex()[..14];
            student.request(json!({"name": name, "token": token, "patches": true})).await?;
            student.request(Request::Greedy(GreedyRequest::Join(None))).await?;
            students.push(student);
        }
        Ok(Self(students))
    }

    pub(crate) async fn await_a_question(&mut self) -> Result<(), Failure> {
        try_join_all(self.0.iter_mut().map(|it| it.sees(GreedyPhase::Asking))).await.map(drop)
    }

    /// Each chooses at some moment in a second. Gives the times from the last choice until everyone
    /// has the reveal, and until everyone has the next roll.
    pub(crate) async fn play_a_roll(&mut self) -> Result<[Duration; 2], Failure> {
        let times = try_join_all(self.0.iter_mut().map(Student::play_a_roll)).await?;
        let last = |column: usize| times.iter().map(|it| it[column]).max().ok_or("no one played");
        Ok([last(1)? - last(0)?, last(2)? - last(0)?])
    }

    pub(crate) fn bytes(&self) -> usize {
        self.0.iter().map(|it| it.bytes).sum()
    }
}

impl Student {
    async fn play_a_roll(&mut self) -> Result<[Instant; 3], Failure> {
        sleep(A_SECOND.mul_f64(rand::random())).await;
        let View { game, rolls, .. } = self.latest.ok_or("a student was never asked")?;
        let (question, choice, chose) = (RollId(game, rolls), GreedyChoice::Stay, Instant::now());
        self.request(Request::Greedy(GreedyRequest::Choose { question, choice })).await?;
        Ok([chose, self.sees(GreedyPhase::Revealed).await?, self.sees(GreedyPhase::Asking).await?])
    }

    async fn sees(&mut self, phase: GreedyPhase) -> Result<Instant, Failure> {
        while self.latest.is_none_or(|view| view.phase != phase) {
            self.receive().await?;
        }
        Ok(Instant::now())
    }

    async fn request(&mut self, request: impl Serialize) -> Result<(), Failure> {
        send_json(&mut self.socket, request).await?;
        while !self.receive().await? {}
        Ok(())
    }

    /// Says whether the message was the answer to a request.
    async fn receive(&mut self) -> Result<bool, Failure> {
        let bytes = next_message(&mut self.socket).await?;
        self.bytes += FRAME_HEADER + bytes.len();
        let Received { r#type, view } = serde_json::from_slice(&bytes)?;
        if matches!(r#type, "refused" | "goodbye") {
            return Err(String::from_utf8_lossy(&bytes).into());
        }
        self.latest = view.or(self.latest);
        Ok(matches!(r#type, "reply" | "welcome"))
    }
}
