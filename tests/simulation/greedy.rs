//! Greedy Pig: what a simulated player does in it, and the stored games that all is judged by.

use std::collections::BTreeMap;

use parlor_protocol::{
    GreedyChoice, GreedyPhase, GreedyRequest, GreedyUpdate, PlayerId, RollId, Salt, Stance,
};
use parlor_rules::greedy::{Event, Game};
use rand::RngExt;
use rusqlite::Connection;

use crate::context::{Context, Fault};
use crate::rows::rows;
use crate::trace::{CoveragePoint, Trace};
use crate::workload::Phase;

/// Lists new games and steps in the order of their commits.
const JOURNAL: &str = "
    CREATE TEMP TABLE greedy_journal (game, after, json);
    CREATE TEMP TRIGGER started AFTER INSERT ON greedy_games BEGIN
        INSERT INTO greedy_journal VALUES (new.id, NULL, new.setup);
    END;
    CREATE TEMP TRIGGER stepped AFTER INSERT ON greedy_steps BEGIN
        INSERT INTO greedy_journal VALUES (new.game, new.after, new.events);
    END;";

pub(crate) struct StoredGames {
    games: BTreeMap<u32, History>,
    rows_read: i64,
}

struct History {
    /// The game before each event, and after the last.
    states: Vec<Game>,
    /// How many events someone has been told of.
    told: usize,
}

impl StoredGames {
    pub(crate) fn new(sql: &Connection) -> Self {
        sql.execute_batch(JOURNAL).expect("the journal fits the schema");
        Self { games: BTreeMap::new(), rows_read: 0 }
    }

    pub(crate) fn catch_up(&mut self, sql: &Connection, is_paused: bool, trace: &mut Trace) {
        let query = "SELECT * FROM greedy_journal WHERE rowid > ?1";
        for row in rows(sql, query, [self.rows_read]) {
            let (number, after, json): (u32, Option<u16>, String) = row;
            self.rows_read += 1;
            trace.note(format_args!("stored in Greedy Pig {number}: {after:?} {json}"));
            let Some(after) = after.map(usize::from) else {
                let game = Game::new(number, serde_json::from_str(&json).expect("it is a setup"));
                let earlier = self.games.insert(number, History { states: vec![game], told: 0 });
                assert!(earlier.is_none_or(|it| it.states.len() == 1), "a game was replaced");
                continue;
            };
            let history = self.games.get_mut(&number).expect("a game comes before its steps");
            assert!(after >= history.told, "a step that had been told of was replaced");
            history.states.truncate(after + 1);
            assert_eq!(history.states.len(), after + 1, "the stored steps have a gap");
            for event in serde_json::from_str::<Vec<Event>>(&json).expect("they are events") {
                history.push(event, is_paused);
            }
        }
    }

    /// What a player is told must have been stored first.
    pub(crate) fn check(&mut self, update: &GreedyUpdate, player: PlayerId, trace: &mut Trace) {
        let status = &update.status;
        self.confirm(status.roll, |game| {
            (game.roll(), game.phase, game.part(player)) == (status.roll, status.phase, update.own)
        });
        if let Some(proof) = &update.proof {
            assert!(proof.holds(status.commitment), "the dice do not follow from the promise");
            trace.count(CoveragePoint::FinishedGreedyPig);
        }
    }

    pub(crate) fn check_choice(&mut self, player: PlayerId, roll: RollId, choice: GreedyChoice) {
        self.confirm(roll, |game| {
            game.roll() == roll && game.part(player).is_some_and(|it| it.choice == Some(choice))
        });
    }

    /// A game that no one is in waits for ever.
    pub(crate) fn is_at_rest(&self) -> bool {
        let mut latest = self.games.values().filter_map(|history| history.states.last());
        latest.all(|game| game.is_over() || game.parts().all(|(_, part)| part.has_left))
    }

    fn confirm(&mut self, RollId(number, _): RollId, is_it: impl Fn(&Game) -> bool) {
        let history = self.games.get_mut(&number).expect("a game was seen before it was stored");
        let stored = history.states.iter().position(is_it).expect("it was seen, and not stored");
        history.told = history.told.max(stored);
    }
}

impl History {
    fn push(&mut self, event: Event, is_paused: bool) {
        let mut game = self.states[self.states.len() - 1].clone();
        if let Event::Chose(player, _) = event {
            assert!(game.undecided().any(|it| it == player), "a choice counted twice");
        }
        // A game from another day is played out whatever else is going on.
        let is_play = matches!(event, Event::Chose(..) | Event::Rolled(_) | Event::Revealed);
        assert!(!is_play || !is_paused || game.is_cut_short, "a pause let through {event:?}");
        game.apply(event);
        self.states.push(game);
    }
}

/// What a player who is at no table asks of a game that is under way.
pub(crate) fn next_request(
    update: &GreedyUpdate,
    phase: Phase,
    context: &mut Context,
) -> Option<GreedyRequest> {
    let Some(own) = update.own.filter(|it| !it.has_left && !update.is_away) else {
        return Some(GreedyRequest::Join(Some(Salt(context.rng.random()))));
    };
    let is_asked = update.status.phase == GreedyPhase::Asking
        && own.stance == Stance::Standing
        && own.choice.is_none();
    let stays = phase == Phase::Playing && !context.one_in(3);
    let choice = if stays { GreedyChoice::Stay } else { GreedyChoice::Bank };
    if phase == Phase::Playing && context.one_in(100) {
        return Some(GreedyRequest::Leave);
    }
    (is_asked || context.injects(Fault::RepeatedMove))
        .then_some(GreedyRequest::Choose { question: update.status.roll, choice })
}
