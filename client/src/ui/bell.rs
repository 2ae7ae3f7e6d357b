use crate::model::Model;

/// Rings when the turn comes back from others, since the person may have looked away.
pub(super) struct Bell {
    pub(super) is_on: bool,
    kept_waiting: bool,
}

impl Bell {
    pub(super) fn new(is_on: bool) -> Self {
        Self { is_on, kept_waiting: false }
    }

    /// Whether to ring now. It says so once for each wait.
    pub(super) fn is_due(&mut self, model: &Model) -> bool {
        let view = model.table_view().filter(|_| !model.party().keyboard().solo);
        let asked = view.as_ref().is_some_and(|view| view.turn().is_some());
        let rings = asked && self.kept_waiting && self.is_on;
        let waits = view.is_some_and(|view| view.is_kept_waiting());
        self.kept_waiting = !asked && (self.kept_waiting || waits);
        rings
    }
}
