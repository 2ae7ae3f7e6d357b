//! What players call their face: a colour and a creature.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::id::PlayerId;
use super::word_enum::word_enum;

word_enum! {
    Colour, "colours" {
        Red = "red" "🔴",
        Orange = "orange" "🟠",
        Yellow = "yellow" "🟡",
        Green = "green" "🟢",
        Blue = "blue" "🔵",
        Purple = "purple" "🟣",
        Pink = "pink" "🌸",
    }
}

word_enum! {
    /// One is given unasked, so there is none that a class would use as an insult.
    Creature, "creatures" {
        Bear = "bear" "🐻",
        Fox = "fox" "🦊",
        Owl = "owl" "🦉",
        Cat = "cat" "🐱",
        Dragon = "dragon" "🐲",
        Koala = "koala" "🐨",
        Lion = "lion" "🦁",
        Frog = "frog" "🐸",
        Rabbit = "rabbit" "🐰",
        Puppy = "puppy" "🐶",
        Unicorn = "unicorn" "🦄",
        Mouse = "mouse" "🐭",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Avatar(pub Colour, pub Creature);

/// The avatars that players have chosen. Everyone else has the one that their id gives.
#[derive(Clone, Debug, Default)]
pub struct Avatars(pub BTreeMap<PlayerId, Avatar>);

impl Avatar {
    /// The two lists' lengths share no factor, so 84 numbers in a row all give different ones.
    fn numbered(number: usize) -> Self {
        Self(Colour::ALL[number % Colour::ALL.len()], Creature::ALL[number % Creature::ALL.len()])
    }

    /// The next colour and the next creature. Going on like this comes to every avatar.
    pub fn next(self) -> Self {
        let after = (0..).map(Self::numbered).skip_while(|&it| it != self).nth(1);
        after.expect("the numbers never end")
    }
}

impl fmt::Display for Avatar {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.0, self.1)
    }
}

impl Avatars {
    pub fn of(&self, player: PlayerId) -> Avatar {
        self.0.get(&player).copied().unwrap_or(Avatar::numbered(player.0 as usize))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;
    use std::iter::successors;

    use super::*;

    #[test]
    fn a_class_that_arrives_together_has_no_two_alike() {
        let given = (500..584).map(|id| Avatars::default().of(PlayerId(id)).to_string());
        assert_eq!(BTreeSet::from_iter(given).len(), 84);
    }

    #[test]
    fn stepping_on_comes_to_every_avatar() {
        let steps = successors(Some(Avatar(Colour::Blue, Creature::Fox)), |it| Some(it.next()));
        assert_eq!(BTreeSet::from_iter(steps.take(84).map(|it| it.to_string())).len(), 84);
    }

    #[test]
    fn a_word_is_read_as_people_type_it() {
        assert_eq!([" FOX ".parse(), "🦊".parse()], [Ok(Creature::Fox), Ok(Creature::Fox)]);
        let advice = "The colours are red, orange, yellow, green, blue, purple, pink.";
        assert_eq!("beige".parse::<Colour>(), Err(advice.to_owned()));
    }
}
