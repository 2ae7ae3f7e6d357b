/// A list that fits on one line.
pub(crate) fn short_list(all: impl ExactSizeIterator<Item = impl ToString>) -> String {
    const NAMED: usize = 10;
    let count = all.len();
    let named = all.take(NAMED).map(|one| one.to_string()).collect::<Vec<_>>().join(", ");
    match count {
        0 => "none".to_owned(),
        1..=NAMED => named,
        _ => format!("{named} and {} more", count - NAMED),
    }
}
