//! Solving Pig holds up only those who need the solution.
//!
//! A process solves Pig once and keeps the solution, so this test has a program to itself.

use std::pin::pin;
use std::sync::mpsc;
use std::time::Duration;

use parlor_protocol::games::GameSettings;
use parlor_protocol::games::pig::{Settings, Strategy};
use parlor_protocol::{Reply, Request, Target};
use parlor_tests::InProcessServer;
use parlor_tests::games::pig;
use tokio::{runtime, task, time};

/// Only a hang takes this long. The clock cannot be paused, since a blocked thread would stop it.
const TIMEOUT: Duration = Duration::from_secs(60);

#[test]
fn other_games_go_on_while_pig_is_being_solved() {
    let mut builder = runtime::Builder::new_current_thread();
    let runtime = builder.enable_time().max_blocking_threads(1).build().unwrap();
    let test = async { time::timeout(TIMEOUT, play_during_a_solve()).await };
    runtime.block_on(test).expect("a game was held up");
}

async fn play_during_a_solve() {
    let server = InProcessServer::rehearsing("6,6").await;
    let mut ann = server.client("Ann").await;
    let [mut ben] = server.table(against(Strategy::Hold10), ["Ben"]).await;
    ben.answers("ready").await;

    // Any work for another thread now waits behind this, so no solve can finish until it is freed.
    let (release, released) = mpsc::channel::<()>();
    task::spawn_blocking(move || released.recv());

    let mut opening = pin!(ann.opens(against(Strategy::Perfect)));
    let mut hint = pin!(ben.request(Request::Hint));
    tokio::select! {
        biased;
        _ = &mut opening => panic!("the perfect computer's game was solved on the server's thread"),
        reply = &mut hint => panic!("a hint was solved on the server's thread: {reply:?}"),
        () = play_a_whole_game(&server) => {}
    }

    drop(release);
    opening.await;
    let reply = hint.await;
    assert!(matches!(reply, Reply::Report(_)), "{reply:?}");
}

async fn play_a_whole_game(server: &InProcessServer) {
    let [mut cy, mut di] = server.table(pig(12), ["Cy", "Di"]).await;
    di.answers("ready").await;
    cy.answers("ready;roll").await;
    di.receives("Cy wins 12 to 0.").await;
}

fn against(computer: Strategy) -> GameSettings {
    let target = Target::clamped(20);
    GameSettings::Pig(Settings { target, computer: Some(computer), hints: false })
}
