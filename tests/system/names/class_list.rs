//! `parlor class-list`, and what follows from a list.

use std::fs;

use parlor_tests::{Exit, TestServer};

use crate::forgetting::files_with;

const LIST: &str = "Period 3;;\n\nSurname;First name;Email\nGarcía;José;j@x.org\nLee;Ann;\nSmith;Emma;\n\
    Stone;Emma;\nQuirke;Ben;\nZywiec;Ola;\n";

fn set_list(server: &TestServer, bytes: impl AsRef<[u8]>, options: &str) -> Exit {
    let file = server.data_folder("list.csv");
    fs::write(&file, bytes).expect("the file can be written");
    let words = ["class-list", file.to_str().expect("the path is text")];
    server.on_the_host(words.into_iter().chain(options.split_whitespace())).finish()
}

#[test]
fn students_are_linked_by_their_names_and_the_host_links_the_rest() {
    let mut server = TestServer::host("--class Maths");
    let mut jose = server.player("JOSE", "");
    jose.sees("Choice>");
    let shown = set_list(&server, LIST, "--class maths");
    assert!(shown.output.contains("\n  José García\n  Ann Lee\n"), "{shown:?}");
    shown.shows(
        "Class: Maths\nPassed over: \"Period 3\".\n\
         The class list has 6 students. Linked to a player so far: 1.",
    );
    let mut others = ["ann", "Emma", "Zed"].map(|name| server.player(name, ""));
    others.iter_mut().for_each(|it| _ = it.sees("Choice>"));
    server.process.types("/missing").sees("2 of 6 students here.");
    assert_eq!(server.process.sees("Missing: "), "Emma Smith, Emma Stone, Ben Quirke, Ola Zywiec.");
    assert!(
        ["Emma, Zed.", "Zed, Emma."]
            .contains(&&*server.process.sees("Here, and not on the list: "))
    );

    server.process.types("/link Emma > emma").sees("The class list has no one free who fits emma.");
    server
        .process
        .types("/link Emma > Emma St;/link Zed Ben")
        .sees("Zed is Ben Quirke on the class list.");
    set_list(&server, "Ben Quirke\nAnn Lee\nOla Zywiec\nEmma Stone", "--class Maths")
        .shows("The class list has 4 students. Linked to a player so far: 3.");
    // Her whole name does not make a second player of her.
    server.client("home", "").types("Ann Lee").finish().shows("That name is in use here.");
    for student in others.iter_mut().chain([&mut jose]) {
        let seen = student.types("/who;/missing;/standings").finish().output;
        assert!(
            seen.contains("Only the host") && !seen.contains("Quirke") && !seen.contains("Lee"),
            "{seen}"
        );
    }
}

#[test]
fn forgetting_takes_a_student_off_the_list_whether_or_not_they_have_come() {
    let mut server = TestServer::host("");
    set_list(&server, LIST, "--class Maths").shows("Class: Maths (new)");
    server.restart_with("host --name Teacher --class Maths");
    server.player("Ben", "").finish();
    let is_stored = |server: &TestServer, name: &str| {
        !files_with(&server.data_folder("host/classes"), &[name.into()]).is_empty()
    };
    for (typed, surname) in [("Ben", "Quirke"), ("ola zywiec", "Zywiec")] {
        assert!(is_stored(&server, surname));
        server
            .process
            .types(&format!("/forget {typed}"))
            .sees_any(&["Ben is forgotten.", "Ola Zywiec is forgotten."]);
        assert!(!is_stored(&server, surname));
    }
    server.process.types("/missing").sees("0 of 4 students here.");
}

#[test]
fn a_file_that_is_no_list_says_why_and_changes_nothing() {
    let server = TestServer::start("");
    let utf_16: Vec<u8> =
        "\u{feff}Name\r\nZoë Lee".encode_utf16().flat_map(u16::to_le_bytes).collect();
    set_list(&server, utf_16, "--class Art").shows("The class list has 1 student.");
    for (bytes, reason) in [
        (&b"Zo\xeb Lee"[..], "Save it as CSV UTF-8"),
        (b"PK\x03\x04\0\0", "is a workbook"),
        (b"\n\n", "No names were found"),
        (&vec![b'x'; 2 << 20], "is over 1 MiB"),
    ] {
        set_list(&server, bytes, "--class Maths").fails_saying(reason);
    }
    assert_eq!(set_list(&server, "Ann", "").status, Some(2));
    assert!(!server.on_the_host(["results"]).finish().output.contains("Maths"));
}

#[test]
fn the_word_filter_stops_no_name_on_it() {
    let server = TestServer::start("--class P3");
    server.player("Dick", "tables").finish().fails_saying("word filter");
    set_list(&server, "Dick Smith\nAnn Lee", "--class P3");
    server.player("BigDick", "tables").finish().fails_saying("word filter");
    server.player("Dick", "tables").finish().shows("Welcome to P3, Dick.");
    server
        .player("Ann", "")
        .types("/say well played Dick")
        .finish()
        .shows("[chat] Ann: well played Dick");
}
