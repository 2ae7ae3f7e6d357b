use std::collections::{BTreeMap, VecDeque};

use parlor_protocol::{EventNumber, Reply, Request};

use crate::effect::{Effect, PersonId};
use crate::failure::Failure;
use crate::line::{Line, Tone};

/// All that the state machines put out: effects, lines, and the end of the program.
#[derive(Debug, Default)]
pub(crate) struct Output {
    effects: Vec<Effect>,
    lines: Vec<Line>,
    exit: Option<Result<(), Failure>>,
    /// A link replies in order, so the front of a person's queue says who gets their next reply.
    awaiting: BTreeMap<PersonId, VecDeque<ReplyTo>>,
}

/// A reply, with who asked for what.
#[derive(Debug)]
pub(crate) struct Exchange {
    pub(crate) person: PersonId,
    pub(crate) request: Request,
    pub(crate) reply: Reply,
    pub(crate) to: ReplyTo,
}

/// Which state machine a reply is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ReplyTo {
    /// The person, who reads any report or refusal.
    Person,
    Nobody,
    Audit,
    Chat,
    Feats,
    Greedy,
    /// A hint, which was asked for in this position.
    Hint(EventNumber),
    /// Refreshing a ladder that is open.
    Ladder,
    Lobby,
    LobbyLookup {
        print: bool,
    },
    ResultsLookup,
    Reviews {
        asked: bool,
    },
    /// Watching a table again after a dropped link.
    Rewatch,
    Secrets,
    Shutdown,
    SignOut,
    Table,
    Tournament,
}

impl Output {
    pub(crate) fn effect(&mut self, effect: Effect) {
        self.effects.push(effect);
    }

    pub(crate) fn send(&mut self, person: PersonId, request: Request, reply_to: ReplyTo) {
        self.awaiting.entry(person).or_default().push_back(reply_to);
        self.effect(Effect::Send(person, request));
    }

    /// Notes that a person's oldest request is over, and says whose it was.
    pub(crate) fn replied(&mut self, person: PersonId) -> ReplyTo {
        self.awaiting.get_mut(&person).and_then(VecDeque::pop_front).unwrap_or(ReplyTo::Nobody)
    }

    pub(crate) fn awaits_reply(&self, person: PersonId) -> bool {
        self.awaiting.get(&person).is_some_and(|requests| !requests.is_empty())
    }

    pub(crate) fn awaits_any_reply(&self) -> bool {
        self.awaiting.values().any(|requests| !requests.is_empty())
    }

    pub(crate) fn show(&mut self, lines: impl IntoIterator<Item = impl Into<Line>>) {
        self.lines.extend(lines.into_iter().map(Into::into));
    }

    pub(crate) fn tell(&mut self, tone: Tone, text: impl ToString) {
        self.lines.push(Line::new(tone, text));
    }

    pub(crate) fn say(&mut self, text: impl ToString) {
        self.tell(Tone::Info, text);
    }

    /// Says what has gone wrong, and goes on.
    pub(crate) fn alert(&mut self, text: impl ToString) {
        self.tell(Tone::Alert, text);
    }

    /// Says what has gone wrong, and ends the program if that was all it was started for.
    pub(crate) fn report(&mut self, failure: impl Into<Failure>, is_fatal: bool) {
        if is_fatal { self.fail(failure) } else { self.alert(failure.into()) }
    }

    pub(crate) fn fail(&mut self, failure: impl Into<Failure>) {
        self.exit.get_or_insert(Err(failure.into()));
    }

    pub(crate) fn exit(&mut self) {
        self.exit = Some(Ok(()));
    }

    pub(crate) fn has_exited(&self) -> bool {
        self.exit.is_some()
    }

    pub(crate) fn take_exit(&mut self) -> Option<Result<(), Failure>> {
        self.exit.take()
    }

    /// Takes back the end of the program, if it was to be a failure.
    pub(crate) fn take_failure(&mut self) -> Option<Failure> {
        self.exit.take_if(|exit| exit.is_err())?.err()
    }

    pub(crate) fn take_effects(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.effects)
    }

    pub(crate) fn take_lines(&mut self) -> Vec<Line> {
        std::mem::take(&mut self.lines)
    }
}

#[cfg(test)]
impl Output {
    /// Takes the lines, as plain mode would print them.
    pub(crate) fn printed(&mut self) -> Vec<String> {
        self.take_lines().iter().map(Line::to_string).collect()
    }

    /// Takes the effects, and gives the requests among them, as if each had had its reply.
    pub(crate) fn requests(&mut self) -> Vec<(PersonId, Request)> {
        self.awaiting.clear();
        let request = |effect| match effect {
            Effect::Send(person, request) => Some((person, request)),
            _ => None,
        };
        self.take_effects().into_iter().filter_map(request).collect()
    }

    /// Takes the reason why the program has failed.
    pub(crate) fn failure(&mut self) -> String {
        self.take_exit().expect("the program ends").expect_err("it fails").to_string()
    }
}
