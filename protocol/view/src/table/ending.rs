//! How a round, and then a whole table, has ended for the viewer.

use std::cmp::Ordering;

use parlor_protocol::{
    Money, Net, Outcome, Parting, Player, Seat, Stake, Table, TableCode, Verdict,
};
use serde::Serialize;
use ts_rs::TS;

use super::cause::Cause;
use crate::button::Button;
use crate::games::felt::{Emphasis, Holding, Phrase};
use crate::games::show;
use crate::offer::{Action, Offer, Prominence};
use crate::words::results::{Tense, outcome_words};

/// What someone who has played at a table is told on leaving it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Ending {
    #[serde(skip)]
    code: TableCode,
    /// A sentence for each of the viewer's players.
    pub headlines: Vec<Phrase>,
    /// All that a screen says of it, which for one player is one sentence.
    pub summary: Phrase,
    /// The result of a bet is still to come, in a [`parlor_protocol::Notice::Parting`].
    pub awaits_result: bool,
    /// A new table of the same kind, for someone who had no company. A tournament opens its own.
    pub again: Option<Offer>,
    /// For someone who had: a new table for them all, of the same kind and then of each other.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[ts(as = "Option<_>", optional)]
    pub together: Vec<Offer>,
}

/// Someone who has given up their seat, as their place last stood.
#[derive(Clone, Debug)]
pub(super) struct Leaver {
    pub(super) player: Player,
    holding: Holding,
    last_outcome: Option<Outcome>,
}

impl Ending {
    /// Gives nothing if none of `leavers` has played. A viewer who `is_alone` is called "You".
    pub(super) fn of(
        table: &Table,
        leavers: &[Leaver],
        is_alone: bool,
        cause: Option<&Cause>,
        together: Vec<Offer>,
    ) -> Option<Self> {
        let headline = |leaver: &Leaver| {
            leaver.headline(&if is_alone { "You".into() } else { leaver.player.name.in_a_line() })
        };
        let headlines: Vec<Phrase> = leavers.iter().filter_map(headline).collect();
        let again = (!table.is_in_a_tournament() && together.is_empty()).then(|| {
            let label = format!("New {} table", table.settings.game.name());
            let button = Button::new(label, "p").with_legend("play again");
            Offer::new(Action::Open(table.settings), button, Prominence::Main)
        });
        let awaits_result = leavers.iter().any(|leaver| leaver.riding_bet().is_some());
        let summary = summary(&headlines, cause.filter(|_| is_alone && !awaits_result))?;
        Some(Self { code: table.code, headlines, summary, awaits_result, again, together })
    }

    /// Every way to go on. The first is another table of the same game.
    pub fn offers(&self) -> impl Iterator<Item = &Offer> {
        self.again.iter().chain(&self.together)
    }

    /// Whether `parting` could have the result that is still to come.
    pub fn awaits(&self, parting: &Parting) -> bool {
        self.awaits_result && self.code == parting.table
    }

    /// Puts the result that was awaited in place of the promise of it. The last line sums it up.
    pub fn settle(&mut self, parting: &Parting) {
        let Some(line) = parting.lines.last() else { return };
        self.summary = Phrase::new(Emphasis::Strong, line.as_str());
        (self.headlines, self.awaits_result) = (vec![self.summary.clone()], false);
    }
}

impl Leaver {
    /// Gives nothing unless the player in `seat` has left, and their place is yet to be cleared.
    pub(super) fn at(table: &Table, seat: Seat) -> Option<Self> {
        table.occupants[seat].as_ref().filter(|occupant| occupant.gone)?;
        Self::about_to_leave(table, seat)
    }

    pub(super) fn about_to_leave(table: &Table, seat: Seat) -> Option<Self> {
        let occupant = table.occupants[seat].as_ref()?;
        Some(Self {
            player: occupant.player.clone(),
            holding: show(&table.game).holding(seat, false)?,
            last_outcome: occupant.last_outcome,
        })
    }

    pub(super) fn has_a_result(&self) -> bool {
        self.last_outcome.is_some()
    }

    /// After that, no bet makes any difference to them.
    pub(super) fn has_forfeited_a_match(&self) -> bool {
        self.last_outcome.and_then(Outcome::placing).is_some_and(|placing| placing.forfeit)
    }

    fn riding_bet(&self) -> Option<Stake> {
        self.holding.bet.filter(|_| self.holding.verdict.is_none() && !self.has_forfeited_a_match())
    }

    fn headline(&self, who: &str) -> Option<Phrase> {
        if let Some(bet) = self.riding_bet() {
            let text = format!("{who} left {bet} in play. The result will follow.");
            return Some(Phrase::new(Emphasis::Strong, text));
        }
        let outcome = self.last_outcome?;
        match self.holding.net {
            Some(net) => Some(balance(who, net, self.holding.bank)),
            None if self.has_forfeited_a_match() => Some(result(who, outcome)),
            // Otherwise the latest game was cut short, and the outcome is an earlier one's.
            None => self
                .holding
                .verdict
                .filter(|_| self.holding.bet.is_none())
                .map(|_| result(who, outcome)),
        }
    }

    /// What became of the bet that was left at table `code`, once it is no longer in play.
    pub(super) fn late_result(&self, code: TableCode) -> Vec<String> {
        let fate = match self.holding.verdict.zip(self.holding.bet) {
            Some((Verdict::Win, bet)) => format!("won {bet}"),
            Some((Verdict::Tie, _)) => "was a tie".to_owned(),
            Some((Verdict::Loss, bet)) => format!("lost {bet}"),
            None => "was returned".to_owned(),
        };
        let bet = format!("The bet that you left at table {code} {fate}.");
        [bet].into_iter().chain(self.headline("You").map(|phrase| phrase.text)).collect()
    }
}

fn summary(headlines: &[Phrase], cause: Option<&Cause>) -> Option<Phrase> {
    match (headlines, cause) {
        ([], _) => None,
        ([only], None) => Some(only.clone()),
        ([Phrase { text, emphasis }], Some(Cause(cause))) => {
            Some(Phrase::new(*emphasis, format!("{}, {cause}.", text.trim_end_matches('.'))))
        }
        _ => {
            let each = Vec::from_iter(headlines.iter().map(|it| it.text.as_str()));
            Some(Phrase::new(Emphasis::Strong, each.join(" ")))
        }
    }
}

/// One round's outcome. It is in the past tense, which is the same for "You" and for a name.
pub(super) fn result(who: &str, outcome: Outcome) -> Phrase {
    let emphasis = match outcome.verdict() {
        Verdict::Win => Emphasis::Good,
        Verdict::Tie => Emphasis::Strong,
        Verdict::Loss => Emphasis::Bad,
    };
    Phrase::new(emphasis, format!("{who} {}.", outcome_words(outcome, Tense::Past)))
}

fn balance(who: &str, net: Net, bank: Option<Money>) -> Phrase {
    let sum = Money::from_cents(net.cents().unsigned_abs());
    let (emphasis, how) = match net.cmp(&Net::ZERO) {
        Ordering::Greater => (Emphasis::Good, format!("finished {sum} ahead")),
        Ordering::Equal => (Emphasis::Strong, "broke even overall".to_owned()),
        Ordering::Less if bank == Some(Money::ZERO) => {
            (Emphasis::Bad, format!("ran out of money, {sum} down"))
        }
        Ordering::Less => (Emphasis::Bad, format!("finished {sum} down")),
    };
    Phrase::new(emphasis, format!("{who} {how}."))
}
