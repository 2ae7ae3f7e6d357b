//! Commands that can be typed at any time.

use parlor_protocol::{Request, Text, tidy};

use super::errand::read_errand;
use super::orders::CONTROLS;
use super::{Dialog, Model};
use crate::Failure;
use crate::command::{Errand, Lookup};

/// A command, as `/help` lists it.
pub(crate) struct Slash {
    pub(crate) word: &'static str,
    pub(crate) takes: &'static str,
    pub(crate) does: &'static str,
    run: Run,
}

type Run = fn(&mut Model, &str) -> Result<(), Failure>;

pub(crate) const COMMANDS: &[Slash] = &[
    slash("help", "", "the rules, and this list", Model::help),
    slash("hint", "", "the exact odds of each move", Model::hint),
    slash("review", "", "luck and choices in your latest game", Model::review),
    slash("say", "TEXT", "talk to the table, or the lobby", Model::chat),
    slash("ignore", "NAME", "hide someone's chat, or show it again", Model::ignore),
    slash("start", "", "start with those who are seated", |model, _| model.request(Request::Start)),
    slash("rebuy", "", "bring new money when your bank is empty", Model::rebuy),
    slash("sit", "", "take a free seat at the table you watch", Model::sit),
    slash("tables", "", "list the open tables", |model, _| {
        model.request(Request::Tables { before: None })
    }),
    slash("who", "", "list who is here", |model, _| model.request(Request::Who { after: None })),
    slash("history", "[N]", "list your games, or replay one", |model, rest| {
        model.run_errand(&format!("history {rest}"))
    }),
    slash("standings", "", "everyone's wins, ties and losses", |model, rest| {
        model.run_errand(&format!("standings {rest}"))
    }),
    slash("tournament", "[join|leave]", "how it stands, or sign up or withdraw", |model, rest| {
        model.run_errand(&format!("tournament {rest}"))
    }),
    slash("remove", "NAME", "as the opener, unseat someone between rounds", Model::remove),
    slash("invite", "GAME", "as the opener, take the table to another game", Model::invite),
    slash("accept", "", "follow an invitation", Model::accept),
    slash("pin", "[PIN]", "set a PIN that gets your name back anywhere", Model::pin),
    slash("leave", "", "give up your seat", Model::leave),
    slash("quit", "", "give up your seat and exit (Ctrl-C keeps it)", Model::quit),
];

const fn slash(word: &'static str, takes: &'static str, does: &'static str, run: Run) -> Slash {
    Slash { word, takes, does, run }
}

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
        let (command, control) = (
            COMMANDS.iter().find(|it| it.word == word),
            CONTROLS.iter().find(|it| it.word == word),
        );
        let ran = match (command, control, rest.trim()) {
            (Some(command), _, rest) => (command.run)(self, rest),
            (_, Some(control), "") if !control.takes.is_empty() => {
                Err(format!("Type it as /{word} {}.", control.takes).into())
            }
            (_, Some(control), rest) => {
                (control.read)(rest).and_then(|order| self.request(Request::Order(order)))
            }
            (None, None, "") if word == "join" => self.sit(""),
            (None, None, rest) => self.run_errand(&format!("{word} {rest}")),
        };
        ran.unwrap_or_else(|mistake| self.complain(mistake));
    }

    /// Anything that the menu takes can have a slash before it, such as `/join KQ7M`.
    fn run_errand(&mut self, words: &str) -> Result<(), Failure> {
        let word = Text::lossy(words.split(' ').next().unwrap_or_default());
        let unknown = || format!("/{word} is not a command. /help lists them.").into();
        let errand = read_errand(words).map_err(|mistake| mistake.unwrap_or_else(unknown))?;
        self.require_room()?;
        match errand {
            Errand::Look(Lookup::History { game: Some(_), export: None, .. })
                if self.table.is_some() =>
            {
                return Err("A replay needs the whole screen. /leave the table first.".into());
            }
            Errand::Look(lookup) => self.look_up(lookup),
            Errand::Tournament { step, csv } => self.attend_tournament(step, csv),
            _ if self.own_seats().next().is_some() => {
                return Err("You have a seat here. /leave it first.".into());
            }
            errand => (self.plan.errand, self.dialog, self.replay) = (Some(errand), None, None),
        }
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
        let controls =
            CONTROLS.iter().filter(|_| self.is_host).map(|it| (it.word, it.takes, it.does));
        let all: Vec<_> =
            COMMANDS.iter().map(|it| (it.word, it.takes, it.does)).chain(controls).collect();
        for (word, takes, does) in all {
            self.say(format!("  {:<25} {does}", format!("/{word} {takes}")));
        }
        Ok(())
    }

    fn sit(&mut self, _: &str) -> Result<(), Failure> {
        let view =
            self.table.as_ref().ok_or("Name the table, as in /join KQ7M. /tables lists them.")?;
        if self.own_seats().next().is_some() {
            return Err("You have a seat here already.".into());
        }
        self.request(Request::Join(view.table.code))
    }

    fn rebuy(&mut self, _: &str) -> Result<(), Failure> {
        match self.who_is_broke() {
            Some(person) => self.send(person, Request::Rebuy),
            None => self.request(Request::Rebuy)?,
        }
        Ok(())
    }

    /// With no PIN after it, it asks for one, which keeps it off the screen.
    pub(super) fn pin(&mut self, pin: &str) -> Result<(), Failure> {
        if pin.is_empty() && !self.plan.piped && matches!(self.dialog, None | Some(Dialog::Menu)) {
            self.require_room()?;
            self.dialog = Some(Dialog::NewPin);
            return Ok(());
        }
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
            && !matches!(self.dialog, Some(Dialog::Code | Dialog::Players | Dialog::Replay))
        {
            return Err("You are not at a table. /quit exits.".into());
        }
        self.dialog.take_if(|_| self.people.iter().any(|person| person.id.is_some()));
        self.plan.party = self.plan.party.min(self.people.len().max(1));
        (self.plan.invitation, self.replay) = (None, None);
        self.leave_table();
        Ok(())
    }

    fn quit(&mut self, _: &str) -> Result<(), Failure> {
        if self.is_offline() && self.table.is_some() {
            self.say("The server cannot be reached, so your seat is kept for now.");
        }
        if self.is_offline() || self.table.is_none() {
            self.finish();
        } else {
            (self.plan.quitting, self.dialog) = (true, None);
            self.leave_table();
        }
        Ok(())
    }

    pub(super) fn request(&mut self, request: Request) -> Result<(), Failure> {
        self.require_room()?;
        self.send(self.spokesperson(), request);
        Ok(())
    }

    pub(super) fn require_room(&self) -> Result<(), Failure> {
        let inside =
            !self.people.is_empty() && self.people.iter().all(|person| person.id.is_some());
        inside
            .then_some(())
            .ok_or_else(|| "That works once you are in a room. Answer the question first.".into())
    }
}
