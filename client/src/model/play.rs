//! Being at a table: whose question is open, and what the answer does.

use parlor_protocol::games::{Game, twentyone};
use parlor_protocol::{Answer, Ask, Move, Question, Request, Salt, Seat, Stage};
use rand::RngExt;

use super::{Model, PersonId};

impl Model {
    /// The people at this keyboard who are seated, with their seats.
    pub(crate) fn own_seats(&self) -> impl Iterator<Item = (PersonId, Seat)> {
        let seat_of = |(id, person): (PersonId, &super::Person)| {
            Some((id, self.table.as_ref()?.table.seat_of(person.id?)?))
        };
        self.people.iter().enumerate().filter_map(seat_of)
    }

    /// The first question that the table has for this keyboard, in seat order.
    pub(crate) fn open_ask(&self) -> Option<(PersonId, Ask)> {
        let view = self.table.as_ref().filter(|view| view.answering.is_none() && !view.leaving)?;
        view.asks
            .iter()
            .find_map(|ask| Some((self.own_seats().find(|own| own.1 == ask.seat)?.0, *ask)))
    }

    /// Whether the table is waiting for people elsewhere, and for no one here.
    pub(crate) fn is_waiting_for_others(&self) -> bool {
        let is_ours = |ask: &Ask| self.own_seats().any(|(_, seat)| seat == ask.seat);
        self.table.as_ref().filter(|_| !self.is_solo()).is_some_and(|view| {
            view.table.stage == Stage::Waiting
                || (!view.asks.is_empty() && !view.asks.iter().any(is_ours))
        })
    }

    /// Someone at this keyboard who could rebuy.
    pub(crate) fn who_is_broke(&self) -> Option<PersonId> {
        let Game::TwentyOne(game) = &self.table.as_ref()?.table.game else { return None };
        let broke = game.players.seats_where(twentyone::Player::is_broke);
        self.own_seats().find(|&(_, seat)| broke.contains(seat)).map(|(person, _)| person)
    }

    pub(super) fn table_prompt(&self) -> Option<String> {
        let view = self
            .table
            .as_ref()
            .filter(|view| view.introduction.is_none() && view.again.is_none())?;
        let (person, Ask { seat, question, .. }) =
            self.open_ask().filter(|it| it.1.question != Question::Ready)?;
        let words = view.table.ask(seat, question);
        Some(match self.own_seats().count() {
            1 => words,
            _ if is_about_playing_again(question) => format!("Everyone: {words}"),
            _ => format!("{}: {words}", self.people[person].name),
        })
    }

    pub(super) fn answer_table(&mut self, typed: &str) {
        let Some((person, ask)) = self.open_ask() else {
            if !typed.trim().is_empty() {
                self.complain("It is not your turn. Wait to be asked. /say talks to the table, and /help has more.");
            }
            return;
        };
        let answer = ask.question.read(typed).map_err(|mistake| mistake.to_string());
        let offered =
            |answer| ask.question.check(answer).map(|()| answer).map_err(|it| it.to_string());
        match answer.and_then(offered) {
            Ok(answer) => self.answer(person, ask, answer),
            Err(mistake) => self.complain(mistake),
        }
    }

    fn answer(&mut self, person: PersonId, ask: Ask, answer: Answer) {
        let Some(view) = &mut self.table else { return };
        view.answering = Some(ask);
        view.again = is_about_playing_again(ask.question).then_some(answer);
        let salt = ask.question.takes_salt().then(|| Salt(self.rng.random()));
        salt.inspect(|&salt| self.auditor.contribute(ask.seat, salt));
        let chosen = Move { table: view.table.code, question: ask.id, answer, salt };
        self.send(person, Request::Move(chosen));
    }

    /// Does the next thing at the table that needs no one to type, and says whether there was one.
    pub(super) fn tend_table(&mut self) -> bool {
        let (ask, seated) =
            (self.open_ask(), self.people.iter().position(|person| person.at.is_some()));
        let watching = self.own_seats().next().is_none();
        let Some(view) = &mut self.table else { return false };
        let code = view.table.code;
        match (ask, view.again) {
            _ if self.plan.passing_through => self.finish(),
            _ if view.leaving => self.send(seated.unwrap_or_default(), Request::Leave(code)),
            _ if view.gathered < self.plan.party && !watching => {
                let person = view.gathered;
                view.gathered += 1;
                if self.people[person].at.is_none() {
                    self.send(person, Request::Join(code));
                }
            }
            (Some((person, ask)), Some(answer)) if is_about_playing_again(ask.question) => {
                self.answer(person, ask, answer);
            }
            // Those who share a keyboard go together, even the broke, who were not asked.
            (_, Some(answer)) => (view.again, view.leaving) = (None, answer == Answer::No),
            (Some((person, ask)), None) if ask.question == Question::Ready => {
                self.answer(person, ask, Answer::Ready)
            }
            _ => return self.bring_back_solo_company(),
        }
        true
    }

    /// A saved solo game may seat more people than were named this time. They are all here.
    fn bring_back_solo_company(&mut self) -> bool {
        let Some(view) = self.table.as_ref().filter(|_| self.is_solo()) else { return false };
        let is_here = |id| self.people.iter().any(|person| person.id == Some(id));
        let missing = view.table.occupants.seats_where(|it| !it.gone && !is_here(it.player.id));
        let occupant = missing.first().and_then(|seat| view.table.occupants[seat].clone());
        occupant.is_some_and(|occupant| self.bring_in(occupant.player.name, true).is_ok())
    }

    pub(super) fn leave_table(&mut self) {
        let cost = self.cost_of_leaving();
        let Some(view) = &mut self.table else { return };
        view.leaving = true;
        // Someone who leaves on the way in needs no story of the round.
        if view.introduction.take().is_some() {
            view.unshown.clear();
        }
        cost.into_iter().for_each(|cost| self.say(cost));
    }

    pub(crate) fn cost_of_leaving(&self) -> Option<String> {
        self.own_seats().find_map(|(_, seat)| self.table.as_ref()?.table.cost_of_leaving(seat))
    }

    /// Any key ends being away.
    pub(super) fn show_signs_of_life(&mut self) {
        let is_away = |seat| self.table.as_ref().is_some_and(|view| view.table.is_away(seat));
        let idle = |person: PersonId| self.people[person].unanswered == 0;
        let away: Vec<_> =
            self.own_seats().filter(|&(person, seat)| is_away(seat) && idle(person)).collect();
        away.into_iter().for_each(|(person, _)| self.send(person, Request::Here));
    }
}

fn is_about_playing_again(question: Question) -> bool {
    matches!(question, Question::PlayAgain | Question::Rematch)
}
