//! Commands that can be typed at any time.

use parlor_protocol::games::Game;
use parlor_protocol::{Money, Request, Text, tidy};

use super::errand::read_errand;
use super::{Dialog, Model};
use crate::Failure;

/// A command, as `/help` lists it.
struct Slash {
    word: &'static str,
    takes: &'static str,
    does: &'static str,
    run: fn(&mut Model, &str) -> Result<(), Failure>,
}

const COMMANDS: &[Slash] = &[
    Slash { word: "help", takes: "", does: "the rules, and this list", run: Model::help },
    Slash {
        word: "start",
        takes: "",
        does: "start the table with those who are seated",
        run: Model::start,
    },
    Slash {
        word: "rebuy",
        takes: "",
        does: "bring new money when your bank is empty",
        run: Model::rebuy,
    },
    Slash { word: "tables", takes: "", does: "list the open tables", run: Model::tables },
    Slash {
        word: "pin",
        takes: "PIN",
        does: "set a PIN that gets your name back on any computer",
        run: Model::pin,
    },
    Slash { word: "leave", takes: "", does: "give up your seat", run: Model::leave },
    Slash {
        word: "quit",
        takes: "",
        does: "give up your seat and exit (Ctrl-C keeps it)",
        run: Model::quit,
    },
];

pub(crate) fn is_command(line: &str) -> bool {
    tidy(line).starts_with('/')
}

/// Whether the line is the word of a listed command, and nothing more.
pub(super) fn is_bare_command(line: &str) -> bool {
    COMMANDS.iter().any(|command| tidy(line).strip_prefix('/') == Some(command.word))
}

impl Model {
    pub(super) fn run_slash_command(&mut self, line: &str) {
        let line = line.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let word = tidy(word).replacen('/', "", 1);
        let ran = match COMMANDS.iter().find(|command| command.word == word) {
            Some(command) => (command.run)(self, rest.trim()),
            None => self.run_errand(&format!("{word} {rest}")),
        };
        ran.unwrap_or_else(|mistake| self.complain(mistake));
    }

    /// Anything that the menu takes can have a slash before it, such as `/join KQ7M`.
    fn run_errand(&mut self, words: &str) -> Result<(), Failure> {
        let word = Text::lossy(words.split(' ').next().unwrap_or_default());
        let unknown = || format!("/{word} is not a command. /help lists them.").into();
        let errand = read_errand(words).map_err(|mistake| mistake.unwrap_or_else(unknown))?;
        self.require_room()?;
        if self.own_seats().next().is_some() {
            return Err("You have a seat here. /leave it first.".into());
        }
        (self.plan.errand, self.dialog) = (Some(errand), None);
        Ok(())
    }

    fn help(&mut self, _: &str) -> Result<(), Failure> {
        match self.table.as_ref().map(|view| view.table.settings.game) {
            Some(game) => game.rules().iter().for_each(|rule| self.say(rule)),
            None => {
                self.say("At the menu, type a number, a table's code, or a command such as: pig --computer");
                self.say("At a table, /help shows the rules of its game.");
            }
        }
        for Slash { word, takes, does, .. } in COMMANDS {
            self.say(format!("  {:<16}{does}", format!("/{word} {takes}")));
        }
        Ok(())
    }

    fn start(&mut self, _: &str) -> Result<(), Failure> {
        self.request(Request::Start)
    }

    fn rebuy(&mut self, _: &str) -> Result<(), Failure> {
        let is_broke = |seat| match self.table.as_ref().map(|view| &view.table.game) {
            Some(Game::TwentyOne(game)) => {
                game.players[seat].as_ref().is_some_and(|it| it.bank == Money::ZERO)
            }
            _ => false,
        };
        let broke = self.own_seats().find(|&(_, seat)| is_broke(seat));
        match broke {
            Some((person, _)) => self.send(person, Request::Rebuy),
            None => self.request(Request::Rebuy)?,
        }
        Ok(())
    }

    fn tables(&mut self, _: &str) -> Result<(), Failure> {
        self.request(Request::Tables { before: None })
    }

    fn pin(&mut self, pin: &str) -> Result<(), Failure> {
        if pin.is_empty() {
            return Err(
                "Type the PIN after the command: /pin and then 4 or more characters.".into()
            );
        }
        self.request(Request::SetPin(pin.to_owned().into()))
    }

    fn leave(&mut self, _: &str) -> Result<(), Failure> {
        if self.table.is_none()
            && self.plan.errand.take().is_none()
            && self.dialog != Some(Dialog::Code)
        {
            return Err("You are not at a table. /quit exits.".into());
        }
        self.dialog.take_if(|_| self.people.iter().any(|person| person.id.is_some()));
        self.leave_table();
        Ok(())
    }

    fn quit(&mut self, _: &str) -> Result<(), Failure> {
        if self.is_offline() && self.table.is_some() {
            self.say("The server cannot be reached, so your seat is kept for now.");
        }
        if self.is_offline() || self.table.is_none() {
            self.exit = Some(Ok(()));
        } else {
            (self.plan.quitting, self.dialog) = (true, None);
            self.leave_table();
        }
        Ok(())
    }

    fn request(&mut self, request: Request) -> Result<(), Failure> {
        self.require_room()?;
        self.send(self.spokesperson(), request);
        Ok(())
    }

    fn require_room(&self) -> Result<(), Failure> {
        let inside =
            !self.people.is_empty() && self.people.iter().all(|person| person.id.is_some());
        inside
            .then_some(())
            .ok_or_else(|| "That works once you are in a room. Answer the question first.".into())
    }
}
