use std::future::{Pending, pending};

use mdns_sd::ServiceInfo;

use super::*;

/// A search that has no socket, and whose questions are never answered.
fn offline() -> Search<Pending<Option<FoundRoom>>> {
    let (asking, tried) = Default::default();
    Search { browser: None, asking, tried, ask: |_| pending() }
}

fn announcement(room: &str, key: &str, port: u16) -> ResolvedService {
    let facts = [("room", room), ("key", key)];
    let record = ServiceInfo::new(MDNS_SERVICE, "x", "x.local.", "192.0.2.1", port, &facts[..]);
    record.expect("the record is well formed").as_resolved_service()
}

#[test]
fn an_announced_name_is_cut_short_and_cannot_act_on_a_terminal() {
    let room = format!("\x1b\n\u{202e}{}", "a".repeat(200));
    let listed = offline().follow(&announcement(&room, &"ab".repeat(32), 9)).unwrap().to_string();
    let (name, rest) = listed.split_once(" (abab-abab)  ").unwrap();
    assert_eq!(name.trim_start(), "a".repeat(name.trim_start().len()));
    assert!(name.len() == 40 && !name.contains('\n') && rest.contains("does not answer"));
}

#[test]
fn an_announcement_with_no_key_is_not_listed() {
    assert_eq!(offline().follow(&announcement("Maths", "nonsense", 9)), None);
}

#[test]
fn a_flood_of_announcements_starts_only_so_many_connections() {
    let (mut search, key) = (offline(), "ab".repeat(32));
    let listed = (1..1000).filter_map(|port| search.follow(&announcement("Maths", &key, port)));
    assert!(listed.count() <= MOST_ADDRESSES);
    assert_eq!(search.asking.len(), MOST_ADDRESSES);
}
