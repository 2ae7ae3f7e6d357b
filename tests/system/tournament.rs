//! A tournament as it is typed, on a real server that is killed in the middle of a game.

use parlor_tests::TestServer;

#[test]
fn a_tournament_is_opened_joined_played_and_exported() {
    let mut server = TestServer::start("--draws 6,6");
    server.player("Ann", "tournament join").finish().fails_saying("No tournament is open");
    let mut tess = server.client("host", "--name Tess --admin");
    tess.types("/open-tournament 12").sees("Type the target and the number of rounds");
    tess.types("/open-tournament 12 99").sees("The number of rounds must be");
    tess.types("/open-tournament 12 1").sees("[tournament]: Pig to 12, 1 round: signing up.");
    let [mut ann, mut ben] = ["Ann", "=Ben"].map(|name| server.player(name, "tournament join"));
    for player in [&mut ann, &mut ben] {
        player.sees("You are in the tournament.");
    }
    tess.types("/start-tournament");
    ann.sees("[tournament]: Round 1 of 1: you play =Ben.");
    let ann_starts = !ann.sees_any(&["Ann rolls", "=Ben rolls"]).starts_with('=');

    server.restart();
    let (winner, name, loser) =
        if ann_starts { (&mut ann, "Ann", "'=Ben") } else { (&mut ben, "=Ben", "Ann") };
    winner.types("r").sees(&format!("[tournament]: It is over, and {name} wins!"));
    winner.sees("Choice> ");

    let csv = server.player("Cy", "tournament --csv").finish().output;
    let first = format!("1,{},1,1,0,0,12", name.replace('=', "'="));
    let second = format!("2,{loser},0,0,1,1,-12");
    assert_eq!(
        csv.lines().collect::<Vec<_>>(),
        ["rank,name,points,wins,losses,opponents_points,margin", &first, &second]
    );
}

#[test]
fn earlier_tournaments_are_listed_shown_and_exported() {
    let server = TestServer::start("");
    server.player("Cy", "tournament list").finish().shows("This room has had no tournament yet.");
    let mut tess = server.client("host", "--name Tess --admin");
    tess.types("/open-tournament Twenty-One 3;/tournament join").sees("You are in the tournament.");
    tess.types("/end-tournament soon").sees("Type finish or drop");
    tess.types("/end-tournament;/open-tournament pig 21 2")
        .sees("[tournament]: Pig to 21, 2 rounds");

    let list = server.player("Cy", "tournament list").finish().output;
    assert!(list.contains("Pig to 21, 2 rounds") && !list.contains("TwentyOne"), "{list}");
    server.player("Cy", "tournament 1").finish().shows("Tournament: TwentyOne matches, called off");
    let csv = server.player("Cy", "tournament 1 --csv").finish().output;
    assert_eq!(csv, "rank,name,points,wins,losses,ties,money\n");
    assert_eq!(server.player("Cy", "tournament list --csv").finish().output.lines().count(), 2);
    server.player("Cy", "tournament 3").finish().fails_saying("There is no tournament 3.");
}

#[test]
fn bots_play_a_timed_tournament_to_its_end_and_the_host_has_its_results() {
    let server = TestServer::start("");
    let mut tess = server.client("host", "--name Tess --admin");
    tess.types("/open-tournament 20 10min")
        .sees("[tournament]: Pig to 20, 10 minutes: signing up.");
    let mut bots = ["Ann", "Ben"].map(|name| server.player(name, "bot hold10 --tournament"));
    bots.iter_mut().for_each(|bot| _ = bot.sees("You are in the tournament."));
    tess.types("/start-tournament");
    bots[0].sees_any(&["[tournament]: You win. Finding", "[tournament]: You lose. Finding"]);
    tess.types("/end-tournament finish").sees("[tournament]: It is over");
    bots.into_iter().for_each(|mut bot| assert_eq!(bot.exits().status, Some(0)));

    let csv = server.player("Cy", "tournament --csv").finish().output;
    let rows = Vec::from_iter(csv.lines());
    assert_eq!((rows[0], rows.len()), ("rank,name,points,wins,losses,ties,scored", 3));
}

#[test]
fn a_look_up_that_never_gets_into_the_room_fails() {
    let server = TestServer::start("--password sesame");
    for command in ["tournament --csv", "tournament list", "standings --csv", "history", "tables"] {
        let exit = server.player("Ann", command).finish();
        assert_eq!(exit.status, Some(1), "{exit:?}");
        assert!(exit.errors.ends_with("give it with --password.\n"), "{exit:?}");
    }
    server.client("Ben", "--password sesame tables").finish().fails_saying("with --name");
    server.player("Ann", "--password sesame tables").finish().shows("Welcome");
}

#[test]
fn a_bot_withdraws_from_a_tournament_that_it_cannot_play() {
    for (kind, why) in [("twentyone 3", "Bots play only Pig"), ("300 5min", "targets up to 200")] {
        let server = TestServer::start("");
        let mut tess = server.client("host", "--name Tess --admin");
        tess.types(&format!("/open-tournament {kind}")).sees("[tournament]");
        server.client("Ann", "bot hold10 --tournament").exits().fails_saying(why);
        let exit = tess.types("/tournament").finish();
        assert!(exit.output.contains("Tournament: ") && !exit.output.contains("[bot]"));
    }
}
