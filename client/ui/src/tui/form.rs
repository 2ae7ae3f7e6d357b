//! Moving about the form for a new table. What it offers is the shared view's.

use crossterm::event::KeyCode;
use parlor_core::{Command, Destination, Failure};
use parlor_protocol::games::GameKind;
use parlor_view::{Field, Form, FormRow, GameInfo, Keyboard, Setting};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct FormEditor {
    form: Form,
    /// A target that has been typed, which takes the place of the one chosen.
    typed: String,
    /// The first row is the game, and the form's own follow.
    pub(super) row: usize,
}

const LONGEST_TARGET: usize = "1000".len();

impl FormEditor {
    pub(super) fn new(game: GameKind, keyboard: Keyboard) -> Self {
        Self { form: Form::new(game, keyboard), typed: String::new(), row: 1 }
    }

    /// Each row's label and value.
    pub(super) fn lines(&self) -> Vec<(&'static str, String)> {
        let line = |row: FormRow| match row.field {
            Field::Target if !self.typed.is_empty() => (row.label, self.typed.clone()),
            _ => (row.label, row.chosen.to_string()),
        };
        let game = ("Game", GameInfo::of(self.form.game()).name.to_owned());
        [game].into_iter().chain(self.form.rows().into_iter().map(line)).collect()
    }

    /// What a choice means, where its words alone would not say.
    pub(super) fn note(&self) -> Option<&'static str> {
        self.form.rows().into_iter().find_map(|row| row.chosen.note())
    }

    pub(super) fn move_by(&mut self, step: isize) {
        self.row = cycle(self.row, step, 1 + self.form.rows().len());
    }

    pub(super) fn change(&mut self, step: isize) {
        match self.selected() {
            None => self.form.set_game(neighbour(GameKind::ALL, self.form.game(), step)),
            Some(row) => self.form.set(neighbour(&row.choices, row.chosen, step)),
        }
        if self.selected().is_none_or(|row| row.field == Field::Target) {
            self.typed.clear();
        }
    }

    /// Takes a digit of the target, while that row is chosen.
    pub(super) fn type_in(&mut self, key: KeyCode) {
        match key {
            _ if self.selected().is_none_or(|row| row.field != Field::Target) => {}
            KeyCode::Char(digit @ '0'..='9') if self.typed.len() < LONGEST_TARGET => {
                self.typed.push(digit)
            }
            KeyCode::Backspace => _ = self.typed.pop(),
            _ => {}
        }
    }

    pub(super) fn command(&self) -> Result<Command, Failure> {
        let options = match self.typed.as_str() {
            "" => self.form.options(),
            typed => self.form.options().with(Setting::Target(typed.parse()?)),
        };
        Ok(Destination::Open(options).into())
    }

    fn selected(&self) -> Option<FormRow> {
        self.form.rows().into_iter().nth(self.row.checked_sub(1)?)
    }
}

fn neighbour<T: Copy + PartialEq>(choices: &[T], chosen: T, step: isize) -> T {
    let place = choices.iter().position(|&choice| choice == chosen).unwrap_or_default();
    choices.get(cycle(place, step, choices.len())).copied().unwrap_or(chosen)
}

/// Steps through `count` choices, going round at either end.
pub(super) fn cycle(choice: usize, step: isize, count: usize) -> usize {
    (choice + count).saturating_add_signed(step) % count.max(1)
}
