//! All that the host's page shows, so that the page only lays it out.

use std::net::IpAddr;

use parlor_protocol::{
    Avatar, Claimants, LadderOrder, LadderReport, LineNumber, Name, Order, Player, PlayerId,
    Refusal, TableId, Text,
};
use parlor_view::{Control, LadderView, Switch, TournamentView};
use serde::Serialize;
use ts_rs::TS;

use super::class_list::{self, StudentJson};
use super::people::{self, PersonJson};
use super::tournament;
use crate::room::{Bulletin, ChatLine, Obstacle, OpenClaim, Overview, Survey};
use crate::web::greedy::GreedyPanel;

#[derive(Debug, Serialize, TS)]
#[ts(rename = "Overview")]
pub(crate) struct HostView<'a> {
    warnings: &'a [Text],
    bulletin: &'a Bulletin,
    resume: Option<Control>,
    take_down: Option<Control>,
    people: Vec<PersonJson<'a>>,
    avatars: &'a [(PlayerId, Avatar)],
    claims: Vec<ClaimJson<'a>>,
    /// While there is someone whom it would do any good.
    let_all_in: Option<Control>,
    class_list: Vec<StudentJson<'a>>,
    tables: Vec<TableJson<'a>>,
    tournament: Option<TournamentView<'a>>,
    tournament_controls: Vec<Control>,
    greedy: Option<GreedyPanel>,
    ladder: Option<LadderJson>,
    chat: Vec<(&'a Player, &'a Text, LineNumber)>,
    switches: Vec<Switch>,
    refused_names: Vec<(&'a Name, Control, &'a Refusal)>,
    banned_addresses: Vec<(IpAddr, Control)>,
    free_absent_names: Option<Control>,
}

#[derive(Debug, Serialize, TS)]
#[ts(rename = "OpenTable")]
struct TableJson<'a> {
    id: TableId,
    title: String,
    players: Vec<&'a Name>,
    close: Option<Control>,
}

#[derive(Debug, Serialize, TS)]
#[ts(rename = "Claim")]
struct ClaimJson<'a> {
    number: u32,
    name: &'a Name,
    obstacle: Option<String>,
    controls: [Option<Control>; 2],
}

#[derive(Debug, Serialize, TS)]
#[ts(rename = "LadderPanel")]
struct LadderJson {
    view: LadderView,
    controls: Vec<Control>,
}

impl<'a> HostView<'a> {
    pub(super) fn of(room: &'a Overview) -> Self {
        let report = room.tournament.as_ref();
        let tournament = report.map(|report| TournamentView::of(report, &[]));
        let allow = |(name, why): &'a (Name, Refusal)| {
            Some((name, Control::of(Order::AllowName(name.clone()))?, why))
        };
        let unban = |&address: &IpAddr| {
            Some((address, Control::of(Order::BanAddress { address, banned: false })?))
        };
        let said = |line: &'a ChatLine| {
            let speaker = room.people.iter().find(|it| it.player.id == line.speaker)?;
            Some((&speaker.player, &line.text, line.number))
        };
        Self {
            chat: room.chat.iter().filter_map(said).collect(),
            warnings: &room.warnings,
            avatars: &room.avatars,
            bulletin: &room.bulletin,
            resume: Control::of(Order::Resume),
            take_down: Control::of(Order::TakeDown),
            people: people::list(room, tournament.as_ref()),
            claims: room.claims.iter().map(ClaimJson::of).collect(),
            let_all_in: Control::of(Order::LetIn(Claimants::All)).filter(|_| {
                room.claims.iter().any(|it| matches!(it.obstacle, None | Some(Obstacle::Connected)))
            }),
            class_list: class_list::students(room),
            tables: room.tables.iter().map(TableJson::of).collect(),
            tournament,
            tournament_controls: report.map(tournament::controls).unwrap_or_default(),
            greedy: room.greedy.as_deref().map(GreedyPanel::of),
            ladder: room.ladder.as_ref().map(|it| LadderJson::of(&it.report)),
            switches: Switch::all(&room.switches),
            refused_names: room.refused_names.iter().filter_map(allow).collect(),
            banned_addresses: room.banned_addresses.iter().filter_map(unban).collect(),
            free_absent_names: Control::of(Order::ReleaseAllOffline),
        }
    }
}

impl LadderJson {
    fn of(report: &LadderReport) -> Self {
        let switch = if report.is_closed { LadderOrder::Open } else { LadderOrder::Close };
        let reset = (!report.places.is_empty()).then_some(LadderOrder::Reset);
        let orders = [switch].into_iter().chain(reset).map(Order::Ladder);
        Self {
            view: LadderView::of(report, None),
            controls: orders.filter_map(Control::of).collect(),
        }
    }
}

impl<'a> ClaimJson<'a> {
    fn of(&OpenClaim { number, ref name, obstacle }: &'a OpenClaim) -> Self {
        let controls = [Order::LetIn, Order::TurnAway]
            .map(|order| Control::of(order(Claimants::Numbered(number))));
        Self { number, name, obstacle: obstacle.map(|it| it.to_string()), controls }
    }
}

impl<'a> TableJson<'a> {
    fn of(Survey { table, .. }: &'a Survey) -> Self {
        let (title, players) =
            (people::title(table), Vec::from_iter(table.players().map(|it| &it.name)));
        let note = match table.is_in_a_tournament() {
            true => format!("{title} is the tournament's, so its game starts again."),
            false => format!("Everyone at {title} goes back to the lobby."),
        };
        let close = Control::of(Order::CloseTable(table.code)).map(|it| it.noting(&note));
        Self { id: table.id, title, players, close }
    }
}
