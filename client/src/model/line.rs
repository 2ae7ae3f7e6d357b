use crate::audit::Check;

/// One line for the player. Its text is safe to print.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Line {
    pub(crate) tone: Tone,
    pub(crate) text: String,
}

/// What kind of line it is, for a view that can show the difference.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tone {
    Info,
    /// A heading or a greeting.
    Aside,
    Won,
    Lost,
    /// The body of a review, which a view may show in a way of its own.
    Detail,
    Chat,
    Alert,
    /// Part of a list that was asked for. Its columns must stay as they are.
    Sheet,
}

impl From<&Check> for Line {
    fn from(check: &Check) -> Self {
        let tone = if matches!(check, Check::Failed(_)) { Tone::Alert } else { Tone::Aside };
        Self { tone, text: check.to_string() }
    }
}
