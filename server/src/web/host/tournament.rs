//! What the host can do about tournaments just now.

use parlor_protocol::games::pig::USUAL_TARGET;
use parlor_protocol::{
    EarlyEnd, GreedyOrder, MatchRounds, Order, Rounds, Target, TournamentPhase, TournamentReport,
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

#[derive(Debug, Serialize, TS)]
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

/// Four rounds of either take about ten minutes.
pub(super) const FORMS: [TournamentForm; 2] = {
    let (usual, most) = (USUAL_TARGET.get() / 2, Target::MAX.get());
    let target = NumberField { name: "target", label: "Target", usual, most };
    let (usual, most) = (MatchRounds::USUAL.get(), MatchRounds::MAX.get());
    let hands = NumberField { name: "length", label: "Hands", usual, most };
    [
        TournamentForm { label: "Pig", order: "open_tournament", fields: [target, ROUNDS] },
        TournamentForm {
            label: "TwentyOne",
            order: "open_match_tournament",
            fields: [hands, ROUNDS],
        },
    ]
};

/// The likeliest first. There are none once it is finished.
pub(super) fn controls(report: &TournamentReport) -> Vec<Control> {
    let is_mid_round = report.pairings.iter().any(|pairing| pairing.is_undecided());
    let mut end = Control::of(Order::EndTournament);
    let controls = match report.info.phase {
        TournamentPhase::SigningUp => {
            end.iter_mut().for_each(|it| it.label = "Call it off");
            [Control::of(Order::StartTournament).filter(|_| report.newcomers.len() > 1), end]
        }
        TournamentPhase::Playing => {
            let finish = Control::of(Order::EndTournamentEarly(EarlyEnd::FinishRound));
            [finish.filter(|_| is_mid_round && report.info.has_rounds_to_pair()), end]
        }
        TournamentPhase::Finished => [None, None],
    };
    controls.into_iter().flatten().collect()
}
