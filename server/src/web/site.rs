//! One HTTP connection, from its first request to the end of the WebSocket that it may open.

use std::net::IpAddr;
use std::sync::Arc;

use axum::Router;
use parlor_protocol::{ClassId, Fingerprint, Token};
use tokio::sync::mpsc;
use tokio::time::{Instant, timeout_at};
use tracing::{Span, debug, field};

use super::board::Board;
use super::host;
use super::json::browser::Browser;
use super::json::to_browser::WaysIn;
use super::requests::serve_requests;
use super::routes::{self, Endpoint, Upgrade};
use crate::config::web::WebConfig;
use crate::limits::{TIME_TO_GREET, TIME_TO_WRITE};
use crate::net::connection::Connection;
use crate::net::limits::connections::ConnectionLimit;
use crate::net::session::run_session;
use crate::net::transport::Stream;
use crate::room::Room;

/// A room as browsers see it.
pub(crate) struct Site {
    room: Arc<Room>,
    class: Option<ClassId>,
    host_page_key: Option<Token>,
    ssh_command: Option<String>,
    routes: Router,
    board: Board,
    connection_limit: ConnectionLimit,
    max_rate: u32,
}

impl Site {
    pub(crate) fn new(
        config: WebConfig,
        server: Fingerprint,
        class: Option<ClassId>,
        room: Arc<Room>,
        connection_limit: ConnectionLimit,
        max_rate: u32,
    ) -> Self {
        Self {
            room,
            class,
            host_page_key: config.host_page_key,
            ssh_command: config.ssh_command.clone(),
            routes: routes::all(config, server, class),
            board: Board::default(),
            connection_limit,
            max_rate,
        }
    }

    /// Serves HTTP requests, and then the WebSocket if the last opened one.
    pub(crate) async fn serve(self: Arc<Self>, stream: impl Stream, connection: Connection) {
        let served =
            timeout_at(connection.greet_by + TIME_TO_WRITE, self.serve_http(stream, &connection));
        // Boxed, so that the memory that HTTP takes is freed for the rest of the connection.
        let served = Box::pin(self.room.shutdown().interrupting(served)).await;
        let Some(Ok(Some(Upgrade { socket, endpoint, requester }))) = served else { return };
        let Some(connection) = self.recount(connection, requester.address) else { return };
        // A proxy may open a WebSocket on a connection whose own time has nearly run out.
        let connection = Connection { greet_by: Instant::now() + TIME_TO_GREET, ..connection };
        let ways_in = |link| WaysIn { link, ssh: self.ssh_command.clone() };
        match endpoint {
            Endpoint::Play => {
                let browser = Browser::new(socket, requester.link, self.class);
                run_session(Arc::clone(&self.room), browser, connection, self.max_rate).await;
            }
            Endpoint::Board => {
                // Boxed, so that a player's connection holds no memory for it.
                Box::pin(self.board.show(&self.room, socket, ways_in(requester.link), connection))
                    .await;
            }
            Endpoint::Host => {
                let key = self.host_page_key;
                Box::pin(host::run_session(
                    &self.room,
                    socket,
                    key,
                    ways_in(requester.link),
                    connection,
                ))
                .await;
            }
        }
    }

    async fn serve_http(&self, stream: impl Stream, connection: &Connection) -> Option<Upgrade> {
        // A WebSocket comes back to this task, which is the one that is counted and waited for.
        let (upgrades, mut upgraded) = mpsc::channel::<Upgrade>(1);
        let served = serve_requests(stream, connection, self.routes.clone(), upgrades);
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
