//! What a table does by itself, whatever the game.

use parlor_protocol::{Closure, Departure, Event, PlayerId, Seed, Stage, Table};
use rand::{CryptoRng, RngExt};

use super::rules_of;
use super::shoe::Shoe;
use super::winner_stays::move_the_queue;

/// The next thing that happens with no one acting. With none, the table waits for a person.
pub(super) fn next(
    table: &Table,
    shoe: &mut Shoe,
    is_online: impl Fn(PlayerId) -> bool,
    rng: &mut impl CryptoRng,
) -> Option<Event> {
    let rules = rules_of(&table.game);
    if let Some(event) = rules.next(&mut shoe.draws(table)) {
        return Some(Event::Play(event));
    }
    let leavers = table.occupants.seats_where(|occupant| occupant.gone);
    if let Some(seat) = leavers.iter().find(|&seat| !rules.needs(seat)) {
        return Some(Event::Vacated { seat });
    }
    if let Some(event) = move_the_queue(table, is_online) {
        return Some(event);
    }
    let played_out = table.terms.single_round && table.round.is_some();
    match table.stage {
        Stage::Closed => None,
        Stage::Playing => rules.round_is_over().then_some(Event::RoundEnded { seed: shoe.seed }),
        _ if table.seated().is_empty() => Some(Event::Closed),
        Stage::Waiting => table.free_seats().is_empty().then_some(Event::Started),
        Stage::Between { .. } if rules.game_is_over() || played_out => {
            Some(Event::Closing { why: Closure::GameOver })
        }
        Stage::Between { undecided } => {
            let ready = undecided.is_empty()
                && !table.awaits_players()
                && rules.can_begin(table.round.is_none());
            ready.then(|| {
                shoe.seed = Seed(rng.random());
                Event::RoundBegan { commitment: shoe.seed.commitment() }
            })
        }
        Stage::Closing => {
            table.seated().first().map(|seat| Event::Left { seat, why: Departure::Closing })
        }
    }
}
