use std::borrow::Cow;

use serde::Serialize;
use ts_rs::TS;

/// What something that can be pressed is called, and its keys.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Button {
    /// The words on a button.
    pub label: Cow<'static, str>,
    #[serde(skip)]
    legend: Option<&'static str>,
    /// Any of these presses it. The first is the one to show.
    pub keys: &'static str,
}

impl Button {
    pub(crate) fn new(label: impl Into<Cow<'static, str>>, keys: &'static str) -> Self {
        Self { label: label.into(), legend: None, keys }
    }

    pub(crate) const fn fixed(label: &'static str, keys: &'static str) -> Self {
        Self { label: Cow::Borrowed(label), legend: None, keys }
    }

    pub(crate) fn with_legend(self, legend: &'static str) -> Self {
        Self { legend: Some(legend), ..self }
    }

    /// The words after a key, in a list of keys. They have no question above them to lean on.
    pub fn legend(&self) -> String {
        self.legend.map_or_else(|| self.label.to_lowercase(), String::from)
    }
}
