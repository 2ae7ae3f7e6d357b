//! Stories pin each rule, random play checks what must always hold, and long runs check the odds.

mod craps;
mod invariants;
mod odds;
mod offers;
mod opener;
mod pig;
mod random_play;
mod rehearsal;
mod results;
pub(crate) mod story;
mod tables;
mod together;
mod twentyone;
mod verify;
