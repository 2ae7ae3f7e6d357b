//! The real server and the real client link, under paused time and seeded faults.
//!
//! ```text
//! cargo test -p parlor-tests --test simulation                      # the quick set
//! PARLOR_SEEDS=17 cargo test -p parlor-tests --test simulation seeds -- --nocapture
//! PARLOR_SEEDS=0..100000 cargo test --profile dist -p parlor-tests --test simulation seeds -- --nocapture
//! ```
//!
//! One seed prints its whole trace. A range prints the seeds that fail, and a tally.

mod answers;
mod batch;
mod client;
mod context;
mod disk;
mod draws;
mod greedy;
mod host;
mod merges;
mod money;
mod network;
mod oracle;
mod player;
mod reconnect_race;
mod rows;
mod simulator;
mod teacher;
mod tournament;
mod trace;
mod view;
mod wall_clock;
mod workload;

use std::env;
use std::ops::Range;

use batch::Batch;
use context::Fault;
use trace::{CoveragePoint, Detail};

const QUICK_SET: Range<u64> = 0..64;

fn chosen_seeds() -> Option<Range<u64>> {
    let chosen = env::var("PARLOR_SEEDS").ok()?;
    let number = |text: &str| text.parse::<u64>().expect("PARLOR_SEEDS is like 17 or 0..1000");
    Some(match chosen.split_once("..") {
        Some((first, end)) => number(first)..number(end),
        None => number(&chosen)..number(&chosen) + 1,
    })
}

#[test]
fn nothing_seen_is_lost_or_counted_twice_in_any_of_the_seeds() {
    let seeds = chosen_seeds().unwrap_or(QUICK_SET);
    let batch = Batch::run(seeds.clone());
    println!("{batch}");
    assert!(batch.failed.is_empty(), "replay one of {:?} with PARLOR_SEEDS", batch.failed);

    // A set that never meets a fault would pass whatever the server did about it.
    if seeds == QUICK_SET {
        let all = Fault::ALL.map(CoveragePoint::Fault).into_iter().chain(CoveragePoint::IN_PLAY);
        let missed: Vec<_> = all.filter(|point| !batch.tally.contains_key(point)).collect();
        assert_eq!(missed, [], "the quick set never meets these");
    }
}

#[test]
fn a_seed_always_gives_the_same_trace() {
    let lines = |seed| simulator::run(seed, Detail::Kept).lines;
    let [first, again] = [(); 2].map(|()| [1, 2].map(lines));
    assert!(first == again, "something depends on more than the seed");
    assert!(first[0] != first[1], "the trace does not depend on the seed");
}
