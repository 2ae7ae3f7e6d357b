//! One moment of a table, with what has happened since the one before.

use parlor_protocol::Event;
use parlor_view::{Action, LineKind, Offer, StoryLine, TableView};
use serde::Serialize;
use ts_rs::TS;

#[derive(Debug, Serialize, TS)]
pub(crate) struct Step {
    #[serde(flatten)]
    pub(super) view: TableView,
    /// This is the first, and its story sums up the round so far.
    pub(super) arrival: bool,
    /// Only on arrival.
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    pub(super) rules: &'static [&'static str],
    /// The page has it as a patch gives it.
    #[ts(type = "[event: EventNumber, text: string, kind?: string][]")]
    pub(super) story: Vec<StoryLine>,
    /// What has just happened, in a line. Nothing, where the last line of the story says it.
    pub(super) headline: Option<String>,
    /// Whether a card or a roll is part of the news.
    pub(super) drew: bool,
    /// How long a screen waits before it shows the next.
    pub(super) shown_for_ms: u128,
    #[ts(skip)]
    pub(super) can: Can,
}

/// A step as a script is sent it.
#[derive(Serialize)]
pub(crate) struct WholeStep<'a> {
    #[serde(flatten)]
    step: &'a Step,
    /// The story as plain text, without its notices.
    lines: Vec<String>,
    events: &'a [Event],
}

/// Some of the offers as flags, as of the step's own moment.
#[derive(Debug, Serialize)]
pub(super) struct Can {
    sit: bool,
    start: bool,
    rebuy: bool,
    /// Remove a player, or invite everyone to another game.
    lead: bool,
}

impl Step {
    pub(super) fn whole<'a>(&'a self, events: &'a [Event]) -> WholeStep<'a> {
        let play = self.story.iter().filter(|line| line.kind != LineKind::Notice);
        WholeStep { step: self, lines: play.map(StoryLine::to_string).collect(), events }
    }

    /// An offer is pressed in the present, even while a step of the past is on the screen.
    pub(super) fn drop_offers_missing_from(&mut self, latest: &TableView) {
        self.view.offers.retain(|offer| latest.offers.iter().any(|it| it.action == offer.action));
        self.view.together.retain(|offer| latest.together.contains(offer));
    }
}

impl Can {
    pub(super) fn of(offers: &[Offer]) -> Self {
        let any = |is_it: fn(Action) -> bool| offers.iter().any(|offer| is_it(offer.action));
        Self {
            sit: any(|action| matches!(action, Action::Sit(_))),
            start: any(|action| action == Action::Start),
            rebuy: any(|action| matches!(action, Action::Rebuy(_))),
            lead: any(|action| action == Action::Invite),
        }
    }
}
