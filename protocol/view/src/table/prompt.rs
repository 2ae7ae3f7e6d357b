//! The open question, and the ways to answer it.

use parlor_protocol::games::Game;
use parlor_protocol::games::pig::rival;
use parlor_protocol::{Answer, Ask, Money, Outcome, Question, Stake, Table};
use serde::Serialize;

use crate::button::Button;
use crate::games::twentyone_match::previous_bet;
use crate::narrate::Narrate;
use crate::words::question::{in_full, in_short};

/// A question that is open for the viewer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Prompt {
    pub ask: Ask,
    /// The question alone, for a view that shows the table beside it.
    pub title: String,
    /// With the figures that it turns on, for a screen reader.
    pub in_full: String,
    /// With those and with what to type, for a terminal. At a shared keyboard it says who is asked.
    pub line: String,
    pub choices: Vec<Choice>,
    /// Set if an amount is an answer too.
    pub amount: Option<AmountEntry>,
}

/// An answer that takes one press.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Choice {
    pub answer: Answer,
    #[serde(flatten)]
    pub button: Button,
}

/// How an amount is asked for. Every amount here would be accepted.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct AmountEntry {
    /// What sends the amount.
    #[serde(flatten)]
    pub button: Button,
    /// What stands there until something else is typed.
    pub suggested: Stake,
    /// Round sums that take one press.
    pub presets: Vec<Stake>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at_least: Option<Stake>,
    pub up_to: Stake,
}

const USUAL_BANK: Money = dollars(100);
const USUAL_BET: Money = dollars(10);
const BANKS: [Money; 4] = [dollars(20), dollars(50), USUAL_BANK, dollars(500)];
const BETS: [Money; 4] = [dollars(1), dollars(5), USUAL_BET, dollars(25)];
const MATCH_BETS: [Money; 4] = [dollars(5), USUAL_BET, dollars(25), dollars(50)];

const fn dollars(count: u64) -> Money {
    Money::from_cents(100 * count)
}

impl Prompt {
    pub(super) fn of(table: &Table, ask: Ask, keyboard_is_shared: bool) -> Self {
        let Ask { seat, question, .. } = ask;
        let words = table.ask(seat, question);
        let choice = |&answer: &Answer| Some(Choice { answer, button: button_for(answer)? });
        Self {
            ask,
            title: in_short(question),
            in_full: in_full(question, table.name(rival(seat))),
            line: match keyboard_is_shared {
                false => words,
                true if question.is_about_playing_again() => format!("Everyone: {words}"),
                true => format!("{}: {words}", table.name(seat)),
            },
            choices: question.choices().iter().filter_map(choice).collect(),
            amount: AmountEntry::of(table, ask),
        }
    }

    /// Whether the client answers by itself, so that the person is never shown the question.
    pub fn is_automatic(&self) -> bool {
        self.ask.question == Question::Ready
    }
}

impl AmountEntry {
    fn of(table: &Table, Ask { seat, question, .. }: Ask) -> Option<Self> {
        let last_bet = match (&table.game, table.occupants[seat].as_ref()?.last_outcome) {
            (Game::Match(game), _) => previous_bet(game, seat).map_or(USUAL_BET, Stake::money),
            (_, Some(Outcome::Bet { bet, .. })) => bet.money(),
            _ => USUAL_BET,
        };
        let (verb, usual, presets, bank) = match question {
            Question::StartingMoney => ("Bring", USUAL_BANK, BANKS, None),
            Question::Bet { bank } => ("Bet", last_bet, BETS, bank),
            Question::BetAtLeast { least, bank } => {
                ("Bet", last_bet.max(least.money()), MATCH_BETS, Some(bank))
            }
            Question::AnotherCard { .. }
            | Question::Ready
            | Question::RollOrHold { .. }
            | Question::PlayAgain
            | Question::Rematch => return None,
        };
        let most = bank.into_iter().fold(Stake::MAX.money(), Money::min);
        let stake = |money: Money| Stake::try_from(money.cents()).ok();
        Some(Self {
            button: Button::new(verb, ""),
            suggested: stake(usual.min(most))?,
            presets: presets.into_iter().filter(|&sum| sum <= most).filter_map(stake).collect(),
            at_least: if let Question::BetAtLeast { least, .. } = question {
                Some(least)
            } else {
                None
            },
            up_to: stake(most)?,
        })
    }
}

fn button_for(answer: Answer) -> Option<Button> {
    Some(match answer {
        Answer::Amount(_) => return None,
        Answer::Skip => Button::new("Sit out", "s"),
        Answer::AllIn => Button::new("All in", "x"),
        Answer::Hit => Button::new("Hit", "yh1").with_legend("card"),
        Answer::Stand => Button::new("Stand", "ns0"),
        Answer::Ready => Button::new("Ready", ""),
        Answer::Roll => Button::new("Roll", "r"),
        Answer::Hold => Button::new("Hold", "h"),
        Answer::Yes => Button::new("Yes", "y1").with_legend("play again"),
        Answer::No => Button::new("No", "n0").with_legend("stop"),
    })
}
