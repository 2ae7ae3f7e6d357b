//! Tables of every kind, at which people come, go and answer at random.

use std::time::Duration;

use parlor_protocol::games::pig::Strategy;
use parlor_protocol::games::twentyone::Dealing;
use parlor_protocol::games::{GameKind, GameSettings};
use parlor_protocol::{Answer, Departure, Event, Refusal, Seat, Stage, Stake, Target};
use parlor_view::{Form, Keyboard, Setting};
use rand::rngs::StdRng;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};

use super::story::{CAST, Story, a_match, pig, player, twentyone, winner_stays};
use crate::play::action::{Action, decide};
use crate::play::step::Position;

const TABLES_OF_EACH_KIND: u64 = 12;
const ACTIONS_AT_A_TABLE: usize = 100;

/// One action at a table, and what came of it.
pub(super) struct Turn {
    pub(super) before: Position,
    pub(super) action: Action,
    pub(super) result: Result<Vec<Event>, Refusal>,
    pub(super) after: Position,
}

impl Turn {
    pub(super) fn events(&self) -> &[Event] {
        self.result.as_deref().unwrap_or_default()
    }
}

/// The history of each table. The seeds are fixed, so a failure comes back on every run.
pub(super) fn histories() -> impl Iterator<Item = Vec<Turn>> {
    histories_with(40)
}

/// The same, where each table takes its first `listed` draws from a rehearsal's list.
pub(super) fn histories_with(listed: usize) -> impl Iterator<Item = Vec<Turn>> {
    (0..TABLES_OF_EACH_KIND).flat_map(move |seed| {
        games().map(move |game| history(&mut story(game, seed, listed), seed))
    })
}

/// Every game as its form first has it, and the settings that play differently.
pub(super) fn games() -> impl Iterator<Item = GameSettings> {
    let usual = |&game: &GameKind| {
        let mut form = Form::new(game, Keyboard::ONLINE);
        form.set(Setting::Target(Target::clamped(20)));
        form.options().settings(Keyboard::ONLINE).expect("a form is always complete")
    };
    GameKind::ALL.iter().map(usual).chain([
        a_match(3, 2),
        a_match(1, 3),
        winner_stays(10),
        twentyone(4, Dealing::Together),
        twentyone(1, Dealing::OneAtATime),
        twentyone(4, Dealing::OneAtATime),
        pig(20, Some(Strategy::Hold10)),
    ])
}

/// Whether the rules would accept `action`.
pub(super) fn ruling(position: &Position, action: &Action) -> Result<(), Refusal> {
    decide(&position.table, action, &mut position.shoe.clone()).map(drop)
}

/// Every kind of answer. The amounts are few, so that banks are often emptied and overdrawn.
pub(super) fn answers() -> Vec<Answer> {
    use Answer::{AllIn, Amount, Hit, Hold, No, Ready, Roll, Skip, Stand, Yes};
    let amounts = [100, 200, 300, 500, 9700].map(|cents| Amount(Stake::try_from(cents).unwrap()));
    amounts.into_iter().chain([AllIn, Skip, Hit, Stand, Ready, Roll, Hold, Yes, No]).collect()
}

fn story(game: GameSettings, seed: u64, listed: usize) -> Story {
    let mut rng = StdRng::seed_from_u64(!seed);
    Story::new(game, &Vec::from_iter((0..listed).map(|_| rng.random_range(0..=12))))
}

/// Plays `story` on at random.
pub(super) fn history(story: &mut Story, seed: u64) -> Vec<Turn> {
    let mut rng = StdRng::seed_from_u64(seed);
    let mut turns = Vec::new();
    while turns.len() < ACTIONS_AT_A_TABLE && story.table().stage != Stage::Closed {
        story.offline = Vec::from_iter(CAST.choose(&mut rng).map(|name| player(name).id));
        let (before, action) = (story.now.clone(), any_action(story, &mut rng));
        let result = story.act(&action);
        turns.push(Turn { before, action, result, after: story.now.clone() });
    }
    turns
}

fn any_action(story: &Story, rng: &mut StdRng) -> Action {
    let table = story.table();
    let standing = CAST.map(player).into_iter().filter(|it| !table.has_place_for(it.id));
    let leave_the_queue =
        table.queue().choose(rng).map(|it| Action::LeaveQueue(it.id, Departure::Quit));
    let sit = standing.choose(rng).map(Action::Sit).or(leave_the_queue).unwrap();
    let Some(seat) = table.seated().iter().choose(rng) else { return sit };
    let asked = seat.onwards().find(|&seat| table.question(seat).is_some());
    match rng.random_range(0..100) {
        0..10 => sit,
        10..14 => Action::Start { seat, waited: Duration::ZERO },
        14..20 => Action::Rebuy(seat),
        20..22 => Action::Leave(seat, Departure::Quit),
        22..27 => Action::TimeUp(asked.unwrap_or(seat)),
        27 => Action::Here(seat),
        28..36 => story.answer(seat, *answers().choose(rng).unwrap()),
        _ => eager_answer(story, rng).unwrap_or(sit),
    }
}

/// An answer that is on offer and keeps its player at the table.
fn eager_answer(story: &Story, rng: &mut StdRng) -> Option<Action> {
    let asked = |seat| Some((seat, story.table().question(seat)?));
    let (seat, question) = Seat::ALL.into_iter().filter_map(asked).choose(rng)?;
    let eager = |&answer: &Answer| answer != Answer::No && question.check(answer).is_ok();
    Some(story.answer(seat, answers().into_iter().filter(eager).choose(rng)?))
}
