//! The WebSocket of one tab of the host's page.

use std::convert::Infallible;

use parlor_protocol::wire::WireError;
use parlor_protocol::{
    Order, Page, PlayerId, RankedBy, Refusal, Text, Token, TournamentListing, UnixTime,
};
use parlor_view::{
    Control, Sheet, describe_result, friendly_title, ladder_sheet, standings_sheet,
    tournament_outcome, tournament_sheet,
};
use serde::{Deserialize, Serialize};
use tokio::time::error::Elapsed;
use tokio::time::{sleep, timeout, timeout_at};
use tracing::{debug, info};
use ts_rs::TS;

use super::class_list::ReadingJson;
use super::key;
use super::tournament::{FORMS, GREEDY_ROUNDS, NumberField, TournamentForm};
use super::view::HostView;
use crate::limits::{BOARD_REFRESH, TIME_TO_WRITE};
use crate::meter::spawn_blocking;
use crate::net::connection::Connection;
use crate::room::{Reading, Report, ReportRow, Room, Row, workbook};
use crate::web::json::from_browser::Greeting;
use crate::web::json::socket::JsonSocket;
use crate::web::json::text::{parse, read};
use crate::web::json::to_browser::{ToBrowser, WaysIn};

#[derive(Deserialize, TS)]
pub(crate) struct HostEntry {
    #[ts(as = "String")]
    key: Token,
}

impl Greeting for HostEntry {
    const EXAMPLE: &str = r#"{"key": "…"}"#;
}

/// Each gets one reply or refusal, in order.
#[derive(Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub(crate) enum FromHost {
    Order(Order),
    Tournaments,
    TournamentFile(u32),
    GreedyGames,
    GreedyFile(u32),
    LadderFile,
    StandingsSince(Option<UnixTime>),
    Report(Span),
    ReportFile {
        span: Span,
        is_a_workbook: bool,
    },
    Games {
        span: Span,
        player: PlayerId,
    },
    /// Asks for the button and warning of an order that the page has put together.
    Control(Order),
    /// Asks how some text would be read as a class list, and changes nothing.
    ReadClassList(String),
    /// With no text, the room has no list.
    SetClassList(Option<String>),
}

/// Up to but not including `until`.
#[derive(Deserialize, TS)]
pub(crate) struct Span {
    since: Option<UnixTime>,
    until: Option<UnixTime>,
}

#[derive(Serialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(crate) enum ToHost<'a> {
    HostWelcome {
        room: &'a Text,
        #[serde(flatten)]
        ways_in: &'a WaysIn,
        forms: &'a [TournamentForm],
        greedy_rounds: NumberField,
    },
    Overview(&'a HostView<'a>),
    Reply(Answer),
}

#[derive(Serialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(rename = "HostAnswer")]
pub(crate) enum Answer {
    Lines(Vec<Text>),
    Tournaments(Vec<TournamentJson>),
    GreedyGames(Vec<(u32, UnixTime)>),
    File(String),
    /// In hex.
    Workbook(String),
    Report {
        headings: &'static [&'static str],
        rows: Vec<ReportRow>,
    },
    Games(Page<(UnixTime, String)>),
    Control(Option<Control>),
    Reading(ReadingJson),
}

#[derive(Serialize, TS)]
#[ts(rename = "PastTournament")]
pub(crate) struct TournamentJson {
    number: u32,
    opened_at: Option<UnixTime>,
    words: String,
}

#[derive(Debug, thiserror::Error)]
enum SessionEnd {
    #[error("it does not have the key")]
    WrongKey,
    #[error("it is too slow")]
    TimedOut(#[from] Elapsed),
    #[error(transparent)]
    Wire(#[from] WireError),
}

pub(crate) async fn run_session(
    room: &Room,
    mut socket: JsonSocket,
    key: Option<Token>,
    ways_in: WaysIn,
    connection: Connection,
) {
    let serving = async {
        let HostEntry { key: given } =
            timeout_at(connection.greet_by, socket.receive_first()).await??;
        if !key::opens(key, given) {
            timeout(TIME_TO_WRITE, socket.turn_away(Refusal::NotHost)).await??;
            return Err(SessionEnd::WrongKey);
        }
        info!("the host's page is opened");
        socket.queue(&ToHost::HostWelcome {
            room: room.name(),
            ways_in: &ways_in,
            forms: &FORMS,
            greedy_rounds: GREEDY_ROUNDS,
        });
        keep_serving(room, &mut socket).await
    };
    if let Some(Err(reason)) = room.shutdown().interrupting(serving).await {
        debug!(%reason, "the host's page goes");
    }
}

/// The view follows every reply, so that the page shows what an order has done at once.
async fn keep_serving(room: &Room, socket: &mut JsonSocket) -> Result<Infallible, SessionEnd> {
    loop {
        socket.queue(&ToHost::Overview(&HostView::of(&room.overview().await)));
        timeout(TIME_TO_WRITE, socket.flush()).await??;
        let received = tokio::select! {
            received = socket.receive() => received?,
            () = sleep(BOARD_REFRESH) => None,
        };
        match received.map(|text| parse(&text).and_then(|it| read(it, r#""tournaments""#))) {
            None => {}
            Some(Err(reason)) => socket.queue(&ToBrowser::unreadable(&reason)),
            Some(Ok(request)) => match answer(room, request).await {
                Ok(answer) => socket.queue(&ToHost::Reply(answer)),
                Err(Refusal::Malformed(reason)) => socket.queue(&ToBrowser::unreadable(&reason)),
                Err(refusal) => socket.queue(&ToBrowser::refused(refusal)),
            },
        }
    }
}

async fn answer(room: &Room, request: FromHost) -> Result<Answer, Refusal> {
    let results = room.results();
    let describe = |listing: &TournamentListing| TournamentJson {
        number: listing.info.number,
        opened_at: listing.info.opened_at,
        words: format!("{}: {}", listing.info, tournament_outcome(listing)),
    };
    let read = |text: &str| {
        Reading::of(text).map_err(|why| Refusal::Malformed(Text::lossy(&why.to_string())))
    };
    Ok(match request {
        FromHost::Order(order) => Answer::Lines(room.apply_order_from_the_page(order).await?),
        FromHost::Tournaments => {
            Answer::Tournaments(results.tournaments().await?.iter().map(describe).collect())
        }
        FromHost::TournamentFile(number) => {
            Answer::File(tournament_sheet(&results.tournament(number).await?).csv_file())
        }
        FromHost::GreedyGames => Answer::GreedyGames(results.greedy_games().await?),
        FromHost::GreedyFile(number) => in_a_workbook(results.greedy_sheet(number).await?).await?,
        FromHost::LadderFile => Answer::File(ladder_sheet(&results.ladder().await?).csv_file()),
        FromHost::StandingsSince(since) => Answer::File(
            standings_sheet(&results.standings(RankedBy::Pig, since).await?).csv_file(),
        ),
        FromHost::Report(Span { since, until }) => {
            let rows =
                results.report(since, until).await?.rows.iter().map(Row::on_a_screen).collect();
            Answer::Report { headings: &Report::HEADINGS, rows }
        }
        FromHost::ReportFile { span, is_a_workbook } => {
            let sheet = results.report(span.since, span.until).await?.sheet();
            match is_a_workbook {
                true => in_a_workbook(sheet).await?,
                false => Answer::File(sheet.csv_file()),
            }
        }
        FromHost::Games { span, player } => {
            let Page { items, more } = results.games(player, span.since, span.until).await?;
            Answer::Games(Page {
                items: items
                    .iter()
                    .map(|it| (it.at, describe_result(&it.result, friendly_title(it.result.game))))
                    .collect(),
                more,
            })
        }
        FromHost::Control(order) => Answer::Control(Control::of(order)),
        FromHost::ReadClassList(text) => Answer::Reading(read(&text)?.into()),
        FromHost::SetClassList(text) => {
            let reading = text.as_deref().map(read).transpose()?.unwrap_or_default();
            Answer::Lines(vec![Text::lossy(&room.class_list().set(reading).await?)])
        }
    })
}

/// On another thread, so that it holds up no move.
async fn in_a_workbook(sheet: Sheet) -> Result<Answer, Refusal> {
    let made = spawn_blocking(move || workbook(&sheet).map(hex::encode)).await;
    made.and_then(Result::ok).map(Answer::Workbook).ok_or(Refusal::Fault)
}
