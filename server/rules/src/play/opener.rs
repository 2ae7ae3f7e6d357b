//! Who may act for a whole table, and when. Most of it is for the opener alone.

use parlor_protocol::{PlayerId, Refusal, Seat, Stage, Table};

/// Whether the player in seat `by` may now remove `player` from the table, and keep them out.
pub fn check_remove(table: &Table, by: Seat, player: PlayerId) -> Result<(), Refusal> {
    check_opener_between_rounds(table, by)?;
    if table.seat_of(player) == Some(by) { Err(Refusal::NotOnYourself) } else { Ok(()) }
}

/// Whether the player in seat `by` may now invite the others to a new table.
pub fn check_invite(table: &Table, by: Seat) -> Result<(), Refusal> {
    check_opener_between_rounds(table, by)
}

/// Whether `player` may now go, and invite the others along. They could do both one by one anyway.
pub fn check_regroup(table: &Table, player: PlayerId) -> Result<(), Refusal> {
    if table.is_in_a_tournament() {
        Err(Refusal::NotOpener)
    } else if !table.has_place_for(player) {
        Err(Refusal::NotSeated)
    } else if table.seat_of(player).is_some_and(|seat| table.has_a_stake(seat)) {
        Err(Refusal::MidRound)
    } else {
        Ok(())
    }
}

/// No player is in charge of a tournament's table.
fn check_opener_between_rounds(table: &Table, seat: Seat) -> Result<(), Refusal> {
    if seat != table.opener || table.is_in_a_tournament() {
        Err(Refusal::NotOpener)
    } else if table.stage == Stage::Playing {
        Err(Refusal::MidRound)
    } else {
        Ok(())
    }
}
