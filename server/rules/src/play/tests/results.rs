//! The result that the view keeps for each person, once the rules have played a story out.

use parlor_protocol::PlayerId;
use parlor_protocol::games::GameSettings;
use parlor_protocol::games::twentyone::Dealing;
use parlor_view::TableFollower;

use super::story::{Story, craps, pig, player, twentyone};

/// What `read` makes of the table for Ann, for Ben, and for someone who only watched.
fn seen_by_each(
    game: GameSettings,
    draws: &[u16],
    script: &str,
    read: fn(&TableFollower, &[PlayerId]) -> Vec<String>,
) -> [String; 3] {
    let story = Story::new(game, draws).after(script);
    ["Ann", "Ben", "Eve"].map(|name| read(&story.followed_by(name).0, &[player(name).id]).join(" "))
}

fn results(game: GameSettings, draws: &[u16], script: &str) -> [String; 3] {
    seen_by_each(game, draws, script, |follower, viewer| follower.view(viewer).result)
}

fn headlines(game: GameSettings, draws: &[u16], script: &str) -> [String; 3] {
    seen_by_each(game, draws, script, |follower, viewer| {
        let headlines = follower.ending(viewer).into_iter().flat_map(|ending| ending.headlines);
        headlines.map(|headline| headline.text).collect()
    })
}

#[test]
fn every_ending_has_a_headline_for_each_who_played() {
    let alone = twentyone(1, Dealing::OneAtATime);
    let cases: [(_, &[u16], _, _); 9] = [
        (pig(5, None), &[6], "Ben sits; Ben no", ["You won 6 to 0.", "You lost 0 to 6."]),
        (
            pig(20, None),
            &[6],
            "Ben sits; Ann leaves",
            ["You lost by forfeit.", "You won by forfeit."],
        ),
        (pig(20, None), &[], "Ann leaves", ["", ""]),
        (craps(1), &[3, 4], "Ann 5; Ann no", ["You finished $5.00 ahead.", ""]),
        (craps(1), &[3, 4, 1, 1], "Ann 5; Ann yes; Ann 5; Ann no", ["You broke even overall.", ""]),
        (
            craps(2),
            &[],
            "Ben sits; Ann 5; Ann leaves",
            ["You left $5.00 in play. The result will follow.", ""],
        ),
        (craps(2), &[1, 1], "Ben sits; Ann 5; Ann leaves; Ben 1", ["You finished $5.00 down.", ""]),
        (
            alone,
            &[5, 10, 10],
            "Ann 20; Ann 20; Ann stand",
            ["You ran out of money, $20.00 down.", ""],
        ),
        (alone, &[5, 10, 10], "Ann 20; Ann 5; Ann leaves", ["You finished $5.00 down.", ""]),
    ];
    for (game, draws, script, [ann, ben]) in cases {
        let told = headlines(game, draws, &format!("Ann sits; {script}"));
        assert_eq!(told, [ann, ben, ""], "{game}: {script}");
    }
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
    assert_eq!(both, [ann, &format!("{ann} Game over."), "The table closes."]);
}
