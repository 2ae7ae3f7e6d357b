//! What must hold after every action of random play, in every game.

use bytes::BytesMut;
use parlor_protocol::games::{Game, GameEvent, craps, twentyone};
use parlor_protocol::{BySeat, Event, Question, Refusal, Seat, Stage, Table, Verdict, wire};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::random_play::{Turn, histories, ruling};
use crate::play::action::Action;
use crate::play::step::Position;

fn over_the_wire<T: Serialize + DeserializeOwned>(message: &T) -> T {
    let mut frame = BytesMut::new();
    wire::put_frame(message, &mut frame);
    wire::decode(&frame[4..]).unwrap()
}

/// The moves that were accepted, each with the rest of its table's history from that turn on.
fn accepted_moves(history: &[Turn]) -> impl Iterator<Item = (Seat, &[Turn])> {
    history.iter().enumerate().filter_map(|(index, turn)| match turn.action {
        Action::Move(seat, _) if turn.result.is_ok() => Some((seat, &history[index..])),
        _ => None,
    })
}

/// A seat's money in cents, worked out from the events alone.
#[derive(Clone, Copy, Debug, Default)]
struct Account {
    balance: i64,
    in_play: Option<i64>,
}

fn book(accounts: &mut BySeat<Account>, event: &Event) {
    use GameEvent::{Craps, TwentyOne};
    match *event {
        Event::Play(TwentyOne(twentyone::Event::BoughtIn { seat, money })) => {
            accounts[seat].balance += money.gained().cents();
        }
        Event::Play(
            TwentyOne(twentyone::Event::Bet { seat, bet }) | Craps(craps::Event::Bet { seat, bet }),
        ) => assert_eq!(accounts[seat].in_play.replace(bet.gained().cents()), None),
        Event::Play(
            TwentyOne(twentyone::Event::Settled { seat, verdict, .. })
            | Craps(craps::Event::Settled { seat, verdict, .. }),
        ) => {
            let bet = accounts[seat].in_play.take().expect("only a placed bet is settled");
            accounts[seat].balance += match verdict {
                Verdict::Win => bet,
                Verdict::Tie => 0,
                Verdict::Loss => -bet,
            };
        }
        Event::RoundEnded { .. } => {
            assert_eq!(Seat::ALL.map(|seat| accounts[seat].in_play), [None; 4]);
        }
        Event::Vacated { seat } => assert_eq!(std::mem::take(&mut accounts[seat]).in_play, None),
        _ => {}
    }
}

fn balance(table: &Table, seat: Seat) -> Option<i64> {
    match &table.game {
        Game::TwentyOne(game) => Some(game.players[seat].as_ref()?.bank.cents().cast_signed()),
        Game::Craps(game) => Some(game.players[seat]?.net.cents()),
        _ => None,
    }
}

#[test]
fn money_is_conserved_and_every_bet_is_settled_once() {
    // A match hands out new banks, and has a test of its own.
    let is_a_match = |history: &Vec<Turn>| matches!(history[0].before.table.game, Game::Match(_));
    for history in histories().filter(|history| !is_a_match(history)) {
        let mut accounts = BySeat::default();
        for turn in history {
            turn.events().iter().for_each(|event| book(&mut accounts, event));
            for seat in Seat::ALL {
                assert_eq!(balance(&turn.after.table, seat).unwrap_or(0), accounts[seat].balance);
            }
        }
    }
}

#[test]
fn a_move_is_stale_ever_after_it_was_made() {
    for history in histories() {
        for (_, rest) in accepted_moves(&history) {
            for later in rest {
                assert_eq!(ruling(&later.after, &rest[0].action), Err(Refusal::Stale));
            }
        }
    }
}

#[test]
fn one_seats_answer_leaves_the_others_questions_open() {
    for history in histories() {
        for (mover, rest) in accepted_moves(&history) {
            let (before, after) = (&rest[0].before.table, &rest[0].after.table);
            for seat in Seat::ALL.into_iter().filter(|&seat| seat != mover) {
                match before.question(seat) {
                    None => {}
                    Some(Question::Rematch) if after.stage == Stage::Closed => {}
                    Some(_) => assert_eq!(after.asked_at[seat], before.asked_at[seat]),
                }
            }
        }
    }
}

#[test]
fn a_refusal_changes_nothing_and_is_never_a_fault() {
    let refused: Vec<_> = histories().flatten().filter(|turn| turn.result.is_err()).collect();
    assert!(refused.len() > 100);
    for turn in refused {
        assert_ne!(turn.result, Err(Refusal::Fault), "{:?} at {:?}", turn.action, turn.before);
        assert_eq!(turn.after, turn.before);
    }
}

#[test]
fn a_late_snapshot_and_the_events_since_give_the_servers_table() {
    for visit in histories().collect::<Vec<_>>().iter().flat_map(|history| history.chunks(7)) {
        let mut view = over_the_wire(&visit[0].before.table);
        for turn in visit {
            turn.events().iter().for_each(|event| view.apply(&over_the_wire(event)).unwrap());
            assert_eq!(view, turn.after.table);
        }
    }
}

#[test]
fn a_started_table_asks_someone_something_until_it_closes() {
    for Turn { after: Position { table, .. }, .. } in histories().flatten() {
        let asking = Seat::ALL.into_iter().any(|seat| table.question(seat).is_some());
        assert_eq!(asking, !(table.awaits_players() || table.stage == Stage::Closed), "{table:?}");
    }
}
