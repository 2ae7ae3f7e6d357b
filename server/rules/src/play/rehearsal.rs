use std::str::FromStr;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::shoe::Shoe;

/// The cards and dice that every table takes first, written as `10,8,11`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rehearsal(Arc<[u16]>);

impl Rehearsal {
    /// A shoe that gives this list before it draws at random.
    pub fn shoe(&self) -> Shoe {
        Shoe::new(Arc::clone(&self.0))
    }
}

impl FromStr for Rehearsal {
    type Err = &'static str;

    fn from_str(list: &str) -> Result<Self, Self::Err> {
        let numbers = list.split([',', ' ']).filter(|number| !number.is_empty());
        match numbers.map(str::parse).collect::<Result<Arc<[u16]>, _>>() {
            Ok(draws) if !draws.is_empty() => Ok(Self(draws)),
            _ => Err("give whole numbers with commas between them, such as 10,8,11"),
        }
    }
}
