//! JSON to and from a client, with errors that say what to write.

use parlor_protocol::Text;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

pub(crate) fn parse(text: &str) -> Result<Value, Text> {
    serde_json::from_str(text).map_err(|cause| Text::lossy(&format!("That is not JSON: {cause}.")))
}

/// `example` is a message of the kind that is expected.
pub(crate) fn read<T: DeserializeOwned>(value: Value, example: &str) -> Result<T, Text> {
    T::deserialize(value).map_err(|cause| Text::lossy(&explain(&cause.to_string(), example)))
}

/// Serde's own words are about Rust's types, which a script's author has never seen.
fn explain(cause: &str, example: &str) -> String {
    let unknown = cause.strip_prefix("unknown field ").or(cause.strip_prefix("unknown variant "));
    if cause.ends_with('.') {
        // A bad name, code or number gives a sentence of its own, which the page shows too.
        cause.to_owned()
    } else if let Some(field) = cause.strip_prefix("missing field ") {
        format!("That needs {field}. Write it like {example}")
    } else if let Some((name, known)) = unknown.and_then(|it| it.split_once(", expected ")) {
        format!("There is no {name} here. Write it like {example}, with {known}.")
    } else {
        format!("A value is missing, or is of the wrong kind. Write it like {example}")
    }
}

pub(crate) fn to_json(message: &impl Serialize) -> String {
    // Most patches fit, so the text is seldom moved as it grows.
    let mut json = Vec::with_capacity(512);
    serde_json::to_writer(&mut json, message).expect("every message has a JSON form");
    String::from_utf8(json).expect("JSON is text")
}
