//! `pig --against`, with no server.

use std::path::Path;

use parlor_tests::{Exit, Terminal, parlor};

use super::{folder_with, holding_at};

fn play(folder: impl AsRef<Path>, arguments: &str, typed: &str) -> Exit {
    let mut command = parlor();
    command.current_dir(folder).args(["--name", "Ann"]).args(arguments.split(' '));
    Terminal::start(&mut command).types(typed).finish()
}

#[test]
fn a_program_takes_the_other_seat_and_plays_by_its_own_rule() {
    let folder = folder_with([("my_bot.c", holding_at("7"))]);
    let exit =
        play(&folder, "--draws 6,1,3,4,6,6,6,2 pig --target 20 --against my_bot.c", "r;r;r;r;r;n");
    exit.shows("my_bot [bot] holds\nAnn wins 20 to 7.");
    assert!(!exit.output.contains("To join"), "{}", exit.output);
}

#[test]
fn a_program_that_cannot_play_gets_its_remedy() {
    let folder = folder_with([("my_bot.c", holding_at(""))]);
    play(&folder, "pig --against my_bot.c", "")
        .fails_saying("my_bot.c cannot play. It does not compile on line 7");
}

#[test]
fn it_is_refused_where_there_is_no_seat_for_it() {
    for (arguments, advice) in [
        ("craps --against hold20", "--against goes with pig"),
        ("pig --computer --against hold20", "leave out --computer"),
        ("--server 127.0.0.1:1 pig --against hold20", "use bot"),
    ] {
        let exit = play(".", arguments, "");
        assert!(exit.status == Some(2) && exit.errors.contains(advice), "{exit:?}");
    }
}
