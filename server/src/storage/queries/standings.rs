//! The standings. Their cost follows the number of players, and not of games.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use parlor_protocol::games::GameSettings;
use parlor_protocol::{Page, Player, PlayerId, Standing, Tally, Text, UnixTime};
use rusqlite::{Connection, OptionalExtension, params};

use super::players;
use crate::limits::PAGE;
use crate::storage::error::{Cause, StorageError};
use crate::storage::store::Store;

const RANKED_BY: &str = GameSettings::CONTESTS[0];

impl Store {
    pub(crate) async fn standings(
        &self,
        since: Option<UnixTime>,
        skip: usize,
    ) -> Result<Page<Standing>, StorageError> {
        let since = since.unwrap_or(UnixTime::MIN);
        self.call(move |sql| {
            let Page { items, more } = Page::of(PAGE, ranking(sql, since)?.into_iter().skip(skip));
            let standing = |(rank, player): (_, Player)| {
                Ok(Standing { rank, tallies: tallies(sql, player.id, since)?, player })
            };
            Ok(Page { items: items.into_iter().map(standing).collect::<Result<_, Cause>>()?, more })
        })
        .await
    }
}

/// Everyone with a result that counts, best first, and equals in order of their names.
fn ranking(sql: &Connection, since: UnixTime) -> Result<Vec<(Option<u32>, Player)>, Cause> {
    let mut query = sql.prepare_cached(
        "SELECT id, name FROM players WHERE ?1 <= (
             SELECT max(at) FROM results WHERE player_id = id AND contest = ?2)",
    )?;
    let mut field = BTreeMap::new();
    for contest in GameSettings::CONTESTS {
        for player in query.query_map(params![since, contest], players::player)? {
            let player = player?;
            field.insert(player.id, player);
        }
    }
    let with_merit = |player: Player| {
        let tally = tally_since(sql, player.id, RANKED_BY, since)?;
        Ok(((tally.is_empty(), Reverse(tally.wins), tally.losses), player))
    };
    let mut field: Vec<_> = field.into_values().map(with_merit).collect::<Result<_, Cause>>()?;
    field.sort_by_cached_key(|(merit, player)| (*merit, player.name.as_str().to_lowercase()));
    let mut ranking = Vec::new();
    for equals in field.chunk_by(|(one, _), (other, _)| one == other) {
        let rank = ranking.len() as u32 + 1;
        let ranked = |((unranked, ..), player): &((bool, _, _), Player)| {
            ((!unranked).then_some(rank), player.clone())
        };
        ranking.extend(equals.iter().map(ranked));
    }
    Ok(ranking)
}

fn tallies(
    sql: &Connection,
    player: PlayerId,
    since: UnixTime,
) -> Result<Vec<(Text, Tally)>, Cause> {
    let mut tallies = Vec::new();
    for contest in GameSettings::CONTESTS {
        let tally = tally_since(sql, player, contest, since)?;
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
