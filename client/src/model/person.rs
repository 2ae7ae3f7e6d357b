use parlor_protocol::{Name, PlayerId, TableCode};

/// A place in [`super::Model::people`].
pub(crate) type PersonId = usize;

/// Someone at this keyboard, and how their link stands.
#[derive(Debug)]
pub(crate) struct Person {
    pub(crate) name: Name,
    /// The name came from `--name`.
    pub(super) named_by_option: bool,
    /// Known once they have been let in.
    pub(crate) id: Option<PlayerId>,
    pub(crate) link: LinkState,
    /// The table that the server has them at.
    pub(super) at: Option<TableCode>,
    /// Requests with no reply yet.
    pub(super) unanswered: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum LinkState {
    Entering,
    /// They were refused, and are being asked for what was missing.
    AtTheDoor,
    /// They are in, and the snapshot of their table is on its way.
    Returning,
    Up,
    Down {
        stranger: bool,
    },
}

impl Person {
    pub(super) fn new(name: Name, named_by_option: bool) -> Self {
        Self { name, named_by_option, id: None, link: LinkState::Entering, at: None, unanswered: 0 }
    }

    pub(super) fn is_settled(&self) -> bool {
        self.unanswered == 0 && !matches!(self.link, LinkState::Entering | LinkState::Returning)
    }

    pub(super) fn is_offline(&self) -> bool {
        matches!(self.link, LinkState::Down { .. })
    }
}
