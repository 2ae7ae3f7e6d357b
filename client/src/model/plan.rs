use std::collections::VecDeque;

use parlor_protocol::{Name, Secret, TableCode};

use super::company::Invitation;
use crate::Failure;
use crate::command::{Command, Errand};
use crate::link::Address;
use crate::options::Options;

/// What the person has asked for and not yet got. It starts from the command line.
#[derive(Debug, Default)]
pub(crate) struct Plan {
    /// The place that the command line named. Failing to reach it ends the program.
    pub(crate) place: Option<Place>,
    /// Names from `--name` that are still to be entered.
    pub(crate) names: VecDeque<Name>,
    pub(crate) names_given: usize,
    /// How many people at this keyboard are to play.
    pub(crate) party: usize,
    pub(crate) password: Option<Supplied<Secret>>,
    pub(crate) pin: Option<Supplied<Secret>>,
    pub(crate) trust_new_server: bool,
    pub(crate) errand: Option<Errand>,
    /// What to do again whenever a table has ended.
    pub(super) routine: Option<Errand>,
    /// The errand came from the command line, so the program ends with it.
    pub(crate) has_command: bool,
    /// The command only looked something up, so any seat stays as it is.
    pub(crate) passing_through: bool,
    /// Another window has the remembered name, which stays the one to remember.
    pub(crate) second_window: bool,
    pub(super) if_refused: IfRefused,
    /// The tables that quick play has tried in vain.
    pub(super) refused_at: Vec<TableCode>,
    /// The person wants another name than the remembered one.
    pub(super) new_name: bool,
    pub(crate) invitation: Option<Invitation>,
    /// The host is about to quit, and is being warned if others are there.
    pub(crate) closing_up: bool,
    pub(crate) quitting: bool,
    /// Input is not a terminal, so no one is there to weigh a surprise.
    pub(crate) piped: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Place {
    Solo,
    Remote(Address),
    Host(Port),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Port {
    AsConfigured,
    Any,
}

/// What follows if the table that is being joined says no.
#[derive(Clone, Copy, Debug, Default)]
pub(super) enum IfRefused {
    #[default]
    Report,
    AskAgain,
    TryAnother,
}

/// A value and where it came from. A refused option is a failure; a refused answer is asked again.
#[derive(Clone, Debug)]
pub(crate) struct Supplied<T> {
    pub(crate) value: T,
    pub(crate) as_option: bool,
}

impl Plan {
    pub(crate) fn new(options: &Options, piped: bool) -> Result<Self, Failure> {
        let names =
            options.names.iter().map(|name| name.parse()).collect::<Result<VecDeque<_>, _>>()?;
        let secret = |option: &Option<String>| {
            let given = option.clone().filter(|text| !text.is_empty());
            given.map(|text| Supplied { value: text.into(), as_option: true })
        };
        let (place, errand) = match options.command.clone() {
            Some(Command::Host) => (Some(Place::Host(Port::AsConfigured)), None),
            Some(Command::Errand(errand)) => (None, Some(errand)),
            _ => (None, None),
        };
        Ok(Self {
            place: place
                .or(options.solo.then_some(Place::Solo))
                .or(options.server.clone().map(Place::Remote)),
            names_given: names.len(),
            party: names.len().max(1),
            names,
            password: secret(&options.password),
            pin: secret(&options.pin),
            trust_new_server: options.trust_new_server,
            has_command: errand.is_some(),
            errand,
            piped,
            ..Self::default()
        })
    }

    /// A bot neither uses the name that is remembered on this computer, nor replaces it.
    pub(crate) fn for_a_bot(options: &Options, errand: Errand) -> Result<Self, Failure> {
        Ok(Self {
            routine: matches!(errand, Errand::Open(_)).then(|| errand.clone()),
            errand: Some(errand),
            has_command: true,
            new_name: true,
            second_window: true,
            ..Self::new(options, false)?
        })
    }
}

impl<T> Supplied<T> {
    pub(super) fn typed(value: T) -> Self {
        Self { value, as_option: false }
    }
}
