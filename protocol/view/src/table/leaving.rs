//! The ways of getting up from a table, and when a person is asked first.

use parlor_protocol::TableCode;
use parlor_protocol::games::GameSettings;
use serde::Deserialize;
use ts_rs::TS;

use super::view::{TableStage, TableView};
use crate::warning::Warning;

/// A way of getting up from a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Attempt {
    Leave,
    /// Leave, by a key or a gesture that is also used by habit, such as Escape or Back.
    GoBack,
    Quit,
    SignOut,
    /// Follow an invitation or a link.
    GoTo(TableCode),
    /// Follow a tournament's call.
    GoToGame,
    Regroup {
        from: TableCode,
        game: GameSettings,
    },
}

impl Attempt {
    /// Whether to ask first. Someone who `is_called` to a tournament's game gives up less.
    pub fn needs_a_warning(self, table: &TableView, is_called: bool) -> bool {
        let cost = if is_called { &table.cost_when_called } else { &table.cost_of_leaving };
        let has_begun = table.watching.is_none() && table.stage != TableStage::Waiting;
        cost.is_some() || (self == Self::GoBack && has_begun)
    }

    pub fn warning(self, table: &TableView) -> Warning {
        let question = match self {
            Self::Leave | Self::GoBack => "Leave the table?".to_owned(),
            Self::Quit => "Leave the table and quit?".to_owned(),
            Self::SignOut => "Leave the table and sign out?".to_owned(),
            Self::GoTo(code) => format!("Leave this table and go to {code}?"),
            Self::GoToGame => "Leave this table for your tournament game?".to_owned(),
            Self::Regroup { game, .. } => format!("Leave this table for {}?", game.name()),
        };
        Warning { question, cost: table.warning.to_string() }
    }

    /// The words on a button that says yes to the warning.
    pub fn go_on(self) -> String {
        match self {
            Self::Leave | Self::GoBack | Self::Quit => "Leave the table".to_owned(),
            Self::SignOut => "Sign out".to_owned(),
            Self::GoTo(code) => format!("Go to {code} anyway"),
            Self::GoToGame | Self::Regroup { .. } => "Go anyway".to_owned(),
        }
    }
}
