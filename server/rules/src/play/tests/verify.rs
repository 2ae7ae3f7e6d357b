use parlor_protocol::games::{GameEvent, pig};
use parlor_protocol::{Die, Event, Fault, Record, Salt, Seat, Seed};

use super::random_play::histories_with;
use crate::play::verify::verify;

/// Every round that was finished in random play.
fn records() -> Vec<Record> {
    let mut records = Vec::new();
    for history in histories_with(0) {
        let (mut table, mut open) = (history[0].before.table.clone(), None);
        for event in history.iter().flat_map(|turn| turn.events()) {
            if let Event::RoundBegan { .. } = event {
                open = Some(Record { start: table.clone(), events: Vec::new() });
            }
            open.iter_mut().for_each(|record| record.events.push(event.clone()));
            records.extend(open.take_if(|_| matches!(event, Event::RoundEnded { .. })));
            table.apply(event).unwrap();
        }
    }
    records
}

fn first_fault(record: &Record) -> (usize, Fault) {
    let flaw = verify(record).unwrap_err();
    ((flaw.at.0 - record.number(0).0) as usize, flaw.fault)
}

#[test]
fn whatever_a_table_plays_verifies() {
    let records = records();
    assert!(records.len() > 200, "only {} rounds", records.len());
    records.iter().for_each(|record| assert_eq!(verify(record), Ok(()), "{record:#?}"));
}

#[test]
fn no_draw_or_result_can_be_left_out_or_doubled() {
    // A game that someone walks out of may well have had one roll more or less.
    let stayed = |record: &Record| !record.events.iter().any(|it| matches!(it, Event::Left { .. }));
    for record in records().into_iter().filter(stayed).step_by(4) {
        let (start, mut table) = (record.start.clone(), record.start.clone());
        for (index, event) in record.events.iter().enumerate() {
            let decides =
                matches!(event, &Event::Play(play) if !table.game.outcomes(play).is_empty());
            if decides || event.draws().next().is_some() {
                let (before, after) = (&record.events[..index], &record.events[index + 1..]);
                for times in [0, 2] {
                    let events = [before, &vec![event.clone(); times], after].concat();
                    let forged = Record { start: start.clone(), events };
                    // At Pig, one roll less or more may leave the same dice, and so a true game.
                    let is_a_choice = table.game.pig().is_some() && !decides;
                    assert!(
                        (is_a_choice && forged.check_draws().is_ok()) || verify(&forged).is_err(),
                        "{event:?} {times} times in {record:#?}"
                    );
                }
            }
            table.apply(event).unwrap();
        }
    }
}

#[test]
fn the_first_wrong_thing_is_named() {
    let is_roll =
        |event: &Event| matches!(event, Event::Play(GameEvent::Pig(pig::Event::Rolled { .. })));
    let won_fairly = |record: &Record| {
        let winning = &record.events[record.events.len() - 2];
        matches!(winning, Event::Play(GameEvent::Pig(pig::Event::Won { forfeit: false, .. })))
    };
    let record = records().into_iter().find(won_fairly).unwrap();
    let (roll, end) = (record.events.iter().position(is_roll).unwrap(), record.events.len() - 1);
    let with = |index: usize, event| {
        let mut forged = record.clone();
        forged.events[index] = event;
        first_fault(&forged)
    };
    let pig = |event| Event::Play(GameEvent::Pig(event));

    let (seat, due) = (Seat::FIRST, record.events[roll].draws().next().unwrap().value);
    let other_die = pig(pig::Event::Rolled { seat, die: Die::clamped(7 - due) });
    assert_eq!(with(roll, other_die), (roll, Fault::OtherDraw { shown: 7 - due, due }));
    assert_eq!(with(end, Event::RoundEnded { seed: Seed([1; 32]) }), (end, Fault::OtherSeed));
    assert_eq!(with(end, Event::Closed), (end, Fault::NoSeed));
    assert_eq!(with(0, Event::Started), (0, Fault::NoCommitment));
    let forfeit = pig(pig::Event::Won { seat, forfeit: true });
    assert_eq!(with(end - 1, forfeit), (end - 1, Fault::AgainstTheRules));
    assert_eq!(
        with(roll, Event::Salted { seat, salt: Salt([1; 32]) }),
        (roll, Fault::AgainstTheRules)
    );
}
