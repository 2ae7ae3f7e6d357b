//! `parlor bot`: a program takes a seat.

use parlor_tests::TestServer;

#[test]
fn a_bot_is_marked_everywhere_and_plays_one_visitor_after_another() {
    let server = TestServer::start("--draws 6,5,1,4,5");
    let mut bot = server.client("Ann", "bot hold10 --target 20");
    let code = bot.table_code();
    assert!(server.player("Ben", "tables").finish().shows(&code).output.contains("hold10 [bot]"));

    let mut ben = server.player("Ben", &format!("join {code}"));
    ben.sees("hold10 [bot] holds: score 11.");
    ben.sees("hold10 [bot] rolls 5: turn total 9.");
    ben.types("/leave").exits().shows("");

    let next = bot.table_code();
    assert_ne!(next, code);
    server.player("Cat", &format!("join {next}")).sees("hold10 [bot] rolls 6");
}

#[test]
fn two_bots_get_names_of_their_own_and_stop_after_one_game() {
    let server = TestServer::start("");
    server.player("Ann", "tables").finish().shows("");
    let mut first = server.client("Ann", "bot perfect --target 12");
    let join = format!("bot perfect --target 9 --join {}", first.table_code());
    server
        .client("Ann", &join)
        .exits()
        .shows("Welcome to\nperfect 2 [bot] sits down.\nReview of perfect 2 [bot]'s game");

    // A bot is not ranked among people, and does not take the person's remembered name.
    let standings = server.client("Ann", "standings").finish();
    standings.shows("-     perfect 2 [bot]  -\n-     perfect [bot]    -");
    assert!(server.client("Ann", "").finish().output.contains(", Ann."));
}

#[test]
fn a_bot_rides_out_a_restart_and_plays_again_with_a_person() {
    let mut server = TestServer::start("--draws 1,6,6,1,1,3");
    let mut bot = server.player("Robo", "bot hold20 --target 10");
    let mut ben = server.player("Ben", &format!("join {}", bot.table_code()));
    ben.sees("Roll or hold? (you 0, Robo [bot] 0, turn 6)");
    server.restart();
    ben.sees("Connected again.");
    ben.types("r;y").sees("Robo [bot] plays on.");
    ben.sees("-- Game 2 --");
}

#[test]
fn a_bot_that_cannot_play_says_why() {
    let server = TestServer::start("--password sesame");
    let bot = |options: &str| server.client("Ann", &format!("bot {options}")).exits();
    bot("no-such-program --target 9").fails_saying("no-such-program cannot play");
    bot("hold20 --target 201").fails_saying("up to 200");
    bot("hold20 --target 9").fails_saying("--password");
    bot("hold20 --target 9 --password sesame --join KQ7M").fails_saying("no table KQ7M");
    bot("hold20 --target 9 --password sesame --name Dealer").fails_saying("--name");

    let mut ben = server.player("Ben", "--password sesame craps");
    let join = format!("hold20 --target 9 --password sesame --join {}", ben.table_code());
    bot(&join).fails_saying("only Pig");
    ben.sees("hold20 [bot] gets up");
}

#[test]
fn a_bot_plays_in_a_tournament_until_it_ends() {
    let server = TestServer::start("--draws 6,6");
    let entrant = |name| server.client("Ann", &format!("bot {name} --target 9 --tournament"));
    entrant("hold10").exits().fails_saying("tournament");

    let mut tess = server.client("host", "--name Tess --admin");
    tess.types("/open-tournament 12 1").sees("[tournament]");
    let mut bots = ["hold10", "perfect"].map(entrant);
    for bot in &mut bots {
        bot.sees("You are in the tournament.");
    }
    tess.types("/start-tournament");
    for bot in &mut bots {
        assert!(bot.exits().shows("Table \nReview of").output.contains("[bot] wins 12 to 0."));
    }
}
