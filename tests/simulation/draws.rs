use parlor_protocol::{Event, Seed, Table};

use crate::trace::{CoveragePoint, Trace};

/// Redoes one table's cards and dice from the seed that was stored as their round began.
#[derive(Default)]
pub(crate) struct Draws {
    /// The seed, and the generation of the server that chose it.
    round: Option<(Seed, u32)>,
}

impl Draws {
    pub(crate) fn check(
        &mut self,
        event: &Event,
        before: &Table,
        stored: Option<Seed>,
        generation: u32,
        trace: &mut Trace,
    ) {
        if let Event::RoundBegan { commitment } = event {
            let seed = stored.expect("a round's seed is stored as it begins");
            assert!(seed.commitment() == *commitment, "the stored seed is not the promised one");
            self.round = Some((seed, generation));
        }
        let (Some((seed, began_in)), Some(mut round)) = (self.round, before.round) else { return };
        for draw in event.draws() {
            assert_eq!(draw.value, round.draw(&seed, draw.faces), "a draw was rolled again");
            if generation != began_in {
                trace.count(CoveragePoint::DrawAfterACrash);
            }
        }
        if let Event::RoundEnded { seed: shown } = event {
            assert!(*shown == seed, "the seed changed during the round");
        }
    }
}
