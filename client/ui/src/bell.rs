use parlor_core::Model;

/// Rings when the turn comes back from others or a tournament calls, since the person may have looked away.
pub(super) struct Bell {
    pub(super) is_on: bool,
    kept_waiting: bool,
    was_called: bool,
}

impl Bell {
    pub(super) fn new(is_on: bool) -> Self {
        Self { is_on, kept_waiting: false, was_called: false }
    }

    /// Whether to ring now. It says so once for each wait.
    pub(super) fn is_due(&mut self, model: &Model) -> bool {
        let view = model.table_view().filter(|_| !model.party().keyboard().solo);
        let asked = view.as_ref().is_some_and(|view| view.turn().is_some());
        let was_called = std::mem::replace(&mut self.was_called, model.is_called());
        let rings = self.is_on
            && !model.party().bulletin().is_silenced()
            && ((asked && self.kept_waiting) || (self.was_called && !was_called));
        let waits = view.is_some_and(|view| view.kept_waiting);
        self.kept_waiting = !asked && (self.kept_waiting || waits);
        rings
    }
}
