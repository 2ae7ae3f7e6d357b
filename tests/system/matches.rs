//! TwentyOne matches, between the real programs.

use parlor_tests::{Terminal, TestServer, parlor};

use crate::history::{export, verify};

fn ann_and_ben(server: &TestServer, rounds: u16) -> [Terminal; 2] {
    let mut ann = server.player("Ann", &format!("twentyone --seats 2 --match {rounds}"));
    let ben = server.player("Ben", &format!("join {}", ann.table_code()));
    [ann, ben]
}

#[test]
fn a_match_outlasts_a_killed_server_and_a_closed_client() {
    let mut server = TestServer::start("--draws 10,10,11,10,8,10,10,11,10,8");
    let [mut ann, mut ben] = ann_and_ben(&server, 2);
    ann.types("skip;4;20;/hint;n").sees("No one sits a round out in a match. Bet $5.00 or more.");
    ann.sees("The least bet is $5.00; bet that or more.");
    ben.types("10").sees("Another card?");
    ann.sees("Hints judge hits and stands, and do not judge bets.");
    ann.sees("Ann stands on 20.");

    server.restart();
    ann.sees("Connected again.");
    ben.sees("Connected again.");
    ben.types("n").sees("Ann needs to win over $60.00 to be sure.");
    ben.kill();
    ann.types("all in;n;n").sees("Ann bets $120.00.");
    server.player("Ben", "").types("5;n;n;0").finish().shows(
        "Round 2 of 2.
         Ann leads with $120.00.
         Ann wins the match with $240.00.
         Ben is 2nd of 2 with $85.00.
         Verdict for Ben: Against the dealer, you
         You came 2nd of 2 with $85.00.",
    );
    let told = ann.finish();
    told.shows("You won the match with $240.00.");
    assert!(told.output.contains("judges hits and stands, and does not judge bets."), "{told:?}");
}

#[test]
fn a_match_with_real_draws_is_checked_ranked_replayed_and_verified() {
    let server = TestServer::start("");
    // A dealt 21 is not asked about, so the first `n` may be the one that ends it.
    let players = ann_and_ben(&server, 1).map(|mut player| {
        player.types("5;n;n");
        player
    });
    for mut player in players {
        player.finish().shows("Draws: checked.");
    }
    let history = server.player("Ann", "history").finish().output;
    assert!(history.contains("TwentyOne match of 1 round, with Ben: "), "{history}");
    server.player("Ann", "history 1").finish().shows("Round 1 of 1.\nAnn bets $5.00.\nAnn has $");
    server
        .player("Ann", "standings --by Matches")
        .finish()
        .shows("Rank\n1 \nWins-ties-losses. Ranked by matches");

    let file = server.data_folder("match.json");
    export(&server, "Ann", &file).shows("Saved.");
    verify(&file).shows("Verified: all");
}

#[test]
fn quick_in_plain_mode_neither_joins_nor_opens_a_match() {
    let server = TestServer::start("");
    let mut ann = server.player("Ann", "twentyone --match");
    let code = ann.table_code();
    server
        .player("Cy", "tables")
        .finish()
        .shows(&format!("{code}  TwentyOne match of 8 rounds  1 of 4"));
    let heading = server.player("Ben", "quick").sees("Table ");
    assert!(heading.ends_with(": TwentyOne, dealt together"), "{heading}");
}

#[test]
fn flags_that_do_not_go_together_are_wrong_usage() {
    for wrong in [
        "twentyone --match 0",
        "twentyone --match 51",
        "twentyone --match --together",
        "pig --winner-stays --computer",
        "standings --by craps",
    ] {
        let exit = Terminal::start(parlor().arg("--solo").args(wrong.split(' '))).finish();
        assert_eq!(exit.status, Some(2), "{wrong}");
    }
}
