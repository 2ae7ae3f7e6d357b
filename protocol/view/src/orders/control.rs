//! An order as the host's page offers it, and the warning that comes before it.

use parlor_protocol::{Claimants, Name, Order, TournamentInfo};
use serde::Serialize;
use ts_rs::TS;

use super::command::{Form, Takes};
use super::list::{HOST_COMMANDS, reworded};
use crate::warning::Warning;

/// A button. It sends the very order that a command would.
#[derive(Debug, Serialize, TS)]
pub struct Control {
    pub label: &'static str,
    order: Order,
    warning: Option<Warning>,
}

#[derive(Debug, Serialize, TS)]
pub struct Switch {
    label: &'static str,
    is_on: bool,
    flip: Order,
}

impl Control {
    /// Nothing, if the list gives the order no button.
    pub fn of(order: Order) -> Option<Self> {
        let (form, warning) = find(&order)?;
        Some(Self { label: form.button?, order, warning })
    }

    /// In the words that suit the kind and phase of tournament that it would act on.
    pub fn in_a_tournament(self, info: &TournamentInfo) -> Self {
        match reworded(&self.order, info) {
            Some((label, question, cost)) => {
                let warning = Warning { question: question.to_owned(), cost: cost.to_owned() };
                Self { label, warning: Some(warning), ..self }
            }
            None => self,
        }
    }

    /// Adds what only the present moment can say to the start of the warning.
    pub fn noting(mut self, sentence: &str) -> Self {
        if let Some(Warning { cost, .. }) = &mut self.warning {
            *cost = format!("{sentence} {cost}");
        }
        self
    }
}

impl Switch {
    /// Every switch. `in_force` has the orders that would leave each as it is.
    pub fn all(in_force: &[Order]) -> Vec<Self> {
        let switch = |form: &Form| {
            let Takes::Switch(label, order) = form.takes else { return None };
            let is_on = in_force.contains(&order(true));
            Some(Self { label, is_on, flip: order(!is_on) })
        };
        forms().filter_map(switch).collect()
    }
}

/// What a terminal asks before it sends an order, if anything.
pub fn warning_when_typed(order: &Order) -> Option<Warning> {
    find(order).filter(|(form, _)| form.warns_when_typed)?.1
}

fn forms() -> impl Iterator<Item = &'static Form> {
    HOST_COMMANDS.iter().flat_map(|command| &command.forms)
}

/// The form that makes `order`, and its warning.
fn find(order: &Order) -> Option<(&'static Form, Option<Warning>)> {
    forms().find_map(|form| {
        let (made, subject) = match (&form.takes, order) {
            (Takes::Nothing(made) | Takes::Word(_, made), _) => (made.clone(), String::new()),
            (Takes::Player(make), _) => {
                only_name(order).map(|it| (make(it.clone()), it.to_string()))?
            }
            (Takes::Address(make), Order::BanAddress { address, .. }) => {
                (make(*address), address.to_string())
            }
            (Takes::Table(make), Order::CloseTable(code)) => (make(*code), code.to_string()),
            (
                Takes::Number(make),
                Order::LetIn(Claimants::Numbered(number))
                | Order::TurnAway(Claimants::Numbered(number)),
            ) => (make(*number), number.to_string()),
            (Takes::Pair(_, make), Order::Merge { name, into }) => {
                (make(name.clone(), into.clone()), format!("{name} into {into}"))
            }
            _ => return None,
        };
        let warn = |(question, cost): (&str, &str)| Warning {
            question: question.replace("{}", &subject),
            cost: cost.to_owned(),
        };
        (made == *order).then(|| (form, form.warning.map(warn)))
    })
}

/// The name in an order that a [`Takes::Player`] makes, if that order has a button or a warning.
fn only_name(order: &Order) -> Option<&Name> {
    match order {
        Order::Mute { name, .. }
        | Order::Kick(name)
        | Order::Ban { name, .. }
        | Order::Release(name)
        | Order::RemoveEntrant { name, .. }
        | Order::Forget(name)
        | Order::AllowName(name)
        | Order::ResetPin(name)
        | Order::Unlink(name) => Some(name),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn typed(line: &str) -> Result<Order, String> {
        let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
        let command = HOST_COMMANDS.iter().find(|it| it.word == word).unwrap();
        command.read(rest).map_err(|mistake| mistake.to_string())
    }

    #[test]
    fn every_button_in_the_list_is_found_from_the_order_that_its_command_gives() {
        for command in HOST_COMMANDS.iter() {
            for form in command.forms.iter().filter(|form| form.button.is_some()) {
                let rest = match form.takes {
                    Takes::Word(word, _) => word,
                    Takes::Player(_) => "Ann",
                    Takes::Address(_) => "192.0.2.1",
                    Takes::Table(_) => "KQ7M",
                    Takes::Number(_) => "7",
                    Takes::Pair(..) => "Ann 2 > Ann",
                    _ => "",
                };
                let control = Control::of(command.read(rest).unwrap()).expect(command.word);
                assert_eq!(Some(control.label), form.button);
                assert_eq!(control.warning.is_some(), form.warning.is_some());
            }
        }
    }

    #[test]
    fn a_terminal_asks_only_before_what_cannot_be_undone() {
        let question = |line| warning_when_typed(&typed(line).unwrap()).map(|it| it.question);
        assert_eq!(question("forget Ann Lee").as_deref(), Some("Forget Ann Lee for good?"));
        assert_eq!(question("merge Ann 2 > Ann").as_deref(), Some("Merge Ann 2 into Ann?"));
        assert_eq!(question("kick Ann"), None);
    }

    #[test]
    fn minutes_are_read_as_people_type_them() {
        let (target, minutes) = ("50".parse().unwrap(), "10".parse().unwrap());
        for words in ["50 10min", "50 10 min", "Pig 50 10 Minutes", "50 10m", "50 10mins"] {
            let order = typed(&format!("open-tournament {words}"));
            assert_eq!(order, Ok(Order::OpenTimedTournament { target, minutes }), "{words}");
        }
    }

    #[test]
    fn a_word_that_is_no_game_or_unit_gets_examples() {
        for words in ["craps 4", "50 90s", "10min"] {
            let advice = typed(&format!("open-tournament {words}")).unwrap_err();
            assert!(advice.contains("as in /open-tournament 50 10min"), "{advice}");
        }
    }

    #[test]
    fn a_mistake_is_told_what_to_type() {
        for (line, advice) in [
            ("unban", "Type it as /unban NAME|ADDRESS."),
            (
                "open-tournament 50 61min",
                "The number of minutes must be a whole number from 1 to 60.",
            ),
            (
                "open-tournament twentyone 10min",
                "Only Pig can be timed, as in /open-tournament 50 10min.",
            ),
            ("chat maybe", "Type on or off after the command."),
            (
                "end-tournament now",
                "Type finish or drop after the command, or nothing to see what each does.",
            ),
        ] {
            assert_eq!(typed(line), Err(advice.to_owned()));
        }
    }
}
