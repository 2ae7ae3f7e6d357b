//! Asking before a person gives up something that is in play.

use parlor_protocol::TableCode;
use parlor_view::{TableView, Warning};

/// A way of getting up from a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Attempt {
    Leave,
    Quit,
    SignOut,
    /// Follow an invitation.
    GoTo(TableCode),
}

/// An attempt to get up from a table, which waits for a yes or a no.
#[derive(Clone, Copy, Debug)]
pub(crate) struct HeldAttempt {
    pub(crate) attempt: Attempt,
    pub(crate) at: TableCode,
}

impl HeldAttempt {
    /// Play goes on meanwhile, so the cost is read afresh. The question stays even when nothing
    /// is at stake any more, or the yes that was meant for it would answer the table's.
    pub(crate) fn warning(self, table: TableView) -> Warning {
        let question = match self.attempt {
            Attempt::Leave => "Leave the table?".to_owned(),
            Attempt::Quit => "Leave the table and quit?".to_owned(),
            Attempt::SignOut => "Leave the table and sign out?".to_owned(),
            Attempt::GoTo(code) => format!("Leave this table and go to {code}?"),
        };
        Warning { question, cost: table.warning().to_owned() }
    }
}
