//! What moves a name to another device: the rejoin code, any PIN, and its holder's yes.

use parlor_protocol::{Name, Refusal, Reply, Request, Secret};
use parlor_view::{CODE_ADVICE, CODE_OFFER};

use crate::command::SignInAnswer;
use crate::dialog::Dialog;
use crate::effect::PersonId;
use crate::line::Tone;
use crate::model::output::{Exchange, Output, ReplyTo};
use crate::model::party::Party;

#[derive(Default)]
pub(crate) struct Secrets {
    asking: Option<Asking>,
    /// The code is offered once in a run, after its first game.
    has_played: bool,
    /// Whose name another device last asked for.
    claimed: PersonId,
}

enum Asking {
    NewPin,
    OldPin { new: Secret },
}

pub(crate) enum SecretsInput {
    /// Show the code of this person at the keyboard, or else of the first.
    ShowCode(Option<Name>),
    /// Another device has asked the host for this person's name.
    Claimed(PersonId),
    HandOver(bool),
    GameEnded,
    AskForNewPin,
    SetPin(Secret),
    Answer(SignInAnswer),
    Replied(Exchange),
}

impl Secrets {
    pub(crate) fn update(&mut self, input: SecretsInput, party: &Party, out: &mut Output) {
        let mut send = |person, request| out.send(person, request, ReplyTo::Secrets);
        match input {
            SecretsInput::ShowCode(_) if party.is_on_its_own() => {
                out.alert("On this computer alone, your name is all that you need.");
            }
            SecretsInput::ShowCode(name) => match name
                .map_or(Some(0), |it| party.person_called(&it))
            {
                Some(person) => send(person, Request::RejoinCode),
                None => out.alert("You can see only the codes of those who play at this keyboard."),
            },
            SecretsInput::Claimed(person) => self.claimed = person,
            SecretsInput::HandOver(agrees) => {
                out.send(self.claimed, Request::HandOver(agrees), ReplyTo::Person)
            }
            SecretsInput::GameEnded => {
                self.has_played = true;
                (0..party.len()).for_each(|person| send(person, Request::Account));
            }
            SecretsInput::AskForNewPin => self.asking = Some(Asking::NewPin),
            SecretsInput::SetPin(pin) => {
                self.asking = None;
                send(party.spokesperson(), Request::SetPin(pin));
            }
            SecretsInput::Answer(answer) => {
                if let (SignInAnswer::Pin(old), Some(Asking::OldPin { new })) =
                    (answer, self.asking.take())
                {
                    send(party.spokesperson(), Request::ChangePin { old, new });
                }
            }
            SecretsInput::Replied(exchange) => self.on_reply(exchange, party, out),
        }
    }

    pub(crate) fn awaits_a_first_game(&self, party: &Party) -> bool {
        !self.has_played && !party.is_on_its_own() && !party.players().all(|it| it.name.is_bot())
    }

    pub(crate) fn dialog(&self) -> Option<Dialog> {
        Some(match self.asking.as_ref()? {
            Asking::NewPin => Dialog::NewPin,
            Asking::OldPin { .. } => Dialog::OldPin,
        })
    }

    fn on_reply(
        &mut self,
        Exchange { person, request, reply, .. }: Exchange,
        party: &Party,
        out: &mut Output,
    ) {
        match (request, reply) {
            (_, Reply::Account { has_code: false, .. }) => {
                let whose = if party.len() > 1 {
                    format!(" {}", party.name(person))
                } else {
                    String::new()
                };
                out.say(format!("{CODE_OFFER} To see it, type /code{whose}"));
            }
            (Request::Account, _) => {}
            // A screen shows these in a box that the person closes, and keeps them out of the story.
            (_, Reply::RejoinCode(code)) => {
                out.tell(
                    Tone::Columns,
                    format!("Rejoin code for {}: {}", party.name(person), code.reveal()),
                );
                out.tell(Tone::Columns, CODE_ADVICE);
            }
            (Request::SetPin(new), Reply::Refused(refusal @ Refusal::OldPinNeeded)) => {
                out.alert(refusal);
                self.asking = Some(Asking::OldPin { new });
            }
            // The PIN is asked for again, or the second try would be taken for keys at the menu.
            (_, Reply::Refused(refusal @ Refusal::PinLength)) if !party.is_piped() => {
                out.alert(refusal);
                self.asking = Some(Asking::NewPin);
            }
            (_, Reply::Refused(refusal)) => out.alert(refusal),
            _ => out.say("Your PIN is set. With it, your name and seat are yours on any computer."),
        }
    }
}
