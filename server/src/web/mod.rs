//! The page, the projector's board, and the JSON that they and scripts speak over WebSocket.

mod board;
mod browser;
mod config;
mod felt;
mod files;
mod guard;
mod message;
mod narrator;
mod qr;
mod reader;
mod routes;
mod socket;
mod view;

use std::net::IpAddr;
use std::sync::Arc;

use axum::Router;
use board::Board;
use browser::Browser;
pub use config::{WebConfig, WebUrl};
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
pub use qr::Qr;
use socket::Socket;
use tokio::sync::mpsc;
use tokio::time::{Instant, timeout_at};
use tracing::{Span, debug, field};

use crate::connection::{self, Peer, Stream};
use crate::limits::{HTTP_HEAD, TIME_TO_WRITE};
use crate::room::Room;

/// A room as browsers see it.
pub(crate) struct Site {
    room: Arc<Room>,
    routes: Router,
    board: Board,
}

/// The connection that a request came on.
#[derive(Clone)]
struct Caller {
    address: IpAddr,
    /// A WebSocket goes back to the connection's own task, which is counted, traced and waited for.
    upgrades: mpsc::Sender<Upgrade>,
}

struct Upgrade {
    socket: Socket,
    purpose: Purpose,
    origin: guard::Origin,
}

#[derive(Clone, Copy)]
enum Purpose {
    Play,
    Board,
}

impl Site {
    pub(crate) fn new(room: Arc<Room>, config: WebConfig) -> Self {
        Self { room, routes: routes::all(config), board: Board::default() }
    }

    /// Serves one HTTP request, and then the WebSocket if it opened one.
    pub(crate) async fn serve(self: Arc<Self>, stream: impl Stream, peer: Peer) {
        let answered = timeout_at(peer.greet_by + TIME_TO_WRITE, self.answer(stream, &peer));
        // Boxed, so that the room that HTTP takes is given back for the rest of the visit.
        let answered = Box::pin(self.room.stopping.run_until_cancelled(answered)).await;
        let Some(Ok(Some(Upgrade { socket, purpose, origin }))) = answered else { return };
        let Some(peer) = self.recount(peer, origin.address) else { return };
        match purpose {
            Purpose::Play => {
                let browser = Browser::new(socket, origin.link);
                connection::serve(Arc::clone(&self.room), browser, peer).await;
            }
            Purpose::Board => self.board.show(&self.room, socket, origin.link, peer).await,
        }
    }

    async fn answer(&self, stream: impl Stream, peer: &Peer) -> Option<Upgrade> {
        let (upgrades, mut upgraded) = mpsc::channel(1);
        let caller = Caller { address: peer.address, upgrades };
        let routes = TowerToHyperService::new(self.routes.clone());
        let service = service_fn(move |mut request: hyper::Request<_>| {
            request.extensions_mut().insert(caller.clone());
            routes.call(request)
        });
        let served = http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(peer.greet_by.saturating_duration_since(Instant::now()))
            .max_header_size(HTTP_HEAD)
            .max_buf_size(HTTP_HEAD)
            .serve_connection(TokioIo::new(stream), service)
            .with_upgrades();
        served.await.inspect_err(|cause| debug!(%cause, "no HTTP request")).ok()?;
        upgraded.recv().await
    }

    /// Counts a connection that came through a proxy against its client, and not against the proxy.
    fn recount(&self, peer: Peer, address: IpAddr) -> Option<Peer> {
        if address == peer.address {
            return Some(peer);
        }
        Span::current().record("client", field::display(address));
        drop(peer.pass);
        Some(Peer { address, pass: self.room.door.capacity.pass(address)?, ..peer })
    }
}
