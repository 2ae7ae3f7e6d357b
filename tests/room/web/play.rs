//! Someone who speaks JSON is an ordinary player.

use futures_util::SinkExt;
use parlor_protocol::games::GameSettings;
use parlor_protocol::{Request, Token};
use parlor_tests::games::{craps, pig, twentyone};
use parlor_tests::{InProcessServer, Script};
use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::Message;

use crate::{MINUTE, seconds_until};

fn open(game: GameSettings) -> Value {
    json!({"open": {"game": game, "private": false}})
}

/// The answer to the latest question in `received`.
fn answer(received: &[Value], text: &str) -> Value {
    let id = received.iter().rev().find_map(|it| it["question"]["id"].as_u64());
    json!({"answer": {"question": id.expect("there was a question"), "text": text}})
}

fn story(received: &[Value]) -> Vec<&str> {
    let lines = received.iter().filter_map(|it| it["lines"].as_array());
    lines.flatten().filter_map(Value::as_str).collect()
}

#[tokio::test(start_paused = true)]
async fn a_script_and_a_terminal_share_a_table_its_story_and_its_clock() {
    let server = InProcessServer::rehearsing("5,6").await;
    let [mut ann] = server.table(craps(2), ["Ann"]).await;
    let mut ben = Script::player(&server, "Ben").await;
    let received = ben.does(json!({"join": ann.table().code})).await;
    assert_eq!(received[received.len() - 2]["question"]["seconds_left"], 60);
    ann.answers("5").await;
    ann.receives("Ann bets $5.00.").await;
    let mut received = Vec::new();
    let waiting = async { received = ben.until(|it| it["question"]["kind"] == "play_again").await };
    assert_eq!(seconds_until(waiting).await, MINUTE);
    assert_eq!(
        story(&received),
        [
            "Ann bets $5.00.",
            "Ben runs out of time.",
            "Ben sits this round out.",
            "Ann rolls 5 + 6 = 11.",
            "Ann wins $5.00."
        ]
    );
    ann.receives("Ben runs out of time.").await;
}

#[tokio::test(start_paused = true)]
async fn a_question_that_stays_open_is_in_every_view() {
    let server = InProcessServer::start().await;
    let [mut ann] = server.table(twentyone(2), ["Ann"]).await;
    let mut ben = Script::player(&server, "Ben").await;
    ben.does(json!({"join": ann.table().code})).await;
    ann.answers("20").await;
    ann.does(Request::Leave(ann.table().code)).await;
    let mut views = ben.does(json!("ping")).await;
    views.extend(ben.does(json!("here")).await);
    views.retain(|it| it["type"] == "table");
    assert!(views.len() >= 3);
    assert!(views.iter().all(|view| view["question"]["kind"] == "starting_money"), "{views:?}");
}

#[tokio::test(start_paused = true)]
async fn a_long_round_is_summed_up_on_return_and_replayed_in_pages() {
    let server = InProcessServer::rehearsing(&format!("4,4,{}2,6", "2,3,".repeat(600))).await;
    let mut ann = Script::player(&server, "Ann").await;
    let asked = ann.does(open(craps(1))).await;
    ann.sends(answer(&asked, "5")).await;
    let live = ann.until(|it| it["question"]["kind"] == "play_again").await;

    let mut ann = Script::player(&server, "Ann").await;
    let view = [ann.next().await.unwrap()];
    let recap = story(&view);
    assert_eq!((recap.len(), recap[1]), (2 + 16, "Last result: Ann wins $5.00."));
    assert_eq!(
        (&view[0]["dice"], &view[0]["question"]["kind"]),
        (&json!([2, 6]), &json!("play_again"))
    );

    let (mut pages, mut skip) = (Vec::<Value>::new(), 0);
    while pages.last().is_none_or(|page| page["reply"]["round"]["events"]["more"] == true) {
        let page =
            ann.asks(json!({"round": {"id": {"table": 1, "number": 1}, "skip": skip}})).await;
        skip += page["reply"]["round"]["events"]["items"].as_array().unwrap().len();
        pages.push(page);
    }
    assert!(pages.len() > 1);
    assert_eq!(story(&pages)[1..], story(&live));
}

#[tokio::test(start_paused = true)]
async fn a_mistake_gets_its_reason_and_keeps_the_link() {
    let server = InProcessServer::start().await;
    let mut ann = Script::player(&server, "Ann").await;
    let asked = ann.does(open(craps(1))).await;
    let mistakes = [
        ("{".to_owned(), "That is not JSON"),
        ("[".repeat(4000), "That is not JSON"),
        (json!("dance").to_string(), "There is no request `dance`."),
        (json!({"answer": 5}).to_string(), r#"Write it like {"answer": {"#),
        (json!({"join": "??"}).to_string(), "A code looks like KQ7M"),
        (json!({"answer": {"question": 0, "text": "5"}}).to_string(), "no longer open"),
        (answer(&asked, "five").to_string(), "That is not an amount."),
        (json!({"order": "restrictions"}).to_string(), "Only the host can do that."),
    ];
    for (mistake, reason) in mistakes {
        let said = ann.asks(mistake).await;
        assert!(
            said["type"] == "refused" && said["text"].as_str().unwrap().contains(reason),
            "{said}"
        );
    }
    assert_eq!(story(&ann.does(answer(&asked, "5")).await)[0], "Ann bets $5.00.");
}

#[tokio::test(start_paused = true)]
async fn the_host_key_is_worth_nothing_in_the_clear() {
    let host_key = Token([9; 32]);
    let server = InProcessServer::with_config(|config| config.host_key = Some(host_key)).await;
    let (mut tess, mut greeting) = (Script::open(&server, "play").await, Script::entry("Tess"));
    greeting["host_key"] = json!(host_key);
    tess.asks(greeting).await;
    assert_eq!(tess.asks(json!({"order": "restrictions"})).await["refusal"], "not_host");
}

#[tokio::test(start_paused = true)]
async fn a_message_that_is_too_long_or_not_text_ends_the_session() {
    let server = InProcessServer::start().await;
    for message in [Message::text(" ".repeat(4097)), Message::binary(&b"\"here\""[..])] {
        let mut ann = Script::player(&server, "Ann").await;
        ann.0.send(message).await.unwrap();
        assert!(ann.next().await.unwrap()["goodbye"]["malformed"].is_string());
        assert_eq!(ann.next().await, None);
    }
}

#[tokio::test(start_paused = true)]
async fn there_are_five_seconds_to_greet_and_fifteen_of_silence() {
    let server = InProcessServer::start().await;
    for purpose in ["play", "board"] {
        assert_eq!(seconds_until(Script::open(&server, purpose).await.next()).await, 5);
    }
    let (mut ann, mut nowhere) = (Script::player(&server, "Ann").await, tokio::io::sink());
    ann.does(open(pig(20))).await;
    // Below the WebSocket, nothing answers a ping.
    assert_eq!(seconds_until(tokio::io::copy(ann.0.get_mut(), &mut nowhere)).await, 15);
    assert!(server.client("Ann").await.welcome.seat.is_some());
}

#[tokio::test(start_paused = true)]
async fn messages_that_never_reach_the_room_count_towards_the_rate_too() {
    let server = InProcessServer::start().await;
    let mut ann = Script::player(&server, "Ann").await;
    let flood = async {
        for message in ["\"ping\"", "nonsense"].repeat(1000) {
            ann.asks(message).await;
        }
    };
    assert_eq!(seconds_until(flood).await, 9);
}

#[tokio::test(start_paused = true)]
async fn pings_are_no_way_to_flood_before_saying_who_is_there() {
    use futures_util::SinkExt;
    use tokio_tungstenite::tungstenite::Message;

    let mut script = Script::open(&InProcessServer::start().await, "play").await;
    for _ in 0..100 {
        script.0.feed(Message::Ping(Default::default())).await.unwrap();
    }
    script.0.flush().await.unwrap();
    let mut nowhere = tokio::io::sink();
    assert_eq!(seconds_until(tokio::io::copy(script.0.get_mut(), &mut nowhere)).await, 0);
}
