//! No one stalls a round, and each is told what is waited for.

use parlor_protocol::{Order, Refusal, Reply, Request, Rounds, Target};
use parlor_tests::games::{craps, pig, pig_against_the_computer, twentyone};
use parlor_view::TournamentView;

use super::setting_up::*;
use crate::{seconds_pass, seconds_until, server_sleeps};

#[tokio::test(start_paused = true)]
async fn someone_who_stays_in_another_game_forfeits_after_a_minute() {
    let (_server, _host, [mut ann, mut ben]) = started(at_pig(2), ["Ann", "Ben"]).await;
    ben.opens(twentyone(1)).await;
    ben.answers("20;5").await;
    ben.receives("[tournament]: Round 1 of 2: you play Ann. Go to your game within 60 seconds")
        .await;
    assert_eq!(sentence(&mut ann).await, "Round 1 of 2: you play Ben. Waiting for Ben (60 s).");
    assert_eq!(seconds_until(ann.receives("[tournament]: You win by forfeit.")).await, 60);
    ben.receives(
        "[tournament]: You lose by forfeit: you stayed in another game. \
         The next round is in 10 seconds. Your points: 0. Your place: 2 of 2.",
    )
    .await;
}

#[tokio::test(start_paused = true)]
async fn no_one_forfeits_while_the_room_is_paused() {
    for has_sat_down in [false, true] {
        let (_server, mut host, [mut ann, mut ben]) = started(at_pig(1), ["Ann", "Ben"]).await;
        if has_sat_down {
            ben.is_asked().await;
        }
        drop(ben);
        seconds_pass(10).await;
        orders(&mut host, Order::Pause(None)).await;
        seconds_pass(600).await;
        orders(&mut host, Order::Resume).await;
        let waited = seconds_until(ann.receives("[tournament]: It is over")).await;
        // At the table, no one says that they are ready, and then a first move is missed.
        let left = if has_sat_down { 30..=32 } else { 50..=52 };
        assert!(left.contains(&waited), "{waited} s, seated: {has_sat_down}");
    }
}

#[tokio::test(start_paused = true)]
async fn after_a_sleep_there_is_the_whole_time_again_to_show_up_or_to_answer() {
    for has_sat_down in [false, true] {
        let (_server, _host, [mut ann, mut ben]) = started(at_pig(1), ["Ann", "Ben"]).await;
        if has_sat_down {
            ben.is_asked().await;
        }
        drop(ben);
        seconds_pass(15).await;
        server_sleeps(65).await;
        let waited = seconds_until(ann.receives("[tournament]: It is over")).await;
        let whole = if has_sat_down { 40..=42 } else { 60..=62 };
        assert!(whole.contains(&waited), "{waited} s, seated: {has_sat_down}");
    }
}

#[tokio::test(start_paused = true)]
async fn someone_at_another_table_is_fetched_once_their_hand_is_over() {
    let (_server, _host, [mut ann, mut ben]) = started(at_pig(1), ["Ann", "Ben"]).await;
    ann.opens(craps(2)).await;
    ben.opens(twentyone(1)).await;
    ben.answers("20;5").await;
    seconds_pass(50).await;
    ben.answers("stand").await;
    ben.receives("Ben cashes out").await;
    for player in [&mut ann, &mut ben] {
        player.receives("-- Game 1 --").await;
    }
}

#[tokio::test(start_paused = true)]
async fn two_who_sit_and_never_answer_stall_nothing() {
    let (_server, mut host, _idlers) = started(at_pig(1), ["Ann", "Ben"]).await;
    assert!(seconds_until(host.receives("[tournament]: It is over")).await <= 42);
}

#[tokio::test(start_paused = true)]
async fn a_latecomer_and_a_returner_are_paired_from_the_next_round() {
    let (server, _host, [ann, ben, cy, away]) =
        started(at_pig(3), ["Ann", "Ben", "Cy", "Di"]).await;
    drop(away);
    let mut players = vec![ann, ben, cy];
    play_until(&mut players, |it| it.info.round == 2).await;
    players.extend([
        server.client("Di").await,
        entrant(&server, "Ed").await,
        entrant(&server, "Flo").await,
    ]);
    let end = play_until(&mut players, is_finished).await;
    let games = |name| place(&end, name).games.wins + place(&end, name).games.losses;
    assert_eq!((games("Di"), games("Ed")), (2, 1));
}

#[tokio::test(start_paused = true)]
async fn leaving_the_computer_for_the_call_is_no_loss_and_leaving_a_person_is() {
    let (server, _host, [mut ann, mut ben]) = started(at_pig(1), ["Ann", "Ben"]).await;
    ann.opens(pig_against_the_computer(1000)).await;
    ann.answers("ready").await;
    let code = ben.opens(pig(1000)).await;
    let mut cy = server.client("Cy").await;
    cy.does(Request::Join(code)).await;
    seconds_pass(5).await;
    for (player, results) in [(&mut ann, 0), (&mut ben, 1)] {
        assert!(sentence(player).await.contains("Go to your game within"));
        player.does(Request::Leave(player.table().code)).await;
        let Reply::History(page) = player.request(Request::History { before: None }).await else {
            panic!()
        };
        assert_eq!(page.items.len(), results, "{page:?}");
    }
    ann.receives("The game is cut short, and does not count.").await;
    ann.receives("The tournament comes first.").await;
    ann.is_asked().await;
    assert!(ann.table().is_in_a_tournament());
    assert_eq!(sentence(&mut ann).await, "Round 1 of 1: you play Ben.");
}

#[tokio::test(start_paused = true)]
async fn leaving_the_computer_is_still_a_loss_for_an_entrant_who_is_not_called() {
    let (server, mut host) = server_with_host_key(in_memory()).await;
    orders(&mut host, at_pig(1)).await;
    let mut ann = entrant(&server, "Ann").await;
    let code = ann.opens(pig_against_the_computer(1000)).await;
    ann.answers("ready").await;
    ann.does(Request::Leave(code)).await;
    ann.receives("Computer wins by forfeit.").await;
}

#[tokio::test(start_paused = true)]
async fn someone_who_drops_out_of_a_game_is_waited_for_by_name_and_told_why_they_lost() {
    let (server, _host, [mut ann, mut ben]) = started(at_pig(3), ["Ann", "Ben"]).await;
    ben.is_asked().await;
    drop(ben);
    ann.receives("[tournament]: Round 1 of 3: you play Ben. Waiting for Ben (").await;
    ann.answers("ready").await;
    ann.receives("[tournament]: You win by forfeit. Too few are connected to pair").await;
    seconds_pass(600).await;
    let mut ben = server.client("Ben").await;
    assert!(sentence(&mut ben).await.starts_with("You lose by forfeit: you were away or offline"));
    let waited = seconds_until(ben.receives("[tournament]: Round 2 of 3")).await;
    assert!((10..=11).contains(&waited), "{waited}");
}

#[tokio::test(start_paused = true)]
async fn a_latecomer_is_told_their_round_and_in_the_last_is_too_late() {
    let (server, _host, players) = started(at_pig(2), ["Ann", "Ben"]).await;
    let mut players = Vec::from(players);
    players[0].is_asked().await;
    let mut cy = entrant(&server, "Cy").await;
    cy.receives("[tournament]: You are in from round 2. Games still going: 1.").await;
    players.push(cy);
    play_until(&mut players, |it| it.info.round == 2).await;
    let mut di = server.client("Di").await;
    assert!(sentence(&mut di).await.contains("too late to play"));
    assert_eq!(di.is_refused(Request::SignUp(true)).await, Refusal::TooLateToEnter);
    assert_eq!(play_until(&mut players, is_finished).await.entrants().count(), 3);
}

#[tokio::test(start_paused = true)]
async fn a_match_begins_without_a_no_show_and_goes_on_without_a_leaver() {
    let (_server, _host, [mut ann, ben, cy, di]) =
        started(at_matches(2), ["Ann", "Ben", "Cy", "Di"]).await;
    drop(di);
    assert_eq!(seconds_until(ann.is_asked()).await, 60);
    assert_eq!(ann.table().seated().len(), 3);
    ann.does(Request::Leave(ann.table().code)).await;
    ann.receives("[tournament]: You lose by forfeit: you left the game. Games still going: 1.")
        .await;
    let end = play_until(&mut [ben, cy], |it| it.interval.is_some()).await;
    let points = |name| place(&end, name).points;
    assert_eq!((points("Ben") + points("Cy"), points("Ann"), points("Di")), (12 + 8, 0, 0));
}

#[tokio::test(start_paused = true)]
async fn signing_up_again_and_again_does_not_flood_the_other_entrants() {
    let (server, mut host) = server_with_host_key(in_memory()).await;
    orders(&mut host, at_pig(1)).await;
    let [mut ann, mut ben] = [entrant(&server, "Ann").await, server.client("Ben").await];
    let before = ann.messages.len();
    for entering in [true, false].repeat(50) {
        ben.does(Request::SignUp(entering)).await;
    }
    seconds_pass(1).await;
    ann.catch_up().await;
    assert!(ann.messages.len() - before <= 3, "{:?}", ann.messages);
}

#[tokio::test(start_paused = true)]
async fn someone_who_comes_back_after_the_end_is_told_how_it_ended() {
    let (server, _host, [mut ann, mut ben]) = started(at_pig(1), ["Ann", "Ben"]).await;
    ben.is_asked().await;
    drop(ben);
    ann.answers("ready").await;
    ann.receives("[tournament]: It is over").await;
    let told = "[tournament]: It is over, and Ann wins! Your points: 0. Your place: 2 of 2. \
                You forfeited your last game: you were away or offline for too long.";
    assert_eq!(server.client("Ben").await.unread_lines().await, [told]);
}

#[tokio::test(start_paused = true)]
async fn no_round_begins_while_the_room_is_paused() {
    let (_server, mut host, [mut ann, mut ben]) = started(at_pig(2), ["Ann", "Ben"]).await;
    ben.is_asked().await;
    ben.does(Request::Leave(ben.table().code)).await;
    seconds_pass(9).await;
    orders(&mut host, Order::Pause(None)).await;
    seconds_pass(600).await;
    assert_eq!(report(&mut ann).await.info.round, 1);
    orders(&mut host, Order::Resume).await;
    assert_eq!(seconds_until(ann.receives("[tournament]: Round 2")).await, 5);
}

#[tokio::test(start_paused = true)]
async fn someone_who_is_slow_is_named_after_ten_seconds_and_two_time_outs_forfeit() {
    let opening = Order::OpenTournament { target: Target::MAX, rounds: Rounds::MIN };
    let (_server, mut host, [mut ann, mut ben]) = started(opening, ["Ann", "Ben"]).await;
    assert_eq!(ann.is_asked().await.seconds_left, Some(20));
    ann.answers("ready").await;
    ben.answers("ready").await;
    let (mut players, mut named) = ([ann], Vec::new());
    let end = loop {
        play_for_a_second(&mut players).await;
        let report = report(&mut host).await;
        named.push(TournamentView::of(&report, &[]).wait.awaited.pop().map(|it| (it.name, it.why)));
        if is_finished(&report) {
            break report;
        }
    };
    let awaited = Vec::from_iter(named.iter().flatten());
    assert!(awaited.iter().all(|it| **it == ("Ben".to_owned(), "has not answered")));
    assert!(
        (28..=31).contains(&awaited.len()),
        "for the last 10 s of one question, and all of the next"
    );
    ben.receives("Ben runs out of time. Twice running is a forfeit.").await;
    ben.receives("Ann wins by forfeit.").await;
    assert!(place(&end, "Ben").is_a_no_show && !place(&end, "Ann").is_a_no_show);
}

#[tokio::test(start_paused = true)]
async fn someone_who_comes_back_rounds_later_is_told_of_their_forfeit() {
    let (server, _host, [ann, ben, cy]) = started(at_pig(4), ["Ann", "Ben", "Cy"]).await;
    drop(cy);
    let third = play_until(&mut [ann, ben], |it| it.info.round == 3).await;
    assert_eq!(
        (place(&third, "Cy").points, place(&third, "Cy").rank),
        (0, 3),
        "not even for a bye"
    );
    let told = "[tournament]: You forfeited your last game: you were not connected. You are in from round 4.";
    server.client("Cy").await.receives(told).await;
}

#[tokio::test(start_paused = true)]
async fn no_one_waits_for_someone_who_is_offline_to_take_up_a_bye() {
    let (_server, mut host, mut players) = started(at_pig(2), ["Ann", "Ben", "Cy"]).await;
    let first = play_until(&mut players, |it| it.interval.is_some()).await;
    let loser = first.places.iter().find(|it| it.points == 0).expect("one has lost").player.id;
    let mut players = Vec::from_iter(players.into_iter().filter(|it| it.welcome.you.id != loser));
    players[0].is_asked().await;
    let code = players[0].table().code;
    players[0].does(Request::Leave(code)).await;
    assert!(seconds_until(host.receives("[tournament]: It is over")).await <= 1);
    assert_eq!(report(&mut host).await.places.iter().map(|it| it.byes).sum::<u16>(), 1);
}
