//! A timed tournament: its clock, and a new game for whoever is free.

use std::collections::BTreeMap;
use std::time::Duration;

use parlor_protocol::{PlayerId, Refusal};
use parlor_rules::{RoomTime, whole_seconds};

use super::seating::{available, awaited_at_tables, fetch, open_tables};
use super::timing::{
    BEFORE_A_REMATCH, Countdown, Stage, TIME_FOR_LAST_GAMES, TIME_TO_READ_A_RESULT,
};
use crate::room::lobby::table_handle::Control;
use crate::room::tables::TableContext;
use crate::room::time::clock::RoomClock;
use crate::room::tournaments::pairing::{Free, pair_the_free};
use crate::room::tournaments::report::{Until, Wait};
use crate::room::tournaments::service::Tournaments;
use crate::room::tournaments::standings::performances;
use crate::storage::records::tournament::{Game, Tournament};

/// The time that is left is saved this often, so a crash makes the tournament no more seconds longer.
const SAVED_EVERY_SECONDS: u32 = 5;

#[derive(Default)]
pub(super) struct Timed {
    countdown: Countdown,
    /// Since when each entrant has been present, and at no table.
    free_since: BTreeMap<PlayerId, RoomTime>,
}

impl Timed {
    pub(super) async fn advance(&mut self, tournaments: &Tournaments) -> Result<(), Refusal> {
        let TableContext { lobby, clock, .. } = tournaments.context();
        tournaments.update(|tournament| self.keep_time(tournament, clock)).await?;
        let tournament = tournaments.unfinished()?;
        let players = awaited_at_tables(lobby, &tournament).await;
        let end = self.deadline(&tournament, clock);
        if tournament.has_games_to_pair() {
            tournaments.set_wait(Wait { players, until: Some(Until::TimeIsUp(end)) });
            return self.begin_games(tournaments, &tournament).await;
        }
        tournaments.set_wait(Wait { players, until: Some(Until::TimeIsCalled(end)) });
        if tournament.undecided().next().is_none() {
            return tournaments.finish().await;
        }
        for game in tournament.undecided().filter(|_| clock.has_reached(end)) {
            tournaments.control(game, Control::CallTime).await?;
        }
        Ok(())
    }

    /// For games to begin, or else for the last of them to end.
    fn deadline(&mut self, tournament: &Tournament, clock: &RoomClock) -> RoomTime {
        let left = Duration::from_secs(tournament.setup.seconds_left.into());
        let stage = Stage { tournament: tournament.id, round: 1, is_after_it: left.is_zero() };
        self.countdown.end_of(stage, if left.is_zero() { TIME_FOR_LAST_GAMES } else { left }, clock)
    }

    /// Notes the time that is left. No one waits for a game that has lost its table, or got none.
    fn keep_time(&mut self, tournament: &mut Tournament, clock: &RoomClock) {
        let end = self.deadline(tournament, clock);
        let left = if clock.has_reached(end) { 0 } else { whole_seconds(end - clock.now()).max(1) };
        let saved = &mut tournament.setup.seconds_left;
        *saved = left.next_multiple_of(SAVED_EVERY_SECONDS).min(*saved);
        let games = tournament.latest_round_mut().iter_mut();
        games.filter(|game| game.table.is_none() && !game.is_decided()).for_each(Game::void);
    }

    async fn begin_games(
        &mut self,
        tournaments: &Tournaments,
        tournament: &Tournament,
    ) -> Result<(), Refusal> {
        let TableContext { lobby, clock, .. } = tournaments.context();
        let playing = Vec::from_iter(tournament.undecided().flat_map(Game::undecided));
        let entrants = tournament.remaining().map(|entrant| entrant.player.id);
        let waiting = Vec::from_iter(entrants.filter(|player| !playing.contains(player)));
        fetch(tournaments, &waiting).await;

        let (now, performances) = (clock.now(), performances(tournament));
        let free = waiting.into_iter().filter(|&player| available(lobby, player).is_ok());
        let since = |player| (player, self.free_since.get(&player).copied().unwrap_or(now));
        self.free_since = free.map(since).collect();
        let ready = self.free_since.iter().filter_map(|(&player, &since)| {
            let (performance, waited) = (&performances[&player], now - since);
            let is_ready = performance.last_round.is_none() || waited >= TIME_TO_READ_A_RESULT;
            let takes_a_rematch = waited >= BEFORE_A_REMATCH;
            (is_ready && !clock.is_stopped()).then_some(Free {
                player,
                performance,
                waited,
                takes_a_rematch,
            })
        });
        let mut ready = Vec::from_iter(ready);
        ready.sort_by_key(|it| tournament.entrants[&it.player].lot);
        let games = pair_the_free(&ready);
        self.free_since.retain(|&id, _| games.iter().flat_map(Game::undecided).all(|it| it != id));
        tournaments.update(|tournament| tournament.rounds[0].extend(games)).await?;
        open_tables(tournaments).await
    }
}
