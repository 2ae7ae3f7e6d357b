use std::sync::Arc;

use axum::extract::{Path, WebSocketUpgrade};
use axum::http::{StatusCode, header};
use axum::middleware::from_fn_with_state;
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodRouter, get};
use axum::{Extension, Router};
use parlor_protocol::TableCode;

use super::guard::{Origin, guard};
use super::{Caller, Purpose, Qr, Socket, Upgrade, WebConfig, files};

/// Every path that the server answers.
pub(super) fn all(config: WebConfig) -> Router {
    Router::new()
        .route("/", get(async || files::serve("index.html")))
        .route("/t/{code}", get(async || files::serve("index.html")))
        .route("/board", get(async || files::serve("board.html")))
        .route("/page/{*name}", get(async |Path(name): Path<String>| files::serve(&name)))
        .route("/qr.svg", get(async |Extension(origin): Extension<Origin>| qr(&origin.link)))
        .route("/t/{code}/qr.svg", get(table_qr))
        .route("/api/v1/play", socket_for(Purpose::Play))
        .route("/api/v1/board", socket_for(Purpose::Board))
        .fallback(async || files::NOT_FOUND)
        .layer(from_fn_with_state(Arc::new(config), guard))
}

/// It does not look the table up, so it tells no one which codes are in use.
async fn table_qr(Extension(origin): Extension<Origin>, Path(code): Path<TableCode>) -> Response {
    qr(&format!("{}/t/{code}", origin.link))
}

fn qr(link: &str) -> Response {
    match Qr::of(link) {
        Some(qr) => ([(header::CONTENT_TYPE, files::SVG)], qr.svg()).into_response(),
        None => (StatusCode::URI_TOO_LONG, "That link is too long for a QR code.").into_response(),
    }
}

fn socket_for(purpose: Purpose) -> MethodRouter {
    get(
        async move |Extension(caller): Extension<Caller>,
                    Extension(origin),
                    request: WebSocketUpgrade| {
            Socket::limit(request).on_upgrade(async move |socket| {
                // If no one takes it, the server is stopping.
                let _ = caller.upgrades.try_send(Upgrade {
                    socket: Socket::new(socket),
                    purpose,
                    origin,
                });
            })
        },
    )
}
