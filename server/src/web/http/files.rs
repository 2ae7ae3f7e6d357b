//! The files of `server/web`, built into the program.

use std::sync::LazyLock;

use axum::http::{StatusCode, header};
use axum::response::{Html, IntoResponse, Response};
use rust_embed::Embed;

use super::bundle::{BundleError, Files, bundle};

#[derive(Embed)]
#[folder = "web"]
struct WebFolder;

/// All that browsers may ask for.
static SERVED: LazyLock<Files> =
    LazyLock::new(|| with_bundles().expect("a test has bundled these same files"));

pub(crate) const SVG: &str = "image/svg+xml";

pub(crate) const NOT_FOUND: (StatusCode, &str) = (
    StatusCode::NOT_FOUND,
    "There is nothing here. The game is at / and the projector's page at /board.",
);

/// Answers a request for the file at `path` within the folder.
pub(crate) fn serve(path: &str) -> Response {
    match content_type(path).zip(SERVED.get(path)) {
        Some((kind, text)) => ([(header::CONTENT_TYPE, kind)], text.as_str()).into_response(),
        None => NOT_FOUND.into_response(),
    }
}

/// A page with some blank attributes filled in, for its script. No value is ever a user's text.
pub(crate) fn serve_page(path: &str, attributes: &[(&str, &str)]) -> Html<String> {
    Html(attributes.iter().fold(SERVED[path].clone(), |page, (name, value)| {
        page.replacen(&format!(r#"{name}="""#), &format!(r#"{name}="{value}""#), 1)
    }))
}

fn with_bundles() -> Result<Files, BundleError> {
    let read = |path: &str| {
        let file = content_type(path).and(WebFolder::get(path))?;
        Some((path.to_owned(), String::from_utf8_lossy(&file.data).into_owned()))
    };
    let mut files: Files = WebFolder::iter().filter_map(|path| read(&path)).collect();
    for page in ["index", "board", "host"] {
        files.extend(bundle(page, &files)?);
    }
    Ok(files)
}

/// Nothing, for a file that is there only for the linter and the type checker.
fn content_type(path: &str) -> Option<&'static str> {
    match path.rsplit_once('.')?.1 {
        "html" => Some("text/html; charset=utf-8"),
        "css" => Some("text/css; charset=utf-8"),
        "js" => Some("text/javascript; charset=utf-8"),
        "svg" => Some(SVG),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_pages_can_be_bundled() {
        if let Err(error) = with_bundles() {
            panic!("{error}");
        }
    }

    #[test]
    fn files_for_tools_are_not_served() {
        for path in ["types.d.ts", "biome.json", "jsconfig.json"] {
            assert_eq!(serve(path).status(), StatusCode::NOT_FOUND, "{path}");
        }
    }
}
