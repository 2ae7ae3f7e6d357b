//! Getting each person at this keyboard into the room, one at a time.

use std::collections::VecDeque;

use parlor_protocol::{Name, Refusal, Secret};

use crate::command::SignInAnswer;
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
}

enum State {
    Idle,
    AskingName {
        offered: Option<Name>,
    },
    Waiting(Given<Name>),
    AskingPassword(Given<Name>),
    AskingPin(Given<Name>),
    /// Someone who is in already wants to set a PIN.
    AskingNewPin,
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
    AskForNewPin,
    /// Another terminal on this computer has the name.
    NameInUse,
    Refused {
        refusal: Refusal,
        why_secrets_are_withheld: Option<String>,
    },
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
                self.ask_the_server(Given::from_option(name), party, out)
            }
            (SignInInput::Answer(answer), state) => self.answer(answer, state, party, out),
            (SignInInput::AskForNewPin, _) => State::AskingNewPin,
            (SignInInput::NameInUse, State::Waiting(Given { value: name, .. })) => {
                out.alert(format!(
                    "{name} is in use in another window on this computer. Choose another name."
                ));
                self.ask_for_another_name(None)
            }
            (SignInInput::Refused { refusal, why_secrets_are_withheld }, State::Waiting(name)) => {
                self.on_refusal(name, refusal, why_secrets_are_withheld, party, out)
            }
            (SignInInput::Admitted, _) => {
                self.pin = None;
                State::Idle
            }
            (SignInInput::Cancel, waiting @ State::Waiting(_)) => waiting,
            (SignInInput::Cancel, _) => State::Idle,
            (SignInInput::NameInUse | SignInInput::Refused { .. }, state) => state,
        };
    }

    pub(crate) fn dialog(&self, party: &Party) -> Option<Dialog> {
        match &self.state {
            State::Idle | State::Waiting(_) => None,
            State::AskingName { offered } => {
                Some(Dialog::Name { number: party.len() + 1, offered: offered.clone() })
            }
            State::AskingPassword(_) => Some(Dialog::Password),
            State::AskingPin(name) => {
                Some(Dialog::Pin { name: name.value.clone(), or_code: party.is_over_ssh() })
            }
            State::AskingNewPin => Some(Dialog::NewPin),
        }
    }

    /// The name that the server is being asked about.
    pub(crate) fn pending(&self) -> Option<&Name> {
        let State::Waiting(name) = &self.state else { return None };
        Some(&name.value)
    }

    fn answer(
        &mut self,
        answer: SignInAnswer,
        state: State,
        party: &Party,
        out: &mut Output,
    ) -> State {
        match (answer, state) {
            (SignInAnswer::Name(name), State::AskingName { .. }) => {
                self.try_name(Given::typed(name), party, out)
            }
            (SignInAnswer::Password(password), State::AskingPassword(name)) => {
                self.password = Some(Given::typed(password));
                self.try_name(name, party, out)
            }
            (SignInAnswer::Pin(pin), State::AskingPin(name)) => {
                self.pin = Some(Given::typed(pin));
                self.try_name(name, party, out)
            }
            (SignInAnswer::NoPin, State::AskingPin(_)) => self.ask_for_another_name(None),
            (SignInAnswer::NoPin, State::AskingNewPin) => State::Idle,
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
        self.ask_the_server(name, party, out)
    }

    fn ask_the_server(&self, name: Given<Name>, party: &Party, out: &mut Output) -> State {
        let credentials = Credentials {
            name: name.value.clone(),
            take_over: name.as_option,
            password: self.password.clone().map(|password| password.value),
            pin: self.pin.clone().map(|pin| pin.value),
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
        let next = match &refusal {
            Refusal::PasswordNeeded | Refusal::WrongPassword if can_retype(&self.password) => {
                State::AskingPassword(name)
            }
            Refusal::WrongPin if can_retype(&self.pin) => State::AskingPin(name),
            Refusal::NameTaken { has_pin: true, .. } if !name.as_option => State::AskingPin(name),
            Refusal::NameTaken { free, .. } | Refusal::NameReserved { free } if !name.as_option => {
                self.ask_for_another_name(Some(free.clone()))
            }
            Refusal::RudeName if !name.as_option => self.ask_for_another_name(None),
            Refusal::NameTaken { has_pin: true, .. } => {
                let or_code = if party.is_over_ssh() { " or rejoin code" } else { "" };
                out.fail(format!(
                    "{refusal} If the name is yours, give its PIN{or_code} with --pin."
                ));
                return State::Idle;
            }
            Refusal::Released if name.as_option => {
                out.fail(format!("{refusal} For that, start without --name."));
                return State::Idle;
            }
            Refusal::Released => {
                out.effect(Effect::Forget(party.len()));
                self.ask_for_another_name(None)
            }
            _ => {
                out.fail(refusal);
                return State::Idle;
            }
        };
        match why_secrets_are_withheld {
            Some(why) if !matches!(next, State::AskingName { .. }) => out.fail(why),
            _ if party.is_over_ssh() => out.alert(for_a_guest(&refusal)),
            _ => out.alert(refusal),
        }
        next
    }
}

/// A guest with no key meets these on every return, and has a code where others have a PIN.
fn for_a_guest(refusal: &Refusal) -> String {
    match refusal {
        Refusal::NameTaken { has_pin: true, .. } => {
            "That name is in use here. If it is yours, type its PIN or rejoin code.".to_owned()
        }
        Refusal::NameTaken { .. } => {
            format!("{refusal} If the name is yours, come with the same ssh key, or ask the host to release it.")
        }
        Refusal::WrongPin => "That is not the PIN or rejoin code for this name. Try again, or ask the host to release the name.".to_owned(),
        _ => refusal.to_string(),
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
    fn a_taken_name_is_asked_again_unless_it_was_an_option() {
        let (sign_in, party, _) = refused(&[], taken(false));
        let again = Dialog::Name { number: 1, offered: Some(name("Ann 2")) };
        assert_eq!(sign_in.dialog(&party), Some(again));
        assert!(refused(&["Ann"], taken(true)).2.failure().ends_with("give its PIN with --pin."));
    }

    #[test]
    fn a_pin_that_was_typed_for_one_name_is_not_sent_for_the_next() {
        let (mut sign_in, party, mut out) = refused(&[], taken(true));
        let inputs = [
            SignInInput::Answer(SignInAnswer::Pin("2468".to_owned().into())),
            SignInInput::Refused { refusal: Refusal::WrongPin, why_secrets_are_withheld: None },
            SignInInput::Answer(SignInAnswer::NoPin),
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
