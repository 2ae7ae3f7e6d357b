//! Where each person is, whether they need the host, and what the host can do about them.

use std::net::IpAddr;
use std::time::Duration;

use parlor_protocol::{Name, Order, PlayerId, Table, Text, TournamentPhase};
use parlor_view::{Control, TournamentView, short_title};
use serde::Serialize;
use ts_rs::TS;

use crate::limits::STUCK_AFTER;
use crate::room::{Overview, Person, Survey, short_list};

#[derive(Debug, Serialize, TS)]
#[ts(rename = "Person")]
pub(super) struct PersonJson<'a> {
    id: PlayerId,
    name: &'a Name,
    /// Who they are on the class list.
    student: Option<&'a Text>,
    /// There is a class list, and they should be on it.
    needs_a_link: bool,
    state: State,
    place: String,
    /// Why the host may want to walk over.
    trouble: Option<String>,
    tags: Vec<&'static str>,
    controls: Vec<Control>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(rename = "PersonState")]
enum State {
    Here,
    Stuck,
    /// Not connected, though a game or a tournament expects them.
    Offline,
    Absent,
}

/// In order of their names, so that no one moves just as the host goes to press them.
pub(super) fn list<'a>(
    room: &'a Overview,
    tournament: Option<&TournamentView>,
) -> Vec<PersonJson<'a>> {
    let mut people: Vec<_> = room.people.iter().map(|it| describe(it, room, tournament)).collect();
    people.sort_by_cached_key(|person| person.name.folded());
    people
}

/// A private table's code is left out, since the host's screen may be on the projector.
pub(super) fn title(table: &Table) -> String {
    let code = if table.settings.private { "private" } else { table.code.as_str() };
    format!("{} · {code}", short_title(table.settings.game))
}

fn describe<'a>(
    person: &'a Person,
    room: &'a Overview,
    tournament: Option<&TournamentView>,
) -> PersonJson<'a> {
    let (id, name, is_online) = (person.player.id, &person.player.name, person.address.is_some());
    let own = room.tables.iter().find(|it| it.table.has_place_for(id));
    let watched = || room.tables.iter().find(|it| it.company.contains(&id));
    let is_at_greedy = room.greedy.as_ref().is_some_and(|scene| scene.is_played_by(id));
    let place = match own.or_else(watched).map(|it| &it.table) {
        Some(table) if table.seat_of(id).is_some() => title(table),
        Some(table) if table.has_place_for(id) => format!("In the queue at {}", title(table)),
        Some(table) => format!("Watching {}", title(table)),
        None if is_at_greedy => "Greedy Pig".to_owned(),
        None if is_online => "In the lobby".to_owned(),
        None => String::new(),
    };
    let entry = Entry::of(id, room);
    let mut awaited = tournament.iter().flat_map(|it| &it.wait.awaited);
    let trouble = match awaited.find(|it| it.name == name.as_str()) {
        Some(it) => Some(format!("{} s left: {}", it.seconds, it.why)),
        None if is_online => own.and_then(|table| trouble_at(table, id)),
        None => (own.is_some() || is_at_greedy || entry == Entry::In).then(|| "Offline".to_owned()),
    };
    let state = match (is_online, trouble.is_some()) {
        (true, false) => State::Here,
        (true, true) => State::Stuck,
        (false, true) => State::Offline,
        (false, false) => State::Absent,
    };
    let is_signing_up = tournament.is_some_and(|it| it.phase == TournamentPhase::SigningUp);
    let tags = [
        (person.is_host, "host"),
        (person.is_banned, "banned"),
        (person.is_muted, "muted"),
        (person.is_released, "name freed"),
        (is_signing_up && is_online && !person.is_host && entry == Entry::None, "not signed up"),
        (entry == Entry::Removed, "taken out"),
    ];
    let tags = tags.into_iter().filter_map(|(holds, tag)| holds.then_some(tag)).collect();
    let listed = room.class_list.iter().find(|it| it.player.as_ref().is_some_and(|it| it.id == id));
    let student = listed.map(|it| &it.student.name);
    let needs_a_link =
        student.is_none() && !room.class_list.is_empty() && !person.has_hosted && !name.is_bot();
    let controls = controls(person, entry, student.is_some(), room);
    PersonJson { id, name, student, needs_a_link, state, place, trouble, tags, controls }
}

fn trouble_at(Survey { table, quiet_for, .. }: &Survey, player: PlayerId) -> Option<String> {
    let seat = table.seat_of(player)?;
    let waited = roughly(*quiet_for);
    match table.question(seat) {
        _ if table.is_away(seat) => Some("Away: their time ran out twice".to_owned()),
        _ if *quiet_for < STUCK_AFTER => None,
        Some(_) => Some(format!("No answer for {waited}")),
        None => table.awaits_players().then(|| format!("Waiting for players for {waited}")),
    }
}

fn roughly(time: Duration) -> String {
    match time.as_secs() {
        seconds @ ..120 => format!("{} s", seconds / 10 * 10),
        seconds => format!("{} min", seconds / 60),
    }
}

/// Someone's part in a tournament that is not over.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Entry {
    None,
    In,
    Removed,
}

impl Entry {
    fn of(player: PlayerId, room: &Overview) -> Self {
        match room.tournament.as_ref().filter(|it| it.info.phase != TournamentPhase::Finished) {
            Some(report) if report.removed.contains(&player) => Self::Removed,
            Some(report) if report.entrants().any(|it| it.id == player) => Self::In,
            _ => Self::None,
        }
    }
}

/// The mildest first. The page itself adds those that need a second name.
fn controls(person: &Person, entry: Entry, is_linked: bool, room: &Overview) -> Vec<Control> {
    let &Person { ref player, address, is_muted, is_banned, is_released, is_host, .. } = person;
    if is_host {
        return Vec::new();
    }
    let name = || player.name.clone();
    let has_a_seat = room.tables.iter().any(|it| it.table.has_place_for(player.id));
    let when = |applies: bool, order| Control::of(order).filter(|_| applies);
    let controls = [
        Control::of(Order::Mute { name: name(), muted: !is_muted }),
        when(is_linked, Order::Unlink(name())),
        when(person.has_a_pin_or_code, Order::ResetPin(name())),
        when(entry == Entry::In, Order::RemoveEntrant { name: name(), removed: true }),
        when(
            entry == Entry::Removed && !is_banned,
            Order::RemoveEntrant { name: name(), removed: false },
        ),
        when(address.is_some() || has_a_seat, Order::Kick(name())),
        when(address.is_none() && !is_released && !is_banned, Order::Release(name())),
        Control::of(Order::Ban { name: name(), banned: !is_banned }),
        address.and_then(|address| ban_address(address, room)),
        Control::of(Order::Forget(name())),
    ];
    controls.into_iter().flatten().collect()
}

fn ban_address(address: IpAddr, room: &Overview) -> Option<Control> {
    let there = room.people.iter().filter(|it| it.address == Some(address) && !it.is_host);
    let sentence =
        format!("This hits: {}.", short_list(Vec::from_iter(there).iter().map(|it| &it.player)));
    Some(Control::of(Order::BanAddress { address, banned: true })?.noting(&sentence))
}
