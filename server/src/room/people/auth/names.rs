//! Which names cannot be had, and what is offered in their place.

use parlor_protocol::Name;

use crate::storage::records::name_keys::{look, plain};

/// Whether no one can be given this name. Whoever has it from an earlier version keeps it.
pub(crate) fn is_reserved(name: &Name) -> bool {
    poses_as_the_house(name)
        || name.is_misleading()
        || look(&plain(name)).replace(' ', "").starts_with(&look(Name::FORMER).replace(' ', ""))
}

/// Whether a line that starts with this name could pass for the house speaking.
fn poses_as_the_house(name: &Name) -> bool {
    let is = |word: &str, role: &str| look(word) == look(role) || word.to_lowercase() == role;
    let plain = plain(name);
    let mut words = plain.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let first = words.find(|word| !is(word, "the")).unwrap_or_default();
    ["dealer", "computer", "host"].iter().any(|role| is(first, role))
        || look(&plain).starts_with(&look("game over"))
}

/// What to offer in place of `wanted`, such as `Ann 2`. Failing that it is `Player 2`.
pub(super) fn alternative(wanted: Option<&Name>, number: u32) -> Option<Name> {
    let similar = wanted.and_then(|wanted| numbered(wanted.as_str(), number));
    similar.filter(|similar| !is_reserved(similar)).or_else(|| numbered("Player", number))
}

/// A name and a number, shortened as needed.
fn numbered(name: &str, number: u32) -> Option<Name> {
    let suffix = format!(" {number}");
    let stem: String = name.chars().take(Name::MAX_CHARS - suffix.len()).collect();
    format!("{stem}{suffix}").parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_one_is_the_dealer_the_computer_or_the_host() {
        let poses = |name: &str| poses_as_the_house(&name.parse().unwrap());
        for name in
            ["Dealer", "DEALER", "Dea1er", "Соmputer", "the host", "[host]", "Dealer busts."]
        {
            assert!(poses(name), "{name}");
        }
        assert!(!["Hostetler", "Theo", "Ghost", "The"].into_iter().any(poses));
    }

    #[test]
    fn no_one_passes_for_a_player_who_has_been_erased() {
        for name in ["Former player", "FORMER  PLAYER", "F0rmerPlayer", "Former player [bot]"] {
            assert!(is_reserved(&name.parse().unwrap()), "{name}");
        }
        assert!(!is_reserved(&"Farmer".parse().unwrap()));
    }

    #[test]
    fn the_name_that_is_offered_can_be_had() {
        let offered = ["Ann", "Dealer", "[chat] Ann", "Round"]
            .map(|wanted| alternative(wanted.parse().ok().as_ref(), 2).unwrap().to_string());
        assert_eq!(offered, ["Ann 2", "Player 2", "Player 2", "Player 2"]);
    }
}
