//! What a key does. One list of bindings drives both the keyboard and the footer.

mod bindings;

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};
use parlor_core::{Command, Destination, Dialog, InRoom, Input, Model, ReplayStep, RoomCommand};
use parlor_protocol::{plain_punctuation, tidy};
use parlor_view::{HOST_COMMANDS, latin_key};
use tokio::time::Instant;
use tui_input::Input as Field;
use tui_input::backend::crossterm::EventHandler;

use super::control_key::is_control;
use super::form::cycle;
use super::guard::Stakes;
use super::pacer::Reason;
use super::state::{Overlay, Ui, has_room};
use crate::commands::{asks_for_help, read_line};

pub(super) use bindings::{beneath_any_overlay, bindings};

/// Some keys that work now. The first of them is the one that the footer shows.
pub(super) struct Binding {
    pub(super) keys: Vec<KeyCode>,
    /// Empty, for a key that is left out of the footer.
    pub(super) label: String,
    action: KeyAction,
}

#[derive(Clone)]
enum KeyAction {
    Run(Command),
    /// Enter what has been typed, as a line in plain mode.
    SubmitText,
    SubmitForm,
    /// Open the command line, with this already typed.
    StartTyping(String),
    /// Put this in the answer's field, for Enter to send.
    Suggest(String),
    Open(Overlay),
    Close,
    /// Up and down a list.
    Select(isize),
    /// Left and right in the form.
    Change(isize),
    Scroll(isize),
    CompleteName,
    ToggleBell,
}

/// What has come of a key, beyond any change to the screen's own state.
pub(super) enum Pressed {
    Nothing,
    Skip,
    Input(Input),
}

/// Acts on a key.
pub(super) fn press(key: KeyEvent, ui: &mut Ui, model: &Model, now: Instant) -> Pressed {
    // AltGr comes as Control with Alt, and types a character.
    let chord =
        key.modifiers.contains(KeyModifiers::CONTROL) != key.modifiers.contains(KeyModifiers::ALT);
    let code = match key.code {
        _ if is_control(key, 'c') => return Pressed::Input(Input::Interrupted),
        KeyCode::Char(_) if chord => KeyCode::Null,
        KeyCode::Char(c) => KeyCode::Char(latin_key(c)),
        code => code,
    };
    let bound = bindings(model, ui).into_iter().find(|binding| binding.keys.contains(&code));
    // The games to go on to are in sight while a table's end is, and so their keys work.
    let goes_on = ui.pause == Some(Reason::Ending) && bound.as_ref().is_some_and(Binding::regroups);
    if ui.is_skipping() && !goes_on {
        let is_meant = ui.guard.admits(code, Stakes::Once, now);
        return if is_meant { Pressed::Skip } else { Pressed::Nothing };
    }
    let stakes = bound.as_ref().map_or(Stakes::Repeatable, |it| it.action.stakes(ui));
    if !ui.guard.admits(code, stakes, now) {
        return Pressed::Nothing;
    }
    ui.review.take_if(|_| model.room().table().is_none());
    if let Some(binding) = bound {
        return perform(binding.action, ui, model).map_or(Pressed::Nothing, Pressed::Input);
    }
    if let Some(Overlay::Form(form)) = &mut ui.overlay {
        form.type_in(code);
    }
    if let Some(field) = ui.field(model).filter(|it| has_room(it) || code.as_char().is_none()) {
        field.handle_event(&Event::Key(key));
    }
    Pressed::Nothing
}

impl Binding {
    fn regroups(&self) -> bool {
        let KeyAction::Run(Command::InRoom(InRoom::Run(command))) = &self.action else {
            return false;
        };
        matches!(command, RoomCommand::Go(Destination::Regroup { .. }))
    }
}

impl KeyAction {
    fn stakes(&self, ui: &Ui) -> Stakes {
        match self {
            Self::Run(Command::InRoom(InRoom::Replay(ReplayStep::Next) | InRoom::React(_)))
            | Self::Select(_)
            | Self::Change(_)
            | Self::Scroll(_)
            | Self::CompleteName => Stakes::Repeatable,
            Self::Run(_) => Stakes::Answers,
            // With nothing typed, it takes whatever is suggested.
            Self::SubmitText if ui.command.is_none() && ui.answer.value().is_empty() => {
                Stakes::Answers
            }
            Self::SubmitText
            | Self::SubmitForm
            | Self::StartTyping(_)
            | Self::Suggest(_)
            | Self::Open(_)
            | Self::Close
            | Self::ToggleBell => Stakes::Once,
        }
    }
}

fn perform(action: KeyAction, ui: &mut Ui, model: &Model) -> Option<Input> {
    match action {
        KeyAction::Run(command) => return Some(submit(Input::Command(command), ui)),
        KeyAction::SubmitText
            if ui.command.as_ref().is_some_and(|it| asks_for_help(it.value())) =>
        {
            (ui.command, ui.overlay) = (None, Some(Overlay::Help { scrolled: 0 }));
        }
        KeyAction::SubmitText => {
            let typed = ui.command.as_ref().unwrap_or(&ui.answer).value();
            return Some(submit(read_line(typed, model), ui));
        }
        KeyAction::SubmitForm => {
            let Some(Overlay::Form(form)) = &ui.overlay else { return None };
            return Some(submit(Input::or_mistake(form.command()), ui));
        }
        KeyAction::StartTyping(start) => (ui.command, ui.overlay) = (Some(Field::new(start)), None),
        KeyAction::Suggest(answer) => ui.answer = Field::new(answer),
        KeyAction::Open(overlay) => ui.overlay = Some(overlay),
        KeyAction::Close => (ui.command, ui.overlay) = (None, None),
        KeyAction::Select(step) => select(step, ui, model),
        KeyAction::Change(step) => {
            if let Some(Overlay::Form(form)) = &mut ui.overlay {
                form.change(step);
            }
        }
        KeyAction::Scroll(lines) => {
            let longest = ui.story.len().max(ui.chat.len());
            ui.scrolled = ui.scrolled.saturating_add_signed(lines).min(longest.saturating_sub(1));
        }
        KeyAction::CompleteName => {
            ui.command = ui.command.take().map(|field| complete_name(field, model))
        }
        KeyAction::ToggleBell => ui.bell.is_on = !ui.bell.is_on,
    }
    None
}

/// Clears away whatever `input` was made with.
fn submit(input: Input, ui: &mut Ui) -> Input {
    if ui.command.take().is_none() {
        ui.answer.reset();
    }
    (ui.overlay, ui.fresh, ui.scrolled) = (None, 0, 0);
    input
}

fn select(step: isize, ui: &mut Ui, model: &Model) {
    match (&mut ui.overlay, model.dialog()) {
        (Some(Overlay::Form(form)), _) => form.move_by(step),
        (Some(Overlay::Admin { choice }), _) => *choice = cycle(*choice, step, HOST_COMMANDS.len()),
        (Some(Overlay::Help { scrolled }), _) => {
            *scrolled = scrolled.saturating_add_signed(step * 3)
        }
        (Some(Overlay::Sheet { lines, scrolled, .. }), _) => {
            *scrolled = scrolled.saturating_add_signed(step * 3).min(lines.len() - 1)
        }
        (_, Some(Dialog::Menu)) => {
            // Quick play is the first row, above the tables.
            let rows: Vec<_> = [None]
                .into_iter()
                .chain(model.room().lobby_lookup().tables().iter().map(|it| Some(it.id)))
                .collect();
            let row = rows.iter().position(|&row| row == ui.table).unwrap_or(0);
            ui.table = rows[cycle(row, step, rows.len())];
        }
        (_, Some(dialog)) => ui.choice = cycle(ui.choice, step, dialog.choices().len()),
        _ => {}
    }
}

/// Finishes the name after a command, which helps with those in a script that one cannot type.
/// After a whole name, it goes on to the next.
fn complete_name(field: Field, model: &Model) -> Field {
    let Some((command, start)) = field.value().split_once(' ') else { return field };
    let seated = model
        .room()
        .table()
        .into_iter()
        .flat_map(|session| session.table().occupants.taken())
        .map(|(_, it)| &it.player);
    let mut names: Vec<_> = seated
        .chain(model.room().lobby_lookup().visitors().iter().map(|it| &it.player))
        .map(|it| it.name.as_str())
        .collect();
    names.sort_unstable();
    names.dedup();
    let folded = |text| plain_punctuation(&tidy(text));
    let next = match names.iter().position(|&name| name == start) {
        Some(whole) => names.get(cycle(whole, 1, names.len())),
        None => names.iter().find(|name| folded(name).starts_with(&folded(start))),
    };
    next.map_or(field.clone(), |name| Field::new(format!("{command} {name}")))
}
