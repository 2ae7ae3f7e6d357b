//! Lines that a remedy tells an author to add.

use crate::program::Language;
use crate::questions::BotGame;
use crate::words::listed;

/// A loop that reads each position, and does `statement`. With none, it leaves a place for the author's.
pub(super) fn answer_loop(
    language: Language,
    game: BotGame,
    statement: Option<&str>,
) -> Vec<String> {
    let comment = if language == Language::Python { "#" } else { "//" };
    let place = format!("{comment} Decide here, and print {}.", game.choices());
    let (statement, names) = (statement.unwrap_or(&place), game.variables());
    let each = |form: &dyn Fn(&str) -> String, between| {
        Vec::from_iter(names.iter().map(|it| form(it))).join(between)
    };
    let list = names.join(", ");
    let text = match language {
        Language::Python => {
            let numbers = if names.len() > 1 { "map(int, line.split())" } else { "int(line)" };
            format!("import sys\nfor line in sys.stdin:\n    {list} = {numbers}\n    {statement}")
        }
        Language::JavaScript => format!(
            "for (const line of require(\"fs\").readFileSync(0, \"utf8\").trim().split(\"\\n\")) {{\n    \
             const [{list}] = line.split(\" \").map(Number);\n    {statement}\n}}"
        ),
        Language::C => format!(
            "int {list};\nwhile (scanf(\"{}\", {}) == {}) {{\n    {statement}\n}}",
            each(&|_| "%d".to_owned(), " "),
            each(&|name| format!("&{name}"), ", "),
            names.len()
        ),
        Language::Cpp => format!(
            "int {list};\nwhile (std::cin >> {}) {{\n    {statement}\n}}",
            names.join(" >> ")
        ),
        Language::Java => format!(
            "java.util.Scanner in = new java.util.Scanner(System.in);\nwhile (in.hasNextInt()) {{\n    int {};\n    {statement}\n}}",
            each(&|name| format!("{name} = in.nextInt()"), ", ")
        ),
        Language::CSharp => format!(
            "for (string line; (line = System.Console.ReadLine()) != null;) {{\n    \
             var n = System.Array.ConvertAll(line.Split(' '), int.Parse);\n    int {};\n    {statement}\n}}",
            listed(names.iter().enumerate().map(|(at, name)| format!("{name} = n[{at}]")))
        ),
    };
    text.lines().map(str::to_owned).collect()
}

/// Puts `body` where a program starts. A script needs nothing around it.
pub(super) fn in_main(language: Language, body: Vec<String>) -> Vec<String> {
    let start: &[&str] = match language {
        Language::Python | Language::JavaScript => return body,
        Language::C => &["#include <stdio.h>", "int main(void) {"],
        Language::Cpp => &["#include <iostream>", "int main() {"],
        Language::Java => &["public static void main(String[] args) {"],
        Language::CSharp => &["static void Main() {"],
    };
    let body = body.into_iter().map(|line| format!("    {line}"));
    start.iter().map(|&line| line.to_owned()).chain(body).chain(["}".to_owned()]).collect()
}

/// `gives_a_char` matters only in C, which has a format for each type.
pub(super) fn print(language: Language, value: &str, gives_a_char: bool) -> String {
    match language {
        Language::Python => format!("print({value})"),
        Language::JavaScript => format!("console.log({value});"),
        Language::C => {
            format!("printf(\"%{}\\n\", {value});", if gives_a_char { 'c' } else { 's' })
        }
        Language::Cpp => format!("std::cout << {value} << \"\\n\";"),
        Language::Java => format!("System.out.println({value});"),
        Language::CSharp => format!("System.Console.WriteLine({value});"),
    }
}

/// Prints to standard error, which the arena does not read.
pub(super) fn print_aside(language: Language) -> &'static str {
    match language {
        Language::Python => r#"import sys; print("thinking", file=sys.stderr)"#,
        Language::JavaScript => r#"console.error("thinking");"#,
        Language::C => r#"fprintf(stderr, "thinking\n");"#,
        Language::Cpp => r#"std::cerr << "thinking\n";"#,
        Language::Java => r#"System.err.println("thinking");"#,
        Language::CSharp => r#"System.Console.Error.WriteLine("thinking");"#,
    }
}
