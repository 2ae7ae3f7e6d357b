//! Leaving this computer to the next person. No one goes until everyone at the keyboard is ready to.

use std::collections::BTreeSet;

use parlor_protocol::{Reply, Request};
use parlor_view::Warning;

use crate::command::SignOutAnswer;
use crate::dialog::{Dialog, NoPin};
use crate::effect::{Effect, PersonId};
use crate::model::output::{Output, ReplyTo};
use crate::model::party::Party;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) enum SignOut {
    #[default]
    NotAsked,
    WarningTheHost,
    /// The server is being asked whether this person has a PIN.
    Checking(PersonId),
    Warning(AtRisk),
    AskingPin(AtRisk),
    SettingPin(AtRisk),
    /// The server has yet to let these people go.
    Leaving(BTreeSet<PersonId>),
    /// Their tokens are being deleted.
    Forgetting,
}

/// Someone who has no PIN, or of whom the server could not say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct AtRisk {
    person: PersonId,
    is_certain: bool,
}

pub(crate) enum SignOutInput {
    Begin {
        is_hosting: bool,
    },
    Answer(SignOutAnswer),
    Replied(PersonId, Reply),
    /// A link has dropped, or the server has ended it.
    LinkLost(PersonId),
}

impl SignOut {
    pub(crate) fn update(&mut self, input: SignOutInput, party: &Party, out: &mut Output) {
        use SignOutInput::{Answer, Begin, LinkLost, Replied};
        *self = match (std::mem::take(self), input) {
            (Self::NotAsked, Begin { .. }) if party.keyboard().solo => leave(party, out),
            (Self::NotAsked, Begin { is_hosting: true })
                if party.room().is_some_and(|room| room.is_host) && !party.is_piped() =>
            {
                Self::WarningTheHost
            }
            (Self::NotAsked, Begin { .. })
            | (Self::WarningTheHost, Answer(SignOutAnswer::GoOn)) => check(0, party, out),
            (Self::Checking(person), Replied(_, Reply::Account { has_pin: true }))
            | (Self::Warning(AtRisk { person, .. }), Answer(SignOutAnswer::GoOn))
            | (Self::SettingPin(AtRisk { person, .. }), Replied(_, Reply::Done)) => {
                check(person + 1, party, out)
            }
            (Self::Checking(person), Replied(_, Reply::Account { .. })) => warn(person, true),
            (Self::Checking(person), Replied(..) | LinkLost(_)) => warn(person, false),
            (Self::Warning(..) | Self::WarningTheHost, Answer(SignOutAnswer::Stay)) => {
                Self::NotAsked
            }
            (Self::Warning(it), Answer(SignOutAnswer::AskForPin)) => Self::AskingPin(it),
            (Self::AskingPin(it), Answer(SignOutAnswer::Pin(pin))) => {
                out.send(it.person, Request::SetPin(pin), ReplyTo::SignOut);
                Self::SettingPin(it)
            }
            (Self::AskingPin(it), Answer(SignOutAnswer::Stay)) => Self::Warning(it),
            (Self::SettingPin(it), Replied(_, Reply::Refused(refusal))) => {
                out.alert(refusal);
                Self::AskingPin(it)
            }
            (
                Self::AskingPin(AtRisk { person, .. }) | Self::SettingPin(AtRisk { person, .. }),
                LinkLost(_),
            ) => warn(person, false),
            // Whatever the server says or fails to say, this computer must not keep the token.
            (Self::Leaving(mut awaited), Replied(person, _) | LinkLost(person)) => {
                awaited.remove(&person);
                forget_unless(awaited, party, out)
            }
            (state, _) => state,
        };
    }

    pub(crate) fn dialog(&self, party: &Party) -> Option<Dialog> {
        match self {
            Self::WarningTheHost => Some(Dialog::Warning(Warning {
                question: "Sign out?".to_owned(),
                cost: "The room goes on in this window, but without the host's controls until you host again."
                    .to_owned(),
            })),
            &Self::Warning(AtRisk { person, is_certain }) => {
                let (name, can_set_one) = (party.name(person).clone(), !party.is_offline());
                Some(Dialog::SignOut(NoPin { name, is_certain, can_set_one }))
            }
            Self::AskingPin(..) => Some(Dialog::PinBeforeSigningOut),
            _ => None,
        }
    }

    /// Whether it is too late to stay, so that the end of a link is no failure.
    pub(crate) fn is_under_way(&self) -> bool {
        matches!(self, Self::Leaving(_) | Self::Forgetting)
    }
}

fn check(person: PersonId, party: &Party, out: &mut Output) -> SignOut {
    if person == party.len() {
        leave(party, out)
    } else if party.is_offline() {
        warn(person, false)
    } else {
        out.send(person, Request::Account, ReplyTo::SignOut);
        SignOut::Checking(person)
    }
}

fn warn(person: PersonId, is_certain: bool) -> SignOut {
    SignOut::Warning(AtRisk { person, is_certain })
}

/// In solo play a name is its own token, so there is only the table to leave.
fn leave(party: &Party, out: &mut Output) -> SignOut {
    let signs_out = !party.keyboard().solo;
    let mut awaited = BTreeSet::new();
    for person in (0..party.len()).filter(|_| !party.is_offline()) {
        let leaves = party.table_of(person).map(Request::Leave);
        if let Some(request) = signs_out.then_some(Request::SignOut).or(leaves) {
            out.send(person, request, ReplyTo::SignOut);
            awaited.insert(person);
        }
    }
    forget_unless(awaited, party, out)
}

fn forget_unless(awaited: BTreeSet<PersonId>, party: &Party, out: &mut Output) -> SignOut {
    if !awaited.is_empty() {
        return SignOut::Leaving(awaited);
    }
    out.effect(Effect::SignOut(party.players().map(|player| player.name.clone()).collect()));
    SignOut::Forgetting
}

#[cfg(test)]
mod tests {
    use parlor_protocol::Refusal;

    use super::*;
    use crate::link::LinkError;
    use crate::model::fixtures::{name, party_of};
    use crate::model::party::PartyInput;

    fn after(inputs: impl IntoIterator<Item = SignOutInput>, party: &Party) -> (SignOut, Output) {
        let (mut sign_out, mut out) = (SignOut::default(), Output::default());
        for input in [SignOutInput::Begin { is_hosting: false }].into_iter().chain(inputs) {
            sign_out.update(input, party, &mut out);
        }
        (sign_out, out)
    }

    fn account(person: PersonId, has_pin: bool) -> SignOutInput {
        SignOutInput::Replied(person, Reply::Account { has_pin })
    }

    #[test]
    fn one_person_who_stays_keeps_the_whole_keyboard_in() {
        let inputs =
            [account(0, true), account(1, false), SignOutInput::Answer(SignOutAnswer::Stay)];
        let (sign_out, mut out) = after(inputs, &party_of(&["Ann", "Ben"]));
        assert_eq!(sign_out, SignOut::NotAsked);
        assert_eq!(out.requests(), [(0, Request::Account), (1, Request::Account)]);
    }

    #[test]
    fn the_token_is_forgotten_though_the_server_cannot_save() {
        let refused = SignOutInput::Replied(0, Reply::Refused(Refusal::NotSaved));
        let (_, mut out) = after([account(0, true), refused], &party_of(&["Ann"]));
        assert_eq!(out.take_effects().pop(), Some(Effect::SignOut(vec![name("Ann")])));
    }

    #[test]
    fn with_the_link_down_it_warns_and_then_waits_for_nothing() {
        let mut party = party_of(&["Ann"]);
        party.update(PartyInput::LinkDown(0, LinkError::Silent), &mut Output::default());
        let unsure = NoPin { name: name("Ann"), is_certain: false, can_set_one: false };
        assert_eq!(after([], &party).0.dialog(&party), Some(Dialog::SignOut(unsure)));
        let (_, mut out) = after([SignOutInput::Answer(SignOutAnswer::GoOn)], &party);
        assert_eq!(out.take_effects(), [Effect::SignOut(vec![name("Ann")])]);
    }
}
