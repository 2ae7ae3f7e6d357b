//! What the board makes much of: the games that are most worth watching, and the latest results.

use std::cmp::Reverse;
use std::collections::{BTreeSet, VecDeque};
use std::time::Duration;

use parlor_protocol::{Event, Player, PlayerId, Reaction, Record, Seat, TableId};
use parlor_view::{TableFollower, TableView, in_a_list};
use serde::Serialize;
use tokio::time::Instant;
use ts_rs::TS;

use crate::room::lobby::directory::Lobby;
use crate::room::tables::TableContext;
use crate::storage::records::tournament::{Finish, Game, Side, Status, Tournament};

/// As many games as can be followed from the back row.
const GAMES_SHOWN: usize = 4;
const RESULTS_SHOWN: usize = 3;
const CHEERS_SHOWN: usize = 3;
/// How long a game stays in sight once it is won, and a reaction once it is sent.
const SHOWN_FOR: Duration = Duration::from_secs(4);

/// What the board has been showing. It keeps games in their places, so that they can be followed.
#[derive(Default)]
pub(super) struct Spotlight {
    tournament: u32,
    /// Each with the moment at which it was first seen to have closed.
    shown: Vec<(TableId, Option<Instant>)>,
    /// Every game that has been seen to be decided, by its place among the tournament's games.
    decided: BTreeSet<usize>,
    /// Those of them that were decided last, the newest first.
    latest: VecDeque<usize>,
    /// The newest first.
    cheers: VecDeque<(TableId, Cheer, Instant)>,
}

#[derive(Debug, Serialize, TS)]
pub(crate) struct Highlights {
    games: Vec<LiveGame>,
    /// The newest first.
    results: Vec<GameResult>,
}

#[derive(Debug, Serialize, TS)]
struct LiveGame {
    #[ts(type = "Step")]
    table: TableView,
    cheers: Vec<Cheer>,
}

#[derive(Clone, Copy, Debug, Serialize, TS)]
struct Cheer {
    from: PlayerId,
    reaction: Reaction,
}

#[derive(Debug, Serialize, TS)]
struct GameResult {
    /// It tells this result from the others.
    number: usize,
    winner: Player,
    /// What follows the winner's name.
    words: String,
}

impl Spotlight {
    pub(super) fn cheer(&mut self, table: TableId, from: PlayerId, reaction: Reaction) {
        if self.shown.iter().any(|&(shown, _)| shown == table) {
            self.cheers.retain(|(_, earlier, _)| earlier.from != from);
            self.cheers.truncate(GAMES_SHOWN * CHEERS_SHOWN - 1);
            self.cheers.push_front((table, Cheer { from, reaction }, Instant::now()));
        }
    }

    pub(super) async fn highlights(
        &mut self,
        tournament: &Tournament,
        TableContext { lobby, store, .. }: &TableContext,
    ) -> Highlights {
        if self.tournament != tournament.id {
            *self = Self { tournament: tournament.id, ..Self::default() };
        }
        self.choose_games(tournament, lobby).await;
        self.cheers.retain(|(.., sent)| sent.elapsed() < SHOWN_FOR);
        let mut games = Vec::new();
        for &(id, _) in &self.shown {
            let cheers = self.cheers.iter().filter(|it| it.0 == id).map(|it| it.1);
            let table = store.first_round(id).await.ok().flatten().map(view_of);
            let cheers = cheers.take(CHEERS_SHOWN).collect();
            games.extend(table.map(|table| LiveGame { table, cheers }));
        }
        Highlights { games, results: self.latest_results(tournament) }
    }

    /// A game leaves the board once its end has been seen, or when another is much closer to its own.
    async fn choose_games(&mut self, tournament: &Tournament, lobby: &Lobby) {
        let mut going = Vec::new();
        for id in tournament.undecided().filter_map(|game| game.table) {
            let is_shown = self.shown.iter().any(|&(shown, _)| shown == id);
            going.extend(tension(lobby, id, is_shown).await.map(|tension| (id, tension)));
        }
        for (_, closed) in self.shown.iter_mut().filter(|it| going.iter().all(|on| on.0 != it.0)) {
            closed.get_or_insert_with(Instant::now);
        }
        let ending = self.shown.iter().filter(|it| it.1.is_some_and(|at| at.elapsed() < SHOWN_FOR));
        going.sort_by_key(|&(_, tension)| Reverse(tension));
        let wanted = ending.copied().chain(going.into_iter().map(|(id, _)| (id, None)));
        let wanted = Vec::from_iter(wanted.take(GAMES_SHOWN));
        let mut new =
            Vec::from_iter(wanted.iter().filter(|it| !self.shown.contains(it))).into_iter();
        let kept = self
            .shown
            .iter()
            .filter_map(|it| wanted.contains(it).then_some(it).or_else(|| new.next()));
        let kept = Vec::from_iter(kept.copied());
        self.shown = kept.into_iter().chain(new.copied()).collect();
    }

    fn latest_results(&mut self, tournament: &Tournament) -> Vec<GameResult> {
        let games = Vec::from_iter(tournament.games());
        let result = |number: usize| result_of(tournament, games.get(number)?, number);
        for (number, game) in games.iter().enumerate() {
            if game.is_decided() && self.decided.insert(number) && result(number).is_some() {
                self.latest.truncate(RESULTS_SHOWN - 1);
                self.latest.push_front(number);
            }
        }
        self.latest.iter().filter_map(|&number| result(number)).collect()
    }
}

/// How near both sides are to the target at Pig. Matches are equal, so the leaders' tables come first.
async fn tension(lobby: &Lobby, id: TableId, is_shown: bool) -> Option<u16> {
    let table = lobby.public_table(id)?.inspect().await.ok()?;
    table.round?;
    let Some(pig) = table.game.pig() else { return Some(is_shown.into()) };
    let [one, other] = [Seat::FIRST, Seat::SECOND].map(|side| pig.scores[side]);
    let head_start = if is_shown { pig.settings.target.get() } else { 0 };
    Some(2 * one.min(other) + one.max(other) + head_start)
}

/// The table as it stands, or as it stood when its game ended.
fn view_of(Record { start, events }: Record) -> TableView {
    let mut follower = TableFollower::new(start);
    let play = events.iter().take_while(|event| !matches!(event, Event::RoundEnded { .. }));
    play.map(|event| follower.apply(event, &[])).take_while(Result::is_ok).for_each(drop);
    follower.set_present([], follower.table().seated());
    follower.view(&[])
}

/// Nothing, if no one won. It names no one who forfeited, or whom the host has taken out.
fn result_of(tournament: &Tournament, game: &Game, number: usize) -> Option<GameResult> {
    let player = |side: &Side| {
        Some(
            &tournament
                .entrants
                .get(&side.player)
                .filter(|it| it.status != Status::Removed)?
                .player,
        )
    };
    let placed = |side: &&Side| matches!(side.finish, Some(Finish::Placed { .. }));
    let is_first = |side: &&Side| matches!(side.finish, Some(Finish::Placed { place: 1, .. }));
    let (first, rest): (Vec<_>, Vec<_>) = game.sides.iter().filter(placed).partition(is_first);
    let names = |sides: &[&Side]| {
        let names = sides.iter().map(|side| Some(player(side)?.name.in_a_line()));
        let names = names.collect::<Option<Vec<_>>>()?;
        Some(in_a_list(&Vec::from_iter(names.iter().map(AsRef::as_ref))))
    };
    let words = match (&first[..], &rest[..]) {
        ([], _) => return None,
        ([_], []) => "won by forfeit".to_owned(),
        ([won], [lost]) if tournament.setup.game.target().is_some() => {
            format!("beat {}, {} to {}", names(&rest)?, won.score, lost.score)
        }
        ([_], _) => format!("beat {}", names(&rest)?),
        ([_, equals @ ..], _) => format!("tied with {}", names(equals)?),
    };
    Some(GameResult { number, winner: player(first[0])?.clone(), words })
}
