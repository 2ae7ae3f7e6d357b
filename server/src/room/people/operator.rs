use parlor_protocol::PlayerId;

/// Where the host's order comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    /// The host is in the room too, as this player.
    Terminal(PlayerId),
    Page,
}

impl Operator {
    /// The end of a report that says what to type next. The page has buttons, and goes without.
    pub(crate) fn tip(self, words: &str) -> &str {
        match self {
            Self::Terminal(_) => words,
            Self::Page => "",
        }
    }
}
