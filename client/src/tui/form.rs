use crossterm::event::KeyCode;
use parlor_protocol::games::pig::{HIGHEST_SOLVED, Strategy};

/// The choices for a new table. Filled in, it is a command like any other.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Form {
    solo: bool,
    /// The fewest seats that will do, which is the number of names at this keyboard.
    party: usize,
    game: usize,
    seats: usize,
    together: bool,
    target: usize,
    /// A target that has been typed, which takes the place of the one chosen.
    typed: String,
    /// 0 is a person, and the rest are the computer's strategies.
    rival: usize,
    hints: bool,
    private: bool,
    pub(super) row: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Row {
    Game,
    Seats,
    Dealing,
    Target,
    Rival,
    Hints,
    Privacy,
}

/// In the order of the menu's numbers.
pub(super) const GAMES: [&str; 3] = ["Craps", "Pig", "TwentyOne"];
const TARGETS: [u16; 7] = [20, 30, 50, 100, 200, 500, 1000];

impl Form {
    pub(super) fn new(game: usize, solo: bool, party: usize) -> Self {
        let (seats, rival) = (if solo { party } else { 4 }, usize::from(solo && party == 1));
        // Dealt together, no one sits idle while another plays a whole round.
        Self {
            solo,
            party,
            game,
            seats,
            together: true,
            target: 3,
            typed: String::new(),
            rival,
            hints: false,
            private: false,
            row: 1,
        }
    }

    /// Each row's label and value.
    pub(super) fn lines(&self) -> Vec<(&'static str, String)> {
        let either = |chosen, yes: &str, no: &str| if chosen { yes } else { no }.to_owned();
        let line = |row| match row {
            Row::Game => ("Game", GAMES[self.game].to_owned()),
            Row::Seats if self.solo => ("How many players", self.seats.to_string()),
            Row::Seats => ("Seats", self.seats.to_string()),
            Row::Dealing => ("Dealing", either(self.together, "together", "one at a time")),
            Row::Target => ("Target score", self.target()),
            Row::Rival => (
                "Against",
                self.computer().map_or("a person".to_owned(), |it| format!("the computer ({it})")),
            ),
            Row::Hints => ("Hints", either(self.hints, "on", "off")),
            Row::Privacy => ("Who can join", either(self.private, "only with the code", "anyone")),
        };
        self.rows().into_iter().map(line).collect()
    }

    pub(super) fn move_by(&mut self, step: isize) {
        self.row = turn(self.row, step, self.rows().len());
    }

    pub(super) fn change(&mut self, step: isize) {
        match self.rows()[self.row] {
            Row::Game => self.game = turn(self.game, step, GAMES.len()),
            Row::Seats => {
                self.seats = self.party + turn(self.seats - self.party, step, 5 - self.party)
            }
            Row::Dealing => self.together = !self.together,
            Row::Target => {
                (self.target, self.typed) = (turn(self.target, step, self.targets()), String::new())
            }
            Row::Rival => self.rival = turn(self.rival, step, 1 + Strategy::ALL.len()),
            Row::Hints => self.hints = !self.hints,
            Row::Privacy => self.private = !self.private,
        }
        self.target = self.target.min(self.targets() - 1);
    }

    /// Takes a digit of the target, while that row is chosen.
    pub(super) fn type_in(&mut self, key: KeyCode) {
        match key {
            _ if self.rows()[self.row] != Row::Target => {}
            KeyCode::Char(digit @ '0'..='9') if self.typed.len() < 4 => self.typed.push(digit),
            KeyCode::Backspace => _ = self.typed.pop(),
            _ => {}
        }
    }

    pub(super) fn command(&self) -> String {
        let option = |row| match row {
            Row::Game => format!("/{}", GAMES[self.game]),
            Row::Seats => format!(" --seats {}", self.seats),
            Row::Dealing if self.together => " --together".to_owned(),
            Row::Target => format!(" --target {}", self.target()),
            Row::Rival => {
                self.computer().map_or(" --person".to_owned(), |it| format!(" --computer {it}"))
            }
            Row::Privacy if self.private => " --private".to_owned(),
            Row::Hints if self.hints => " --hints".to_owned(),
            Row::Dealing | Row::Hints | Row::Privacy => String::new(),
        };
        self.rows().into_iter().map(option).collect()
    }

    fn target(&self) -> String {
        if self.typed.is_empty() { TARGETS[self.target].to_string() } else { self.typed.clone() }
    }

    /// How many of the targets are on offer. Hints and perfect play need a solved one.
    fn targets(&self) -> usize {
        let needs_odds = self.computer().map_or(self.hints, |it| it == Strategy::Perfect);
        TARGETS.iter().filter(|&&target| !needs_odds || target <= HIGHEST_SOLVED.get()).count()
    }

    fn computer(&self) -> Option<Strategy> {
        Strategy::ALL.get(self.rival.checked_sub(1)?).copied()
    }

    fn rows(&self) -> Vec<Row> {
        let of_the_game: &[Row] = match GAMES[self.game] {
            "Pig" if self.computer().is_none() => &[Row::Target, Row::Rival, Row::Hints],
            "Pig" => &[Row::Target, Row::Rival],
            "TwentyOne" if self.seats > 1 => &[Row::Seats, Row::Dealing],
            _ => &[Row::Seats],
        };
        let privacy = (!self.solo).then_some(Row::Privacy);
        [Row::Game].into_iter().chain(of_the_game.iter().copied()).chain(privacy).collect()
    }
}

/// Steps through `count` choices, going round at either end.
pub(super) fn turn(choice: usize, step: isize, count: usize) -> usize {
    (choice + count).saturating_add_signed(step) % count.max(1)
}
