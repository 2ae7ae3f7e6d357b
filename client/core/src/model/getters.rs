//! What the views read of the model.

use parlor_protocol::{Ask, TournamentPhase};
use parlor_view::{GreedyView, Prompt, Situation, TableView, TimedText, TournamentView};

use super::Model;
use super::leaving::shutdown::Shutdown;
use super::leaving::sign_out::SignOut;
use super::party::Party;
use super::room::Room;
use super::table::reviews::Reviewed;
use crate::dialog::Dialog;
use crate::failure::Failure;
use crate::line::Line;
use crate::servers::ServerInfo;

impl Model {
    /// A question of the client's own. It comes before any question from the table.
    pub fn dialog(&self) -> Option<Dialog> {
        let warning = self.held.and_then(|held| Some(held.attempt.warning(&self.table_view()?)));
        warning.map(Dialog::Warning).or_else(|| self.blocking_dialog())
    }

    /// A question that nothing goes on without. A table does go on behind a warning about leaving.
    pub(crate) fn blocking_dialog(&self) -> Option<Dialog> {
        match self.shutdown {
            Shutdown::NotAsked => (self.connection.dialog())
                .or_else(|| self.sign_out.dialog(&self.party))
                .or_else(|| self.sign_in.dialog(&self.party))
                .or_else(|| self.secrets.dialog())
                .or_else(|| self.room.dialog(&self.party)),
            shutdown => shutdown.dialog(),
        }
    }

    /// The table's question, if it is for the person to answer now.
    pub fn prompt(&self) -> Option<Prompt> {
        self.room.table().filter(|_| self.dialog().is_none())?.prompt(&self.party)
    }

    /// Whichever question is open, as the person reads it.
    pub fn question(&self) -> Option<String> {
        let question = self.dialog().map(|it| it.question()).or_else(|| Some(self.prompt()?.text));
        question.filter(|_| !self.out.has_exited())
    }

    /// The table's question for this keyboard, even if it has not been shown yet.
    pub fn open_ask(&self) -> Option<Ask> {
        Some(self.room.table()?.open_ask(&self.party)?.1)
    }

    pub fn table_view(&self) -> Option<TableView> {
        Some(self.room.table()?.view(&self.party))
    }

    /// Greedy Pig, while it takes the lobby's place.
    pub fn greedy_view(&self) -> Option<&GreedyView> {
        self.room.greedy()?.view(&self.party)
    }

    /// Whether the keyboard is in Greedy Pig, or waits for it.
    pub fn is_at_greedy(&self) -> bool {
        self.room.is_at_greedy(&self.party)
    }

    /// Whether a tournament's game is waiting for this keyboard to leave its table.
    pub fn is_called(&self) -> bool {
        let report = self.room.tournament();
        report
            .is_some_and(|it| self.party.players().any(|who| Situation::of(it, who.id).is_called()))
    }

    pub fn tournament_view(&self) -> Option<TournamentView<'_>> {
        Some(TournamentView::of(self.room.tournament()?, &self.party.viewer()))
    }

    /// The same without its long lists, which cost as much to build as there are entrants.
    pub fn tournament_in_brief(&self) -> Option<TournamentView<'_>> {
        Some(TournamentView::in_brief(self.room.tournament()?, &self.party.viewer()))
    }

    /// What a screen keeps in sight. A host who does not play sees what the room is waiting for.
    pub fn tournament_sentence(&self) -> Option<TimedText> {
        let view = self.tournament_in_brief()?;
        let is_host = self.party.is_host();
        match self.room.table() {
            _ if view.is_following => view.sentence,
            _ if is_host && view.phase == TournamentPhase::Playing => {
                self.tournament_view()?.wait.headline
            }
            Some(session) if !session.table().is_in_a_tournament() => None,
            _ => view.sentence,
        }
    }

    pub fn server(&self) -> Option<&ServerInfo> {
        self.connection.server()
    }

    pub fn has_host_page(&self) -> bool {
        self.server().is_some_and(|server| server.has_host_page) && self.party.is_host()
    }

    pub fn party(&self) -> &Party {
        &self.party
    }

    pub fn room(&self) -> &Room {
        &self.room
    }

    /// Whether all that was set in motion has had its result.
    pub fn is_settled(&self) -> bool {
        !(self.connection.is_busy()
            || self.sign_in.is_busy()
            || self.sign_out == SignOut::Forgetting
            || self.party.awaits_snapshot()
            || self.out.awaits_any_reply())
            && self.room.is_settled()
    }

    /// Whether the lobby is in view, and could have changed.
    pub fn can_refresh(&self) -> bool {
        matches!(self.dialog(), Some(Dialog::Menu | Dialog::Invitation(_)))
            && self.is_settled()
            && !(self.party.is_offline() || self.party.keyboard().solo)
    }

    pub fn is_quitting(&self) -> bool {
        self.shutdown != Shutdown::NotAsked
    }

    /// Whenever this goes up, a view wipes all that it has shown.
    pub fn sign_outs(&self) -> u32 {
        self.afresh.count
    }

    pub fn has_exited(&self) -> bool {
        self.out.has_exited()
    }

    /// How the program ends, once it should.
    pub fn take_exit(&mut self) -> Option<Result<(), Failure>> {
        self.out.take_exit()
    }

    pub fn take_lines(&mut self) -> Vec<Line> {
        self.out.take_lines()
    }

    /// Whether a view should leave out a line, since its speaker is ignored or the host has removed it.
    pub fn hides(&self, line: &Line) -> bool {
        self.chat.hides(line)
    }

    /// Brings the names in these lines of chat up to date, if anyone has been renamed since the last call.
    pub fn update_names<'a>(&mut self, lines: impl Iterator<Item = &'a mut Line>) {
        self.chat.update_names(lines);
    }

    pub fn take_review(&mut self) -> Option<Reviewed> {
        self.room.take_review()
    }
}
