//! Whether a plain folder is one student's work, a class, or several classes. Names are most of what tells.

use std::collections::HashSet;

use super::archive::Format;
use super::name::Name;
use super::sites;
use super::tree::{Node, extension, is_a_program_in_another_form};
use crate::program::Source;
use crate::questions::Game;

/// Parlor runs none of these, but someone has handed it in.
const HANDED_IN: &str = "pdf doc docx odt rtf pages png jpg jpeg heic exe jar class pyc sb3 \
    go kt lua m php pl r rb rs sh swift ts vb";
/// A file with no extension is someone's program, unless it is one of these.
const NOT_PROGRAMS: [&str; 5] = ["readme", "license", "licence", "makefile", "notes"];
/// No student's own folder has more source files side by side.
const MOST_SOURCES_OF_ONE: usize = 30;
/// Beside both parts of the assignment, this many other programs are still one student's.
const MOST_EXPERIMENTS: usize = 5;
/// A larger source is a table, and tells nothing of whose the folder is.
const LARGEST_READ: u64 = 1 << 20;

/// For each child of `folder`, whether it would be a student's if that were a class's folder.
pub(super) fn rows_in(folder: &Node) -> Vec<bool> {
    let stem = |it: &Node| it.name.rsplit_once('.').map_or(&*it.name, |it| it.0).to_lowercase();
    let programs = HashSet::<String>::from_iter(
        folder.children().iter().filter(|it| it.has_a_source()).map(stem),
    );
    let is_in_another_form = |node: &Node| match &*extension(&node.name) {
        "" => !NOT_PROGRAMS.contains(&&*stem(node)),
        kind => {
            HANDED_IN.split(' ').any(|it| it == kind)
                || is_a_program_in_another_form(&node.name, node.stored())
        }
    };
    let is_a_row = |it: &Node| {
        let is_a_program = it.is_a_folder() || it.has_a_source() || Format::of(&it.name).is_some();
        // `ann.pdf` beside `ann.py` is no second Ann.
        is_a_program || (is_in_another_form(it) && !programs.contains(&stem(it)))
    };
    folder.children().iter().map(is_a_row).collect()
}

fn rows(folder: &Node) -> Vec<&Node> {
    folder
        .children()
        .iter()
        .zip(rows_in(folder))
        .filter_map(|(it, is_a_row)| is_a_row.then_some(it))
        .collect()
}

/// A folder is one student's if it has a name such as `my_bot.py` in it and few that look like
/// classmates', if one program uses all the other sources, or if all are named after one person.
pub(super) fn is_one_students(folder: &Node) -> bool {
    let parts = Vec::from_iter(folder.children().iter().filter(|it| it.has_a_source()));
    // A teacher who saves each from an email gets `my_bot (1).py`, `my_bot (2).py` and so on.
    let copies = parts.iter().filter(|it| it.name.contains('(')).count();
    if parts.len() > MOST_SOURCES_OF_ONE || copies > 2 || rows(folder).len() < 2 {
        return false;
    }
    let source = |it: &&Node| {
        Source::read_from(&it.stored().filter(|it| it.size <= LARGEST_READ)?.path, it.name.as_ref())
            .ok()
    };
    let sources = Vec::from_iter(parts.iter().map(source));
    let is_a_helper = |it: &Source| {
        !it.could_be_main()
            && sources.iter().flatten().any(|user| user.path != it.path && user.uses(&it.path))
    };
    let is_a_test = |it: &Source| {
        let name = Name::of(&it.path.to_string_lossy());
        name.is_a_test() && parts.iter().any(|other| it.path != *other.name && it.uses(&other.name))
    };
    let programs = parts
        .iter()
        .zip(&sources)
        .filter(|(_, it)| !it.as_ref().is_some_and(|it| is_a_helper(it) || is_a_test(it)));
    let programs = Vec::from_iter(programs.map(|(it, _)| Name::of(&it.name)));
    let owners = Vec::from_iter(programs.iter().flat_map(Name::owner));
    let has_both_parts = [Game::Pig, Game::TwentyOne]
        .into_iter()
        .all(|game| programs.iter().any(|it| it.is_the_assignments(game)));
    match programs.iter().any(Name::is_usual) {
        true if has_both_parts && owners.len() <= MOST_EXPERIMENTS => true,
        true => 2 * owners.len() < parts.len(),
        false if programs.len() == 1 => parts.len() > 1,
        false => {
            owners.len() == programs.len()
                && owners.iter().all(|it| *it == owners[0])
                && programs.len() > 1
        }
    }
}

/// Zipping a folder puts one more around it. This gives the inner one, if that holds more than one student's work.
pub(super) fn inside_a_wrapper(folder: &Node) -> Option<&Node> {
    let [only] = rows(folder)[..] else { return None };
    let is_more =
        sites::students_in(only).is_some() || (rows(only).len() > 1 && !is_one_students(only));
    if is_more { Some(only) } else { inside_a_wrapper(only) }
}

/// For each child of `folder`, whether it is a class of its own.
pub(super) fn sections_in(folder: &Node) -> Vec<bool> {
    let (children, count) = (folder.children(), rows(folder).len());
    let people = Vec::from_iter(children.iter().map(people_in));
    // One student's folder can look like a class by chance, but not most of them.
    let look_like_classes =
        people.iter().filter(|it| it.len() > 1 || it.iter().any(|it| it.is_a_folder())).count();
    let are_sections = 2 * look_like_classes > count && people.iter().any(|it| it.len() > 1);
    let is_a_section = |(child, people): (&Node, &Vec<&Node>)| {
        let is_named_so = Name::of(&child.name).is_a_section();
        let from_a_site = sites::students_in(child)
            .or_else(|| sites::students_in(inside_a_wrapper(child)?))
            .filter(|_| child.has_a_source())
            .map_or(0, |(students, _)| students.len());
        from_a_site > usize::from(!is_named_so)
            || (!people.is_empty() && (are_sections || is_named_so))
    };
    children.iter().zip(&people).map(is_a_section).collect()
}

/// The programs in `folder`, if they could be those of different people.
fn people_in(folder: &Node) -> Vec<&Node> {
    // A zip called `Period 3.zip` may hold a folder called `Period 3`.
    let folder =
        inside_a_wrapper(folder).filter(|_| Format::of(&folder.name).is_some()).unwrap_or(folder);
    let programs = Vec::from_iter(folder.children().iter().filter(|it| it.has_a_source()));
    let own = Name::of(&folder.name);
    let is_a_classmates =
        |it: &&&Node| Name::of(&it.name).owner().is_some_and(|it| Some(it) != own.owner());
    let are_most = 2 * programs.iter().filter(is_a_classmates).count() > programs.len();
    if are_most && !is_one_students(folder) { programs } else { Vec::new() }
}
