//! The open question, and the ways to answer it.

use parlor_protocol::games::Game;
use parlor_protocol::games::pig::rival;
use parlor_protocol::{Answer, Ask, EventNumber, Money, Outcome, Question, Stake, Table};
use serde::Serialize;
use ts_rs::TS;

use crate::button::Button;
use crate::games::twentyone_match::previous_bet;
use crate::words::Words;
use crate::words::question::{in_full, in_short, keys};

/// A question that is open for the viewer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Prompt {
    /// What a move quotes.
    pub id: EventNumber,
    #[ts(skip)]
    pub kind: Question,
    /// The question alone, for a view that shows the table beside it.
    pub title: Words,
    /// With the figures that it turns on, for a screen reader.
    pub in_full: String,
    /// With those and with what to type, for a terminal. At a shared keyboard it says who is asked.
    #[ts(skip)]
    pub text: String,
    pub choices: Vec<Choice>,
    /// The answers of those choices alone.
    #[ts(skip)]
    pub answers: &'static [Answer],
    /// Set if an amount is an answer too.
    pub amount: Option<AmountEntry>,
    /// The most that the amount can be.
    #[ts(skip)]
    pub up_to: Option<Stake>,
    /// The client answers by itself, and the person is never shown the question.
    pub is_automatic: bool,
    pub takes_salt: bool,
    pub seconds_left: Option<u32>,
}

/// An answer that takes one press.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Choice {
    pub answer: Answer,
    #[serde(flatten)]
    pub button: Button,
}

/// How an amount is asked for. Every amount here would be accepted.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct AmountEntry {
    /// What sends the amount.
    #[serde(flatten)]
    pub button: Button,
    /// What stands there until something else is typed.
    pub suggested: Stake,
    /// Round sums that take one press.
    pub presets: Vec<Stake>,
    pub at_least: Option<Stake>,
    pub up_to: Stake,
    pub in_brief: AmountsInBrief,
}

/// An entry's amounts as a small screen shows them. Each would be read back as the same amount.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct AmountsInBrief {
    pub suggested: String,
    pub presets: Vec<String>,
    pub up_to: String,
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
        let Ask { seat, id, question, seconds_left } = ask;
        let in_full = in_full(question, table.name(rival(seat)));
        let choice = |&answer: &Answer| Some(Choice { answer, button: button_for(answer)? });
        let amount = AmountEntry::of(table, ask);
        let (asked, colon) = match keyboard_is_shared {
            false => ("", ""),
            true if question.is_about_playing_again() => ("Everyone", ": "),
            true => (table.name(seat), ": "),
        };
        Self {
            id,
            kind: question,
            title: in_short(question),
            text: [asked, colon, &in_full, keys(question)].concat(),
            in_full,
            choices: question.choices().iter().filter_map(choice).collect(),
            answers: question.choices(),
            up_to: amount.as_ref().map(|amount| amount.up_to),
            amount,
            is_automatic: question == Question::Ready,
            takes_salt: question.takes_salt(),
            seconds_left,
        }
    }
}

impl AmountEntry {
    fn of(table: &Table, Ask { seat, question, .. }: Ask) -> Option<Self> {
        let last_bet = match (&table.game, table.occupants[seat].as_ref()?.last_outcome) {
            (Game::Match(game), _) => previous_bet(game, seat).map_or(USUAL_BET, Stake::money),
            (_, Some(Outcome::Bet { bet, .. })) => bet.money(),
            _ => USUAL_BET,
        };
        // The player's last bet is not suggested again once it would be all that they have.
        let bet_from = |bank| if last_bet < bank { last_bet } else { last_bet.min(USUAL_BET) };
        let (verb, usual, presets, bank) = match question {
            Question::StartingMoney => ("Bring", USUAL_BANK, BANKS, None),
            Question::Bet { bank } => ("Bet", bank.map_or(last_bet, bet_from), BETS, bank),
            Question::BetAtLeast { least, bank } => {
                ("Bet", bet_from(bank).max(least.money()), MATCH_BETS, Some(bank))
            }
            Question::AnotherCard { .. }
            | Question::Ready
            | Question::RollOrHold { .. }
            | Question::PlayAgain
            | Question::Rematch => return None,
        };
        let most = bank.into_iter().fold(Stake::MAX.money(), Money::min);
        let stake = |money: Money| Stake::try_from(money.cents()).ok();
        let (suggested, presets) =
            (usual.min(most), presets.into_iter().filter(|&sum| sum <= most));
        Some(Self {
            button: Button::new(verb, ""),
            suggested: stake(suggested)?,
            presets: presets.clone().filter_map(stake).collect(),
            at_least: match question {
                Question::BetAtLeast { least, .. } => Some(least),
                _ => None,
            },
            up_to: stake(most)?,
            in_brief: AmountsInBrief {
                suggested: suggested.in_brief(),
                presets: presets.map(Money::in_brief).collect(),
                up_to: most.in_brief(),
            },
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
