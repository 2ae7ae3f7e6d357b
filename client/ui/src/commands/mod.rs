//! Reading what a person types: an answer, a slash command, or the words of the command line.

mod date;
mod new_table;
mod options;
mod room_args;
mod slash;

use parlor_core::{Command, Destination, Dialog, Failure, Input, LobbyChoice, Model, RoomCommand};
use parlor_protocol::tidy;
use parlor_view::read_answer;

pub use date::{join_date_words, read_last_date};
pub use options::{every_name, secret};
pub use room_args::{RoomArgs, StandingsArgs};
pub(crate) use slash::{COMMANDS, asks_for_help};

/// What a whole line means to the model as it stands.
pub fn read_line(line: &str, model: &Model) -> Input {
    let dialog = model.dialog();
    // A password may start with a slash, and must not be shown as an unknown command.
    let may_be_a_secret =
        dialog.as_ref().is_some_and(Dialog::is_secret) && !slash::is_bare_command(line);
    if is_command(line) && !may_be_a_secret {
        return slash::read(line, model);
    }
    Input::or_mistake(match (dialog, model.open_ask()) {
        (Some(menu @ Dialog::Menu), _) => {
            menu.read(line).or_else(|not_listed| read_at_the_menu(line, not_listed))
        }
        (Some(dialog), _) => dialog.read(line),
        (None, Some(ask)) => {
            read_answer(ask.question, line).map(Command::from).map_err(Failure::from)
        }
        (None, None) if line.trim().is_empty() => return Input::KeyPressed,
        (None, None) if model.is_at_greedy() => {
            Err("You are not asked yet. /leave gives up Greedy Pig, and /help has more.".into())
        }
        (None, None) => Err(
            "It is not your turn. Wait to be asked. /say talks to the table, and /help has more."
                .into(),
        ),
    })
}

pub(crate) fn is_command(line: &str) -> bool {
    tidy(line).starts_with('/')
}

/// Besides its list, the menu takes a table's code and the same words as the command line.
fn read_at_the_menu(line: &str, not_listed: Failure) -> Result<Command, Failure> {
    let command = match line.parse() {
        Ok(code) => RoomCommand::Go(Destination::Join(code)),
        Err(_) => room_args::read(line).ok_or(not_listed)??,
    };
    Ok(LobbyChoice::Run(command).into())
}
