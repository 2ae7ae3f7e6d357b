//! Every ending says how it ended, and what is offered then works.

use crate::tests::server::TestServer;

#[tokio::test(start_paused = true)]
async fn someone_who_has_lost_everything_alone_is_offered_a_new_table_and_no_rebuy() {
    let mut ann = TestServer::rehearsing("5,10,10").await.player("Ann", "").await;
    ann.plays("/twentyone --seats 1\n20\n20\nn").await.sees("You lost $20.00.");
    ann.does_not_see("rebuy").plays(" ").await.sees("You ran out of money, $20.00 down.");
    ann.sees("p play again").plays("p").await.sees("TwentyOne").sees("Starting money");
}

#[tokio::test(start_paused = true)]
async fn someone_who_is_broke_in_company_is_told_how_to_rebuy() {
    let room = TestServer::rehearsing("5,10,10").await;
    let mut ann = room.player("Ann", "twentyone --seats 2").await;
    let mut ben = room.player("Ben", &ann.join()).await;
    ben.plays("\n").await;
    ann.plays("20\n20\nn").await.sees("/rebuy brings more").plays("r").await.sees("Starting money");
}

#[tokio::test(start_paused = true)]
async fn a_leaver_is_promised_the_result_of_a_bet_and_then_given_it() {
    let room = TestServer::rehearsing("3,4").await;
    let mut ann = room.player("Ann", "").await;
    ann.plays("/craps --seats 2\n").await;
    let mut ben = room.player("Ben", &ann.join()).await;
    ann.plays("5\nqy").await.sees("You left $5.00 in play. The result will follow.");
    ben.plays("\n").await;
    ann.watches()
        .await
        .sees("won $5.00.")
        .sees("You finished $5.00 ahead.")
        .does_not_see("will follow");
}

#[tokio::test(start_paused = true)]
async fn people_who_share_a_keyboard_are_each_told_by_name() {
    let mut both =
        TestServer::rehearsing("6").await.client("--server here --name Ann --name Ben").await;
    both.plays("/pig --target 5\nn").await.sees("Ann won 6 to 0. Ben lost 0 to 6.");
}

#[tokio::test(start_paused = true)]
async fn no_verdict_is_given_while_a_bet_is_still_in_play() {
    let room = TestServer::rehearsing("1,1").await;
    let mut ann = room.player("Ann", "").await;
    ann.plays("/craps --seats 2\n").await;
    let mut ben = room.player("Ben", &ann.join()).await;
    ann.plays("5\n").await;
    ben.plays("\n").await.plays("y").await;
    ann.watches().await.sees("YOU LOSE $5").sees("Ben wants another. Play again?");
    ann.plays("y50\nqy").await;
    ann.sees("You left $50.00 in play.").does_not_see("Verdict").does_not_see("bad luck");
}

#[tokio::test(start_paused = true)]
async fn an_invitation_cuts_short_a_watchers_last_look_at_a_table() {
    for keys in ["5", "n5"] {
        let room = TestServer::rehearsing("6").await;
        let mut ann = room.player("Ann", "").await;
        ann.presses("/pig --target 5\n").await;
        let mut ben = room.player("Ben", &ann.join()).await;
        let mut cy = room.player("Cy", &ann.join().replace("join", "watch")).await;
        ann.watches().await;
        ben.watches().await;
        cy.watches().await;
        ann.plays(keys).await;
        cy.watches().await.sees("Join Craps at table").presses("y").await.sees("2 of 3 seated");
    }
}

#[tokio::test(start_paused = true)]
async fn someone_whose_rival_has_declined_goes_on_to_another_game_with_one_key() {
    let room = TestServer::rehearsing("6").await;
    let mut ann = room.player("Ann", "pig --target 5").await;
    let mut ben = room.player("Ben", "").await;
    ben.presses(&format!("/{}\n", ann.join())).await;
    ann.watches().await;
    ben.plays("n").await;
    ann.watches().await.sees("any key go on").plays("5").await.sees("1 of 2 seated");
    ben.watches().await.sees("Ann invites you to Craps");
}
