//! The client's state, as small state machines. It does no I/O, and decides no outcome.
//!
//! Each machine keeps its own data, and changes only in its own `update`. [`Model::update`] hands
//! an input to the machine that it is for, and then takes every step that needs no more input:
//! sign the next person in, carry out the command, tend the table, show the menu.

pub mod audit;
mod chat;
mod command;
mod connection;
mod current_table;
mod dialog;
mod effect;
#[cfg(test)]
mod fixtures;
mod input;
mod line;
mod lists;
mod lobby;
mod lookups;
mod output;
mod party;
mod replay;
mod reviews;
mod room;
mod server;
pub(crate) mod sheets;
mod shutdown;
mod sign_in;
mod startup;
mod stored_round;
mod table;
mod table_copy;
mod tournament;
mod warning;

use chat::{Chat, ChatInput};
pub(crate) use command::*;
use connection::{Connection, ConnectionInput};
use current_table::CurrentTableInput;
use dialog::Invitation;
pub(crate) use dialog::{Choice, Dialog};
pub(crate) use effect::{Credentials, Effect, PersonId};
pub(crate) use input::Input;
pub(crate) use line::{Line, Tone};
use lobby::LobbyInput;
pub(crate) use lookups::printable;
use output::{Output, ReplyTo};
use parlor_protocol::view::{Prompt, TableView, TournamentView};
use parlor_protocol::{Ask, Notice, Reply, Request, Secret, ServerMessage, Welcome};
use party::{Party, PartyInput};
use rand::rngs::StdRng;
pub(crate) use reviews::Reviewed;
use room::{Progress, Room, RoomInput};
pub(crate) use server::{BusyPort, FoundRoom, Hosting, NOTHING_FOUND, SavedProfile, ServerInfo};
use shutdown::{Shutdown, ShutdownInput};
use sign_in::{SignIn, SignInInput};
pub(crate) use startup::Startup;
pub(crate) use table::TableSession;
pub(crate) use table_copy::TableCopy;
use tournament::TournamentInput;
pub(crate) use warning::Warning;
use warning::{Attempt, HeldAttempt};

use crate::failure::Failure;
use crate::link::{LinkError, LinkEvent};

pub(crate) struct Model {
    connection: Connection,
    sign_in: SignIn,
    party: Party,
    room: Room,
    chat: Chat,
    held: Option<HeldAttempt>,
    shutdown: Shutdown,
    out: Output,
}

/// What the views read.
impl Model {
    /// A question of the client's own. It comes before any question from the table.
    pub(crate) fn dialog(&self) -> Option<Dialog> {
        let warning = self.held.and_then(|held| Some(held.warning(self.table_view()?)));
        warning.map(Dialog::Warning).or_else(|| self.blocking_dialog())
    }

    /// A question that nothing goes on without. A table does go on behind a warning about leaving.
    fn blocking_dialog(&self) -> Option<Dialog> {
        match self.shutdown {
            Shutdown::NotAsked => (self.connection.dialog())
                .or_else(|| self.sign_in.dialog(&self.party))
                .or_else(|| self.room.dialog(&self.party)),
            shutdown => shutdown.dialog(),
        }
    }

    /// The table's question, if it is for the person to answer now.
    pub(crate) fn prompt(&self) -> Option<Prompt> {
        self.room.table().filter(|_| self.dialog().is_none())?.prompt(&self.party)
    }

    /// Whichever question is open, as the person reads it.
    pub(crate) fn question(&self) -> Option<String> {
        let question = self.dialog().map(|it| it.question()).or_else(|| Some(self.prompt()?.line));
        question.filter(|_| !self.out.has_exited())
    }

    /// The table's question for this keyboard, even if it has not been shown yet.
    pub(crate) fn open_ask(&self) -> Option<Ask> {
        Some(self.room.table()?.open_ask(&self.party)?.1)
    }

    pub(crate) fn table_view(&self) -> Option<TableView> {
        Some(self.room.table()?.view(&self.party))
    }

    pub(crate) fn tournament_view(&self) -> Option<TournamentView<'_>> {
        Some(TournamentView::of(self.room.tournament()?, &self.party.viewer()))
    }

    pub(crate) fn server(&self) -> Option<&ServerInfo> {
        self.connection.server()
    }

    pub(crate) fn party(&self) -> &Party {
        &self.party
    }

    pub(crate) fn room(&self) -> &Room {
        &self.room
    }

    /// Whether all that was set in motion has had its result.
    pub(crate) fn is_settled(&self) -> bool {
        !(self.connection.is_busy()
            || self.sign_in.pending().is_some()
            || self.party.awaits_snapshot()
            || self.out.awaits_any_reply())
            && self.room.is_settled()
    }

    /// Whether the lobby is in view, and could have changed.
    pub(crate) fn can_refresh(&self) -> bool {
        matches!(self.dialog(), Some(Dialog::Menu(_)))
            && self.is_settled()
            && !(self.party.is_offline() || self.party.keyboard().solo)
    }

    pub(crate) fn is_quitting(&self) -> bool {
        self.shutdown != Shutdown::NotAsked
    }

    pub(crate) fn has_exited(&self) -> bool {
        self.out.has_exited()
    }

    /// How the program ends, once it should.
    pub(crate) fn take_exit(&mut self) -> Option<Result<(), Failure>> {
        self.out.take_exit()
    }

    pub(crate) fn take_lines(&mut self) -> Vec<Line> {
        self.out.take_lines()
    }

    /// Whether a view should leave out a line, since it is the chat of someone who is ignored.
    pub(crate) fn hides(&self, line: &Line) -> bool {
        self.chat.hides(line)
    }

    pub(crate) fn take_review(&mut self) -> Option<Reviewed> {
        self.room.take_review()
    }
}

/// Which machine gets each input.
impl Model {
    pub(crate) fn new(startup: &Startup, rng: StdRng) -> Self {
        Self {
            connection: Connection::new(startup),
            sign_in: SignIn::new(startup),
            party: Party::new(startup),
            room: Room::new(startup, rng),
            chat: Chat::default(),
            held: None,
            shutdown: Shutdown::default(),
            out: Output::default(),
        }
    }

    pub(crate) fn update(&mut self, input: Input) -> Vec<Effect> {
        if matches!(input, Input::Command(_) | Input::Tell(_) | Input::KeyPressed) {
            self.update_table(CurrentTableInput::KeyPressed);
        }
        match input {
            Input::Begin(profile) => self.update_connection(ConnectionInput::Begin(profile)),
            Input::Command(command) => self.on_command(command),
            Input::Tell(lines) => self.out.show(lines),
            Input::KeyPressed => {}
            Input::Refresh => self.update_room(RoomInput::Refresh),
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
            Input::Agreed(version) => self.update_party(PartyInput::Agreed(version)),
            Input::Link(person, event) => self.on_link_event(person, event),
            Input::Exported(file) => self.update_room(RoomInput::Exported(file)),
            Input::Failed(failure) => self.out.fail(failure),
        }
        while self.can_advance() && self.advance() {}
        let at = self.room.table().map(|session| session.table().code);
        self.held.take_if(|held| at != Some(held.at));
        self.out.take_effects()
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
            self.update_sign_in(SignInInput::Next(saved));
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
            Command::SignIn(answer) => self.update_sign_in(SignInInput::Answer(answer)),
            Command::InRoom(_) | Command::SetPin(_) | Command::AcceptInvitation(_)
                if !is_inside =>
            {
                self.out.alert("That works once you are in a room. Answer the question first.");
            }
            Command::InRoom(command) => self.update_room(RoomInput::Command(command)),
            Command::SetPin(pin) => self.set_pin(pin),
            Command::Ignore(name) => {
                let is_online = is_inside && !self.party.is_offline();
                self.chat.update(ChatInput::ToggleIgnoring { name, is_online }, &mut self.out)
            }
            Command::Leave if self.room.has_something_to_leave() => self.attempt(Attempt::Leave),
            Command::Leave => self.out.alert("You are not at a table. /quit exits."),
            Command::AskToLeave => self.hold(Attempt::Leave),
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
            Command::KeepHosting => {
                self.update_shutdown(ShutdownInput::Cancel);
                self.update_room(RoomInput::Lobby(LobbyInput::Stay));
            }
        }
    }

    /// Asks first if leaving costs anything. A script cannot be asked, and means what it says.
    fn attempt(&mut self, attempt: Attempt) {
        let is_costly = self.table_view().is_some_and(|view| view.cost_of_leaving.is_some());
        if is_costly && !self.party.is_piped() {
            self.hold(attempt)
        } else {
            self.carry_out(attempt)
        }
    }

    fn hold(&mut self, attempt: Attempt) {
        self.held = self.room.table().map(|it| HeldAttempt { attempt, at: it.table().code });
    }

    /// The only warning that is not held here is the tournament's own.
    fn confirm(&mut self, goes_on: bool) {
        match self.held.take() {
            Some(held) if goes_on => self.carry_out(held.attempt),
            Some(_) => {}
            None => self.update_room(RoomInput::Tournament(TournamentInput::Confirm(goes_on))),
        }
    }

    fn carry_out(&mut self, attempt: Attempt) {
        match attempt {
            Attempt::Leave => self.leave(),
            Attempt::Quit => {
                self.leave();
                self.update_shutdown(ShutdownInput::AfterLeaving);
            }
            Attempt::GoTo(code) => self.update_room(RoomInput::LeaveFor(code)),
        }
    }

    fn set_pin(&mut self, pin: Option<Secret>) {
        let dialog = self.dialog();
        match pin {
            Some(pin) => {
                self.out.send(self.party.spokesperson(), Request::SetPin(pin), ReplyTo::Person);
                if dialog == Some(Dialog::NewPin) {
                    self.update_sign_in(SignInInput::Cancel);
                }
            }
            None if !self.party.is_piped() && matches!(dialog, None | Some(Dialog::Menu(_))) => {
                self.update_sign_in(SignInInput::AskForNewPin);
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

    fn end(&mut self, says_goodbye: bool) {
        let is_hosting = self.server().is_some_and(|server| server.hosting.is_some());
        self.update_shutdown(ShutdownInput::Now { is_hosting, says_goodbye });
    }

    fn on_link_event(&mut self, person: PersonId, event: LinkEvent) {
        match event {
            LinkEvent::Up(welcome) => self.on_welcome(person, &welcome),
            LinkEvent::Message(message) => self.on_message(person, message),
            LinkEvent::Replied(request, reply) => self.on_reply(person, request, reply),
            LinkEvent::InDoubt(_) => {
                self.out.replied(person);
                self.out
                    .alert("The link dropped just as that was sent, so it may not have arrived.");
            }
            LinkEvent::Delayed { seconds } => {
                self.out.say(format!("Too many tries. Trying again in {seconds} s."))
            }
            LinkEvent::Down(error) => {
                self.update_party(PartyInput::LinkDown(person, error));
                self.update_table(CurrentTableInput::LinkDown);
            }
            LinkEvent::Ended(LinkError::Refused(refusal)) if person == self.party.len() => {
                let why_secrets_are_withheld = self.connection.why_secrets_are_withheld();
                self.update_sign_in(SignInInput::Refused { refusal, why_secrets_are_withheld });
            }
            LinkEvent::Ended(error) => self.out.fail(error),
        }
    }

    fn on_welcome(&mut self, person: PersonId, welcome: &Welcome) {
        let is_first_time = person == self.party.len();
        let given = self.sign_in.pending().unwrap_or(&welcome.you.name).clone();
        self.update_party(PartyInput::Welcomed(person, &given, welcome));
        if is_first_time {
            self.update_sign_in(SignInInput::Admitted);
        }
        self.update_table(CurrentTableInput::Welcomed { person, welcome, is_first_time });
    }

    fn on_message(&mut self, person: PersonId, message: ServerMessage) {
        match message {
            ServerMessage::Snapshot(snapshot) => {
                self.update_table(CurrentTableInput::Snapshot(person, snapshot))
            }
            ServerMessage::Update(update) => {
                self.update_table(CurrentTableInput::Update(person, &update))
            }
            ServerMessage::Departed(code) => {
                self.update_table(CurrentTableInput::Departed(person, code))
            }
            ServerMessage::Notice(notice)
                if notice.is_personal() || person == self.party.spokesperson() =>
            {
                self.on_notice(person, &notice);
            }
            _ => {}
        }
    }

    fn on_notice(&mut self, person: PersonId, notice: &Notice) {
        match *notice {
            Notice::Chat { ref from, ref text } => {
                return self.chat.update(ChatInput::Said(from, text), &mut self.out);
            }
            Notice::Invitation { code, game, .. } => {
                self.update_room(RoomInput::Lobby(LobbyInput::Invited(Invitation { code, game })));
                return self.out.alert(format!("{notice} /accept takes you there."));
            }
            Notice::InvitationEnded(code) => {
                self.held.take_if(|held| held.attempt == Attempt::GoTo(code));
                self.update_room(RoomInput::Lobby(LobbyInput::InvitationEnded(code)));
            }
            Notice::Parting(ref parting) => {
                return self.update_table(CurrentTableInput::LateResult(person, parting));
            }
            Notice::Renamed(ref name) => {
                self.update_party(PartyInput::Renamed(person, name.clone()))
            }
            Notice::Tournament(_) => {
                self.update_room(RoomInput::Tournament(TournamentInput::Refresh))
            }
            Notice::TournamentOpen(_) => {
                self.update_room(RoomInput::Tournament(TournamentInput::Refresh));
                return self.out.alert(format!("{notice} To take part: /tournament join"));
            }
            _ => {}
        }
        self.out.alert(notice);
    }

    fn on_reply(&mut self, person: PersonId, request: Request, reply: Reply) {
        match (self.out.replied(person), reply) {
            (ReplyTo::Person, Reply::Report(lines)) => {
                lines.iter().for_each(|line| self.out.say(line))
            }
            (ReplyTo::Person, Reply::Refused(refusal)) => self.out.alert(refusal),
            (ReplyTo::Person, _) if matches!(request, Request::SetPin(_)) => {
                self.out
                    .say("Your PIN is set. With it, your name and seat are yours on any computer.");
            }
            (ReplyTo::Person | ReplyTo::Nobody, _) => {}
            (ReplyTo::Chat, reply) => self.chat.update(ChatInput::Replied(reply), &mut self.out),
            (ReplyTo::Shutdown, reply) => self.update_shutdown(ShutdownInput::Replied(reply)),
            (to, reply) => self.update_room(RoomInput::Replied { person, request, reply, to }),
        }
    }

    fn update_connection(&mut self, input: ConnectionInput) {
        self.connection.update(input, &mut self.out);
    }

    fn update_sign_in(&mut self, input: SignInInput) {
        self.sign_in.update(input, &self.party, &mut self.out);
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
