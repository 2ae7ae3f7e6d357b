//! A function that nothing calls, and the lines that would.

use super::snippets;
use crate::program::{Language, Source, is_in_a_name};
use crate::questions::BotGame;
use crate::remedy::Remedy;

struct Function<'a> {
    name: &'a str,
    /// What stands before the name, on its line.
    before: &'a str,
    parameters: Vec<&'a str>,
}

/// A compiled program with nowhere to start, which its compiler would put in words for an expert.
pub(crate) fn missing_main(source: &Source, game: BotGame) -> Option<Remedy> {
    let lacks_main = source.language.interpreter().is_none() && !source.could_be_main();
    let with_no_function = || {
        let code =
            snippets::in_main(source.language, snippets::answer_loop(source.language, game, None));
        Remedy::new("It has no main, so it cannot start. Add one, such as:").with_code(code)
    };
    lacks_main.then(|| remedy(source, game).unwrap_or_else(with_no_function))
}

pub(super) fn remedy(source: &Source, game: BotGame) -> Option<Remedy> {
    let (language, numbers) = (source.language, game.variables());
    let is_uncalled = |it: &Function| {
        source.calls_or_declares(it.name) <= usize::from(!it.before.contains("const"))
    };
    let functions =
        source.text.lines().filter_map(|line| declared_on(line, language)).filter(is_uncalled);
    // The one that takes a position is likelier than a helper, and a later one than an earlier.
    let Function { name, before, parameters } =
        functions.max_by_key(|it| it.parameters.len() == numbers.len())?;
    let place = match language {
        Language::Java | Language::CSharp if before.contains("static") => {
            "inside its class".to_owned()
        }
        Language::Java | Language::CSharp => format!("inside its class, and make {name} static"),
        _ => "at the end".to_owned(),
    };
    let end = if language == Language::Python { "" } else { ";" };
    let are_known = parameters.iter().all(|it| numbers.contains(it));
    let arguments = if are_known { parameters.join(", ") } else { numbers.join(", ") };
    let call = format!("{name}({arguments})");
    let statement = match source.text.contains("return ") && !before.contains("void") {
        true => snippets::print(language, &call, !before.contains('*')),
        false => format!("{call}{end}"),
    };
    let body = match parameters.is_empty() {
        true => vec![format!("{call}{end}")],
        false => snippets::answer_loop(language, game, Some(&statement)),
    };
    let also = match are_known || parameters.len() == numbers.len() {
        true => String::new(),
        false => format!(" Have it take ({arguments})."),
    };
    let words = format!("Nothing calls {name}, so it never answers.{also} Add this {place}:");
    Some(Remedy::new(words).with_code(snippets::in_main(language, body)))
}

fn declared_on(line: &str, language: Language) -> Option<Function<'_>> {
    let (head, rest) = line.split_once('(')?;
    let head = head.trim_end().trim_end_matches('=').trim_end();
    let before = head.trim_end_matches(is_in_a_name);
    let (name, keyword) = (&head[before.len()..], before.split_whitespace().next_back()?);
    let is_a_declaration = match language {
        Language::Python => before == "def ",
        Language::JavaScript => {
            keyword == "function" || (keyword == "const" && rest.contains("=>"))
        }
        _ => {
            let is_a_type = |c: char| is_in_a_name(c) || " \t:*&".contains(c);
            before.chars().all(is_a_type)
                && !["return", "else", "new"].contains(&keyword)
                && !name.eq_ignore_ascii_case("main")
        }
    };
    let parameters = rest.split(')').next()?.split(',').filter_map(parameter_name).collect();
    (is_a_declaration && !name.is_empty()).then_some(Function { name, before, parameters })
}

/// Python puts a parameter's type after its name, and the others before.
fn parameter_name(declared: &str) -> Option<&str> {
    let mut words = declared.split([':', '=']).next()?.split(|c| !is_in_a_name(c));
    words.rfind(|word| !word.is_empty() && *word != "void")
}
