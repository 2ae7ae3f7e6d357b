//! Series and queues at Pig, between the real programs.

use parlor_tests::{Terminal, TestServer, parlor};

#[test]
fn a_series_is_right_for_someone_who_comes_back_to_a_restarted_server() {
    let mut server = TestServer::start("--draws 6,6,6,6");
    let mut ann = server.player("Ann", "pig --target 5");
    let mut ben = server.player("Ben", &format!("join {}", ann.table_code()));
    ann.types("y;y");
    ben.types("y;y").sees("Series: Ann 1, Ben 1.");
    ben.sees("Series: Ann 2, Ben 1.");
    drop([ann, ben]);

    server.restart();
    let [mut ann, mut ben] = ["Ann", "Ben"].map(|name| server.player(name, ""));
    ann.types("y");
    ben.types("y").sees("Ben wins 6 to 0.");
    assert_eq!(ben.next_line().unwrap(), "Series: Ann 2, Ben 2.");
}

#[test]
fn the_queue_is_joined_by_code_moves_up_and_outlasts_a_killed_server() {
    let mut server = TestServer::start("--draws 6,6");
    let mut ann = server.player("Ann", "pig --target 5 --winner-stays");
    let join = format!("join {}", ann.table_code());
    let mut ben = server.player("Ben", &join);
    ben.sees("Streak: Ann has won 1 game.");
    let mut cat = server.player("Cat", &join);
    cat.sees("You are number 1 in the queue.");
    let mut dan = server.player("Dan", &join);
    dan.sees("You are number 2 in the queue.");
    dan.types("/say Me next");
    ann.sees("[chat] Dan: Me next");

    server.restart();
    for player in [&mut ann, &mut ben, &mut cat, &mut dan] {
        player.sees("Connected again.");
    }
    dan.sees("You are number 2 in the queue.");
    ann.types("y");
    ben.types("y").sees("You are number 2 in the queue.");
    dan.sees("You are number 1 in the queue.");
    cat.sees("Cat wins 6 to 0.");
    dan.types("/leave").exits().shows("Dan leaves the queue.");
    ben.sees("You are number 1 in the queue.");
}

#[test]
fn four_at_one_keyboard_take_turns_and_stop_together() {
    let options = "--solo --name Ann --name Ben --name Cat --name Dan --draws 6,6,6 pig --target 5 --winner-stays";
    let exit = Terminal::start(parlor().args(options.split(' '))).types("y;n").finish();
    exit.shows(
        "Ann wins 6 to 0.\nBen goes to the back of the queue.\nCat wins 6 to 0.\nThe table closes.",
    );
    assert!(!exit.output.contains("Game 3"), "{exit:?}");
}
