//! What the keys do.

use std::time::Duration;

use crossterm::event::Event;
use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;

use crate::commands::COMMANDS;
use crate::tests::server::TestServer;

#[tokio::test(start_paused = true)]
async fn the_first_hand_is_three_screens_from_the_start() {
    let mut ann = TestServer::rehearsing("10").await.client("").await;
    ann.sees("Play here").presses("\n").await.sees("Your name");
    ann.presses("Ann\n").await.sees("Quick play");
    ann.plays("\n\n\n").await.sees("Ann draws 10");
}

#[tokio::test(start_paused = true)]
async fn quick_play_opens_a_table_or_takes_a_free_seat() {
    let room = TestServer::with(|_| {}).await;
    let (mut ann, mut ben) = (room.player("Ann", "").await, room.player("Ben", "").await);
    ann.presses("\n").await.sees("1 of 4 seated");
    ben.presses("\n").await.sees("2 of 4 seated");
}

#[tokio::test(start_paused = true)]
async fn enter_repeats_the_last_bet_as_far_as_the_bank_allows() {
    let room = TestServer::rehearsing("10,10,11,10,10,11").await;
    let mut ann = room.player("Ann", "twentyone --seats 1").await;
    ann.plays("20\n7.50\nyyy").await.sees("Enter bet $7.50");
    ann.plays("\nyyy").await.sees("Enter bet $5.00");
}

#[tokio::test(start_paused = true)]
async fn leaving_a_live_game_asks_first() {
    let mut ann = TestServer::rehearsing("6").await.player("Ann", "").await;
    ann.plays("/pig --target 50 --computer\nq").await.sees("Leave the table?");
    ann.presses("rn").await.sees("Roll or hold? (you 0, Computer 0, turn 6)");
    ann.plays("qy").await.sees("Quick play");
}

#[tokio::test(start_paused = true)]
async fn the_bell_marks_a_turn_that_comes_back_from_someone_else() {
    let room = TestServer::rehearsing("2,2,2,2,2,2,2").await;
    let mut ann = room.player("Ann", "pig --target 50").await;
    let mut ben = room.player("Ben", &format!("--no-bell {}", ann.join())).await;
    assert_eq!(ann.plays("rrh").await.bells, 1);
    assert_eq!(ben.plays("h").await.bells, 0);
    assert_eq!(ann.plays("bh").await.bells, 2);
    ben.plays("h").await;
    assert_eq!(ann.watches().await.sees("Roll or hold?").bells, 2);
}

#[tokio::test(start_paused = true)]
async fn chat_and_pasted_text_are_never_moves() {
    let mut ann =
        TestServer::rehearsing("6").await.player("Ann", "pig --target 50 --computer").await;
    let pasted = || Event::Paste("hr\x1b[2J".to_owned());
    ann.watches().await.gets(pasted()).await.presses("trh ").await.gets(pasted()).await;
    ann.presses("\n").await.sees("Ann: rh hr").sees("(you 0, Computer 0, turn 6)");
    assert!(!ann.text().contains('\x1b'));
}

#[tokio::test(start_paused = true)]
async fn the_help_scrolls_to_its_last_line_and_straight_back() {
    let last = COMMANDS.last().unwrap().does;
    let mut ann = TestServer::rehearsing("6").await.player("Ann", "twentyone").await;
    ann.presses("?").await.sees("more ↓").does_not_see(last);
    ann.presses(&"↓".repeat(30)).await.sees(last).does_not_see("more ↓");
    ann.presses("↑").await.does_not_see(last);
}

#[tokio::test(start_paused = true)]
async fn a_crowded_footer_keeps_the_help_which_has_the_other_keys() {
    let mut ann = TestServer::rehearsing("6").await.client("host --name Ann").await;
    ann.plays("/twentyone --seats 1\n1000000\n").await.sees("? rules").does_not_see("PgUp");
    ann.presses("?").await.sees("m manage").sees("PgUp scroll");
}

#[tokio::test(start_paused = true)]
async fn no_run_of_keys_breaks_the_client() {
    let keys: Vec<char> = "\n\n\n\n\n⎋⎋↑↓←→⇞\t12345yyynrhsqwtmcab?/山".chars().collect();
    for seed in 0..12 {
        let (mut rng, room) = (StdRng::seed_from_u64(seed), TestServer::with(|_| {}).await);
        let (room, solo) = (&room, &TestServer::with(|_| {}).await);
        let lines = ["host --name Ann", "--server here --name Ben --name Cy", "--solo --name Di"];
        let start = async |index: usize| [room, room, solo][index].client(lines[index]).await;
        let mut screens = [start(0).await, start(1).await, start(2).await];
        for turn in 0..300 {
            let screen = &mut screens[turn % 3];
            screen.presses(&keys.choose(&mut rng).unwrap().to_string()).await.sees("Parlor");
            if let Some(ending) = screen.session.model.take_exit() {
                ending.unwrap_or_else(|failure| panic!("seed {seed}: {failure}"));
                *screen = start(turn % 3).await;
            }
        }
    }
}

#[tokio::test(start_paused = true)]
async fn a_target_can_be_typed_into_the_form() {
    let room = TestServer::with(|_| {}).await;
    room.player("Ann", "").await.plays("275\n").await.sees("Pig to 75");
}

#[tokio::test(start_paused = true)]
async fn a_tournament_is_joined_from_a_finished_game_and_fetches_its_players() {
    let room = TestServer::rehearsing("6,6").await;
    let mut ann = room.player("Ann", "pig --target 5 --computer").await;
    let mut host = room.client("host --name Tess").await;
    host.presses("/open-tournament 50 1\n/tournament join\n").await;
    ann.watches().await.presses("j").await.sees("You are in the tournament");
    host.presses("/start-tournament\n").await;
    for _ in 0..3 {
        ann.waits(Duration::from_secs(1)).await;
    }
    ann.sees("Pig to 50");
}

#[tokio::test(start_paused = true)]
async fn start_is_offered_to_the_opener_at_once_and_to_the_others_when_it_would_be_accepted() {
    let room = TestServer::with(|_| {}).await;
    let mut ann = room.player("Ann", "craps").await;
    let mut ben = room.player("Ben", &ann.join()).await;
    ann.watches().await.sees("s start now");
    ben.waits(Duration::from_secs(29)).await.does_not_see("s start now");
    ben.waits(Duration::from_secs(1))
        .await
        .sees("s start now")
        .plays("s")
        .await
        .sees("Bet: $10.00");
}

#[tokio::test(start_paused = true)]
async fn a_bad_target_in_the_form_says_what_a_target_is() {
    let mut ann = TestServer::with(|_| {}).await.player("Ann", "").await;
    ann.plays("20\n").await.sees("The target must be a whole number").does_not_see("--target");
}

#[tokio::test(start_paused = true)]
async fn an_entrant_who_waits_is_shown_a_game_until_they_leave_it() {
    let (room, second) = (TestServer::rehearsing("2").await, std::time::Duration::from_secs(1));
    let mut host = room.client("host --name Tess").await;
    host.presses("/open-tournament 50 2\n").await;
    let mut entrants = Vec::new();
    for name in ["Ann", "Ben", "Cy", "Di", "Ed"] {
        entrants.push(room.player(name, "tournament join").await);
    }
    host.presses("/start-tournament\n").await.waits(second).await;
    let mut watchers = Vec::new();
    for mut entrant in entrants {
        let view = entrant.waits(second).await.session.model.table_view();
        watchers.extend(view.expect("each is at a table").watching.map(|_| entrant));
    }
    let [with_the_bye] = &mut watchers[..] else { panic!("one has the bye") };
    with_the_bye.sees("you have a bye").plays("/react clap\n").await.sees("lap");
    with_the_bye.plays("q").await.waits(second).await.sees("Quick play");
}
