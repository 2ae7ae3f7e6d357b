//! Watching, talking and inviting, as they are typed.

use parlor_tests::{Terminal, TestServer};

/// Ann opens a table with `command`, and Ben joins it.
fn pair(server: &TestServer, command: &str) -> (Terminal, Terminal, String) {
    let mut ann = server.player("Ann", command);
    let code = ann.table_code();
    let mut ben = server.player("Ben", &format!("join {code}"));
    ben.table_code();
    ann.sees("Ben sits down.");
    (ann, ben, code)
}

#[test]
fn a_watcher_talks_and_then_sits_down() {
    let server = TestServer::start("--draws 3,4");
    let mut ann = server.player("Ann", "craps --seats 2");
    let mut ben = server.player("Ben", &format!("watch {}", ann.table_code()));
    ben.types("/say May I?;/sit;5;n");
    ann.types("5;n").finish().shows("[chat] Ben: May I?\nBen sits down.");
    ben.finish().shows("You are watching.\nBen sits down.\nBen leaves. Net: +$5.00.");
}

#[test]
fn a_watcher_is_done_when_the_table_is() {
    let server = TestServer::start("--draws 3,4");
    let mut ann = server.player("Ann", "craps --seats 1");
    let mut ben = server.player("Ben", &format!("watch {}", ann.table_code()));
    ben.types("/sit").sees("Table ");
    ben.sees("You are watching.");
    assert!(ben.sees("Table ").contains("is full"));
    ann.types("5;n");
    ben.exits().shows("Ann wins $5.00.\nThe table closes.");
}

#[test]
fn ignoring_hides_one_persons_chat_until_it_is_undone() {
    let server = TestServer::start("");
    let (mut ann, mut ben) = (server.player("Ann", ""), server.player("Ben", ""));
    ben.sees("Welcome");
    ann.types("/ignore BEN").sees("You no longer see");
    ben.types("/say one").sees("[chat] Ben: one");
    ann.types("/say two;/ignore ben").sees("You see what");
    ben.types("/say three");
    ann.sees("[chat] Ben: three");
    assert!(!ann.finish().shows("[chat] Ann: two").output.contains("Ben: one"));
}

#[test]
fn chat_past_its_limits_is_explained() {
    let server = TestServer::start("");
    let typed = format!("/say;/say {};0", "a".repeat(301));
    let ann = server.player("Ann", "").types(&typed).finish();
    assert!(ann.shows("Type what to say\nGoodbye.").output.contains("300"), "{}", ann.output);
    assert!(!ann.output.contains("[chat]"));
}

#[test]
fn an_invitation_is_a_question_when_the_old_table_closes() {
    let server = TestServer::start("--draws 6,6");
    let (mut ann, mut ben, _) = pair(&server, "pig --target 10");
    ann.types("r").sees("Ann wins 12 to 0.");
    ann.types("/invite craps;5;n");
    ben.sees("Join Craps at table");
    ben.types("y;5;n").finish().shows("Ben bets $5.00.\nBen leaves.");
    ann.finish().shows("Ben sits down.\nAnn leaves.");
}

#[test]
fn the_password_can_come_from_the_environment() {
    let server = TestServer::start("--password sesame");
    let enter = |password| {
        let mut command = server.command(&server.address, "Ann", "--name Ann tables");
        Terminal::start(command.env("PARLOR_PASSWORD", password)).finish()
    };
    enter("barley").fails_saying("not the room's password");
    enter("sesame").shows("Welcome");
}

#[test]
fn a_reaction_is_a_line_with_the_name_and_the_word_unless_its_sender_is_hidden() {
    let server = TestServer::start("");
    let (mut ann, mut ben, _) = pair(&server, "craps");
    ben.types("/react boo").sees("The reactions are clap, wow, laugh, groan, luck, fire.");
    ben.types("/react CLAP");
    ann.sees("[reaction] Ben: clap");
    ann.types("/ignore Ben").sees("You no longer see");
    ben.types("/react groan").sees("[reaction] Ben: groan");
    assert!(
        !ann.types("/react wow;/quit")
            .finish()
            .shows("[reaction] Ann: wow")
            .output
            .contains("groan")
    );
}

#[test]
fn a_face_is_chosen_by_either_word_or_both_and_prints_nothing_for_others() {
    let server = TestServer::start("");
    let (mut ann, mut ben) = (server.player("Ann", ""), server.player("Ben", ""));
    ben.sees("Welcome");
    ann.types("/face Fox, blue;/face owl;/face;/face wombat;0").finish().shows(
        "Your face is now the blue fox.\nYour face is now the blue owl.\n\
         Your face is now the purple cat.\nThe colours are red,",
    );
    assert!(!ben.types("/who;0").finish().output.contains("face"));
}

#[test]
fn whoever_invited_is_told_of_a_no() {
    let server = TestServer::start("--draws 6,6");
    let (mut ann, mut ben, _) = pair(&server, "pig --target 10");
    ann.types("r;/invite craps").sees("Waiting: 1 of 2");
    ben.sees("Join Craps at table");
    ben.types("n");
    ann.sees("Ben says no to the invitation.");
}
