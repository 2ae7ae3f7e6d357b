//! A source file, and the little that can be told of it without parsing it.

use std::path::{Path, PathBuf};

use parlor_protocol::Text;

use super::language::Language;
use super::tokens::{is_in_a_name, split};
use crate::files::{file_name, read_at_most};
use crate::questions::Game;
use crate::remedy::Remedy;

/// Room for a table of every position, written out in the program.
const MOST_MIB: u64 = 32;

#[derive(Clone, Debug)]
pub(crate) struct Source {
    pub(crate) path: PathBuf,
    pub(crate) language: Language,
    pub(crate) text: String,
    /// Notepad and PowerShell can save that, and no compiler or interpreter here reads it.
    pub(crate) is_utf16: bool,
}

impl Source {
    pub(crate) fn read(path: &Path) -> Result<Self, Remedy> {
        Self::read_from(path, path)
    }

    /// It goes by `path`, though its bytes are in `stored`.
    pub(crate) fn read_from(stored: &Path, path: &Path) -> Result<Self, Remedy> {
        let name = file_name(path);
        let language =
            Language::of(path).ok_or_else(|| Remedy::new(format!("{name} is no source file.")))?;
        let bytes = read_at_most(stored, MOST_MIB)
            .map_err(|it| Remedy::new(format!("{name} cannot be read ({it}). Check its name.")))?
            .ok_or_else(|| {
                Remedy::new(format!("{name} is over {MOST_MIB} MiB. Make it shorter."))
            })?;
        let (text, encoding, _) = encoding_rs::UTF_8.decode(&bytes);
        let is_utf16 = encoding != encoding_rs::UTF_8;
        // Some editors end each line with a CR alone.
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        Ok(Self { path: path.to_owned(), language, text, is_utf16 })
    }

    pub(crate) fn name(&self) -> Text {
        file_name(&self.path)
    }

    /// Whether a program could start here, and it is not just something that another file uses.
    pub(crate) fn could_be_main(&self) -> bool {
        let has_any = |signs: &[&str]| signs.iter().any(|sign| self.text.contains(sign));
        match self.language {
            Language::Python => has_any(&["input(", "stdin", "fileinput", "open(0"]),
            Language::JavaScript => has_any(&["stdin", "readFileSync(0"]),
            Language::C | Language::Cpp | Language::Java => self.calls_or_declares("main") > 0,
            // Statements may stand at the top level, with no `Main`.
            Language::CSharp => self.calls_or_declares("Main") > 0 || has_any(&["ReadLine("]),
        }
    }

    /// The game that it plays, if it has the answers of only one in quotes.
    pub(crate) fn game(&self) -> Option<Game> {
        let has = |answers: [&str; 2]| {
            answers.iter().all(|answer| self.text.split(['"', '\'']).any(|it| it == *answer))
        };
        match (has(["r", "h"]), has(["y", "n"])) {
            (true, false) => Some(Game::Pig),
            (false, true) => Some(Game::TwentyOne),
            _ => None,
        }
    }

    /// Whether it has the name of another file in it, as an import or the like would. Comments do not count.
    pub(crate) fn uses(&self, file: impl AsRef<Path>) -> bool {
        let stem = file.as_ref().file_stem().unwrap_or_default().to_string_lossy();
        split(&self.text, self.language)
            .any(|token| token.split(|it| !is_in_a_name(it)).any(|word| word == stem))
    }

    /// How often `function` stands before a bracket.
    pub(crate) fn calls_or_declares(&self, function: &str) -> usize {
        let is_whole = |&(at, _): &(usize, &str)| {
            !self.text[..at].ends_with(is_in_a_name)
                && self.text[at + function.len()..].trim_start().starts_with('(')
        };
        self.text.match_indices(function).filter(is_whole).count()
    }

    /// Java's: the name that its file must have, and the whole name of the class to run.
    pub(crate) fn java_names(&self) -> (String, String) {
        let (mut public, mut main, mut latest, mut package) = (None, None, None, String::new());
        for line in self.text.lines() {
            let words: Vec<&str> =
                line.split(|c| !is_in_a_name(c) && c != '.').filter(|it| !it.is_empty()).collect();
            let is_a_declaration = line.trim_start().starts_with(char::is_alphabetic);
            let mut rest =
                words.iter().skip_while(|it| ["public", "final", "abstract"].contains(it));
            // One that is indented is inside another, unless it is the first.
            let is_outermost = latest.is_none() || !line.starts_with(char::is_whitespace);
            match (rest.next(), rest.next()) {
                (Some(&"package"), Some(name)) if is_a_declaration => package = format!("{name}."),
                (Some(&("class" | "interface" | "enum" | "record")), Some(&name))
                    if is_a_declaration && is_outermost =>
                {
                    latest = Some(name);
                    public = public.or(latest.filter(|_| words[0] == "public"));
                }
                _ => {}
            }
            if words.windows(2).any(|pair| pair == ["void", "main"]) {
                main = main.or(latest);
            }
        }
        let main = main.or(public).or(latest).unwrap_or("Bot");
        (format!("{}.java", public.unwrap_or(main)), package + main)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_java_file_is_named_by_its_public_class_and_run_by_the_one_with_main() {
        for (text, file, class) in [
            (
                "// class Notes\npublic class Bot{ public static void main(String[] a) {} }",
                "Bot",
                "Bot",
            ),
            (
                "package hw.pig;\r\n  public final class Ann {\r\n  class Inner {}\r\n  static void main(",
                "Ann",
                "hw.pig.Ann",
            ),
            ("public class Rule {}\nclass Main {\n static void main(", "Rule", "Main"),
            ("void main() {}", "Bot", "Bot"),
        ] {
            let source = Source {
                path: "x".into(),
                language: Language::Java,
                text: text.into(),
                is_utf16: false,
            };
            assert_eq!(source.java_names(), (format!("{file}.java"), class.to_owned()), "{text}");
        }
    }
}
