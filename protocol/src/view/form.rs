//! The form for a new table.

use std::fmt;

use crate::games::pig::{HIGHEST_SOLVED, Strategy, USUAL_TARGET};
use crate::games::setup::{Field, Keyboard, Rival, Setting, TableOptions};
use crate::games::{GameKind, GameSettings};
use crate::{SeatCount, Target};

/// A form as it is being filled in. What it offers always makes a table that can be opened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Form {
    options: TableOptions,
    keyboard: Keyboard,
}

/// One thing to choose.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FormRow {
    pub field: Field,
    pub label: &'static str,
    /// For a row that is on or off: what it means to be on, as a checkbox would say it.
    pub when_on: Option<&'static str>,
    pub chosen: Setting,
    /// A target can also be typed.
    pub choices: Vec<Setting>,
}

const TARGETS: [u16; 7] = [20, 30, 50, 100, 200, 500, 1000];

impl Form {
    pub fn new(game: GameKind, keyboard: Keyboard) -> Self {
        // Dealt together, no one sits idle while another plays a whole round.
        Self { options: TableOptions::new(game).with(Setting::Together(true)), keyboard }
    }

    pub fn game(&self) -> GameKind {
        self.options.kind
    }

    /// Goes to another game, and keeps what has been chosen.
    pub fn set_game(&mut self, game: GameKind) {
        self.options.kind = game;
    }

    pub fn set(&mut self, setting: Setting) {
        self.options = self.options.with(setting);
        self.options.target = Some(self.target().min(self.highest_target()));
    }

    /// The rows that matter, given what has been chosen in the others.
    pub fn rows(&self) -> Vec<FormRow> {
        let fields = self.game().info().all_fields();
        fields.filter(|&field| self.matters(field)).map(|field| self.row(field)).collect()
    }

    /// What the rows add up to.
    pub fn options(&self) -> TableOptions {
        let chosen = self.rows().into_iter().map(|row| row.chosen);
        chosen.fold(TableOptions::new(self.game()), TableOptions::with)
    }

    fn matters(&self, field: Field) -> bool {
        match field {
            Field::Seats | Field::Target | Field::Rival => true,
            Field::Together => self.options.seats(self.keyboard) > SeatCount::MIN,
            Field::Hints => self.options.rival(self.keyboard) == Rival::Person,
            Field::Private => !self.keyboard.solo,
        }
    }

    fn row(&self, field: Field) -> FormRow {
        let Self { options, keyboard } = *self;
        let list =
            |label, chosen, choices| FormRow { field, label, when_on: None, chosen, choices };
        let switch = |label, when_on, setting: fn(bool) -> Setting, is_on| FormRow {
            when_on: Some(when_on),
            ..list(label, setting(is_on), vec![setting(false), setting(true)])
        };
        match field {
            Field::Seats => {
                let label = if keyboard.solo { "How many players" } else { "Seats" };
                let counts = (keyboard.people.get()..=SeatCount::MAX.get()).map(SeatCount::clamped);
                list(
                    label,
                    Setting::Seats(options.seats(keyboard)),
                    counts.map(Setting::Seats).collect(),
                )
            }
            Field::Target => {
                let targets = TARGETS.map(Target::clamped).into_iter();
                let targets = targets.filter(|&target| target <= self.highest_target());
                list(
                    "Target score",
                    Setting::Target(self.target()),
                    targets.map(Setting::Target).collect(),
                )
            }
            Field::Rival => {
                let computers = Strategy::ALL.iter().copied().map(Rival::Computer);
                let rivals = [Rival::Person].into_iter().chain(computers).map(Setting::Rival);
                list("Against", Setting::Rival(options.rival(keyboard)), rivals.collect())
            }
            Field::Together => {
                switch("Dealing", "Everyone bets at once", Setting::Together, options.together)
            }
            Field::Hints => {
                switch("Hints", "Allow hints between people", Setting::Hints, options.hints)
            }
            Field::Private => {
                let when_on = "Private: only those with the link can find it";
                switch("Who can join", when_on, Setting::Private, options.private)
            }
        }
    }

    fn target(&self) -> Target {
        self.options.target.unwrap_or(USUAL_TARGET)
    }

    /// Hints and perfect play need a target that is solved.
    fn highest_target(&self) -> Target {
        let needs_odds = match self.options.rival(self.keyboard) {
            Rival::Person => self.options.hints,
            Rival::Computer(strategy) => strategy == Strategy::Perfect,
        };
        if needs_odds { HIGHEST_SOLVED } else { Target::MAX }
    }
}

impl GameKind {
    /// The game as its form first has it, in a room that others can reach.
    pub fn usual_settings(self) -> GameSettings {
        let options = Form::new(self, Keyboard::ONLINE).options();
        options.settings(Keyboard::ONLINE).expect("a form has a value in every row")
    }
}

/// The value alone, as it reads after its row's label.
impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Seats(seats) => seats.fmt(f),
            Self::Target(target) => target.fmt(f),
            Self::Rival(Rival::Computer(strategy)) => write!(f, "the computer ({strategy})"),
            Self::Rival(Rival::Person) => f.pad("a person"),
            Self::Together(true) => f.pad("together"),
            Self::Together(false) => f.pad("one at a time"),
            Self::Hints(true) => f.pad("on"),
            Self::Hints(false) => f.pad("off"),
            Self::Private(true) => f.pad("only with the code"),
            Self::Private(false) => f.pad("anyone"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fields(form: &Form) -> Vec<Field> {
        form.rows().iter().map(|row| row.field).collect()
    }

    #[test]
    fn any_two_choices_make_a_table_that_can_be_opened() {
        let choices =
            |form: &Form| Vec::from_iter(form.rows().into_iter().flat_map(|it| it.choices));
        let with = |mut form: Form, setting| {
            form.set(setting);
            form
        };
        for keyboard in [Keyboard::ONLINE, Keyboard { solo: true, ..Keyboard::ONLINE }] {
            for blank in GameKind::ALL.iter().map(|&game| Form::new(game, keyboard)) {
                for form in choices(&blank).into_iter().map(|first| with(blank, first)) {
                    for form in choices(&form).into_iter().map(|second| with(form, second)) {
                        let game = form.options().settings(keyboard).expect("nothing is missing");
                        assert_eq!(game.check(), Ok(()), "{form:?}");
                    }
                }
            }
        }
    }

    #[test]
    fn a_row_that_no_longer_matters_goes_with_its_value() {
        let mut form = Form::new(GameKind::Pig, Keyboard::ONLINE);
        form.set(Setting::Hints(true));
        assert_eq!(fields(&form), [Field::Target, Field::Rival, Field::Hints, Field::Private]);
        form.set(Setting::Rival(Rival::Computer(Strategy::Hold20)));
        assert_eq!(fields(&form), [Field::Target, Field::Rival, Field::Private]);
        assert!(!form.options().hints);
    }
}
