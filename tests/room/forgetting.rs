//! What a room shows once the host has forgotten a player. The files are searched in `system`.

use parlor_protocol::{Entry, Goodbye, Intent, Order, Refusal, Reply, Request};
use parlor_rules::verify;
use parlor_tests::games::{a_match, craps, pig, winner_stays};
use parlor_tests::strategy::Steady;
use parlor_tests::{InProcessServer, TestClient, entry};

use crate::admin::{KEY, host, name, order, refusal};
use crate::chat::say;
use crate::failing::Failing;
use crate::history::{forfeit, history, record, standings};
use crate::moderation::chat_on_screen;
use crate::seconds_pass;

const STEADY: Steady = Steady { hold_at: 10, plays_again: false };

async fn room() -> InProcessServer {
    InProcessServer::with_config(|config| config.host_key = Some(KEY)).await
}

async fn forget(server: &InProcessServer, who: &str) {
    let report = order(server, Order::Forget(name(who))).await;
    assert_eq!(report, format!("{who} is forgotten. Others' games show them as Former player."));
}

async fn play_out(players: &mut [TestClient]) {
    let mut has_moved = true;
    while std::mem::take(&mut has_moved) {
        for player in players.iter_mut() {
            player.catch_up().await;
            has_moved |= player.moves_if_asked(STEADY).await;
        }
    }
}

/// A player's history and all its records, each of which has to verify.
async fn verified_games(player: &mut TestClient) -> String {
    let mut all = String::new();
    for played in history(player, None).await.items {
        let record = record(player, played.result.round).await;
        assert_eq!(verify(&record), Ok(()), "{:?}", played.result);
        all += &format!(
            "{}\n{}\n",
            parlor_view::describe_result(&played.result, played.result.game),
            serde_json::json!(record)
        );
    }
    all
}

#[tokio::test(start_paused = true)]
async fn opponents_games_verify_with_none_of_the_names_that_the_player_had() {
    let server = room().await;
    let mut called = "Emma";
    for (game, next) in [(pig(20), "Emmy"), (craps(2), "Emmie"), (a_match(2, 2), "Emmeline")] {
        let mut players = server.table(game, ["Ben", "Emma"]).await;
        players[0].moves_if_asked(STEADY).await;
        order(&server, Order::Rename { name: name(called), to: name(next) }).await;
        called = next;
        play_out(&mut players).await;
    }
    let mut ben = server.client("Ben").await;
    let games = verified_games(&mut ben).await;
    assert_eq!((games.matches(", with Emmeline").count(), games.contains("Emmie")), (3, false));
    let wins_before =
        standings(&mut ben, 0).await.items.into_iter().find(|it| it.player.name == name("Ben"));

    forget(&server, called).await;
    let games = verified_games(&mut ben).await;
    assert_eq!((games.matches(", with Former player").count(), games.contains("Emm")), (3, false));
    let [only] = &standings(&mut ben, 0).await.items[..] else { panic!("one is left") };
    assert_eq!(only.tallies, wins_before.unwrap().tallies);
}

#[tokio::test(start_paused = true)]
async fn someone_else_who_had_the_name_at_another_table_keeps_it() {
    let server = room().await;
    forfeit(&server, "Ben", "Emma").await;
    order(&server, Order::Rename { name: name("Emma"), to: name("Em") }).await;
    let (mut ben, mut other) = (server.client("Ben").await, server.client("Cy").await);
    order(&server, Order::Rename { name: name("Cy"), to: name("Emma") }).await;
    other.does(Request::Join(ben.opens(pig(20)).await)).await;
    let mut players = [ben, other];
    play_out(&mut players).await;

    let mut company = async || {
        let results = history(&mut players[0], None).await.items;
        Vec::from_iter(results.iter().map(|it| it.result.company[0].to_string()))
    };
    assert_eq!(company().await, ["Emma", "Em"]);
    forget(&server, "Em").await;
    assert_eq!(company().await, ["Emma", "Former player"]);
}

#[tokio::test(start_paused = true)]
async fn an_open_table_forgets_a_player_who_is_at_it_or_has_left_it() {
    for has_left in [false, true] {
        for game in [a_match(3, 3), craps(3), winner_stays(20)] {
            let server = room().await;
            let [mut ann, ben, mut emma] = server.table(game, ["Ann", "Ben", "Emma"]).await;
            let code = ann.table().code;
            ann.catch_up().await;
            ann.moves_if_asked(STEADY).await;
            if has_left {
                emma.does(Request::Leave(code)).await;
            }
            forget(&server, "Emma").await;
            assert_eq!(emma.is_disconnected().await.pop(), Some(Goodbye::Forgotten.to_string()));

            let mut cy = server.client("Cy").await;
            cy.does(Request::Watch(code)).await;
            let mut players = [ann, ben];
            play_out(&mut players).await;
            let seen = format!("{:?}{}", cy.messages, verified_games(&mut players[0]).await);
            assert!(seen.contains("commitment") && !seen.contains("Emma"), "{game}: {seen}");
        }
    }
}

#[tokio::test(start_paused = true)]
async fn a_result_that_someone_has_yet_to_read_loses_the_name() {
    let server = room().await;
    let [ben, mut emma] = server.table(pig(20), ["Ben", "Emma"]).await;
    drop(ben);
    emma.does(Request::Leave(emma.table().code)).await;
    seconds_pass(1).await;
    forget(&server, "Emma").await;
    let missed = format!("{:?}", server.client("Ben").await.welcome.missed);
    assert!(missed.contains("Former player") && !missed.contains("Emma"), "{missed}");
}

#[tokio::test(start_paused = true)]
async fn a_tournament_goes_on_without_them() {
    let server = room().await;
    order(
        &server,
        Order::OpenTournament { target: "20".parse().unwrap(), rounds: "2".parse().unwrap() },
    )
    .await;
    let mut players = Vec::new();
    for who in ["Ann", "Ben", "Cy", "Emma"] {
        players.push(server.client(who).await);
        players.last_mut().unwrap().does(Request::SignUp(true)).await;
    }
    order(&server, Order::StartTournament).await;
    seconds_pass(2).await;
    forget(&server, "Emma").await;
    players.pop();
    for _ in 0..30 {
        play_out(&mut players).await;
        seconds_pass(1).await;
    }
    let reply = players[0].request(Request::TournamentReport { number: None }).await;
    let Reply::TournamentReport(Some(report)) = reply else { panic!("{reply:?}") };
    assert!(report.winners().next().is_some() && report.places.len() == 3, "{report:?}");
    assert!(!format!("{report:?}").contains("Emma"));
}

#[tokio::test(start_paused = true)]
async fn a_device_that_was_asleep_does_not_bring_the_name_back_and_anyone_may_take_it_afresh() {
    let server = room().await;
    let before = server.client("Emma").await.welcome.you.id;
    forget(&server, "Emma").await;
    let server = server.restart().await;
    let woken = server.try_connect(Entry { intent: Intent::Reconnect, ..entry("Emma") }).await;
    assert_eq!(woken.err(), Some(Refusal::NoLongerKnown));
    assert_ne!(server.client("Emma").await.welcome.you.id, before);
}

#[tokio::test(start_paused = true)]
async fn no_one_takes_the_placeholder_and_the_host_cannot_forget_it_or_themselves() {
    let server = room().await;
    server.client("Emma").await.signs_out().await;
    forget(&server, "Emma").await;
    let taken = server.try_connect(entry("former player")).await.err();
    assert!(matches!(taken, Some(Refusal::NameReserved { .. })));
    let rename = Order::Rename { name: name("Tess"), to: name("Former player") };
    assert_eq!(refusal(&server, rename).await, Refusal::NameUnavailable);
    for gone in ["Emma", "Former player"].map(name) {
        assert_eq!(
            refusal(&server, Order::Forget(gone.clone())).await,
            Refusal::NoSuchPlayer { name: gone }
        );
    }
    assert_eq!(refusal(&server, Order::Forget(name("Tess"))).await, Refusal::NotOnYourself);
    let order = Request::Order(Order::Forget(host(&server).await.welcome.you.name));
    assert_eq!(server.client("Ben").await.is_refused(order).await, Refusal::NotHost);
}

#[tokio::test(start_paused = true)]
async fn nor_does_someone_who_had_it_later_at_the_same_table() {
    let server = room().await;
    let mut players = Vec::from(server.table(winner_stays(20), ["Ben", "Sam"]).await);
    let code = players[0].table().code;
    players[1].does(Request::Leave(code)).await;
    players[1] = server.client("Cy").await;
    for (from, to) in [("Sam", "Alex"), ("Cy", "Sam")] {
        order(&server, Order::Rename { name: name(from), to: name(to) }).await;
    }
    players[1].does(Request::Join(code)).await;
    while history(&mut players[0], None).await.items.len() < 2 {
        for player in &mut players {
            player.catch_up().await;
            player.moves_if_asked(Steady { plays_again: true, ..STEADY }).await;
        }
    }
    forget(&server, "Alex").await;
    let results = history(&mut players[0], None).await.items;
    let company = Vec::from_iter(results.iter().map(|it| it.result.company[0].as_str()));
    assert_eq!(company, ["Sam", "Former player"]);
}

#[tokio::test(start_paused = true)]
async fn only_the_chat_by_them_or_about_them_goes_and_so_does_the_hosts_mention() {
    let server = room().await;
    let (mut ben, mut emma) = (server.client("Ben").await, server.client("Emma").await);
    emma.does(say("hi")).await;
    for line in ["hi EMMA!", "what a dilemma"] {
        ben.does(say(line)).await;
    }
    order(&server, Order::Announce("See me, Emma".parse().unwrap())).await;
    forget(&server, "Emma").await;
    assert_eq!(chat_on_screen(&mut ben).await, ["what a dilemma"]);
    assert_eq!(server.client("Cy").await.unread_lines().await[0], "[host]: See me, Former player");
}

#[tokio::test(start_paused = true)]
async fn wherever_it_is_cut_short_it_is_whole_or_nothing() {
    let (mut untouched, mut finished_by_a_restart) = (0, 0);
    for calls in 0.. {
        let storage = Failing::new();
        let server =
            InProcessServer::with_storage(storage.clone(), |it| it.host_key = Some(KEY)).await;
        let [_ben, mut emma] = server.table(pig(20), ["Ben", "Emma"]).await;
        let mut tess = host(&server).await;
        storage.fail_after(calls, isize::MAX);
        let forgetting = tess.request(Request::Order(Order::Forget(name("Emma"))));
        let reply = tokio::time::timeout(std::time::Duration::from_secs(3), forgetting).await.ok();
        let is_untouched = reply == Some(Reply::Refused(Refusal::OrderNotSaved));
        if is_untouched {
            assert!(!emma.unread_lines().await.concat().contains("erased"), "after {calls} calls");
        }
        server.inner.stop().await;

        let server = InProcessServer::with_storage(storage.inner.clone(), |_| {}).await;
        let back = server.try_connect(Entry { intent: Intent::Reconnect, ..entry("Emma") }).await;
        let mut ben = server.client("Ben").await;
        ben.catch_up().await;
        let games = verified_games(&mut ben).await;
        let seen = format!("{:?}{:?}{games}", ben.welcome, ben.messages);
        assert_eq!(
            [back.is_ok(), seen.contains("Emma"), ben.welcome.seat.is_some()],
            [is_untouched; 3],
            "after {calls} calls"
        );
        match format!("{reply:?}").contains("is forgotten") {
            true => break,
            false if is_untouched => untouched += 1,
            false => finished_by_a_restart += 1,
        }
    }
    assert!(untouched > 0 && finished_by_a_restart > 0);
}
