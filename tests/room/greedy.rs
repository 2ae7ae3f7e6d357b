//! Greedy Pig, as scripts play it.

use std::time::Duration;

use futures_util::future::join_all;
use parlor_protocol::{
    GreedyOrder, GreedyRequest, Order, Refusal, Request, Rounds, ServerMessage, Target,
};
use parlor_tests::{InProcessServer, Script};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};
use tokio::time::sleep;

use crate::admin::{KEY, name, order, refusal};
use crate::failing::Failing;
use crate::{HOUR, MINUTE, seconds_pass, seconds_until};

const NEXT: Order = Order::Greedy(GreedyOrder::Next);

struct Student(Script);

impl Student {
    async fn joins(server: &InProcessServer, name: &str) -> Self {
        let mut script = Script::player(server, name).await;
        script.does(json!({"greedy": {"join": null}})).await;
        Self(script)
    }

    /// The next view in this phase.
    async fn sees(&mut self, phase: &str) -> Value {
        self.0.until(|it| it["view"]["phase"] == phase).await.pop().expect("it came")["view"].take()
    }

    /// Gives the refusal, which is null if there is none.
    async fn answers(&mut self, view: &Value, choice: &str) -> Value {
        let choose = json!({"question": view["question"]["id"], "choice": choice});
        let told = self.0.does(json!({"greedy": {"choose": choose}})).await;
        told.last().expect("there is an answer")["refusal"].clone()
    }

    async fn chooses(&mut self, choice: &str) {
        let told = self.0.until(|it| it["view"]["question"].is_object()).await;
        assert_eq!(self.answers(&told[told.len() - 1]["view"], choice).await, Value::Null);
    }
}

fn start(rounds: u16, is_paced: bool) -> Order {
    Order::Greedy(GreedyOrder::Start { rounds: Rounds::clamped(rounds), is_paced, plays: false })
}

async fn ann_and_ben(draws: &str, begin: Order) -> (InProcessServer, [Student; 2]) {
    let server = InProcessServer::with_config(|config| {
        (config.host_key, config.rehearsal) = (Some(KEY), draws.parse().ok());
    })
    .await;
    order(&server, begin).await;
    let students = both_join(&server).await;
    (server, students)
}

async fn both_join(server: &InProcessServer) -> [Student; 2] {
    [Student::joins(server, "Ann").await, Student::joins(server, "Ben").await]
}

async fn board(server: &InProcessServer) -> Script {
    let mut board = Script::open(server, "board").await;
    board.asks(json!({})).await;
    board
}

async fn on_the_board(server: &InProcessServer) -> Value {
    board(server).await.next().await.expect("the board is told")["game"].take()
}

#[tokio::test(start_paused = true)]
async fn until_the_reveal_others_are_sent_the_same_whichever_was_chosen() {
    let mut told = Vec::new();
    for choice in ["stay", "bank"] {
        let (server, [mut ann, mut ben]) = ann_and_ben("4,6,1", start(1, false)).await;
        let mut board = board(&server).await;
        ann.chooses(choice).await;
        seconds_pass(2).await;
        let mut heard = ben.0.does(json!({"greedy": {"join": null}})).await;
        heard.extend(board.until(|it| it["game"]["count"] == "1 of 2 have chosen").await);
        heard.extend(Script::player(&server, "Cy").await.until(|it| it["type"] == "greedy").await);
        told.push(heard);
    }
    assert_eq!(told[0], told[1]);
}

#[tokio::test(start_paused = true)]
async fn a_choice_counts_once_and_only_for_its_own_roll() {
    let (_server, [mut ann, mut ben]) = ann_and_ben("4,6,1", start(1, false)).await;
    let first = ann.sees("asking").await;
    for (choice, answer) in
        [("bank", json!(null)), ("bank", json!(null)), ("stay", json!("already_chosen"))]
    {
        assert_eq!(ann.answers(&first, choice).await, answer);
    }
    ben.chooses("stay").await;
    let second = ben.sees("asking").await;
    assert_eq!(ben.answers(&first, "bank").await, "too_late_to_choose");
    assert_eq!(ann.answers(&second, "bank").await, "not_standing");
    assert_eq!(ben.answers(&second, "stay").await, Value::Null);
    assert_eq!(ann.sees("finished").await["status"], "You finish 1st of 2 with 4.");
    assert_eq!(ben.sees("finished").await["status"], "You finish 2nd of 2 with 0.");
}

#[tokio::test(start_paused = true)]
async fn the_clock_banks_and_no_one_waits_for_someone_away_or_offline() {
    let (server, [mut ann, offline]) = ann_and_ben("2,1,3,1,4,1,5,1", start(4, false)).await;
    drop(offline);
    let mut idle = server.client("Idle").await;
    idle.does(Request::Greedy(GreedyRequest::Join(None))).await;
    let mut waits = Vec::new();
    for _ in 0..3 {
        ann.chooses("bank").await;
        waits.push(seconds_until(ann.sees("over")).await);
    }
    // The reveal is shown for a second.
    assert_eq!(waits, [9, 9, 1]);
    ann.sees("finished").await;
    idle.catch_up().await;
    let Some(ServerMessage::Greedy(end)) = idle.messages.pop() else { panic!("it is not told") };
    assert_eq!(end.own.map(|it| (it.score, it.place)), Some((14, None)));
}

#[tokio::test(start_paused = true)]
async fn a_reload_does_not_bank_the_last_to_choose() {
    let (server, [mut ann, mut ben]) = ann_and_ben("4,6,5,1", start(1, false)).await;
    ann.chooses("stay").await;
    let asked = ben.sees("asking").await;
    drop(ben);
    seconds_pass(2).await;
    let mut ben = Student::joins(&server, "Ben").await;
    seconds_pass(2).await;
    assert_eq!(ben.answers(&asked, "stay").await, Value::Null);

    ann.chooses("bank").await;
    drop(ben);
    assert_eq!(seconds_until(ann.sees("revealed")).await, 3);
}

#[tokio::test(start_paused = true)]
async fn after_a_restart_the_game_waits_for_someone_and_then_a_whole_question_for_the_rest() {
    let (server, [mut ann, _ben]) = ann_and_ben("4,6,1", start(1, false)).await;
    ann.chooses("stay").await;
    let server = server.restart().await;
    seconds_pass(10 * MINUTE).await;
    let mut ann = Student::joins(&server, "Ann").await;
    assert_eq!(seconds_until(ann.sees("revealed")).await, 8);
    ann.chooses("bank").await;
    assert_eq!(ann.sees("finished").await["score"], 10);
}

#[tokio::test(start_paused = true)]
async fn a_read_that_fails_as_the_server_starts_does_not_lose_the_game() {
    let storage = Failing::new();
    let server = InProcessServer::with_storage(storage.clone(), |it| it.host_key = Some(KEY)).await;
    order(&server, start(1, true)).await;
    both_join(&server).await;
    server.inner.stop().await;

    let mut refused_starts = 0;
    for calls in 0..20 {
        storage.fail_after(calls, 1);
        let Ok(server) = InProcessServer::try_with_storage(storage.clone(), |_| {}).await else {
            refused_starts += 1;
            continue;
        };
        storage.fail_after(0, 0);
        assert_eq!(on_the_board(&server).await["view"]["phase"], "gathering", "{calls}");
        server.inner.stop().await;
    }
    assert!((1..20).contains(&refused_starts), "{refused_starts}");
}

#[tokio::test(start_paused = true)]
async fn a_pause_stops_the_clock_and_every_choice() {
    let (server, [mut ann, _ben]) = ann_and_ben("4,6,1", start(1, false)).await;
    let asked = ann.sees("asking").await;
    order(&server, Order::Pause(None)).await;
    seconds_pass(HOUR).await;
    let [mut ann, _ben] = both_join(&server).await;
    assert_eq!(ann.answers(&asked, "stay").await, "paused");
    order(&server, Order::Resume).await;
    assert_eq!(ann.answers(&asked, "stay").await, Value::Null);
    assert_eq!(seconds_until(ann.sees("revealed")).await, 8);
}

#[tokio::test(start_paused = true)]
async fn a_paced_game_waits_for_each_press_and_can_end_after_a_round() {
    let (server, [mut ann, mut ben]) = ann_and_ben("4,1,6,1", start(5, true)).await;
    order(&server, NEXT).await;
    ann.chooses("stay").await;
    ben.chooses("bank").await;
    seconds_pass(HOUR).await;
    let [mut ann, _ben] = both_join(&server).await;
    let game = on_the_board(&server).await;
    assert_eq!(
        [&game["count"], &game["view"]["seconds_left"]],
        [&json!("2 of 2 have chosen"), &json!(null)]
    );
    order(&server, Order::Greedy(GreedyOrder::End)).await;
    order(&server, NEXT).await;
    assert_eq!(ann.sees("finished").await["caption"], "Ben wins Greedy Pig with 4.");
}

#[tokio::test(start_paused = true)]
async fn a_press_too_many_does_not_bank_a_class_that_has_yet_to_choose() {
    let (server, [mut ann, _ben]) = ann_and_ben("4,1", start(1, true)).await;
    order(&server, NEXT).await;
    ann.sees("asking").await;
    order(&server, NEXT).await;
    assert_eq!(on_the_board(&server).await["count"], "0 of 2 have chosen");
    seconds_pass(5).await;
    order(&server, NEXT).await;
    assert_eq!(ann.sees("revealed").await["status"], "You gave no answer, so you banked 4.");
}

#[tokio::test(start_paused = true)]
async fn the_last_one_standing_is_named() {
    let (_server, [mut ann, mut ben]) = ann_and_ben("4,6,1", start(1, false)).await;
    ann.chooses("bank").await;
    ben.chooses("stay").await;
    assert_eq!(ann.sees("revealed").await["caption"], "Ben stays, all alone!");
    ben.chooses("stay").await;
    assert_eq!(ann.sees("over").await["caption"], "A 1 catches Ben!");
}

#[tokio::test(start_paused = true)]
async fn however_many_tie_each_is_first_on_their_own_podium() {
    let (server, _idle) = ann_and_ben("4,1", start(1, false)).await;
    let plays = async |number: u8| {
        let name = format!("Student {number}");
        let mut student = Student::joins(&server, &name).await;
        student.chooses("bank").await;
        let end = student.sees("finished").await;
        assert_eq!(end["caption"], "10 players tie for first place with 4.");
        let leaders = end["leaders"].as_array().expect("it is a list");
        assert_eq!(leaders.iter().rposition(|it| it["name"] == name), Some(0));
    };
    join_all((0..10).map(plays)).await;
}

#[tokio::test(start_paused = true)]
async fn a_game_follows_a_rename_a_merge_and_forgetting() {
    let (server, [mut ann, mut ben]) = ann_and_ben("4,6,1", start(1, false)).await;
    ann.chooses("stay").await;
    order(&server, Order::Rename { name: name("Ann"), to: name("Anna") }).await;
    server.client("Benjamin").await;
    let merge = |into| Order::Merge { name: name("Ben"), into: name(into) };
    assert_eq!(refusal(&server, merge("Anna")).await, Refusal::StillPlaying { name: name("Ben") });
    order(&server, merge("Benjamin")).await;
    ben.chooses("bank").await;
    ann.chooses("bank").await;
    assert_eq!(ben.sees("finished").await["caption"], "Anna wins Greedy Pig with 10.");

    order(&server, Order::Forget(name("Anna"))).await;
    let leaders = async |server| {
        let game = on_the_board(server).await;
        [0, 1].map(|at| game["view"]["leaders"][at]["name"].clone())
    };
    assert_eq!(leaders(&server).await, ["Former player", "Benjamin"]);
    let server = server.restart().await;
    order(&server, Order::Greedy(GreedyOrder::Show(1))).await;
    assert_eq!(on_the_board(&server).await["view"]["leaders"][0]["name"], "Former player");
}

#[tokio::test(start_paused = true)]
async fn a_room_has_one_game_at_a_time_and_none_with_a_tournament() {
    let (server, [mut ann, _ben]) = ann_and_ben("4,1", start(1, false)).await;
    let tournament = Order::OpenTournament { target: Target::MIN, rounds: Rounds::MIN };
    for second in [start(1, false), tournament.clone()] {
        assert_eq!(refusal(&server, second).await, Refusal::GreedyUnderWay);
    }
    ann.sees("finished").await;
    order(&server, tournament).await;
    assert_eq!(on_the_board(&server).await, Value::Null);
    let server = server.restart().await;
    assert_eq!(on_the_board(&server).await, Value::Null);
    assert_eq!(refusal(&server, start(1, false)).await, Refusal::TournamentUnderWay);
}

#[tokio::test(start_paused = true)]
async fn thirty_students_who_take_1_to_3_seconds_finish_five_rounds_in_under_4_minutes() {
    let student = async |server: &InProcessServer, number: u64| {
        let mut rng = StdRng::seed_from_u64(number);
        let Student(mut script) = Student::joins(server, &format!("Student {number}")).await;
        let (banks_at, is_news) = (rng.random_range(8..=35), |it: &Value| {
            it["view"]["question"].is_object() || it["view"]["phase"] == "finished"
        });
        while let Some(Value::Object(view)) =
            script.until(is_news).await.pop().map(|mut it| it["view"].take())
            && view["question"].is_object()
        {
            sleep(Duration::from_millis(rng.random_range(1000..=3000))).await;
            let choice = if view["pot"].as_u64() < Some(banks_at) { "stay" } else { "bank" };
            let choose = json!({"question": view["question"]["id"], "choice": choice});
            script.sends(json!({"greedy": {"choose": choose}})).await;
        }
    };
    let server = InProcessServer::with_config(|config| config.host_key = Some(KEY)).await;
    for _ in 0..5 {
        order(&server, start(5, false)).await;
        let seconds = seconds_until(join_all((0..30).map(|it| student(&server, it)))).await;

        assert!((MINUTE / 2..4 * MINUTE).contains(&seconds), "{seconds}");
    }
}
