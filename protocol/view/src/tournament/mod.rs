//! A tournament as one viewer sees it.

mod places;
mod situation;
#[cfg(test)]
mod tests;
mod wait;
mod words;

use parlor_protocol::{Doing, Player, PlayerId, TournamentPhase, TournamentReport};
use serde::Serialize;
use ts_rs::TS;

use crate::button::Button;
use crate::offer::{Action, Offer, Prominence};
use crate::table::podium::PodiumPlace;
use crate::words::timed::TimedText;

pub use places::{PlaceView, tournament_sheet};
pub use situation::Situation;
pub use wait::TournamentWait;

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
    pub note: &'static str,
    pub wait: TournamentWait,
    /// Once it is finished, the first few places.
    pub podium: Vec<PodiumPlace>,
}

impl<'a> TournamentView<'a> {
    pub fn of(report: &'a TournamentReport, viewer: &[PlayerId]) -> Self {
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
            sentence: situation.and_then(Situation::sentence),
            offer: offer(report, entrant, viewer),
            entrants: report.entrants().count(),
            columns: places::columns(info.game),
            places: places::views(report, viewer),
            newcomers: &report.newcomers,
            newcomers_title: match info.round {
                0 => "Signed up",
                _ if info.has_rounds_to_pair() => "In from the next round",
                _ => "Too late to play",
            },
            note: places::note(info.game),
            wait: TournamentWait::of(report),
            podium: places::podium(report, viewer),
        }
    }

    /// Without the long lists, so that what each entrant is sent does not grow with the field.
    /// Of the places, it keeps the first few and the viewer's own.
    pub fn in_brief(mut self) -> Self {
        let places = self.places.into_iter().enumerate();
        self.places = places.filter(|(at, it)| *at < LEADERS || it.is_own).map(|it| it.1).collect();
        (self.newcomers, self.wait.games, self.wait.awaited) = Default::default();
        self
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
    // A round can be paired at any moment, so once play has begun there is always something to say.
    let cost = match doing {
        _ if info.phase == TournamentPhase::Finished => return None,
        Some(Doing::Called) => {
            "You forfeit the game that you are paired for, and play no later round."
        }
        _ if !info.has_rounds_to_pair() => return None,
        Some(Doing::Playing(_)) => {
            "The game that you are in still counts. You play no later round."
        }
        Some(Doing::Resting | Doing::Absent) => "You play no later round.",
        Some(Doing::Withdrawn) | None => {
            // Each entrant needs a keyboard of their own.
            let may_enter = matches!(viewer, [only] if !report.removed.contains(only));
            let button = Button::new("Sign up", "j").with_legend("join tournament");
            return may_enter.then(|| Offer::new(Action::SignUp, button, Prominence::Main));
        }
    };
    Some(Offer {
        cost: (info.phase == TournamentPhase::Playing).then_some(cost),
        ..Offer::new(Action::Withdraw, Button::new("Withdraw", ""), Prominence::Extra)
    })
}
