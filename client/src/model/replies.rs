//! What comes of each request.

use parlor_protocol::{Refusal, Reply, Request};

use super::{Line, Model, PersonId};

impl Model {
    pub(super) fn take_reply(&mut self, person: PersonId, request: Request, reply: Reply) {
        if let (Request::Move(_), Some(view)) = (&request, &mut self.table) {
            view.answering = None;
        }
        match (request, reply) {
            (request, reply) if self.auditor.has_sent(&request) => {
                self.transcript.extend(self.auditor.take_reply(reply).as_ref().map(Line::from))
            }
            (
                Request::History { .. } | Request::Round { .. } | Request::Standings { .. },
                reply,
            ) => self.take_looked_up(reply),
            (Request::Tournament, reply) => self.take_tournament(reply),
            (Request::SignUp(entering), reply) => self.take_sign_up(entering, reply),
            (Request::Tables { before }, Reply::Tables(page)) => {
                self.take_listings(before.is_none(), page)
            }
            (Request::Review, reply) => self.take_review(person, reply),
            (_, Reply::Who(page)) => self.take_visitors(page),
            (_, Reply::Report(lines)) => lines.iter().for_each(|line| self.say(line)),
            (Request::Watch(_), Reply::Done) if self.own_seats().next().is_none() => {
                self.say("You are watching. /sit takes a free seat, and /leave stops.")
            }
            (Request::Join(_), Reply::Done) if person == 0 => {
                self.table.iter_mut().for_each(|view| view.gathered = 1)
            }
            (Request::SetPin(_), Reply::Done) => {
                self.say("Your PIN is set. With it, your name and seat are yours on any computer.");
            }
            (request, Reply::Refused(refusal)) => self.take_refusal(person, &request, refusal),
            _ => {}
        }
    }

    fn take_refusal(&mut self, person: PersonId, request: &Request, refusal: Refusal) {
        match request {
            Request::Open(_) => self.errand_failed(refusal),
            Request::Join(code) if self.table.is_none() => self.join_refused(*code, refusal),
            Request::Watch(code) if self.table.is_some() => {
                self.step_away(person, *code);
                self.say(format!("Table {code} has closed."));
            }
            Request::Watch(_) => self.errand_failed(refusal),
            Request::Join(_) if person == 0 => self.complain(refusal),
            Request::Join(_) => {
                self.complain(format!("{} cannot sit down. {refusal}", self.people[person].name))
            }
            // Neither was the person's doing, or it has come about anyway.
            Request::Here => {}
            Request::Leave(_) if self.people[person].at.is_none() => {}
            _ => {
                if let Some(view) = &mut self.table {
                    (view.again, view.leaving, view.hopping) = (None, false, false);
                    self.plan.quitting = false;
                }
                self.complain(refusal);
            }
        }
    }
}
