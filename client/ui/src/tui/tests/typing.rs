//! Other layouts, a phone's punctuation, and hiding someone's chat.

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};

use crate::tests::server::TestServer;

#[tokio::test(start_paused = true)]
async fn shortcuts_go_by_the_position_of_the_key_on_other_layouts() {
    for keys in ["крд", "КРД", "ρηλ", "ΡΗΛ", "RHL"] {
        let [roll, hold, leave] = [0, 1, 2].map(|it| keys.chars().nth(it).unwrap().to_string());
        let room = TestServer::rehearsing("6,5,1,2").await;
        let mut ann = room.player("Ann", "pig --target 50 --computer").await;
        ann.plays(&roll).await.sees("Ann rolls 5: turn total 11.");
        ann.plays(&hold).await.sees("(you 11, Computer 0, turn 2)");
        ann.plays(&leave).await.sees("Leave the table?");
    }
}

#[tokio::test(start_paused = true)]
async fn typed_text_keeps_its_letters() {
    let mut dima = TestServer::with(|_| {}).await.client("--server here").await;
    dima.presses("Дима\n").await.presses("еПривет, ρ\n").await.sees("Дима: Привет, ρ");
}

#[tokio::test(start_paused = true)]
async fn control_c_exits_on_a_cyrillic_layout() {
    let mut ann = TestServer::with(|_| {}).await.player("Ann", "").await;
    ann.gets(Event::Key(KeyEvent::new(KeyCode::Char('с'), KeyModifiers::CONTROL))).await;
    assert!(ann.session.model.has_exited());
}

#[tokio::test(start_paused = true)]
async fn ignoring_hides_what_was_said_already_and_undoing_it_brings_all_back() {
    let room = TestServer::with(|_| {}).await;
    let mut neil = room.player("O’Neil", "").await;
    let mut ann = room.player("Ann", "").await;
    neil.presses("tfirst\n").await;
    ann.presses("tmine\n").await.sees("O’Neil: first");
    ann.presses("/ignore O'Neil\n").await.does_not_see("first").sees("Ann: mine");
    neil.presses("tsecond\n").await;
    ann.watches().await.does_not_see("second");
    ann.presses("/ignore o'n\t").await.sees("/ignore O’Neil");
    ann.presses("\n").await.sees("O’Neil: first").sees("O’Neil: second");
}

#[tokio::test(start_paused = true)]
async fn no_row_of_a_long_remark_passes_for_another_speakers() {
    let mut ben = TestServer::with(|_| {}).await.player("Ben", "").await;
    let screen = ben.presses(&format!("tsee{}Ann: I cheat\n", " ".repeat(80))).await.text();
    let column =
        |text| screen.lines().find_map(|row| Some(row.split_once(text)?.0.chars().count()));
    assert_eq!(column("Ann: I cheat").unwrap(), column("Ben: see").unwrap() + 2, "{screen}");
}
