//! No released version lacks much, so most of these tests make up one that does.

use std::borrow::Cow;

use super::scan::Vocabulary;
use super::{Gated, Version};
use crate::games::GameKind;
use crate::*;

/// It has no Craps, and lacks the last variant or two of several other enums.
const OLD: Version = Version(Some(&Vocabulary(&[
    ("GameSettings", 2),
    ("GameEvent", 2),
    ("Game", 2),
    ("Event", 13),
    ("Notice", 7),
    ("Goodbye", 4),
    ("Refusal", 26),
    ("Request", 21),
])));

fn code() -> TableCode {
    "KQ7M".parse().unwrap()
}

fn table(kind: GameKind) -> Table {
    Table::new(TableId(1), code(), kind.usual_settings().into(), Terms::default())
}

/// A page of tables with ids that count down to 1.
fn tables(games: &[GameKind], more: bool) -> Page<Listing> {
    let listing = |(id, &kind): (u32, &GameKind)| Listing {
        id: TableId(id),
        code: code(),
        game: kind.usual_settings(),
        players: Vec::new(),
        free_seats: 1,
        started: false,
        deserted: false,
    };
    Page { items: (1..=games.len() as u32).rev().zip(games).map(listing).collect(), more }
}

/// What the old client is sent. Whatever that is, it must be able to decode it.
#[track_caller]
fn sent(message: ServerMessage) -> ServerMessage {
    let Gated::Send(sent) = OLD.to_client(&message) else { panic!("{message:?} is not sent") };
    assert!(OLD.knows(&*sent), "{sent:?}");
    sent.into_owned()
}

#[track_caller]
fn refusal_for(reply: Reply) -> String {
    match sent(ServerMessage::Reply(reply)) {
        ServerMessage::Reply(Reply::Refused(refusal)) => refusal.to_string(),
        other => panic!("{other:?} is no refusal"),
    }
}

#[test]
fn what_a_client_knows_passes_without_a_copy() {
    let pig = ServerMessage::Reply(Reply::Tables(tables(&[GameKind::Pig], false)));
    assert!(matches!(OLD.to_client(&pig), Gated::Send(Cow::Borrowed(_))));
    let craps = ServerMessage::Reply(Reply::Tables(tables(&[GameKind::Craps], false)));
    assert!(matches!(Version::CURRENT.to_client(&craps), Gated::Send(Cow::Borrowed(_))));
}

#[test]
fn a_list_comes_without_the_items_that_cannot_be_decoded() {
    let mut page = tables(&[GameKind::Pig, GameKind::Craps, GameKind::TwentyOne], true);
    let gated = sent(ServerMessage::Reply(Reply::Tables(page.clone())));
    page.items.remove(1);
    assert_eq!(gated, ServerMessage::Reply(Reply::Tables(page)));
}

#[test]
fn a_page_that_would_be_empty_gives_way_to_the_next() {
    let skip = |games, more| OLD.skip_page(&Reply::Tables(tables(games, more)));
    let next = Request::Tables { before: Some(TableId(1)) };
    assert_eq!(skip(&[GameKind::Craps, GameKind::Craps], true), Some(next));
    assert_eq!(skip(&[GameKind::Craps, GameKind::Craps], false), None);
    assert_eq!(skip(&[GameKind::Pig, GameKind::Craps], true), None);
}

#[test]
fn a_new_notice_comes_in_words_or_not_at_all() {
    let from = "Ann".parse().unwrap();
    let invitation =
        Notice::Invitation { from, code: code(), game: GameKind::Craps.usual_settings() };
    let ServerMessage::Notice(words) = sent(ServerMessage::Notice(invitation)) else { panic!() };
    assert!(words.to_string().contains("Ann invites you to Craps, at table KQ7M. To play it, up"));
    let news = ServerMessage::Notice(Notice::Tournament(Text::lossy("It is over.")));
    assert_eq!(OLD.to_client(&news), Gated::Skip);
}

#[test]
fn the_first_version_is_still_told_what_to_type_for_a_tournament() {
    let open = ServerMessage::Notice(Notice::TournamentOpen(Text::lossy("Pig to 50")));
    let words = Notice::Tournament(Text::lossy("Pig to 50. To take part: /tournament join"));
    let expected = Gated::Send(Cow::Owned(ServerMessage::Notice(words)));
    assert_eq!(Version::numbered(1).to_client(&open), expected);
}

#[test]
fn a_new_refusal_or_goodbye_keeps_its_words() {
    assert!(refusal_for(Reply::Refused(Refusal::Muted)).ends_with(&Refusal::Muted.to_string()));
    let refused = OLD.refusal(Refusal::Banned);
    assert!(OLD.knows(&refused) && refused.to_string().ends_with(&Refusal::Banned.to_string()));
    let ServerMessage::Goodbye(why) = sent(ServerMessage::Goodbye(Goodbye::Banned)) else {
        panic!()
    };
    assert!(why.to_string().ends_with(&Goodbye::Banned.to_string()));
}

#[test]
fn version_1_gets_only_the_figures_of_a_review() {
    let figures = Review { lines: vec![Text::lossy("Hi")], chances: vec![1], faces: Vec::new() };
    let explained = Box::new(view::explain_figures(figures.clone()));
    assert_eq!(
        Version::numbered(1).to_client(&ServerMessage::Reply(Reply::ExplainedReview(explained))),
        Gated::Send(Cow::Owned(ServerMessage::Reply(Reply::Review(figures))))
    );
}

#[test]
fn a_new_game_is_refused_with_what_to_do() {
    const ADVICE: &str = "Upgrade it, or play in a browser.";
    let events = Page { items: Vec::new(), more: false };
    let stored = Reply::Round { start: Box::new(table(GameKind::Craps)), events };
    assert!(refusal_for(stored).ends_with(ADVICE));
    assert!(OLD.check_table(&table(GameKind::Craps)).unwrap_err().to_string().ends_with(ADVICE));
    assert_eq!(OLD.check_table(&table(GameKind::Pig)), Ok(()));
    let open = Request::Open(GameKind::Craps.usual_settings().into());
    assert!(OLD.check_request(&open).unwrap_err().to_string().ends_with(ADVICE));
}

#[test]
fn a_new_event_at_a_known_table_ends_the_connection_with_what_to_do() {
    let events =
        vec![Event::Started, Event::Renamed { seat: Seat::FIRST, name: "A".parse().unwrap() }];
    let update = Update { after: EventNumber(1), events, asks: Vec::new(), online: Seats::NONE };
    let Gated::Close(why) = OLD.to_client(&ServerMessage::Update(update.into())) else { panic!() };
    assert!(OLD.knows(&why) && why.to_string().contains("Upgrade"));
}

#[test]
fn an_older_server_is_offered_and_sent_only_what_it_has() {
    assert_eq!(Vec::from_iter(OLD.games()), [GameKind::Pig, GameKind::TwentyOne]);
    assert_eq!(OLD.contests(), ["Pig", "Pig v computer", "TwentyOne"]);
    assert_eq!(OLD.to_server(&Request::SignUp(true)), Err(Refusal::Unsupported));
    assert_eq!(OLD.to_server(&Request::Tournament), Ok(()));
}

#[test]
fn only_released_versions_have_a_limited_vocabulary() {
    assert_ne!(Version::numbered(Version::NEWEST - 1), Version::CURRENT);
    assert_eq!([Version::NEWEST, u16::MAX].map(Version::numbered), [Version::CURRENT; 2]);
}
