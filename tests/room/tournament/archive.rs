//! A tournament's results outlast the next one.

use parlor_protocol::{Order, Refusal, Reply, Request};
use parlor_view::tournament_outcome;

use super::setting_up::*;

#[tokio::test(start_paused = true)]
async fn every_tournament_is_listed_and_shown_by_the_names_of_today() {
    let (_server, mut host, mut players) = started(at_pig(1), ["Ann", "Ben"]).await;
    let mut first = play_until(&mut players, is_finished).await;
    for _ in 0..21 {
        orders(&mut host, at_pig(1)).await;
        for player in &mut players {
            player.does(Request::SignUp(true)).await;
        }
        orders(&mut host, Order::StartTournament).await;
        play_until(&mut players, is_finished).await;
    }
    let winner = &mut first.places[0].player;
    orders(&mut host, Order::Rename { name: winner.name.clone(), to: name("Cy") }).await;
    winner.name = name("Cy");
    let numbered = |number| Request::TournamentReport { number: Some(number) };
    assert_eq!(host.request(numbered(1)).await, Reply::TournamentReport(Some(Box::new(first))));
    for number in [0, 23] {
        assert_eq!(host.is_refused(numbered(number)).await, Refusal::NoSuchTournament { number });
    }

    let mut list = async |before| match host.request(Request::Tournaments { before }).await {
        Reply::Tournaments(page) => page,
        reply => panic!("{reply:?}"),
    };
    let (newest, oldest) = (list(None).await, list(Some(3)).await);
    let numbers = newest.items.iter().chain(&oldest.items).map(|it| it.info.number);
    assert_eq!(Vec::from_iter(numbers), Vec::from_iter((1..=22).rev()));
    assert_eq!((newest.more, oldest.more), (true, false));
    assert_eq!(tournament_outcome(&oldest.items[1]), "2 players, won by Cy");
    assert_eq!(list(Some(0)).await.items, []);
}

#[tokio::test(start_paused = true)]
async fn one_that_ends_with_no_round_played_has_no_places_and_is_not_listed() {
    let (_server, mut host, [mut ann, _ben]) = started(at_pig(3), ["Ann", "Ben"]).await;
    ann.is_asked().await;
    orders(&mut host, Order::EndTournament).await;
    ann.receives("[tournament]: It is called off, and no one has a place.").await;
    assert_eq!(report(&mut host).await.places_with_newcomers(), []);
    orders(&mut host, at_matches(3)).await;
    assert_eq!(orders(&mut host, Order::EndTournament).await, "The tournament is called off.");
    let reply = host.request(Request::Tournaments { before: None }).await;
    assert!(matches!(&reply, Reply::Tournaments(page) if page.items.is_empty()), "{reply:?}");
}
