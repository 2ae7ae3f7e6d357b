/// Such as `Ann, Ben and Cat`.
pub(crate) fn in_a_list(names: &[&str]) -> String {
    match names {
        [others @ .., last] if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => names.concat(),
    }
}
