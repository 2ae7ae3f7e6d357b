use parlor_protocol::games::{Game, GameSettings, twentyone};
use parlor_protocol::{
    Answer, Ask, Die, Event, EventNumber, Money, PlayerId, Question, Seat, Seats, Stage, Stake,
    Table, TableCode,
};
use serde::Serialize;

use super::felt::{Centre, Holding};

/// A table as one person sees it: all that a page needs in order to draw it, with no rules.
#[derive(Debug, Serialize)]
pub(super) struct View {
    code: TableCode,
    title: String,
    game: GameSettings,
    rehearsal: bool,
    stage: &'static str,
    /// Nothing, for someone who watches.
    you: Option<Seat>,
    /// Nothing, where a seat is free.
    seats: Vec<Option<Place>>,
    #[serde(flatten)]
    centre: Centre,
    #[serde(flatten)]
    news: News,
    /// Whether the news has a card or a roll in it, which a page gives time to land.
    drew: bool,
    question: Option<Offer>,
    can: Can,
    cost_of_leaving: Option<String>,
    /// Only on arrival.
    #[serde(skip_serializing_if = "Option::is_none")]
    rules: Option<&'static [&'static str]>,
}

/// What a view is made from.
pub(super) struct Moment<'a> {
    pub(super) table: &'a Table,
    pub(super) you: Option<Seat>,
    pub(super) online: Seats,
    pub(super) asks: &'a [Ask],
    pub(super) dice: &'a [Die],
}

/// What has happened since the view before.
#[derive(Debug, Default, Serialize)]
pub(super) struct News {
    /// This is the first view, and its lines sum up the round so far.
    pub(super) arrival: bool,
    pub(super) lines: Vec<String>,
    pub(super) events: Vec<Event>,
}

#[derive(Debug, Serialize)]
struct Place {
    /// The computer has none.
    id: Option<PlayerId>,
    name: String,
    presence: &'static str,
    opener: bool,
    asked: bool,
    seconds_left: Option<u32>,
    #[serde(flatten)]
    holding: Holding,
}

/// The open question, with the answers that it takes.
#[derive(Debug, Serialize)]
struct Offer {
    id: EventNumber,
    kind: Question,
    text: String,
    answers: Vec<Answer>,
    /// The most that may be named, if an amount is an answer too.
    up_to: Option<Money>,
    takes_salt: bool,
    seconds_left: Option<u32>,
}

/// The requests that are worth a button just now. The table still decides.
#[derive(Debug, Serialize)]
struct Can {
    sit: bool,
    start: bool,
    rebuy: bool,
    /// Remove a player, or invite everyone to another game.
    lead: bool,
}

impl View {
    pub(super) fn of(moment: &Moment, news: News) -> Self {
        let &Moment { table, you, .. } = moment;
        let game = table.settings.game;
        let sides = Seat::ALL.into_iter().filter(|&seat| {
            game.seats().seats().contains(seat) || Holding::at(&table.game, seat).is_some()
        });
        let ask = moment.asks.iter().find(|ask| Some(ask.seat) == you);
        Self {
            code: table.code,
            title: game.to_string(),
            game,
            rehearsal: table.terms.rehearsal,
            stage: match table.stage {
                Stage::Waiting => "waiting",
                Stage::Between { .. } => "between",
                Stage::Playing => "playing",
                Stage::Closing | Stage::Closed => "closed",
            },
            you,
            seats: sides.map(|seat| Place::at(moment, seat)).collect(),
            centre: Centre::of(&table.game, moment.dice),
            question: ask.map(|&ask| Offer::of(table, ask)),
            can: Can::of(table, you),
            cost_of_leaving: you.and_then(|seat| table.cost_of_leaving(seat)),
            rules: news.arrival.then(|| game.rules()),
            drew: news.events.iter().any(|event| event.draws().next().is_some()),
            news,
        }
    }
}

impl Place {
    fn at(&Moment { table, online, asks, .. }: &Moment, seat: Seat) -> Option<Self> {
        let occupant = table.occupants[seat].as_ref();
        let presence = match occupant {
            None if table.free_seats().contains(seat) => return None,
            None => "computer",
            Some(occupant) if occupant.gone => "gone",
            Some(_) if !online.contains(seat) => "offline",
            Some(occupant) if occupant.is_away() => "away",
            Some(_) => "here",
        };
        let ask = asks.iter().find(|ask| ask.seat == seat);
        Some(Self {
            id: occupant.map(|occupant| occupant.player.id),
            name: table.name(seat).to_owned(),
            presence,
            opener: seat == table.opener,
            asked: ask.is_some(),
            seconds_left: ask.and_then(|ask| ask.seconds_left),
            holding: Holding::at(&table.game, seat).unwrap_or_default(),
        })
    }
}

impl Offer {
    fn of(table: &Table, Ask { seat, id, question, seconds_left }: Ask) -> Self {
        use Answer::{Hit, Hold, No, Ready, Roll, Skip, Stand, Yes};
        let is_offered = |answer: &Answer| question.check(*answer).is_ok();
        let up_to = match question {
            Question::Bet { bank: Some(bank) } => bank.min(Stake::MAX.money()),
            _ => Stake::MAX.money(),
        };
        Self {
            id,
            kind: question,
            text: table.ask(seat, question),
            answers: [Hit, Stand, Roll, Hold, Yes, No, Skip, Ready]
                .into_iter()
                .filter(is_offered)
                .collect(),
            up_to: is_offered(&Answer::Amount(Stake::MIN)).then_some(up_to),
            takes_salt: question.takes_salt(),
            seconds_left,
        }
    }
}

impl Can {
    fn of(table: &Table, you: Option<Seat>) -> Self {
        let is_open = table.terms.reserved.is_empty()
            && !matches!(table.stage, Stage::Closing | Stage::Closed);
        let broke = match &table.game {
            Game::TwentyOne(game) => game.players.seats_where(twentyone::Player::is_broke),
            _ => Seats::NONE,
        };
        Self {
            sit: you.is_none() && is_open && !table.free_seats().is_empty(),
            start: you.is_some()
                && table.stage == Stage::Waiting
                && table.settings.game.starts_early(),
            rebuy: you.is_some_and(|seat| broke.contains(seat)),
            lead: you == Some(table.opener) && is_open && table.stage != Stage::Playing,
        }
    }
}
