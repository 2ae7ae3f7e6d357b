//! Getting each person at this keyboard into the room, one at a time.

use std::collections::VecDeque;

use parlor_protocol::{Intent, Name, Refusal, Secret};

use crate::command::{Lookup, RoomCommand, SignInAnswer};
use crate::dialog::Dialog;
use crate::effect::{Credentials, Effect};
use crate::model::output::Output;
use crate::model::party::Party;
use crate::startup::Startup;

pub(crate) struct SignIn {
    state: State,
    /// Names from `--name` that have not been tried yet.
    names: VecDeque<Name>,
    password: Option<Given<Secret>>,
    pin: Option<Given<Secret>>,
    /// What the server last offered in place of a name.
    free: Option<Name>,
    /// To play, or only to look something up.
    intent: Intent,
    /// The ladder is the student's own business, even while another window plays under their name.
    shares_the_name: bool,
}

enum State {
    Idle,
    AskingName {
        offered: Option<Name>,
    },
    Waiting(Given<Name>),
    AskingPassword(Given<Name>),
    AskingPin(Name),
    /// The name is taken, and the person has no code or PIN for it.
    Taken(Name),
    AwaitingHost(Given<Name>, u32),
}

/// A value and where it came from. A refused option is a failure; a refused answer is asked again.
#[derive(Clone)]
struct Given<T> {
    value: T,
    as_option: bool,
}

pub(crate) enum SignInInput {
    /// One more person is needed. With no `--name` left for them, they go by `saved` or are asked.
    Next {
        saved: Option<Name>,
        offered: Option<Name>,
    },
    /// Someone who has a seat in a saved solo game.
    Returning(Name),
    Answer(SignInAnswer),
    /// Another terminal on this computer has the name.
    NameInUse,
    Refused {
        refusal: Refusal,
        why_secrets_are_withheld: Option<String>,
    },
    AwaitingHost(u32),
    Admitted,
    Cancel,
}

impl SignIn {
    pub(crate) fn new(startup: &Startup) -> Self {
        Self {
            state: State::Idle,
            names: startup.names.iter().cloned().collect(),
            password: startup.password.clone().map(Given::from_option),
            pin: startup.pin.clone().map(Given::from_option),
            free: None,
            intent: if startup.only_looks() { Intent::LookUp } else { Intent::Play },
            shares_the_name: matches!(
                startup.command,
                Some(RoomCommand::Look(Lookup::Submit { .. } | Lookup::Ladder(_)))
            ),
        }
    }

    /// `party` are those who are in already.
    pub(crate) fn update(&mut self, input: SignInInput, party: &Party, out: &mut Output) {
        let state = std::mem::replace(&mut self.state, State::Idle);
        self.state = match (input, state) {
            (SignInInput::Next { saved, offered }, _) => {
                match self.names.pop_front().map(Given::from_option).or(saved.map(Given::typed)) {
                    Some(name) => self.try_name(name, party, out),
                    None => State::AskingName { offered },
                }
            }
            (SignInInput::Returning(name), _) => {
                self.ask_the_server(Given::from_option(name), self.intent, party, out)
            }
            (SignInInput::Answer(answer), state) => self.answer(answer, state, party, out),
            (SignInInput::NameInUse, State::Waiting(Given { value: name, .. })) => {
                out.alert(format!(
                    "{name} is in use in another window on this computer. Close that, or choose another name."
                ));
                self.ask_for_another_name(None)
            }
            (
                SignInInput::Refused { refusal, why_secrets_are_withheld },
                State::Waiting(name) | State::AwaitingHost(name, _),
            ) => self.on_refusal(name, refusal, why_secrets_are_withheld, party, out),
            (
                SignInInput::AwaitingHost(number),
                State::Waiting(name) | State::AwaitingHost(name, _),
            ) => {
                // A script's next line is for the room, and must not be taken for going back.
                if party.is_piped() {
                    out.say(Refusal::AwaitingHost { number });
                    State::Waiting(name)
                } else {
                    State::AwaitingHost(name, number)
                }
            }
            (SignInInput::Admitted, _) => {
                self.pin = None;
                State::Idle
            }
            (SignInInput::Cancel, waiting @ State::Waiting(_)) => waiting,
            (SignInInput::Cancel, State::AwaitingHost(name, _)) => {
                self.ask_the_server(name, Intent::StopAsking, party, out);
                State::Idle
            }
            (SignInInput::Cancel, _) => State::Idle,
            (
                SignInInput::NameInUse | SignInInput::Refused { .. } | SignInInput::AwaitingHost(_),
                state,
            ) => state,
        };
    }

    pub(crate) fn dialog(&self, party: &Party) -> Option<Dialog> {
        Some(match &self.state {
            State::Idle | State::Waiting(_) => return None,
            State::AskingName { offered } => {
                Dialog::Name { number: party.len() + 1, offered: offered.clone() }
            }
            State::AskingPassword(_) => Dialog::Password,
            State::AskingPin(name) => Dialog::Pin(name.clone()),
            State::Taken(name) => Dialog::Taken { name: name.clone(), free: self.free.clone()? },
            &State::AwaitingHost(_, number) => Dialog::AwaitingHost(number),
        })
    }

    /// The name that the server is being asked about.
    pub(crate) fn pending(&self) -> Option<&Name> {
        let (State::Waiting(name) | State::AwaitingHost(name, _)) = &self.state else {
            return None;
        };
        Some(&name.value)
    }

    /// Whether there is nothing to do but wait for the server.
    pub(crate) fn is_busy(&self) -> bool {
        matches!(self.state, State::Waiting(_))
    }

    fn answer(
        &mut self,
        answer: SignInAnswer,
        state: State,
        party: &Party,
        out: &mut Output,
    ) -> State {
        match (answer, state) {
            (SignInAnswer::Name(name), State::AskingName { .. } | State::Taken(_)) => {
                self.try_name(Given::typed(name), party, out)
            }
            (SignInAnswer::Password(password), State::AskingPassword(name)) => {
                self.password = Some(Given::typed(password));
                self.try_name(name, party, out)
            }
            (SignInAnswer::Pin(pin), State::AskingPin(name)) => {
                self.pin = Some(Given::typed(pin));
                self.try_name(Given::typed(name), party, out)
            }
            (SignInAnswer::AskTheHost, State::Taken(name)) => {
                self.ask_the_server(Given::typed(name), Intent::AskTheHost, party, out)
            }
            (SignInAnswer::Back, State::AskingPin(name)) => {
                self.pin = None;
                State::Taken(name)
            }
            (SignInAnswer::Back, State::AwaitingHost(name, _)) => {
                self.ask_the_server(name, Intent::StopAsking, party, out);
                self.ask_for_another_name(None)
            }
            (_, state) => state,
        }
    }

    fn try_name(&self, name: Given<Name>, party: &Party, out: &mut Output) -> State {
        if party.person_called(&name.value).is_some() {
            let Given { value: name, as_option } = name;
            out.report(
                format!("{name} is already at this keyboard. Give each player their own name."),
                as_option,
            );
            return State::AskingName { offered: None };
        }
        self.ask_the_server(name, self.intent, party, out)
    }

    fn ask_the_server(
        &self,
        name: Given<Name>,
        intent: Intent,
        party: &Party,
        out: &mut Output,
    ) -> State {
        let credentials = Credentials {
            name: name.value.clone(),
            take_over: name.as_option || self.shares_the_name,
            password: self.password.clone().map(|password| password.value),
            pin: self.pin.clone().map(|pin| pin.value),
            intent,
        };
        out.effect(Effect::SignIn(party.len(), credentials));
        State::Waiting(name)
    }

    fn ask_for_another_name(&mut self, offered: Option<Name>) -> State {
        self.pin.take_if(|pin| !pin.as_option);
        State::AskingName { offered }
    }

    fn on_refusal(
        &mut self,
        name: Given<Name>,
        refusal: Refusal,
        why_secrets_are_withheld: Option<String>,
        party: &Party,
        out: &mut Output,
    ) -> State {
        let can_retype =
            |secret: &Option<Given<Secret>>| secret.as_ref().is_none_or(|it| !it.as_option);
        let mut words = refusal.to_string();
        if let Refusal::NameTaken { free, .. } | Refusal::NameReserved { free } = &refusal {
            self.free = Some(free.clone());
        }
        // A script that names a released player would otherwise take the name at its next run.
        if refusal == Refusal::Moved || (refusal == Refusal::Released && !name.as_option) {
            out.effect(Effect::Forget(party.len()));
        }
        let next = match refusal {
            Refusal::PasswordNeeded | Refusal::WrongPassword if can_retype(&self.password) => {
                State::AskingPassword(name)
            }
            _ if name.as_option => return fail(refusal, out),
            Refusal::WrongPin if can_retype(&self.pin) => State::AskingPin(name.value),
            Refusal::NameTaken { has_pin: true, .. } if !party.is_on_its_own() => {
                words = "That name is in use here. If it is yours, type its rejoin code or PIN."
                    .to_owned();
                State::AskingPin(name.value)
            }
            Refusal::NameTaken { .. } if !party.is_on_its_own() => State::Taken(name.value),
            Refusal::NameTaken { .. } | Refusal::NameReserved { .. } | Refusal::ClaimRefused => {
                self.ask_for_another_name(self.free.clone())
            }
            Refusal::RudeName | Refusal::NameIsACode | Refusal::Released | Refusal::Moved => {
                self.ask_for_another_name(None)
            }
            _ => return fail(refusal, out),
        };
        match (why_secrets_are_withheld, &next) {
            (Some(why), State::AskingPassword(_) | State::AskingPin(_)) => out.fail(why),
            _ => out.alert(words),
        }
        next
    }
}

fn fail(refusal: Refusal, out: &mut Output) -> State {
    out.fail(RefusedName(refusal));
    State::Idle
}

/// Why the program ends before anyone is in, with what to try in place of the options that it was given.
#[derive(Debug, thiserror::Error)]
#[error("{}{}", .0, advice_after(.0))]
pub struct RefusedName(pub Refusal);

fn advice_after(refusal: &Refusal) -> &'static str {
    match refusal {
        Refusal::NameTaken { has_pin: true, .. } | Refusal::Moved => {
            " If the name is yours, give its PIN or rejoin code with --pin, or start without --name to ask the host."
        }
        Refusal::NameTaken { .. } => {
            " If the name is yours, start without --name to ask the host for it."
        }
        Refusal::Released => " For that, start without --name.",
        _ => "",
    }
}

impl<T> Given<T> {
    fn typed(value: T) -> Self {
        Self { value, as_option: false }
    }

    fn from_option(value: T) -> Self {
        Self { value, as_option: true }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::fixtures::{name, party_of};

    /// Someone whose name, given as an option or else saved, has just been refused.
    fn refused(names: &[&str], refusal: Refusal) -> (SignIn, Party, Output) {
        let startup =
            Startup { names: names.iter().map(|it| name(it)).collect(), ..Startup::default() };
        let (mut sign_in, party, mut out) =
            (SignIn::new(&startup), party_of(&[]), Output::default());
        sign_in.update(
            SignInInput::Next { saved: Some(name("Ann")), offered: None },
            &party,
            &mut out,
        );
        let refused = SignInInput::Refused { refusal, why_secrets_are_withheld: None };
        sign_in.update(refused, &party, &mut out);
        (sign_in, party, out)
    }

    fn taken(has_pin: bool) -> Refusal {
        Refusal::NameTaken { free: name("Ann 2"), has_pin }
    }

    #[test]
    fn a_taken_name_can_be_asked_for_unless_it_was_an_option() {
        let (mut sign_in, party, mut out) = refused(&[], taken(false));
        let offer = Dialog::Taken { name: name("Ann"), free: name("Ann 2") };
        assert_eq!(sign_in.dialog(&party), Some(offer));
        sign_in.update(SignInInput::Answer(SignInAnswer::AskTheHost), &party, &mut out);
        sign_in.update(SignInInput::AwaitingHost(7), &party, &mut out);
        assert_eq!(sign_in.dialog(&party), Some(Dialog::AwaitingHost(7)));
        sign_in.update(SignInInput::Answer(SignInAnswer::Back), &party, &mut out);
        let intent =
            |effect| if let Effect::SignIn(0, it) = effect { Some(it.intent) } else { None };
        let intents = Vec::from_iter(out.take_effects().into_iter().filter_map(intent));
        assert_eq!(intents, [Intent::Play, Intent::AskTheHost, Intent::StopAsking]);
        assert!(refused(&["Ann"], taken(true)).2.failure().contains("with --pin"));
    }

    #[test]
    fn a_pin_that_was_typed_for_one_name_is_not_sent_for_the_next() {
        let (mut sign_in, party, mut out) = refused(&[], taken(true));
        let inputs = [
            SignInInput::Answer(SignInAnswer::Pin("2468".to_owned().into())),
            SignInInput::Refused { refusal: Refusal::WrongPin, why_secrets_are_withheld: None },
            SignInInput::Answer(SignInAnswer::Back),
            SignInInput::Answer(SignInAnswer::Name(name("Ben"))),
        ];
        inputs.into_iter().for_each(|input| sign_in.update(input, &party, &mut out));
        let with_pin =
            |effect: &Effect| matches!(effect, Effect::SignIn(0, it) if it.pin.is_some());
        assert_eq!(Vec::from_iter(out.take_effects().iter().map(with_pin)), [false, true, false]);
    }

    #[test]
    fn two_people_at_one_keyboard_cannot_share_a_name() {
        let (mut sign_in, party, mut out) =
            (SignIn::new(&Startup::default()), party_of(&["Ann O'Neil"]), Output::default());
        sign_in.update(SignInInput::Next { saved: None, offered: None }, &party, &mut out);
        sign_in.update(
            SignInInput::Answer(SignInAnswer::Name(name("ANN O’NEIL"))),
            &party,
            &mut out,
        );
        assert!(out.printed()[0].starts_with("ANN O’NEIL is already at this keyboard."));
        assert_eq!(sign_in.dialog(&party), Some(Dialog::Name { number: 2, offered: None }));
        assert_eq!(out.take_effects(), []);
    }
}
