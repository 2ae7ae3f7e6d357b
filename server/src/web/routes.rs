use std::sync::Arc;

use axum::extract::{Path, WebSocketUpgrade};
use axum::http::{StatusCode, header};
use axum::middleware::{from_fn, from_fn_with_state};
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodRouter, get};
use axum::{Extension, Router};
use parlor_protocol::wire::MAX_TO_SERVER;
use parlor_protocol::{ClassId, Fingerprint, TableCode};
use parlor_view::Qr;
use tokio::sync::mpsc;
use tower_http::compression::CompressionLayer;

use super::host;
use super::http::files;
use super::http::guard::{Requester, guard};
use super::json::socket::JsonSocket;
use super::json::to_browser::class_attribute;
use crate::config::web::WebConfig;
use crate::limits::CLASS_LIST_BYTES;

const ANOTHER_ROOM: &str = "another-room";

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
pub(super) fn all(config: WebConfig, server: Fingerprint, class: Option<ClassId>) -> Router {
    // The page keeps a token for each room. Two teachers' classes of one name have one id, so it needs both.
    let class = class_attribute(class);
    let room = format!("{}{class}", &server.to_hex()[..16]);
    let websocket = |endpoint| websocket(endpoint, room.clone());
    let attributes = (class, room.clone());
    let game = get(async move || {
        files::serve_page(
            "index.html",
            &[("data-class", &attributes.0), ("data-room", &attributes.1)],
        )
    });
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

/// A page that is left open may reconnect to another room at the same address. So it offers its own
/// room and [`ANOTHER_ROOM`] as subprotocols, and sends its token only if the first is chosen.
fn websocket(endpoint: Endpoint, room: String) -> MethodRouter {
    // JSON can double the length of a class list.
    let bytes = if let Endpoint::Host = endpoint { 2 * CLASS_LIST_BYTES } else { MAX_TO_SERVER };
    get(
        async move |Extension(upgrades): Extension<mpsc::Sender<Upgrade>>,
                    Extension(requester),
                    request: WebSocketUpgrade| {
            let request = request.protocols([room, ANOTHER_ROOM.to_owned()]);
            JsonSocket::limit(request, bytes).on_upgrade(async move |socket| {
                let socket = JsonSocket::new(socket);
                // If no one takes it, the server is stopping.
                let _ = upgrades.try_send(Upgrade { socket, endpoint, requester });
            })
        },
    )
}
