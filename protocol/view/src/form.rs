//! The form for a new table.

use parlor_protocol::games::GameKind;
use parlor_protocol::games::pig::{HIGHEST_SOLVED, Strategy, USUAL_TARGET};
use parlor_protocol::{MatchRounds, SeatCount, Target};

use crate::games::setup::{Field, GameInfo, Keyboard, Rival, Setting, TableOptions};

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
const ROUNDS: [u16; 7] = [3, 5, 8, 12, 20, 30, 50];

impl Form {
    pub fn new(game: GameKind, keyboard: Keyboard) -> Self {
        // Friends would choose a match. Failing that, dealt together, no one sits idle for a round.
        let options = TableOptions::new(game).with(Setting::Together(true));
        Self { options: options.with(Setting::Match(!keyboard.solo)), keyboard }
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
        let fields = GameInfo::of(self.game()).all_fields();
        fields.filter(|&field| self.matters(field)).map(|field| self.row(field)).collect()
    }

    /// What the rows add up to.
    pub fn options(&self) -> TableOptions {
        let chosen = self.rows().into_iter().map(|row| row.chosen);
        chosen.fold(TableOptions::new(self.game()), TableOptions::with)
    }

    fn matters(&self, field: Field) -> bool {
        let is_match = self.options.is_match;
        let is_between_people = self.options.rival(self.keyboard) == Rival::Person;
        match field {
            Field::Seats | Field::Target | Field::Rival | Field::Match => true,
            Field::Rounds => is_match,
            Field::Together => !is_match && self.options.seats(self.keyboard) > SeatCount::MIN,
            Field::WinnerStays | Field::Hints => is_between_people,
            Field::Private => !self.keyboard.solo,
        }
    }

    fn row(&self, field: Field) -> FormRow {
        let Self { options, keyboard, .. } = *self;
        let list =
            |label, chosen, choices| FormRow { field, label, when_on: None, chosen, choices };
        let switch = |label, when_on, setting: fn(bool) -> Setting, is_on| FormRow {
            when_on: Some(when_on),
            ..list(label, setting(is_on), vec![setting(false), setting(true)])
        };
        match field {
            Field::Match => {
                let when_on = "A match: equal banks, and a winner";
                switch("Play for", when_on, Setting::Match, options.is_match)
            }
            Field::Rounds => {
                let choices = ROUNDS.map(MatchRounds::clamped).map(Setting::Rounds);
                list("Rounds", Setting::Rounds(options.rounds), choices.into())
            }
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
                let choices =
                    targets.filter(|&it| it <= self.highest_target()).map(Setting::Target);
                list("Target score", Setting::Target(self.target()), choices.collect())
            }
            Field::WinnerStays => {
                let when_on = "Winner stays: others queue to play";
                switch("After a game", when_on, Setting::WinnerStays, options.winner_stays)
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
        use Field::{Hints, Private, Target, WinnerStays};
        let mut form = Form::new(GameKind::Pig, Keyboard::ONLINE);
        form.set(Setting::Hints(true));
        assert_eq!(fields(&form), [Target, Field::Rival, WinnerStays, Hints, Private]);
        form.set(Setting::Rival(Rival::Computer(Strategy::Hold20)));
        assert_eq!(fields(&form), [Target, Field::Rival, Private]);
        assert!(!form.options().hints);
    }

    #[test]
    fn a_match_comes_first_on_a_network() {
        let solo = Keyboard { solo: true, ..Keyboard::ONLINE };
        let first = |keyboard| {
            let options = Form::new(GameKind::TwentyOne, keyboard).options();
            options.settings(keyboard).unwrap().to_string()
        };
        assert_eq!(first(Keyboard::ONLINE), "TwentyOne match of 8 rounds");
        assert_eq!(first(solo), "TwentyOne");
    }
}
