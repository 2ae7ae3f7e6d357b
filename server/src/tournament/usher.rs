//! The task that moves a tournament on: it pairs, seats, collects results, and gives up on no-shows.

use std::sync::Arc;
use std::time::Duration;

use parlor_protocol::games::{GameSettings, pig};
use parlor_protocol::{Outcome, PlayerId, Refusal, TableCode, Terms, TournamentPhase, Verdict};
use tokio::time::{Instant, sleep};
use tracing::{debug, info};

use super::pairing::pair;
use crate::connection::Guest;
use crate::room::Room;
use crate::storage::records::swiss::{Entrant, Game, GameResult, Swiss};
use crate::table::Command;

/// Tables tell no one of their results, so the usher goes round and looks.
const LOOK_EVERY: Duration = Duration::from_millis(500);
/// Time to read the last result and the standings.
pub(super) const BREAK: Duration = Duration::from_secs(10);
/// Time to finish a hand elsewhere or to unlock a phone, and no more than a class will wait.
pub(super) const TIME_TO_SHOW_UP: Duration = Duration::from_secs(60);

pub(crate) async fn run(room: Arc<Room>) {
    let mut saved = room.director.saved.subscribe();
    let is_on = |swiss: &Option<Swiss>| {
        swiss.as_ref().is_some_and(|it| it.phase == TournamentPhase::Playing)
    };
    let mut usher = Usher { room: Arc::clone(&room), waiting: None };
    loop {
        let next_look = async {
            let swiss = saved.wait_for(is_on).await.ok()?.clone();
            sleep(LOOK_EVERY).await;
            swiss
        };
        let Some(Some(swiss)) = room.stopping.run_until_cancelled(next_look).await else { return };
        if let Err(refusal) = usher.look(&swiss).await {
            debug!(%refusal, "the tournament waits");
        }
    }
}

struct Usher {
    room: Arc<Room>,
    /// What is being waited for, and since when. After a restart, the wait starts afresh.
    waiting: Option<(Wait, Instant)>,
}

/// Names one round of one tournament, or the break after it.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Wait {
    tournament: u32,
    round: usize,
    is_break: bool,
}

impl Usher {
    async fn look(&mut self, swiss: &Swiss) -> Result<(), Refusal> {
        let is_break = swiss.undecided().next().is_none();
        let wait = Wait { tournament: swiss.id, round: swiss.rounds.len(), is_break };
        self.waiting.take_if(|(former, _)| *former != wait);
        let waited = self.waiting.get_or_insert((wait, Instant::now())).1.elapsed();
        if is_break {
            return self.change(swiss, |swiss| self.begin_next_round(swiss, waited)).await;
        }
        for &game in swiss.undecided() {
            if let Err(refusal) = self.tend(swiss, game, waited >= TIME_TO_SHOW_UP).await {
                debug!(?game, %refusal, "a tournament game waits");
            }
        }
        Ok(())
    }

    fn begin_next_round(&self, swiss: &mut Swiss, waited: Duration) {
        if swiss.rounds.len() >= swiss.length.get().into() || swiss.remaining().count() < 2 {
            swiss.phase = TournamentPhase::Finished;
            return;
        }
        for entrant in &mut swiss.entrants {
            if let Some(guest) = self.room.lobby.guest(entrant.player.id) {
                (entrant.player, entrant.absent) = (guest.player(), false);
            }
        }
        let field: Vec<_> =
            swiss.remaining().filter(|it| !it.absent).map(|it| it.player.id).collect();
        if field.len() >= 2 && (waited >= BREAK || swiss.rounds.is_empty()) {
            info!(players = field.len(), "a tournament round begins");
            swiss.rounds.push(pair(swiss, &field));
        }
    }

    /// Takes an undecided game one step on.
    async fn tend(&self, swiss: &Swiss, game: Game, overdue: bool) -> Result<(), Refusal> {
        if let Some(table) = game.table {
            if let Some(listing) = self.room.lobby.listing(table) {
                return if listing.started {
                    Ok(())
                } else {
                    self.fill(listing.code, game, overdue).await
                };
            }
            // A result is saved before its table closes, so with none the game was never played out.
            if let Some(outcome) = self.room.store.outcome_at(table, game.players[0]).await? {
                return self.decide(swiss, game, result_of(game, outcome)).await;
            }
        }
        let has_withdrawn = |player| swiss.entrant(player).is_none_or(|it| it.withdrawn);
        let walkover = game.players.into_iter().any(has_withdrawn);
        for player in game.players.into_iter().filter(|_| !walkover) {
            self.call_away(player).await;
        }
        match game.players.map(|id| self.free_guest(id).filter(|_| !has_withdrawn(id))) {
            [Some(first), Some(_)] => self.open(swiss, game, &first, overdue).await,
            [first, second] if overdue || walkover => {
                let stayed = game.players.into_iter().find(|&id| walkover && !has_withdrawn(id));
                let winner = first.or(second).map(|guest| guest.id()).or(stayed);
                self.decide(swiss, game, GameResult { winner, margin: 0 }).await
            }
            _ => Ok(()),
        }
    }

    async fn open(
        &self,
        swiss: &Swiss,
        game: Game,
        first: &Guest,
        overdue: bool,
    ) -> Result<(), Refusal> {
        let room = &self.room;
        let (id, code) = (room.lobby.book(), room.lobby.free_code(false, &mut room.fork_rng())?);
        self.change(swiss, |it| {
            it.game_mut(game.players).into_iter().for_each(|it| it.table = Some(id))
        })
        .await?;
        let pig = pig::Settings { target: swiss.target, computer: None, hints: false };
        let terms = Terms {
            reserved: game.players.to_vec(),
            single_round: true,
            forfeit_seconds: Some(TIME_TO_SHOW_UP.as_secs() as u32),
            ..Terms::default()
        };
        room.open_table(first, GameSettings::Pig(pig).into(), code, Some((id, terms))).await?;
        self.fill(code, game, overdue).await
    }

    /// Seats whoever is missing at a table that has not started, or else lets the other player go.
    async fn fill(&self, code: TableCode, game: Game, overdue: bool) -> Result<(), Refusal> {
        let table = self.room.lobby.find(code)?;
        let any_guest = || self.room.lobby.guests().pop().filter(|_| overdue);
        if let Some(guest) = game.players.into_iter().find_map(|player| self.free_guest(player)) {
            table.ask(&guest, Command::Join).await
        } else if let Some(sender) = any_guest() {
            // A command needs a sender, and this one does the same whoever that is.
            table.ask(&sender, Command::Close).await
        } else {
            Ok(())
        }
    }

    async fn decide(&self, swiss: &Swiss, game: Game, decision: GameResult) -> Result<(), Refusal> {
        let missed = |it: &Entrant| {
            game.players.contains(&it.player.id)
                && decision.margin == 0
                && decision.winner != Some(it.player.id)
        };
        self.change(swiss, |swiss| {
            swiss.entrants.iter_mut().filter(|it| missed(it)).for_each(|it| it.absent = true);
            swiss.game_mut(game.players).into_iter().for_each(|game| game.result = Some(decision));
        })
        .await
    }

    /// Gets a player up from another table, as soon as they have nothing in play there.
    async fn call_away(&self, player: PlayerId) {
        let lobby = &self.room.lobby;
        if let Some((guest, table)) = lobby.guest(player).zip(lobby.table_of(player)) {
            // If they are in mid-hand, the next look tries again.
            let _ = table.ask(&guest, Command::LeaveIfIdle).await;
        }
    }

    /// A player who is connected, and sits nowhere.
    fn free_guest(&self, player: PlayerId) -> Option<Guest> {
        self.room.lobby.guest(player).filter(|_| self.room.lobby.table_of(player).is_none())
    }

    /// Changes the tournament that was looked at, unless the host has replaced it meanwhile.
    async fn change(&self, seen: &Swiss, edit: impl FnOnce(&mut Swiss)) -> Result<(), Refusal> {
        let edit =
            |swiss: &mut Swiss| (swiss.id == seen.id).then(|| edit(swiss)).ok_or(Refusal::Stale);
        self.room.director.change(&self.room, edit).await
    }
}

/// The result of a game, given how it ended for the player who started.
fn result_of(game: Game, outcome: Outcome) -> GameResult {
    let margin = match outcome {
        Outcome::Race { score, against, forfeit: false, .. } => score.abs_diff(against),
        _ => 0,
    };
    let [first, second] = game.players;
    let winner = if outcome.verdict() == Verdict::Win { first } else { second };
    GameResult { winner: Some(winner), margin }
}
