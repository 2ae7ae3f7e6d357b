//! What the view offers is what the server accepts, for every viewer at every moment of random play.

use std::collections::BTreeSet;
use std::time::Duration;

use parlor_protocol::games::{GameSettings, pig};
use parlor_protocol::{
    Answer, Event, Move, Player, Record, Seat, Stage, Stake, Table, Target, Terms,
};
use parlor_view::{self, Narrate, Offer, TableFollower, TableView, how_to_play};

use super::random_play::{answers, games, history, ruling};
use super::story::{CAST, Story, pig, player, with_its_questions};
use crate::odds;
use crate::play::action::Action;
use crate::play::opener::{check_invite, check_regroup, check_remove};
use crate::play::step::Position;

/// A table between two actions, with the rounds that have been finished at it.
struct Moment<'a> {
    position: &'a Position,
    records: &'a [Record],
}

/// Calls `check` with what each person, seated or not, sees after each action at each kind of table.
fn for_every_view(mut check: impl FnMut(&Moment, &Player, &TableView)) {
    let reserved = ["Ann", "Ben"].map(|name| player(name).id).to_vec();
    let tournament = Terms { reserved, single_round: true, ..Terms::default() };
    let hinted = |target| {
        let target = Target::clamped(target);
        GameSettings::Pig(pig::Settings { target, computer: None, hints: true })
    };
    let ordinary = games().chain([hinted(20), hinted(1000)]).map(|game| (game, Terms::default()));
    for (game, terms) in ordinary.chain([(pig(20, None), tournament)]) {
        for seed in 0..4 {
            let mut story = Story::new(game, &[]).on_terms(terms.clone());
            let mut rounds_ended = 0;
            for turn in history(&mut story, seed) {
                let is_end = |event: &&Event| matches!(event, Event::RoundEnded { .. });
                rounds_ended += turn.events().iter().filter(is_end).count();
                let moment =
                    Moment { position: &turn.after, records: &story.records[..rounds_ended] };
                let follower = follow(&turn.after.table);
                for viewer in CAST.map(player) {
                    check(&moment, &viewer, &follower.view(&[viewer.id]));
                }
            }
        }
    }
}

fn follow(table: &Table) -> TableFollower {
    with_its_questions(TableFollower::new(table.clone()))
}

impl Moment<'_> {
    fn table(&self) -> &Table {
        &self.position.table
    }

    fn allows(&self, action: &Action) -> bool {
        ruling(self.position, action).is_ok()
    }

    fn allows_answer(&self, seat: Seat, answer: Answer) -> bool {
        let (table, question) = (self.table().code, self.table().asked_at[seat]);
        self.allows(&Action::Move(seat, Move { table, question, answer, salt: None }))
    }

    /// All that the server would let `viewer` do here, if they had been seated for `waited`.
    fn accepted(&self, viewer: &Player, waited: Duration) -> Vec<parlor_view::Action> {
        let table = self.table();
        let mut actions = vec![(parlor_view::Action::Hint, odds::hint(table, viewer.id).is_ok())];
        match table.seat_of(viewer.id) {
            // A tournament seats its own players, so no one has to be offered a seat.
            None if table.is_in_a_tournament() => {}
            None if table.has_place_for(viewer.id) => {}
            None => {
                let sit = Action::Sit(viewer.clone());
                actions.push((parlor_view::Action::Sit(table.code), self.allows(&sit)));
            }
            Some(seat) => {
                actions.extend([
                    (parlor_view::Action::Start, self.allows(&Action::Start { seat, waited })),
                    (parlor_view::Action::Rebuy(viewer.id), self.allows(&Action::Rebuy(seat))),
                    (parlor_view::Action::Invite, check_invite(table, seat).is_ok()),
                ]);
                let seated = CAST.map(|name| player(name).id);
                for id in seated.into_iter().filter(|&id| table.has_place_for(id)) {
                    actions.push((
                        parlor_view::Action::Remove(id),
                        check_remove(table, seat, id).is_ok(),
                    ));
                }
            }
        }
        let allowed = actions.into_iter().filter_map(|(action, is_ok)| is_ok.then_some(action));
        allowed.chain([parlor_view::Action::Leave]).collect()
    }
}

fn as_set(actions: impl IntoIterator<Item = parlor_view::Action>) -> BTreeSet<String> {
    actions.into_iter().map(|action| format!("{action:?}")).collect()
}

#[test]
fn the_actions_offered_are_the_actions_accepted() {
    let mut kinds_seen = BTreeSet::new();
    for_every_view(|moment, viewer, view| {
        // A closed table has no one left at it to ask anything.
        if moment.table().stage == Stage::Closed {
            return;
        }
        for seconds in [0, 29, 30] {
            let is_due = |offer: &&Offer| offer.after_seconds <= seconds;
            let offered = view.offers.iter().filter(is_due).map(|offer| offer.action);
            let offered =
                offered.filter(|action| !matches!(action, parlor_view::Action::Review(_)));
            let accepted = moment.accepted(viewer, Duration::from_secs(seconds));
            assert_eq!(as_set(offered), as_set(accepted), "{viewer} at {:?}", moment.table());
        }
        kinds_seen.extend(view.offers.iter().map(|offer| offer.button.legend()[..4].to_owned()));
    });
    let all = ["hint", "join", "leav", "rebu", "remo", "revi", "sit ", "star", "take"];
    assert_eq!(Vec::from_iter(kinds_seen), all, "random play must reach every kind of offer");
}

#[test]
fn every_game_that_is_offered_to_a_table_could_be_gone_on_to() {
    let mut offered = 0;
    for_every_view(|moment, viewer, view| {
        for offer in &view.together {
            let parlor_view::Action::Regroup { from, game } = offer.action else {
                panic!("{offer:?}")
            };
            assert_eq!((from, game.check()), (view.code, Ok(())));
            assert_eq!(check_regroup(moment.table(), viewer.id), Ok(()));
            offered += 1;
        }
    });
    assert!(offered > 100, "{offered}");
}

/// A review is of the player's stored play, so the server may also have one from an earlier table.
#[test]
fn a_review_is_offered_once_there_is_one_of_this_sitting() {
    let mut checked = BTreeSet::new();
    for_every_view(|Moment { position, records }, viewer, view| {
        let table = &position.table;
        let Some(seat) = table.seat_of(viewer.id) else { return };
        let is_offered =
            view.offers.iter().any(|it| it.action == parlor_view::Action::Review(viewer.id));
        let has_result = table.occupants[seat].as_ref().unwrap().last_outcome.is_some();
        assert!(has_result || !is_offered);
        // Reviews are slow, and one changes only as a round ends.
        let round = records.last().map(|record| record.start.last_event);
        let case = format!("{viewer} {} {round:?}", table.settings.game);
        if has_result && table.stage != Stage::Playing && checked.insert(case) {
            assert_eq!(
                odds::review(records, viewer.id).is_ok(),
                is_offered,
                "{viewer} at {table:?}"
            );
        }
    });
    assert!(checked.len() > 20);
}

#[test]
fn the_answers_offered_are_the_answers_accepted() {
    for_every_view(|moment, viewer, view| {
        let Some(seat) = moment.table().seat_of(viewer.id) else {
            return assert_eq!(view.question, None);
        };
        let choices = view.question.iter().flat_map(|it| &it.choices).map(|it| it.answer);
        let entry = view.question.as_ref().and_then(|it| it.amount.as_ref());
        let is_offered = |answer| match answer {
            Answer::Amount(stake) => {
                entry.is_some_and(|it| it.at_least <= Some(stake) && stake <= it.up_to)
            }
            _ => choices.clone().any(|choice| choice == answer),
        };
        let shown = entry.iter().flat_map(|it| it.presets.iter().chain([&it.suggested, &it.up_to]));
        let shown: Vec<_> = shown.copied().map(Answer::Amount).collect();
        assert!(shown.iter().copied().all(is_offered), "{entry:?}");
        let in_brief = entry.iter().map(|it| &it.in_brief);
        let labels = in_brief.flat_map(|it| it.presets.iter().chain([&it.suggested, &it.up_to]));
        assert_eq!(Vec::from_iter(labels.map(|it| Answer::Amount(it.parse().unwrap()))), shown);
        let too_much = entry.and_then(|it| Stake::try_from(it.up_to.money().cents() + 1).ok());
        let tried = answers().into_iter().chain(choices.clone()).chain(shown);
        for answer in tried.chain(too_much.map(Answer::Amount)) {
            let is_accepted = moment.allows_answer(seat, answer);
            assert_eq!(is_offered(answer), is_accepted, "{answer:?} at {:?}", moment.table());
        }
    });
}

/// The page shows these words too, and it has neither commands nor keys to type.
#[test]
fn nothing_that_a_table_says_speaks_of_commands_or_keys() {
    let mut said = BTreeSet::new();
    for_every_view(|moment, _, view| {
        said.extend(how_to_play(view.game).iter().map(ToString::to_string));
        said.extend(view.question.iter().map(|prompt| prompt.in_full.clone()));
        said.extend(view.status.iter().map(ToString::to_string).chain([view.warning.to_string()]));
        said.extend(view.how_it_starts.clone());
        if let Some(Record { start, events }) = moment.records.last() {
            said.extend(start.story(events).flatten());
        }
    });
    for rare in ["is skipped", "is away", "can start now"] {
        assert!(said.iter().any(|words| words.contains(rare)), "random play must reach {rare:?}");
    }
    let is_for_a_terminal =
        |words: &&String| ["/", "key", "Type"].iter().any(|it| words.contains(it));
    assert_eq!(said.iter().find(is_for_a_terminal), None);
}
