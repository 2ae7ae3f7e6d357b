//! The host's say in who is who: names that are asked for, renamed or merged, and the class list.

use parlor_protocol::{Claimants, Goodbye, Name, Player, Refusal, Text, TournamentPhase, counted};

use super::players::Players;
use crate::room::lobby::outbox::Outgoing;
use crate::room::people::auth::is_reserved;
use crate::room::people::claims::{Claims, OpenClaim};
use crate::room::people::operator::Operator;
use crate::room::short_list::short_list;
use crate::storage::records::student::Listed;

/// More would not be read, and a report has to fit in a frame. The host's page has them all.
const LINES_IN_A_REPORT: usize = 20;

const NO_LIST: &str =
    "There is no class list. Paste one on the host's page, or see parlor class-list --help.";

/// Each method gives the report that the host is shown.
pub(super) struct Identities<'a> {
    pub(super) players: Players<'a>,
    pub(super) claims: &'a Claims,
}

impl Identities<'_> {
    pub(super) fn answer_claims(&self, by: Operator, whom: &Claimants, lets_in: bool) -> String {
        let (settled, held): (Vec<_>, Vec<_>) = self
            .claims
            .answer(whom, lets_in)
            .into_iter()
            .partition(|it| !lets_in || it.obstacle.is_none());
        let verb = if lets_in { "Let in" } else { "Turned away" };
        let names = short_list(settled.iter().map(|it| &it.name));
        let first = match (&settled[..], &held[..], whom) {
            ([], [], Claimants::All) => Some("No one is waiting to be let in.".to_owned()),
            ([], [], _) => Some(format!(
                "No such request is waiting.{}",
                by.tip(" Check the name or the number.")
            )),
            ([], _, _) => None,
            _ => Some(format!("{verb}: {names}.")),
        };
        let why = |OpenClaim { number, name, obstacle }| {
            Some(format!("{name}, number {number}, still waits. {}", obstacle?))
        };
        Vec::from_iter(
            first.into_iter().chain(held.into_iter().filter_map(why).take(LINES_IN_A_REPORT)),
        )
        .join("\n")
    }

    pub(super) async fn reset_pin(&self, name: &Name) -> Result<String, Refusal> {
        let player = self.players.find(name).await?;
        self.players.store.reset_pin_and_code(player.id).await?;
        Ok(format!("The PIN and the rejoin code of {player} no longer work."))
    }

    pub(super) async fn rename(&self, name: &Name, to: Name) -> Result<String, Refusal> {
        let Players { store, lobby, .. } = self.players;
        let player = self.players.find(name).await?;
        let (renamed, is_away) =
            (Player { id: player.id, name: to }, lobby.client(player.id).is_none());
        if is_reserved(&renamed.name) || !store.rename(renamed.clone(), is_away).await? {
            return Err(Refusal::NameUnavailable);
        }
        self.players.show_name(renamed.clone()).await?;
        Ok(format!("{player} is now called {renamed}."))
    }

    /// Whichever of the two is in use keeps its id, so that its connection and its game go on.
    pub(super) async fn merge(
        &self,
        by: Operator,
        name: &Name,
        into: &Name,
    ) -> Result<String, Refusal> {
        let Players { store, lobby, .. } = self.players;
        let (from, into) = (self.players.find(name).await?, self.players.find(into).await?);
        if from.id == into.id {
            return Ok(format!("{into} is one player already. Name two."));
        }
        let use_of = |it: &Player| (lobby.client(it.id).is_some(), self.is_playing(it));
        let (absorbed, kept) =
            if use_of(&from) > use_of(&into) { (&into, &from) } else { (&from, &into) };
        if self.is_playing(absorbed) {
            return Err(Refusal::StillPlaying { name: absorbed.name.clone() });
        }
        self.players.check_is_not_the_host(by, absorbed.id)?;
        let [absorbed, kept] =
            [absorbed, kept].map(|it| Player { id: it.id, name: into.name.clone() });
        // If it sat down while the merge was being saved, its seat would belong to no one.
        let extra = lobby.set_aside(absorbed.id);
        let in_use = lobby.client(kept.id).map(|it| it.token_hash());
        let saved = store.merge(absorbed.id, kept.clone(), in_use).await;
        // A save that failed may have been stored all the same. Signing in again finds that out.
        let end = if saved.is_ok() { Outgoing::Goodbye(Goodbye::Moved) } else { Outgoing::HangUp };
        extra.inspect(|client| client.send(end));
        saved?;
        self.claims.forget(absorbed.id);
        self.players.expel(by, &absorbed, Goodbye::Moved).await?;
        self.players.show_name(absorbed).await?;
        if kept.id == from.id {
            self.players.show_name(kept.clone()).await?;
        }
        let account = store.account(kept.id).await?;
        lobby.client(kept.id).inspect(|client| client.set_muted(account.muted));
        if account.banned {
            self.players.expel(by, &kept, Goodbye::Banned).await?;
        }
        Ok(format!("{from} and {into} are now one player, called {into}."))
    }

    pub(super) async fn link(&self, name: &Name, student: Text) -> Result<String, Refusal> {
        let player = self.players.find(name).await?;
        let listed = self.players.store.link(player.id, student.clone()).await?;
        Ok(format!(
            "{player} is {} on the class list.",
            listed.ok_or(Refusal::NotOnTheList { student })?
        ))
    }

    pub(super) async fn unlink(&self, name: &Name) -> Result<String, Refusal> {
        let player = self.players.find(name).await?;
        self.players.store.unlink(player.id).await?;
        Ok(format!("{player} is no one on the class list."))
    }

    pub(super) async fn missing(&self) -> Result<String, Refusal> {
        let Players { store, lobby, .. } = self.players;
        let list = store.class_list().await?;
        if list.is_empty() {
            return Ok(NO_LIST.to_owned());
        }
        let id_of = |it: &Listed| it.player.as_ref().map(|player| player.id);
        let missing = Vec::from_iter(
            list.iter().filter(|it| id_of(it).and_then(|id| lobby.client(id)).is_none()),
        );
        let mut others = lobby.clients();
        others.retain(|client| {
            !client.is_host() && !list.iter().any(|it| id_of(it) == Some(client.id()))
        });
        let mut lines = vec![format!(
            "{} of {} here.",
            list.len() - missing.len(),
            counted(list.len(), "student")
        )];
        lines.extend(missing.chunks(5).take(LINES_IN_A_REPORT).map(|some| {
            format!("Missing: {}.", short_list(some.iter().map(|it| &it.student.name)))
        }));
        lines.push(format!(
            "Here, and not on the list: {}.",
            short_list(others.iter().map(|it| it.player()))
        ));
        Ok(lines.join("\n"))
    }

    fn is_playing(&self, player: &Player) -> bool {
        let report = self
            .players
            .tournaments
            .report()
            .filter(|it| it.info.phase != TournamentPhase::Finished);
        self.players.lobby.table_of(player.id).is_some()
            || self.players.greedy.is_playing(player.id)
            || report.is_some_and(|it| it.entrants().any(|entrant| entrant.id == player.id))
    }
}
