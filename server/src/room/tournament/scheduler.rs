//! The task that moves a tournament on: it pairs, seats, collects results, and gives up on no-shows.

use std::sync::Arc;
use std::time::Duration;

use parlor_protocol::games::{GameSettings, pig};
use parlor_protocol::{Outcome, PlayerId, Refusal, TableCode, Terms, TournamentPhase, Verdict};
use tokio::time::{Instant, sleep};
use tracing::{debug, info};

use super::pairing::pair;
use super::service::Tournaments;
use super::timing::{BREAK, TIME_TO_SHOW_UP};
use crate::room::client_handle::ClientHandle;
use crate::room::lobby::Lobby;
use crate::room::pause::{PauseCount, PauseDetector};
use crate::room::shutdown::Shutdown;
use crate::room::table::Tables;
use crate::room::table_handle::{Command, Control};
use crate::storage::Store;
use crate::storage::records::swiss::{Entrant, Game, GameResult, Swiss};

/// Tables tell no one of their results, so the scheduler polls for them.
const POLL_EVERY: Duration = Duration::from_millis(500);

pub(in crate::room) struct Scheduler {
    tournaments: Arc<Tournaments>,
    tables: Tables,
    lobby: Arc<Lobby>,
    store: Store,
    pauses: Arc<PauseDetector>,
    /// The period under way, and when it was first seen. After a restart, its time starts afresh.
    period: Option<(Period, Instant)>,
}

/// One round of one tournament, or the break after it. A pause of the server begins a new one.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Period {
    tournament: u32,
    round: usize,
    is_break: bool,
    pauses: PauseCount,
}

impl Scheduler {
    pub(in crate::room) fn new(
        tournaments: Arc<Tournaments>,
        tables: Tables,
        lobby: Arc<Lobby>,
        store: Store,
        pauses: Arc<PauseDetector>,
    ) -> Self {
        Self { tournaments, tables, lobby, store, pauses, period: None }
    }

    /// Polls whenever a tournament is being played, until the server stops.
    pub(in crate::room) async fn run(mut self, shutdown: Shutdown) {
        while let Some(Some(swiss)) = shutdown.interrupting(self.next_poll()).await {
            if let Err(refusal) = self.advance(&swiss).await {
                debug!(%refusal, "the tournament waits");
            }
        }
    }

    async fn next_poll(&self) -> Option<Swiss> {
        let swiss = self.tournaments.wait_for_play().await?;
        sleep(POLL_EVERY).await;
        Some(swiss)
    }

    /// Does whatever is due. What fails is tried again at the next poll.
    async fn advance(&mut self, swiss: &Swiss) -> Result<(), Refusal> {
        let is_break = swiss.undecided().next().is_none();
        let period = Period {
            tournament: swiss.id,
            round: swiss.rounds.len(),
            is_break,
            pauses: self.pauses.count(),
        };
        self.period.take_if(|(former, _)| *former != period);
        let waited = self.period.get_or_insert((period, Instant::now())).1.elapsed();
        if is_break {
            return self.update(swiss, |swiss| self.begin_next_round(swiss, waited)).await;
        }
        for &game in swiss.undecided() {
            if let Err(refusal) = self.advance_game(swiss, game, waited >= TIME_TO_SHOW_UP).await {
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
            if let Some(client) = self.lobby.client(entrant.player.id) {
                (entrant.player, entrant.absent) = (client.player(), false);
            }
        }
        let field: Vec<_> =
            swiss.remaining().filter(|it| !it.absent).map(|it| it.player.id).collect();
        if field.len() >= 2 && (waited >= BREAK || swiss.rounds.is_empty()) {
            info!(players = field.len(), "a tournament round begins");
            swiss.rounds.push(pair(swiss, &field));
        }
    }

    /// Takes an undecided game one step on. It is `overdue` once its players' time to show up is over.
    async fn advance_game(&self, swiss: &Swiss, game: Game, overdue: bool) -> Result<(), Refusal> {
        if let Some(table) = game.table {
            match self.lobby.listing(table) {
                Some(listing) if listing.started => return Ok(()),
                Some(listing) => return self.fill_table(listing.code, game, overdue).await,
                None => {}
            }
            // A result is saved before its table closes, so with none the game was never played out.
            if let Some(outcome) = self.store.outcome_at(table, game.players[0]).await? {
                return self.record_result(swiss, game, result_of(game, outcome)).await;
            }
        }
        let has_withdrawn = |player| swiss.entrant(player).is_none_or(|it| it.withdrawn);
        let walkover = game.players.into_iter().any(has_withdrawn);
        for player in game.players.into_iter().filter(|_| !walkover) {
            self.unseat_if_idle(player).await;
        }
        match game.players.map(|id| self.available(id).filter(|_| !has_withdrawn(id))) {
            [Some(first), Some(_)] => self.open_table(swiss, game, &first, overdue).await,
            [first, second] if overdue || walkover => {
                let stayed = game.players.into_iter().find(|&id| walkover && !has_withdrawn(id));
                let winner = first.or(second).map(|client| client.id()).or(stayed);
                self.record_result(swiss, game, GameResult { winner, margin: 0 }).await
            }
            _ => Ok(()),
        }
    }

    async fn open_table(
        &self,
        swiss: &Swiss,
        game: Game,
        first: &ClientHandle,
        overdue: bool,
    ) -> Result<(), Refusal> {
        let reservation = self.tables.reserve()?;
        self.update(swiss, |swiss| {
            if let Some(game) = swiss.game_mut(game.players) {
                game.table = Some(reservation.id);
            }
        })
        .await?;
        let pig = pig::Settings { target: swiss.target, computer: None, hints: false };
        let terms = Terms {
            reserved: game.players.to_vec(),
            single_round: true,
            forfeit_seconds: Some(TIME_TO_SHOW_UP.as_secs() as u32),
            ..Terms::default()
        };
        self.tables.open_reserved(reservation, first, GameSettings::Pig(pig), terms).await?;
        self.fill_table(reservation.code, game, overdue).await
    }

    /// Seats whoever is missing at a table that has not started, or closes it if that is overdue.
    async fn fill_table(&self, code: TableCode, game: Game, overdue: bool) -> Result<(), Refusal> {
        let table = self.lobby.find(code)?;
        match game.players.into_iter().find_map(|player| self.available(player)) {
            Some(client) => table.execute(&client, Command::Join).await,
            None if overdue => table.control(Control::Close).await,
            None => Ok(()),
        }
    }

    /// Saves a result, and marks as absent whoever lost it by forfeit.
    async fn record_result(
        &self,
        swiss: &Swiss,
        game: Game,
        result: GameResult,
    ) -> Result<(), Refusal> {
        let missed = |it: &Entrant| {
            game.players.contains(&it.player.id)
                && result.margin == 0
                && result.winner != Some(it.player.id)
        };
        self.update(swiss, |swiss| {
            swiss.entrants.iter_mut().filter(|it| missed(it)).for_each(|it| it.absent = true);
            if let Some(game) = swiss.game_mut(game.players) {
                game.result = Some(result);
            }
        })
        .await
    }

    /// Takes a player from another table, if they have nothing in play there.
    async fn unseat_if_idle(&self, player: PlayerId) {
        if let Some((client, table)) = self.lobby.client(player).zip(self.lobby.table_of(player)) {
            // If they are in mid-hand, the next poll tries again.
            let _ = table.execute(&client, Command::LeaveIfIdle).await;
        }
    }

    /// The player's client, if they are connected and sit nowhere.
    fn available(&self, player: PlayerId) -> Option<ClientHandle> {
        self.lobby.client(player).filter(|_| self.lobby.table_of(player).is_none())
    }

    /// Changes the tournament that was polled, unless the host has replaced it meanwhile.
    async fn update(&self, polled: &Swiss, edit: impl FnOnce(&mut Swiss)) -> Result<(), Refusal> {
        let edit =
            |swiss: &mut Swiss| (swiss.id == polled.id).then(|| edit(swiss)).ok_or(Refusal::Stale);
        self.tournaments.update(edit).await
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
