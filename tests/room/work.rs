//! Who waits after one player has taken more than their share of the server's time.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use parlor_protocol::{Move, Request};
use parlor_server::storage::{self, Call, Storage};
use parlor_tests::games::craps;
use parlor_tests::{InProcessServer, TestClient};

use crate::seconds_until;

/// Storage whose next call can be made to take enough work for the longest wait.
struct Laborious(Arc<dyn Storage>, AtomicBool);

impl Storage for Laborious {
    fn submit(&self, call: Call) {
        if self.1.swap(false, Relaxed) {
            std::thread::sleep(Duration::from_millis(400));
        }
        self.0.submit(call);
    }
}

/// Ann has made one costly look-up, and has a bet ready. Work takes real time, which stops here.
async fn after_a_costly_look_up(max_rate: u32) -> (InProcessServer, TestClient, Move) {
    let storage = storage::in_memory().expect("SQLite works in memory");
    let storage = Arc::new(Laborious(storage, false.into()));
    let server =
        InProcessServer::with_storage(storage.clone(), |config| config.max_rate = max_rate).await;
    let [mut ann] = server.table(craps(1), ["Ann"]).await;
    let bet = ann.prepares("5").await;
    storage.1.store(true, Relaxed);
    ann.request(Request::History { before: None }).await;
    tokio::time::pause();
    (server, ann, bet)
}

#[tokio::test]
async fn their_next_look_up_waits_and_neither_their_move_nor_a_classmate_does() {
    let (server, mut ann, bet) = after_a_costly_look_up(200).await;
    assert_eq!(seconds_until(ann.does(Request::Move(bet))).await, 0);
    assert_eq!(seconds_until(server.client("Ben")).await, 0);
    assert!(seconds_until(ann.catch_up()).await >= 4);
}

#[tokio::test]
async fn reconnecting_does_not_clear_the_debt() {
    let (server, ann, _) = after_a_costly_look_up(200).await;
    drop(ann);
    assert!(seconds_until(server.client("Ann")).await >= 4);
}

#[tokio::test]
async fn a_max_rate_of_0_lifts_the_charge() {
    let (_server, mut ann, _) = after_a_costly_look_up(0).await;
    assert_eq!(seconds_until(ann.catch_up()).await, 0);
}
