use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// Part of a long list.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Page<T> {
    pub items: Vec<T>,
    /// Whether the list goes on after these.
    pub more: bool,
}

impl<T> Page<T> {
    /// The first `size` of `all`.
    pub fn of(size: usize, mut all: impl Iterator<Item = T>) -> Self {
        Self { items: all.by_ref().take(size).collect(), more: all.next().is_some() }
    }
}
