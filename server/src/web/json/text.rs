//! JSON to and from a client, with errors in words that can be sent back to it.

use parlor_protocol::Text;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

pub(crate) fn parse(text: &str) -> Result<Value, Text> {
    serde_json::from_str(text).map_err(|cause| Text::lossy(&format!("That is not JSON: {cause}.")))
}

/// Read from a value, a bad name or code gives its own sentence, with no line and column after it.
pub(crate) fn read<T: DeserializeOwned>(value: Value) -> Result<T, Text> {
    T::deserialize(value).map_err(|cause| Text::lossy(&cause.to_string()))
}

pub(crate) fn to_json(message: &impl Serialize) -> String {
    serde_json::to_string(message).expect("every message has a JSON form")
}
