//! The people of one table going on to another.

use parlor_protocol::games::GameSettings;
use parlor_protocol::{Refusal, Request, ServerMessage, Settings, Stage, Table};
use parlor_tests::games::{a_match, craps, pig, winner_stays};
use parlor_tests::{InProcessServer, TestClient};

use crate::{MINUTE, seconds_pass};

async fn invitations(player: &mut TestClient) -> usize {
    player.unread_lines().await.iter().filter(|line| line.contains(" invites you to ")).count()
}

async fn regroups(player: &mut TestClient, from: &Table, game: GameSettings) {
    player.does(Request::Regroup { from: from.code, game }).await;
}

#[tokio::test(start_paused = true)]
async fn an_invitation_has_a_place_for_each_player_and_watcher() {
    for (asked, watchers, opened) in [
        (pig(50), 0, pig(50)),
        (pig(50), 1, winner_stays(50)),
        (a_match(2, 8), 1, a_match(3, 8)),
        (craps(2), 3, craps(4)),
        (craps(3), 0, craps(3)),
    ] {
        let server = InProcessServer::start().await;
        let [mut ann, ben] = server.table(craps(4), ["Ann", "Ben"]).await;
        let (from, mut guests) = (ann.table().code, vec![ben]);
        for name in &["Cat", "Dan", "Eve"][..watchers] {
            let mut watcher = server.client(name).await;
            watcher.does(Request::Watch(from)).await;
            guests.push(watcher);
        }
        ann.does(Request::Invite { from, game: asked }).await;
        assert_eq!(ann.table().settings.game, opened);
        for guest in &mut guests {
            guest.receives(&format!("Ann invites you to {opened}")).await;
        }
    }
}

#[tokio::test(start_paused = true)]
async fn after_a_table_closes_one_calls_the_rest_and_a_second_caller_joins_the_first() {
    let server = InProcessServer::start().await;
    let (mut ann, mut ben, mut cat) =
        (server.client("Ann").await, server.client("Ben").await, server.client("Cat").await);
    let code = ann.opens(Settings { game: pig(1000), private: true }).await;
    ben.does(Request::Join(code)).await;
    cat.does(Request::Watch(code)).await;
    let old = ann.table().clone();
    ann.does(Request::Leave(code)).await;
    cat.receives("The table closes.").await;

    regroups(&mut ben, &old, craps(2)).await;
    assert_eq!(ben.table().settings, Settings { game: craps(3), private: true });
    assert_eq!([invitations(&mut ann).await, invitations(&mut cat).await], [1, 1]);
    regroups(&mut ann, &old, craps(2)).await;
    cat.does(Request::Join(ben.table().code)).await;
    assert_eq!((cat.table().seated().len(), cat.table().stage), (3, Stage::Playing));
}

#[tokio::test(start_paused = true)]
async fn anyone_may_call_the_table_once_their_game_is_over_and_not_before() {
    let server = InProcessServer::rehearsing("2,6").await;
    let [mut ann, mut ben] = server.table(pig(5), ["Ann", "Ben"]).await;
    let old = ann.table().clone();
    let early = Request::Regroup { from: old.code, game: craps(2) };
    assert_eq!(ben.is_refused(early).await, Refusal::MidRound);
    assert_eq!(invitations(&mut ann).await, 0);
    ben.answers("ready").await;
    ann.answers("ready;roll").await;
    regroups(&mut ben, &old, craps(2)).await;
    ann.receives("Ben invites you to Craps").await;
    ann.receives("The table closes.").await;
}

#[tokio::test(start_paused = true)]
async fn no_one_is_called_by_a_stranger_or_who_left_long_before_or_sits_elsewhere_or_was_removed() {
    let server = InProcessServer::start().await;
    let [mut ann, mut early, mut busy] = server.table(craps(4), ["Ann", "Early", "Busy"]).await;
    let (old, mut removed) = (ann.table().clone(), server.client("Removed").await);
    early.does(Request::Leave(old.code)).await;
    seconds_pass(3 * MINUTE).await;
    removed.does(Request::Join(old.code)).await;
    ann.does(Request::Remove(removed.welcome.you.id)).await;
    busy.does(Request::Leave(old.code)).await;
    busy.opens(craps(1)).await;

    regroups(&mut server.client("Stranger").await, &old, pig(50)).await;
    regroups(&mut removed, &old, pig(50)).await;
    assert_eq!(invitations(&mut ann).await, 0);
    removed.does(Request::Leave(removed.table().code)).await;
    regroups(&mut ann, &old, a_match(2, 8)).await;
    for player in [&mut early, &mut busy, &mut removed] {
        assert_eq!(invitations(player).await, 0, "{}", player.welcome.you);
    }
}

#[tokio::test(start_paused = true)]
async fn the_table_is_told_once_of_a_no_and_only_by_someone_who_was_invited() {
    let server = InProcessServer::start().await;
    let [mut ann, mut ben] = server.table(craps(4), ["Ann", "Ben"]).await;
    ann.does(Request::Invite { from: ann.table().code, game: pig(50) }).await;
    let decline = Request::Decline(ann.table().code);
    ann.unread_lines().await;
    server.client("Stranger").await.does(decline.clone()).await;
    ben.does(decline.clone()).await;
    ben.does(decline).await;
    ben.does(Request::Decline("CCCC".parse().unwrap())).await;
    seconds_pass(1).await;
    assert_eq!(ann.unread_lines().await, ["Ben says no to the invitation."]);
}

#[tokio::test(start_paused = true)]
async fn the_target_of_pig_follows_its_people_through_other_games() {
    let server = InProcessServer::start().await;
    let [mut ann] = server.table(pig(30), ["Ann"]).await;
    let told =
        |it: &ServerMessage| matches!(it, ServerMessage::EarlierTarget(to) if to.get() == 30);
    for game in [craps(2), a_match(2, 8)] {
        ann.messages.clear();
        ann.does(Request::Invite { from: ann.table().code, game }).await;
        assert!(ann.messages.iter().any(told), "{game}");
    }
    let [stranger] = server.table(craps(2), ["Ben"]).await;
    assert!(!stranger.messages.iter().any(told));
}
