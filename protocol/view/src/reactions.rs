use parlor_protocol::Reaction;
use serde::Serialize;
use ts_rs::TS;

use crate::button::Button;

/// A reaction, and what sends it.
#[derive(Clone, Debug, Serialize, TS)]
pub struct ReactionButton {
    pub reaction: Reaction,
    #[serde(flatten)]
    pub button: Button,
}

/// Their keys are ones that no table uses.
pub const REACTIONS: &[ReactionButton] = &[
    button(Reaction::Clap, "Clap", "c"),
    button(Reaction::Wow, "Wow", "w"),
    button(Reaction::Laugh, "Laugh", "e"),
    button(Reaction::Groan, "Groan", "g"),
    button(Reaction::Luck, "Luck", "u"),
    button(Reaction::Fire, "Fire", "z"),
];

const fn button(reaction: Reaction, label: &'static str, keys: &'static str) -> ReactionButton {
    ReactionButton { reaction, button: Button::fixed(label, keys) }
}
