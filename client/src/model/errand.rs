//! From the menu or the command to a table.

use clap::Parser;
use parlor_protocol::games::GameSettings;
use parlor_protocol::{Listing, Refusal, Request, Settings, Table, TableCode, Target, tidy};

use super::dialog::not_on_the_menu;
use super::plan::IfRefused;
use super::{Dialog, Model};
use crate::Failure;
use crate::command::{Entering, Errand, NewTable, Size};

/// The menu takes the same words as the command line.
#[derive(Parser)]
#[command(no_binary_name = true, disable_help_flag = true, disable_help_subcommand = true)]
struct Typed {
    #[command(subcommand)]
    errand: Errand,
}

impl Model {
    pub(super) fn choose_from_menu(&mut self, choice: &str, typed: &str) -> Result<(), Failure> {
        let size = Size::default();
        let errand = match choice {
            "1" => Errand::Open(NewTable::Craps { size }),
            "2" => Errand::Open(NewTable::Pig {
                target: None,
                computer: None,
                person: false,
                hints: false,
                privacy: size.privacy,
            }),
            "3" if self.is_solo() && self.plan.names_given < 2 => {
                self.dialog = Some(Dialog::Players);
                return Ok(());
            }
            "3" => Errand::Open(NewTable::TwentyOne { size, together: false }),
            "4" | "join" => {
                self.list_tables();
                self.dialog = Some(Dialog::Code);
                return Ok(());
            }
            code if code.parse::<TableCode>().is_ok() => Errand::Join { code: code.to_owned() },
            _ => read_errand(typed)
                .map_err(|mistake| mistake.unwrap_or_else(|| not_on_the_menu(typed)))?,
        };
        self.plan.errand = Some(errand);
        Ok(())
    }

    pub(super) fn choose_target(&mut self, chosen: Target) -> Result<(), Refusal> {
        let (party, solo) = (self.plan.names_given.max(1), self.is_solo());
        if let Some(Errand::Open(new_table)) = &mut self.plan.errand {
            let complete = new_table.with_target(chosen);
            complete.game(party, solo).map_or(Ok(()), GameSettings::check)?;
            *new_table = complete;
        }
        Ok(())
    }

    /// Takes the errand one step on.
    pub(super) fn pursue(&mut self, errand: Errand) {
        let seated_at = self.table.as_ref().map(|view| (view.table.clone(), view.leaving));
        match (errand, seated_at) {
            (Errand::Look(lookup), _) => {
                self.look_up(lookup);
                self.finish_errand_without_a_table();
            }
            (Errand::Tournament { step, csv }, _) => {
                self.attend_tournament(step, csv);
                self.finish_errand_without_a_table();
                self.plan.passing_through &= step != Some(Entering::Join);
                self.show_table_news();
            }
            (_, Some((_, true))) => _ = self.tend_table(),
            (errand, Some((table, _)))
                if self.own_seats().next().is_some() && self.leads_to(&errand, &table) =>
            {
                self.resume()
            }
            (_, Some(_)) if self.own_seats().next().is_none() => self.leave_table(),
            (_, Some((table, _))) => self.offer_to_resume(&table),
            (Errand::Open(new_table), None) => self.open(new_table),
            (Errand::Quick, None) => {
                self.browse();
                self.plan.errand = Some(Errand::FreeSeat);
            }
            (Errand::FreeSeat, None) => self.take_any_free_seat(),
            (Errand::Watch { code }, None) => match code.parse() {
                Ok(code) => self.go_to_table(Request::Watch(code)),
                Err(mistake) => self.errand_failed(mistake),
            },
            (Errand::Join { code }, None) => match code.parse() {
                Ok(code) => self.go_to_table(Request::Join(code)),
                Err(mistake) => self.errand_failed(mistake),
            },
        }
    }

    fn open(&mut self, new_table: NewTable) {
        let given = self.plan.names_given.max(1);
        let Some(game) = new_table.game(given, self.is_solo()) else {
            self.dialog = Some(Dialog::Target);
            return;
        };
        let seats = game.seats().get().into();
        if given > seats {
            return self.errand_failed(too_many_for(game, given));
        }
        self.plan.party = if self.is_solo() { seats } else { given };
        if self.people.len() >= self.plan.party {
            self.go_to_table(Request::Open(Settings { game, private: new_table.is_private() }));
        }
    }

    /// Joins the fullest table that has room and company, so that games start soon.
    fn take_any_free_seat(&mut self) {
        let has_room =
            |table: &&Listing| usize::from(table.free_seats) >= self.plan.party && !table.deserted;
        let untried = |table: &&Listing| !self.plan.refused_at.contains(&table.code);
        let best = self
            .listings
            .iter()
            .filter(has_room)
            .filter(untried)
            .min_by_key(|it| (it.started, it.free_seats, it.id));
        match best.map(|table| table.code) {
            Some(code) => {
                self.go_to_table(Request::Join(code));
                self.plan.if_refused = IfRefused::TryAnother;
            }
            None => {
                let new_table = NewTable::TwentyOne { size: Size::default(), together: true };
                self.plan.errand = Some(Errand::Open(new_table));
            }
        }
    }

    fn go_to_table(&mut self, request: Request) {
        (self.plan.errand, self.plan.invitation) = (None, None);
        self.send(0, request);
    }

    /// A command that only looks something up leaves any seat as it is.
    fn finish_errand_without_a_table(&mut self) {
        self.plan.errand = None;
        self.plan.passing_through = self.plan.has_command;
    }

    /// Whether the errand is the one that brought the player to `table`, typed again.
    fn leads_to(&self, errand: &Errand, table: &Table) -> bool {
        match errand {
            Errand::Join { code } | Errand::Watch { code } => code.parse() == Ok(table.code),
            Errand::Open(new) => {
                new.describes(table.settings.game, self.plan.names_given.max(1), self.is_solo())
            }
            Errand::Quick | Errand::FreeSeat => true,
            Errand::Look(_) | Errand::Tournament { .. } => false,
        }
    }

    fn offer_to_resume(&mut self, table: &Table) {
        let (code, game) = (table.code, table.settings.game.name());
        let cost = self.cost_of_leaving().unwrap_or_else(|| "Only the seat is lost.".to_owned());
        let situation =
            format!("You still have a seat at table {code} ({game}). If you leave: {cost}");
        if self.plan.piped {
            self.fail(format!(
                "{situation} Run parlor with no command to resume, and /leave from there."
            ));
        } else {
            self.say(situation);
            self.dialog = Some(Dialog::Resume(code));
        }
    }

    pub(super) fn resume(&mut self) {
        self.plan.errand = None;
        self.show_table_news();
    }

    pub(super) fn errand_failed(&mut self, failure: impl Into<Failure>) {
        self.plan.errand = None;
        if self.plan.has_command { self.fail(failure) } else { self.complain(failure.into()) }
    }

    pub(super) fn join_refused(&mut self, code: TableCode, refusal: Refusal) {
        match std::mem::take(&mut self.plan.if_refused) {
            IfRefused::TryAnother => {
                self.plan.refused_at.push(code);
                self.plan.errand = Some(Errand::Quick);
            }
            IfRefused::AskAgain => {
                self.complain(refusal);
                self.dialog = Some(Dialog::Code);
            }
            IfRefused::Report => self.errand_failed(refusal),
        }
    }
}

/// Reads an errand. The error is empty if the words do not even start like one.
pub(super) fn read_errand(typed: &str) -> Result<Errand, Option<Failure>> {
    use clap::error::ErrorKind::{InvalidValue, MissingRequiredArgument, ValueValidation};
    // Letter case counts in the name of a file, and nowhere else.
    let words = typed.split_whitespace().scan(false, |is_file, word| {
        let tidied = tidy(word);
        Some(if std::mem::replace(is_file, tidied == "--export") {
            word.to_owned()
        } else {
            tidied
        })
    });
    Typed::try_parse_from(words).map(|typed| typed.errand).map_err(|error| {
        let reason = error.to_string();
        let reason = reason.split("\n\n").next().unwrap_or_default().trim_start_matches("error: ");
        let began_well =
            matches!(error.kind(), InvalidValue | ValueValidation | MissingRequiredArgument);
        began_well.then(|| parlor_protocol::Text::lossy(reason).to_string().into())
    })
}

fn too_many_for(game: GameSettings, people: usize) -> String {
    format!(
        "{} seats {}, and there are {people} of you. Choose another game, or give fewer names.",
        game,
        game.seats()
    )
}
