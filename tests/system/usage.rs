//! What both programs say about themselves.

use std::process::Command;

use parlor_tests::{Terminal, parlor, parlor_server};

fn output(mut program: Command, arguments: &[&str]) -> String {
    let exit = Terminal::start(program.args(arguments)).finish();
    assert_eq!(exit.status, Some(0), "{arguments:?}: {}", exit.errors);
    exit.output
}

#[test]
fn each_program_gives_its_version() {
    let version = env!("CARGO_PKG_VERSION");
    assert_eq!(output(parlor(), &["--version"]).trim(), format!("parlor {version}"));
    assert_eq!(output(parlor_server(), &["--version"]).trim(), format!("parlor-server {version}"));
}

#[test]
fn there_are_completions_for_each_shell() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(output(parlor(), &["completions", shell]).contains("twentyone"));
        assert!(output(parlor_server(), &["--completions", shell]).contains("turn-seconds"));
    }
}

/// An example with `--help` after it is parsed, and not run.
#[test]
fn every_example_in_the_help_is_good_usage() {
    for help in [parlor(), parlor_server()].map(|program| output(program, &["--help"])) {
        let (_, examples) = help.split_once("Examples:\n").unwrap();
        for example in examples.lines().filter_map(|line| line.trim().split_once("  ")) {
            let line = example.0.replace("\"Period 3\"", "Period") + " --help";
            let words: Vec<&str> = line.split(' ').collect();
            let program = if words[0] == "parlor" { parlor() } else { parlor_server() };
            assert!(output(program, &words[1..]).contains("Usage:"));
        }
    }
}
