//! One HTTP connection, from its request to the end of the WebSocket that it may open.

use std::net::IpAddr;
use std::sync::Arc;

use axum::Router;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::sync::mpsc;
use tokio::time::{Instant, timeout_at};
use tracing::{Span, debug, field};

use super::board::Board;
use super::browser::Browser;
use super::config::WebConfig;
use super::guard::RemoteAddress;
use super::routes::{self, Endpoint, Upgrade};
use crate::limits::{HTTP_HEAD, TIME_TO_WRITE};
use crate::net::connection::Connection;
use crate::net::connection_limit::ConnectionLimit;
use crate::net::session::run_session;
use crate::net::transport::Stream;
use crate::room::Room;

/// A room as browsers see it.
pub(in crate::net) struct Site {
    room: Arc<Room>,
    routes: Router,
    board: Board,
    connection_limit: ConnectionLimit,
    max_rate: u32,
}

impl Site {
    pub(in crate::net) fn new(
        config: WebConfig,
        room: Arc<Room>,
        connection_limit: ConnectionLimit,
        max_rate: u32,
    ) -> Self {
        Self {
            room,
            routes: routes::all(config),
            board: Board::default(),
            connection_limit,
            max_rate,
        }
    }

    /// Serves one HTTP request, and then the WebSocket if it opened one.
    pub(in crate::net) async fn serve(
        self: Arc<Self>,
        stream: impl Stream,
        connection: Connection,
    ) {
        let served = timeout_at(
            connection.greet_by + TIME_TO_WRITE,
            self.serve_request(stream, &connection),
        );
        // Boxed, so that the memory that HTTP takes is freed for the rest of the connection.
        let served = Box::pin(self.room.shutdown().interrupting(served)).await;
        let Some(Ok(Some(Upgrade { socket, endpoint, requester }))) = served else { return };
        let Some(connection) = self.recount(connection, requester.address) else { return };
        match endpoint {
            Endpoint::Play => {
                let browser = Browser::new(socket, requester.link);
                run_session(Arc::clone(&self.room), browser, connection, self.max_rate).await;
            }
            Endpoint::Board => {
                // Boxed, so that a player's connection holds no memory for it.
                Box::pin(self.board.show(&self.room, socket, requester.link, connection)).await;
            }
        }
    }

    async fn serve_request(&self, stream: impl Stream, connection: &Connection) -> Option<Upgrade> {
        // A WebSocket comes back to this task, which is the one that is counted and waited for.
        let (upgrades, mut upgraded) = mpsc::channel::<Upgrade>(1);
        let remote = RemoteAddress(connection.address);
        let routes = TowerToHyperService::new(self.routes.clone());
        let service = service_fn(move |mut request: hyper::Request<_>| {
            request.extensions_mut().insert(remote);
            request.extensions_mut().insert(upgrades.clone());
            routes.call(request)
        });
        let served = http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(connection.greet_by.saturating_duration_since(Instant::now()))
            .max_header_size(HTTP_HEAD)
            .max_buf_size(HTTP_HEAD)
            .serve_connection(TokioIo::new(stream), service)
            .with_upgrades();
        served.await.inspect_err(|cause| debug!(%cause, "no HTTP request")).ok()?;
        upgraded.recv().await
    }

    /// Counts a connection that came through a proxy against its client, and not against the proxy.
    fn recount(&self, connection: Connection, address: IpAddr) -> Option<Connection> {
        if address == connection.address {
            return Some(connection);
        }
        Span::current().record("client", field::display(address));
        drop(connection.permit);
        Some(Connection { address, permit: self.connection_limit.acquire(address)?, ..connection })
    }
}
