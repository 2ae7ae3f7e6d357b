//! What the host can do about tournaments just now.

use parlor_protocol::games::pig::USUAL_TARGET;
use parlor_protocol::{
    EarlyEnd, GreedyOrder, MatchRounds, Minutes, Order, Rounds, Target, TournamentPhase,
    TournamentReport,
};
use parlor_view::Control;
use serde::Serialize;
use ts_rs::TS;

/// A kind of tournament to open. Its order is made of `order` and a number for each field.
#[derive(Debug, Serialize, TS)]
pub(crate) struct TournamentForm {
    label: &'static str,
    order: &'static str,
    fields: [NumberField; 2],
}

#[derive(Clone, Copy, Debug, Serialize, TS)]
pub(crate) struct NumberField {
    name: &'static str,
    label: &'static str,
    usual: u16,
    most: u16,
}

pub(super) const GREEDY_ROUNDS: NumberField =
    NumberField { usual: GreedyOrder::USUAL_ROUNDS.get(), ..ROUNDS };

const ROUNDS: NumberField =
    NumberField { name: "rounds", label: "Rounds", usual: 4, most: Rounds::MAX.get() };

/// Each takes about ten minutes. The first leaves a class waiting least.
pub(super) const FORMS: [TournamentForm; 3] = {
    let (usual, most) = (USUAL_TARGET.get() / 2, Target::MAX.get());
    let target = NumberField { name: "target", label: "Target", usual, most };
    let (usual, most) = (MatchRounds::USUAL.get(), MatchRounds::MAX.get());
    let hands = NumberField { name: "length", label: "Hands", usual, most };
    let minutes =
        NumberField { name: "minutes", label: "Minutes", usual: 10, most: Minutes::MAX.get() };
    [
        TournamentForm {
            label: "Pig, timed",
            order: "open_timed_tournament",
            fields: [target, minutes],
        },
        TournamentForm {
            label: "Pig, in rounds",
            order: "open_tournament",
            fields: [target, ROUNDS],
        },
        TournamentForm {
            label: "TwentyOne",
            order: "open_match_tournament",
            fields: [hands, ROUNDS],
        },
    ]
};

/// The likeliest first. There are none once it is finished.
pub(super) fn controls(report: &TournamentReport) -> Vec<Control> {
    let has_games_going = report.pairings.iter().any(|pairing| pairing.is_undecided());
    let control = |order| Some(Control::of(order)?.in_a_tournament(&report.info));
    let end = control(Order::EndTournament);
    let controls = match report.info.phase {
        TournamentPhase::SigningUp => {
            let start = control(Order::StartTournament).filter(|_| report.newcomers.len() > 1);
            [start, end]
        }
        TournamentPhase::Playing => {
            let finish = control(Order::EndTournamentEarly(EarlyEnd::FinishRound));
            // In a timed tournament it stays, so that no other button takes its place between games.
            let applies = has_games_going || report.info.game.is_timed();
            [finish.filter(|_| applies && report.has_games_to_pair()), end]
        }
        TournamentPhase::Finished => [None, None],
    };
    controls.into_iter().flatten().collect()
}
