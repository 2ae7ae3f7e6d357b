use std::convert::Infallible;
use std::sync::Arc;

use futures_util::FutureExt;
use parlor_protocol::Refusal;
use parlor_protocol::games::GameSettings;
use parlor_protocol::wire::WireError;
use parlor_view::{LadderView, ListingView, TournamentView};
use tokio::sync::Mutex;
use tokio::time::error::Elapsed;
use tokio::time::{Instant, sleep_until, timeout, timeout_at};
use tracing::debug;

use super::greedy::GreedyBoard;
use super::json::from_browser::BoardEntry;
use super::json::socket::JsonSocket;
use super::json::text;
use super::json::to_browser::{BoardJson, PigTournament, ToBrowser, WaysIn};
use crate::limits::{BOARD_REFRESH, LEADERS_SHOWN, TIME_TO_WRITE};
use crate::net::connection::Connection;
use crate::room::{Room, Scene, Summary};

/// What the projector shows. It is worked out once, however many are looking.
#[derive(Default)]
pub(super) struct Board {
    room: Mutex<Option<Cached>>,
    greedy: Mutex<Option<(Arc<Scene>, Arc<str>)>>,
}

struct Cached {
    made: Instant,
    json: Arc<str>,
}

/// Why an onlooker's connection ended.
#[derive(Debug, thiserror::Error)]
enum BoardEnd {
    #[error("it is too slow")]
    TimedOut(#[from] Elapsed),
    #[error(transparent)]
    Wire(#[from] WireError),
    #[error(transparent)]
    Refused(#[from] Refusal),
}

impl Board {
    /// Keeps one onlooker up to date, until it goes or the server stops.
    pub(super) async fn show(
        &self,
        room: &Room,
        mut socket: JsonSocket,
        ways_in: WaysIn,
        connection: Connection,
    ) {
        let shown = self.keep_showing(room, &mut socket, &ways_in, &connection);
        let Some(Err(reason)) = room.shutdown().interrupting(shown).await else { return };
        debug!(%reason, "a board goes");
        if let BoardEnd::Refused(refusal) = reason {
            let _ = timeout(TIME_TO_WRITE, socket.turn_away(refusal)).await;
        }
    }

    async fn keep_showing(
        &self,
        room: &Room,
        socket: &mut JsonSocket,
        ways_in: &WaysIn,
        connection: &Connection,
    ) -> Result<Infallible, BoardEnd> {
        let BoardEntry { password } =
            timeout_at(connection.greet_by, socket.receive_first()).await??;
        let peer = connection.peer();
        room.admit_onlooker(password.as_ref(), peer)?;
        socket.queue(&ToBrowser::Room {
            room: room.name(),
            ways_in,
            contests: GameSettings::CONTESTS,
        });
        let mut scenes = room.greedy_scenes();
        let scene = scenes.borrow_and_update().clone();
        if scene.is_some() {
            socket.queue_json(&self.greedy(scene).await);
        }
        loop {
            room.check_onlooker(peer)?;
            let next = Instant::now() + BOARD_REFRESH;
            socket.queue_json(&timeout(TIME_TO_WRITE, self.latest(room)).await?);
            socket.queue_ping();
            timeout(TIME_TO_WRITE, socket.flush()).await??;
            // Reading the answer to the ping notices a dead client. One more message may be a ping
            // of the client's own. Reading no more than those slows a flood.
            timeout(TIME_TO_WRITE, socket.receive()).await??;
            socket.receive().now_or_never().transpose()?;
            connection.work.settle();
            while let Ok(Ok(())) = timeout_at(next, scenes.changed()).await {
                let scene = scenes.borrow_and_update().clone();
                socket.queue_json(&self.greedy(scene).await);
                timeout(TIME_TO_WRITE, socket.flush()).await??;
            }
            sleep_until(next).await;
        }
    }

    async fn greedy(&self, scene: Option<Arc<Scene>>) -> Arc<str> {
        let in_json = |scene: Option<&Scene>| {
            let game = scene.map(GreedyBoard::of).map(Box::new);
            Arc::from(text::to_json(&ToBrowser::GreedyBoard { game }))
        };
        let mut cache = self.greedy.lock().await;
        cache.take_if(|(known, _)| !scene.as_ref().is_some_and(|it| Arc::ptr_eq(it, known)));
        match scene {
            Some(scene) => {
                cache.get_or_insert_with(|| (scene.clone(), in_json(Some(&scene)))).1.clone()
            }
            None => in_json(None),
        }
    }

    async fn latest(&self, room: &Room) -> Arc<str> {
        let mut cache = self.room.lock().await;
        cache.take_if(|cached| cached.made.elapsed() >= BOARD_REFRESH);
        if let Some(cached) = &*cache {
            return Arc::clone(&cached.json);
        }
        let json: Arc<str> = to_json(room.summary().await).into();
        *cache = Some(Cached { made: Instant::now(), json: Arc::clone(&json) });
        json
    }
}

fn to_json(summary: Summary) -> String {
    let Summary {
        bulletin,
        players,
        arrivals,
        avatars,
        tables,
        scores,
        standings,
        ranked_by,
        tournament,
        highlights,
        ladder,
    } = summary;
    let board = BoardJson {
        bulletin,
        players,
        arrivals,
        avatars,
        tables: &tables,
        listings: tables.items.iter().map(ListingView::of).collect(),
        scores,
        standings,
        ranked_by: ranked_by.contest(),
        tournament: tournament.as_ref().and_then(PigTournament::of),
        tournament_view: tournament.as_ref().map(|it| TournamentView::of(it, &[])),
        highlights,
        ladder: (ladder.filter(|it| !it.report.places.is_empty()))
            .map(|it| LadderView::of(&it.report, None).leaders(LEADERS_SHOWN)),
        lines: tournament.iter().map(|it| it.info.to_string()).collect(),
    };
    text::to_json(&ToBrowser::Board(&board))
}
