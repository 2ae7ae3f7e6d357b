use parlor_protocol::games::GameSettings;
use parlor_protocol::games::twentyone::Dealing;
use parlor_protocol::{Answer, Question, Record, Seat, Target};

use crate::odds::pig::PigOdds;
use crate::odds::spot::Spot;
use crate::odds::twentyone::HitOrStand;
use crate::play::tests::story::{self, Story};

/// So many rounds between Ann and Ben, in which `errs` says whether a seat's next move is a slip.
pub(super) fn play(
    game: GameSettings,
    rounds: usize,
    mut errs: impl FnMut(Seat) -> bool,
) -> Vec<Record> {
    let mut story = Story::new(game, &[]).after("Ann sits; Ben sits");
    while story.records.len() <= rounds {
        let asked = |seat| Some((seat, story.table().question(seat)?));
        let (seat, question) = Seat::ALL.into_iter().find_map(asked).unwrap();
        let typed = match question {
            Question::StartingMoney => "100000",
            Question::Bet { .. } => "12.34",
            Question::BetAtLeast { least, .. } => &least.to_string(),
            Question::AnotherCard { total } => {
                let hits = HitOrStand::at(total).unwrap().best() == Answer::Hit;
                if hits == errs(seat) { "stand" } else { "hit" }
            }
            Question::RollOrHold { mine, theirs, turn } => {
                let spot = Spot::new(mine, theirs, turn, Target::clamped(40)).unwrap();
                let rolls =
                    PigOdds::shared(spot.target).unwrap().moves(spot).best() == Answer::Roll;
                if rolls == errs(seat) { "hold" } else { "roll" }
            }
            _ => "yes",
        };
        story.play(&format!("{} {typed}", story.table().name(seat)));
    }
    story.records[..rounds].to_vec()
}

pub(super) fn games() -> [GameSettings; 4] {
    let twentyone = |dealing| story::twentyone(2, dealing);
    [
        story::pig(40, None),
        twentyone(Dealing::OneAtATime),
        twentyone(Dealing::Together),
        story::craps(2),
    ]
}
