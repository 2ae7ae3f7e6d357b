//! From the menu or the command line to a table.

use parlor_protocol::games::GameKind;
use parlor_protocol::{Listing, Refusal, Request, Settings, TableCode};
use parlor_view::{Keyboard, Setting, TableOptions, TableView};

use super::quick_play::QuickPlay;
use crate::command::{Destination, LobbyChoice, RoomCommand};
use crate::dialog::{Dialog, Invitation};
use crate::failure::Failure;
use crate::model::output::{Output, ReplyTo};
use crate::model::party::Party;
use crate::startup::Startup;

pub(crate) struct Lobby {
    state: State,
    mode: Mode,
    if_refused: IfRefused,
    quick_play: QuickPlay,
    /// Those that have not been answered, the oldest first.
    invitations: Vec<Invitation>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum State {
    /// Nothing is asked for. With no table either, the menu comes next.
    Idle,
    Menu,
    AskingPlayers(GameKind),
    AskingCode,
    AskingToAccept(Invitation),
    /// It is carried out once every reply is in.
    Pending(RoomCommand),
    AskingTarget(TableOptions),
    /// The person has a seat at this table, and has asked for another.
    AskingToResume(TableCode, Destination),
    /// Quick play is waiting for the list of tables.
    ChoosingTable,
}

/// What happens when there is nothing left to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Mode {
    Menu,
    /// The program ends with the table that its command led to.
    OneTable,
    /// The command only looked something up, so the program ends and any seat stays as it is.
    LookOnly,
    Repeat(Destination),
}

/// What follows if the table that is being joined says no.
#[derive(Clone, Copy, Debug, Default)]
enum IfRefused {
    #[default]
    Report,
    AskAgain,
    TryAnother,
}

pub(crate) enum LobbyInput {
    Choose(LobbyChoice),
    Go(Destination),
    Invited(Invitation),
    InvitationEnded(TableCode),
    Refused(Request, Refusal),
    Arrived(TableCode),
    Departed(TableCode),
    /// Drop the open question, and any table that it was about.
    Cancel,
    /// The program no longer ends with its command.
    Stay,
    /// The person has games to come, so the end of one table is not the end of the program.
    InATournament,
}

/// What the lobby needs of the rest of the model, to get on.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Step {
    /// Nothing. It has taken a step of its own.
    Continue,
    Run(RoomCommand),
    RefreshLobby,
    /// This many people are to be signed in.
    Gather(usize),
    LeaveTable,
    /// It has nothing to do, so it is the table's turn.
    Play,
    Exit,
}

impl Lobby {
    pub(crate) fn new(startup: &Startup) -> Self {
        Self {
            state: startup.command.clone().map_or(State::Idle, State::Pending),
            mode: match (&startup.command, startup.repeat) {
                (_, Some(destination)) => Mode::Repeat(destination),
                (Some(command), _) if command.only_looks() => Mode::LookOnly,
                (Some(_), _) => Mode::OneTable,
                (None, _) => Mode::Menu,
            },
            if_refused: IfRefused::default(),
            quick_play: QuickPlay::new(startup.full_screen),
            invitations: Vec::new(),
        }
    }

    pub(crate) fn update(&mut self, input: LobbyInput, keyboard: Keyboard, out: &mut Output) {
        match input {
            LobbyInput::Choose(choice) => self.choose(choice, keyboard, out),
            LobbyInput::Go(destination) => self.go(destination),
            LobbyInput::Invited(invitation) => {
                self.invitations.push(invitation);
                // It is asked about in place of the menu.
                if self.state == State::Menu {
                    self.state = State::Idle;
                }
            }
            LobbyInput::InvitationEnded(code) => self.drop_invitation(code),
            LobbyInput::Refused(request, refusal) => self.on_refusal(&request, refusal, out),
            LobbyInput::Arrived(code) => {
                self.drop_invitation(code);
                self.if_refused = IfRefused::default();
                self.quick_play.forget_refusals();
                // A tournament seats people unasked, and no question may then hide their game.
                if !matches!(self.state, State::Pending(_) | State::ChoosingTable) {
                    self.state = State::Idle;
                }
            }
            LobbyInput::Departed(code) => {
                if let State::AskingToResume(asked_about, destination) = self.state
                    && asked_about == code
                {
                    self.go(destination);
                }
            }
            LobbyInput::Cancel => {
                self.invitations.clear();
                match self.state {
                    State::AskingToResume(_, destination) => self.go(destination),
                    _ => self.state = State::Idle,
                }
            }
            LobbyInput::Stay => self.mode = Mode::Menu,
            LobbyInput::InATournament if self.mode == Mode::OneTable => self.mode = Mode::Menu,
            LobbyInput::InATournament => {}
        }
    }

    /// Takes the next step that needs no input. It is called only when every reply is in, with
    /// the `table` that the keyboard is at and is not leaving.
    pub(crate) fn advance(
        &mut self,
        table: Option<&TableView>,
        party: &Party,
        tables: &[Listing],
        out: &mut Output,
    ) -> Step {
        match (std::mem::replace(&mut self.state, State::Idle), table) {
            (State::Pending(RoomCommand::Go(destination)), Some(table)) => {
                return self.turn_from(table, destination, party, out);
            }
            (State::Pending(RoomCommand::Go(destination)), None) => {
                return self.set_out(destination, party, out);
            }
            (State::Pending(command), _) => return Step::Run(command),
            (State::ChoosingTable, None) => self.take_any_free_seat(tables, party, out),
            _ if self.mode == Mode::LookOnly => return Step::Exit,
            (_, Some(_)) => return Step::Play,
            (_, None) => match (self.invitations.first(), self.mode) {
                (Some(invitation), _) => self.state = State::AskingToAccept(invitation.clone()),
                (None, Mode::Menu) => self.state = State::Menu,
                (None, Mode::Repeat(destination)) => self.go(destination),
                (None, Mode::OneTable | Mode::LookOnly) => return Step::Exit,
            },
        }
        Step::Continue
    }

    pub(crate) fn dialog(&self) -> Option<Dialog> {
        match self.state {
            State::Idle | State::Pending(_) | State::ChoosingTable => None,
            State::Menu => Some(Dialog::Menu),
            State::AskingPlayers(_) => Some(Dialog::Players),
            State::AskingCode => Some(Dialog::Code),
            State::AskingToAccept(ref invitation) => Some(Dialog::Invitation(invitation.clone())),
            State::AskingTarget(_) => Some(Dialog::Target),
            State::AskingToResume(code, _) => Some(Dialog::Resume(code)),
        }
    }

    pub(crate) fn invitations(&self) -> &[Invitation] {
        &self.invitations
    }

    /// Whether something is under way that the person could back out of.
    pub(crate) fn is_under_way(&self) -> bool {
        !matches!(self.state, State::Idle | State::Menu | State::AskingToAccept(_))
    }

    /// Whether the person's mind is on any table that they sit at, so that its news is shown.
    pub(crate) fn leaves_table_in_view(&self) -> bool {
        !self.is_under_way() && self.mode != Mode::LookOnly
    }

    /// Whether the program was started for one thing, and so fails if that does.
    pub(crate) fn has_command(&self) -> bool {
        self.mode != Mode::Menu
    }

    pub(crate) fn only_looks(&self) -> bool {
        self.mode == Mode::LookOnly
    }

    fn go(&mut self, destination: Destination) {
        self.state = State::Pending(RoomCommand::Go(destination));
    }

    fn drop_invitation(&mut self, code: TableCode) {
        self.invitations.retain(|invitation| invitation.code != code);
        if matches!(&self.state, State::AskingToAccept(asked) if asked.code == code) {
            self.state = State::Idle;
        }
    }

    fn choose(&mut self, choice: LobbyChoice, keyboard: Keyboard, out: &mut Output) {
        match (choice, &self.state) {
            (LobbyChoice::Game(game @ GameKind::TwentyOne), _) if keyboard.is_alone() => {
                self.state = State::AskingPlayers(game);
            }
            (LobbyChoice::Game(game), _) => self.go(Destination::Open(TableOptions::new(game))),
            (LobbyChoice::Players(count), &State::AskingPlayers(game)) => {
                self.go(Destination::Open(TableOptions::new(game).with(Setting::Seats(count))));
            }
            (LobbyChoice::Target(target), State::AskingTarget(options)) => {
                let options = options.with(Setting::Target(target));
                match options.settings(keyboard).map(|game| game.check()) {
                    Some(Err(refusal)) => out.alert(refusal),
                    _ => self.go(Destination::Open(options)),
                }
            }
            (LobbyChoice::JoinByCode, _) => self.state = State::AskingCode,
            (LobbyChoice::Code(code), _) => {
                self.go(Destination::Join(code));
                self.if_refused = IfRefused::AskAgain;
            }
            (LobbyChoice::Run(command), _) => self.state = State::Pending(command),
            (LobbyChoice::GiveUpSeat, &State::AskingToResume(_, destination)) => {
                self.go(destination)
            }
            (LobbyChoice::DeclineInvitation(code), _) => {
                self.drop_invitation(code);
                out.send(0, Request::Decline(code), ReplyTo::Nobody);
            }
            (LobbyChoice::Resume | LobbyChoice::Back, _) => self.state = State::Idle,
            (LobbyChoice::Players(_) | LobbyChoice::Target(_) | LobbyChoice::GiveUpSeat, _) => {}
        }
    }

    fn set_out(&mut self, destination: Destination, party: &Party, out: &mut Output) -> Step {
        match destination {
            Destination::Open(options) => return self.open(options, party, out),
            Destination::Reopen(settings) => self.send(Request::Open(settings), out),
            Destination::Regroup { from, game } => self.send(Request::Regroup { from, game }, out),
            Destination::Join(code) => self.send(Request::Join(code), out),
            Destination::Watch(code) => self.send(Request::Watch(code), out),
            Destination::Quick => {
                self.state = State::ChoosingTable;
                return Step::RefreshLobby;
            }
        }
        Step::Continue
    }

    fn open(&mut self, options: TableOptions, party: &Party, out: &mut Output) -> Step {
        let keyboard @ Keyboard { people, solo } = party.keyboard();
        let Some(game) = options.settings(keyboard) else {
            self.state = State::AskingTarget(options);
            return Step::Continue;
        };
        // Alone on this computer, every seat is someone at this keyboard.
        let (seats, players) =
            (game.seats(), if solo { game.seats().max(people) } else { people }.get().into());
        if usize::from(people.get()) > game.places() {
            let advice = "Choose another game, or give fewer names.";
            self.fail(
                format!("{game} seats {seats}, and there are {people} of you. {advice}"),
                out,
            );
        } else if party.wanted() != players {
            self.go(Destination::Open(options));
            return Step::Gather(players);
        } else {
            self.send(Request::Open(Settings { game, private: options.private }), out);
        }
        Step::Continue
    }

    fn take_any_free_seat(&mut self, tables: &[Listing], party: &Party, out: &mut Output) {
        match self.quick_play.table_to_join(tables, party) {
            Some(code) => {
                self.if_refused = IfRefused::TryAnother;
                self.send(Request::Join(code), out);
            }
            None => self.go(Destination::Open(self.quick_play.table_to_open(party))),
        }
    }

    /// Someone who is at `table` has asked for `destination`.
    fn turn_from(
        &mut self,
        table: &TableView,
        destination: Destination,
        party: &Party,
        out: &mut Output,
    ) -> Step {
        if table.watching.is_some() {
            self.go(destination);
            return Step::LeaveTable;
        }
        let is_this_table = match destination {
            Destination::Join(code) | Destination::Watch(code) => code == table.code,
            Destination::Open(options) => options.describe(table.game, party.keyboard()),
            Destination::Reopen(Settings { game, .. }) | Destination::Regroup { game, .. } => {
                game == table.game
            }
            Destination::Quick => true,
        };
        if !is_this_table {
            let (code, game) = (table.code, table.game.name());
            let cost = table.cost_of_leaving.as_deref().unwrap_or("Only the seat is lost.");
            let situation =
                format!("You still have a seat at table {code} ({game}). If you leave: {cost}");
            if party.is_piped() {
                out.fail(format!(
                    "{situation} Run parlor with no command to resume, and /leave from there."
                ));
            } else {
                out.say(situation);
            }
            self.state = State::AskingToResume(code, destination);
        }
        Step::Continue
    }

    fn send(&mut self, request: Request, out: &mut Output) {
        self.invitations.clear();
        out.send(0, request, ReplyTo::Lobby);
    }

    fn on_refusal(&mut self, request: &Request, refusal: Refusal, out: &mut Output) {
        match (request, std::mem::take(&mut self.if_refused)) {
            (&Request::Join(code), IfRefused::TryAnother) => {
                self.quick_play.note_refusal(code);
                self.go(Destination::Quick);
            }
            (Request::Join(_), IfRefused::AskAgain) => {
                out.alert(refusal);
                self.state = State::AskingCode;
            }
            _ => self.fail(refusal, out),
        }
    }

    fn fail(&self, failure: impl Into<Failure>, out: &mut Output) {
        out.report(failure, self.has_command());
    }
}

#[cfg(test)]
mod tests;
