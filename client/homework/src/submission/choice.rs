//! Which of a student's programs is the one to mark.

use jiff::SignedDuration;

use super::file::File;
use crate::download::{Format, Name, is_a_program_in_another_form};
use crate::program::{Language, Source, is_a_starter};
use crate::questions::Game;
use crate::remedy::Remedy;
use crate::words::first_few;

/// Each is compared with every other.
const MOST_PROGRAMS: usize = 100;
/// Files that were copied or downloaded together differ by less.
const CLEARLY_LATER: SignedDuration = SignedDuration::from_mins(1);
/// Enough for a student to know which are meant.
pub(super) const FILES_NAMED: usize = 5;

/// A source file, or a file that cannot be read or run and might have been the program.
pub(super) struct Candidate<'a> {
    pub(super) file: &'a File,
    pub(super) source: Result<Source, Remedy>,
    /// Those of its folders, and then its own.
    names: Vec<Name>,
}

pub(super) struct Choice<'a> {
    pub(super) taken: &'a Candidate<'a>,
    /// The other programs, each with the reason.
    pub(super) left: Vec<(&'a Candidate<'a>, &'static str)>,
    pub(super) was_by_name: bool,
}

/// Says whether the first candidate is a worse choice than the second.
type Rule = fn(&Candidate, &Candidate, Game) -> bool;

/// The first of the rules go by what a file is. The rest can be wrong, so a teacher is told of them.
const SURE_RULES: usize = 3;
/// In order of weight. Each is tried on what those before it have left.
const RULES: [(&str, Rule); 13] = [
    ("a test", |it, other, _| it.is_a_test() && !other.is_a_test()),
    ("for the other game", |it, other, game| it.is_not_for(game) && !other.is_not_for(game)),
    ("the starter, unchanged", |it, other, game| {
        it.is_a_starter(game) && !other.is_a_starter(game)
    }),
    ("set aside", |it, other, _| it.is_set_aside() && !other.is_set_aside()),
    ("an earlier attempt", |it, other, _| {
        it.is_superseded_by(other).is_some_and(|at| at + 1 < it.names.len())
    }),
    ("not in a form that runs", |it, other, _| it.is_in_another_form() && other.source.is_ok()),
    ("with nowhere to start", |it, other, _| it.cannot_start_beside(other)),
    ("not the assignment's name", |it, other, game| {
        !it.name().is_the_assignments(game) && other.name().is_the_assignments(game)
    }),
    ("an earlier version", |it, other, _| {
        it.is_superseded_by(other).is_some() && !other.is_older_than(it)
    }),
    ("a less likely name", |it, other, _| it.likelihood() > other.likelihood()),
    ("unreadable", |it, other, _| it.source.is_err() && other.source.is_ok()),
    ("older", |it, other, _| it.is_older_than(other)),
    ("deeper in folders", |it, other, _| it.names.len() > other.names.len()),
];

pub(super) fn candidates(files: &[File]) -> Vec<Candidate<'_>> {
    let could_be = |it: &&File| match &it.stored {
        _ if it.parts.iter().any(|it| it == "node_modules") || it.name() == "module-info.java" => {
            false
        }
        Ok(stored) => {
            Language::of(it.name()).is_some()
                || is_a_program_in_another_form(it.name(), Some(stored))
        }
        Err(_) => Language::of(it.name()).is_some() || Format::of(it.name()).is_some(),
    };
    let candidate = |file| Candidate {
        file,
        source: File::source(file),
        names: file.parts.iter().map(|it| Name::of(it)).collect(),
    };
    files.iter().filter(could_be).map(candidate).collect()
}

/// There must be a candidate.
pub(super) fn choose<'a>(all: &'a [Candidate<'a>], game: Game) -> Result<Choice<'a>, Remedy> {
    let (mut running, mut left) = (programs_among(all, game), Vec::new());
    if running.len() <= MOST_PROGRAMS {
        for (reason, is_worse) in RULES {
            let (worse, rest): (Vec<_>, _) = running
                .iter()
                .partition(|it| running.iter().any(|other| is_worse(it, other, game)));
            left.extend(worse.into_iter().map(|it| (it, reason)));
            running = rest;
        }
    }
    let text = |it: &'a Candidate| it.source.as_ref().ok().map(|it| &it.text);
    let are_starters = running.iter().all(|it| it.is_a_starter(game));
    match running[..] {
        [taken, ref others @ ..]
            if are_starters || others.iter().all(|it| text(it) == text(taken)) =>
        {
            left.extend(
                others
                    .iter()
                    .map(|&it| (it, if taken.source.is_ok() { "the same" } else { "unreadable" })),
            );
            let is_sure = |reason| {
                reason == "the same" || RULES[..SURE_RULES].iter().any(|it| it.0 == reason)
            };
            Ok(Choice { taken, was_by_name: !left.iter().all(|it| is_sure(it.1)), left })
        }
        _ => Err(Remedy::new(format!(
            "It has several programs: {}. Hand in one, or call the right one {}.",
            first_few(running.iter().map(|it| it.file.path()), FILES_NAMED),
            if game == Game::Pig { "my_bot" } else { "cards" }
        ))),
    }
}

/// A file with nowhere to start is a helper, unless nothing uses it and it looks like the student's bot.
fn programs_among<'a>(all: &'a [Candidate<'a>], game: Game) -> Vec<&'a Candidate<'a>> {
    let can_start = |it: &Candidate| it.source.as_ref().map_or(true, Source::could_be_main);
    let users = all
        .iter()
        .filter(|it| can_start(it) && !it.is_a_test() && !it.is_a_starter(game))
        .take(MOST_PROGRAMS);
    let users = Vec::from_iter(users.flat_map(|it| &it.source));
    let has_a_starter = all.iter().any(|it| it.is_a_starter(game));
    let decides = |it: &Source| it.calls_or_declares("decide") + it.calls_or_declares("Decide") > 0;
    let looks_like_a_bot = |it: &Candidate| {
        it.name().is_usual() || (has_a_starter && it.source.as_ref().is_ok_and(decides))
    };
    let is_a_program = |it: &&Candidate| {
        can_start(it)
            || (looks_like_a_bot(it) && !users.iter().any(|user| user.uses(it.file.name())))
    };
    let programs = Vec::from_iter(all.iter().filter(is_a_program));
    if programs.iter().all(|it| it.is_a_test()) { all.iter().collect() } else { programs }
}

impl Candidate<'_> {
    pub(super) fn is_a_test(&self) -> bool {
        self.names.iter().any(Name::is_a_test)
    }

    pub(super) fn is_set_aside(&self) -> bool {
        self.names.iter().any(Name::is_set_aside)
    }

    /// Where their paths part, if that is into two versions of one name and this has the earlier.
    pub(super) fn is_superseded_by(&self, other: &Self) -> Option<usize> {
        let at = self.file.shared_with(other.file);
        let (own, other) = (self.names.get(at)?, other.names.get(at)?);
        (own.base() == other.base() && own.version() < other.version()).then_some(at)
    }

    /// A candidate that can be read but is no source file must be a notebook or the like.
    fn is_in_another_form(&self) -> bool {
        self.file.stored.is_ok() && Language::of(self.file.name()).is_none()
    }

    fn name(&self) -> &Name {
        &self.names[self.names.len() - 1]
    }

    fn likelihood(&self) -> usize {
        self.name().likelihood().unwrap_or(usize::MAX)
    }

    fn is_not_for(&self, game: Game) -> bool {
        match self.source.as_ref().ok().and_then(Source::game) {
            Some(own) => own != game,
            None => self.name().is_the_assignments(game.other()),
        }
    }

    fn is_a_starter(&self, game: Game) -> bool {
        self.source.as_ref().is_ok_and(|it| is_a_starter(it, game))
    }

    /// A script may leave the reading to a helper, which it then names.
    fn cannot_start_beside(&self, other: &Self) -> bool {
        let (Ok(own), Ok(other)) = (&self.source, &other.source) else { return false };
        !own.could_be_main() && other.could_be_main() && !own.uses(&other.path)
    }

    fn is_older_than(&self, other: &Self) -> bool {
        let (Ok(own), Ok(other)) = (&self.file.stored, &other.file.stored) else { return false };
        other.modified.duration_since(own.modified) >= CLEARLY_LATER
    }
}
