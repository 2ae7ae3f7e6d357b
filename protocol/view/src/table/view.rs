use std::sync::Arc;

use parlor_protocol::games::{GameEvent, GameKind, GameSettings};
use parlor_protocol::{
    Ask, BySeat, EventNumber, Outcome, PlayerId, Seat, Seats, Series, Stage, Table, TableCode,
    Target,
};
use serde::Serialize;
use ts_rs::TS;

use super::cause::Cause;
use super::cost::{NO_COST, cost, cost_when_called};
use super::dealers::Dealers;
use super::ending::{self, Leaver};
use super::moment::{Moment, Moments};
use super::podium::{Podium, PodiumPlace};
use super::prompt::Prompt;
use super::queue::{self, Queued};
use super::regroup;
use super::seat::SeatView;
use super::status::{Status, eager, how_it_starts};
use crate::games::felt::{Centre, Felt, Phrase};
use crate::games::show;
use crate::narrate::tell_series;
use crate::offer::{Offer, Standpoint, offers};
use crate::words::Words;

/// What someone with no seat is told of that.
pub const WATCHING: &str = "You are watching.";

/// A table as one viewer sees it: all that it takes to draw it, with no rules.
///
/// This is also the JSON that scripts are sent, so its fields keep their names for good.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct TableView {
    pub code: TableCode,
    pub title: Arc<str>,
    /// The same, with none of a command's words in it.
    pub friendly_title: Arc<str>,
    /// Short enough for a column, such as `Pig 100`.
    pub short_title: Arc<str>,
    #[ts(skip)]
    pub game: GameSettings,
    pub game_kind: GameKind,
    pub target: Option<Target>,
    pub rehearsal: bool,
    pub is_in_a_tournament: bool,
    pub stage: TableStage,
    /// The viewer's seats.
    #[serde(skip)]
    pub own: Seats,
    /// The first of them.
    pub you: Option<Seat>,
    /// What to tell a viewer who has neither a seat nor a place in the queue.
    pub watching: Option<&'static str>,
    /// Every side of the game in seat order, with nothing where a seat is free.
    pub seats: Vec<Option<SeatView>>,
    #[serde(flatten)]
    pub centre: Centre,
    /// The next to play first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub queue: Vec<Queued>,
    /// From the end of a match until the next begins, in place of the cards.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub podium: Vec<PodiumPlace>,
    /// The viewer's first open question, in seat order.
    pub question: Option<Prompt>,
    pub offers: Vec<Offer>,
    /// When a game has been won: the other games that everyone here could go on to.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub together: Vec<Offer>,
    /// What the viewer would lose by leaving now.
    #[ts(skip)]
    pub cost_of_leaving: Option<Words>,
    /// The same, while a tournament calls them to its game.
    #[ts(skip)]
    pub cost_when_called: Option<Words>,
    /// What to tell a viewer who is asked whether they mean to leave.
    pub warning: Words,
    pub status: Option<Status>,
    /// While the table awaits players.
    pub how_it_starts: Option<String>,
    /// The viewer has a place and is waiting for other people, and so may look away.
    pub kept_waiting: bool,
    /// How the latest round, and then the table, ended for the viewer.
    #[ts(skip)]
    pub result: Vec<String>,
    /// The viewer's own result in a sentence, while the round that gave it is on the table.
    pub outcome: Option<Phrase>,
    /// Who has said yes to another game, while the viewer is still asked. It is shown in place of that.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub eager: Option<Phrase>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moment: Option<Moment>,
    /// It changes whenever a hint that was given here could have stopped being true.
    pub position: EventNumber,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum TableStage {
    /// For players, before the first round or after too many have left.
    Waiting,
    Between,
    Playing,
    Closed,
}

/// What a view needs that the table's own state does not keep.
#[derive(Clone, Debug, Default)]
pub(super) struct Memory {
    pub(super) title: Arc<str>,
    pub(super) friendly_title: Arc<str>,
    pub(super) short_title: Arc<str>,
    pub(super) asks: Vec<Ask>,
    pub(super) online: Seats,
    pub(super) offline_in_queue: Vec<PlayerId>,
    /// The round's latest events, since the state does not keep the dice as they lie.
    pub(super) recent: Vec<GameEvent>,
    /// The sentences that say how the latest round, and then the table, ended for the viewer.
    pub(super) result: Vec<String>,
    /// Those of the viewer's players whose places have been cleared.
    pub(super) leavers: Vec<Leaver>,
    /// Nothing, if there were games before the snapshot and the server has not given their score.
    pub(super) series: Option<Series>,
    pub(super) podium: Podium,
    pub(super) dealers: Dealers,
    pub(super) moments: Moments,
    /// What the people here last played Pig to, at an earlier table.
    pub(super) earlier_target: Option<Target>,
    /// What has ended the table for the viewer, unless they chose to go.
    pub(super) cause: Option<Cause>,
    /// A person has had a place here besides the viewer. A bot follows no invitation.
    pub(super) had_company: bool,
    /// The viewer has been removed from the table.
    pub(super) is_removed: bool,
}

impl TableView {
    pub(super) fn of(table: &Table, memory: &Memory, viewer: &[PlayerId]) -> Self {
        let own: Seats = viewer.iter().filter_map(|&player| table.seat_of(player)).collect();
        let has_place = viewer.iter().any(|&player| table.has_place_for(player));
        let (game, mut felt) = (table.settings.game, felt(table, memory));
        let outcome = own_outcome(table, &felt, own);
        let seats = seats(table, memory, &mut felt);
        let ask = memory.asks.iter().find(|ask| own.contains(ask.seat));
        let status = Status::of(table, &seats, own, viewer);
        let cost_of_leaving = cost(table, own, viewer);
        let could_sit = !has_place && !memory.is_removed;
        let with_a_result = viewer.iter().copied().find(|&it| has_a_result(table, memory, it));
        let has_company = || viewer.len() > 1 || memory.has_had_company(table, viewer);
        let may_regroup = has_place && has_been_won(table) && has_company();
        Self {
            code: table.code,
            title: memory.title.clone(),
            friendly_title: memory.friendly_title.clone(),
            short_title: memory.short_title.clone(),
            game,
            game_kind: game.kind(),
            target: game.target(),
            rehearsal: table.terms.rehearsal,
            is_in_a_tournament: table.is_in_a_tournament(),
            stage: TableStage::of(table),
            own,
            you: own.first(),
            eager: ask.and_then(|ask| eager(ask.question, &seats, own)),
            watching: (!has_place).then_some(WATCHING),
            seats,
            queue: queue::queue(table, viewer, &memory.offline_in_queue),
            podium: memory.podium.places(table, viewer),
            question: ask.map(|&ask| Prompt::of(table, ask, own.len() > 1)),
            offers: offers(table, &felt, &Standpoint { own, could_sit, with_a_result }),
            together: match may_regroup {
                true => regroup::other_games(table, memory.earlier_target),
                false => Vec::new(),
            },
            warning: cost_of_leaving.clone().unwrap_or(NO_COST.into()),
            cost_of_leaving,
            cost_when_called: cost_when_called(table, own),
            kept_waiting: has_place && ask.is_none() && status.is_some(),
            status,
            how_it_starts: table.awaits_players().then(|| how_it_starts(table, own)),
            result: memory.result.clone(),
            outcome,
            moment: memory.moments.for_viewer(table, own).filter(|_| !table.awaits_players()),
            position: ask.map_or(table.last_event, |ask| ask.id),
            centre: felt.centre,
        }
    }

    pub fn heading(&self) -> String {
        format!("Table {}: {}", self.code, self.friendly_title)
    }

    /// The seats that are not free.
    pub fn occupied(&self) -> impl Iterator<Item = &SeatView> {
        self.seats.iter().flatten()
    }

    /// The question that the person has to answer, which an automatic one is not.
    pub fn turn(&self) -> Option<&Prompt> {
        self.question.as_ref().filter(|question| !question.is_automatic)
    }
}

impl TableStage {
    fn of(table: &Table) -> Self {
        match table.stage {
            _ if table.awaits_players() => Self::Waiting,
            Stage::Waiting | Stage::Between { .. } => Self::Between,
            Stage::Playing => Self::Playing,
            Stage::Closing | Stage::Closed => Self::Closed,
        }
    }
}

impl Memory {
    pub(super) fn has_had_company(&self, table: &Table, viewer: &[PlayerId]) -> bool {
        self.had_company || table.players().any(|it| !viewer.contains(&it.id) && !it.name.is_bot())
    }
}

fn felt(table: &Table, memory: &Memory) -> Felt {
    let asked = memory.asks.iter().map(|ask| ask.seat).collect();
    let names = BySeat::from_fn(|seat| table.name(seat));
    let mut felt = Felt::of(show(&table.game), &memory.recent, &names, asked);
    memory.dealers.add_to(&mut felt, table);
    memory.moments.add_to(&mut felt);
    // The score is shown from the start of the second game between the same people.
    let after_games = if table.stage == Stage::Playing { 1 } else { 2 };
    let score = memory.series.as_ref().and_then(|it| tell_series(it, table, after_games));
    let standing = score.into_iter().chain(felt.centre.standing.take());
    felt.centre.standing = standing.reduce(|one, next| one + " " + &next);
    felt
}

/// Takes the holdings out of `felt`.
fn seats(table: &Table, memory: &Memory, felt: &mut Felt) -> Vec<Option<SeatView>> {
    // The computer is a side of the game, though it takes none of the seats.
    let held = felt.holdings.seats_where(|_| true);
    let sides = table.settings.game.seats().seats().union(held);
    let mut seats = Vec::with_capacity(sides.len());
    for seat in sides.iter() {
        let holding = felt.holdings[seat].take();
        seats.push(SeatView::of(table, seat, holding, &memory.asks, memory.online));
    }
    seats
}

/// At a shared keyboard "You" would be unclear, and each seat shows its own result.
fn own_outcome(table: &Table, felt: &Felt, own: Seats) -> Option<Phrase> {
    let seat = own.first().filter(|_| own.len() == 1)?;
    let holding = felt.holdings[seat].as_ref()?;
    let outcome = match (holding.verdict?, holding.bet) {
        (verdict, Some(bet)) => Outcome::Bet { verdict, bet },
        (_, None) => table.occupants[seat].as_ref()?.last_outcome?,
    };
    Some(ending::result("You", outcome))
}

/// Someone who has gone from a seat to the queue still has the result that sent them there.
fn has_a_result(table: &Table, memory: &Memory, player: PlayerId) -> bool {
    match table.seat_of(player) {
        Some(seat) => table.occupants[seat].as_ref().is_some_and(|it| it.last_outcome.is_some()),
        None => {
            let has_played = |it: &Leaver| it.player.id == player && it.has_a_result();
            table.has_place_for(player) && memory.leavers.iter().any(has_played)
        }
    }
}

fn has_been_won(table: &Table) -> bool {
    let is_between = matches!(table.stage, Stage::Between { .. });
    is_between && table.round.is_some() && table.settings.game.has_winners()
}
