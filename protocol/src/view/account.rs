/// What someone who has no PIN is told before they sign out.
pub const NO_PIN_WARNING: &str = "With no PIN, signing out loses the name and its games.";
