//! A Swiss tournament's rounds: pairing one, waiting for its players, and the break after it.

use std::sync::Arc;
use std::time::Duration;

use parlor_protocol::{Absence, PlayerId, Refusal};
use parlor_rules::RoomTime;
use tokio::task::spawn_blocking;
use tokio::time::sleep;
use tracing::info;

use super::seating::{available, awaited_at_tables, fetch, open_tables};
use super::timing::{BREAK, Countdown, Stage, TIME_TO_SHOW_UP};
use crate::room::lobby::directory::Lobby;
use crate::room::tables::TableContext;
use crate::room::time::clock::RoomClock;
use crate::room::tournaments::pairing::pair_a_round;
use crate::room::tournaments::report::{Until, Wait};
use crate::room::tournaments::service::Tournaments;
use crate::room::tournaments::standings::performances;
use crate::storage::records::tournament::{Finish, Game, Status, Tournament};

#[derive(Default)]
pub(super) struct Swiss {
    countdown: Countdown,
}

impl Swiss {
    pub(super) async fn advance(&mut self, tournaments: &Tournaments) -> Result<(), Refusal> {
        let TableContext { lobby, clock, .. } = tournaments.context();
        let is_overdue = clock.has_reached(self.deadline(&*tournaments.unfinished()?, clock));
        tournaments.update(|it| give_up_on_absentees(lobby, it, is_overdue)).await?;
        if let Some(until) = self.between_rounds(tournaments).await? {
            tournaments.set_wait(Wait { until: Some(until), ..Wait::default() });
            return Ok(());
        }
        let Ok(tournament) = tournaments.unfinished() else { return Ok(()) };
        let called = Vec::from_iter(tournament.unseated().flat_map(Game::undecided));
        fetch(tournaments, &called).await;
        let deadline = self.deadline(&tournament, clock);
        let absence = |it| Some((it, (available(lobby, it).err()?, deadline)));
        let mut players = awaited_at_tables(lobby, &tournament).await;
        players.extend(called.into_iter().filter_map(absence));
        tournaments.set_wait(Wait { players, until: None });
        open_tables(tournaments).await
    }

    /// For showing up to the round under way, or else the end of the break.
    fn deadline(&mut self, tournament: &Tournament, clock: &RoomClock) -> RoomTime {
        let is_after_it = tournament.undecided().next().is_none();
        let stage =
            Stage { tournament: tournament.id, round: tournament.rounds.len(), is_after_it };
        self.countdown.end_of(stage, if is_after_it { BREAK } else { TIME_TO_SHOW_UP }, clock)
    }

    /// Ends the tournament or pairs the next round, if either is due. Gives what holds that up.
    async fn between_rounds(
        &mut self,
        tournaments: &Tournaments,
    ) -> Result<Option<Until>, Refusal> {
        let (seen, TableContext { lobby, clock, .. }) =
            (tournaments.unfinished()?, tournaments.context());
        if seen.undecided().next().is_some() {
            return Ok(None);
        }
        if !seen.has_games_to_pair() || seen.remaining().count() < 2 {
            return tournaments.finish().await.map(|()| None);
        }
        let is_connected = |player| lobby.client(player).is_some();
        let (is_first, performances) = (seen.rounds.is_empty(), performances(&seen));
        let is_paired =
            |id: &PlayerId| is_connected(*id) || performances[id].last_forfeit.is_none();
        let field: Vec<_> = seen.remaining().map(|it| it.player.id).filter(is_paired).collect();
        if !is_first && field.iter().filter(|&&player| is_connected(player)).count() < 2 {
            // A whole break follows, in which the others can come back too.
            self.countdown = Countdown::default();
            return Ok(Some(Until::Connections));
        }
        let end = self.deadline(&seen, clock);
        if clock.is_stopped() || !(is_first || clock.has_reached(end)) {
            return Ok(Some(Until::NextRound(end)));
        }
        begin_round(tournaments, seen, field).await.map(|()| None)
    }
}

async fn begin_round(
    tournaments: &Tournaments,
    seen: Arc<Tournament>,
    field: Vec<PlayerId>,
) -> Result<(), Refusal> {
    info!(players = field.len(), "a tournament round begins");
    let pairing = spawn_blocking(move || pair_a_round(&seen, field));
    // Simulated time stands still while another thread works, so this makes a seed's run repeatable.
    sleep(Duration::from_millis(1)).await;
    let mut round = pairing.await.map_err(|_| Refusal::Fault)?;
    // Even a bye has to be shown up for.
    let sides = round.iter_mut().flat_map(|game| &mut game.sides);
    let offline = sides.filter(|side| tournaments.context().lobby.client(side.player).is_none());
    offline.for_each(|side| side.finish = None);
    tournaments.update(|tournament| tournament.rounds.push(round)).await
}

/// Decides the forfeits in games that have no table. One who is then left alone, and is there, wins.
fn give_up_on_absentees(lobby: &Lobby, tournament: &mut Tournament, is_overdue: bool) {
    // No one waits for a bye to be taken up.
    let is_overdue = is_overdue || tournament.undecided().all(|game| game.sides.len() == 1);
    let Tournament { entrants, rounds, .. } = tournament;
    let is_in = |player| entrants.get(&player).is_some_and(|it| it.status == Status::In);
    for game in rounds.last_mut().into_iter().flatten().filter(|game| game.table.is_none()) {
        for player in Vec::from_iter(game.undecided()) {
            match available(lobby, player) {
                _ if !is_in(player) => game.finish(player, Finish::Forfeited(Absence::Withdrew)),
                Err(Absence::Elsewhere) if game.sides.len() == 1 => {}
                Err(why) if is_overdue => game.finish(player, Finish::Forfeited(why)),
                _ => {}
            }
        }
        if let [alone] = Vec::from_iter(game.undecided())[..]
            && lobby.client(alone).is_some()
        {
            let walkover = Finish::Placed { place: 1, margin: 0 };
            game.finish(alone, if game.sides.len() == 1 { Finish::Bye } else { walkover });
        }
    }
}
