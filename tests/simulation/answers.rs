use std::collections::BTreeMap;

use parlor_protocol::games::GameEvent::{Craps, Pig, TwentyOne};
use parlor_protocol::games::{craps, pig, twentyone};
use parlor_protocol::{Answer, Departure, Event, EventNumber, PlayerId, Seat, Table, TableId};

/// What the players said, set against what was stored in their names.
#[derive(Default)]
pub(crate) struct Answers {
    /// Sent, and not refused. A client that is started again may answer a question anew.
    given: BTreeMap<QuestionKey, Vec<Answer>>,
    counted: BTreeMap<QuestionKey, Answer>,
}

/// One question, put to one player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct QuestionKey {
    pub(crate) table: TableId,
    pub(crate) player: PlayerId,
    pub(crate) question: EventNumber,
}

impl Answers {
    pub(crate) fn give(&mut self, key: QuestionKey, answer: Answer) {
        self.given.entry(key).or_default().push(answer);
    }

    /// Takes back an answer that was refused, which must then never count.
    pub(crate) fn withdraw(&mut self, key: QuestionKey) {
        self.given.entry(key).or_default().pop();
        self.check_was_given(key);
    }

    pub(crate) fn counted(&self, key: QuestionKey) -> Option<Answer> {
        self.counted.get(&key).copied()
    }

    /// Checks that a stored answer was given to this very question, unless the clock gave it.
    pub(crate) fn check(&mut self, event: &Event, before: &Table) {
        let Some((seat, answer)) = answer_in(event) else { return };
        let (Some(question), Some(occupant)) = (before.question(seat), &before.occupants[seat])
        else {
            // The house's own doing, such as a hand's first card.
            return;
        };
        // A player's own answer comes after a `Returned`, which wipes out their time-outs.
        if occupant.time_outs > 0 {
            return assert_eq!(Some(answer), question.safe_answer(), "the clock took a risk");
        }
        let key = QuestionKey {
            table: before.id,
            player: occupant.player.id,
            question: before.asked_at[seat],
        };
        assert_eq!(self.counted.insert(key, answer), None, "{key:?} was answered twice");
        self.check_was_given(key);
    }

    fn check_was_given(&self, key: QuestionKey) {
        let Some(answer) = self.counted(key) else { return };
        let given = self.given.get(&key).is_some_and(|given| given.contains(&answer));
        assert!(given, "{answer:?} counted for {key:?}, but was refused or never given");
    }
}

fn answer_in(event: &Event) -> Option<(Seat, Answer)> {
    Some(match *event {
        Event::Stayed { seat } => (seat, Answer::Yes),
        Event::Left { seat, why: Departure::Finished } => (seat, Answer::No),
        Event::Play(play) => match play {
            TwentyOne(twentyone::Event::BoughtIn { seat, money }) => (seat, Answer::Amount(money)),
            TwentyOne(twentyone::Event::Bet { seat, bet })
            | Craps(craps::Event::Bet { seat, bet }) => (seat, Answer::Amount(bet)),
            TwentyOne(twentyone::Event::Skipped { seat })
            | Craps(craps::Event::Skipped { seat }) => (seat, Answer::Skip),
            TwentyOne(twentyone::Event::Drew { seat, .. }) => (seat, Answer::Hit),
            TwentyOne(twentyone::Event::Stood { seat }) => (seat, Answer::Stand),
            Pig(pig::Event::Ready { seat }) => (seat, Answer::Ready),
            Pig(pig::Event::Rolled { seat, .. }) => (seat, Answer::Roll),
            Pig(pig::Event::Held { seat }) => (seat, Answer::Hold),
            _ => return None,
        },
        _ => return None,
    })
}
