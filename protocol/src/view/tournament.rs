use serde::Serialize;

use super::button::Button;
use super::offer::{Action, Offer, Prominence};
use crate::{Doing, Place, PlayerId, Tournament, TournamentPhase};

/// How a tournament's places are decided.
pub const TIE_BREAKS: &str =
    "A win or a bye is a point. Ties go by opponents' points, then by margin.";

/// A tournament as one viewer sees it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct TournamentView<'a> {
    /// What is played, and how far it has got.
    pub heading: String,
    pub phase: TournamentPhase,
    /// Signing up or withdrawing, whichever would change anything.
    pub offer: Option<Offer>,
    /// Best first.
    pub places: Vec<PlaceView<'a>>,
}

/// One entrant's line.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct PlaceView<'a> {
    #[serde(flatten)]
    pub place: &'a Place,
    pub is_own: bool,
    /// Why they are not being paired, in a word.
    pub absence: Option<String>,
}

impl<'a> TournamentView<'a> {
    pub fn of(tournament: &'a Tournament, viewer: &[PlayerId]) -> Self {
        let place_view = |place: &'a Place| PlaceView {
            place,
            is_own: viewer.contains(&place.player.id),
            absence: matches!(place.doing, Doing::Absent | Doing::Withdrawn)
                .then(|| place.doing.to_string()),
        };
        let places: Vec<_> = tournament.places.iter().map(place_view).collect();
        let entry = places.iter().find(|it| it.is_own && it.place.doing != Doing::Withdrawn);
        let offer = match tournament.phase {
            TournamentPhase::Finished => None,
            phase if let Some(entry) = entry => Some(Offer {
                cost: cost_of_withdrawing(phase, entry.place.doing),
                ..Offer::new(Action::Withdraw, Button::new("Withdraw", ""), Prominence::Extra)
            }),
            // Each entrant needs a keyboard of their own.
            _ if viewer.len() != 1 => None,
            _ => {
                let button = Button::new("Sign up", "j").with_legend("join tournament");
                Some(Offer::new(Action::SignUp, button, Prominence::Main))
            }
        };
        Self { heading: tournament.to_string(), phase: tournament.phase, offer, places }
    }

    /// The offer to sign up, if the viewer could.
    pub fn sign_up(&self) -> Option<&Offer> {
        self.offer.as_ref().filter(|offer| offer.action == Action::SignUp)
    }
}

/// A round can be paired at any moment, so once play has begun there is always something to say.
fn cost_of_withdrawing(phase: TournamentPhase, doing: Doing) -> Option<&'static str> {
    (phase == TournamentPhase::Playing).then_some(match doing {
        Doing::Called => "You forfeit the game that you are paired for, and play no later round.",
        Doing::Playing(_) => "The game that you are in still counts. You play no later round.",
        Doing::Resting | Doing::Absent | Doing::Withdrawn => "You play no later round.",
    })
}
