//! `parlor arena`, with the examples and with programs such as beginners write.

use std::path::Path;
use std::process::Command;

use parlor_tests::{Exit, Terminal, parlor};
use serde_json::Value;

const EXAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/bots");

fn arena(folder: &Path, arguments: &[&str]) -> Exit {
    Terminal::start(parlor().current_dir(folder).arg("arena").args(arguments)).finish()
}

fn json(exit: &Exit) -> Value {
    serde_json::from_str(&exit.shows("{").output).expect("the output is JSON")
}

#[track_caller]
fn assert_plays_like_hold20(folder: &Path, bot: &str) {
    let found = json(&arena(folder, &["--json", "--target", "40", bot, "hold20"]));
    assert_eq!(found["bots"][0], bot, "{found}");
    assert_eq!(found["first_wins"][0], found["first_wins"][1]);
    assert_eq!(found["ranking"][1]["rank"], 1);
}

fn is_installed(tool: &str) -> bool {
    let found = Command::new(tool).arg("--version").output().is_ok_and(|it| it.status.success());
    if !found {
        eprintln!("{tool} is not installed, so its example is not tried");
    }
    found
}

#[test]
fn the_built_in_bots_and_the_python_example_have_the_known_chances() {
    let known = [
        [0.5456374850407624, 0.3355957148821809, 0.3281213506559367],
        [0.7270312069369683, 0.5346983261654298, 0.4916579354532667],
        [0.7303778820886554, 0.5714984302771066, 0.5305927252737469],
    ];
    let python = is_installed("python3").then_some("python3 hold20.py");
    for hold20 in ["hold20"].into_iter().chain(python) {
        let found = json(&arena(EXAMPLES.as_ref(), &["--json", "hold10", hold20, "perfect"]));
        assert_eq!(found["bots"], serde_json::json!(["hold10", hold20, "perfect"]));
        let chances: [[f64; 3]; 3] = serde_json::from_value(found["first_wins"].clone()).unwrap();
        for (chance, known) in chances.as_flattened().iter().zip(known.as_flattened()) {
            assert!((chance - known).abs() < 1e-9, "{hold20}: {chance} is not {known}");
        }
    }
}

#[test]
fn the_compiled_examples_hold_at_20() {
    let folder = tempfile::tempdir().unwrap();
    for (compiler, options, source, bot) in [
        ("g++", "-Wall -Wextra -Werror -o bot", "hold20.cpp", "./bot"),
        ("mcs", "-warn:4 -warnaserror -out:bot.exe", "Hold20.cs", "mono bot.exe"),
    ] {
        if is_installed(compiler) {
            let mut compile = Command::new(compiler);
            compile
                .current_dir(&folder)
                .args(options.split(' '))
                .arg(Path::new(EXAMPLES).join(source));
            assert!(compile.status().unwrap().success(), "{source}");
            assert_plays_like_hold20(folder.path(), bot);
        }
    }
}

#[test]
fn the_ranking_shows_distances_pairings_and_the_worst_positions() {
    arena(".".as_ref(), &["hold10", "perfect", "hold20", "--target", "50"]).shows(
        "Rank  Bot      Against the others  Against perfect  Distance
         1     perfect
         2     hold20
         3     hold10
         #1  perfect  54.62%
         Bot     Position
         hold20
         hold10  0 to 0, turn 10",
    );
}

#[test]
fn a_target_above_200_and_a_missing_program_are_explained() {
    arena(".".as_ref(), &["--target", "201", "hold20"]).fails_saying("up to 200");
    arena(".".as_ref(), &["--target", "9", "hold2O"]).fails_saying("hold2O was not found");
    assert_eq!(arena(".".as_ref(), &[]).status, Some(2));
}

#[cfg(unix)]
mod scripts {
    use std::io::Write;
    use std::os::unix::fs::OpenOptionsExt;

    use super::*;

    /// A folder with a shell script under each name.
    fn folder_with<'a>(scripts: impl IntoIterator<Item = (&'a str, &'a str)>) -> tempfile::TempDir {
        let folder = tempfile::tempdir().expect("there is a temporary folder");
        for (name, script) in scripts {
            let mut options = std::fs::File::options();
            let file =
                options.write(true).create_new(true).mode(0o755).open(folder.path().join(name));
            file.and_then(|mut file| writeln!(file, "#!/bin/sh\n{script}"))
                .expect("it takes files");
        }
        folder
    }

    #[test]
    fn harmless_habits_work() {
        let scripts = [
            (
                "never flushes",
                r#"awk '{ a[NR] = $3 >= 20 ? "h" : "r" } END { for (i = 1; i <= NR; i++) print a[i] }'"#,
            ),
            ("Ann's CRLF and capitals", r#"awk '{ printf "%s\r\n", ($3 >= 20 ? "H" : "Roll") }'"#),
            ("debugs", r#"awk '{ print ($3 >= 20 ? "h" : "r"); print "at", $0 > "/dev/stderr" }'"#),
            ("fails at the end", r#"awk '{ print ($3 >= 20 ? "h" : "r") }'; exit 1"#),
        ];
        let folder = folder_with(scripts);
        scripts.iter().for_each(|(name, _)| assert_plays_like_hold20(folder.path(), name));
        assert_plays_like_hold20(folder.path(), "sh never flushes");
    }

    #[test]
    fn each_position_is_asked_once() {
        let folder = folder_with([("spy", "tee asked | sed 's/.*/r/'")]);
        arena(folder.path(), &["--target", "5", "spy"]).shows("1 ");
        let asked = std::fs::read_to_string(folder.path().join("asked")).unwrap();
        let turns =
            |mine, theirs| (2..5 - mine).map(move |turn| format!("{mine} {theirs} {turn} 5"));
        let all = [0, 2]
            .into_iter()
            .flat_map(|mine| [0, 2, 3, 4].into_iter().flat_map(move |it| turns(mine, it)));
        assert_eq!(asked.lines().collect::<Vec<_>>(), all.collect::<Vec<_>>());
    }

    #[test]
    fn a_program_that_misbehaves_is_named_and_the_others_are_ranked() {
        let cases = [
            (
                "crashes",
                "echo r; echo 'division by zero' >&2; exit 3",
                r#"ended too soon (exit status: 3), with no answer from position "0 0 3 30" on. Its last error: division by zero"#,
            ),
            (
                "chats",
                "echo r; echo h; echo 'Your move?'; cat",
                r#"printed "Your move?" in place of r or h, at position "0 0 4 30"."#,
            ),
            ("floods", "yes r", r#"printed "r" after its last answer."#),
            ("babbles", "yes | tr -d '\\n'", r#"printed "yyyyyyyy"#),
            ("blanks", "yes ''", r#"printed a flood of blank lines, at position "0 0 2 30"."#),
            ("mute", "cat > /dev/null", "ended too soon (exit status: 0)"),
        ];
        let folder = folder_with(cases.map(|(name, script, _)| (name, script)));
        let names = cases.map(|(name, ..)| name);
        let exit = arena(
            folder.path(),
            &[&["--json", "--target", "30", "hold10"], &names[..], &["perfect"]].concat(),
        );
        let found = json(&exit);
        assert_eq!(found["bots"], serde_json::json!(["hold10", "perfect"]));
        for (place, (name, _, why)) in cases.into_iter().enumerate() {
            assert!(
                exit.errors.contains(&format!("{name} is not ranked. It {why}")),
                "{}",
                exit.errors
            );
            assert_eq!(found["stopped"][place]["bot"], name);
        }
    }

    /// The helper holds a named pipe open, so the read ends only once the helper has been ended.
    #[test]
    fn a_program_that_hangs_is_ended_with_all_that_it_started() {
        let folder =
            folder_with([("hangs", "sleep 300 > alive & wait"), ("moans", "yes oops >&2")]);
        let alive = folder.path().join("alive");
        assert!(Command::new("mkfifo").arg(&alive).status().unwrap().success());
        let mut watcher = Terminal::start(Command::new("cat").arg(alive));
        let exit = arena(
            folder.path(),
            &["--target", "30", "--patience", "1", "hangs", "moans", "hold20"],
        );
        for name in ["hangs", "moans"] {
            let why = format!("{name} is not ranked. It hung for 1 s");
            assert!(exit.shows("1     hold20").errors.contains(&why), "{}", exit.errors);
        }
        assert_eq!(watcher.exits().status, Some(0));
    }

    #[test]
    fn in_csv_a_bots_name_stays_text() {
        let folder = folder_with([("=1+1, r", "sed 's/.*/r/'")]);
        arena(folder.path(), &["--csv", "--target", "50", "hold10", "=1+1, r", "perfect"]).shows(
            r#"rank,bot,against_others,against_perfect,distance,first_against perfect,
               1,perfect,0.
               2,"'=1+1, r",0."#,
        );
    }
}
