use parlor_protocol::Order;
use parlor_view::{Warning, warning_before};
use serde::Serialize;

/// A button on the host's page. It sends the very order that a command would.
#[derive(Debug, Serialize)]
pub(super) struct Control {
    label: &'static str,
    order: Order,
    warning: Option<Warning>,
}

impl Control {
    pub(super) fn new(label: &'static str, order: Order) -> Self {
        Self { label, warning: warning_before(&order), order }
    }

    /// Adds what only the present moment can say to the start of the warning.
    pub(super) fn noting(mut self, sentence: &str) -> Self {
        if let Some(Warning { cost, .. }) = &mut self.warning {
            *cost = format!("{sentence} {cost}");
        }
        self
    }
}
