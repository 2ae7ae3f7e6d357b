//! The standings. Their cost follows the number of players, and not of games.

use std::cmp::Reverse;

use parlor_protocol::games::GameSettings;
use parlor_protocol::{Player, PlayerId, RankedBy, Standing, Tally, Text, UnixTime};
use rusqlite::{Connection, OptionalExtension, params};

use super::player_rows::{self, HAS_A_NAME};
use crate::limits::PLAYERS_IN_A_SLICE;
use crate::storage::error::{Cause, StorageError};
use crate::storage::store::Store;

/// Which standings are wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct StandingsQuery {
    pub(crate) by: RankedBy,
    pub(crate) since: UnixTime,
}

/// A player's rank, which they have only if they have played what the ranking goes by.
pub(crate) type Ranked = (Option<u32>, Player);

/// Someone with a result that counts.
struct Contender {
    merit: Merit,
    lower_case_name: String,
    player: Player,
}

/// The lesser is the better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Merit {
    is_unranked: bool,
    wins: Reverse<u32>,
    losses: u32,
}

impl Store {
    /// Everyone with a result that counts, best first, and equals in order of their names.
    pub(crate) async fn ranking(
        &self,
        wanted: StandingsQuery,
    ) -> Result<Vec<Ranked>, StorageError> {
        let (mut field, mut next) = (Vec::new(), Some(PlayerId(0)));
        while let Some(after) = next {
            let (slice, last) = self.call(move |sql| contenders(sql, wanted, after)).await?;
            field.extend(slice);
            next = last;
        }
        field.sort_by(|one, other| {
            (one.merit, &one.lower_case_name).cmp(&(other.merit, &other.lower_case_name))
        });
        let mut ranking = Vec::new();
        for equals in field.chunk_by(|one, other| one.merit == other.merit) {
            let rank = (!equals[0].merit.is_unranked).then_some(ranking.len() as u32 + 1);
            ranking.extend(equals.iter().map(|it| (rank, it.player.clone())));
        }
        Ok(ranking)
    }

    /// The lines of the standings for part of a ranking.
    pub(crate) async fn standings(
        &self,
        wanted: StandingsQuery,
        part: Vec<Ranked>,
    ) -> Result<Vec<Standing>, StorageError> {
        self.call(move |sql| {
            let standing = |(rank, player): Ranked| {
                Ok(Standing { rank, tallies: tallies(sql, player.id, wanted)?, player })
            };
            part.iter().cloned().map(standing).collect()
        })
        .await
    }
}

/// Those in one slice of the players who have a result that counts, and where the next begins.
fn contenders(
    sql: &Connection,
    wanted: StandingsQuery,
    after: PlayerId,
) -> Result<(Vec<Contender>, Option<PlayerId>), Cause> {
    let query =
        format!("SELECT id, name FROM players WHERE id > ?1 AND {HAS_A_NAME} ORDER BY id LIMIT ?2");
    let mut query = sql.prepare_cached(&query)?;
    let slice = query.query_map([after.0, PLAYERS_IN_A_SLICE as u32], player_rows::player)?;
    let slice: Vec<Player> = slice.collect::<Result<_, _>>()?;
    let next = slice.get(PLAYERS_IN_A_SLICE - 1).map(|last| last.id);
    let mut contenders = Vec::new();
    for player in slice {
        let tally = tally_since(sql, player.id, wanted.by.contest(), wanted.since)?;
        if !tally.is_empty() || has_played(sql, player.id, wanted)? {
            let (wins, losses) = (Reverse(tally.wins), tally.losses);
            let merit = Merit { is_unranked: tally.is_empty(), wins, losses };
            let lower_case_name = player.name.as_str().to_lowercase();
            contenders.push(Contender { merit, lower_case_name, player });
        }
    }
    Ok((contenders, next))
}

fn has_played(sql: &Connection, player: PlayerId, wanted: StandingsQuery) -> Result<bool, Cause> {
    let mut query = sql.prepare_cached(
        "SELECT 1 FROM results INDEXED BY results_by_time
         WHERE player_id = ?1 AND contest = ?2 AND at >= ?3",
    )?;
    for contest in GameSettings::CONTESTS {
        if query.exists(params![player.0, contest, wanted.since])? {
            return Ok(true);
        }
    }
    Ok(false)
}

fn tallies(
    sql: &Connection,
    player: PlayerId,
    wanted: StandingsQuery,
) -> Result<Vec<(Text, Tally)>, Cause> {
    let mut tallies = Vec::new();
    for contest in GameSettings::CONTESTS {
        let tally = tally_since(sql, player, contest, wanted.since)?;
        tallies.extend((!tally.is_empty()).then(|| (Text::lossy(contest), tally)));
    }
    Ok(tallies)
}

fn tally_since(
    sql: &Connection,
    player: PlayerId,
    contest: &str,
    since: UnixTime,
) -> Result<Tally, Cause> {
    let all = tally_before(sql, player, contest, UnixTime::MAX)?;
    if since == UnixTime::MIN || all.is_empty() {
        return Ok(all);
    }
    let earlier = tally_before(sql, player, contest, since)?;
    Ok(Tally {
        wins: all.wins.saturating_sub(earlier.wins),
        ties: all.ties.saturating_sub(earlier.ties),
        losses: all.losses.saturating_sub(earlier.losses),
    })
}

pub(super) fn tally_before(
    sql: &Connection,
    player: PlayerId,
    contest: &str,
    time: UnixTime,
) -> Result<Tally, Cause> {
    let mut query = sql.prepare_cached(
        "SELECT wins, ties, losses FROM results INDEXED BY results_by_time
         WHERE player_id = ?1 AND contest = ?2 AND at < ?3 ORDER BY at DESC, number DESC LIMIT 1",
    )?;
    let latest = query.query_one(params![player.0, contest, time], |row| {
        Ok(Tally { wins: row.get(0)?, ties: row.get(1)?, losses: row.get(2)? })
    });
    Ok(latest.optional()?.unwrap_or_default())
}
