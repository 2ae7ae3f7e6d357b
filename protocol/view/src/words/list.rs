use parlor_protocol::{BySeat, Seats};

/// Such as `Ann, Ben and Cat`.
pub fn in_a_list(names: &[&str]) -> String {
    match names {
        [others @ .., last] if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => names.concat(),
    }
}

/// The same for the names in `seats`.
pub(crate) fn list_seats(names: &BySeat<&str>, seats: Seats) -> String {
    in_a_list(&Vec::from_iter(seats.iter().map(|seat| names[seat])))
}
