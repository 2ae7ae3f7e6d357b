//! What a player is told about their rejoin code.

/// Why to note one's rejoin code, said before it is shown.
pub const CODE_OFFER: &str = "Your rejoin code gets your name and your games back on any device.";

/// What goes with the code when it is shown.
pub const CODE_ADVICE: &str = "To come back, type your name and then this code. Write it down or take a photo, and show no one.";
