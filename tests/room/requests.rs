//! The server checks everything itself, and a repeat changes nothing.

use parlor_protocol::{Answer, Money, Move, Refusal, Request, Seat, Settings};
use parlor_tests::games::{craps, pig, twentyone};
use parlor_tests::{InProcessServer, TestClient};

use crate::seconds_pass;

/// Gives the reason for a refusal, after checking that the table is as it was.
async fn refusal(client: &mut TestClient, request: Request) -> Refusal {
    client.catch_up().await;
    let before = client.table.clone();
    let refusal = client.is_refused(request).await;
    assert_eq!(client.table, before);
    refusal
}

#[tokio::test(start_paused = true)]
async fn a_bet_over_the_bank_or_an_answer_to_another_question_is_refused() {
    let [mut ann] = InProcessServer::start().await.table(twentyone(1), ["Ann"]).await;
    ann.answers("20").await;
    let too_much = ann.prepares("20.01").await;
    let bank = Money::from_cents(2000);
    assert_eq!(refusal(&mut ann, Request::Move(too_much)).await, Refusal::BetOverBank { bank });
    let roll = Move { answer: Answer::Roll, ..too_much };
    assert_eq!(refusal(&mut ann, Request::Move(roll)).await, Refusal::NotOffered);
    assert_eq!(refusal(&mut ann, Request::Rebuy).await, Refusal::NoRebuy);
    ann.answers("20").await;
    ann.receives("Ann bets $20.00.").await;
}

#[tokio::test(start_paused = true)]
async fn no_one_moves_out_of_turn_or_for_someone_else() {
    let server = InProcessServer::start().await;
    let [mut ann, mut ben] = server.table(twentyone(2), ["Ann", "Ben"]).await;
    ben.answers("50").await;
    ann.answers("20").await;
    let anns = ann.prepares("5").await;
    let early = Move { question: ann.table().asked_at[Seat::SECOND], ..anns };
    assert_eq!(refusal(&mut ben, Request::Move(early)).await, Refusal::NotYourTurn);
    assert_eq!(refusal(&mut ben, Request::Move(anns)).await, Refusal::Stale);
    assert_eq!(server.client("Cy").await.is_refused(Request::Move(anns)).await, Refusal::Stale);
    ann.does(Request::Move(anns)).await;
}

#[tokio::test(start_paused = true)]
async fn a_move_sent_twice_counts_once() {
    let [mut ann] = InProcessServer::rehearsing("2,3,4").await.table(twentyone(1), ["Ann"]).await;
    ann.answers("20;5").await;
    let hit = Request::Move(ann.prepares("hit").await);
    ann.does(hit.clone()).await;
    assert_eq!(refusal(&mut ann, hit).await, Refusal::Stale);
}

#[tokio::test(start_paused = true)]
async fn one_answer_does_not_make_anothers_stale() {
    let [mut ann, mut ben] = InProcessServer::start().await.table(craps(2), ["Ann", "Ben"]).await;
    let bens = ben.prepares("7").await;
    ann.answers("5").await;
    ben.does(Request::Move(bens)).await;
    ann.receives("Ben bets $7.00.").await;
}

#[tokio::test(start_paused = true)]
async fn opening_and_joining_can_be_repeated() {
    let [mut ann, mut ben] = InProcessServer::start().await.table(craps(4), ["Ann", "Ben"]).await;
    let code = ann.table().code;
    let again = Request::Open(craps(4).into());
    assert_eq!(refusal(&mut ann, again).await, Refusal::AlreadySeated { code });
    ben.does(Request::Join(code)).await;
    assert_eq!(ben.table(), ann.table());
    let page = ann.tables(None).await;
    assert_eq!(page.items.iter().map(|table| table.players.len()).collect::<Vec<_>>(), [2]);
}

#[tokio::test(start_paused = true)]
async fn a_player_sits_at_one_table_at_a_time() {
    let server = InProcessServer::start().await;
    let [mut ann] = server.table(craps(4), ["Ann"]).await;
    let (code, other) = (ann.table().code, server.client("Ben").await.opens(pig(100)).await);
    assert_eq!(refusal(&mut ann, Request::Join(other)).await, Refusal::AlreadySeated { code });
    ann.does(Request::Leave(code)).await;
    assert_eq!(refusal(&mut ann, Request::Join(code)).await, Refusal::NoSuchTable { code });
    ann.does(Request::Join(other)).await;
}

#[tokio::test(start_paused = true)]
async fn being_refused_at_a_full_table_leaves_one_free_to_open_another() {
    let server = InProcessServer::start().await;
    let [ann] = server.table(craps(1), ["Ann"]).await;
    let (code, mut ben) = (ann.table().code, server.client("Ben").await);
    assert_eq!(refusal(&mut ben, Request::Join(code)).await, Refusal::TableFull { code });
    assert_eq!(refusal(&mut ben, Request::Start).await, Refusal::NotSeated);
    assert_ne!(ben.opens(craps(1)).await, code);
}

#[tokio::test(start_paused = true)]
async fn anyone_may_start_after_waiting_thirty_seconds() {
    let [_ann, mut ben] = InProcessServer::start().await.table(craps(4), ["Ann", "Ben"]).await;
    seconds_pass(29).await;
    assert_eq!(refusal(&mut ben, Request::Start).await, Refusal::TooSoonToStart { seconds: 1 });
    seconds_pass(1).await;
    ben.does(Request::Start).await;
    assert_eq!(refusal(&mut ben, Request::Start).await, Refusal::AlreadyStarted);
}

#[tokio::test(start_paused = true)]
async fn the_list_comes_in_pages_newest_first_and_without_private_tables() {
    let server = InProcessServer::start().await;
    let mut opened = Vec::new();
    for number in 0..60 {
        opened.insert(0, server.client(&format!("P{number}")).await.opens(craps(4)).await);
    }
    let mut ann = server.client("Ann").await;
    ann.opens(Settings { game: craps(4), private: true }).await;
    let first = ann.tables(None).await;
    let before = first.items.last().map(|table| table.id);
    let second = ann.tables(before).await;
    assert_eq!((first.items.len(), first.more, second.more), (50, true, false));
    let listed = first.items.iter().chain(&second.items).map(|table| table.code);
    assert_eq!(listed.collect::<Vec<_>>(), opened);
}

#[tokio::test(start_paused = true)]
async fn quitting_does_not_rescue_a_bad_hand() {
    let server = InProcessServer::rehearsing("10,6,10,10").await;
    let [mut ann] = server.table(twentyone(1), ["Ann"]).await;
    ann.answers("20;15;hit").await;
    ann.does(Request::Leave(ann.table().code)).await;
    for line in ["Ann stands on 16.", "Ann loses $15.00.", "Ann cashes out $5.00. Net: -$15.00."] {
        ann.receives(line).await;
    }
}

#[tokio::test(start_paused = true)]
async fn a_bet_is_settled_after_its_owner_has_gone() {
    let [mut ann, mut ben] =
        InProcessServer::rehearsing("1,1").await.table(craps(2), ["Ann", "Ben"]).await;
    ann.answers("5").await;
    ann.does(Request::Leave(ann.table().code)).await;
    ann.opens(pig(100)).await;
    ben.answers("1").await;
    ben.receives("Ann loses $5.00.").await;
}

#[tokio::test(start_paused = true)]
async fn a_second_connection_takes_the_seat_and_the_first_is_told() {
    let server = InProcessServer::start().await;
    let [mut first] = server.table(craps(1), ["Ann"]).await;
    let asked = first.is_asked().await;
    let mut second = server.client("Ann").await;
    let last_words = first.is_disconnected().await.pop().unwrap();
    assert!(last_words.starts_with("You have connected from another window"), "{last_words}");
    assert_eq!(second.is_asked().await, asked);
    second.answers("5").await;
    second.receives("Ann bets $5.00.").await;
}

/// It may be the repeat of one that counted, so it must not be told that there is no such table.
#[tokio::test(start_paused = true)]
async fn a_move_that_arrives_as_its_table_closes_is_stale() {
    let server = InProcessServer::start().await;
    let [mut ann, mut ben] = server.table(parlor_tests::games::pig(20), ["Ann", "Ben"]).await;
    let (chosen, code) = (ann.prepares("ready").await, ben.table().code);
    let ((), refusal) =
        tokio::join!(ben.does(Request::Leave(code)), ann.is_refused(Request::Move(chosen)));
    assert_eq!(refusal, Refusal::Stale);
}
