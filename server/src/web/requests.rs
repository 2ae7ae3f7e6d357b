//! The HTTP requests of one connection, and when it has had enough.

use std::pin::pin;
use std::sync::atomic::{AtomicUsize, Ordering};

use axum::Router;
use axum::http::{HeaderValue, header};
use futures_util::TryFutureExt;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::sync::mpsc;
use tokio::time::{Instant, timeout_at};

use super::http::guard::RemoteAddress;
use super::routes::Upgrade;
use crate::limits::{HTTP_HEAD, HTTP_REQUESTS};
use crate::net::connection::Connection;
use crate::net::transport::Stream;

/// Answers requests until the connection's time to greet is over, or it has made its last.
/// A WebSocket that one of them opens is sent on `upgrades`.
pub(crate) async fn serve_requests(
    stream: impl Stream,
    connection: &Connection,
    routes: Router,
    upgrades: mpsc::Sender<Upgrade>,
) -> hyper::Result<()> {
    let (remote, routes) = (RemoteAddress(connection.address), TowerToHyperService::new(routes));
    let allowed = if connection.permit.may_idle() { HTTP_REQUESTS } else { 1 };
    let made = AtomicUsize::new(0);
    let service = service_fn(move |mut request: hyper::Request<_>| {
        request.extensions_mut().insert(remote);
        request.extensions_mut().insert(upgrades.clone());
        let is_last = made.fetch_add(1, Ordering::Relaxed) + 1 == allowed;
        routes.call(request).map_ok(move |mut response| {
            if is_last {
                // hyper hangs up after such an answer. One that opens a WebSocket keeps its own header.
                let close = HeaderValue::from_static("close");
                response.headers_mut().entry(header::CONNECTION).or_insert(close);
            }
            response
        })
    });
    let mut serving = pin!(
        http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(connection.greet_by.saturating_duration_since(Instant::now()))
            .max_header_size(HTTP_HEAD)
            .max_buf_size(HTTP_HEAD)
            .serve_connection(TokioIo::new(stream), service)
            .with_upgrades()
    );
    if let Ok(served) = timeout_at(connection.greet_by, &mut serving).await {
        return served;
    }
    // This finishes an answer that is under way, and closes an idle connection at once.
    // It would wait for a first request that is half sent, which is why headers have a timeout too.
    serving.as_mut().graceful_shutdown();
    serving.await
}
