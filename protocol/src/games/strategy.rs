use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::values::text::tidy;

/// How the computer plays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Strategy {
    #[default]
    Hold10,
    Hold20,
    /// The move with the best chance to win.
    Perfect,
}

impl Strategy {
    /// Every way that the computer can play, weakest first.
    pub const ALL: &[Self] = &[Self::Hold10, Self::Hold20, Self::Perfect];

    /// As it is typed, such as `hold20`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Hold10 => "hold10",
            Self::Hold20 => "hold20",
            Self::Perfect => "perfect",
        }
    }

    /// As a screen shows it, such as `Daring`.
    pub fn nickname(self) -> &'static str {
        match self {
            Self::Hold10 => "Careful",
            Self::Hold20 => "Daring",
            Self::Perfect => "Genius",
        }
    }
}

impl FromStr for Strategy {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        let named = Self::ALL.iter().copied().find(|strategy| strategy.name() == tidy(typed));
        let names: Vec<&str> = Self::ALL.iter().map(|strategy| strategy.name()).collect();
        named.ok_or_else(|| format!("The computer plays {}.", names.join(", ")))
    }
}

impl fmt::Display for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
