use serde::Serialize;

/// What something that can be pressed is called, and its keys.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Button {
    /// The words on a button.
    pub label: String,
    /// The words after a key, in a list of keys. They have no question above them to lean on.
    #[serde(skip)]
    pub legend: String,
    /// Any of these presses it. The first is the one to show.
    pub keys: &'static str,
}

impl Button {
    pub(crate) fn new(label: impl Into<String>, keys: &'static str) -> Self {
        let label = label.into();
        Self { legend: label.to_lowercase(), label, keys }
    }

    pub(crate) fn with_legend(self, legend: &str) -> Self {
        Self { legend: legend.to_owned(), ..self }
    }
}
