//! Hints and reviews. The server works them out, and this only asks for them and shows them.

use std::collections::BTreeMap;

use parlor_protocol::games::Game;
use parlor_protocol::{Event, Name, Reply, Request, Review, TableCode, Update, tidy};

use super::{Model, PersonId, Tone};
use crate::Failure;

/// Which reviews are still to come, and the one that came last.
#[derive(Debug, Default)]
pub(crate) struct Coach {
    /// Who has a result at which table, and gets a review on cashing out there.
    sittings: BTreeMap<PersonId, TableCode>,
    /// The next review is one that was typed for.
    asked: bool,
    /// For a view that draws charts to take.
    pub(crate) delivered: Option<Reviewed>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Reviewed {
    pub(crate) of: Name,
    pub(crate) review: Review,
    pub(crate) asked: bool,
}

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

    pub(super) fn review(&mut self, name: &str) -> Result<(), Failure> {
        self.require_room()?;
        let is_meant = |it: &Name| name.is_empty() || tidy(it.as_str()) == tidy(name);
        let person = self.people.iter().position(|person| is_meant(&person.name));
        let person = person.ok_or("You can review only those who play at this keyboard.")?;
        self.coach.asked = true;
        self.send(person, Request::Review);
        Ok(())
    }

    /// Looks for results in an update that has come on `link`, before it is folded in.
    pub(super) fn watch_for_results(&mut self, link: PersonId, update: &Update) {
        for (person, seat) in self.own_seats().collect::<Vec<_>>() {
            let Some(view) = &self.table else { return };
            let table = &view.table;
            let has_result = update.events.iter().any(|event| match *event {
                Event::Play(play) => table.game.outcomes(play).iter().any(|it| it.0 == seat),
                _ => false,
            });
            let had_result =
                table.occupants[seat].as_ref().is_some_and(|it| it.last_outcome.is_some());
            if let Game::Pig(_) = table.game {
                if has_result && person == link && view.is_up_to_date() && !view.leaving {
                    self.send(person, Request::Review);
                }
            } else if has_result || had_result {
                self.coach.sittings.insert(person, table.code);
            }
        }
    }

    pub(super) fn review_sitting(&mut self, person: PersonId, left: TableCode) {
        if self.coach.sittings.remove(&person) == Some(left) {
            self.send(person, Request::Review);
        }
    }

    pub(super) fn take_review(&mut self, person: PersonId, reply: Reply) {
        let asked = std::mem::take(&mut self.coach.asked);
        match reply {
            Reply::Review(review) => {
                let tones = [Tone::Info].into_iter().chain(std::iter::repeat(Tone::Detail));
                tones.zip(&review.lines).for_each(|(tone, line)| self.tell(tone, line));
                let of = self.people[person].name.clone();
                self.coach.delivered = Some(Reviewed { of, review, asked });
            }
            Reply::Refused(refusal) if asked => self.complain(refusal),
            _ => {}
        }
    }
}
