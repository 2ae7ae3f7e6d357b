//! The client's one model, and its one `update`. It does no I/O, and decides no outcome.
//!
//! An input changes some state, and then `advance` looks at the whole and takes the next step:
//! reach a server, enter it, run the errand, tend the table, show the menu.

mod coach;
mod company;
mod dialog;
mod entrance;
mod errand;
mod exchange;
mod line;
mod lists;
mod lookup;
mod news;
mod orders;
mod person;
mod plan;
mod play;
mod replay;
mod replies;
mod slash;
mod table_view;
mod tournament;

use std::collections::BTreeSet;

use coach::Coach;
pub(crate) use coach::Reviewed;
pub(crate) use dialog::Dialog;
pub(crate) use entrance::{Arrival, BusyPort, Knock, Recollection};
pub(crate) use exchange::{Effect, Input};
pub(crate) use line::{Line, Tone};
pub(crate) use orders::{CONTROLS, Control};
use parlor_protocol::{Listing, PlayerId, Request, Text, Tournament, Visitor};
pub(crate) use person::{Person, PersonId};
pub(crate) use plan::{Place, Plan, Port};
use rand::rngs::StdRng;
pub(crate) use slash::{COMMANDS, is_command};
pub(crate) use table_view::TableView;

use crate::Failure;
use crate::audit::Auditor;

pub(crate) struct Model {
    pub(crate) plan: Plan,
    pub(crate) whereabouts: Whereabouts,
    /// Everyone at this keyboard. Each has a link of their own.
    pub(crate) people: Vec<Person>,
    /// A question of the client's own. It comes before any question from the table.
    pub(crate) dialog: Option<Dialog>,
    pub(crate) table: Option<TableView>,
    auditor: Auditor,
    /// A look-up in history or the standings, while its pages arrive.
    looking_up: Option<lookup::Progress>,
    pub(crate) replay: Option<replay::Replay>,
    /// The lobby's tables, as last listed.
    pub(crate) listings: Vec<Listing>,
    pub(crate) visitors: Vec<Visitor>,
    pub(crate) tournament: Option<Tournament>,
    /// Lists on their way that are not to be printed.
    quiet_replies: u8,
    recollection: Recollection,
    /// Lines for the view to take and show.
    pub(crate) transcript: Vec<Line>,
    pub(crate) coach: Coach,
    /// Set when the program should end.
    pub(crate) exit: Option<Result<(), Failure>>,
    /// The server has granted the host's controls.
    pub(crate) is_host: bool,
    /// The room's games outlast its server.
    is_saved: bool,
    /// The names, tidied, whose chat is not shown.
    ignored: BTreeSet<String>,
    effects: Vec<Effect>,
    rng: StdRng,
}

pub(crate) enum Whereabouts {
    Nowhere,
    Travelling,
    /// A server has answered. `room` is its name, once someone has been let in.
    At {
        arrival: Arrival,
        room: Option<Text>,
    },
}

impl Model {
    pub(crate) fn new(plan: Plan, rng: StdRng) -> Self {
        Self {
            plan,
            whereabouts: Whereabouts::Nowhere,
            people: Vec::new(),
            dialog: None,
            table: None,
            auditor: Auditor::default(),
            looking_up: None,
            replay: None,
            listings: Vec::new(),
            visitors: Vec::new(),
            tournament: None,
            quiet_replies: 0,
            recollection: Recollection::default(),
            transcript: Vec::new(),
            coach: Coach::default(),
            exit: None,
            is_host: false,
            is_saved: false,
            ignored: BTreeSet::new(),
            effects: Vec::new(),
            rng,
        }
    }

    pub(crate) fn update(&mut self, input: Input) -> Vec<Effect> {
        match input {
            Input::Begin(recollection) => self.recollection = recollection,
            Input::KeyPressed => self.show_signs_of_life(),
            Input::Browse => self.browse(),
            Input::Typed(line) => self.take_line(&line),
            Input::Interrupted => self.finish(),
            Input::Terminated => self.exit = Some(Ok(())),
            Input::Found(rooms) => self.offer_rooms(rooms),
            Input::Reached(reached) => self.arrive(reached),
            Input::NameInUseHere(person) => self.name_in_use_here(person),
            Input::Link(person, event) => self.hear(person, event),
            Input::Written(outcome) => self.take_written(outcome),
            Input::Failed(failure) => self.fail(failure),
        }
        if let Some(request) = self.auditor.next_request() {
            self.send(0, request);
        }
        while self.exit.is_none() && self.dialog.is_none() && self.is_settled() && self.advance() {}
        std::mem::take(&mut self.effects)
    }

    /// The open question, as the person reads it.
    pub(crate) fn prompt(&self) -> Option<String> {
        match &self.dialog {
            _ if self.exit.is_some() => None,
            Some(dialog) => Some(dialog.question()),
            None => self.table_prompt(),
        }
    }

    /// Whether all that was set in motion has had its result.
    pub(crate) fn is_settled(&self) -> bool {
        !matches!(self.whereabouts, Whereabouts::Travelling)
            && self.looking_up.is_none()
            && self.people.iter().all(Person::is_settled)
            && self.table.as_ref().is_none_or(TableView::is_up_to_date)
    }

    /// Whether someone at this keyboard has been let into a room.
    pub(crate) fn is_inside(&self) -> bool {
        matches!(self.whereabouts, Whereabouts::At { room: Some(_), .. })
    }

    /// Whether a player is one of the people at this keyboard.
    pub(crate) fn is_ours(&self, player: PlayerId) -> bool {
        self.people.iter().any(|person| person.id == Some(player))
    }

    pub(crate) fn is_offline(&self) -> bool {
        self.people.iter().any(Person::is_offline)
    }

    /// Takes the next step that needs no input, and says whether there may be another.
    fn advance(&mut self) -> bool {
        if self.plan.quitting && self.table.is_none() {
            self.finish();
        } else if matches!(self.whereabouts, Whereabouts::Nowhere) {
            self.set_out();
        } else if self.people.len() < self.plan.party {
            self.bring_in_next_person();
        } else if let Some(errand) = self.plan.errand.clone() {
            self.pursue(errand);
        } else if self.table.is_some() {
            return self.tend_table();
        } else if let Some(invitation) = self.plan.invitation {
            self.dialog = Some(Dialog::Invitation(invitation));
        } else if self.plan.routine.is_some() {
            self.plan.errand.clone_from(&self.plan.routine);
        } else if self.plan.has_command {
            self.finish();
        } else {
            self.dialog = Some(Dialog::Menu);
        }
        true
    }

    fn take_line(&mut self, line: &str) {
        self.show_signs_of_life();
        // A password may start with a slash, and must not be shown as an unknown command.
        let is_secret = self.dialog.as_ref().is_some_and(Dialog::is_secret);
        if slash::is_command(line) && (!is_secret || slash::is_bare_command(line)) {
            self.run_slash_command(line);
        } else if let Some(dialog) = self.dialog.take() {
            if let Err(mistake) = self.answer_dialog(&dialog, line) {
                self.complain(mistake);
                self.dialog = Some(dialog);
            }
        } else {
            self.answer_table(line);
        }
    }

    fn send(&mut self, person: PersonId, request: Request) {
        self.people[person].unanswered += 1;
        self.effects.push(Effect::Send(person, request));
    }

    fn tell(&mut self, tone: Tone, text: impl ToString) {
        self.transcript.push(Line { tone, text: text.to_string() });
    }

    fn say(&mut self, text: impl ToString) {
        self.tell(Tone::Info, text);
    }

    /// Says what was wrong with something that the person did.
    fn complain(&mut self, text: impl ToString) {
        self.tell(Tone::Alert, text);
    }

    fn fail(&mut self, failure: impl Into<Failure>) {
        self.exit.get_or_insert(Err(failure.into()));
    }

    pub(crate) fn is_solo(&self) -> bool {
        matches!(&self.whereabouts, Whereabouts::At { arrival, .. } if arrival.solo)
    }
}
