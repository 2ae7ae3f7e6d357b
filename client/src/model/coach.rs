//! Hints and reviews. The server works them out, and this only asks for them and shows them.

use parlor_protocol::Request;

use super::Model;
use crate::Failure;

impl Model {
    /// At a shared keyboard, the hint is for whoever is being asked.
    pub(super) fn hint(&mut self, _: &str) -> Result<(), Failure> {
        if self.table.is_none() {
            return Err("Hints are given at a table. Open or join one first.".into());
        }
        let person = self.open_ask().map_or(self.spokesperson(), |(person, _)| person);
        self.send(person, Request::Hint);
        Ok(())
    }
}
