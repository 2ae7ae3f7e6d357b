//! Taking part in a tournament. The server does the seating, so there is little to do here.

use parlor_protocol::{Doing, Refusal, Reply, Request, Tournament, TournamentPhase};

use super::Model;
use super::lookup::Progress;
use crate::command::Entering;
use crate::sheets;

impl Model {
    /// Whether the person could sign up now.
    pub(crate) fn could_enter(&self) -> bool {
        let Some(Tournament { phase, places, .. }) = &self.tournament else { return false };
        let own = places.iter().find(|place| self.is_ours(place.player.id));
        *phase != TournamentPhase::Finished && own.is_none_or(|it| it.doing == Doing::Withdrawn)
    }

    pub(super) fn attend_tournament(&mut self, step: Option<Entering>, csv: bool) {
        match step {
            None => self.ask_for(Request::Tournament, Progress::Tournament { csv }),
            Some(Entering::Join) if self.people.len() > 1 => {
                self.errand_failed("In a tournament, each player needs a keyboard of their own.")
            }
            Some(step) => self.send(0, Request::SignUp(step == Entering::Join)),
        }
    }

    /// Keeps the standings for the views, and shows them if they were asked for.
    pub(super) fn take_tournament(&mut self, reply: Reply) {
        if let Reply::Tournament(tournament) = &reply {
            self.tournament.clone_from(tournament);
        }
        if matches!(self.looking_up, Some(Progress::Tournament { .. })) {
            self.take_looked_up(reply);
        }
    }

    pub(super) fn take_sign_up(&mut self, entering: bool, reply: Reply) {
        self.send(0, Request::Tournament);
        match reply {
            Reply::Refused(refusal) if self.table.is_none() => self.errand_failed(refusal),
            Reply::Refused(refusal) => self.look_up_failed(refusal),
            _ if entering => {
                // One table's end is no longer the end of the program.
                self.plan.has_command = false;
                self.say(
                    "You are in the tournament. Stay connected, and you are seated for each round.",
                );
            }
            _ => self.say("You are out of the tournament. Any results that you have still stand."),
        }
    }

    pub(super) fn show_tournament(&mut self, tournament: Option<Tournament>, csv: bool) {
        match tournament {
            None => self.look_up_failed(Refusal::NoTournament),
            Some(tournament) if csv => self.show_sheet(sheets::tournament_csv(&tournament)),
            Some(tournament) => self.show_sheet(sheets::tournament(&tournament)),
        }
    }
}
