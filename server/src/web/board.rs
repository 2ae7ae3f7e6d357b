use std::collections::BTreeMap;
use std::convert::Infallible;
use std::sync::Arc;

use futures_util::future::join_all;
use parlor_protocol::games::{Game, GameSettings};
use parlor_protocol::wire::WireError;
use parlor_protocol::{Listing, Refusal, Seat, TableCode};
use tokio::sync::Mutex;
use tokio::time::error::Elapsed;
use tokio::time::{Instant, sleep_until, timeout, timeout_at};
use tracing::debug;

use super::Socket;
use super::message::{BoardKnock, Overview, Told};
use crate::connection::Peer;
use crate::door;
use crate::limits::{BOARD_REFRESH, PAGE, TIME_TO_WRITE};
use crate::room::Room;

/// What the projector shows. It is worked out once, however many are looking.
#[derive(Default)]
pub(super) struct Board(Mutex<Option<(Instant, Arc<str>)>>);

#[derive(Debug, thiserror::Error)]
enum Ending {
    #[error("it is too slow")]
    Slow(#[from] Elapsed),
    #[error(transparent)]
    Wire(#[from] WireError),
    #[error(transparent)]
    Refused(#[from] Refusal),
}

impl Board {
    /// Keeps one onlooker up to date, until it goes or the server stops.
    pub(super) async fn show(&self, room: &Room, mut socket: Socket, link: String, peer: Peer) {
        let shown = self.keep_showing(room, &mut socket, &link, &peer);
        let Some(Err(reason)) = room.stopping.run_until_cancelled(shown).await else { return };
        debug!(%reason, "a board goes");
        if let Ending::Refused(refusal) = reason {
            socket.queue(&Told::refused(refusal));
            socket.hang_up();
            let _ = timeout(TIME_TO_WRITE, socket.flush()).await;
        }
    }

    async fn keep_showing(
        &self,
        room: &Room,
        socket: &mut Socket,
        link: &str,
        peer: &Peer,
    ) -> Result<Infallible, Ending> {
        let BoardKnock { password } = timeout_at(peer.greet_by, socket.receive_first()).await??;
        door::admit_onlooker(room, password.as_ref(), peer)?;
        socket.queue(&Told::Room {
            room: &room.config.room,
            link,
            contests: GameSettings::CONTESTS,
        });
        loop {
            door::check_address(room, peer)?;
            let next = Instant::now() + BOARD_REFRESH;
            socket.queue_json(&timeout(TIME_TO_WRITE, self.latest(room)).await?);
            socket.ping();
            timeout(TIME_TO_WRITE, socket.flush()).await??;
            // One message is read for each that is sent, which finds out the dead and slows a flood.
            timeout(TIME_TO_WRITE, socket.receive()).await??;
            sleep_until(next).await;
        }
    }

    async fn latest(&self, room: &Room) -> Arc<str> {
        let mut cached = self.0.lock().await;
        cached.take_if(|(made, _)| made.elapsed() >= BOARD_REFRESH);
        if let Some((_, json)) = &*cached {
            return Arc::clone(json);
        }
        let standings = room.archive.standings(None, 0).await.ok();
        let (players, tables) = (room.lobby.head_count(), room.lobby.listings(None));
        let scores = scores_at(room, &tables.items).await;
        let mut tournament = room.director.standings(room);
        tournament.iter_mut().for_each(|it| it.places.truncate(PAGE));
        let lines = tournament.iter().map(ToString::to_string).collect();
        let overview = Overview { players, tables, scores, standings, tournament, lines };
        Arc::clone(&cached.insert((Instant::now(), Told::Board(&overview).to_json().into())).1)
    }
}

/// The lobby does not know them, since it is kept off the path of a move.
async fn scores_at(room: &Room, tables: &[Listing]) -> BTreeMap<TableCode, [u16; 2]> {
    let scores = async |code| match room.lobby.find(code).ok()?.look().await.ok()?.game {
        Game::Pig(pig) if pig.is_under_way() => {
            Some((code, [pig.scores[Seat::FIRST], pig.scores[Seat::SECOND]]))
        }
        _ => None,
    };
    join_all(tables.iter().map(|table| scores(table.code))).await.into_iter().flatten().collect()
}
