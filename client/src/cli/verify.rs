//! `parlor verify`: checks an exported game, with no server.

use std::path::Path;

use parlor_core::{Failure, printable};
use parlor_protocol::{Closure, Event, Flaw, Record};
use parlor_view::Narrate;

use crate::runtime::export;

/// Checks an exported game, and says what it shows.
pub(super) fn verify(path: &Path) -> Result<Vec<String>, Failure> {
    let record = export::load(path)?;
    parlor_rules::verify(&record).map_err(|flaw| {
        format!("{} does not check out, {}", printable(path), explain(&record, &flaw))
    })?;
    let draws = record.events.iter().flat_map(Event::draws).count();
    let mut lines = vec![format!(
        "{}, {} {}",
        record.start.heading(),
        record.start.round_word().to_lowercase(),
        record.id().number
    )];
    lines.push(match record.start.terms.rehearsal {
        true => "Every move follows the rules. It was a rehearsal, so the draws are unchecked.".to_owned(),
        false => format!("Verified: all {draws} draws follow from the promised seed, and every move follows the rules."),
    });
    let cut_short = match record.events.last() {
        Some(Event::Closing { why: Closure::ByHost }) => Some("The host cut the round short."),
        Some(Event::Closing { why: Closure::ForTournament }) => Some("A tournament cut it short."),
        _ => None,
    };
    lines.extend(cut_short.map(str::to_owned));
    lines.push("This shows that the file agrees with itself, and not who made it.".to_owned());
    Ok(lines)
}

fn explain(record: &Record, Flaw { at, fault }: &Flaw) -> String {
    let index = at.0.saturating_sub(record.number(0).0) as usize;
    let words = record
        .start
        .story(&record.events)
        .nth(index)
        .and_then(|sentences| sentences.into_iter().next());
    let quoted = words.map(|words| format!(" (\"{words}\")")).unwrap_or_default();
    format!("at event {} of {}{quoted}: {fault}.", index + 1, record.events.len())
}
