//! A class at Greedy Pig, as its pages have it. Everyone stays at every roll.

use std::time::{Duration, Instant};

use futures_util::future::try_join_all;
use parlor_protocol::{GreedyChoice, GreedyPhase, GreedyRequest, Request, RollId};
use serde::Deserialize;
use tokio::time::sleep;

use super::page::{Page, Screen};
use super::socket::Site;
use crate::Failure;
use crate::load::A_SECOND;
use crate::process::Process;

pub(crate) struct Class(Vec<Student>);

/// It keeps the latest view.
type Student = Page<Option<View>>;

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
            let mut student = Student::register(&site).await?;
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
        self.0.iter().map(|it| it.bytes_received).sum()
    }
}

impl Student {
    async fn play_a_roll(&mut self) -> Result<[Instant; 3], Failure> {
        sleep(A_SECOND.mul_f64(rand::random())).await;
        let View { game, rolls, .. } = self.screen.ok_or("a student was never asked")?;
        let (question, choice, chose) = (RollId(game, rolls), GreedyChoice::Stay, Instant::now());
        self.request(Request::Greedy(GreedyRequest::Choose { question, choice })).await?;
        Ok([chose, self.sees(GreedyPhase::Revealed).await?, self.sees(GreedyPhase::Asking).await?])
    }

    async fn sees(&mut self, phase: GreedyPhase) -> Result<Instant, Failure> {
        while self.screen.is_none_or(|view| view.phase != phase) {
            self.receive().await?;
        }
        Ok(Instant::now())
    }
}

impl Screen for Option<View> {
    fn update<'a>(&mut self, message: &'a [u8]) -> serde_json::Result<&'a str> {
        let Received { r#type, view } = serde_json::from_slice(message)?;
        *self = view.or(*self);
        Ok(r#type)
    }
}
