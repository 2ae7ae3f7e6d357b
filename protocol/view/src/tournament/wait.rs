//! What the room as a whole is waiting for.

use parlor_protocol::{
    Absence, EntrantState, Interval, Pairing, PlayerId, TableCode, TournamentPhase,
    TournamentReport,
};
use serde::Serialize;
use ts_rs::TS;

use super::words::name_of;
use crate::words::list::in_a_list;
use crate::words::timed::TimedText;

/// Enough for a teacher to see what holds the room up, and whom to call.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct TournamentWait {
    /// Whom the round waits for, or else the same as `progress`.
    pub headline: Option<TimedText>,
    /// How far the round, or the whole tournament, has got.
    pub progress: Option<TimedText>,
    /// The one with the least time first.
    pub awaited: Vec<Awaited>,
    /// Those that are being played.
    pub games: Vec<GameInPlay>,
    pub bye: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Awaited {
    pub name: String,
    pub why: &'static str,
    pub seconds: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct GameInPlay {
    pub code: TableCode,
    /// In seat order.
    pub names: Vec<String>,
}

impl TournamentWait {
    pub(super) fn of(report: &TournamentReport) -> Self {
        let states = || report.pairings.iter().flat_map(|pairing| &pairing.players);
        let game = |pairing: &Pairing| {
            let playing = pairing.players.iter().filter(|(_, state)| state.is_undecided());
            let names = playing.filter_map(|&(player, _)| name_of(report, player));
            Some(GameInPlay { code: pairing.table?, names: names.map(str::to_owned).collect() })
        };
        // A timed tournament's games begin at any time, so a bye is soon old news.
        let byes = states().filter(|it| it.1 == EntrantState::Bye && !report.info.game.is_timed());
        let byes = Vec::from_iter(byes.filter_map(|&(player, _)| name_of(report, player)));
        let awaited = awaited(report, states());
        // In a timed tournament, someone who is late holds up their rival and not the room.
        let hold_up = waiting_for(&awaited).filter(|_| !report.info.game.is_timed());
        let progress = progress(report);
        Self {
            headline: hold_up.or_else(|| progress.clone()),
            progress,
            awaited,
            games: report.pairings.iter().filter(|it| it.is_undecided()).filter_map(game).collect(),
            bye: match byes[..] {
                [] => None,
                [only] => Some(format!("{only} has a bye.")),
                _ => Some(format!("{} have byes.", in_a_list(&byes))),
            },
        }
    }

    /// It names no one.
    pub(super) fn in_brief(report: &TournamentReport) -> Self {
        let (progress, (awaited, games, bye)) = (progress(report), Default::default());
        Self { headline: progress.clone(), progress, awaited, games, bye }
    }
}

pub(super) fn awaited<'a>(
    report: &TournamentReport,
    among: impl Iterator<Item = &'a (PlayerId, EntrantState)>,
) -> Vec<Awaited> {
    let line = |&(player, state)| {
        let EntrantState::Awaited { why, seconds } = state else { return None };
        let why = match why {
            Absence::Offline => "not connected",
            Absence::Elsewhere => "in another game",
            Absence::Away | Absence::Left | Absence::Withdrew | Absence::Kicked => {
                "has not answered"
            }
        };
        Some(Awaited { name: name_of(report, player)?.to_owned(), why, seconds })
    };
    let mut awaited: Vec<Awaited> = among.filter_map(line).collect();
    awaited.sort_by_key(|it| it.seconds);
    awaited
}

pub(super) fn waiting_for(awaited: &[Awaited]) -> Option<TimedText> {
    let names: Vec<&str> = awaited.iter().map(|it| it.name.as_str()).collect();
    let whom = if names.len() > 3 { format!("{} players", names.len()) } else { in_a_list(&names) };
    Some(TimedText::new(format!("Waiting for {whom} ("), awaited.last()?.seconds, ")."))
}

/// How far the round, or the whole tournament, has got.
pub(super) fn progress(report: &TournamentReport) -> Option<TimedText> {
    let games = report.pairings.iter().filter(|pairing| pairing.is_undecided()).count();
    Some(match (report.info.phase, report.interval) {
        (TournamentPhase::SigningUp, _) => return None,
        (TournamentPhase::Finished, _) => final_result(report).into(),
        (_, Some(Interval::Break { seconds })) => {
            TimedText::new("The next round is in ", seconds, ".")
        }
        (_, Some(Interval::TooFewConnected)) => {
            "Too few are connected to pair the next round. It needs two.".into()
        }
        (_, Some(Interval::TimeLeft { seconds })) => TimedText::new("Time left: ", seconds, "."),
        (_, Some(Interval::LastGames { seconds })) => {
            TimedText::new("Time is up. The last games have ", seconds, ".")
        }
        (_, None) if games == 0 => return None,
        (_, None) => format!("Games still going: {games}.").into(),
    })
}

fn final_result(report: &TournamentReport) -> String {
    match report.winners().map(|player| player.name.as_str()).collect::<Vec<_>>().as_slice() {
        [] if report.info.was_called_off() => {
            "It is called off, and no one has a place.".to_owned()
        }
        [] => "It is over, with no winner.".to_owned(),
        [winner] => format!("It is over, and {winner} wins!"),
        few @ ([_, _] | [_, _, _]) => {
            format!("It is over. First place is shared: {}.", few.join(", "))
        }
        many => format!("It is over, and {} share first place.", many.len()),
    }
}
