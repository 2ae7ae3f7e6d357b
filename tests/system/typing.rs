//! Other layouts, a phone's punctuation and everyday dates, in plain mode.

use parlor_tests::{Terminal, TestServer, parlor};

#[test]
fn one_letter_answers_work_on_cyrillic_and_greek_layouts() {
    let server = TestServer::start("--draws 6,3,4,3,5");
    let typed = "pig --computer --target 20;к;К;ρ;Ρ;т;й";
    server.player("Дима", "").types(typed).finish().shows("Дима wins 21 to 0.\nGoodbye.");
}

#[test]
fn a_computer_has_one_token_for_a_name_however_it_is_punctuated() {
    let server = TestServer::start("");
    for typed in ["O’Neil", "O'Neil", "o‘neil"] {
        let mut visit = server.client("laptop", &format!("--name {typed} tables"));
        visit.finish().shows("Welcome to Parlor, O’Neil.");
    }
    let mut first = server.client("laptop", "--name O'Neil");
    first.sees("Choice>");
    server.client("laptop", "").finish().shows("O’Neil is in use in another window");
}

#[test]
fn two_stored_players_who_differ_in_an_apostrophe_keep_their_own_tokens_and_bans() {
    let mut server = TestServer::start("");
    let visit =
        |server: &TestServer, name| server.client("lab", &format!("--name {name} tables")).finish();
    for name in ["O'Neil", "Twin"] {
        visit(&server, name).shows("Welcome");
    }
    server.process.kill();
    let rename = "UPDATE players SET name = 'O’Neil', spelling = 'o’neil' WHERE name = 'Twin'";
    assert_eq!(server.database().execute(rename, []), Ok(1));
    server.restart();

    for (typed, stored) in [("Twin", "O’Neil"), ("O'Neil", "O'Neil"), ("O’Neil", "O’Neil")] {
        visit(&server, typed).shows(&format!("Welcome to Parlor, {stored}."));
    }
    let mut tess = server.client("host", "--name Tess --admin");
    tess.types("/ban O’Neil").finish().shows("O’Neil is banned.");
    visit(&server, "O'Neil").shows("Welcome to Parlor, O'Neil.");
    visit(&server, "O’Neil").fails_saying("banned");
}

#[cfg(unix)]
#[test]
fn a_solo_player_is_the_same_however_the_name_is_punctuated() {
    let data = tempfile::tempdir().unwrap();
    for typed in ["O’Neil", "O'Neil"] {
        let options = ["--solo", "--name", typed, "tables", "--data"];
        let mut visit = Terminal::start_on_tty(parlor().args(options).arg(data.path()));
        visit.exits().shows("Welcome to Parlor, O’Neil.");
    }
}

#[test]
fn ignore_and_remove_find_a_name_that_a_phone_typed() {
    let server = TestServer::start("");
    let mut ann = server.player("Ann", "craps");
    let mut neil = server.player("O’Neil", &format!("join {}", ann.table_code()));
    ann.sees("O’Neil sits down.");
    ann.types("/ignore Neil").sees("No one here is called Neil.");
    ann.types("/ignore O'Neil").sees("You no longer see what O’Neil says.");
    neil.types("/say boo").sees("[chat] O’Neil: boo");
    ann.types("/remove O'Neil").sees("O’Neil is removed from the table.");
    assert!(!ann.types("/quit").finish().output.contains("boo"));
}

#[test]
fn since_takes_everyday_dates_and_names_a_doubt() {
    let server = TestServer::start("");
    server.player("Ann", "craps --seats 1").types("5;n").finish();
    let since = |date| server.player("Ann", &format!("standings --since {date} --csv")).finish();
    let counts = |date| since(date).shows("rank,name").output.contains("Ann");
    assert_eq!(["Yesterday", "1 Sep 2020", "25/12/2020"].map(counts), [true; 3]);
    assert_eq!(["2999/9/1", "Sep 1, 2999"].map(counts), [false; 2]);

    let doubt = "could be 1 September 2026 or 9 January 2026";
    let refused = since("1/9/2026");
    assert!(refused.status == Some(2) && refused.errors.contains(doubt), "{refused:?}");
    let typed = server.player("Ann", "").types("/standings --since 1/9/2026").finish();
    assert!(typed.output.contains(doubt), "{typed:?}");
}
