use parlor_protocol::{Seat, Seats, Seed};
use rand::SeedableRng;

use super::*;
use crate::model::fixtures::{craps_table, party_of};
use crate::model::party::PartyInput;

/// Ann and Ben share a keyboard at a Craps table, and have been told where they are.
struct Keyboard {
    session: TableSession,
    party: Party,
    auditor: Auditor,
    out: Output,
}

const SEED: Seed = Seed([0; 32]);

impl Keyboard {
    fn new() -> Self {
        let (table, mut party) = (craps_table(&["Ann", "Ben"]), party_of(&["Ann", "Ben"]));
        let mut out = Output::default();
        (0..2).for_each(|person| party.update(PartyInput::Arrived(person, table.code), &mut out));
        let snapshot = Snapshot { present: table.last_event, table };
        let mut session = TableSession::new(snapshot, StdRng::seed_from_u64(0));
        session.show_news(&party, &mut Output::default());
        Self { session, party, auditor: Auditor::default(), out }
    }

    fn gets(&mut self, input: TableInput) -> Vec<String> {
        let Self { session, party, auditor, out } = self;
        session.update(input, party, auditor, out);
        while !out.awaits_any_reply() && session.advance(party, auditor, out) {}
        session.show_news(party, out);
        out.printed()
    }

    /// What the server would send for these events.
    fn update(&self, events: Vec<Event>) -> Update {
        let mut table = self.session.table().clone();
        let after = table.last_event;
        events.iter().for_each(|event| table.apply(event).unwrap());
        let ask = |seat| {
            let (id, question) = (table.asked_at[seat], table.question(seat)?);
            Some(Ask { seat, id, question, seconds_left: None })
        };
        let asks = Seat::ALL.into_iter().filter_map(ask).collect();
        Update { after, events, asks, online: Seats::matching(|_| true) }
    }

    fn sees(&mut self, events: Vec<Event>) -> Vec<String> {
        self.gets(TableInput::Update(&self.update(events)))
    }

    /// Takes the moves that have been sent, with who sent each.
    fn moves(&mut self) -> Vec<(PersonId, Answer)> {
        let answer = |(person, request)| match request {
            Request::Move(chosen) => (person, chosen.answer),
            other => panic!("{other:?} is no move"),
        };
        self.out.requests().into_iter().map(answer).collect()
    }

    fn question(&self) -> Option<String> {
        self.session.prompt(&self.party).map(|prompt| prompt.text)
    }
}

fn first_round() -> Vec<Event> {
    vec![Event::Started, Event::RoundBegan { commitment: SEED.commitment() }]
}

#[test]
fn an_event_that_comes_on_both_links_is_told_once() {
    let mut keyboard = Keyboard::new();
    let update = keyboard.update(first_round());
    assert_eq!(keyboard.gets(TableInput::Update(&update)), ["-- Round 1 --"]);
    assert_eq!(keyboard.gets(TableInput::Update(&update)), [""; 0]);
}

#[test]
fn a_gap_in_the_events_is_a_failure() {
    let mut keyboard = Keyboard::new();
    let update = Update { after: EventNumber(9), ..keyboard.update(first_round()) };
    keyboard.gets(TableInput::Update(&update));
    assert!(keyboard.out.failure().contains("cannot be true"));
}

#[test]
fn a_question_is_closed_while_its_answer_is_on_its_way_and_opens_again_if_that_is_refused() {
    let mut keyboard = Keyboard::new();
    keyboard.sees(first_round());
    keyboard.gets(TableInput::Answer(Answer::Skip));
    let (_, request) = keyboard.out.requests().remove(0);
    assert_eq!(keyboard.question(), None);
    keyboard.gets(TableInput::Replied(0, request, Reply::Refused(Refusal::NotSaved)));
    assert_eq!(keyboard.question().as_deref(), Some("Ann: Bet"));
}

#[test]
fn one_answer_about_playing_again_is_given_for_everyone() {
    let mut keyboard = Keyboard::new();
    keyboard.sees([first_round(), vec![Event::RoundEnded { seed: SEED }]].concat());
    assert_eq!(keyboard.question().as_deref(), Some("Everyone: Play again? (y/n)"));
    keyboard.gets(TableInput::Answer(Answer::Yes));
    assert_eq!(keyboard.moves(), [(0, Answer::Yes)]);
    keyboard.sees(vec![Event::Stayed { seat: Seat::FIRST }]);
    assert_eq!((keyboard.question(), keyboard.moves()), (None, vec![(1, Answer::Yes)]));
}
