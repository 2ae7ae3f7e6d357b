use std::time::Duration;

use crossterm::event::{Event, KeyCode};
use parlor_core::{Input, Runtime};
use ratatui::buffer::Buffer;
use ratatui::layout::Size;
use ratatui::text::Span;
use tokio::time::{Instant, sleep};

use crate::tests::server::{TestRuntime, TestServer};
use crate::tui::pacer::Reason;
use crate::tui::session::Session;
use crate::tui::theme::Look;

/// Someone at a full screen, which a test drives a step at a time.
pub(super) struct Screen {
    pub(super) session: Session,
    pub(super) bells: usize,
    runtime: TestRuntime,
}

pub(super) const USUAL: Size = Size::new(80, 24);
/// Paused time moves only when every task is idle, so in this long all messages have come and gone.
const MOMENT: Duration = Duration::from_millis(1);

impl TestServer {
    pub(super) async fn player(&self, name: &str, command: &str) -> Screen {
        self.client(&format!("--server here --name '{name}' {command}")).await
    }

    /// Starts a client with this command line.
    pub(super) async fn client(&self, arguments: &str) -> Screen {
        let (model, runtime) = self.start_client(arguments, false);
        let session = Session::new(model, Look::default(), !arguments.contains("--no-bell"));
        let (begin, mut screen) = (runtime.begin(), Screen { session, bells: 0, runtime });
        screen.receives(begin).await;
        screen
    }
}

impl Screen {
    /// Presses keys, and before each and after the last, watches the show to its end.
    pub(super) async fn plays(&mut self, keys: &str) -> &mut Self {
        for key in keys.chars() {
            self.watches().await.presses(&key.to_string()).await;
        }
        self.watches().await
    }

    /// Presses keys, each on purpose, whatever is going on.
    pub(super) async fn presses(&mut self, keys: &str) -> &mut Self {
        for key in keys.chars() {
            let ready = self.waits(MOMENT).await.session.ui.guard.ready_at();
            self.waits(ready.saturating_duration_since(Instant::now())).await;
            self.hits(&key.to_string()).await;
        }
        self
    }

    /// Presses keys with no pause to look. An arrow stands for its key, and `⎋` for Escape.
    pub(super) async fn hits(&mut self, keys: &str) -> &mut Self {
        for key in keys.chars() {
            self.gets(Event::Key(key_code(key).into())).await;
        }
        self
    }

    pub(super) async fn gets(&mut self, event: Event) -> &mut Self {
        self.waits(MOMENT).await.session.on_event(&event);
        self.waits(MOMENT).await
    }

    pub(super) async fn receives(&mut self, input: Input) -> &mut Self {
        self.session.on_input(input);
        self.waits(MOMENT).await
    }

    pub(super) async fn watches(&mut self) -> &mut Self {
        while self.waits(MOMENT).await.session.ui.pause == Some(Reason::Suspense) {
            self.session.next_timer().await;
        }
        self
    }

    pub(super) async fn waits(&mut self, time: Duration) -> &mut Self {
        let mut over = std::pin::pin!(sleep(time));
        loop {
            self.session.catch_up().into_iter().for_each(|effect| self.runtime.carry_out(effect));
            self.bells += usize::from(self.session.should_ring());
            tokio::select! {
                biased;
                input = self.runtime.next() => self.session.on_input(input),
                () = self.session.next_timer() => {}
                () = &mut over => return self,
            }
        }
    }

    pub(super) fn text(&mut self) -> String {
        text_of(&self.session.picture(USUAL).buffer)
    }

    #[track_caller]
    pub(super) fn sees(&mut self, text: &str) -> &mut Self {
        assert!(self.text().contains(text), "no {text:?} in:\n{}", self.text());
        self
    }

    #[track_caller]
    pub(super) fn does_not_see(&mut self, text: &str) -> &mut Self {
        assert!(!self.text().contains(text), "{text:?} is in:\n{}", self.text());
        self
    }

    pub(super) fn story(&self) -> Vec<&str> {
        self.session.ui.story.iter().map(|line| line.text.as_str()).collect()
    }

    /// The command that joins this screen's table.
    pub(super) fn join(&self) -> String {
        format!("join {}", self.session.model.table_view().unwrap().code)
    }
}

fn key_code(key: char) -> KeyCode {
    match key {
        '\n' => KeyCode::Enter,
        '\t' => KeyCode::Tab,
        '⎋' => KeyCode::Esc,
        '↑' => KeyCode::Up,
        '↓' => KeyCode::Down,
        '←' => KeyCode::Left,
        '→' => KeyCode::Right,
        '⇞' => KeyCode::PageUp,
        key => KeyCode::Char(key),
    }
}

/// What a terminal would show. A wide character covers the cell after its own.
pub(super) fn text_of(picture: &Buffer) -> String {
    let row = |y| {
        let (mut text, mut x) = (String::new(), 0);
        while let Some(cell) = picture.cell((x, y)) {
            text += cell.symbol();
            x += Span::raw(cell.symbol()).width().max(1) as u16;
        }
        format!("{}\n", text.trim_end())
    };
    (0..picture.area.height).map(row).collect()
}
