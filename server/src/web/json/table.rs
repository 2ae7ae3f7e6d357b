//! A [`TableView`] under the names that the JSON has for it. Nothing is decided here.

use parlor_protocol::games::{GameKind, GameSettings};
use parlor_protocol::{
    Answer, Ask, Event, EventNumber, PlayerId, Question, Seat, Stage, Stake, TableCode, Target,
};
use parlor_view::{
    Action, AmountEntry, Centre, Choice, Holding, LineKind, Offer, Phrase, PodiumPlace, Presence,
    Prompt, Queued, SeatView, Status, StoryLine, TableView, WATCHING, how_to_play, short_title,
};
use serde::Serialize;

#[derive(Debug, Serialize)]
pub(crate) struct TableJson {
    code: TableCode,
    title: String,
    short_title: String,
    game: GameSettings,
    game_kind: GameKind,
    target: Option<Target>,
    rehearsal: bool,
    is_in_a_tournament: bool,
    stage: &'static str,
    /// Nothing, for someone who watches.
    you: Option<Seat>,
    /// Nothing, where a seat is free.
    seats: Vec<Option<SeatJson>>,
    #[serde(flatten)]
    centre: Centre,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    queue: Vec<Queued>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    podium: Vec<PodiumPlace>,
    #[serde(flatten)]
    news: News,
    /// The story as plain text, without its notices.
    lines: Vec<String>,
    /// Whether the news has a card or a roll in it, which a page gives time to land.
    drew: bool,
    question: Option<QuestionJson>,
    offers: Vec<Offer>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    together: Vec<Offer>,
    can: Can,
    cost_of_leaving: Option<String>,
    cost_when_called: Option<String>,
    status: Option<String>,
    how_it_starts: Option<String>,
    /// What to tell someone who has no seat.
    watching: Option<&'static str>,
    result: Vec<String>,
    outcome: Option<Phrase>,
    position: EventNumber,
    kept_waiting: bool,
    warning: String,
    /// Only on arrival.
    #[serde(skip_serializing_if = "Option::is_none")]
    rules: Option<&'static [&'static str]>,
}

/// What has happened since the view before.
#[derive(Debug, Default, Serialize)]
pub(crate) struct News {
    /// This is the first view, and its story sums up the round so far.
    pub(crate) arrival: bool,
    pub(crate) story: Vec<StoryLine>,
    pub(crate) events: Vec<Event>,
}

#[derive(Debug, Serialize)]
struct SeatJson {
    id: Option<PlayerId>,
    name: String,
    is_bot: bool,
    presence: Presence,
    absence: Option<&'static str>,
    opener: bool,
    asked: bool,
    seconds_left: Option<u32>,
    #[serde(flatten)]
    holding: Holding,
}

#[derive(Debug, Serialize)]
struct QuestionJson {
    id: EventNumber,
    kind: Question,
    text: String,
    title: String,
    in_full: String,
    answers: Vec<Answer>,
    choices: Vec<Choice>,
    up_to: Option<Stake>,
    amount: Option<AmountEntry>,
    is_automatic: bool,
    takes_salt: bool,
    seconds_left: Option<u32>,
}

/// Some of the offers, as flags.
#[derive(Debug, Serialize)]
struct Can {
    sit: bool,
    start: bool,
    rebuy: bool,
    /// Remove a player, or invite everyone to another game.
    lead: bool,
}

impl TableJson {
    pub(crate) fn new(view: TableView, news: News) -> Self {
        let game = view.game;
        let play = news.story.iter().filter(|line| line.kind != LineKind::Notice);
        Self {
            kept_waiting: view.is_kept_waiting(),
            warning: view.warning().to_owned(),
            code: view.code,
            title: game.to_string(),
            short_title: short_title(game),
            game,
            game_kind: game.kind(),
            target: game.target(),
            rehearsal: view.rehearsal,
            is_in_a_tournament: view.is_in_a_tournament,
            stage: match view.stage {
                Stage::Waiting => "waiting",
                _ if matches!(view.status, Some(Status::Seating { .. })) => "waiting",
                Stage::Between { .. } => "between",
                Stage::Playing => "playing",
                Stage::Closing | Stage::Closed => "closed",
            },
            you: view.own.first(),
            seats: view.seats.into_iter().map(|seat| seat.map(SeatJson::from)).collect(),
            centre: view.centre,
            queue: view.queue,
            podium: view.podium,
            together: view.together,
            lines: play.map(StoryLine::to_string).collect(),
            drew: news.events.iter().any(|event| event.draws().next().is_some()),
            question: view.prompt.map(QuestionJson::from),
            can: Can::of(&view.offers),
            offers: view.offers,
            cost_of_leaving: view.cost_of_leaving,
            cost_when_called: view.cost_when_called,
            status: view.status.as_ref().map(Status::to_string),
            how_it_starts: match view.status {
                Some(Status::Seating { how_it_starts, .. }) => Some(how_it_starts),
                _ => None,
            },
            watching: view.is_watching.then_some(WATCHING),
            result: view.result,
            outcome: view.outcome,
            position: view.position,
            rules: news.arrival.then(|| how_to_play(game)),
            news,
        }
    }

    /// An offer is pressed in the present, even while a view of the past is on the screen.
    /// `can` is as of the view's own moment.
    pub(crate) fn drop_offers_missing_from(&mut self, latest: &Self) {
        self.offers.retain(|offer| latest.offers.iter().any(|it| it.action == offer.action));
        self.together.retain(|offer| latest.together.contains(offer));
    }
}

impl From<SeatView> for SeatJson {
    fn from(
        SeatView { id, name, is_bot, is_opener, presence, ask, holding, .. }: SeatView,
    ) -> Self {
        Self {
            id,
            name,
            is_bot,
            presence,
            absence: presence.absence(),
            opener: is_opener,
            asked: ask.is_some(),
            seconds_left: ask.and_then(|ask| ask.seconds_left),
            holding,
        }
    }
}

impl From<Prompt> for QuestionJson {
    fn from(prompt: Prompt) -> Self {
        let Ask { id, question, seconds_left, .. } = prompt.ask;
        Self {
            id,
            kind: question,
            is_automatic: prompt.is_automatic(),
            text: prompt.line,
            title: prompt.title,
            in_full: prompt.in_full,
            answers: prompt.choices.iter().map(|choice| choice.answer).collect(),
            choices: prompt.choices,
            up_to: prompt.amount.as_ref().map(|amount| amount.up_to),
            amount: prompt.amount,
            takes_salt: question.takes_salt(),
            seconds_left,
        }
    }
}

impl Can {
    fn of(offers: &[Offer]) -> Self {
        let any = |is_it: fn(Action) -> bool| offers.iter().any(|offer| is_it(offer.action));
        Self {
            sit: any(|action| matches!(action, Action::Sit(_))),
            start: any(|action| action == Action::Start),
            rebuy: any(|action| matches!(action, Action::Rebuy(_))),
            lead: any(|action| action == Action::Invite),
        }
    }
}
