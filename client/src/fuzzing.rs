//! The model with a stand-in for the world, for the fuzzer in `tests/fuzz`.

use std::collections::VecDeque;

use parlor_protocol::{
    Event, Player, PlayerId, Refusal, Reply, Request, Seat, ServerMessage, Settings, Snapshot,
    Table, TableId, Terms, Text, Welcome,
};
use rand::SeedableRng;
use rand::rngs::StdRng;

use crate::link::LinkEvent;
use crate::model::{Arrival, Effect, Input, Model, PersonId, Place, Plan};

/// A client whose server lets anyone in and opens any table, but starts no game.
pub struct Session(Model);

impl Session {
    pub fn at_the_start_screen() -> Self {
        let mut plan = Plan::default();
        plan.party = 1;
        let mut session = Self(Model::new(plan, StdRng::seed_from_u64(0)));
        session.feed(Input::Begin(Default::default()));
        session
    }

    pub fn at_the_menu() -> Self {
        let mut session = Self::at_the_start_screen();
        for line in ["join", "localhost", "Ann"] {
            session.type_line(line);
        }
        session
    }

    /// Gives all that is shown in answer, or nothing if the program has ended.
    pub fn type_line(&mut self, line: &str) -> Option<Vec<String>> {
        self.feed(Input::Typed(line.to_owned()));
        let question = self.0.prompt();
        let shown = self.0.transcript.drain(..).map(|line| line.text).chain(question).collect();
        self.0.exit.is_none().then_some(shown)
    }

    /// Whether a question is open, or the person sits at a table.
    pub fn awaits_the_person(&self) -> bool {
        self.0.is_settled() && (self.0.prompt().is_some() || self.0.table.is_some())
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
            Effect::Reach(place) => {
                let arrival = Arrival { solo: place == Place::Solo, ..Arrival::default() };
                vec![Input::Reached(Ok(arrival))]
            }
            Effect::Search => vec![Input::Found(Vec::new())],
            Effect::Enter(person, _) => {
                let (you, room) = (self.player(person), Text::lossy("Parlor"));
                let welcome = Welcome { you, room, is_host: false, seat: None, missed: None };
                vec![Input::Link(person, LinkEvent::Up(welcome))]
            }
            Effect::Send(person, request) => {
                let (message, reply) = self.serve(person, &request);
                let news = message.map(LinkEvent::Message).into_iter();
                let events = news.chain([LinkEvent::Replied(request, reply)]);
                events.map(|event| Input::Link(person, event)).collect()
            }
            _ => Vec::new(),
        }
    }

    fn serve(&self, person: PersonId, request: &Request) -> (Option<ServerMessage>, Reply) {
        match *request {
            Request::Open(settings) => (Some(self.open(person, settings)), Reply::Done),
            Request::Join(code) => (None, Reply::Refused(Refusal::TableFull { code })),
            Request::Leave(code) => {
                (self.0.table.as_ref().map(|_| ServerMessage::Departed(code)), Reply::Done)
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
        Player { id: PlayerId(person as u32), name: self.0.people[person].name.clone() }
    }
}
