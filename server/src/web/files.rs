//! The files of `server/web`, built into the program.

use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};

macro_rules! built_in {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("../../web/", $name)))),*]
    };
}

const FILES: &[(&str, &str)] = built_in![
    "base.css",
    "board.css",
    "board.html",
    "board.js",
    "dock.css",
    "dock.js",
    "dom.js",
    "door.js",
    "felt.js",
    "icon.svg",
    "index.html",
    "keys.js",
    "link.js",
    "lists.js",
    "lobby.js",
    "log.js",
    "main.js",
    "overlay.js",
    "pacer.js",
    "pieces.css",
    "pieces.js",
    "profile.js",
    "reports.js",
    "room.css",
    "setup.js",
    "table.css",
    "table.js",
    "talk.js",
    "tournament.js",
    "visit.js"
];

pub(super) const NOT_FOUND: (StatusCode, &str) = (
    StatusCode::NOT_FOUND,
    "There is nothing here. The game is at / and the projector's page at /board.",
);

pub(super) fn find(wanted: &str) -> Response {
    match FILES.iter().find(|(name, _)| *name == wanted) {
        Some(&(name, text)) => with_type(name, text),
        None => NOT_FOUND.into_response(),
    }
}

pub(super) fn with_type(name: &str, text: impl IntoResponse) -> Response {
    let kind = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/plain; charset=utf-8",
    };
    ([(header::CONTENT_TYPE, kind)], text).into_response()
}

#[cfg(test)]
mod tests {
    use super::FILES;

    #[test]
    fn all_the_files_together_are_under_100_kib() {
        let bytes: usize = FILES.iter().map(|(_, text)| text.len()).sum();
        assert!(bytes < 100 * 1024, "{bytes} bytes");
    }

    /// The browser tests would notice too, but they need a browser.
    #[test]
    fn every_file_that_another_loads_is_built_in() {
        let mentions = FILES.iter().flat_map(|(_, text)| text.split('"'));
        let loaded = mentions.filter_map(|it| it.strip_prefix("/page/").or(it.strip_prefix("./")));
        // Only comments import the types.
        let loaded: Vec<_> = loaded.filter(|&name| name != "types.js").collect();
        assert!(loaded.contains(&"main.js") && loaded.contains(&"link.js"));
        for wanted in loaded {
            assert!(FILES.iter().any(|(name, _)| *name == wanted), "{wanted}");
        }
    }
}
