use std::fmt;

use parlor_protocol::games::{GameEvent, GameSettings};
use parlor_protocol::{
    ANYONE_STARTS_AFTER, Ask, BySeat, EventNumber, Outcome, PlayerId, Seat, SeatCount, Seats,
    Series, Stage, Table, TableCode,
};

use super::podium::{Podium, PodiumPlace};
use super::prompt::Prompt;
use super::queue::{self, Queued};
use super::seat::{Presence, SeatView};
use super::{ending, regroup};
use crate::games::felt::{Centre, Felt, Phrase};
use crate::games::show;
use crate::narrate::{Narrate, tell_series};
use crate::offer::{Offer, offers};

/// What someone with no seat is told of that.
pub const WATCHING: &str = "You are watching.";

/// A table as one viewer sees it: all that it takes to draw it, with no rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TableView {
    pub code: TableCode,
    pub game: GameSettings,
    pub stage: Stage,
    pub rehearsal: bool,
    pub is_in_a_tournament: bool,
    /// Such as `Round 2`, once there has been one.
    pub round: Option<String>,
    /// The viewer's seats.
    pub own: Seats,
    /// The viewer has neither a seat nor a place in the queue.
    pub is_watching: bool,
    /// Every side of the game in seat order, with nothing where a seat is free.
    pub seats: Vec<Option<SeatView>>,
    pub centre: Centre,
    /// The next to play first.
    pub queue: Vec<Queued>,
    /// From the end of a match until the next begins, in place of the cards.
    pub podium: Vec<PodiumPlace>,
    /// The viewer's first open question, in seat order.
    pub prompt: Option<Prompt>,
    pub offers: Vec<Offer>,
    /// When a game has been won: the other games that everyone here could go on to.
    pub together: Vec<Offer>,
    /// What the viewer would lose by leaving now.
    pub cost_of_leaving: Option<String>,
    /// The same, while a tournament calls them to its game.
    pub cost_when_called: Option<String>,
    /// What the table is waiting for, other than the viewer's answer.
    pub status: Option<Status>,
    /// How the latest round, and then the table, ended for the viewer.
    pub result: Vec<String>,
    /// The viewer's own result in a sentence, while the round that gave it is on the table.
    pub outcome: Option<Phrase>,
    /// It changes whenever a hint that was given here could have stopped being true.
    pub position: EventNumber,
}

/// What is happening at a table. `Display` says it in a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Status {
    Seating {
        seated: usize,
        seats: SeatCount,
        /// A sentence.
        how_it_starts: String,
        /// Anyone may take a free seat, which at a tournament's table they may not.
        is_open: bool,
    },
    /// The viewer's safe answers are being given for them.
    Away,
    WaitingFor(Vec<String>),
    /// A sentence that gives the viewer's place in the queue.
    Queued(String),
}

/// All that a view is made from.
pub(super) struct Sources<'a> {
    pub(super) table: &'a Table,
    pub(super) viewer: &'a [PlayerId],
    pub(super) asks: &'a [Ask],
    pub(super) online: Seats,
    pub(super) recent: &'a [GameEvent],
    pub(super) result: &'a [String],
    pub(super) series: Option<&'a Series>,
    pub(super) podium: &'a Podium,
    pub(super) had_company: bool,
}

impl TableView {
    pub(super) fn of(sources: &Sources) -> Self {
        let &Sources { table, viewer, asks, online, recent, result, series, podium, .. } = sources;
        let own: Seats = viewer.iter().filter_map(|&player| table.seat_of(player)).collect();
        let is_watching = !viewer.iter().any(|&player| table.has_place_for(player));
        let (game, asked) = (table.settings.game, asks.iter().map(|ask| ask.seat).collect());
        let felt =
            Felt::of(show(&table.game), recent, &BySeat::from_fn(|seat| table.name(seat)), asked);
        // The computer is a side of the game, though it takes none of the seats.
        let is_a_side =
            |&seat: &Seat| game.seats().seats().contains(seat) || felt.holdings[seat].is_some();
        let seat_view = |seat| SeatView::of(table, seat, felt.holdings[seat].clone(), asks, online);
        let seats: Vec<_> = Seat::ALL.into_iter().filter(is_a_side).map(seat_view).collect();
        let own_ask = asks.iter().find(|ask| own.contains(ask.seat));
        Self {
            code: table.code,
            game,
            stage: table.stage,
            rehearsal: table.terms.rehearsal,
            is_in_a_tournament: table.is_in_a_tournament(),
            round: table.round.map(|round| table.round_title(round.number)),
            own,
            is_watching,
            queue: queue::queue(table, viewer),
            podium: podium.places(table, viewer),
            prompt: own_ask.map(|&ask| Prompt::of(table, ask, own.len() > 1)),
            offers: offers(table, &felt, own, is_watching),
            together: together(sources),
            cost_of_leaving: own.iter().find_map(|seat| table.cost_of_leaving(seat)),
            cost_when_called: (own.iter().filter(|&seat| !table.plays_the_computer(seat)))
                .find_map(|seat| table.cost_of_leaving(seat)),
            status: Status::of(table, &seats, own, viewer),
            result: result.to_vec(),
            outcome: own_outcome(table, &felt, own),
            position: own_ask.map_or(table.last_event, |ask| ask.id),
            seats,
            centre: with_series(felt.centre, table, series),
        }
    }

    /// The seats that are not free.
    pub fn occupied(&self) -> impl Iterator<Item = &SeatView> {
        self.seats.iter().flatten()
    }

    /// What to tell a viewer who is asked whether they mean to leave.
    pub fn warning(&self) -> &str {
        let is_queued = self.queue.iter().any(|queued| queued.is_own);
        let otherwise = if is_queued {
            "You lose your place in the queue."
        } else {
            "Nothing of yours is in play."
        };
        self.cost_of_leaving.as_deref().unwrap_or(otherwise)
    }

    /// The question that the person has to answer, which an automatic one is not.
    pub fn turn(&self) -> Option<&Prompt> {
        self.prompt.as_ref().filter(|prompt| !prompt.is_automatic())
    }

    /// Whether the viewer has a place and is waiting for other people, and so may look away.
    pub fn is_kept_waiting(&self) -> bool {
        !self.is_watching && self.prompt.is_none() && self.status.is_some()
    }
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

/// The score is shown from the start of the second game between the same two.
fn with_series(centre: Centre, table: &Table, series: Option<&Series>) -> Centre {
    let score = series.zip(table.game.pig()).and_then(|(series, game)| {
        tell_series(series, table, if game.is_under_way() { 1 } else { 2 })
    });
    let standing = score.into_iter().chain(centre.standing).reduce(|one, next| one + " " + &next);
    Centre { standing, ..centre }
}

fn together(&Sources { table, viewer, had_company, .. }: &Sources) -> Vec<Offer> {
    let is_between = matches!(table.stage, Stage::Between { .. });
    let has_been_won = is_between && table.round.is_some() && table.settings.game.has_winners();
    let has_company = had_company || viewer.len() > 1;
    let has_place = viewer.iter().any(|&player| table.has_place_for(player));
    if has_been_won && has_company && has_place { regroup::other_games(table) } else { Vec::new() }
}

impl Status {
    fn of(
        table: &Table,
        seats: &[Option<SeatView>],
        own: Seats,
        viewer: &[PlayerId],
    ) -> Option<Self> {
        if table.awaits_players() {
            return Some(Self::seating(table, own));
        }
        let (ours, others): (Vec<_>, Vec<_>) =
            seats.iter().flatten().partition(|it| own.contains(it.seat));
        if ours.iter().any(|seat| seat.presence == Presence::Away) {
            return Some(Self::Away);
        }
        if let Some(places) = queue::own_places(table, viewer) {
            return Some(Self::Queued(places));
        }
        let awaited = others.iter().filter(|seat| seat.ask.is_some());
        let names: Vec<String> = awaited.map(|seat| seat.name.clone()).collect();
        (!names.is_empty()).then_some(Self::WaitingFor(names))
    }

    fn seating(table: &Table, own: Seats) -> Self {
        let game = table.settings.game;
        let how_it_starts = match table.starts_early() {
            true if own.contains(table.opener) => "Start now, or wait for more players.".to_owned(),
            true => format!(
                "{} can start now; anyone can after {} seconds.",
                table.name(table.opener),
                ANYONE_STARTS_AFTER.as_secs()
            ),
            false => "It starts when the seats are full.".to_owned(),
        };
        let is_open = !table.is_in_a_tournament();
        Self::Seating { seated: table.seated().len(), seats: game.seats(), how_it_starts, is_open }
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Seating { seated, seats, .. } => {
                write!(f, "Waiting for players: {seated} of {seats} seated")
            }
            Self::Away => f.write_str("You are away. Press anything to come back."),
            Self::WaitingFor(names) => write!(f, "Waiting for {}…", names.join(", ")),
            Self::Queued(places) => f.write_str(places),
        }
    }
}
