//! Which table this keyboard is at, if any, and what outlasts one: its ending, checks and reviews.

use parlor_protocol::{
    Parting, PlayerId, Refusal, Reply, Request, SeatCount, ServerMessage, Snapshot, TableCode,
    Update, Welcome,
};
use parlor_view::{Action, Ending, Keyboard, TableOptions, WATCHING};
use rand::SeedableRng;
use rand::rngs::StdRng;

use super::audit::Auditor;
use super::reviews::{Reviewed, Reviews, ReviewsInput};
use super::session::{TableInput, TableSession};
use crate::command::TableCommand;
use crate::effect::PersonId;
use crate::failure::Failure;
use crate::line::Tone;
use crate::model::output::{Exchange, Output, ReplyTo};
use crate::model::party::{Party, PartyInput};

pub(crate) struct CurrentTable {
    table: Option<TableSession>,
    /// How the last table ended, until there is another.
    ending: Option<Ending>,
    auditor: Auditor,
    reviews: Reviews,
    rng: StdRng,
}

pub(crate) enum CurrentTableInput<'a> {
    Command(TableCommand),
    Leave,
    KeyPressed,
    /// Someone has been let in, and the party has been told.
    Welcomed {
        person: PersonId,
        welcome: &'a Welcome,
        is_first_time: bool,
    },
    LinkDown,
    Snapshot(PersonId, Box<Snapshot>),
    Update(PersonId, &'a Update),
    /// Word of the table that is none of its events.
    Aside(PersonId, &'a ServerMessage),
    Departed(PersonId, TableCode),
    /// A bet that this person left behind has been settled.
    LateResult(PersonId, &'a Parting),
    Replied(Exchange),
}

impl CurrentTable {
    pub(crate) fn new(rng: StdRng) -> Self {
        let (table, ending, auditor, reviews) = Default::default();
        Self { table, ending, auditor, reviews, rng }
    }

    pub(crate) fn update(&mut self, input: CurrentTableInput, party: &mut Party, out: &mut Output) {
        match input {
            CurrentTableInput::Command(command) => {
                self.on_command(command, party, out).unwrap_or_else(|mistake| out.alert(mistake));
            }
            CurrentTableInput::Leave => self.pass_on(TableInput::Leave, party, out),
            CurrentTableInput::KeyPressed => self.pass_on(TableInput::KeyPressed, party, out),
            CurrentTableInput::Welcomed { person, welcome, is_first_time } => {
                self.on_welcome(person, welcome, is_first_time, party, out);
            }
            CurrentTableInput::LinkDown => self.auditor.lose_link(),
            CurrentTableInput::Snapshot(person, snapshot) => {
                self.on_snapshot(person, snapshot, party, out)
            }
            // One person's link may still be at a table that the keyboard has left.
            CurrentTableInput::Update(person, _) | CurrentTableInput::Aside(person, _)
                if party.table_of(person) != self.table().map(|it| it.table().code) => {}
            CurrentTableInput::Update(person, update) => self.on_update(person, update, party, out),
            CurrentTableInput::Aside(_, message) => {
                self.pass_on(TableInput::Aside(message), party, out)
            }
            CurrentTableInput::Departed(person, code) => {
                acknowledge_ending(person, code, out);
                self.reviews.update(ReviewsInput::Departed(person, code), party, out);
                self.depart(person, code, party, out);
            }
            CurrentTableInput::LateResult(person, parting) => {
                self.tell_of_parting(parting, out);
                // To a table that they have gone back to, the same request would mean to leave.
                if party.table_of(person) != Some(parting.table) && !out.awaits_reply(person) {
                    acknowledge_ending(person, parting.table, out);
                }
            }
            CurrentTableInput::Replied(exchange) => self.on_reply(exchange, party, out),
        }
        if let Some(request) = self.auditor.next_request() {
            out.send(0, request, ReplyTo::Audit);
        }
    }

    /// Does the next thing at the table that needs no one to type, and says whether there was one.
    pub(crate) fn advance(&mut self, party: &Party, out: &mut Output) -> bool {
        self.table.as_mut().is_some_and(|table| table.advance(party, &mut self.auditor, out))
    }

    /// Shows the table's news if it is `in_view`. A leaver is told how it ends in any case.
    pub(crate) fn show_news(&mut self, in_view: bool, party: &Party, out: &mut Output) {
        if let Some(table) = self.table.as_mut().filter(|table| in_view || table.is_leaving()) {
            table.show_news(party, out);
        }
    }

    pub(crate) fn table(&self) -> Option<&TableSession> {
        self.table.as_ref()
    }

    pub(crate) fn ending(&self) -> Option<&Ending> {
        self.ending.as_ref()
    }

    pub(crate) fn has_place(&self, party: &Party) -> bool {
        self.table().is_some_and(|table| table.has_place(party))
    }

    pub(crate) fn take_review(&mut self) -> Option<Reviewed> {
        self.reviews.take_latest()
    }

    fn pass_on(&mut self, input: TableInput, party: &Party, out: &mut Output) {
        if let Some(table) = &mut self.table {
            table.update(input, party, &mut self.auditor, out);
        }
    }

    /// What is not on offer is sent all the same, since the server's refusal says why not.
    fn on_command(
        &mut self,
        command: TableCommand,
        party: &Party,
        out: &mut Output,
    ) -> Result<(), Failure> {
        let (person, request) = match command {
            TableCommand::Answer(answer) => {
                self.pass_on(TableInput::Answer(answer), party, out);
                return Ok(());
            }
            TableCommand::Invite(options) => return self.invite(options, party, out),
            TableCommand::Regroup(game) => {
                let from = self.table().ok_or("You are not at a table.")?.table().code;
                self.pass_on(TableInput::Move(Request::Regroup { from, game }), party, out);
                return Ok(());
            }
            TableCommand::Review(name) => {
                let with_result = self.offered_to(party, |it| {
                    if let Action::Review(player) = it { Some(player) } else { None }
                });
                let person =
                    name.map_or(with_result.or(Some(0)), |name| party.person_called(&name));
                let person =
                    person.ok_or("You can review only those who play at this keyboard.")?;
                self.reviews.update(ReviewsInput::Ask(person), party, out);
                return Ok(());
            }
            TableCommand::Start => (None, Request::Start),
            TableCommand::Remove(player) => (None, Request::Remove(player)),
            TableCommand::Sit if self.has_place(party) => {
                return Err("You have a place here already.".into());
            }
            TableCommand::Sit => {
                let table =
                    self.table().ok_or("Name the table, as in /join KQ7M. /tables lists them.")?;
                (None, Request::Join(table.table().code))
            }
            TableCommand::Rebuy => (
                self.offered_to(party, |it| {
                    if let Action::Rebuy(player) = it { Some(player) } else { None }
                }),
                Request::Rebuy,
            ),
            // At a shared keyboard, the hint is for whoever is being asked.
            TableCommand::Hint => {
                let table =
                    self.table().ok_or("Hints are given at a table. Open or join one first.")?;
                let person = table.open_ask(party).map_or(party.spokesperson(), |(asked, _)| asked);
                out.send(person, Request::Hint, ReplyTo::Hint(table.view(party).position));
                return Ok(());
            }
        };
        out.send(person.unwrap_or(party.spokesperson()), request, ReplyTo::Person);
        Ok(())
    }

    /// The person whom an offer is for, of the kind that `player_in` picks out.
    fn offered_to(
        &self,
        party: &Party,
        player_in: impl Fn(Action) -> Option<PlayerId>,
    ) -> Option<PersonId> {
        let offers = self.table()?.view(party).offers;
        let player = offers.iter().find_map(|offer| player_in(offer.action))?;
        party.players().position(|own| own.id == player)
    }

    fn invite(
        &mut self,
        mut options: TableOptions,
        party: &Party,
        out: &mut Output,
    ) -> Result<(), Failure> {
        let session = self.table().ok_or("You are not at a table.")?;
        if !session.view(party).together.is_empty() {
            let game = options.for_a_group(party.keyboard());
            return self.on_command(TableCommand::Regroup(game), party, out);
        }
        let table = session.table();
        let count = |people: usize| SeatCount::clamped(people as u16);
        // With a seat for each and no more, the new table starts when the last one accepts.
        options.seats.get_or_insert(count(table.seated().len()));
        let keyboard = Keyboard { people: count(party.seats_at(table).len()), ..party.keyboard() };
        let invite = Request::Invite { from: table.code, game: options.for_a_group(keyboard) };
        self.pass_on(TableInput::Move(invite), party, out);
        Ok(())
    }

    /// While the link was down, a table may have ended. A watcher is forgotten in any case.
    fn on_welcome(
        &mut self,
        person: PersonId,
        welcome: &Welcome,
        is_first_time: bool,
        party: &mut Party,
        out: &mut Output,
    ) {
        let Welcome { you, seat, missed, .. } = welcome;
        let had_a_seat = self.table().is_some_and(|it| it.table().has_place_for(you.id));
        let lost = party.table_of(person).filter(|&code| *seat != Some(code));
        let is_awaited = |parting| self.ending().is_some_and(|ending| ending.awaits(parting));
        let is_news = |&parting: &_| is_first_time || lost.is_some() || is_awaited(parting);
        if let Some(parting) = missed.as_ref().filter(is_news) {
            out.say(format!("While you were away from table {}:", parting.table));
            self.tell_of_parting(parting, out);
            acknowledge_ending(person, parting.table, out);
        }
        match lost {
            Some(code) if !had_a_seat && seat.is_none() && missed.is_none() => {
                out.send(person, Request::Watch(code), ReplyTo::Rewatch);
            }
            // Any ordinary end to a seat leaves a parting.
            Some(code) if seat.is_none() && missed.is_none() => {
                out.say(format!("The server has lost table {code}. Tell the host."));
                // The program may end with the table, and the server's reason comes before this reply.
                acknowledge_ending(person, code, out);
                self.depart(person, code, party, out);
            }
            Some(code) => self.depart(person, code, party, out),
            None => {}
        }
    }

    fn tell_of_parting(&mut self, parting: &Parting, out: &mut Output) {
        parting.lines.iter().for_each(|line| out.say(line));
        if let Some(ending) = self.ending.as_mut().filter(|ending| ending.awaits(parting)) {
            ending.settle(parting);
        }
    }

    fn on_snapshot(
        &mut self,
        person: PersonId,
        snapshot: Box<Snapshot>,
        party: &mut Party,
        out: &mut Output,
    ) {
        let code = snapshot.table.code;
        party.update(PartyInput::Arrived(person, code), out);
        match self.table() {
            Some(known) if known.table().id == snapshot.table.id => {
                self.pass_on(TableInput::Snapshot(person, snapshot), party, out);
            }
            Some(_) if person != party.spokesperson() && !out.awaits_reply(person) => {
                let name = party.name(person);
                out.fail(format!(
                    "{name} has a seat at another table, {code}. Finish or leave it first, as {name} alone."
                ));
            }
            _ => {
                let session = TableSession::new(*snapshot, StdRng::from_rng(&mut self.rng));
                (self.table, self.ending) = (Some(session), None);
            }
        }
    }

    fn on_update(&mut self, link: PersonId, update: &Update, party: &Party, out: &mut Output) {
        let Some(session) = &self.table else { return };
        let (table, events) = (session.table(), &update.events);
        let are_live = session.is_up_to_date() && !session.is_leaving();
        self.reviews.update(ReviewsInput::Events { link, table, events, are_live }, party, out);
        self.pass_on(TableInput::Update(update), party, out);
    }

    fn on_reply(&mut self, exchange: Exchange, party: &mut Party, out: &mut Output) {
        let Exchange { person, request, reply, to } = exchange;
        match (to, request, reply) {
            (ReplyTo::Audit, _, reply) => out.show(self.auditor.take_reply(reply).as_ref()),
            (ReplyTo::Hint(position), _, Reply::Report(lines)) => {
                // A script is owed its reply. A person is better off without one that came too late.
                let is_true = self.table().is_some_and(|it| it.view(party).position == position);
                if is_true || party.is_piped() {
                    lines.iter().for_each(|line| out.tell(Tone::Hint, line));
                } else {
                    out.say("Play has moved on since you asked for that hint. Ask again.");
                }
            }
            (ReplyTo::Hint(_), _, Reply::Refused(refusal)) => out.alert(refusal),
            // A verdict on the earlier bets would be taken for the result of the one still in play.
            (ReplyTo::Reviews { asked: false }, ..)
                if self.ending().is_some_and(|it| it.awaits_result) && !party.is_piped() => {}
            (ReplyTo::Reviews { asked }, _, reply) => {
                self.reviews.update(ReviewsInput::Replied { person, reply, asked }, party, out);
            }
            (_, Request::Watch(code), Reply::Refused(refusal)) => {
                self.depart(person, code, party, out);
                match refusal {
                    Refusal::NoSuchTable { .. } => out.say(format!("Table {code} has closed.")),
                    refusal => out.alert(refusal),
                }
            }
            (_, Request::Watch(_), _) if !self.has_place(party) => {
                let sit = match self
                    .table()
                    .filter(|it| it.offers(party, Action::Sit(it.table().code)))
                {
                    Some(it) if it.table().free_seats().is_empty() => "/sit joins the queue, and ",
                    Some(_) => "/sit takes a free seat, and ",
                    None => "",
                };
                out.say(format!("{WATCHING} {sit}/leave stops."));
            }
            // The table has gone, as the old one does when an invitation is half carried out.
            (
                _,
                Request::Move(_) | Request::Invite { .. } | Request::Regroup { .. },
                Reply::Refused(refusal),
            ) if self.table.is_none() => {
                out.alert(refusal);
            }
            (_, request, reply) => {
                self.pass_on(TableInput::Replied(person, request, reply), party, out)
            }
        }
    }

    /// One person is no longer at the table. When none is, the keyboard is back in the lobby.
    fn depart(&mut self, person: PersonId, code: TableCode, party: &mut Party, out: &mut Output) {
        party.update(PartyInput::Departed(person, code), out);
        let is_over = |it: &mut TableSession| it.table().code == code && !party.is_anyone_at(code);
        if let Some(session) = self.table.take_if(is_over) {
            self.auditor.look_away();
            self.ending = session.copy().follower().ending(&party.viewer());
            let headlines = self.ending.iter().flat_map(|ending| &ending.headlines);
            headlines.for_each(|headline| out.tell(Tone::Detail, &headline.text));
        }
    }
}

/// Tells the server that the end of a table has been seen, so that it is not told again.
fn acknowledge_ending(person: PersonId, code: TableCode, out: &mut Output) {
    out.send(person, Request::Leave(code), ReplyTo::Nobody);
}
