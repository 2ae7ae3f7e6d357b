//! What comes in over the links.

use parlor_protocol::{
    Event, Goodbye, Request, ServerMessage, Snapshot, TableCode, Update, Welcome,
};

use super::person::LinkState;
use super::table_view::Introduction;
use super::{Dialog, Line, Model, PersonId, TableView, Tone, Whereabouts};
use crate::link::{LinkError, LinkEvent};

/// Enough of a round's story to see where it stands.
const RECAP_LINES: usize = 16;

impl Model {
    pub(super) fn hear(&mut self, person: PersonId, event: LinkEvent) {
        match event {
            LinkEvent::Up(welcome) => self.welcome(person, welcome),
            LinkEvent::Message(message) => self.take_message(person, message),
            LinkEvent::Replied(request, reply) => {
                self.people[person].unanswered -= 1;
                self.take_reply(person, request, reply);
            }
            LinkEvent::InDoubt(_) => {
                self.people[person].unanswered -= 1;
                self.complain(
                    "The link dropped just as that was sent, so it may not have arrived.",
                );
            }
            LinkEvent::Delayed { seconds } => {
                self.say(format!("Too many tries. Trying again in {seconds} s."))
            }
            LinkEvent::Down(error @ LinkError::Goodbye(Goodbye::Stopping)) if !self.is_saved => {
                self.fail(format!(
                    "{error} It saved nothing, so its games are over. Join again when it is back."
                ))
            }
            LinkEvent::Down(error) => self.lose_link(person, error),
            LinkEvent::Ended(LinkError::Refused(refusal)) if self.people[person].id.is_none() => {
                self.turned_away(person, refusal);
            }
            LinkEvent::Ended(error) => self.fail(error),
        }
    }

    fn welcome(&mut self, id: PersonId, welcome: Welcome) {
        let Welcome { you, room, is_host, seat, missed, saves } = welcome;
        let was_watching = self.own_seats().all(|(person, _)| person != id) && seat.is_none();
        let person = &mut self.people[id];
        let first_time = person.id.replace(you.id).is_none();
        person.link = if seat.is_some() { LinkState::Returning } else { LinkState::Up };
        let mut lost_table = person.at.filter(|&code| seat != Some(code));
        if first_time {
            self.plan.pin = None;
            let role =
                if is_host { " You have the host's controls: /help lists them." } else { "" };
            self.say(format!("Welcome to {room}, {you}.{role}"));
        } else if !self.is_offline() {
            self.say("Connected again.");
        }
        if let Whereabouts::At { room: known, .. } = &mut self.whereabouts {
            *known = Some(room);
        }
        (self.is_host, self.is_saved) = (is_host, saves);
        self.take_name(id, you.name);
        if let Some(code) = lost_table.take_if(|_| was_watching && missed.is_none()) {
            self.send(id, Request::Watch(code));
        }
        if let Some(parting) = missed.filter(|_| first_time || lost_table.is_some()) {
            self.say(format!("While you were away from table {}:", parting.table));
            parting.lines.iter().for_each(|line| self.say(line));
            self.send(id, Request::Leave(parting.table));
        }
        lost_table.into_iter().for_each(|code| self.step_away(id, code));
    }

    fn lose_link(&mut self, person: PersonId, error: LinkError) {
        self.auditor.lose_link();
        let stranger = matches!(error, LinkError::Stranger(_));
        let told = self
            .people
            .iter()
            .any(|it| matches!(it.link, LinkState::Down { stranger: was } if was >= stranger));
        if !told || !self.people[person].is_offline() {
            self.people[person].link = LinkState::Down { stranger };
        }
        match (told, stranger) {
            (true, _) => {}
            (_, true) if self.plan.piped => self.fail(error),
            (_, true) => self.complain(format!("{error} Still looking for yours.")),
            (_, false) => self.complain(format!("{error} {} Reconnecting...", self.what_is_safe())),
        }
    }

    /// What can be promised while the link is down.
    pub(crate) fn what_is_safe(&self) -> &'static str {
        if self.is_saved { "Nothing is lost." } else { "Games last only while the server runs." }
    }

    fn take_message(&mut self, person: PersonId, message: ServerMessage) {
        match message {
            ServerMessage::Snapshot(snapshot) => self.take_snapshot(person, *snapshot),
            ServerMessage::Update(update) => {
                self.watch_for_results(person, &update);
                self.take_update(person, &update);
            }
            ServerMessage::Departed(code) => {
                // This tells the server that the ending has been seen.
                self.send(person, Request::Leave(code));
                self.review_sitting(person, code);
                self.step_away(person, code);
            }
            ServerMessage::Notice(notice) => self.take_notice(person, notice),
            _ => {}
        }
    }

    fn take_snapshot(&mut self, person: PersonId, snapshot: Snapshot) {
        let (code, only_link) = (snapshot.table.code, self.people.len() == 1);
        (self.people[person].at, self.people[person].link) = (Some(code), LinkState::Up);
        let speaks = person == self.spokesperson();
        match &mut self.table {
            Some(view) if view.table.id == snapshot.table.id => {
                if speaks {
                    view.introduction.get_or_insert(Introduction::Brief);
                }
                view.rejoin(snapshot, only_link);
            }
            Some(_) if !speaks && self.people[person].unanswered == 0 => {
                let name = &self.people[person].name;
                return self.fail(format!("{name} has a seat at another table, {code}. Finish or leave it first, as {name} alone."));
            }
            _ => {
                self.table = Some(TableView::new(snapshot));
                (self.plan.if_refused, self.plan.refused_at) = Default::default();
                self.replay = None;
                self.dialog.take_if(|dialog| {
                    matches!(
                        dialog,
                        Dialog::Menu | Dialog::Code | Dialog::Invitation(_) | Dialog::Replay
                    )
                });
            }
        }
        self.show_table_news();
    }

    fn take_update(&mut self, person: PersonId, update: &Update) {
        let own = self.own_seats().map(|(_, seat)| seat).collect();
        let Some(view) =
            self.table.as_mut().filter(|view| self.people[person].at == Some(view.table.code))
        else {
            return;
        };
        let Ok(fresh) = view.absorb(update, own, &mut self.auditor) else {
            return self.fail(
                "The server sent something that cannot be true. Start again to get your seat back.",
            );
        };
        let seating_changed =
            fresh.iter().any(|event| matches!(event, Event::SatDown { .. } | Event::Left { .. }));
        let party_is_seated = view.gathered >= self.plan.party;
        if seating_changed && party_is_seated && view.introduction.is_none() {
            view.unshown.extend(view.waiting_for().map(|text| Line { tone: Tone::Info, text }));
        }
        self.show_table_news();
    }

    /// Shows what has happened at the table, unless the player is busy with something else.
    pub(super) fn show_table_news(&mut self) {
        let in_view = self.plan.errand.is_none() && !self.plan.passing_through;
        let Some(view) =
            self.table.as_mut().filter(|view| view.is_up_to_date() && (in_view || view.leaving))
        else {
            return;
        };
        let mut lines = std::mem::take(&mut view.unshown);
        let Some(introduction) = view.introduction.take() else {
            return self.transcript.append(&mut lines);
        };
        let (table, waiting) = (view.table.clone(), view.waiting_for());
        self.say(table.heading());
        if introduction == Introduction::Full {
            if table.terms.rehearsal {
                self.say("This is a rehearsal: the draws come from a list, and it counts in no standings.");
            }
            let untold = lines.drain(..lines.len().saturating_sub(RECAP_LINES));
            self.transcript.extend(untold.filter(|line| line.tone == Tone::Alert));
            let seats: Vec<_> = self.own_seats().map(|(_, seat)| seat).collect();
            seats
                .iter()
                .filter_map(|&seat| table.tell_last_result(seat))
                .for_each(|result| self.say(result));
            if table.round.is_some() {
                let names: Vec<&str> = table.seated().iter().map(|seat| table.name(seat)).collect();
                self.say(format!("At the table: {}.", names.join(", ")));
            }
        }
        self.transcript.append(&mut lines);
        waiting
            .filter(|_| self.own_seats().next().is_some())
            .into_iter()
            .for_each(|line| self.say(line));
    }

    /// One person is no longer at the table. When none is, the keyboard is back in the lobby.
    pub(super) fn step_away(&mut self, person: PersonId, code: TableCode) {
        self.people[person].at.take_if(|at| *at == code);
        if self.people.iter().all(|person| person.at != Some(code)) {
            if self.table.take_if(|view| view.table.code == code).is_some() {
                self.auditor.look_away();
            }
            self.dialog.take_if(|dialog| *dialog == Dialog::Resume(code));
        }
    }

    /// The person whose link speaks for the keyboard, so that what all hear is shown once.
    pub(super) fn spokesperson(&self) -> PersonId {
        self.people.iter().position(|person| person.at.is_some()).unwrap_or(0)
    }
}
