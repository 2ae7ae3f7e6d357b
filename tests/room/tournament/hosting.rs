//! What the host's orders do to a tournament.

use parlor_protocol::{EarlyEnd, EntrantState, Order, Refusal, Reply, Request, TournamentReport};
use parlor_tests::TestClient;

use super::setting_up::*;
use crate::seconds_pass;

#[tokio::test(start_paused = true)]
async fn a_game_that_the_host_closes_is_played_again_and_anyone_can_watch() {
    let (_server, mut host, mut players) = started(at_pig(1), ["Ann", "Ben"]).await;
    players[0].is_asked().await;
    let code = players[0].table().code;
    host.does(Request::Watch(code)).await;
    orders(&mut host, Order::CloseTable(code)).await;
    let end = play_until(&mut players, is_finished).await;
    assert!(end.places[0].margin > 0, "{end:?}");
}

#[tokio::test(start_paused = true)]
async fn each_step_out_of_order_is_refused() {
    let (server, mut host) = server_with_host_key(in_memory()).await;
    let mut ann = server.client("Ann").await;
    let start = || Request::Order(Order::StartTournament);
    assert_eq!(ann.request(Request::Tournament).await, Reply::TournamentReport(None));
    assert_eq!(ann.is_refused(Request::SignUp(true)).await, Refusal::NoTournament);
    assert_eq!(ann.is_refused(Request::Order(at_pig(3))).await, Refusal::NotHost);
    assert_eq!(host.is_refused(start()).await, Refusal::NoTournament);

    orders(&mut host, at_pig(3)).await;
    ann.receives("[tournament]: Pig to 30, 3 rounds: signing up.").await;
    assert_eq!(host.is_refused(Request::Order(at_pig(3))).await, Refusal::TournamentUnderWay);
    for entering in [true, true, false, false, true] {
        ann.does(Request::SignUp(entering)).await;
        assert_eq!(report(&mut ann).await.entrants().count(), usize::from(entering));
    }
    assert_eq!(host.is_refused(start()).await, Refusal::TooFewEntrants);

    orders(&mut host, Order::EndTournament).await;
    assert_eq!(ann.is_refused(Request::SignUp(true)).await, Refusal::NoTournament);
    orders(&mut host, at_pig(2)).await;
    assert_eq!(report(&mut ann).await.entrants().count(), 0);
}

/// Five players, in round 2 of 5. One has a bye, one game is over, and the other is under way.
async fn in_the_middle_of_round_2(players: &mut [TestClient]) -> TournamentReport {
    let after_one = play_until(players, |it| it.interval.is_some()).await;
    seconds_pass(11).await;
    for player in players.iter_mut() {
        player.catch_up().await;
    }
    let leaver = players.iter_mut().find(|it| it.seat().is_some()).expect("the round has begun");
    leaver.does(Request::Leave(leaver.table().code)).await;
    seconds_pass(1).await;
    after_one
}

fn points(report: &TournamentReport) -> Vec<(String, u16)> {
    report.places.iter().map(|it| (it.player.to_string(), it.points)).collect()
}

#[tokio::test(start_paused = true)]
async fn a_round_that_is_under_way_counts_whole_or_not_at_all() {
    for finishes in [false, true] {
        let names = ["Ann", "Ben", "Cy", "Di", "Ed"];
        let (_server, mut host, mut players) = started(at_pig(5), names).await;
        let after_one = in_the_middle_of_round_2(&mut players).await;
        let before = report(&mut host).await;
        assert_eq!(
            orders(&mut host, Order::EndTournamentEarly(EarlyEnd::Ask)).await,
            "Round 2 is under way. Games still going: 1. Choose how to end:\n\
             /end-tournament finish lets them finish. Rounds 1 to 2 count.\n\
             /end-tournament drop ends it now, without this round's results or bye. Round 1 counts."
        );
        assert_eq!(report(&mut host).await, before);

        let finish = Order::EndTournamentEarly(EarlyEnd::FinishRound);
        orders(&mut host, if finishes { finish } else { Order::EndTournament }).await;
        let news = if finishes { "[host]: This round is" } else { "[host]: Round 2 is dropped" };
        players[0].receives(news).await;
        let end = play_until(&mut players, is_finished).await;
        let total: u16 = end.places.iter().map(|it| it.points).sum();
        assert_eq!((end.info.round, total), if finishes { (2, 6) } else { (1, 3) });
        assert_eq!(points(&end) == points(&after_one), !finishes);
    }
}

#[tokio::test(start_paused = true)]
async fn between_rounds_there_is_nothing_to_choose() {
    let (_server, mut host, mut players) = started(at_pig(5), ["Ann", "Ben"]).await;
    play_until(&mut players, |it| it.interval.is_some()).await;
    let told = orders(&mut host, Order::EndTournamentEarly(EarlyEnd::Ask)).await;
    assert_eq!(told, "The tournament has ended. Round 1 counts.");
    assert!(is_finished(&report(&mut host).await));
}

#[tokio::test(start_paused = true)]
async fn a_ban_gives_the_rival_a_bye_and_no_one_is_paired_with_the_banned_again() {
    let (_server, mut host, players) = started(at_pig(2), ["Ann", "Ben", "Cy", "Di"]).await;
    let [mut ann, mut others @ ..] = players;
    ann.is_asked().await;
    let told = orders(&mut host, Order::Ban { name: name("Ann"), banned: true }).await;
    assert!(
        told.contains("Ann is out of the tournament. Their rival has a bye, which is worth a win.")
    );
    let restore = Order::RemoveEntrant { name: name("Ann"), removed: false };
    assert!(orders(&mut host, restore).await.contains("/unban them first"));

    let after_one = play_until(&mut others, |it| it.interval.is_some()).await;
    assert_eq!(Vec::from_iter(after_one.places.iter().map(|it| it.points)), [1, 1, 0]);
    assert_eq!(after_one.places.iter().map(|it| it.byes).sum::<u16>(), 1);
    let second = play_until(&mut others, |it| it.info.round == 2).await;
    let states = second.pairings.iter().flat_map(|it| &it.players).map(|(_, state)| state);
    assert_eq!(states.clone().count(), 3);
    assert!(states.into_iter().all(|it| matches!(it, EntrantState::Present | EntrantState::Bye)));
}

#[tokio::test(start_paused = true)]
async fn a_match_goes_on_without_an_entrant_who_is_removed_and_can_be_let_back_in() {
    let (_server, mut host, mut players) = started(at_matches(2), ["Ann", "Ben", "Cy", "Di"]).await;
    let remove = |who, removed| Order::RemoveEntrant { name: name(who), removed };
    let refusal = host.is_refused(Request::Order(remove("Tess", true))).await;
    assert_eq!(refusal, Refusal::NotAnEntrant { name: name("Tess") });
    players[0].is_asked().await;
    orders(&mut host, remove("Ann", true)).await;
    players[0].receives("[tournament]: The host has taken you out of this tournament.").await;
    assert_eq!(players[0].is_refused(Request::SignUp(true)).await, Refusal::RemovedFromTournament);
    assert_eq!(players[0].seat(), None);
    assert_eq!(players[0].is_refused(Request::Review).await, Refusal::NothingToReview);

    let after_one = play_until(&mut players, |it| it.interval.is_some()).await;
    assert_eq!(after_one.places.len(), 3);
    assert_eq!(after_one.places.iter().map(|it| it.points).sum::<u16>(), 12 + 8 + 4);
    orders(&mut host, remove("Ann", false)).await;
    assert!(!place(&play_until(&mut players, is_finished).await, "Ann").games.is_empty());
}

#[tokio::test(start_paused = true)]
async fn a_new_name_reaches_the_pairing_at_once() {
    let (_server, mut host, [mut ann, ben]) = started(at_pig(1), ["Ann", "Rude"]).await;
    drop(ben);
    seconds_pass(1).await;
    orders(&mut host, Order::Rename { name: name("Rude"), to: name("Ben") }).await;
    assert!(sentence(&mut ann).await.starts_with("Round 1 of 1: you play Ben. Waiting for Ben"));
}

#[tokio::test(start_paused = true)]
async fn ending_now_stops_the_games_so_that_forgetting_a_player_gives_no_one_a_win() {
    for opening in [at_pig(2), timed(5)] {
        let (_server, mut host, [mut ann, _ben]) = started(opening, ["Ann", "Ben"]).await;
        ann.is_asked().await;
        orders(&mut host, Order::EndTournament).await;
        orders(&mut host, Order::Forget(name("Ben"))).await;
        ann.receives("The game is cut short, and does not count.").await;
        let reply = ann.request(Request::History { before: None }).await;
        assert!(matches!(&reply, Reply::History(page) if page.items.is_empty()), "{reply:?}");
    }
}
