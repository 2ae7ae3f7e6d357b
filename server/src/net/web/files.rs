//! The files of `server/web`, built into the program.

use std::borrow::Cow;

use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use rust_embed::Embed;

#[derive(Embed)]
#[folder = "web"]
struct WebFolder;

/// A file that browsers may ask for.
struct File {
    content_type: &'static str,
    contents: Cow<'static, [u8]>,
}

pub(super) const SVG: &str = "image/svg+xml";

pub(super) const NOT_FOUND: (StatusCode, &str) = (
    StatusCode::NOT_FOUND,
    "There is nothing here. The game is at / and the projector's page at /board.",
);

/// Answers a request for the file at `path` within the folder.
pub(super) fn serve(path: &str) -> Response {
    match find(path) {
        Some(file) => ([(header::CONTENT_TYPE, file.content_type)], file.contents).into_response(),
        None => NOT_FOUND.into_response(),
    }
}

fn find(path: &str) -> Option<File> {
    Some(File { content_type: content_type(path)?, contents: WebFolder::get(path)?.data })
}

/// Nothing, for a file that is there only for the linter and the type checker.
fn content_type(path: &str) -> Option<&'static str> {
    match path.rsplit('/').next()?.rsplit_once('.')? {
        ("types", "js") => None,
        (_, "html") => Some("text/html; charset=utf-8"),
        (_, "css") => Some("text/css; charset=utf-8"),
        (_, "js") => Some("text/javascript; charset=utf-8"),
        (_, "svg") => Some(SVG),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use parlor_protocol::games::GameKind;
    use parlor_protocol::version::Version;

    use super::*;

    /// The path and the text of each file that is served.
    fn served() -> Vec<(String, String)> {
        let read = |path: Cow<str>| {
            let text = String::from_utf8(find(&path)?.contents.into_owned()).unwrap();
            Some((path.into_owned(), text))
        };
        WebFolder::iter().filter_map(read).collect()
    }

    /// The file that a browser would load for `link` in the file at `from`, if it is a link to one.
    fn resolve(from: &str, link: &str) -> Option<String> {
        if !link.starts_with("./") && !link.starts_with("../") {
            return link.strip_prefix("/page/").map(str::to_owned);
        }
        let mut path: Vec<&str> = from.split('/').collect();
        path.pop();
        for part in link.split('/') {
            match part {
                "." => {}
                ".." => assert!(path.pop().is_some(), "{link} in {from} leaves the folder"),
                name => path.push(name),
            }
        }
        Some(path.join("/"))
    }

    #[test]
    fn all_the_files_together_are_under_128_kib() {
        let bytes: usize = served().iter().map(|(_, text)| text.len()).sum();
        assert!(bytes < 128 * 1024, "{bytes} bytes");
    }

    /// The browser tests would notice too, but they need a browser.
    #[test]
    fn every_file_that_another_loads_is_served() {
        let mut loaded = Vec::new();
        for (path, text) in served() {
            loaded.extend(text.split('"').filter_map(|quoted| resolve(&path, quoted)));
        }
        let is_named = |path: &str, name| path.rsplit('/').next() == Some(name);
        // Only comments import the types.
        loaded.retain(|path| !is_named(path, "types.js"));
        for name in ["main.js", "link.js"] {
            assert!(loaded.iter().any(|path| is_named(path, name)), "{name}");
        }
        for path in loaded {
            assert!(find(&path).is_some(), "{path}");
        }
    }

    fn text_of(path: &str) -> String {
        served().into_iter().find(|(name, _)| name == path).expect("it is served").1
    }

    #[test]
    fn the_page_has_a_picture_for_every_game() {
        for game in GameKind::ALL {
            let kind = serde_json::to_value(game).unwrap();
            let entry = format!("\n\t{}: {{", kind.as_str().unwrap());
            assert!(text_of("pictures.js").contains(&entry), "pictures.js lacks {game:?}");
        }
    }

    #[test]
    fn the_page_says_that_it_knows_the_newest_version() {
        let claim = format!("const VERSION = {};", Version::NEWEST);
        assert!(text_of("link.js").contains(&claim), "link.js should have `{claim}`");
    }

    #[test]
    fn a_relative_link_starts_from_the_folder_of_its_file() {
        assert_eq!(resolve("table/felt.js", "./dock.js").unwrap(), "table/dock.js");
        assert_eq!(resolve("table/felt.js", "../dom.js").unwrap(), "dom.js");
    }

    #[test]
    fn files_for_tools_are_not_served() {
        for path in ["types.js", "biome.json", "jsconfig.json"] {
            assert_eq!(serve(path).status(), StatusCode::NOT_FOUND, "{path}");
        }
    }
}
