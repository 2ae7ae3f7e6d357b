//! A tournament's results outlast the next one.

use parlor_protocol::{Order, Refusal, Reply, Request};
use parlor_view::tournament_outcome;

use super::setting_up::*;

#[tokio::test(start_paused = true)]
async fn every_tournament_is_listed_and_shown_by_the_names_of_today() {
    let (_server, mut host, mut players) = started(at_pig(1), ["Ann", "Ben"]).await;
    let mut first = play_until(&mut players, is_finished).await;
    for _ in 0..21 {
        orders(&mut host, at_matches(3)).await;
        orders(&mut host, Order::EndTournament).await;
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
