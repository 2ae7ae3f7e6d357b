//! From the start screen to a server that has answered.

use parlor_protocol::Name;

use crate::command::{ConnectChoice, Place};
use crate::dialog::Dialog;
use crate::effect::Effect;
use crate::failure::Failure;
use crate::line::Tone;
use crate::link::{Address, LinkError};
use crate::model::output::Output;
use crate::servers::{BusyPort, FoundRoom, NOTHING_FOUND, SavedProfile, ServerInfo};
use crate::startup::Startup;

pub(crate) struct Connection {
    state: State,
    profile: SavedProfile,
    /// Whether to go by the name that is saved on this computer.
    uses_saved_name: bool,
    trust: Trust,
}

enum State {
    /// With the place that the command line named.
    Starting(Option<Place>),
    StartScreen,
    Searching,
    ChoosingRoom(Vec<FoundRoom>),
    /// `was_named` on the command line, so that there is nowhere else to go.
    Connecting {
        was_named: bool,
    },
    NamingClass,
    PortInUse(BusyPort),
    ConfirmingServer(ServerInfo),
    Connected(ServerInfo),
}

/// What to do if the server at an address is not the one that was there before.
#[derive(Clone, Copy)]
enum Trust {
    Warn,
    /// A secret was given for the old one, so a person is asked before it is sent.
    Ask,
    /// A script cannot heed a warning, and would type its secret anyway.
    WithholdSecrets {
        has_secret: bool,
    },
}

pub(crate) enum ConnectionInput {
    Begin(SavedProfile),
    Choose(ConnectChoice),
    Found(Vec<FoundRoom>),
    Connected(Result<ServerInfo, Failure>),
    SignedOut,
}

impl Connection {
    pub(crate) fn new(startup: &Startup) -> Self {
        let has_secret = startup.password.is_some() || startup.pin.is_some();
        Self {
            state: State::Starting(startup.place.clone()),
            profile: SavedProfile::default(),
            uses_saved_name: startup.names.is_empty() && !startup.is_bot,
            trust: match (startup.trust_new_server, startup.piped) {
                (false, true) => Trust::WithholdSecrets { has_secret },
                (false, false) if has_secret => Trust::Ask,
                _ => Trust::Warn,
            },
        }
    }

    pub(crate) fn update(&mut self, input: ConnectionInput, out: &mut Output) {
        let state = std::mem::replace(&mut self.state, State::StartScreen);
        self.state = match (input, state) {
            (ConnectionInput::SignedOut, state) => {
                self.uses_saved_name = false;
                state
            }
            (
                ConnectionInput::Choose(ConnectChoice::TrustNewServer),
                State::ConfirmingServer(server),
            )
            | (_, State::Connected(server)) => State::Connected(server),
            (ConnectionInput::Begin(profile), state) => {
                self.profile = profile;
                match state {
                    State::Starting(Some(place)) => connect(place, true, out),
                    _ => start_screen(out),
                }
            }
            (ConnectionInput::Choose(choice), _) => self.choose(choice, out),
            (ConnectionInput::Found(rooms), _) => {
                if rooms.is_empty() {
                    out.alert(NOTHING_FOUND);
                }
                State::ChoosingRoom(rooms)
            }
            (ConnectionInput::Connected(Ok(server)), _) => self.arrive(server, out),
            (ConnectionInput::Connected(Err(failure)), state) => {
                fall_back(failure, matches!(state, State::Connecting { was_named: true }), out)
            }
        };
    }

    pub(crate) fn dialog(&self) -> Option<Dialog> {
        match &self.state {
            State::StartScreen => {
                let mut saved = self.profile.clone();
                saved.names.retain(|_| self.uses_saved_name);
                Some(Dialog::Start(saved))
            }
            State::ChoosingRoom(rooms) => Some(Dialog::Rooms(rooms.clone())),
            State::NamingClass => Some(Dialog::Class),
            State::PortInUse(busy) => Some(Dialog::BusyPort(busy.clone())),
            State::ConfirmingServer(_) => Some(Dialog::Trust),
            State::Starting(_)
            | State::Searching
            | State::Connecting { .. }
            | State::Connected(_) => None,
        }
    }

    pub(crate) fn is_busy(&self) -> bool {
        matches!(self.state, State::Starting(_) | State::Searching | State::Connecting { .. })
    }

    pub(crate) fn server(&self) -> Option<&ServerInfo> {
        let State::Connected(server) = &self.state else { return None };
        Some(server)
    }

    /// The name for the first person to sign in with, unless they are to be asked.
    pub(crate) fn saved_name(&self) -> Option<Name> {
        self.server()?.saved_name.clone().filter(|_| self.uses_saved_name)
    }

    /// Why no password or PIN may be asked for here, if none may.
    pub(crate) fn why_secrets_are_withheld(&self) -> Option<String> {
        let address = self.server()?.changed_at.as_ref()?;
        matches!(self.trust, Trust::WithholdSecrets { .. }).then(|| secrets_withheld(address))
    }

    fn choose(&mut self, choice: ConnectChoice, out: &mut Output) -> State {
        match choice {
            ConnectChoice::Go(place) => connect(place, false, out),
            ConnectChoice::Search => {
                out.say("Looking for rooms...");
                out.effect(Effect::Search);
                State::Searching
            }
            ConnectChoice::AskForClass => State::NamingClass,
            ConnectChoice::UseAnotherName => {
                self.uses_saved_name = false;
                out.effect(Effect::ForgetEveryone);
                start_screen(out)
            }
            ConnectChoice::Back | ConnectChoice::TrustNewServer => start_screen(out),
        }
    }

    fn arrive(&self, server: ServerInfo, out: &mut Output) -> State {
        server.notes.iter().for_each(|note| out.say(note));
        let Some(address) = &server.changed_at else { return State::Connected(server) };
        match self.trust {
            Trust::WithholdSecrets { has_secret: true } => out.fail(secrets_withheld(address)),
            _ => out.alert(format!(
                "{} Check with the host before you give it a password or PIN.",
                different_server(address)
            )),
        }
        match self.trust {
            Trust::Ask => State::ConfirmingServer(server),
            Trust::Warn | Trust::WithholdSecrets { .. } => State::Connected(server),
        }
    }
}

fn start_screen(out: &mut Output) -> State {
    out.tell(Tone::Aside, "Welcome to Parlor: TwentyOne, Pig and Craps.");
    State::StartScreen
}

fn connect(place: Place, was_named: bool, out: &mut Output) -> State {
    out.effect(Effect::Connect(place));
    State::Connecting { was_named }
}

/// What to offer after a failure to connect.
fn fall_back(failure: Failure, was_named: bool, out: &mut Output) -> State {
    if let Some(busy) = failure.downcast_ref::<BusyPort>() {
        out.alert(&failure);
        return State::PortInUse(busy.clone());
    }
    let is_fatal = was_named || !failure.is::<LinkError>();
    out.report(failure, is_fatal);
    if is_fatal { State::Starting(None) } else { State::ChoosingRoom(Vec::new()) }
}

fn different_server(address: &Address) -> String {
    format!("The server at {address} is a different one from last time.")
}

fn secrets_withheld(address: &Address) -> String {
    let warning = different_server(address);
    format!(
        "{warning} No password or PIN was sent. If the host started afresh, add --trust-new-server."
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    fn address() -> Address {
        "192.0.2.1".parse().unwrap()
    }

    fn begun(startup: &Startup) -> (Connection, Output) {
        let (mut connection, mut out) = (Connection::new(startup), Output::default());
        connection.update(ConnectionInput::Begin(SavedProfile::default()), &mut out);
        (connection, out)
    }

    fn unreachable() -> ConnectionInput {
        ConnectionInput::Connected(Err(LinkError::TimedOut(address()).into()))
    }

    fn another_server() -> ConnectionInput {
        ConnectionInput::Connected(Ok(ServerInfo {
            changed_at: Some(address()),
            ..Default::default()
        }))
    }

    #[test]
    fn a_server_that_was_chosen_and_does_not_answer_leads_back_to_the_list() {
        let (mut connection, mut out) = begun(&Startup::default());
        connection
            .update(ConnectionInput::Choose(ConnectChoice::Go(Place::Remote(address()))), &mut out);
        assert_eq!(out.take_effects(), [Effect::Connect(Place::Remote(address()))]);
        assert!(connection.is_busy());
        connection.update(unreachable(), &mut out);
        assert_eq!(connection.dialog(), Some(Dialog::Rooms(Vec::new())));
        assert!(!out.has_exited());
    }

    #[test]
    fn a_server_that_was_named_and_does_not_answer_is_a_failure() {
        let (mut connection, mut out) =
            begun(&Startup { place: Some(Place::Remote(address())), ..Startup::default() });
        connection.update(unreachable(), &mut out);
        assert!(out.failure().starts_with("No answer from 192.0.2.1"));
    }

    #[test]
    fn a_secret_waits_for_a_person_to_trust_a_changed_server_and_a_script_fails() {
        let with_pin = Startup { pin: Some("2468".to_owned().into()), ..Startup::default() };
        let (mut connection, mut out) = begun(&with_pin);
        connection.update(another_server(), &mut out);
        assert_eq!(connection.dialog(), Some(Dialog::Trust));
        assert!(connection.server().is_none());
        connection.update(ConnectionInput::Choose(ConnectChoice::TrustNewServer), &mut out);
        assert!(connection.server().is_some());

        let (mut connection, mut out) = begun(&Startup { piped: true, ..with_pin });
        connection.update(another_server(), &mut out);
        assert!(out.failure().contains("No password or PIN was sent."));
    }
}
