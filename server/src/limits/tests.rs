//! The longest message that these limits allow must fit in a frame.

use bytes::BytesMut;
use parlor_protocol::games::{GameSettings, pig, winner_stays};
use parlor_protocol::{
    Absence, Admission, Ask, BotFigures, Doing, EntrantState, Entry, Event, EventNumber,
    LadderPlace, LadderReport, Listing, Money, Name, OwnEntry, Page, Pairing, Parting, Percent,
    Place, Player, PlayerId, Question, QueueEvent, Reply, Rounds, Seat, Seats, Secret,
    ServerMessage, Table, TableCode, TableId, Tally, Target, Text, Token, TournamentGame,
    TournamentInfo, TournamentListing, TournamentPhase, TournamentReport, Update, Welcome, wire,
};
use parlor_rules::EVENTS_IN_A_STEP;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{
    ATTEMPTS_IN_A_CHART, ENTRANTS, EVENTS_ON_A_PAGE, LADDER_PLACES, PAGE, PARTING_LINES,
    TOURNAMENTS_ON_A_PAGE, WINNERS_LISTED,
};

#[track_caller]
fn assert_fits<T: Serialize + DeserializeOwned>(message: &T, limit: usize) {
    let mut frame = BytesMut::new();
    wire::put_frame(message, &mut frame);
    let body = &frame[4..];
    assert!(body.len() <= limit, "{} bytes", body.len());
    assert!(wire::decode::<T>(body).is_ok());
}

/// Text in which every character takes four bytes.
fn wide(characters: usize) -> String {
    "🎲".repeat(characters)
}

fn longest_player() -> Player {
    Player { id: PlayerId(u32::MAX), name: wide(Name::MAX_CHARS).parse().unwrap() }
}

fn longest_game() -> GameSettings {
    let computer = Some(pig::Strategy::Hold20);
    GameSettings::Pig(pig::Settings { target: Target::clamped(1000), computer, hints: false })
}

fn longest_code() -> TableCode {
    TableCode::spell(true, |_| 0)
}

#[test]
fn the_longest_update_fits() {
    let (seat, id) = (Seat::FIRST, EventNumber(u64::MAX));
    let events = vec![Event::SatDown { seat, player: longest_player() }; EVENTS_IN_A_STEP];
    let question = Question::Bet { bank: Some(Money::from_cents(u64::MAX)) };
    let asks = vec![Ask { seat, id, question, seconds_left: Some(u32::MAX) }; Seat::ALL.len()];
    let update = Update { after: id, events, asks, online: Seats::NONE };
    assert_fits(&ServerMessage::Update(update.into()), wire::MAX_TO_CLIENT);
}

#[test]
fn every_chosen_avatar_fits() {
    let chosen = (longest_player().id, parlor_protocol::Avatars::default().of(longest_player().id));
    let notice = parlor_protocol::Notice::Avatars(vec![chosen; super::AVATARS_KEPT]);
    assert_fits(&ServerMessage::Notice(notice), wire::MAX_TO_CLIENT);
}

#[test]
fn the_longest_page_of_tables_fits() {
    let listing = Listing {
        id: TableId(u32::MAX),
        code: longest_code(),
        game: longest_game(),
        players: vec![longest_player().name; Seat::ALL.len()],
        free_seats: 0,
        started: true,
        deserted: true,
        ids: vec![longest_player().id; Seat::ALL.len()],
    };
    let page = Page { items: vec![listing; PAGE], more: true };
    assert_fits(&ServerMessage::Reply(Reply::Tables(page)), wire::MAX_TO_CLIENT);
}

#[test]
fn the_longest_page_of_a_round_fits() {
    let (seat, target) = (Seat::FIRST, Target::MAX);
    let game = GameSettings::WinnerStays(winner_stays::Settings { target, hints: false });
    let mut start = Table::new(TableId(u32::MAX), longest_code(), game.into(), Default::default());
    while start.room_in_the_queue() > 0 {
        start.apply(&Event::Queue(QueueEvent::Joined { player: longest_player() })).unwrap();
    }
    let items = vec![Event::SatDown { seat, player: longest_player() }; EVENTS_ON_A_PAGE];
    let reply = Reply::Round { start: Box::new(start), events: Page { items, more: true } };
    // The rest of the frame is left for a table with everyone seated.
    assert_fits(&ServerMessage::Reply(reply), wire::MAX_TO_CLIENT - 4096);
}

#[test]
fn the_largest_tournament_fits() {
    let (games, doing) =
        (Tally { wins: 999, ties: 1, losses: 999 }, Doing::Playing(longest_code()));
    let (player, rank, margin) = (longest_player(), u16::MAX, i32::MIN);
    let place = Place {
        rank,
        points: u16::MAX,
        games,
        opponents: u16::MAX,
        margin,
        doing,
        scored: u32::MAX,
        byes: u16::MAX,
        missed: u16::MAX,
        streak: u16::MAX,
        last_forfeit: Some(Absence::Away),
        ..Place::of(player)
    };
    let (game, rounds) = (TournamentGame::Pig(Target::MAX), Rounds::MAX);
    let (number, opened_at, phase) = (u32::MAX, Some(i64::MAX), TournamentPhase::Playing);
    let (player, awaited) =
        (longest_player(), EntrantState::Awaited { why: Absence::Offline, seconds: u32::MAX });
    let pairing = Pairing { players: vec![(player.id, awaited); 2], table: Some(longest_code()) };
    let report = TournamentReport {
        info: TournamentInfo { number, opened_at, game, rounds, round: 20, phase },
        places: vec![place; ENTRANTS],
        newcomers: Vec::new(),
        removed: Vec::new(),
        pairings: vec![pairing; ENTRANTS],
        interval: None,
    };
    let winners = Page { items: vec![player.name; WINNERS_LISTED], more: true };
    let listing = TournamentListing { info: report.info, entrants: u16::MAX, winners };
    let page = Page { items: vec![listing; TOURNAMENTS_ON_A_PAGE], more: true };
    assert_fits(&ServerMessage::Tournament(report.into()), wire::MAX_TO_CLIENT);
    assert_fits(&ServerMessage::Reply(Reply::Tournaments(page)), wire::MAX_TO_CLIENT);
}

#[test]
fn the_longest_ladder_fits() {
    let (chance, most) = (Percent(0.5), u32::MAX);
    let figures = BotFigures {
        against_others: chance,
        against_perfect: chance,
        distance: chance,
        against_hold10: chance,
        against_hold20: chance,
        beats_hold20: true,
    };
    let place = LadderPlace { rank: most, player: longest_player(), figures, attempts: most };
    let own = OwnEntry {
        earlier_rank: Some(most),
        against: vec![chance; LADDER_PLACES],
        attempts: vec![chance; ATTEMPTS_IN_A_CHART],
        worst: vec![Text::lossy(&wide(Text::MAX_CHARS)); 3],
    };
    let report = LadderReport {
        is_closed: false,
        places: vec![place; LADDER_PLACES],
        landmarks: vec![(pig::Strategy::Perfect, chance); 3],
        own: Some(own),
    };
    assert_fits(&ServerMessage::Reply(Reply::Ladder(report.into())), wire::MAX_TO_CLIENT);
}

#[test]
fn the_longest_welcome_fits() {
    let line = Text::lossy(&wide(Text::MAX_CHARS));
    let last_result_and_story = vec![line.clone(); 1 + PARTING_LINES];
    let missed = Some(Parting { table: longest_code(), lines: last_result_and_story });
    let seat = Some(longest_code());
    let welcome =
        Welcome { you: longest_player(), room: line, is_host: true, seat, missed, saves: true };
    assert_fits(&Admission::Ok(welcome), wire::MAX_TO_CLIENT);
}

#[test]
fn the_longest_entry_fits() {
    let (token, name) = (Token([0; 32]), longest_player().name);
    let secret = Some(Secret::from(wide(10_000)));
    let entry = Entry {
        token,
        name,
        password: secret.clone(),
        pin: secret,
        host_key: Some(token),
        run: u64::MAX,
        intent: parlor_protocol::Intent::Reconnect,
    };
    assert_fits(&entry, wire::MAX_TO_SERVER);
}
