//! A tournament as one viewer sees it.

mod places;
mod situation;
#[cfg(test)]
mod tests;
mod wait;
mod words;

use parlor_protocol::{Doing, Player, PlayerId, TableCode, TournamentPhase, TournamentReport};
use serde::Serialize;
use ts_rs::TS;
use wait::TournamentWait;

use crate::button::Button;
use crate::offer::{Action, Offer, Prominence};
use crate::table::podium::PodiumPlace;
use crate::words::timed::TimedText;

pub use places::{PlaceView, tournament_sheet};
pub use situation::Situation;

/// As many as a phone's lobby has room for.
const LEADERS: usize = 5;

/// All that it takes to show a tournament, with no rules.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct TournamentView<'a> {
    pub number: u32,
    /// What is played, and how far it has got.
    pub heading: String,
    pub phase: TournamentPhase,
    /// How things stand for the viewer.
    pub sentence: Option<TimedText>,
    /// The viewer is in a tournament that is not over, so the sentence belongs on every screen.
    pub is_following: bool,
    /// While the viewer's game waits for them to leave another table: the way to go.
    pub call: Option<Offer>,
    /// While the viewer waits for others to finish: a game to show them meanwhile.
    pub watch: Option<TableCode>,
    /// Signing up or withdrawing, whichever would change anything.
    pub offer: Option<Offer>,
    /// How many are in it.
    pub entrants: usize,
    /// The headings of each place's figures, of which the first is its points.
    pub columns: &'static [&'static str],
    /// Best first.
    pub places: Vec<PlaceView<'a>>,
    /// Those who have been in no round, and what to call them.
    pub newcomers: &'a [Player],
    pub newcomers_title: &'static str,
    /// How the places are decided.
    pub note: String,
    pub wait: TournamentWait,
    /// Once it is finished, the first few places.
    pub podium: Vec<PodiumPlace>,
}

impl<'a> TournamentView<'a> {
    pub fn of(report: &'a TournamentReport, viewer: &[PlayerId]) -> Self {
        Self {
            places: places::views(report, viewer, usize::MAX),
            newcomers: &report.newcomers,
            wait: TournamentWait::of(report),
            ..Self::in_brief(report, viewer)
        }
    }

    /// Without the long lists, so that what each entrant is sent does not grow with the field.
    /// Of the places, it has the first few and the viewer's own.
    pub fn in_brief(report: &'a TournamentReport, viewer: &[PlayerId]) -> Self {
        let info = &report.info;
        let entrant = report.entrants().find(|it| viewer.contains(&it.id)).map(|it| it.id);
        let situation = entrant.or(viewer.first().copied()).map(|it| Situation::of(report, it));
        let go = Button::new("Go to your game", "g");
        Self {
            number: info.number,
            heading: info.to_string(),
            phase: info.phase,
            is_following: situation.as_ref().is_some_and(Situation::is_following),
            call: situation
                .as_ref()
                .filter(|it| it.is_called())
                .map(|_| Offer::new(Action::Leave, go, Prominence::Main)),
            watch: situation.as_ref().and_then(|it| it.game_to_watch(report)),
            sentence: situation.and_then(Situation::sentence),
            offer: offer(report, entrant, viewer),
            entrants: report.entrants().count(),
            columns: places::columns(info.game),
            places: places::views(report, viewer, LEADERS),
            newcomers: &[],
            newcomers_title: match info.round {
                0 => "Signed up",
                _ if report.has_games_to_pair() => "In from the next round",
                _ => "Too late to play",
            },
            note: places::note(report),
            wait: TournamentWait::in_brief(report),
            podium: places::podium(report, viewer),
        }
    }

    /// The offer to sign up, if the viewer could.
    pub fn sign_up(&self) -> Option<&Offer> {
        self.offer.as_ref().filter(|offer| offer.action == Action::SignUp)
    }
}

fn offer(report: &TournamentReport, own: Option<PlayerId>, viewer: &[PlayerId]) -> Option<Offer> {
    let info = &report.info;
    let place = report.places.iter().find(|place| Some(place.player.id) == own);
    let doing = own.map(|_| place.map_or(Doing::Resting, |place| place.doing));
    let (is_timed, is_playing) = (info.game.is_timed(), info.phase == TournamentPhase::Playing);
    // A round can be paired at any moment, so once play has begun there is always something to say.
    let cost = match doing {
        _ if info.phase == TournamentPhase::Finished => return None,
        Some(Doing::Called) if !is_timed => {
            "You forfeit the game that you are paired for, and play no later round."
        }
        _ if !report.has_games_to_pair() => return None,
        Some(Doing::Withdrawn) | None => {
            // Each entrant needs a keyboard of their own.
            let may_enter = matches!(viewer, [only] if !report.removed.contains(only));
            let label = if is_timed && doing.is_some() { "Play on" } else { "Sign up" };
            let button = Button::new(label, "j").with_legend("join tournament");
            return may_enter.then(|| Offer::new(Action::SignUp, button, Prominence::Main));
        }
        Some(Doing::Playing(_)) => {
            "The game that you are in still counts. You play no later round."
        }
        Some(Doing::Resting | Doing::Absent | Doing::Called) => "You play no later round.",
    };
    // Resting costs nothing, since one can play on at any time.
    let label = if is_timed && is_playing { "Rest" } else { "Withdraw" };
    Some(Offer {
        cost: (is_playing && !is_timed).then_some(cost),
        ..Offer::new(Action::Withdraw, Button::new(label, ""), Prominence::Extra)
    })
}
