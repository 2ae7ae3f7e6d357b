//! Making one player of two.

use parlor_protocol::{Entry, Goodbye, Order, Refusal, Request, Settings};
use parlor_tests::games::{craps, pig};
use parlor_tests::{InProcessServer, TestClient, entry};

use super::{code_of, is_taken, room, with_proof};
use crate::admin::{KEY, host, name, order, refusal};
use crate::failing::Failing;
use crate::history::{forfeit, history, record, standings};
use crate::seconds_pass;

fn merge(from: &str, into: &str) -> Order {
    Order::Merge { name: name(from), into: name(into) }
}

async fn table_of_pig(reader: &mut TestClient) -> Vec<String> {
    let standings = standings(reader, 0).await.items;
    standings.iter().map(|it| format!("{} {}", it.player, it.tally("Pig"))).collect()
}

#[tokio::test(start_paused = true)]
async fn the_results_of_both_are_one_players_and_go_on_counting() {
    let server = room().await;
    for (winner, loser) in [("Maya", "Ben"), ("Ben", "Maya 2"), ("Maya 2", "Ben"), ("Maya", "Ben")]
    {
        forfeit(&server, winner, loser).await;
    }
    let server = server.restart().await;
    assert_eq!(
        order(&server, merge("Maya 2", "Maya")).await,
        "Maya 2 and Maya are now one player, called Maya."
    );
    let mut ben = server.client("Ben").await;
    assert_eq!(table_of_pig(&mut ben).await, ["Maya 3-0-1", "Ben 1-0-3"]);
    assert!(
        history(&mut ben, None).await.items.iter().all(|it| it.result.company == [name("Maya")])
    );

    assert_eq!(
        server.try_connect(entry("Maya")).await.err(),
        Some(Refusal::Moved),
        "the later device keeps it"
    );
    forfeit(&server, "Maya 2", "Ben").await;
    let mut maya = server.client("Maya 2").await;
    let numbers = Vec::from_iter(history(&mut maya, None).await.items.iter().map(|it| it.number));
    assert_eq!(
        (numbers, table_of_pig(&mut maya).await.remove(0)),
        (vec![5, 4, 3, 2, 1], "Maya 4-0-1".to_owned())
    );
    assert!(is_taken(&server, "Maya 2").await);
}

#[tokio::test(start_paused = true)]
async fn someone_who_is_playing_plays_on_under_the_name_that_is_kept_with_all_that_it_had() {
    let server = room().await;
    let (mut old, mut ben) = (server.client("Maya").await, server.client("Ben").await);
    let (code, table) =
        (code_of(&mut old).await, old.opens(Settings { game: pig(100), private: true }).await);
    ben.does(Request::Join(table)).await;
    old.does(Request::Leave(table)).await;
    order(&server, Order::Mute { name: name("Maya"), muted: true }).await;
    let [mut maya] = server.table(craps(1), ["Maya 2"]).await;

    order(&server, merge("Maya 2", "Maya")).await;
    assert_eq!(old.is_disconnected().await.pop(), Some(Goodbye::Moved.to_string()));
    maya.receives("The host has renamed you Maya.").await;
    let private_game = history(&mut maya, None).await.items[0].result.round;
    assert!(record(&mut maya, private_game).await.start.settings.private);
    assert_eq!(maya.is_refused(Request::Say("hi".to_owned())).await, Refusal::Muted);
    maya.answers("5").await;
    maya.receives("Maya bets $5.00.").await;
    assert!(
        server.try_connect(with_proof("Maya", &code)).await.is_ok_and(|it| it.seat().is_some())
    );
}

#[tokio::test(start_paused = true)]
async fn if_a_merge_seems_to_fail_the_extra_name_has_to_sign_in_again() {
    let storage = Failing::new();
    let server = InProcessServer::with_storage(storage.clone(), |it| it.host_key = Some(KEY)).await;
    let (_maya, extra) = (server.client("Maya").await, server.client("Maya 2").await);
    let mut host = host(&server).await;
    // The two names are looked up first.
    storage.fail_after(2, 1);
    let refusal = host.is_refused(Request::Order(merge("Maya 2", "Maya"))).await;
    assert_eq!(refusal, Refusal::OrderNotSaved);
    assert!(!extra.is_disconnected().await.contains(&Goodbye::Moved.to_string()));
    assert_eq!(server.client("Maya 2").await.welcome.you.name, name("Maya 2"));
}

#[tokio::test(start_paused = true)]
async fn two_who_both_have_seats_are_not_merged() {
    let server = room().await;
    let _both = server.table(craps(4), ["Maya", "Maya 2"]).await;
    assert_eq!(
        refusal(&server, merge("Maya 2", "Maya")).await,
        Refusal::StillPlaying { name: name("Maya 2") }
    );
    assert_eq!(
        order(&server, merge("maya", "Maya")).await,
        "Maya is one player already. Name two."
    );
}

#[tokio::test(start_paused = true)]
async fn a_bet_that_was_left_behind_counts_for_the_merged_player() {
    let server = room().await;
    let [mut leaver, mut ben] = server.table(craps(2), ["Maya 2", "Ben"]).await;
    leaver.answers("5").await;
    leaver.does(Request::Leave(leaver.table().code)).await;
    let mut maya = server.client("Maya").await;
    order(&server, merge("Maya 2", "Maya")).await;
    ben.answers("5").await;
    ben.is_asked().await;
    assert_eq!(history(&mut maya, None).await.items.len(), 1);
}

#[tokio::test(start_paused = true)]
async fn forgetting_a_merged_player_forgets_both() {
    let server = room().await;
    for twin in ["Maya", "Maya 2", "Maya 3"] {
        forfeit(&server, "Ben", twin).await;
    }
    seconds_pass(1).await;
    for order_given in
        [merge("Maya 3", "Maya 2"), merge("Maya 2", "Maya"), Order::Forget(name("Maya"))]
    {
        order(&server, order_given).await;
    }
    let mut ben = server.client("Ben").await;
    for played in history(&mut ben, None).await.items {
        let game = serde_json::json!([record(&mut ben, played.result.round).await, played]);
        assert!(!game.to_string().contains("Maya"), "{game}");
    }
    assert!(server.try_connect(Entry { name: name("Maya 3"), ..entry("Someone") }).await.is_ok());
}
