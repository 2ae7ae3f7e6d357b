//! An entry in the list of orders, and how what is typed after its word is read.

use std::net::IpAddr;

use parlor_protocol::{Name, Order, TableCode, tidy};

use crate::words::question::yes_or_no;

/// Why what was typed is no order, in words for the host.
pub(super) type Mistake = Box<dyn std::error::Error + Send + Sync>;

pub struct HostCommand {
    pub word: &'static str,
    pub does: &'static str,
    pub(super) forms: Vec<Form>,
}

/// One order that a command can give.
pub(super) struct Form {
    pub(super) takes: Takes,
    /// Its label on the host's page.
    pub(super) button: Option<&'static str>,
    /// The question, with `{}` for whom or what it is about, and then the cost.
    pub(super) warning: Option<(&'static str, &'static str)>,
    pub(super) warns_when_typed: bool,
}

/// What follows the command's word, and the order that is made of it.
pub(super) enum Takes {
    Nothing(Order),
    Word(&'static str, Order),
    Player(fn(Name) -> Order),
    Address(fn(IpAddr) -> Order),
    Table(fn(TableCode) -> Order),
    Number(fn(u32) -> Order),
    /// Two names, with how the help shows them.
    Pair(&'static str, fn(Name, Name) -> Order),
    /// On or off. The page has a switch with this label.
    Switch(&'static str, fn(bool) -> Order),
    /// Anything else, with how the help shows it.
    Words(&'static str, fn(&str) -> Result<Order, Mistake>),
}

pub(super) fn command(word: &'static str, does: &'static str) -> HostCommand {
    HostCommand { word, does, forms: Vec::new() }
}

impl HostCommand {
    /// What may follow the word, as the help shows it.
    pub fn usage(&self) -> String {
        let choices = self.choices().join("|");
        if self.stands_alone() && !choices.is_empty() { format!("[{choices}]") } else { choices }
    }

    /// Reads what follows the word. A later form comes first, so an address is not taken for a name.
    pub fn read(&self, rest: &str) -> Result<Order, Mistake> {
        if rest.is_empty() && !self.stands_alone() {
            return Err(format!("Type it as /{} {}.", self.word, self.usage()).into());
        }
        let is_understood = rest.is_empty() || self.forms.len() == 1;
        let read = |form: &Form| match &form.takes {
            Takes::Nothing(order) => is_understood.then(|| Ok(order.clone())),
            Takes::Word(word, order) => (tidy(rest) == *word).then(|| Ok(order.clone())),
            _ if rest.is_empty() => None,
            Takes::Player(order) => Some(rest.parse().map(order).map_err(Into::into)),
            Takes::Number(order) => rest.parse().ok().map(order).map(Ok),
            Takes::Pair(_, order) => Some(
                both_names(rest).and_then(|(one, other)| Ok(order(one.parse()?, other.parse()?))),
            ),
            Takes::Address(order) => rest.parse().ok().map(order).map(Ok),
            Takes::Table(order) => Some(rest.parse().map(order).map_err(Into::into)),
            Takes::Switch(_, order) => Some(is_on(rest).map(order)),
            Takes::Words(_, read) => Some(read(rest)),
        };
        self.forms.iter().rev().find_map(read).unwrap_or_else(|| {
            let choices = self.choices().join(" or ");
            Err(format!("Type {choices} after the command, or nothing to see what each does.")
                .into())
        })
    }

    /// Adds a form. The three methods that follow describe the latest.
    pub(super) fn takes(mut self, takes: Takes) -> Self {
        self.forms.push(Form { takes, button: None, warning: None, warns_when_typed: false });
        self
    }

    pub(super) fn button(self, label: &'static str) -> Self {
        self.with(|form| form.button = Some(label))
    }

    pub(super) fn warns(self, question: &'static str, cost: &'static str) -> Self {
        self.with(|form| form.warning = Some((question, cost)))
    }

    /// A press can be a slip, so the page gives every warning. A terminal gives only these.
    pub(super) fn even_when_typed(self) -> Self {
        self.with(|form| form.warns_when_typed = true)
    }

    fn with(mut self, change: impl FnOnce(&mut Form)) -> Self {
        change(self.forms.last_mut().expect("a form is added before it is described"));
        self
    }

    fn stands_alone(&self) -> bool {
        self.forms.iter().any(|form| matches!(form.takes, Takes::Nothing(_)))
    }

    fn choices(&self) -> Vec<&'static str> {
        let shown = |form: &Form| match form.takes {
            Takes::Nothing(_) => None,
            Takes::Word(words, _) | Takes::Words(words, _) | Takes::Pair(words, _) => Some(words),
            Takes::Number(_) => Some("NUMBER"),
            Takes::Player(_) => Some("NAME"),
            Takes::Address(_) => Some("ADDRESS"),
            Takes::Table(_) => Some("CODE"),
            Takes::Switch(..) => Some("on|off"),
        };
        self.forms.iter().filter_map(shown).collect()
    }
}

/// Names can hold spaces but never a `>`, so that is what parts them, unless there are just two words.
pub(super) fn both_names(typed: &str) -> Result<(&str, &str), Mistake> {
    let two_words = typed.split_once(' ').filter(|(_, rest)| !rest.trim().contains(' '));
    let both = typed.split_once('>').or(two_words);
    Ok(both.ok_or("Type both names, with > between them, as in Ann Lee > Ann.")?)
}

fn is_on(state: &str) -> Result<bool, Mistake> {
    match tidy(state).as_str() {
        "on" => Ok(true),
        "off" => Ok(false),
        other => yes_or_no(other).map_err(|_| "Type on or off after the command.".into()),
    }
}
