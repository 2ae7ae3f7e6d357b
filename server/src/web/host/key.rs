//! How the key gets from the host's private file into a tab.
//!
//! The file posts it. In a link it would reach the address bar, the history and the browser's
//! command line, and a cookie would be sent to every other port of this computer.

use axum::Extension;
use axum::extract::{DefaultBodyLimit, Request};
use axum::http::{StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodRouter, get};
use parlor_protocol::Token;
use subtle::ConstantTimeEq;

use crate::limits::HTTP_HEAD;
use crate::web::http::files;
use crate::web::http::guard::Requester;

const ELSEWHERE: &str = "The host's page opens only on the host's own computer, and not through a \
    proxy. The game is at / and the projector's page at /board.";

pub(crate) async fn only_on_this_computer(
    Extension(requester): Extension<Requester>,
    request: Request,
    next: Next,
) -> Response {
    match requester.is_on_this_computer {
        true => next.run(request).await,
        false => (StatusCode::FORBIDDEN, ELSEWHERE).into_response(),
    }
}

/// Without the key it is the same page, which then says how to open it.
pub(crate) fn page(key: Option<Token>) -> MethodRouter {
    let with_key = |key: String| {
        (
            [(header::CACHE_CONTROL, "no-store")],
            files::serve_page("host.html", &[("data-key", &key)]),
        )
    };
    let posted = async move |form: String| {
        let given = form.strip_prefix("key=").and_then(|digits| digits.parse().ok());
        with_key(given.filter(|&it| opens(key, it)).map(|it| it.to_hex()).unwrap_or_default())
    };
    get(async move || with_key(String::new())).post(posted).layer(DefaultBodyLimit::max(HTTP_HEAD))
}

pub(super) fn opens(key: Option<Token>, given: Token) -> bool {
    key.is_some_and(|key| key.0.ct_eq(&given.0).into())
}
