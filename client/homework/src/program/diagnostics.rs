//! Reading what a compiler says. Every one here writes `FILE:LINE…: error…: WORDS`, or the same with `(LINE`.

use std::path::PathBuf;

use parlor_protocol::Text;

use super::source::Source;
use crate::remedy::Remedy;

pub(super) struct Diagnostics<'a> {
    pub(super) text: &'a str,
    pub(super) sources: &'a [&'a Source],
    /// The name under which the compiler was given each.
    pub(super) staged: &'a [PathBuf],
}

impl Diagnostics<'_> {
    pub(super) fn first_error(&self) -> Remedy {
        let is_an_error = |line: &&str| {
            ["error:", "error CS", "undefined reference"].iter().any(|it| line.contains(it))
        };
        let Some(error) = self.text.lines().find(is_an_error) else {
            let last = self.text.lines().rfind(|line| !line.trim().is_empty()).unwrap_or_default();
            return Remedy::does_not_compile(
                "",
                Text::lossy(last.trim().trim_end_matches('.')).as_str(),
            );
        };
        let words = match (error.split_once("error"), error.find("undefined reference")) {
            (_, Some(start)) => &error[start..],
            (Some((_, rest)), _) => rest.split_once(": ").map_or(rest, |(_, words)| words),
            (None, None) => error,
        };
        // dotnet ends with its project's path, and javac names the symbol some lines later.
        let words = words.split(" [/").next().unwrap_or(words);
        let symbol = self.text.lines().find_map(|line| line.trim().strip_prefix("symbol:"));
        let symbol =
            symbol.filter(|_| words.ends_with("symbol")).map(|it| format!(": {}", it.trim()));
        let words =
            Text::lossy(&format!("{}{}", words.trim_end_matches('.'), symbol.unwrap_or_default()));
        Remedy::does_not_compile(&self.place(error), words.as_str())
    }

    /// In C and C++, a missing `return` is only a warning.
    pub(super) fn first_warning(&self) -> Option<String> {
        let (start, words) = self.text.lines().find_map(|line| line.split_once(" warning: "))?;
        let words = Text::lossy(words.split(" [-W").next()?);
        Some(format!("The compiler warns{}: {words}.", self.place(start)))
    }

    /// Such as " on line 6", or else nothing.
    fn place(&self, message: &str) -> String {
        let place = self.sources.iter().zip(self.staged).find_map(|(source, file)| {
            let ending: PathBuf = file.iter().skip(file.iter().count() - 2).collect();
            let (_, rest) = message.split_once(&*ending.to_string_lossy())?;
            let line: String = rest.chars().skip(1).take_while(char::is_ascii_digit).collect();
            let of = if self.sources.len() > 1 {
                format!(" of {}", source.name())
            } else {
                String::new()
            };
            (!line.is_empty()).then(|| format!(" on line {line}{of}"))
        });
        place.unwrap_or_default()
    }
}
