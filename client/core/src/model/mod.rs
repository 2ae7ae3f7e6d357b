//! The client's state, as small state machines. It does no I/O, and decides no outcome.
//!
//! Each machine keeps its own data, and changes only in its own `update`. [`Model::update`] hands
//! an input to the machine that it is for, and then takes every step that needs no more input:
//! sign the next person in, carry out the command, tend the table, show the menu.

pub(crate) mod arriving;
mod bulletin;
#[cfg(test)]
mod fixtures;
mod getters;
mod greedy;
mod leaving;
mod link_events;
mod lobby;
pub(crate) mod lookups;
mod output;
mod party;
pub(crate) mod room;
pub(crate) mod table;

use arriving::connection::{Connection, ConnectionInput};
use arriving::secrets::{Secrets, SecretsInput};
use arriving::sign_in::{SignIn, SignInInput};
use bulletin::BulletinInput;
use greedy::GreedyInput;
use leaving::shutdown::{Shutdown, ShutdownInput};
use leaving::sign_out::{SignOut, SignOutInput};
use lobby::chat::{Chat, ChatInput};
use lobby::menu::LobbyInput;
use output::{Output, ReplyTo};
use parlor_protocol::{Goodbye, Request, Secret, TableCode};
use parlor_view::{Action, Attempt, TableView};
use party::{Party, PartyInput};
use rand::SeedableRng;
use rand::rngs::StdRng;
use room::{Progress, Room, RoomInput};
use table::current::CurrentTableInput;

use crate::command::{Command, Destination, InRoom, RoomCommand, SignOutAnswer};
use crate::dialog::{Dialog, why_not_looked_up};
use crate::effect::Effect;
use crate::input::Input;
use crate::line::printable;
use crate::startup::Startup;

const NO_HOST_PAGE: &str =
    "Only the host can open that page, on the server's own computer, unless --no-web is on.";

pub struct Model {
    connection: Connection,
    sign_in: SignIn,
    secrets: Secrets,
    sign_out: SignOut,
    party: Party,
    room: Room,
    chat: Chat,
    held: Option<HeldAttempt>,
    shutdown: Shutdown,
    out: Output,
    /// What the next person starts with, once these have signed out.
    afresh: Afresh,
}

/// An attempt to get up from a table, which waits for a yes or a no.
///
/// It stays even when nothing is at stake any more. Otherwise a yes that was meant for it would
/// answer the table's question.
#[derive(Clone, Copy)]
struct HeldAttempt {
    attempt: Attempt,
    at: TableCode,
}

struct Afresh {
    startup: Startup,
    rng: StdRng,
    /// The command was all that the program was started for.
    exits: bool,
    /// How many times the model has started afresh.
    count: u32,
}

impl Model {
    pub fn new(startup: &Startup, mut rng: StdRng) -> Self {
        let afresh = Afresh {
            startup: startup.for_the_next_person(),
            rng: StdRng::from_rng(&mut rng),
            exits: startup.command.is_some(),
            count: 0,
        };
        Self {
            connection: Connection::new(startup),
            sign_in: SignIn::new(startup),
            secrets: Secrets::default(),
            sign_out: SignOut::default(),
            party: Party::new(startup),
            room: Room::new(startup, rng),
            chat: Chat::default(),
            held: None,
            shutdown: Shutdown::default(),
            out: Output::default(),
            afresh,
        }
    }

    pub fn update(&mut self, input: Input) -> Vec<Effect> {
        if matches!(input, Input::Command(_) | Input::Tell(_) | Input::KeyPressed) {
            self.update_table(CurrentTableInput::KeyPressed);
            self.update_room(RoomInput::Greedy(GreedyInput::KeyPressed));
        }
        match input {
            Input::Begin(profile) => self.update_connection(ConnectionInput::Begin(profile)),
            Input::Command(command) => self.on_command(command),
            Input::Tell(lines) => self.out.show(lines),
            Input::KeyPressed => {}
            Input::Refresh => self.update_room(RoomInput::Refresh),
            Input::RefreshLadder => self.out.send(0, Request::Ladder, ReplyTo::Ladder),
            Input::Interrupted => self.end(false),
            Input::Terminated => self.out.exit(),
            Input::Found(rooms) => self.update_connection(ConnectionInput::Found(rooms)),
            Input::Connected(server) => {
                server.iter().for_each(|server| self.update_party(PartyInput::Connected(server)));
                self.update_connection(ConnectionInput::Connected(server));
            }
            Input::NameInUse => {
                self.update_party(PartyInput::SecondWindow);
                self.update_sign_in(SignInInput::NameInUse);
            }
            Input::SignedOut { was_the_server_told } => {
                self.finish_signing_out(was_the_server_told)
            }
            Input::Link(person, event) => self.on_link_event(person, event),
            Input::Exported(file) => self.update_room(RoomInput::Exported(file)),
            Input::HostPageOpened { file, has_a_browser } => {
                let start = match has_a_browser {
                    true => "The host's page is opening. If it does not, open",
                    false => "No browser could be started. For the host's page, open",
                };
                self.out.say(format!("{start} this file in a browser: {}", printable(&file)));
            }
            Input::LeftRunning => {
                let class = self.server().and_then(|it| it.hosting.as_ref()?.class.clone());
                self.update_shutdown(ShutdownInput::LeftRunning(class))
            }
            Input::RoomEnded { was_killed } => {
                self.update_shutdown(ShutdownInput::RoomEnded { was_killed })
            }
            Input::Failed(failure) => self.out.fail(failure),
        }
        self.offer_the_code();
        while self.keep_hosting() || (self.can_advance() && self.advance()) {}
        self.room.tend_greedy(&self.party, &mut self.out);
        self.room.tend_tournament(&self.party, &mut self.out);
        self.held.take_if(|held| self.room.table_code() != Some(held.at));
        self.out.take_effects()
    }

    /// A game is over for someone once there is a review to be had of it.
    fn offer_the_code(&mut self) {
        let has_a_review =
            |view: TableView| view.offers.iter().any(|it| matches!(it.action, Action::Review(_)));
        if self.secrets.awaits_a_first_game(&self.party)
            && self.table_view().is_some_and(has_a_review)
        {
            self.update_secrets(SecretsInput::GameEnded);
        }
    }

    /// A failure of the host's own player must not stop the room, so the model starts afresh in
    /// place of ending. Says whether there was such a failure.
    fn keep_hosting(&mut self) -> bool {
        let is_open = self.is_hosting() && self.shutdown != Shutdown::RoomEnded;
        let has_opened = is_open && (self.party.len() > 0 || self.sign_outs() > 0);
        let Some(failure) = has_opened.then(|| self.out.take_failure()).flatten() else {
            return false;
        };
        (0..=self.party.len()).for_each(|person| self.out.effect(Effect::HangUp(person)));
        self.start_afresh();
        self.out
            .alert(format!("{failure} The room goes on. Give a name to come back into it here."));
        true
    }

    fn can_advance(&self) -> bool {
        !self.has_exited() && self.blocking_dialog().is_none() && self.is_settled()
    }

    /// Takes the next step that needs no input, and says whether there may be another.
    fn advance(&mut self) -> bool {
        if self.shutdown == Shutdown::AfterLeaving && self.room.table().is_none() {
            self.end(false);
        } else if self.party.len() < self.party.wanted() {
            let saved = self.connection.saved_name().filter(|_| self.party.len() == 0);
            let offered = self.server().and_then(|server| server.offered_name.clone());
            self.update_sign_in(SignInInput::Next { saved, offered });
        } else {
            match self.room.advance(&mut self.party, &mut self.out) {
                Progress::Made => {}
                Progress::None => return false,
                Progress::NeedsPerson(name) => self.update_sign_in(SignInInput::Returning(name)),
                Progress::Finished => self.end(false),
            }
        }
        true
    }

    fn on_command(&mut self, command: Command) {
        let is_inside = self.party.len() > 0 && self.sign_in.pending().is_none();
        match command {
            Command::Connect(choice) => self.update_connection(ConnectionInput::Choose(choice)),
            Command::SignIn(answer) if self.secrets.dialog().is_some() => {
                self.update_secrets(SecretsInput::Answer(answer))
            }
            Command::SignIn(answer) => self.update_sign_in(SignInInput::Answer(answer)),
            Command::AboutSigningOut(answer) => self.update_sign_out(SignOutInput::Answer(answer)),
            Command::InRoom(_)
            | Command::SignOut
            | Command::SetPin(_)
            | Command::ShowCode(_)
            | Command::HandOver(_)
            | Command::AcceptInvitation(_)
                if !is_inside =>
            {
                self.out.alert("That works once you are in a room. Answer the question first.");
            }
            Command::InRoom(InRoom::Run(RoomCommand::Go(Destination::Regroup { from, game }))) => {
                self.attempt(Attempt::Regroup { from, game })
            }
            Command::InRoom(command) => self.update_room(RoomInput::Command(command)),
            Command::SignOut => self.attempt(Attempt::SignOut),
            Command::SetPin(pin) => self.set_pin(pin),
            Command::ShowCode(name) => self.update_secrets(SecretsInput::ShowCode(name)),
            Command::HandOver(agrees) => self.update_secrets(SecretsInput::HandOver(agrees)),
            Command::Ignore(name) => {
                let is_online = is_inside && !self.party.is_offline();
                self.chat.update(ChatInput::ToggleIgnoring { name, is_online }, &mut self.out)
            }
            Command::Dismiss => self.update_party(PartyInput::Bulletin(BulletinInput::Dismiss)),
            Command::Leave if self.room.has_something_to_leave(&self.party) => {
                self.attempt(Attempt::Leave)
            }
            Command::Leave => self.out.alert("You are not at a table. /quit exits."),
            Command::AskToLeave => self.attempt(Attempt::GoBack),
            Command::AcceptInvitation(named) => match self.room.invited_to(named) {
                Ok(code) => self.attempt(Attempt::GoTo(code)),
                Err(mistake) => self.out.alert(mistake),
            },
            Command::Confirm(goes_on) => self.confirm(goes_on),
            Command::Quit if self.room.table().is_none() => self.end(false),
            Command::Quit if self.party.is_offline() => {
                self.out.say("The server cannot be reached, so your seat is kept for now.");
                self.end(false);
            }
            Command::Quit => self.attempt(Attempt::Quit),
            Command::Exit => self.end(true),
            Command::OpenHostPage if self.has_host_page() => self.out.effect(Effect::OpenHostPage),
            Command::OpenHostPage => self.out.alert(NO_HOST_PAGE),
            Command::LeaveRunning => self.out.effect(Effect::LeaveRunning),
            Command::KeepHosting => {
                self.update_shutdown(ShutdownInput::Cancel);
                self.update_room(RoomInput::Lobby(LobbyInput::Stay));
            }
        }
    }

    /// Asks first if leaving costs anything. A script cannot be asked, and means what it says.
    fn attempt(&mut self, attempt: Attempt) {
        let needs_a_warning = |view: &_| attempt.needs_a_warning(view, self.is_called());
        match self.table_view().filter(needs_a_warning).filter(|_| !self.party.is_piped()) {
            Some(view) => self.held = Some(HeldAttempt { attempt, at: view.code }),
            None => self.carry_out(attempt),
        }
    }

    /// A warning that is not held here is that of signing out, or else the room's.
    fn confirm(&mut self, goes_on: bool) {
        match self.held.take() {
            Some(held) if goes_on => self.carry_out(held.attempt),
            Some(_) => {}
            None if self.sign_out == SignOut::WarningTheHost => {
                let answer = if goes_on { SignOutAnswer::GoOn } else { SignOutAnswer::Stay };
                self.update_sign_out(SignOutInput::Answer(answer));
            }
            None => self.update_room(RoomInput::Confirm(goes_on)),
        }
    }

    fn carry_out(&mut self, attempt: Attempt) {
        match attempt {
            Attempt::Leave | Attempt::GoBack | Attempt::GoToGame => self.leave(),
            Attempt::Quit => {
                self.leave();
                self.update_shutdown(ShutdownInput::AfterLeaving);
            }
            Attempt::SignOut => {
                self.update_sign_out(SignOutInput::Begin { is_hosting: self.is_hosting() })
            }
            Attempt::GoTo(code) => self.update_room(RoomInput::LeaveFor(code)),
            Attempt::Regroup { from, game } => {
                let go = RoomCommand::Go(Destination::Regroup { from, game });
                self.update_room(RoomInput::Command(InRoom::Run(go)));
            }
        }
    }

    fn set_pin(&mut self, pin: Option<Secret>) {
        match pin {
            Some(pin) => self.update_secrets(SecretsInput::SetPin(pin)),
            None if !self.party.is_piped()
                && matches!(self.dialog(), None | Some(Dialog::Menu)) =>
            {
                self.update_secrets(SecretsInput::AskForNewPin);
            }
            None => self
                .out
                .alert("Type the PIN after the command: /pin and then 4 or more characters."),
        }
    }

    /// Anyone who has yet to sign in was wanted only for the table that is being given up.
    fn leave(&mut self) {
        if self.party.len() > 0 {
            self.update_sign_in(SignInInput::Cancel);
        }
        self.update_party(PartyInput::Want(self.party.wanted().min(self.party.len().max(1))));
        self.update_shutdown(ShutdownInput::Cancel);
        self.update_room(RoomInput::Leave);
    }

    fn is_hosting(&self) -> bool {
        self.server().is_some_and(|server| server.hosting.is_some())
    }

    fn end(&mut self, says_goodbye: bool) {
        if self.room.only_looks() && self.party.len() == 0 {
            return self.out.fail(why_not_looked_up(self.dialog()));
        }
        let is_hosting = self.is_hosting();
        self.update_shutdown(if is_hosting && self.party.len() == 0 && self.sign_outs() > 0 {
            ShutdownInput::NowWithNoLink
        } else {
            ShutdownInput::Now { is_hosting, says_goodbye }
        });
    }

    /// Keeps the server, and nothing of the people who were at the keyboard.
    fn start_afresh(&mut self) {
        let Afresh { startup, rng, exits, count } = &mut self.afresh;
        let mut next = Self::new(startup, StdRng::from_rng(rng));
        (next.afresh.exits, next.afresh.count) = (*exits, *count + 1);
        self.out.take_effects().into_iter().for_each(|effect| next.out.effect(effect));
        std::mem::swap(&mut next.connection, &mut self.connection);
        *self = next;
        self.update_connection(ConnectionInput::SignedOut);
        if let Some(server) = self.connection.server() {
            self.party.update(PartyInput::Connected(server), &mut self.out);
        }
    }

    fn finish_signing_out(&mut self, was_the_server_told: bool) {
        self.sign_out = SignOut::NotAsked;
        if !was_the_server_told {
            self.out.say("The server could not be told, so it keeps any seat for now.");
        }
        // The next person would be taken for the owner of a guest's user name.
        if (self.afresh.exits && !self.is_hosting())
            || self.server().is_some_and(|it| it.is_over_ssh)
        {
            self.out.exit();
        }
    }

    fn update_connection(&mut self, input: ConnectionInput) {
        self.connection.update(input, &mut self.out);
    }

    fn update_sign_in(&mut self, input: SignInInput) {
        self.sign_in.update(input, &self.party, &mut self.out);
    }

    fn update_secrets(&mut self, input: SecretsInput) {
        self.secrets.update(input, &self.party, &mut self.out);
    }

    /// The screen is wiped as soon as the last person has said to go.
    fn update_sign_out(&mut self, input: SignOutInput) {
        self.sign_out.update(input, &self.party, &mut self.out);
        if self.sign_out == SignOut::Forgetting && self.party.len() > 0 {
            self.start_afresh();
            self.sign_out = SignOut::Forgetting;
            self.out.say(Goodbye::SignedOut);
        }
    }

    fn update_party(&mut self, input: PartyInput) {
        self.party.update(input, &mut self.out);
    }

    fn update_room(&mut self, input: RoomInput) {
        self.room.update(input, &mut self.party, &mut self.out);
    }

    fn update_table(&mut self, input: CurrentTableInput) {
        self.update_room(RoomInput::Table(input));
    }

    fn update_shutdown(&mut self, input: ShutdownInput) {
        self.shutdown.update(input, &self.party, &mut self.out);
    }
}
