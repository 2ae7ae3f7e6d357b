use std::fmt;

/// Why a bot is not ranked, and what its author can do about it.
#[derive(Clone, Debug, thiserror::Error)]
pub struct Remedy {
    /// A sentence or two.
    pub(super) words: String,
    /// Lines to add to the program.
    pub(super) code: Vec<String>,
    /// The words are about this computer, and are the same for every bot that needs the tool.
    pub(super) is_a_missing_tool: bool,
}

impl Remedy {
    pub(super) fn new(words: impl Into<String>) -> Self {
        Self { words: words.into(), code: Vec::new(), is_a_missing_tool: false }
    }

    /// `place` is such as " on line 6", or empty.
    pub(super) fn does_not_compile(place: &str, error: &str) -> Self {
        let stop = if error.ends_with(['?', '!']) { "" } else { "." };
        Self::new(format!(
            "It does not compile{place}: {error}{stop} Mend that, and run it before you hand it in."
        ))
    }

    /// Puts a sentence first, since the words may end in a command or lead into the code.
    pub(super) fn after(self, sentence: Option<&str>) -> Self {
        let words = sentence.into_iter().chain([self.words.as_str()]).collect::<Vec<_>>().join(" ");
        Self { words, ..self }
    }

    pub(super) fn with_code(self, code: Vec<String>) -> Self {
        Self { code, ..self }
    }
}

impl fmt::Display for Remedy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.words)?;
        // They are not indented, since in Python that would change where they belong once pasted.
        self.code.iter().try_for_each(|line| write!(f, "\n{line}"))
    }
}
