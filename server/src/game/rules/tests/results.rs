//! The result that the view keeps for each person, once the rules have played a story out.

use parlor_protocol::games::GameSettings;
use parlor_protocol::games::twentyone::Dealing;
use parlor_protocol::view::TableFollower;

use super::story::{Story, craps, pig, player, twentyone};

/// The results of Ann, of Ben, and of someone who only watched.
fn results(game: GameSettings, draws: &[u16], script: &str) -> [String; 3] {
    let blank = Story::new(game, draws);
    let start = blank.table().clone();
    let story = blank.after(script);
    ["Ann", "Ben", "Eve"].map(|name| {
        let (mut follower, viewer) = (TableFollower::new(start.clone()), [player(name).id]);
        for event in &story.events {
            follower.apply(event, &viewer).unwrap();
        }
        follower.view(&viewer).result.join(" ")
    })
}

#[test]
fn each_person_has_only_their_own_result() {
    let script = "Ann sits; Ben sits; Ann 5; Ben 2";
    assert_eq!(results(craps(2), &[3, 4], script), ["Ann wins $5.00.", "Ben wins $2.00.", ""]);
}

#[test]
fn a_leavers_result_outlasts_the_start_of_the_others_next_round() {
    let script = "Ann sits; Ben sits; Ann 20; Ben 20; Ann 10; Ann stand; Ben skip; Ben yes; Ann no";
    let ann = "Ann loses $10.00. Ann has $10.00. Ann cashes out $10.00. Net: -$10.00.";
    assert_eq!(results(twentyone(2, Dealing::OneAtATime), &[5, 10, 10], script), [ann, "", ""]);
}

#[test]
fn both_sides_of_a_race_are_told_why_it_ended() {
    let ann = "Ann gets up from the table. Ben wins by forfeit.";
    let both = results(pig(20, None), &[6], "Ann sits; Ben sits; Ann leaves");
    assert_eq!(both, [ann, &format!("{ann} Game over."), ""]);
}
