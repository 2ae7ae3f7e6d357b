//! The JSON has all that a page shows as data, so that no page reads a sentence or knows a rule.

use parlor_protocol::Request;
use parlor_tests::games::{craps, twentyone};
use parlor_tests::{InProcessServer, Script};
use serde_json::{Value, json};

/// The latest view among `received`.
fn table(received: &[Value]) -> &Value {
    received.iter().rfind(|it| it["type"] == "table").expect("there is a view")
}

fn each(list: &Value, key: &str) -> Value {
    list.as_array().expect("it is a list").iter().map(|item| item[key].clone()).collect()
}

#[tokio::test(start_paused = true)]
async fn a_table_comes_with_its_offers_choices_and_kinds_of_line() {
    let server = InProcessServer::rehearsing("5,6").await;
    let [mut ann] = server.table(craps(3), ["Ann"]).await;
    let (mut ben, code) = (Script::player(&server, "Ben").await, ann.table().code);
    let waiting = ben.does(json!({"join": code})).await;
    assert_eq!(table(&waiting)["status"], "Waiting for players: 2 of 3 seated");
    assert_eq!(each(&table(&waiting)["offers"], "action"), json!(["start", "hint", "leave"]));
    assert_eq!(table(&waiting)["offers"][0]["after_seconds"], 30);

    ann.does(Request::Start).await;
    let begun = ben.until(|it| it["question"].is_object()).await;
    let view = table(&begun);
    assert_eq!(view["story"], json!([{"kind": "heading", "text": "Round 1", "event": 4}]));
    assert_eq!(
        view["question"]["choices"],
        json!([{"answer": "skip", "label": "Sit out", "keys": "s"}])
    );
    assert_eq!(view["question"]["amount"]["suggested"], 1000);

    ben.does(json!({"answer": {"question": view["question"]["id"], "text": "2"}})).await;
    ann.answers("5").await;
    let settled = ben.until(|it| it["stage"] == "between").await;
    assert_eq!(each(&table(&settled)["story"], "kind"), json!(["won"]));
    let gone = ben.does(json!({"leave": code})).await;
    let departed = gone.iter().find(|it| it["type"] == "departed").expect("he has gone");
    assert_eq!(departed["result"][0], "Ben wins $2.00.");
}

#[tokio::test(start_paused = true)]
async fn a_form_has_the_rows_that_matter_and_opens_its_table() {
    let server = InProcessServer::start().await;
    let mut ann = Script::player(&server, "Ann").await;
    let blank = ann.asks(json!({"form": {"game": "pig"}})).await;
    assert_eq!(
        each(&blank["view"]["rows"], "field"),
        json!(["target", "rival", "winner_stays", "hints", "private"])
    );

    let form =
        |target| json!({"game": "pig", "settings": [{"rival": "perfect"}, {"target": target}]});
    let filled = ann.asks(json!({"form": form(50)})).await;
    assert_eq!(each(&filled["view"]["rows"], "field"), json!(["target", "rival", "private"]));
    // A typed target is never changed in silence.
    assert_eq!(ann.asks(json!({"new_table": form(500)})).await["type"], "refused");
    let mut ben = Script::player(&server, "Ben").await;
    let no_target = ben.does(json!({"new_table": {"game": "pig"}})).await;
    assert_eq!(table(&no_target)["title"], "Pig to 100");
    let opened = ann.does(json!({"new_table": form(50)})).await;
    assert_eq!(table(&opened)["title"], "Pig to 50, against the computer (perfect)");
}

#[tokio::test(start_paused = true)]
async fn the_lobby_offers_a_seat_only_where_one_is_free() {
    let server = InProcessServer::start().await;
    let _seated = (server.table(craps(1), ["Ann"]).await, server.table(craps(2), ["Ben"]).await);
    let mut cat = Script::player(&server, "Cat").await;
    let listings = &cat.asks(json!({"tables": {}})).await["view"]["listings"];
    assert_eq!(each(&listings[0]["offers"], "action"), json!(["sit", "watch"]));
    assert_eq!(each(&listings[1]["offers"], "action"), json!(["watch"]));
}

#[tokio::test(start_paused = true)]
async fn someone_whose_last_hand_ends_the_game_is_never_shown_as_offline() {
    let server = InProcessServer::rehearsing("5,10,10").await;
    let mut ann = Script::player(&server, "Ann").await;
    let mut received = ann.does(json!({"open": {"game": twentyone(1), "private": false}})).await;
    for text in ["20", "20", "stand"] {
        let id = &table(&received)["question"]["id"];
        received = ann.does(json!({"answer": {"question": id, "text": text}})).await;
    }
    let mut presences =
        Vec::from_iter(received.iter().filter_map(|it| it["seats"][0]["presence"].as_str()));
    presences.dedup();
    assert_eq!(presences, ["here", "gone"]);
    assert_eq!(table(&received)["stage"], "closed");
}

#[tokio::test(start_paused = true)]
async fn no_seat_is_offered_while_the_last_dice_of_a_closing_table_are_shown() {
    let server = InProcessServer::rehearsing("2,2,1,1,3,4").await;
    let [mut ann] = server.table(craps(3), ["Ann"]).await;
    let (mut ben, code) = (Script::player(&server, "Ben").await, ann.table().code);
    ben.does(json!({"join": code})).await;
    ann.does(Request::Start).await;
    ann.answers("5").await;
    ann.does(Request::Leave(code)).await;
    ben.until(|it| it["seats"][0]["presence"] == "gone").await;

    let received = ben.does(json!({"leave": code})).await;
    let views = Vec::from_iter(received.iter().filter(|it| it["type"] == "table"));
    assert_eq!(views.iter().filter(|view| view["drew"] == true).count(), 3);
    assert_eq!(table(&received)["stage"], "closed");
    for view in views {
        assert_eq!(each(&view["offers"], "action"), json!(["leave"]));
    }
}

#[tokio::test(start_paused = true)]
async fn a_removed_player_is_not_offered_the_seat_on_the_way_out() {
    let server = InProcessServer::start().await;
    let [mut ann] = server.table(craps(3), ["Ann"]).await;
    let mut ben = Script::player(&server, "Ben").await;
    let joined = ben.does(json!({"join": ann.table().code})).await;
    let id = serde_json::from_value(table(&joined)["seats"][1]["id"].clone()).unwrap();
    ann.does(Request::Remove(id)).await;
    let last = ben.until(|it| it["type"] == "departed").await;
    assert_eq!(each(&table(&last)["offers"], "action"), json!(["hint", "leave"]));
}

#[tokio::test(start_paused = true)]
async fn a_script_can_ask_what_leaving_would_cost() {
    let server = InProcessServer::start().await;
    let mut ann = Script::player(&server, "Ann").await;
    let asked = ann.does(json!({"open": {"game": {"craps": {"seats": 2}}}})).await;
    let mut before = async |attempt: Value| {
        each(&ann.asks(json!({"before": attempt})).await["view"]["warnings"], "question")
    };
    assert_eq!(table(&asked)["stage"], "waiting");
    assert_eq!(before(json!("go_back")).await, json!([]));
    assert_eq!(before(json!("sign_out")).await, json!([]));

    let mut cat = Script::player(&server, "Cat").await;
    cat.does(json!({"open": {"game": {"pig": {"computer": "hold10"}}}})).await;
    let warnings = &cat.asks(json!({"before": "sign_out"})).await["view"]["warnings"];
    assert_eq!(each(warnings, "cost"), json!(["You forfeit this game."]));
}

#[tokio::test(start_paused = true)]
async fn the_view_and_the_patch_in_the_docs_are_what_is_sent() {
    for (kind, patches) in [("table", false), ("patch", true)] {
        let server = InProcessServer::rehearsing("4,5").await;
        let mut ann = Script::open(&server, "play").await;
        ann.asks(json!({"name": "Ann", "token": "ab".repeat(32), "patches": patches})).await;
        let game = json!({"pig": {"target": 50, "computer": "hold20"}});
        let opened = ann.does(json!({"open": {"game": game}})).await;
        ann.does(json!({"answer": {"question": 3, "text": "ready", "salt": "ab".repeat(32)}}))
            .await;
        let sent = ann.does(json!({"answer": {"question": 6, "text": "roll"}})).await;

        let docs = include_str!("../../../docs/json.md");
        let start = docs.find(&format!(r#"{{"type": "{kind}""#)).expect("there is an example");
        let example = docs[start..].split("```").next().unwrap();
        let example = example.replace("KQ7M", opened[0]["code"].as_str().unwrap());
        assert_eq!(sent[0], serde_json::from_str::<Value>(&example).unwrap());
    }
}
