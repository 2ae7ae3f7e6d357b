//! Taking part in a tournament. The server does the seating, so there is little to do here.

use parlor_protocol::{Reply, Request, TableCode, TournamentInfo, TournamentReport};
use parlor_view::{TournamentView, Warning};

use crate::failure::Failure;
use crate::model::output::{Output, ReplyTo};
use crate::model::party::Party;

#[derive(Default)]
pub(crate) struct TournamentWatch {
    /// The room's latest tournament, as last heard of.
    latest: Option<TournamentReport>,
    withdrawal: Withdrawal,
    /// The game that the person was last shown while they waited.
    shown: Option<TableCode>,
    /// The round in which they walked away from such a game, and so want no more.
    declined: Option<TournamentInfo>,
}

/// How far a person has got with withdrawing.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Withdrawal {
    #[default]
    NotAsked,
    /// The tournament is being fetched, to learn what it would cost.
    Checking,
    Confirming {
        cost: &'static str,
    },
}

pub(crate) enum TournamentInput {
    Refresh,
    /// The server has sent it unasked.
    Reported(TournamentReport),
    /// Enter, or with `false` withdraw.
    SignUp(bool),
    /// The answer to the warning about withdrawing.
    Confirm(bool),
    Replied(Request, Reply),
}

impl TournamentWatch {
    /// An error is the reason why signing up or withdrawing has failed.
    pub(crate) fn update(
        &mut self,
        input: TournamentInput,
        party: &Party,
        out: &mut Output,
    ) -> Result<(), Failure> {
        match input {
            TournamentInput::Refresh => refresh(out),
            TournamentInput::SignUp(true) if party.len() > 1 => {
                return Err("In a tournament, each player needs a keyboard of their own.".into());
            }
            TournamentInput::SignUp(false) if !party.is_piped() => {
                self.withdrawal = Withdrawal::Checking;
                refresh(out);
            }
            TournamentInput::SignUp(entering) => {
                out.send(0, Request::SignUp(entering), ReplyTo::Tournament);
            }
            TournamentInput::Confirm(true) => self.withdraw(out),
            TournamentInput::Confirm(false) => self.withdrawal = Withdrawal::NotAsked,
            TournamentInput::Reported(report) => self.follow(Some(report), party, out),
            TournamentInput::Replied(_, Reply::TournamentReport(report)) => {
                self.follow(report.map(|it| *it), party, out)
            }
            TournamentInput::Replied(Request::SignUp(entering), reply) => {
                refresh(out);
                out.say(match reply {
                    Reply::Refused(refusal) => return Err(refusal.into()),
                    _ if entering => "You are in the tournament. Stay connected, and you are seated for each game.",
                    _ => "You are out of the tournament. Any results that you have still stand.",
                });
            }
            TournamentInput::Replied(..) => {}
        }
        Ok(())
    }

    pub(crate) fn latest(&self) -> Option<&TournamentReport> {
        self.latest.as_ref()
    }

    /// Has a person who waits for a round to end watch a game of it. A script is left in peace.
    pub(crate) fn show_a_game(&mut self, party: &Party, out: &mut Output) {
        let is_a_person = !party.is_piped() && party.players().any(|it| !it.name.is_bot());
        let report = self.latest().filter(|it| is_a_person && Some(it.info) != self.declined);
        let game = report.and_then(|it| TournamentView::in_brief(it, &party.viewer()).watch);
        if let Some(code) = game.filter(|&code| self.shown.replace(code) != Some(code)) {
            out.say("While you wait, here is a game that is still going. /leave stops watching.");
            out.send(0, Request::Watch(code), ReplyTo::Nobody);
        }
    }

    pub(crate) fn note_leaving(&mut self, table: TableCode) {
        if self.shown == Some(table) {
            self.declined = self.latest().map(|report| report.info);
        }
    }

    pub(crate) fn warning(&self) -> Option<Warning> {
        let Withdrawal::Confirming { cost } = self.withdrawal else { return None };
        Some(Warning {
            question: "Withdraw from the tournament?".to_owned(),
            cost: cost.to_owned(),
        })
    }

    fn follow(&mut self, latest: Option<TournamentReport>, party: &Party, out: &mut Output) {
        self.latest = latest;
        match (self.withdrawal, self.cost_of_withdrawing(party)) {
            (Withdrawal::NotAsked, _) => {}
            (_, Some(cost)) => self.withdrawal = Withdrawal::Confirming { cost },
            (Withdrawal::Checking, None) => self.withdraw(out),
            (Withdrawal::Confirming { .. }, None) => self.withdrawal = Withdrawal::NotAsked,
        }
    }

    fn cost_of_withdrawing(&self, party: &Party) -> Option<&'static str> {
        TournamentView::in_brief(self.latest()?, &party.viewer()).offer?.cost
    }

    fn withdraw(&mut self, out: &mut Output) {
        self.withdrawal = Withdrawal::NotAsked;
        out.send(0, Request::SignUp(false), ReplyTo::Tournament);
    }
}

fn refresh(out: &mut Output) {
    out.send(0, Request::TournamentReport { number: None }, ReplyTo::Tournament);
}

#[cfg(test)]
mod tests {
    use parlor_protocol::Refusal;

    use super::*;
    use crate::model::fixtures::party_of;

    #[test]
    fn a_shared_keyboard_cannot_sign_up_and_a_refusal_is_a_failure() {
        let (mut watch, mut out) = (TournamentWatch::default(), Output::default());
        let shared =
            watch.update(TournamentInput::SignUp(true), &party_of(&["Ann", "Ben"]), &mut out);
        assert!(shared.unwrap_err().to_string().contains("a keyboard of their own"));
        assert_eq!(out.requests(), []);

        let full = TournamentInput::Replied(
            Request::SignUp(true),
            Reply::Refused(Refusal::TournamentFull),
        );
        let refused = watch.update(full, &party_of(&["Ann"]), &mut out).unwrap_err();
        assert_eq!(refused.downcast_ref(), Some(&Refusal::TournamentFull));
        assert_eq!(
            (out.printed(), out.requests()),
            (vec![], vec![(0, Request::TournamentReport { number: None })])
        );
    }
}
