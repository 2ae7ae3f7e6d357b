//! Nothing costly happens unwarned.

use std::time::Duration;

use super::screen::Screen;
use crate::tests::server::TestServer;

const SECOND: Duration = Duration::from_secs(1);

#[tokio::test(start_paused = true)]
async fn a_typed_command_that_forfeits_asks_first_and_says_what_it_is_for() {
    for (command, question) in
        [("/leave\n", "Leave the table? (y/n)"), ("/quit\n", "and quit? (y/n)")]
    {
        let mut ann = TestServer::rehearsing("6").await.player("Ann", "").await;
        ann.plays("/pig --target 50 --computer\n").await.plays(command).await;
        ann.sees("You forfeit this game.").sees(question).plays("n").await.sees("r roll");
        ann.plays(command).await.plays("y").await;
        assert_eq!(ann.session.model.has_exited(), command == "/quit\n");
        assert!(ann.story().contains(&"You lost by forfeit."));
    }
}

#[tokio::test(start_paused = true)]
async fn a_typed_command_that_costs_nothing_is_carried_out() {
    let mut ann = TestServer::with(|_| {}).await.player("Ann", "").await;
    ann.plays("/craps --seats 1\n/leave\n").await.sees("Quick play");
}

/// Ann has gone to a table of Pig. Ben is invited, and has since bet $10 beside Cy.
async fn invited_with_a_bet_in_play(room: &TestServer) -> [Screen; 3] {
    let mut ann = room.player("Ann", "craps").await;
    let (mut ben, mut cy) =
        (room.player("Ben", &ann.join()).await, room.player("Cy", &ann.join()).await);
    ann.plays("/invite pig\n").await;
    ben.plays("s\n").await;
    cy.watches().await;
    [ann, ben, cy]
}

#[tokio::test(start_paused = true)]
async fn following_an_invitation_with_a_bet_in_play_asks_first() {
    let room = TestServer::with(|_| {}).await;
    let [ann, mut ben, _cy] = invited_with_a_bet_in_play(&room).await;
    let code = ann.session.model.table_view().unwrap().code;
    ben.plays("a").await.sees("Your bet of $10.00 is settled without you.");
    ben.sees(&format!("Leave this table and go to {code}?")).plays("y").await.sees("Pig to 100");
}

#[tokio::test(start_paused = true)]
async fn a_warning_stays_true_and_keeps_its_keys_as_play_goes_on() {
    let room = TestServer::rehearsing("3,4").await;
    let [_ann, mut ben, mut cy] = invited_with_a_bet_in_play(&room).await;
    ben.plays("q").await.sees("settled without you");
    cy.plays("\n").await;
    ben.watches().await.sees("Nothing of yours is in play.").sees("Your turn");
    ben.plays("n").await.sees("You won $10.00. Play again?");
}

#[tokio::test(start_paused = true)]
async fn withdrawing_asks_first_once_the_tournament_has_begun() {
    let room = TestServer::rehearsing("2,2").await;
    let mut host = room.client("host --name Tess").await;
    host.presses("/open-tournament 50 2\n/tournament join\n").await;
    let mut ann = room.player("Ann", "").await;
    ann.plays("j/tournament leave\n").await.sees("You are out of the tournament.");
    // She is in mid-game when she is paired.
    ann.plays("j/pig --target 50 --computer\n").await;
    host.presses("/start-tournament\n").await.waits(SECOND).await;
    ann.plays("/tournament leave\n").await.sees("You forfeit the game that you are paired for");
    ann.sees("Withdraw from the tournament?").plays("n").await;
    host.waits(SECOND).await.sees("Waiting for Ann (");
    ann.plays("/tournament leave\ny").await;
    host.waits(SECOND).await.sees("It is over, and Tess wins!");
}
