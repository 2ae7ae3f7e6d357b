//! Who a guest is, with a key and without.

use parlor_tests::{OpenSsh, TestServer};

use super::{code_in, host};

const PIG: &str = "pig --computer --target 50";

/// Who the room takes someone for, who answers nothing.
#[track_caller]
fn name_of(computer: &OpenSsh, user: &str, options: &str) -> String {
    let mut guest = computer.piped(user, &format!("play {options}"));
    let line = guest.sees_any(&["Welcome to ", "That name is in use", "This room has a password"]);
    guest.finish();
    line.strip_prefix("Welcome")
        .and_then(|it| it.split_once(", "))
        .map_or(line.clone(), |(_, name)| name.trim_end_matches('.').to_owned())
}

fn order(server: &mut TestServer, line: &str, answer: &str) {
    server.process.types(line).sees(answer);
}

#[test]
#[ignore = "needs ssh"]
fn every_kind_of_key_is_known_again() {
    let server = host("--draws 6");
    for (user, kind) in [("Ed", "ed25519"), ("Ec", "ecdsa"), ("Rsa", "rsa")] {
        let laptop = OpenSsh::with_key(&server.address, kind);
        let table = laptop.piped(user, PIG).table_code();
        let again = laptop.piped(&user.to_lowercase(), "").finish();
        again.shows(&format!("Welcome to Parlor, {user}.\nTable {table}:"));
        assert!(!again.output.contains("With no ssh key"), "{again:?}");
    }
}

#[test]
#[ignore = "needs ssh"]
fn it_takes_the_key_and_the_user_name_together() {
    let server = host("");
    let [lab, other] = [(); 2].map(|()| OpenSsh::with_key(&server.address, "ed25519"));
    lab.on_a_screen("student", "").sees("Enter for student").presses("Ann\r").sees("Welcome");
    assert_eq!(name_of(&lab, "student", ""), "Ann");
    assert_eq!(name_of(&lab, "Ben", ""), "Ben");
    assert_eq!(name_of(&other, "student", ""), "student");
    assert!(name_of(&other, "Ben", "").starts_with("That name is in use"));

    assert_eq!(name_of(&lab, "cy7", "--name Cy"), "Cy");
    assert_eq!(name_of(&lab, "cy7", "--name Di"), "Di");
    assert_eq!(
        ["", "--name Di", "--name cy"].map(|it| name_of(&lab, "cy7", it)),
        ["Cy", "Di", "Cy"]
    );

    for name in ["Eve", "Fay"] {
        let mut copier = lab.piped("YourName", "");
        copier.types(name).finish().shows("With no ssh key\nYour name>\nWelcome");
    }
}

#[test]
#[ignore = "needs ssh"]
fn signing_out_forgetting_and_releasing_each_undo_a_key() {
    let mut server = host("");
    let lab = OpenSsh::with_key(&server.address, "ed25519");
    let comes_as =
        |name: &str| assert_eq!(name_of(&lab, "student", &format!("--name {name}")), name);
    let is_unknown = || _ = lab.on_a_screen("student", "").sees("Enter for student");

    comes_as("Ann");
    let mut ann = lab.piped("student", "");
    ann.types("/sign-out;y").exits().shows("Welcome to Parlor, Ann.\nYou have signed out");
    is_unknown();

    comes_as("Ben");
    order(&mut server, "/forget Ben;y", "Ben is forgotten.");
    is_unknown();

    comes_as("Cy");
    while !server
        .process
        .types("/release Cy")
        .sees_any(&["Cy is released", "That player"])
        .starts_with("Cy")
    {}
    is_unknown();
    comes_as("Cy");
}

#[test]
#[ignore = "needs ssh"]
fn a_code_a_pin_or_the_host_gets_a_seat_back_with_no_key() {
    let mut server = host("--draws 6");
    let lab = OpenSsh::new(&server.address);
    let mut ann = lab.piped("Ann", PIG);
    let table = format!("Table {}:", ann.table_code());
    let code = code_in(&ann.types("/code").finish().output);

    lab.piped("Ann", "").types(&format!("000000;{code}")).finish().shows(&format!(
        "PIN for Ann, or rejoin code\nThat is not the PIN\nWelcome to Parlor, Ann.\n{table}"
    ));
    server.player("Ann", &format!("--pin {code}")).finish().shows(&table);
    let mut ann = lab.piped("Ann", &format!("play --pin {code}"));
    ann.types("/pin my-own").finish().shows("Your PIN is set.");
    lab.piped("Ann", "play --pin my-own").finish().shows(&table);

    let mut ann = lab.piped("Ann", "");
    ann.types(";1").sees("Waiting for the host");
    // Her last session may not have been seen to end yet.
    while !server
        .process
        .types("/let-in")
        .sees_any(&["Let in: Ann.", "Ann, number"])
        .starts_with("Let")
    {}
    ann.sees(&table);
}

#[test]
#[ignore = "needs ssh"]
fn a_key_whose_name_has_moved_is_told_and_needs_the_code() {
    let server = host("");
    let lab = OpenSsh::with_key(&server.address, "ed25519");
    let code = code_in(&lab.piped("Cy", "").types("/code").finish().output);
    server.player("Cy", &format!("--pin {code}")).finish().shows("Welcome");
    lab.piped("Cy", "")
        .finish()
        .shows("Your name has moved to another device\nThat name is in use");
    assert_eq!(name_of(&lab, "Cy", &format!("--pin {code}")), "Cy");
    assert_eq!(name_of(&lab, "Cy", ""), "Cy");
}

#[test]
#[ignore = "needs ssh"]
fn signing_in_as_the_host_does_not_stop_the_room() {
    let mut server = host("");
    let code = server.process.types("/code").sees("Rejoin code for Teacher: ");
    let mut guest = OpenSsh::new(&server.address).piped("Teacher", "");
    guest.types(&code).sees("Welcome to Parlor, Teacher.");
    server.process.sees("Your name has moved to another device");
    guest.types("/status").finish().shows("Only the host can do that.");
    server.player("Ann", "tables").finish().shows("Welcome");
}

#[test]
#[ignore = "needs ssh"]
fn a_look_up_or_a_mistyped_table_does_not_use_up_a_name() {
    let server = host("");
    let lab = OpenSsh::new(&server.address);
    lab.piped("Ann", "tables").finish().shows("Welcome to Parlor, Ann.");
    lab.piped("Ann", "join ZZZZ").finish().fails_saying("There is no table");
    assert_eq!(name_of(&lab, "Ann", ""), "Ann");
}

#[test]
#[ignore = "needs ssh"]
fn the_host_key_is_the_same_for_every_class_and_each_has_its_own_players() {
    let mut server = host("--class Maths --password sesame");
    let laptop = OpenSsh::with_key(&server.address, "ed25519");
    assert!(name_of(&laptop, "ann", "").starts_with("This room has a password"));
    assert_eq!(name_of(&laptop, "ann", "--name Annie --password sesame"), "Annie");
    for (options, name) in [
        ("--class Physics", "ann"),
        ("", "ann"),
        ("--in-memory", "ann"),
        ("--class Maths --password sesame", "Annie"),
    ] {
        server.restart_with(&format!("host --name Teacher --max-rate 0 {options}"));
        assert_eq!(name_of(&laptop, "ann", ""), name, "{options}");
    }

    let shown = server.process.sees("Key for ssh: ");
    let mut keygen = std::process::Command::new("ssh-keygen");
    let known = keygen.arg("-lf").arg(laptop.folder().join("known_hosts")).output().unwrap().stdout;
    assert!(String::from_utf8_lossy(&known).contains(&shown), "{shown}");
}

#[test]
#[ignore = "needs ssh"]
fn a_look_up_does_not_close_the_window_that_is_playing() {
    let server = host("--draws 6,5");
    let laptop = OpenSsh::with_key(&server.address, "ed25519");
    let mut ann = laptop.piped("Ann", "pig --computer --target 10");
    ann.sees("Roll or hold?");
    laptop.piped("Ann", "standings").finish().shows("Welcome to Parlor, Ann.");
    ann.types("r;n").finish().shows("Ann wins 11 to 0.");
}
