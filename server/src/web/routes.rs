use std::sync::Arc;

use axum::extract::{Path, WebSocketUpgrade};
use axum::http::{StatusCode, header};
use axum::middleware::{from_fn, from_fn_with_state};
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodRouter, get};
use axum::{Extension, Router};
use parlor_protocol::{ClassId, Name, TableCode};
use parlor_view::Qr;
use tokio::sync::mpsc;
use tower_http::compression::CompressionLayer;

use super::host;
use super::http::files;
use super::http::guard::{Requester, guard};
use super::json::socket::JsonSocket;
use super::json::to_browser::class_attribute;
use crate::config::web::WebConfig;

/// A WebSocket that has been opened. It is sent on the channel that came with its request.
pub(super) struct Upgrade {
    pub(super) socket: JsonSocket,
    pub(super) endpoint: Endpoint,
    pub(super) requester: Requester,
}

/// What a WebSocket is for.
#[derive(Clone, Copy)]
pub(super) enum Endpoint {
    Play,
    Board,
    Host,
}

/// Every path that the server answers.
pub(super) fn all(config: WebConfig, class: Option<ClassId>) -> Router {
    let game =
        get(async move || files::serve_page("index.html", "data-class", &class_attribute(class)));
    let host = Router::new()
        .route("/host", host::page(config.host_page_key))
        .route("/host/socket", websocket(Endpoint::Host))
        .route_layer(from_fn(host::only_on_this_computer));
    Router::new()
        .route("/", game.clone())
        .route("/t/{code}", game)
        .merge(host)
        .route("/board", get(async || files::serve("board.html")))
        .route("/page/{*name}", get(async |Path(name): Path<String>| files::serve(&name)))
        .route("/folded/{name}", get(async |Path(name): Path<Name>| name.folded()))
        .route("/qr.svg", get(room_qr))
        .route("/t/{code}/qr.svg", get(table_qr))
        .route("/api/v1/play", websocket(Endpoint::Play))
        .route("/api/v1/board", websocket(Endpoint::Board))
        .fallback(async || files::NOT_FOUND)
        .layer(CompressionLayer::new())
        .layer(from_fn_with_state(Arc::new(config), guard))
}

async fn room_qr(Extension(requester): Extension<Requester>) -> Response {
    qr(&requester.link)
}

/// It does not look the table up, so it tells no one which codes are in use.
async fn table_qr(
    Extension(requester): Extension<Requester>,
    Path(code): Path<TableCode>,
) -> Response {
    qr(&format!("{}/t/{code}", requester.link))
}

fn qr(link: &str) -> Response {
    match Qr::of(link) {
        Some(qr) => ([(header::CONTENT_TYPE, files::SVG)], qr.svg()).into_response(),
        None => (StatusCode::URI_TOO_LONG, "That link is too long for a QR code.").into_response(),
    }
}

fn websocket(endpoint: Endpoint) -> MethodRouter {
    get(
        async move |Extension(upgrades): Extension<mpsc::Sender<Upgrade>>,
                    Extension(requester),
                    request: WebSocketUpgrade| {
            JsonSocket::limit(request).on_upgrade(async move |socket| {
                let socket = JsonSocket::new(socket);
                // If no one takes it, the server is stopping.
                let _ = upgrades.try_send(Upgrade { socket, endpoint, requester });
            })
        },
    )
}
