//! Stories pin each rule, random play checks what must always hold, and long runs check the odds.

mod craps;
mod invariants;
mod match_properties;
mod moments;
mod odds;
mod offers;
mod opener;
mod pig;
mod random_play;
mod rehearsal;
mod results;
mod series;
pub(crate) mod story;
mod tables;
mod together;
mod twentyone;
mod twentyone_match;
mod verify;
mod winner_stays;
