//! A table that is played by script, and answers in the sentences that its players would read.

use std::time::Duration;

use parlor_protocol::games::pig::{self, Strategy};
use parlor_protocol::games::twentyone::{self, Dealing};
use parlor_protocol::games::{GameSettings, craps, twentyone_match, winner_stays};
use parlor_protocol::{
    Answer, Ask, Departure, Event, MatchRounds, Move, Player, PlayerId, Question, Record, Refusal,
    Seat, SeatCount, Seats, Stage, Table, TableId, Target, Terms,
};
use parlor_view::{Narrate, TableFollower, TableView, read_answer};
use rand::SeedableRng;
use rand::rngs::StdRng;

use crate::play::action::Action;
use crate::play::shoe::Shoe;
use crate::play::step::Position;

/// Everyone who can appear in a story. A player's id is their place here.
pub(super) const CAST: [&str; 5] = ["Ann", "Ben", "Cat", "Dan", "Eve"];

pub(crate) struct Story {
    pub(super) now: Position,
    /// Every round so far. The last may be under way.
    pub(crate) records: Vec<Record>,
    /// All that has happened.
    pub(super) events: Vec<Event>,
    pub(super) offline: Vec<PlayerId>,
    rng: StdRng,
}

impl Story {
    /// An empty table, whose first cards and dice are `draws`.
    pub(crate) fn new(game: GameSettings, draws: &[u16]) -> Self {
        let table = Table::new(TableId(1), "KQ7M".parse().unwrap(), game.into(), Terms::default());
        let now = Position::new(table, Shoe::new(draws.into()));
        Self {
            now,
            records: Vec::new(),
            events: Vec::new(),
            offline: Vec::new(),
            rng: StdRng::seed_from_u64(21),
        }
    }

    pub(crate) fn on_terms(mut self, terms: Terms) -> Self {
        self.now.table.terms = terms;
        self
    }

    /// As a tournament sets it up, for Ann and Ben.
    pub(crate) fn in_a_tournament(self) -> Self {
        let (reserved, forfeit_seconds) = (vec![PlayerId(0), PlayerId(1)], Some(60));
        self.on_terms(Terms { reserved, single_round: true, forfeit_seconds, rehearsal: false })
    }

    /// With other random draws than every other story has.
    pub(super) fn with_seed(self, seed: u64) -> Self {
        Self { rng: StdRng::seed_from_u64(seed), ..self }
    }

    /// The story once `script` has been played.
    pub(crate) fn after(mut self, script: &str) -> Self {
        self.play(script);
        self
    }

    /// Plays lines such as `Ann sits; Ann 20; Ann hit`, and gives all that the table is told.
    pub(crate) fn play(&mut self, script: &str) -> String {
        let told = script.split("; ").flat_map(|line| self.tell(&self.read(line)));
        told.collect::<Vec<_>>().join(" ")
    }

    pub(super) fn refusal(&self, line: &str) -> Refusal {
        self.now.step(&self.read(line), |_| true, &mut StdRng::seed_from_u64(0)).unwrap_err()
    }

    /// Every open question, such as `Ann: Bet; Ben: Bet`.
    pub(crate) fn asked(&self) -> String {
        let follower = with_its_questions(TableFollower::new(self.table().clone()));
        let ask = |it: &Player| Some(format!("{it}: {}", follower.view(&[it.id]).question?.text));
        self.table().players().filter_map(ask).collect::<Vec<_>>().join("; ")
    }

    pub(crate) fn table(&self) -> &Table {
        &self.now.table
    }

    /// The table as `name` sees it, having followed it from its first event.
    pub(crate) fn seen_by(&self, name: &str) -> TableView {
        self.followed_by(name).0.view(&[player(name).id])
    }

    /// A follower that has seen every event, and the lines that it gave.
    pub(super) fn followed_by(&self, name: &str) -> (TableFollower, Vec<String>) {
        let Table { id, code, settings, ref terms, .. } = *self.table();
        let mut follower = TableFollower::new(Table::new(id, code, settings, terms.clone()));
        let lines =
            self.events.iter().flat_map(|it| follower.apply(it, &[player(name).id]).unwrap());
        let lines = lines.map(|line| line.text).collect();
        (with_its_questions(follower), lines)
    }

    /// Takes an action, and all the steps that the house needs to finish what it sets off.
    pub(super) fn act(&mut self, action: &Action) -> Result<Vec<Event>, Refusal> {
        let mut step = self.now.step(action, |it| !self.offline.contains(&it), &mut self.rng)?;
        self.record(&step.events);
        self.now = step.end;
        if step.unfinished {
            step.events.extend(self.act(&Action::Continue)?);
        }
        Ok(step.events)
    }

    /// `answer` as a move for the question that `seat` has now.
    pub(super) fn answer(&self, seat: Seat, answer: Answer) -> Action {
        let Table { code, asked_at, .. } = *self.table();
        Action::Move(seat, Move { table: code, question: asked_at[seat], answer, salt: None })
    }

    fn record(&mut self, events: &[Event]) {
        self.events.extend_from_slice(events);
        let mut table = self.table().clone();
        for event in events {
            if let Event::RoundBegan { .. } = event {
                self.records.push(Record { start: table.clone(), events: vec![event.clone()] });
            } else if let (Stage::Playing, Some(record)) = (table.stage, self.records.last_mut()) {
                record.events.push(event.clone());
            }
            table.apply(event).unwrap();
        }
    }

    /// Acts, says "ready" for everyone as their clients would, and words what happened.
    fn tell(&mut self, action: &Action) -> Vec<String> {
        let mut view = self.table().clone();
        let mut told = Vec::new();
        for event in self.act(action).unwrap() {
            told.extend(view.tell_and_apply(&event).unwrap());
        }
        let unready = |&seat: &Seat| view.question(seat) == Some(Question::Ready);
        if let Some(seat) = Seat::ALL.into_iter().find(unready) {
            told.extend(self.tell(&self.answer(seat, Answer::Ready)));
        }
        told
    }

    fn read(&self, line: &str) -> Action {
        let (name, deed) = line.split_once(' ').unwrap();
        let seat = || self.table().seat_of(player(name).id).unwrap();
        let start_after =
            |seconds| Action::Start { seat: seat(), waited: Duration::from_secs(seconds) };
        match deed {
            "sits" => Action::Sit(player(name)),
            "starts" => start_after(0),
            "starts after 29 s" => start_after(29),
            "starts after 30 s" => start_after(30),
            "rebuys" => Action::Rebuy(seat()),
            "leaves" => Action::departure(self.table(), player(name).id, Departure::Quit).unwrap(),
            "times out" => Action::TimeUp(seat()),
            "returns" => Action::Here(seat()),
            "is called" => Action::CallTime,
            "stay away" => Action::Desert,
            typed => {
                let question = self.table().question(seat()).expect(line);
                self.answer(seat(), read_answer(question, typed).unwrap())
            }
        }
    }
}

pub(super) fn with_its_questions(mut follower: TableFollower) -> TableFollower {
    let table = follower.table();
    let ask = |seat| {
        let (id, question) = (table.asked_at[seat], table.question(seat)?);
        Some(Ask { seat, id, question, seconds_left: None })
    };
    follower.set_present(Vec::from_iter(Seat::ALL.into_iter().filter_map(ask)), Seats::NONE);
    follower
}

pub(crate) fn player(name: &str) -> Player {
    let (id, _) = (0..).zip(CAST).find(|&(_, known)| known == name).unwrap();
    Player { id: PlayerId(id), name: name.parse().unwrap() }
}

pub(crate) fn twentyone(seats: u16, dealing: Dealing) -> GameSettings {
    GameSettings::TwentyOne(twentyone::Settings { seats: SeatCount::clamped(seats), dealing })
}

pub(crate) fn pig(target: u16, computer: Option<Strategy>) -> GameSettings {
    GameSettings::Pig(pig::Settings { target: Target::clamped(target), computer, hints: false })
}

pub(crate) fn craps(seats: u16) -> GameSettings {
    GameSettings::Craps(craps::Settings { seats: SeatCount::clamped(seats) })
}

pub(crate) fn a_match(seats: u16, rounds: u16) -> GameSettings {
    let (seats, rounds) = (SeatCount::clamped(seats), MatchRounds::clamped(rounds));
    GameSettings::Match(twentyone_match::Settings { seats, rounds })
}

pub(crate) fn winner_stays(target: u16) -> GameSettings {
    let target = Target::clamped(target);
    GameSettings::WinnerStays(winner_stays::Settings { target, hints: false })
}
