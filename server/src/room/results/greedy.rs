//! Every choice of a game of Greedy Pig, for a class to chart.

use parlor_protocol::GreedyChoice;
use parlor_rules::greedy::Decision;
use parlor_view::{Cell, Sheet};

use crate::storage::records::greedy::SavedGreedy;

const HEADINGS: [&str; 10] = [
    "name",
    "round",
    "roll",
    "pot",
    "choice",
    "by_the_clock",
    "next_die",
    "score_before",
    "final_score",
    "place",
];

/// A choice that is still secret is not in it.
pub(super) fn sheet(saved: &SavedGreedy) -> Sheet {
    let lesson = saved.lesson();
    let row = |&Decision { player, round, roll, pot, score_before, choice }: &Decision| {
        let next_die = lesson.rounds[usize::from(round) - 1].get(roll);
        let end = saved.game.part(player).filter(|_| saved.game.is_over());
        vec![
            Cell::text(saved.player(player)),
            Cell::number(round),
            Cell::number(roll as u32),
            Cell::number(pot),
            Cell::text(if choice == Some(GreedyChoice::Stay) { "stay" } else { "bank" }),
            Cell::yes_or_no(choice.is_none()),
            next_die.map_or(Cell::EMPTY, |die| Cell::number(die.get())),
            Cell::number(score_before),
            end.map_or(Cell::EMPTY, |part| Cell::number(part.score)),
            end.and_then(|part| part.place).map_or(Cell::EMPTY, Cell::number),
        ]
    };
    Sheet::new(HEADINGS, lesson.decisions.iter().map(row))
}
