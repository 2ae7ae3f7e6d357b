//! All that the host's page shows, so that the page only lays it out.

use std::net::IpAddr;

use parlor_protocol::{Name, Order, PlayerId, TableId, Text};
use parlor_view::TournamentView;
use serde::Serialize;

use super::control::Control;
use super::people::{self, PersonJson};
use super::tournament;
use crate::room::{Overview, Survey};

#[derive(Debug, Serialize)]
pub(super) struct HostView<'a> {
    warnings: &'a [Text],
    people: Vec<PersonJson<'a>>,
    tables: Vec<TableJson<'a>>,
    tournament: Option<TournamentView<'a>>,
    tournament_controls: Vec<Control>,
    chat: Vec<(&'a Name, &'a Text)>,
    switches: [Switch; 3],
    refused_names: Vec<(&'a Name, Control)>,
    banned_addresses: Vec<(IpAddr, Control)>,
    free_absent_names: Control,
}

#[derive(Debug, Serialize)]
struct TableJson<'a> {
    id: TableId,
    title: String,
    players: Vec<&'a Name>,
    close: Control,
}

#[derive(Debug, Serialize)]
struct Switch {
    label: &'static str,
    is_on: bool,
    flip: Order,
}

impl<'a> HostView<'a> {
    pub(super) fn of(room: &'a Overview) -> Self {
        let report = room.tournament.as_ref();
        let tournament = report.map(|report| TournamentView::of(report, &[]));
        let switch = |label, is_on: bool, order: fn(bool) -> Order| Switch {
            label,
            is_on,
            flip: order(!is_on),
        };
        let allow = |name: &'a Name| (name, Control::new("Allow", Order::AllowName(name.clone())));
        let unban = |&address: &IpAddr| {
            (address, Control::new("Lift the ban", Order::BanAddress { address, banned: false }))
        };
        let said = |(speaker, text): &'a (PlayerId, Text)| {
            Some((&room.people.iter().find(|it| it.player.id == *speaker)?.player.name, text))
        };
        Self {
            chat: room.chat.iter().filter_map(said).collect(),
            warnings: &room.warnings,
            people: people::list(room, tournament.as_ref()),
            tables: room.tables.iter().map(TableJson::of).collect(),
            tournament: tournament.map(TournamentView::in_brief),
            tournament_controls: report.map(tournament::controls).unwrap_or_default(),
            switches: [
                switch("Chat", room.has_chat, Order::AllowChat),
                switch("New names", room.takes_new_names, Order::AllowNewNames),
                switch("Word filter", room.filters_words, Order::FilterWords),
            ],
            refused_names: room.refused_names.iter().map(allow).collect(),
            banned_addresses: room.banned_addresses.iter().map(unban).collect(),
            free_absent_names: Control::new("Free all these names", Order::ReleaseAllOffline),
        }
    }
}

impl<'a> TableJson<'a> {
    fn of(Survey { table, .. }: &'a Survey) -> Self {
        let (title, players) =
            (people::title(table), Vec::from_iter(table.players().map(|it| &it.name)));
        let close = Control::new("Close", Order::CloseTable(table.code));
        let close = match table.is_in_a_tournament() {
            true => {
                close.noting(&format!("{title} is the tournament's, so its game starts again."))
            }
            false => close.noting(&format!("Everyone at {title} goes back to the lobby.")),
        };
        Self { id: table.id, title, players, close }
    }
}
