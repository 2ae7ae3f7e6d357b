//! Leaving this computer to the next person. No one goes until everyone at the keyboard is ready to.
//!
//! A person never waits for the network here, since they may have to go whether or not it is up.

use parlor_protocol::{Reply, Request};
use parlor_view::Warning;

use crate::command::SignOutAnswer;
use crate::dialog::Dialog;
use crate::effect::{Effect, PersonId};
use crate::model::output::{Output, ReplyTo};
use crate::model::party::Party;

const COST_TO_THE_HOST: &str =
    "The room goes on in this window, but without the host's controls until you host again.";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum SignOut {
    #[default]
    NotAsked,
    WarningTheHost,
    /// A script is asked only for someone who has no PIN, and the server is to say whether this person has.
    Checking(PersonId),
    OfferingTheCode(PersonId),
    /// Their tokens are being deleted, and the server is being told.
    Forgetting,
}

pub(crate) enum SignOutInput {
    Begin { is_hosting: bool },
    Answer(SignOutAnswer),
    Replied(Reply),
    LinkLost,
}

impl SignOut {
    pub(crate) fn update(&mut self, input: SignOutInput, party: &Party, out: &mut Output) {
        use SignOutInput::{Answer, Begin, LinkLost, Replied};
        *self = match (*self, input) {
            (Self::NotAsked, Begin { .. }) if party.is_on_its_own() => leave(party, out),
            (Self::NotAsked, Begin { is_hosting: true })
                if party.is_host() && !party.is_piped() =>
            {
                Self::WarningTheHost
            }
            (Self::NotAsked, Begin { .. })
            | (Self::WarningTheHost, Answer(SignOutAnswer::GoOn)) => turn_to(0, party, out),
            (Self::Checking(person), Replied(Reply::Account { has_pin: true, .. }))
            | (Self::OfferingTheCode(person), Answer(SignOutAnswer::GoOn)) => {
                turn_to(person + 1, party, out)
            }
            (Self::Checking(person), Replied(_) | LinkLost) => Self::OfferingTheCode(person),
            (Self::OfferingTheCode(person), Answer(SignOutAnswer::ShowCode)) => {
                out.send(person, Request::RejoinCode, ReplyTo::Secrets);
                *self
            }
            (Self::OfferingTheCode(_) | Self::WarningTheHost, Answer(SignOutAnswer::Stay)) => {
                Self::NotAsked
            }
            (state, _) => state,
        };
    }

    pub(crate) fn dialog(self, party: &Party) -> Option<Dialog> {
        match self {
            Self::WarningTheHost => Some(Dialog::Warning(Warning {
                question: "Sign out?".to_owned(),
                cost: COST_TO_THE_HOST.to_owned(),
            })),
            Self::OfferingTheCode(person) => Some(Dialog::SignOut {
                name: party.name(person).clone(),
                is_online: !party.is_offline(),
            }),
            _ => None,
        }
    }
}

fn turn_to(person: PersonId, party: &Party, out: &mut Output) -> SignOut {
    if person == party.len() {
        leave(party, out)
    } else if party.is_piped() && !party.is_offline() {
        out.send(person, Request::Account, ReplyTo::SignOut);
        SignOut::Checking(person)
    } else {
        SignOut::OfferingTheCode(person)
    }
}

/// In solo play a name is its own token, so there is only the table to leave.
fn leave(party: &Party, out: &mut Output) -> SignOut {
    for person in 0..party.len() {
        let leaves = party.table_of(person).map(Request::Leave);
        let request = if party.keyboard().solo { leaves } else { Some(Request::SignOut) };
        request.into_iter().for_each(|it| out.send(person, it, ReplyTo::Nobody));
    }
    out.effect(Effect::SignOut(party.players().map(|player| player.name.clone()).collect()));
    SignOut::Forgetting
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::fixtures::{name, party_of};

    fn after(answers: &[SignOutAnswer], party: &Party) -> (SignOut, Output) {
        let (mut sign_out, mut out) = (SignOut::default(), Output::default());
        sign_out.update(SignOutInput::Begin { is_hosting: false }, party, &mut out);
        for answer in answers {
            sign_out.update(SignOutInput::Answer(answer.clone()), party, &mut out);
        }
        (sign_out, out)
    }

    #[test]
    fn one_person_who_stays_keeps_the_whole_keyboard_in() {
        let answers = [SignOutAnswer::GoOn, SignOutAnswer::ShowCode, SignOutAnswer::Stay];
        let (sign_out, mut out) = after(&answers, &party_of(&["Ann", "Ben"]));
        assert_eq!(sign_out, SignOut::NotAsked);
        assert_eq!(out.take_effects(), [Effect::Send(1, Request::RejoinCode)]);
    }

    #[test]
    fn the_token_is_forgotten_before_the_server_has_said_a_word() {
        let (_, mut out) = after(&[SignOutAnswer::GoOn], &party_of(&["Ann"]));
        assert_eq!(
            out.take_effects(),
            [Effect::Send(0, Request::SignOut), Effect::SignOut(vec![name("Ann")])]
        );
    }
}
