use std::fmt;
use std::path::Path;

use parlor_protocol::{LineNumber, Player, PlayerId, Reaction, Text};
use parlor_view::{self, LineKind, StoryLine};

/// One line for the player, which is safe to print. `Display` gives it as plain mode does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    pub tone: Tone,
    pub text: String,
    /// Who said it, if it is chat or a reaction. Only chat has a number.
    pub(crate) chat: Option<(PlayerId, Option<LineNumber>)>,
}

/// What kind of line it is, for a view that can show the difference.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Info,
    /// A heading or a greeting.
    Aside,
    Won,
    Lost,
    /// The body of a review or an ending, which a view may show in a way of its own.
    Detail,
    /// Advice, which is true only of the position that the table is in.
    Hint,
    /// The player's part in a tournament, which a screen shows in a way that stays true.
    Tournament,
    Chat,
    Reaction(Reaction),
    Alert,
    /// Part of a list that was asked for. Its columns must stay as they are.
    Columns,
    /// Part of the ladder on the full screen. If it was not asked for, it only updates one that is open.
    Ladder {
        asked: bool,
    },
}

impl Line {
    pub fn new(tone: Tone, text: impl ToString) -> Self {
        Self { tone, text: text.to_string(), chat: None }
    }

    pub(crate) fn chat(from: &Player, text: &Text, number: LineNumber) -> Self {
        let text = format!("{}: {text}", from.name.in_a_line());
        Self { tone: Tone::Chat, text, chat: Some((from.id, Some(number))) }
    }

    pub(crate) fn reaction(from: &Player, reaction: Reaction) -> Self {
        let text = format!("{}: {reaction}", from.name.in_a_line());
        Self { tone: Tone::Reaction(reaction), text, chat: Some((from.id, None)) }
    }

    /// Whether it comes from a player, and not from the game.
    pub fn is_a_players(&self) -> bool {
        self.chat.is_some()
    }
}

impl From<StoryLine> for Line {
    fn from(line: StoryLine) -> Self {
        let tone = match line.kind {
            LineKind::Play | LineKind::Notice => Tone::Info,
            LineKind::Heading => Tone::Aside,
            LineKind::Won => Tone::Won,
            LineKind::Lost => Tone::Lost,
        };
        Self::new(tone, line)
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // With no pane of its own, chat needs a prefix so that it cannot pass for the game.
        let prefix = match self.tone {
            Tone::Chat => "[chat] ",
            Tone::Reaction(_) => "[reaction] ",
            _ => "",
        };
        write!(f, "{prefix}{}", self.text)
    }
}

/// A file's name, with nothing in it that a terminal would act on.
pub fn printable(path: &Path) -> Text {
    Text::lossy(&path.to_string_lossy())
}
