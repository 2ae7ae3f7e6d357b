//! What `/api/v1` takes. Fields and kinds may be added to it, and none may change or go.

use parlor_protocol::{Entry, EventNumber, Intent, Name, Request, Salt, Secret, Text, Token};
use parlor_view::Attempt;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use ts_rs::TS;

use super::forms::FilledForm;
use super::text::{parse, read};

/// The first message on a socket.
pub(crate) trait Greeting: DeserializeOwned {
    const EXAMPLE: &str;
}

/// A player's. It has no host key, which must never travel unencrypted.
#[derive(Debug, Deserialize, TS)]
pub(crate) struct BrowserEntry {
    name: Name,
    #[ts(as = "String")]
    token: Token,
    password: Option<Secret>,
    pin: Option<Secret>,
    #[serde(default)]
    run: u64,
    #[serde(default)]
    reconnecting: bool,
    /// With none, it is to play, or to reconnect.
    #[ts(optional)]
    intent: Option<Intent>,
    #[serde(default)]
    pub(crate) only_if_seated: bool,
    /// The one that the client has chosen its token for.
    #[ts(skip)]
    pub(crate) class: Option<String>,
    /// Send only what has changed at a table, in place of whole views.
    #[serde(default)]
    pub(crate) patches: bool,
}

#[derive(Debug, Deserialize, TS)]
pub(crate) struct BoardEntry {
    pub(crate) password: Option<Secret>,
}

/// Any later message from a player. Each gets one reply or refusal, in order.
#[derive(Debug, TS)]
#[ts(untagged)]
pub(crate) enum FromBrowser {
    Own(OwnRequest),
    Request(Request),
}

/// What a terminal does for itself, and so has no request for.
#[derive(Debug, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub(crate) enum OwnRequest {
    /// A page cannot see WebSocket pings, so this is how it learns that the connection is alive.
    Ping,
    Answer(TypedAnswer),
    /// Asks for a form's rows.
    Form(FilledForm),
    NewTable(FilledForm),
    /// Asks what to warn of first.
    Before(Attempt),
}

/// An answer as a person would type it.
#[derive(Debug, Deserialize, TS)]
pub(crate) struct TypedAnswer {
    pub(crate) question: EventNumber,
    pub(crate) text: String,
    #[ts(as = "Option<String>")]
    pub(crate) salt: Option<Salt>,
}

const OWN_EXAMPLES: &[&str] = &[
    r#""ping""#,
    r#"{"answer": {"question": 7, "text": "hit"}}"#,
    r#"{"form": {"game": "pig", "settings": [{"target": 50}]}}"#,
    r#"{"new_table": {"game": "pig", "settings": [{"target": 50}]}}"#,
    r#"{"before": "leave"}"#,
];

const EXAMPLES: &[&str] = &[
    r#"{"move": {"table": "KQ7M", "question": 7, "answer": "hit"}}"#,
    r#"{"tables": {"before": 12}}"#,
    r#"{"open": {"game": {"pig": {"target": 50}}}}"#,
    r#"{"join": "KQ7M"}"#,
    r#"{"leave": "KQ7M"}"#,
    r#""start""#,
    r#""rebuy""#,
    r#""here""#,
    r#"{"set_pin": "2468"}"#,
    r#"{"watch": "KQ7M"}"#,
    r#"{"say": "Hello"}"#,
    r#"{"who": {"after": 12}}"#,
    r#"{"remove": 12}"#,
    r#"{"invite": {"from": "KQ7M", "game": {"craps": {"seats": 2}}}}"#,
    r#"{"order": "status"}"#,
    r#"{"history": {"before": 12}}"#,
    r#"{"round": {"id": {"table": 12, "number": 1}}}"#,
    r#"{"standings": {"skip": 0}}"#,
    r#""hint""#,
    r#""review""#,
    r#""tournament""#,
    r#"{"sign_up": true}"#,
    r#"{"repeat": {"table": 12, "chosen": {"table": "KQ7M", "question": 7, "answer": "hit"}}}"#,
    r#""account""#,
    r#""sign_out""#,
    r#"{"standings_by": {"by": "matches"}}"#,
    r#"{"regroup": {"from": "KQ7M", "game": {"craps": {"seats": 2}}}}"#,
    r#"{"tournament_report": {"number": 1}}"#,
    r#"{"tournaments": {"before": 12}}"#,
    r#"{"change_pin": {"old": "2468", "new": "1357"}}"#,
    r#""rejoin_code""#,
    r#"{"hand_over": false}"#,
    r#"{"choose_avatar": ["blue", "fox"]}"#,
    r#"{"react": "clap"}"#,
    r#"{"decline": "KQ7M"}"#,
    r#""feats""#,
    r#"{"greedy": {"choose": {"question": [1, 7], "choice": "bank"}}}"#,
    r#""ladder""#,
    r#"{"send_answers": {"at": 0, "part": "00ff"}}"#,
    r#""submit""#,
];

const HOW_TO_ASK: &str = r#"Send a name, such as "tables", or an object with one name in it, such as {"join": "KQ7M"}. docs/json.md lists them."#;

impl Greeting for BrowserEntry {
    const EXAMPLE: &str =
        r#"{"name": "Ann", "token": "…"}, with 64 random hex digits as the token"#;
}

impl Greeting for BoardEntry {
    const EXAMPLE: &str = r#"{"password": null}"#;
}

impl From<BrowserEntry> for Entry {
    fn from(entry: BrowserEntry) -> Self {
        let BrowserEntry { name, token, password, pin, run, reconnecting, intent, .. } = entry;
        let intent = intent.or(reconnecting.then_some(Intent::Reconnect)).unwrap_or_default();
        Self { token, name, password, pin, host_key: None, run, intent }
    }
}

impl FromBrowser {
    pub(crate) fn read(text: &str) -> Result<Self, Text> {
        // Nearly every message is a move, which this reads with no detour.
        if let Ok(own) = serde_json::from_str(text) {
            return Ok(Self::Own(own));
        }
        let (name, content) = split(parse(text)?).ok_or_else(|| Text::lossy(HOW_TO_ASK))?;
        let is_its = |example: &&&str| example.split('"').nth(1) == Some(&name);
        match (OWN_EXAMPLES.iter().find(is_its), EXAMPLES.iter().find(is_its)) {
            (Some(example), _) => read(in_full(&name, content, example), example).map(Self::Own),
            (_, Some(example)) => {
                read(in_full(&name, content, example), example).map(Self::Request)
            }
            _ => Err(Text::lossy(&format!("There is no request `{name:.40}`. {HOW_TO_ASK}"))),
        }
    }
}

/// A request's name, and what goes with it.
fn split(message: Value) -> Option<(String, Value)> {
    match message {
        Value::String(name) => Some((name, Value::Null)),
        Value::Object(fields) if fields.len() == 1 => fields.into_iter().next(),
        _ => None,
    }
}

/// A name alone and a name with an empty object mean the same, for a request and for a game.
fn in_full(name: &str, mut content: Value, example: &str) -> Value {
    if let Some(game) = content.get_mut("game").filter(|_| example.contains(r#""game": {"#))
        && let Some(kind) = game.as_str()
    {
        *game = json!({kind: {}});
    }
    match content.is_null() || content == json!({}) {
        true if example.starts_with('"') => json!(name),
        true => json!({name: {}}),
        false => json!({name: content}),
    }
}

#[cfg(test)]
mod tests;
