use std::fmt;
use std::time::Duration;

use serde::Serialize;
use ts_rs::TS;

/// Words that may have a countdown in them, which a screen keeps running.
///
/// `Display` spells the unit out, for a line that is printed once.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, TS)]
pub struct TimedText {
    pub before: String,
    pub seconds: Option<u32>,
    pub after: String,
}

impl TimedText {
    pub(crate) fn new(before: impl Into<String>, seconds: u32, after: &str) -> Self {
        Self { before: before.into(), seconds: Some(seconds), after: after.to_owned() }
    }

    /// The same, following another sentence.
    pub(crate) fn following(self, first: &str) -> Self {
        let gap = if first.is_empty() || self.before.is_empty() { "" } else { " " };
        Self { before: format!("{first}{gap}{}", self.before), ..self }
    }

    /// The words as a screen shows them, `elapsed` after they were true.
    pub fn on_screen(&self, elapsed: Duration) -> String {
        let left = self.seconds.map(|seconds| u64::from(seconds).saturating_sub(elapsed.as_secs()));
        let left = match left {
            None => String::new(),
            Some(left @ ..=60) => format!("{left} s"),
            Some(left) => format!("{}:{:02}", left / 60, left % 60),
        };
        format!("{}{left}{}", self.before, self.after)
    }
}

impl<T: Into<String>> From<T> for TimedText {
    fn from(text: T) -> Self {
        Self { before: text.into(), ..Self::default() }
    }
}

impl fmt::Display for TimedText {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { before, seconds, after } = self;
        match seconds {
            None => write!(f, "{before}{after}"),
            Some(1) => write!(f, "{before}1 second{after}"),
            Some(seconds @ 120..) => {
                write!(f, "{before}{} minutes{after}", seconds.saturating_add(30) / 60)
            }
            Some(seconds) => write!(f, "{before}{seconds} seconds{after}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_wait_is_rounded_to_minutes_whatever_a_server_has_sent() {
        let told = [149, 150, u32::MAX].map(|seconds| TimedText::new("", seconds, "").to_string());
        assert_eq!(told, ["2 minutes", "3 minutes", "71582788 minutes"]);
    }
}
