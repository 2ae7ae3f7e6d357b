use parlor_protocol::{Net, Point};

/// Where a result came from. Every change in a player's prospects is entered under its cause.
#[derive(Debug)]
pub(super) struct Breakdown {
    pub(super) unit: Unit,
    /// What the play was worth before the first card or die.
    pub(super) start: f64,
    pub(super) luck: f64,
    /// What the player's own mistakes cost, so never above zero.
    pub(super) own_choices: f64,
    /// What a rival's mistakes gave the player, so never below zero.
    pub(super) rivals_choices: f64,
    /// The costliest of those mistakes: its cost, and what the rival did.
    pub(super) rivals_worst: Option<(f64, String)>,
    /// Taken from the outcomes, and not from the figures above.
    pub(super) result: f64,
    /// All that could be won: one game, or the sum of the bets.
    pub(super) stake: f64,
    /// The player's moves, with the costliest first. Equals are in the order played.
    pub(super) moves: Vec<JudgedMove>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Unit {
    /// The chance to win, from 0 to 1.
    Chance,
    Cents,
}

/// One of the player's moves, beside the one that they could have made.
#[derive(Debug)]
pub(super) struct JudgedMove {
    /// How much better the other move was. Below zero, it was worse.
    pub(super) cost: f64,
    /// Where it falls on the chart.
    pub(super) at: Point,
    /// What happened as the player would remember it, and whether it was right.
    pub(super) story: String,
    /// The same for the figures, if it was a mistake.
    pub(super) in_figures: String,
}

/// As many as a player will take to heart.
const MISTAKES_TOLD: usize = 3;

impl Breakdown {
    pub(super) fn new(unit: Unit) -> Self {
        let [start, luck, own_choices, rivals_choices, result, stake] = [0.0; _];
        let (rivals_worst, moves) = (None, Vec::new());
        Self { unit, start, luck, own_choices, rivals_choices, rivals_worst, result, stake, moves }
    }

    /// Enters one of the player's moves.
    pub(super) fn choose(&mut self, chosen: JudgedMove) {
        self.own_choices -= chosen.cost.max(0.0);
        self.moves.insert(self.moves.partition_point(|it| it.cost >= chosen.cost), chosen);
    }

    /// Enters a rival's mistake, which `did` says.
    pub(super) fn gain_from_rival(&mut self, cost: f64, did: impl FnOnce() -> String) {
        self.rivals_choices += cost.max(0.0);
        if cost > self.rivals_worst.as_ref().map_or(0.0, |(worst, _)| *worst) {
            self.rivals_worst = Some((cost, did()));
        }
    }

    /// The moves that were not the best, with the costliest first.
    pub(super) fn mistakes(&self) -> &[JudgedMove] {
        &self.moves[..self.moves.partition_point(JudgedMove::is_mistake)]
    }

    /// A summary of the moves, and the lines that go into detail.
    pub(super) fn tell(&self) -> (String, Vec<String>) {
        let (moves, unit) = (self.moves.len(), self.unit);
        let best = moves - self.mistakes().len();
        let summary = match (100 * best).checked_div(moves) {
            Some(share) => format!("best move {best} of {moves} times ({share}%)."),
            None => "there was no move to choose.".to_owned(),
        };
        let mistakes = self.mistakes().iter().take(MISTAKES_TOLD).map(|it| {
            format!("Mistake ({}): {}", unit.show(unit.steps(-it.cost).min(-1)), it.in_figures)
        });
        (summary, self.tell_split().into_iter().chain(mistakes).collect())
    }

    fn tell_split(&self) -> Vec<String> {
        let unit = self.unit;
        let [start, own, rivals, result] =
            [self.start, self.own_choices, self.rivals_choices, self.result]
                .map(|it| unit.steps(it));
        // Luck takes the rounding of the others, so that the figures add up as they are shown.
        let end = self.start + self.luck + self.own_choices + self.rivals_choices;
        let luck = unit.steps(end) - start - own - rivals;
        let (luck, choices) = (unit.show(luck), unit.show(own + rivals));
        let (start, result) = (unit.show_level(start), unit.show_level(result));
        let split =
            format!("Starting odds {start}, luck {luck}, choices {choices}: {result} in all.");
        let shares = (rivals > 0).then(|| {
            format!(
                "Of the choices, {} were yours and {} theirs.",
                unit.show(own),
                unit.show(rivals)
            )
        });
        [split].into_iter().chain(shares).collect()
    }
}

impl JudgedMove {
    pub(super) fn is_mistake(&self) -> bool {
        self.cost > 0.0
    }
}

impl Unit {
    /// An amount in the smallest steps that are shown: cents, or hundredths of a percent.
    fn steps(self, amount: f64) -> i64 {
        (if self == Self::Chance { 10_000.0 * amount } else { amount }).round() as i64
    }

    /// A chance is where one stands, so unlike a gain it has no sign.
    fn show_level(self, steps: i64) -> String {
        if self == Self::Chance { self.show(steps).replace('+', "") } else { self.show(steps) }
    }

    fn show(self, steps: i64) -> String {
        match self {
            Self::Cents => Net::from_cents(steps).to_string(),
            Self::Chance if steps == 0 => "0.00%".to_owned(),
            Self::Chance => format!("{:+.2}%", steps as f64 / 100.0),
        }
    }
}
