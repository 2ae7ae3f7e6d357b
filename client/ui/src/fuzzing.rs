//! The model with a stand-in for its runtime, for the fuzzer in `tests/fuzz`.

use std::collections::VecDeque;

use parlor_core::link::LinkEvent;
use parlor_core::{Effect, Input, Model, PersonId, Place, ServerInfo, Startup};
use parlor_protocol::{
    Event, Player, PlayerId, Refusal, Reply, Request, Seat, ServerMessage, Settings, Snapshot,
    Table, TableId, Terms, Text, Welcome,
};
use rand::SeedableRng;
use rand::rngs::StdRng;

use crate::commands::read_line;

/// Types lines at the model, and panics if it prints something unsafe or leaves the person stuck.
pub fn type_lines(typed: &str) {
    for mut session in [Session::at_the_start_screen(), Session::at_the_menu()] {
        for line in typed.lines() {
            let Some(shown) = session.type_line(line) else { break };
            for line in shown {
                assert!(!line.contains(is_unsafe), "{line:?}");
            }
            assert!(session.awaits_the_person(), "stuck after {line:?}");
        }
    }
}

fn is_unsafe(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// A client whose server lets anyone in and opens any table, but starts no game.
struct Session(Model);

impl Session {
    fn at_the_start_screen() -> Self {
        let mut session = Self(Model::new(&Startup::default(), StdRng::seed_from_u64(0)));
        session.feed(Input::Begin(Default::default()));
        session
    }

    fn at_the_menu() -> Self {
        let mut session = Self::at_the_start_screen();
        for line in ["join", "localhost", "Ann"] {
            session.type_line(line);
        }
        session
    }

    /// Gives all that is shown in answer, or nothing if the program has ended.
    fn type_line(&mut self, line: &str) -> Option<Vec<String>> {
        self.feed(read_line(line, &self.0));
        let question = self.0.question();
        let shown =
            self.0.take_lines().into_iter().map(|line| line.to_string()).chain(question).collect();
        (!self.0.has_exited()).then_some(shown)
    }

    /// Whether a question is open, or the person waits for a game that they have asked for.
    fn awaits_the_person(&self) -> bool {
        let is_waiting = self.0.room().table().is_some() || self.0.is_at_greedy();
        self.0.is_settled() && (self.0.question().is_some() || is_waiting)
    }

    fn feed(&mut self, input: Input) {
        let mut inputs = VecDeque::from([input]);
        while let Some(input) = inputs.pop_front() {
            for effect in self.0.update(input) {
                inputs.extend(self.answer(effect));
            }
        }
    }

    fn answer(&self, effect: Effect) -> Vec<Input> {
        match effect {
            Effect::Connect(place) => {
                let info = ServerInfo { solo: place == Place::Solo, ..ServerInfo::default() };
                vec![Input::Connected(Ok(info))]
            }
            Effect::Search => vec![Input::Found(Vec::new())],
            Effect::SignIn(person, credentials) => {
                let you = Player { id: PlayerId(person as u32), name: credentials.name };
                let room = Text::lossy("Parlor");
                let welcome =
                    Welcome { you, room, is_host: false, seat: None, missed: None, saves: true };
                vec![Input::Link(person, LinkEvent::Up(welcome))]
            }
            Effect::Send(person, request) => {
                let (message, reply) = self.serve(person, &request);
                let news = message.map(LinkEvent::Message).into_iter();
                let events = news.chain([LinkEvent::Replied(request, reply)]);
                events.map(|event| Input::Link(person, event)).collect()
            }
            Effect::SignOut(_) => vec![Input::SignedOut { was_the_server_told: true }],
            _ => Vec::new(),
        }
    }

    fn serve(&self, person: PersonId, request: &Request) -> (Option<ServerMessage>, Reply) {
        match *request {
            Request::Open(settings) => (Some(self.open(person, settings)), Reply::Done),
            Request::Join(code) => (None, Reply::Refused(Refusal::TableFull { code })),
            Request::Leave(code) => {
                (self.0.room().table().map(|_| ServerMessage::Departed(code)), Reply::Done)
            }
            _ => (None, Reply::Done),
        }
    }

    fn open(&self, person: PersonId, settings: Settings) -> ServerMessage {
        let code = "KQ7M".parse().expect("this is a code");
        let mut table = Table::new(TableId(1), code, settings, Terms::default());
        let sat_down = Event::SatDown { seat: Seat::FIRST, player: self.player(person) };
        table.apply(&sat_down).expect("a new table has a free seat");
        ServerMessage::Snapshot(Box::new(Snapshot { present: table.last_event, table }))
    }

    fn player(&self, person: PersonId) -> Player {
        self.0.party().players().nth(person).expect("only those who are in send requests").clone()
    }
}

#[cfg(test)]
mod tests {
    use parlor_core::Dialog;
    use parlor_view::HOST_COMMANDS;
    use rand::seq::IndexedRandom;

    use super::*;
    use crate::commands::COMMANDS;

    #[test]
    fn the_stand_in_still_gets_the_model_to_the_menu_and_to_a_table() {
        let mut session = Session::at_the_menu();
        assert!(matches!(session.0.dialog(), Some(Dialog::Menu)));
        assert!(session.type_line("1").unwrap().contains(&"Table KQ7M: Craps".to_owned()));
    }

    #[test]
    fn no_mix_of_answers_and_commands_is_unsafe_or_a_dead_end() {
        let words = COMMANDS.iter().map(|it| it.word).chain(HOST_COMMANDS.iter().map(|it| it.word));
        let commands = words.flat_map(|word| [format!("/{word}"), format!("/{word} A\x1b[2J")]);
        let answers = ["", "1", "2", "3", "4", "y", "n", "Ben", "KQ7M", "quick", "\u{202e}x"];
        let answers = answers.repeat(5).into_iter().map(str::to_owned);
        let lines: Vec<String> = commands.chain(answers).collect();
        let mut rng = StdRng::seed_from_u64(21);
        for _ in 0..200 {
            type_lines(&lines.sample(&mut rng, 12).cloned().collect::<Vec<_>>().join("\n"));
        }
    }
}
