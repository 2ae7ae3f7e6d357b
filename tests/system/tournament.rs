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
