//! The lists in `words.txt`.

use std::sync::LazyLock;

type List = LazyLock<Vec<&'static str>>;

pub(super) static ANYWHERE: List = LazyLock::new(|| section("[anywhere]"));
pub(super) static WHOLE: List = LazyLock::new(|| section("[whole]"));
pub(super) static PHRASES: List = LazyLock::new(|| section("[phrases]"));
pub(super) static BEFORE: List = LazyLock::new(|| section("[before]"));
pub(super) static AFTER: List = LazyLock::new(|| section("[after]"));
pub(super) static INNOCENT_PARTS: List = LazyLock::new(|| section("[innocent parts]"));
pub(super) static INNOCENT_PHRASES: List = LazyLock::new(|| section("[innocent phrases]"));

fn section(heading: &str) -> Vec<&'static str> {
    let lines = include_str!("words.txt").lines().skip_while(|line| *line != heading).skip(1);
    let lines = lines.take_while(|line| !line.starts_with('[')).filter(|it| !it.starts_with('#'));
    lines.flat_map(str::split_whitespace).collect()
}
