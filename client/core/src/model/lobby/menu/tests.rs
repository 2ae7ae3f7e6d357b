use parlor_view::TableFollower;

use super::*;
use crate::model::fixtures::{code, craps_table, listing, party_of};

fn started_with(destination: Option<Destination>) -> (Lobby, Party, Output) {
    let startup = Startup { command: destination.map(RoomCommand::Go), ..Startup::default() };
    (Lobby::new(&startup), party_of(&["Ann"]), Output::default())
}

fn full(spelled: &str) -> LobbyInput {
    LobbyInput::Refused(Request::Join(code(spelled)), Refusal::TableFull { code: code(spelled) })
}

#[test]
fn quick_play_tries_the_fullest_table_then_the_next_and_then_opens_one() {
    let (mut lobby, party, mut out) = started_with(Some(Destination::Quick));
    let tables = [listing(1, "CCCC", 3), listing(2, "DDDD", 1), listing(3, "FFFF", 0)];
    for spelled in ["DDDD", "CCCC"] {
        assert_eq!(lobby.advance(None, &party, &tables, &mut out), Step::RefreshLobby);
        lobby.advance(None, &party, &tables, &mut out);
        assert_eq!(out.requests(), [(0, Request::Join(code(spelled)))]);
        lobby.update(full(spelled), party.keyboard(), &mut out);
    }
    (0..3).for_each(|_| _ = lobby.advance(None, &party, &tables, &mut out));
    assert!(matches!(out.requests()[..], [(0, Request::Open(_))]));
}

#[test]
fn a_refused_code_is_asked_again_unless_it_was_the_command() {
    let (mut lobby, party, mut out) = started_with(None);
    lobby.update(LobbyInput::Choose(LobbyChoice::Code(code("KQ7M"))), party.keyboard(), &mut out);
    lobby.advance(None, &party, &[], &mut out);
    lobby.update(full("KQ7M"), party.keyboard(), &mut out);
    assert_eq!((lobby.dialog(), out.has_exited()), (Some(Dialog::Code), false));

    let (mut lobby, party, mut out) = started_with(Some(Destination::Join(code("KQ7M"))));
    lobby.advance(None, &party, &[], &mut out);
    lobby.update(full("KQ7M"), party.keyboard(), &mut out);
    assert!(out.failure().contains("is full"));
}

#[test]
fn someone_with_a_seat_is_asked_only_if_the_command_is_for_another_table() {
    let asked = |destination| {
        let (mut lobby, party, mut out) = started_with(Some(destination));
        let table = TableFollower::new(craps_table(&["Ann"])).view(&party.viewer());
        lobby.advance(Some(&table), &party, &[], &mut out);
        lobby.dialog()
    };
    assert_eq!(asked(Destination::Join(code("KQ7M"))), None);
    assert_eq!(asked(Destination::Open(TableOptions::new(GameKind::Craps))), None);
    let other_game = Destination::Open(TableOptions::new(GameKind::Pig));
    assert_eq!(asked(other_game), Some(Dialog::Resume(code("KQ7M"))));
}

#[test]
fn a_target_that_cannot_be_played_is_asked_again() {
    let with_hints = TableOptions::new(GameKind::Pig).with(Setting::Hints(true));
    let (mut lobby, party, mut out) = started_with(Some(Destination::Open(with_hints)));
    lobby.advance(None, &party, &[], &mut out);
    for (target, dialog) in [("201", Some(Dialog::Target)), ("200", None)] {
        let choice = LobbyChoice::Target(target.parse().unwrap());
        lobby.update(LobbyInput::Choose(choice), party.keyboard(), &mut out);
        assert_eq!(lobby.dialog(), dialog);
    }
}

#[test]
fn a_question_about_a_new_table_gives_way_to_being_seated() {
    for game in [GameKind::Pig, GameKind::TwentyOne] {
        let (mut lobby, party, mut out) = started_with(None);
        let solo = Keyboard { solo: true, ..party.keyboard() };
        lobby.update(LobbyInput::Choose(LobbyChoice::Game(game)), solo, &mut out);
        if game == GameKind::Pig {
            lobby.advance(None, &party, &[], &mut out);
        }
        assert!(matches!(lobby.dialog(), Some(Dialog::Target | Dialog::Players)));
        lobby.update(LobbyInput::Arrived(code("KQ7M")), party.keyboard(), &mut out);
        assert_eq!((lobby.dialog(), lobby.leaves_table_in_view()), (None, true));
    }
}
