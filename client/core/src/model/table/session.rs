//! Being at a table: following it over every link, and answering for those at this keyboard.

use parlor_protocol::{
    Answer, Ask, Event, EventNumber, Misfit, Move, Question, Refusal, Reply, Request, Salt,
    ServerMessage, Snapshot, Table, Update,
};
use parlor_view::{Action, Field, GameInfo, Narrate, Prompt, RECAP_LINES, Status, TableView};
use rand::RngExt;
use rand::rngs::StdRng;

use super::audit::Auditor;
use super::copy::TableCopy;
use crate::effect::PersonId;
use crate::line::{Line, Tone};
use crate::model::output::{Output, ReplyTo};
use crate::model::party::Party;

pub struct TableSession {
    copy: TableCopy,
    /// Events up to this one happened before the latest arrival.
    present: EventNumber,
    /// Lines that have not been shown, because the table is catching up or is not in view.
    unshown: Vec<Line>,
    /// The player has yet to be told where they are.
    introduction: Option<Introduction>,
    activity: Activity,
    /// How many of the people at this keyboard have been brought to the table.
    gathered: usize,
    /// For the salts that this keyboard adds to the draws.
    rng: StdRng,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Introduction {
    /// They have seen none of this table, or have missed part of it for good.
    Full,
    /// They have seen everything up to where the link dropped.
    Brief,
}

/// What this keyboard is in the middle of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Activity {
    Playing,
    /// An answer is on its way.
    Answering,
    /// A script's answer, or an automatic one, was refused during a pause. It is sent again afterwards.
    Held(Move),
    /// The keyboard's one answer to "Play again?" is being given for each person in turn.
    AnsweringForAll(Answer),
    Leaving,
    /// The opener is taking everyone to another table.
    Moving,
}

pub(crate) enum TableInput<'a> {
    /// Another snapshot of this table, on one person's link.
    Snapshot(PersonId, Box<Snapshot>),
    Update(&'a Update),
    Answer(Answer),
    Aside(&'a ServerMessage),
    /// Take everyone to another table, by this request.
    Move(Request),
    Leave,
    /// Any key ends being away.
    KeyPressed,
    Replied(PersonId, Request, Reply),
}

impl TableSession {
    pub(crate) fn new(Snapshot { table, present }: Snapshot, rng: StdRng) -> Self {
        Self {
            copy: TableCopy::new(table),
            present,
            unshown: Vec::new(),
            introduction: Some(Introduction::Full),
            activity: Activity::Playing,
            gathered: 1,
            rng,
        }
    }

    pub(crate) fn update(
        &mut self,
        input: TableInput,
        party: &Party,
        auditor: &mut Auditor,
        out: &mut Output,
    ) {
        match input {
            TableInput::Snapshot(person, snapshot) => self.rejoin(person, *snapshot, party),
            TableInput::Update(update) => {
                if self.follow(update, party, auditor).is_err() {
                    out.fail("The server sent something that cannot be true. Start again to get your seat back.");
                }
            }
            TableInput::Aside(message) => self.copy.note(message),
            // Those in the queue go first, or they would be seated as the others get up.
            TableInput::Answer(Answer::No) if self.first_in_the_queue(party).is_some() => {
                self.activity = Activity::AnsweringForAll(Answer::No);
            }
            TableInput::Answer(answer) => self.answer(answer, party, auditor, out),
            TableInput::Move(request) => {
                self.activity = Activity::Moving;
                out.send(party.spokesperson(), request, ReplyTo::Table);
            }
            TableInput::Leave => {
                self.activity = Activity::Leaving;
                // Someone who leaves on the way in needs no story of the round.
                if self.introduction.take().is_some() {
                    self.unshown.clear();
                }
                self.view(party).cost_of_leaving.inspect(|cost| out.say(cost));
            }
            TableInput::KeyPressed => {
                for (person, seat) in party.seats_at(self.table()) {
                    if self.table().is_away(seat) && !out.awaits_reply(person) {
                        out.send(person, Request::Here, ReplyTo::Nobody);
                    }
                }
            }
            TableInput::Replied(person, request, Reply::Refused(refusal)) => {
                self.on_refusal(person, &request, refusal, party, out);
            }
            TableInput::Replied(_, Request::Move(_), _) if self.activity == Activity::Answering => {
                self.activity = Activity::Playing;
            }
            TableInput::Replied(..) => {}
        }
    }

    /// Does the next thing that needs no one to type, and says whether there was one.
    /// It is called only when every request has had its reply.
    pub(crate) fn advance(
        &mut self,
        party: &Party,
        auditor: &mut Auditor,
        out: &mut Output,
    ) -> bool {
        let (code, question) =
            (self.table().code, self.open_ask(party).map(|(_, ask)| ask.question));
        match self.activity {
            Activity::Leaving | Activity::AnsweringForAll(Answer::No)
                if let Some(person) = self.first_in_the_queue(party) =>
            {
                out.send(person, Request::Leave(code), ReplyTo::Table)
            }
            Activity::Held(_) if party.bulletin().is_paused() => return false,
            Activity::Held(held) => {
                self.activity = Activity::Playing;
                if self.open_ask(party).is_some_and(|(_, ask)| ask.id == held.question) {
                    self.answer(held.answer, party, auditor, out);
                }
            }
            Activity::Leaving => {
                out.send(party.spokesperson(), Request::Leave(code), ReplyTo::Table)
            }
            _ if self.gathered < party.wanted() && self.has_place(party) => self.gather(party, out),
            Activity::AnsweringForAll(answer)
                if question.is_some_and(Question::is_about_playing_again) =>
            {
                self.answer(answer, party, auditor, out);
            }
            // Those who share a keyboard go together, even the broke, who were not asked.
            Activity::AnsweringForAll(Answer::No) => self.activity = Activity::Leaving,
            Activity::AnsweringForAll(_) => self.activity = Activity::Playing,
            _ if question == Some(Question::Ready) => {
                self.answer(Answer::Ready, party, auditor, out)
            }
            Activity::Playing | Activity::Answering | Activity::Moving => return false,
        }
        true
    }

    /// Shows what has happened since it was last called, once the table has caught up.
    pub(crate) fn show_news(&mut self, party: &Party, out: &mut Output) {
        if !self.is_up_to_date() {
            return;
        }
        let mut lines = std::mem::take(&mut self.unshown);
        let Some(introduction) = self.introduction.take() else { return out.show(lines) };
        out.say(self.table().heading());
        if introduction == Introduction::Full {
            let too_old = lines.drain(..lines.len().saturating_sub(RECAP_LINES));
            out.show(too_old.filter(|line| line.tone == Tone::Alert));
            out.show(self.copy.follower().introduction(&party.viewer()));
        }
        out.show(lines);
        out.show(how_to_fill(&self.view(party), party).filter(|_| self.has_place(party)));
        out.show(self.place_in_the_queue(party));
    }

    pub fn copy(&self) -> &TableCopy {
        &self.copy
    }

    pub fn table(&self) -> &Table {
        self.copy.table()
    }

    pub(crate) fn view(&self, party: &Party) -> TableView {
        self.copy.follower().view(&party.viewer())
    }

    pub(crate) fn offers(&self, party: &Party, action: Action) -> bool {
        self.view(party).offers.iter().any(|offer| offer.action == action)
    }

    /// The first question that the table has for this keyboard, in seat order, and whom it is for.
    pub(crate) fn open_ask(&self, party: &Party) -> Option<(PersonId, Ask)> {
        if matches!(self.activity, Activity::Answering | Activity::Held(_) | Activity::Leaving) {
            return None;
        }
        let seats = party.seats_at(self.table());
        let ours = |ask: &Ask| Some((seats.iter().find(|(_, seat)| *seat == ask.seat)?.0, *ask));
        self.copy.follower().asks().iter().find_map(ours)
    }

    /// That question, if it is for the person to answer now.
    pub(crate) fn prompt(&self, party: &Party) -> Option<Prompt> {
        let is_ready = self.introduction.is_none()
            && matches!(self.activity, Activity::Playing | Activity::Moving);
        self.view(party).question.filter(|question| is_ready && !question.is_automatic)
    }

    /// Whether anyone at this keyboard is seated or in the queue, and is not only watching.
    pub(crate) fn has_place(&self, party: &Party) -> bool {
        party.players().any(|player| self.table().has_place_for(player.id))
    }

    pub(crate) fn is_leaving(&self) -> bool {
        self.activity == Activity::Leaving
    }

    /// Whether it is this keyboard that has asked to go.
    pub fn is_ending_by_choice(&self) -> bool {
        matches!(
            self.activity,
            Activity::Leaving | Activity::Moving | Activity::AnsweringForAll(Answer::No)
        )
    }

    pub fn is_up_to_date(&self) -> bool {
        self.table().last_event >= self.present
    }

    /// Brings the next person here. After an invitation, they have yet to leave the old table.
    fn gather(&mut self, party: &Party, out: &mut Output) {
        let (person, code) = (self.gathered, self.table().code);
        match party.table_of(person) {
            Some(old) if old != code => {
                return out.send(person, Request::Leave(old), ReplyTo::Table);
            }
            Some(_) => {}
            None => out.send(person, Request::Join(code), ReplyTo::Table),
        }
        self.gathered += 1;
    }

    /// What was already shown is not shown again.
    fn rejoin(&mut self, person: PersonId, Snapshot { table, present }: Snapshot, party: &Party) {
        let known = self.table().last_event;
        // With one link, being ahead of the server means that it was restored from a backup.
        if (party.len() == 1 && known > present) || table.last_event > known {
            self.copy.jump_to(table);
            self.introduction = Some(Introduction::Full);
        } else if person == party.spokesperson() {
            self.introduction.get_or_insert(Introduction::Brief);
        }
        self.present = present;
    }

    /// Folds in the events that are new. Every link brings each event, and it counts once.
    fn follow(
        &mut self,
        update: &Update,
        party: &Party,
        auditor: &mut Auditor,
    ) -> Result<(), Misfit> {
        let known = self.table().last_event.0.checked_sub(update.after.0).ok_or(Misfit)?;
        let Some(fresh) = usize::try_from(known).ok().and_then(|known| update.events.get(known..))
        else {
            return Ok(());
        };
        let (could_rebuy, place) = (self.can_rebuy(party), self.place_in_the_queue(party));
        for event in fresh {
            let check = auditor.see(self.table(), event);
            self.unshown.extend(self.copy.apply(event, &party.viewer())?);
            if let Some(check) = check {
                self.unshown.push(Line::from(&check));
                self.copy.note_check(check);
            }
        }
        if self.can_rebuy(party) && !could_rebuy {
            self.unshown.push(Line::new(Tone::Info, "/rebuy brings more money."));
        }
        let is_first_ending = self.table().round.is_some_and(|round| round.number == 1)
            && fresh.iter().any(|event| matches!(event, Event::RoundEnded { .. }));
        if is_first_ending && !self.view(party).together.is_empty() {
            let advice = "/invite GAME takes everyone here to another game.";
            self.unshown.push(Line::new(Tone::Detail, advice));
        }
        let is_introduced = self.introduction.is_none();
        let new_place = self.place_in_the_queue(party).filter(|new| Some(new) != place.as_ref());
        self.unshown.extend(new_place.filter(|_| is_introduced));
        if fresh.is_empty() && self.is_up_to_date() && is_introduced {
            let changes = self.copy.follower().tell_of_connections(update.online);
            self.unshown.extend(changes.into_iter().map(Line::from));
        }
        self.copy.set_present(update.asks.clone(), update.online);
        let seating_changed = fresh.iter().any(|it| {
            matches!(it, Event::SatDown { .. } | Event::Left { .. } | Event::Stayed { .. })
        });
        if seating_changed && is_introduced && self.gathered >= party.wanted() {
            self.unshown.extend(how_to_fill(&self.view(party), party));
        }
        Ok(())
    }

    fn place_in_the_queue(&self, party: &Party) -> Option<Line> {
        let Status::Queued(place) = self.view(party).status? else { return None };
        Some(Line::new(Tone::Info, place))
    }

    fn first_in_the_queue(&self, party: &Party) -> Option<PersonId> {
        party.players().position(|own| self.table().queue().iter().any(|it| it.id == own.id))
    }

    fn can_rebuy(&self, party: &Party) -> bool {
        self.view(party).offers.iter().any(|offer| matches!(offer.action, Action::Rebuy(_)))
    }

    fn answer(&mut self, answer: Answer, party: &Party, auditor: &mut Auditor, out: &mut Output) {
        let Some((person, Ask { seat, id, question, .. })) = self.open_ask(party) else {
            return out.alert(Refusal::NotYourTurn);
        };
        if let Err(refusal) = question.check(answer) {
            return out.alert(refusal);
        }
        self.activity = match question.is_about_playing_again() {
            true => Activity::AnsweringForAll(answer),
            false => Activity::Answering,
        };
        let salt = question.takes_salt().then(|| Salt(self.rng.random()));
        salt.inspect(|&salt| auditor.contribute(seat, salt));
        let chosen = Move { table: self.table().code, question: id, answer, salt };
        out.send(person, Request::Move(chosen), ReplyTo::Table);
    }

    fn on_refusal(
        &mut self,
        person: PersonId,
        request: &Request,
        refusal: Refusal,
        party: &Party,
        out: &mut Output,
    ) {
        match request {
            Request::Join(_) => {
                out.alert(format!("{} cannot sit down. {refusal}", party.name(person)))
            }
            &Request::Move(chosen)
                if refusal == Refusal::Paused
                    && (party.is_piped() || chosen.answer == Answer::Ready) =>
            {
                self.activity = Activity::Held(chosen);
            }
            // It has come about anyway.
            Request::Leave(_) if party.table_of(person).is_none() => {}
            &Request::Leave(old) if old != self.table().code => {
                self.gathered += 1;
                out.alert(format!("{} cannot leave table {old}. {refusal}", party.name(person)));
            }
            _ => {
                self.activity = Activity::Playing;
                out.alert(refusal);
            }
        }
    }
}

/// At a table that has not started: how others join it from a terminal, and what else to do.
fn how_to_fill(view: &TableView, party: &Party) -> Option<Line> {
    let is_open = !party.faces_a_bot() && !view.is_in_a_tournament;
    let how_it_starts = view.how_it_starts.as_ref().filter(|_| is_open)?;
    let Some(Status::Seating { seated, seats }) = view.status else { return None };
    let (join, game) = (party.join_command(view.code), GameInfo::of(view.game.kind()));
    let mut text = format!("Waiting: {seated} of {seats} seated. To join: {join}. {how_it_starts}");
    if view.offers.iter().any(|offer| offer.action == Action::Start) {
        text += " To start: /start";
    }
    if game.fields.contains(&Field::Rival) {
        text += &format!(" To play the computer instead: /leave, then /{} --computer.", game.word);
    }
    Some(Line::new(Tone::Info, text))
}

#[cfg(test)]
mod tests;
