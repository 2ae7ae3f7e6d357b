//! What a person is told before they give something up, and how they can get a name back.

use serde::Serialize;
use ts_rs::TS;

/// A question to put before something is given up.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Warning {
    pub question: String,
    pub cost: String,
}

/// Why to note one's rejoin code, said before it is shown.
pub const CODE_OFFER: &str = "Your rejoin code gets your name and your games back on any device.";

/// What goes with the code when it is shown.
pub const CODE_ADVICE: &str = "To come back, type your name and then this code. Write it down or take a photo, and show no one.";
