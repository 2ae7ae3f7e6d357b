//! The state machines that are at work in a room, and which of them gets each input.

use std::path::PathBuf;

use parlor_protocol::{Name, Reply, Request, Settings, TableCode, TournamentReport};
use parlor_view::{Action, Ending, TournamentView};
use rand::SeedableRng;
use rand::rngs::StdRng;

use super::greedy::{Greedy, GreedyInput};
use super::lobby::menu::{Lobby, LobbyInput, Step};
use super::lobby::orders::{Orders, OrdersInput};
use super::lobby::tournament::{TournamentInput, TournamentWatch};
use super::lookups::lobby::{LobbyLookup, LobbyLookupInput};
use super::lookups::results::{ResultsLookup, ResultsLookupInput};
use super::output::{Exchange, Output, ReplyTo};
use super::party::{Party, PartyInput};
use super::table::copy::TableCopy;
use super::table::current::{CurrentTable, CurrentTableInput};
use super::table::replay::Replay;
use super::table::reviews::Reviewed;
use super::table::session::TableSession;
use crate::command::{
    Destination, InRoom, LobbyChoice, Lookup, ReplayStep, RoomCommand, TableCommand,
};
use crate::dialog::{Dialog, Invitation};
use crate::failure::Failure;
use crate::line::Tone;
use crate::startup::Startup;

pub struct Room {
    lobby: Lobby,
    lobby_lookup: LobbyLookup,
    current_table: CurrentTable,
    results_lookup: ResultsLookup,
    orders: Orders,
    replay: Option<Replay>,
    tournament: TournamentWatch,
    greedy: Greedy,
}

pub(crate) enum RoomInput<'a> {
    Command(InRoom),
    Table(CurrentTableInput<'a>),
    Lobby(LobbyInput),
    /// Give up the seat, and whatever is on its way to one.
    Leave,
    /// Give up any seat, for one at this table.
    LeaveFor(TableCode),
    Refresh,
    /// The answer to a warning.
    Confirm(bool),
    Tournament(TournamentInput),
    Greedy(GreedyInput<'a>),
    Replied(Exchange),
    Exported(Result<PathBuf, Failure>),
}

/// What has come of a try at getting on without input.
pub(crate) enum Progress {
    Made,
    None,
    /// This person has a seat in a saved solo game, and is to be signed in too.
    NeedsPerson(Name),
    Finished,
}

impl Room {
    pub(crate) fn new(startup: &Startup, mut rng: StdRng) -> Self {
        Self {
            greedy: Greedy::new(startup.full_screen, StdRng::from_rng(&mut rng)),
            lobby: Lobby::new(startup),
            lobby_lookup: LobbyLookup::default(),
            current_table: CurrentTable::new(rng),
            results_lookup: ResultsLookup::new(startup),
            orders: Orders::default(),
            replay: None,
            tournament: TournamentWatch::default(),
        }
    }

    pub(crate) fn update(&mut self, input: RoomInput, party: &mut Party, out: &mut Output) {
        match input {
            RoomInput::Command(command) => self.on_command(command, party, out),
            RoomInput::Table(input) => self.update_table(input, party, out),
            RoomInput::Lobby(input) => self.lobby.update(input, party.keyboard(), out),
            RoomInput::Greedy(input) => self.update_greedy(input, party, out),
            RoomInput::Leave => self.leave_for(LobbyInput::Cancel, party, out),
            RoomInput::LeaveFor(code) => {
                self.leave_for(LobbyInput::Go(Destination::Join(code)), party, out)
            }
            RoomInput::Refresh => self.refresh(party, out),
            RoomInput::Confirm(goes_on) if self.orders.warning().is_some() => {
                self.orders.update(OrdersInput::Confirm(goes_on), party, out)
            }
            RoomInput::Confirm(goes_on) => {
                self.update_tournament(TournamentInput::Confirm(goes_on), party, out)
            }
            RoomInput::Tournament(input) => self.update_tournament(input, party, out),
            RoomInput::Replied(exchange) => self.on_reply(exchange, party, out),
            RoomInput::Exported(file) => {
                self.look_up_results(ResultsLookupInput::Exported(file), party, out)
            }
        }
        self.current_table.show_news(self.lobby.leaves_table_in_view(), party, out);
    }

    /// Takes the next step that needs no input. It is called only when every reply is in.
    pub(crate) fn advance(&mut self, party: &mut Party, out: &mut Output) -> Progress {
        let step = match self.table() {
            _ if self.is_at_greedy(party) => return Progress::None,
            Some(table) if table.is_leaving() => Step::Play,
            table => {
                let view = table.map(|table| table.view(party));
                self.lobby.advance(view.as_ref(), party, self.lobby_lookup.tables(), out)
            }
        };
        match step {
            Step::Continue => {}
            Step::Run(command) => self.run(command, party, out),
            Step::RefreshLobby => self.refresh(party, out),
            Step::Gather(count) => party.update(PartyInput::Want(count), out),
            Step::LeaveTable => self.update_table(CurrentTableInput::Leave, party, out),
            Step::Play if self.current_table.advance(party, out) => {}
            Step::Play => {
                return self
                    .missing_from_solo_game(party)
                    .map_or(Progress::None, Progress::NeedsPerson);
            }
            Step::Exit => return Progress::Finished,
        }
        self.current_table.show_news(self.lobby.leaves_table_in_view(), party, out);
        Progress::Made
    }

    /// Shows a game of the tournament, if the person has nothing else to look at.
    pub(crate) fn tend_tournament(&mut self, party: &Party, out: &mut Output) {
        if self.table().is_none() && self.dialog(party) == Some(Dialog::Menu) && !out.has_exited() {
            self.tournament.show_a_game(party, out);
        }
    }

    /// Joins Greedy Pig, or sends it a choice, if that is due.
    pub(crate) fn tend_greedy(&mut self, party: &Party, out: &mut Output) {
        if self.table().is_none() && !out.has_exited() {
            self.greedy.tend(self.lobby.dialog() == Some(Dialog::Menu), party, out);
        }
    }

    /// Greedy Pig, unless a table or a replay has the screen.
    pub(crate) fn greedy(&self) -> Option<&Greedy> {
        self.table_to_draw().is_none().then_some(&self.greedy)
    }

    pub(crate) fn is_at_greedy(&self, party: &Party) -> bool {
        self.greedy().is_some_and(|greedy| greedy.is_active(party))
    }

    /// Whether a game goes on without this keyboard.
    pub fn has_a_greedy_to_join(&self) -> bool {
        self.greedy.goes_on_without_us()
    }

    pub(crate) fn dialog(&self, party: &Party) -> Option<Dialog> {
        (self.orders.warning().or_else(|| self.tournament.warning()).map(Dialog::Warning))
            .or_else(|| self.replay.as_ref().map(|_| Dialog::Replay))
            .or_else(|| match self.is_at_greedy(party) {
                true => self.greedy.dialog(party),
                false => self.lobby.dialog(),
            })
    }

    pub(crate) fn is_settled(&self) -> bool {
        !self.results_lookup.is_busy() && self.table().is_none_or(TableSession::is_up_to_date)
    }

    /// Whether there is a game, a replay or a request for a table that `/leave` would end.
    pub(crate) fn has_something_to_leave(&self, party: &Party) -> bool {
        self.table_to_draw().is_some() || self.is_at_greedy(party) || self.lobby.is_under_way()
    }

    pub(crate) fn take_review(&mut self) -> Option<Reviewed> {
        self.current_table.take_review()
    }

    pub fn table(&self) -> Option<&TableSession> {
        self.current_table.table()
    }

    pub(crate) fn table_code(&self) -> Option<TableCode> {
        self.table().map(|session| session.table().code)
    }

    /// The table to draw, which is a replay's while there is one.
    pub fn table_to_draw(&self) -> Option<&TableCopy> {
        self.replay.as_ref().map(Replay::copy).or(self.table().map(TableSession::copy))
    }

    pub fn lobby_lookup(&self) -> &LobbyLookup {
        &self.lobby_lookup
    }

    pub fn tournament(&self) -> Option<&TournamentReport> {
        self.tournament.latest()
    }

    /// Whether the program was started only to look something up.
    pub(crate) fn only_looks(&self) -> bool {
        self.lobby.only_looks()
    }

    pub fn invitations(&self) -> &[Invitation] {
        self.lobby.invitations()
    }

    /// The table of the invitation that is meant, which need not be named if there is only one.
    pub(crate) fn invited_to(&self, named: Option<TableCode>) -> Result<TableCode, Failure> {
        let codes = self.invitations().iter().map(|invitation| invitation.code);
        match codes.filter(|&code| named.is_none_or(|it| it == code)).collect::<Vec<_>>()[..] {
            [] if named.is_some() => Err("You have no invitation to that table.".into()),
            [] => Err("No one has invited you anywhere.".into()),
            [code] => Ok(code),
            [first, second, ..] => {
                Err(format!("Say which invitation: /accept {first}, or /accept {second}.").into())
            }
        }
    }

    /// How the last table ended, until there is another.
    pub fn ending(&self) -> Option<&Ending> {
        self.current_table.ending()
    }

    fn on_command(&mut self, command: InRoom, party: &mut Party, out: &mut Output) {
        match command {
            InRoom::Lobby(choice) => {
                match choice {
                    LobbyChoice::JoinByCode => {
                        self.lobby_lookup.update(LobbyLookupInput::PrintTables, out)
                    }
                    LobbyChoice::GiveUpSeat => {
                        self.update_table(CurrentTableInput::Leave, party, out)
                    }
                    _ => {}
                }
                self.lobby.update(LobbyInput::Choose(choice), party.keyboard(), out);
            }
            InRoom::Run(command) => self.run(command, party, out),
            InRoom::Table(command) => {
                self.update_table(CurrentTableInput::Command(command), party, out)
            }
            InRoom::PlayAgain => match self.same_again() {
                Some(destination) => self.run(RoomCommand::Go(destination), party, out),
                None => {
                    out.alert("That opens a table like your last, once you have played at one.")
                }
            },
            InRoom::Invite(options) => match self.same_again() {
                Some(Destination::Regroup { from, .. }) => {
                    let game = options.for_a_group(party.keyboard());
                    self.run(RoomCommand::Go(Destination::Regroup { from, game }), party, out);
                }
                _ => self.on_command(InRoom::Table(TableCommand::Invite(options)), party, out),
            },
            InRoom::Say(text) => {
                out.send(party.spokesperson(), Request::Say(text.to_string()), ReplyTo::Person)
            }
            InRoom::React(reaction) => {
                out.send(party.spokesperson(), Request::React(reaction), ReplyTo::Person)
            }
            InRoom::ChooseAvatar(it) => out.send(0, Request::ChooseAvatar(it), ReplyTo::Person),
            InRoom::StayOrBank(choice) => {
                self.update_greedy(GreedyInput::Choose(choice), party, out)
            }
            InRoom::ListVisitors => self.lobby_lookup.update(LobbyLookupInput::PrintVisitors, out),
            InRoom::Order(order) => self.orders.update(OrdersInput::Give(order), party, out),
            InRoom::Replay(step) => {
                self.replay = self.replay.take().and_then(|it| it.update(step, out))
            }
        }
    }

    /// A table like the last one, for the same people if there were others.
    fn same_again(&self) -> Option<Destination> {
        match self.ending()?.offers().next()?.action {
            Action::Open(settings) => Some(Destination::Reopen(settings)),
            Action::Regroup { from, game } => Some(Destination::Regroup { from, game }),
            _ => None,
        }
    }

    /// What to type to go on from the last table.
    fn tell_how_to_go_on(&self, out: &mut Output) {
        let advice = match self.same_again() {
            Some(Destination::Reopen(Settings { game, .. })) => {
                format!("/again opens a new {} table.", game.name())
            }
            Some(Destination::Regroup { game, .. }) => format!(
                "/again plays {} with the same people, and /invite GAME another game.",
                game.name()
            ),
            _ => return,
        };
        out.tell(Tone::Detail, advice);
    }

    fn run(&mut self, command: RoomCommand, party: &mut Party, out: &mut Output) {
        let here = self.table_code();
        match command {
            RoomCommand::ListTables => self.lobby_lookup.update(LobbyLookupInput::PrintTables, out),
            RoomCommand::Look(Lookup::Replay { .. })
                if here.is_some() && !self.lobby.only_looks() =>
            {
                out.alert("A replay needs the whole screen. /leave the table first.");
            }
            RoomCommand::Look(lookup) => {
                self.look_up_results(ResultsLookupInput::Start(lookup), party, out)
            }
            RoomCommand::SignUp(entering) => {
                self.update_tournament(TournamentInput::SignUp(entering), party, out)
            }
            RoomCommand::Go(Destination::Regroup { from, game }) if here == Some(from) => {
                self.update_table(
                    CurrentTableInput::Command(TableCommand::Regroup(game)),
                    party,
                    out,
                );
            }
            RoomCommand::Greedy => self.update_greedy(GreedyInput::Play, party, out),
            RoomCommand::Go(_) if self.is_at_greedy(party) => {
                out.alert("You are at Greedy Pig. /leave it first.")
            }
            RoomCommand::Go(_) if self.current_table.has_place(party) => {
                out.alert("You have a seat here. /leave it first.")
            }
            RoomCommand::Go(Destination::Join(code)) if here == Some(code) => {
                self.update_table(CurrentTableInput::Command(TableCommand::Sit), party, out);
            }
            RoomCommand::Go(destination) => {
                self.replay = None;
                self.lobby.update(LobbyInput::Go(destination), party.keyboard(), out);
            }
        }
    }

    fn on_reply(&mut self, exchange: Exchange, party: &mut Party, out: &mut Output) {
        let Exchange { person, request, reply, to } = exchange;
        match (to, reply) {
            (ReplyTo::LobbyLookup { print }, reply) => {
                self.lobby_lookup.update(LobbyLookupInput::Replied { request, reply, print }, out)
            }
            (ReplyTo::ResultsLookup, reply) => {
                self.look_up_results(ResultsLookupInput::Replied(reply), party, out)
            }
            (ReplyTo::Greedy, reply) => {
                self.update_greedy(GreedyInput::Replied(request, reply), party, out)
            }
            (ReplyTo::Tournament, reply) => {
                // One table's end is no longer the end of the program.
                if (&request, &reply) == (&Request::SignUp(true), &Reply::Done) {
                    self.lobby.update(LobbyInput::Stay, party.keyboard(), out);
                }
                self.update_tournament(TournamentInput::Replied(request, reply), party, out);
            }
            // A tournament has seated the player meanwhile.
            (ReplyTo::Lobby, Reply::Refused(refusal)) if self.table().is_some() => {
                out.alert(refusal)
            }
            (ReplyTo::Lobby, Reply::Refused(refusal)) => {
                self.lobby.update(LobbyInput::Refused(request, refusal), party.keyboard(), out);
            }
            (to, reply) => self.update_table(
                CurrentTableInput::Replied(Exchange { person, request, reply, to }),
                party,
                out,
            ),
        }
    }

    fn leave_for(&mut self, next: LobbyInput, party: &mut Party, out: &mut Output) {
        if self.is_at_greedy(party) {
            self.update_greedy(GreedyInput::Leave, party, out);
        }
        if let Some(code) = self.table_code() {
            self.tournament.note_leaving(code);
        }
        self.replay = None;
        self.lobby.update(next, party.keyboard(), out);
        self.update_table(CurrentTableInput::Leave, party, out);
    }

    fn refresh(&mut self, party: &Party, out: &mut Output) {
        self.lobby_lookup.update(LobbyLookupInput::Refresh, out);
        self.update_tournament(TournamentInput::Refresh, party, out);
    }

    /// Passes an input on, and tells the lobby if that has changed the table.
    fn update_table(&mut self, input: CurrentTableInput, party: &mut Party, out: &mut Output) {
        let table = |room: &Self| room.table().map(|it| (it.table().id, it.table().code));
        let before = table(self);
        self.current_table.update(input, party, out);
        match (before, table(self)) {
            (Some((_, code)), None) => {
                self.lobby.update(LobbyInput::Departed(code), party.keyboard(), out);
                if !(self.lobby.has_command() || self.lobby.is_under_way()) {
                    self.tell_how_to_go_on(out);
                }
            }
            (before, Some(after @ (_, code))) if before != Some(after) => {
                self.replay = None;
                self.lobby.update(LobbyInput::Arrived(code), party.keyboard(), out);
            }
            _ => {}
        }
    }

    fn look_up_results(&mut self, input: ResultsLookupInput, party: &Party, out: &mut Output) {
        match self.results_lookup.update(input, party, out) {
            Ok(None) => {}
            Ok(Some(record)) => {
                // A script's lines are meant for other questions.
                let step = if party.is_piped() { ReplayStep::All } else { ReplayStep::Next };
                self.replay = Replay::new(record, out).update(step, out);
            }
            Err(failure) => out.report(failure, self.lobby.only_looks()),
        }
    }

    fn update_tournament(&mut self, input: TournamentInput, party: &Party, out: &mut Output) {
        if let Err(failure) = self.tournament.update(input, party, out) {
            let was_all =
                self.lobby.only_looks() || (self.lobby.has_command() && self.table().is_none());
            out.report(failure, was_all);
        }
        let view =
            self.tournament().map(|report| TournamentView::in_brief(report, &party.viewer()));
        if view.is_some_and(|view| view.is_following) && !party.is_piped() {
            self.lobby.update(LobbyInput::InATournament, party.keyboard(), out);
        }
    }

    fn update_greedy(&mut self, input: GreedyInput, party: &Party, out: &mut Output) {
        if let Err(failure) = self.greedy.update(input, self.table().is_some(), party, out) {
            out.report(failure, self.lobby.has_command() && self.table().is_none());
        }
    }

    /// A saved solo game may seat more people than were named this time. They are all here.
    fn missing_from_solo_game(&self, party: &Party) -> Option<Name> {
        let table = self.table().filter(|_| party.keyboard().solo)?.table();
        table.players().find(|it| !party.viewer().contains(&it.id)).map(|it| it.name.clone())
    }
}
