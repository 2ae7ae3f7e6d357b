//! One process can run many views at once, each on the terminal that it is given.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::io;
use std::time::Duration;

use crossterm::event::{Event, KeyCode};
use futures_util::future::join_all;
use ratatui::layout::Size;
use tokio::time::{Instant, sleep_until};

use super::server::TestServer;
use crate::plain::{self, Console};
use crate::tui::{self, Canvas, Look, Terminal};

/// Has its lines ready, as a pipe does.
struct Script<'a> {
    lines: VecDeque<&'static str>,
    printed: &'a RefCell<String>,
}

/// Presses a key every ten seconds, which is longer than any pause for effect.
struct Typist<'a> {
    keys: VecDeque<char>,
    next_key: Instant,
    drawn: &'a RefCell<String>,
}

impl Console for Script<'_> {
    async fn read_line(&mut self) -> Option<String> {
        self.lines.pop_front().map(str::to_owned)
    }

    fn print(&mut self, text: &str) -> io::Result<()> {
        self.printed.borrow_mut().push_str(text);
        Ok(())
    }

    fn shows_input(&self) -> bool {
        false
    }

    fn hide_input(&mut self, _: bool) {}
}

impl Terminal for Typist<'_> {
    async fn next_event(&mut self) -> Option<Event> {
        sleep_until(self.next_key).await;
        self.next_key += Duration::from_secs(10);
        Some(Event::Key(KeyCode::Char(self.keys.pop_front()?).into()))
    }

    fn size(&self) -> io::Result<Size> {
        Ok(Size::new(80, 24))
    }

    fn draw(&mut self, canvas: &Canvas, _: Option<&Canvas>) -> io::Result<()> {
        self.drawn.borrow_mut().extend(canvas.buffer.content.iter().map(|cell| cell.symbol()));
        Ok(())
    }

    fn ring_bell(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[tokio::test(start_paused = true)]
async fn each_of_several_views_plays_its_own_game_on_its_own_terminal() {
    let server = TestServer::rehearsing("6,3,4,3,5").await;
    let names = ["Ann", "Ben", "Cy", "Di"];
    let play = async |name: &str| {
        let (output, is_plain) = (RefCell::default(), name.len() == 3);
        let arguments = format!("--server here --name {name} pig --computer --target 20");
        let (model, mut runtime) = server.start_client(&arguments, is_plain);
        let result = if is_plain {
            let script = Script { lines: ["r", "r", "r", "r", "n"].into(), printed: &output };
            plain::run(model, &mut runtime, script, true).await
        } else {
            let next_key = Instant::now() + Duration::from_secs(10);
            let typist = Typist { keys: "rrrrn".chars().collect(), next_key, drawn: &output };
            tui::run(model, &mut runtime, typist, Look::default(), true).await.result
        };
        result.map(|()| output.into_inner()).unwrap()
    };
    for (name, output) in names.iter().zip(join_all(names.map(play)).await) {
        assert!(output.contains(&format!("{name} wins 21 to 0.")), "{output}");
        assert_eq!(
            names.iter().filter(|other| output.contains(&format!("{other} rolls"))).count(),
            1
        );
    }
}
