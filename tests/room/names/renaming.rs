//! A rename holds.

use parlor_protocol::{Entry, Order, Refusal, Request};
use parlor_rules::verify;
use parlor_tests::entry;

use super::{code_of, is_taken, room, with_proof};
use crate::admin::{name, order, refusal, with_new_token};
use crate::history::{forfeit, history, record};

fn rename(from: &str, to: &str) -> Order {
    Order::Rename { name: name(from), to: name(to) }
}

#[tokio::test(start_paused = true)]
async fn someone_who_was_away_is_told_once_and_their_old_name_leads_to_them() {
    let server = room().await;
    let code = code_of(&mut server.client("Poo").await).await;
    order(&server, Order::Mute { name: name("Poo"), muted: true }).await;
    let server = server.restart().await;
    order(&server, rename("Poo", "Ann")).await;

    let told =
        ["The host has renamed you Ann.", "The host has muted you, so no one sees your chat."];
    for expected in [&told[..], &told[1..]] {
        let own_device = Entry { name: name("Ann"), ..entry("Poo") };
        assert_eq!(server.try_connect(own_device).await.unwrap().unread_lines().await, expected);
    }
    let stranger = server.try_connect(with_new_token("P.O.O.")).await;
    assert_eq!(stranger.err(), Some(Refusal::NameTaken { free: name("Player 2"), has_pin: true }));
    let mut ann = server.try_connect(with_proof("Poo", &code)).await.unwrap();
    assert_eq!(ann.unread_lines().await, told);
    assert_eq!(ann.is_refused(Request::Say("hi".to_owned())).await, Refusal::Muted);
}

#[tokio::test(start_paused = true)]
async fn a_name_that_was_taken_away_is_not_freed_by_signing_out_and_only_the_host_gives_it_again() {
    let server = room().await;
    let (ann, _ben) = (server.client("Ann").await, server.client("Ben").await);
    order(&server, rename("Ann", "Ann L")).await;
    ann.signs_out().await;
    assert!(is_taken(&server, "Ann").await);
    assert_eq!(
        refusal(&server, Order::Forget(name("Ann"))).await,
        Refusal::NoSuchPlayer { name: name("Ann") }
    );
    assert_eq!(refusal(&server, rename("Ben", "ann l.")).await, Refusal::NameUnavailable);
    assert_eq!(order(&server, rename("Ben", "Ann")).await, "Ben is now called Ann.");
}

#[tokio::test(start_paused = true)]
async fn classmates_see_the_new_name_in_their_histories_and_replays_which_still_verify() {
    let server = room().await;
    forfeit(&server, "Ben", "Poo").await;
    let mut ben = server.client("Ben").await;
    order(&server, rename("Poo", "Ann")).await;
    ben.receives("A player is now called Ann.").await;
    let result = history(&mut ben, None).await.items.remove(0).result;
    assert_eq!(result.company, [name("Ann")]);
    let game = record(&mut ben, result.round).await;
    assert_eq!(verify(&game), Ok(()));
    assert!(!serde_json::to_string(&game).unwrap().contains("Poo"));
}

#[tokio::test(start_paused = true)]
async fn no_one_passes_for_the_teacher_by_punctuation_or_spaces() {
    let server = room().await;
    server.client("Ms Rivera").await;
    for twin in ["Ms. Rivera", "MS.RIVERA", "Ms-Rivera", "Ms Rivera."] {
        assert!(is_taken(&server, twin).await, "{twin}");
    }
}
