//! What a person is told before they give something up.

use serde::Serialize;
use ts_rs::TS;

/// A question to put before something is given up.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Warning {
    pub question: String,
    pub cost: String,
}
