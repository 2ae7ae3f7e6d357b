use std::time::Duration;

use parlor_protocol::{
    Absence, EntrantState, Interval, MatchRounds, Minutes, Pairing, Place, Rounds, Target,
    TournamentGame, TournamentInfo,
};

use super::*;

const NAMES: [&str; 7] = ["Ann", "Ben", "Cy", "Di", "Ed", "Flo", "Gus"];
const ANN: &[PlayerId] = &[PlayerId(0)];

fn player(id: usize) -> Player {
    Player { id: PlayerId(id as u32), name: NAMES[id].parse().unwrap() }
}

/// Round 2 of 3 at Pig, in which the first players meet and stand as is given.
fn round(states: &[EntrantState]) -> TournamentReport {
    let (game, phase) = (TournamentGame::Pig(Target::clamped(50)), TournamentPhase::Playing);
    let rounds = Rounds::clamped(3);
    let players = (0..).map(PlayerId).zip(states.iter().copied()).collect();
    TournamentReport {
        info: TournamentInfo { number: 1, opened_at: None, game, rounds, round: 2, phase },
        places: (0..states.len()).map(|id| Place::of(player(id))).collect(),
        newcomers: Vec::new(),
        removed: Vec::new(),
        pairings: vec![Pairing { players, table: None }],
        interval: None,
    }
}

/// Each line is a rank, points, opponents' points and a margin.
fn finished(lines: &[(u16, u16, u16, i32)]) -> TournamentReport {
    let place = |(id, &(rank, points, opponents, margin))| Place {
        rank,
        points,
        opponents,
        margin,
        ..Place::of(player(id))
    };
    let mut report = round(&[]);
    report.info.phase = TournamentPhase::Finished;
    report.places = lines.iter().enumerate().map(place).collect();
    report
}

fn told(report: &TournamentReport, viewer: &[PlayerId]) -> String {
    TournamentView::of(report, viewer).sentence.unwrap_or_default().on_screen(Duration::ZERO)
}

#[test]
fn each_state_has_its_sentence() {
    use EntrantState::{Bye, Forfeited, Present, Void};
    let awaited = |why| EntrantState::Awaited { why, seconds: 42 };
    let placed = |place, equals, points| EntrantState::Placed { place, equals, points };
    let paired = "Round 2 of 3: you play Ben.";
    let cases: [(&[EntrantState], String); 10] = [
        (&[Present, Present], paired.into()),
        (&[Present, awaited(Absence::Offline)], format!("{paired} Waiting for Ben (42 s).")),
        (
            &[awaited(Absence::Elsewhere), awaited(Absence::Offline)],
            format!("{paired} Go to your game within 42 s, or you forfeit."),
        ),
        (&[awaited(Absence::Away), Present], format!("{paired} It is your move!")),
        (
            &[Forfeited(Absence::Left), awaited(Absence::Offline)],
            "You lose by forfeit: you left the game. Waiting for Ben (42 s).".into(),
        ),
        (&[Bye], "Round 2 of 3: you have a bye, which is worth a win.".into()),
        (&[placed(1, 1, 1), Forfeited(Absence::Left)], "You win by forfeit.".into()),
        (&[placed(2, 1, 0), placed(1, 1, 1)], "You lose.".into()),
        (
            &[Forfeited(Absence::Offline), Present, Present],
            "You lose by forfeit: you were not connected. Games still going: 1.".into(),
        ),
        (&[Void, Void], "Your game does not count.".into()),
    ];
    for (states, sentence) in cases {
        assert_eq!(told(&round(states), ANN), sentence);
        let is_called = states[0] == awaited(Absence::Elsewhere);
        assert_eq!(TournamentView::of(&round(states), ANN).call.is_some(), is_called);
    }

    let mut a_match = round(&[Present, Present, Present, Void]);
    a_match.info.game = TournamentGame::Match(MatchRounds::USUAL);
    assert_eq!(told(&a_match, ANN), "Match 2 of 3, at a table of 3.");
    a_match.pairings =
        round(&[placed(2, 2, 3), placed(2, 2, 3), placed(1, 1, 12), Forfeited(Absence::Offline)])
            .pairings;
    a_match.interval = Some(Interval::Break { seconds: 7 });
    assert_eq!(
        told(&a_match, ANN),
        "You share 2nd, for 3 points. Whoever forfeits counts as last. The next round is in 7 s."
    );
}

#[test]
fn a_latecomer_is_in_from_the_next_round_or_too_late_and_has_no_place() {
    let (mut report, gus) = (round(&[EntrantState::Present; 2]), &[PlayerId(6)]);
    assert_eq!(told(&report, gus), "You can sign up, and play from round 3.");
    report.newcomers.push(player(6));
    assert_eq!(told(&report, gus), "You are in from round 3. Games still going: 1.");
    assert_eq!(report.places_with_newcomers().len(), 3);

    report.info.round = 3;
    assert!(told(&report, gus).contains("too late to play"));
    assert_eq!(TournamentView::of(&report, gus).offer, None);
    assert_eq!(report.places_with_newcomers().len(), 2);
    assert_eq!(tournament_sheet(&report).rows.len(), 2);
}

#[test]
fn a_countdown_runs_on_a_screen_and_is_no_news() {
    let report = |seconds| {
        round(&[EntrantState::Present, EntrantState::Awaited { why: Absence::Offline, seconds }])
    };
    let [early, late] = [42, 1].map(|seconds| Situation::of(&report(seconds), ANN[0]));
    assert!(!late.is_news_after(&early));
    assert!(late.line().unwrap().ends_with("Waiting for Ben (1 second)."));
    let sentence = early.sentence().unwrap();
    assert!(sentence.on_screen(Duration::from_millis(2500)).ends_with("(40 s)."));
    assert!(sentence.on_screen(Duration::from_secs(99)).ends_with("(0 s)."));
}

#[test]
fn each_tie_shows_the_figures_that_decided_it() {
    let report = finished(&[
        (1, 3, 5, 9),
        (2, 2, 6, 0),
        (3, 2, 4, 12),
        (4, 2, 4, -3),
        (4, 2, 4, -3),
        (6, 0, 1, 0),
    ]);
    let places = TournamentView::of(&report, ANN).places;
    let shared = "opponents' points 4, margin -3, shared";
    assert_eq!(
        Vec::from_iter(places.iter().map(|it| it.tie_break.as_deref().unwrap_or_default())),
        ["", "opponents' points 6", "opponents' points 4, margin +12", shared, shared, ""]
    );
    assert_eq!(told(&report, ANN), "It is over, and Ann wins! Your points: 3. Your place: 1 of 6.");
}

#[test]
fn those_who_share_a_place_are_on_the_podium_together_or_not_at_all() {
    let steps = |ranks: &[u16]| {
        let lines = Vec::from_iter(ranks.iter().map(|&rank| (rank, 4 - rank.min(4), 0, 0)));
        TournamentView::of(&finished(&lines), ANN).podium.len()
    };
    assert_eq!(steps(&[1, 2, 3, 4, 5, 6]), 3);
    assert_eq!(steps(&[1, 2, 3, 3, 3, 6]), 5);
    assert_eq!(steps(&[1, 2, 3, 3, 3, 3]), 2);
    assert_eq!(steps(&[1; 7]), 0);
}

#[test]
fn a_brief_view_keeps_the_leaders_and_the_viewer() {
    let report = finished(&[(1, 1, 0, 0); 7]);
    let places = TournamentView::in_brief(&report, &[PlayerId(6)]).places;
    assert_eq!(Vec::from_iter(places.iter().map(|it| it.place.player.id.0)), [0, 1, 2, 3, 4, 6]);
}

#[test]
fn the_podium_and_the_places_say_what_broke_a_tie_and_mark_byes_and_no_shows() {
    let mut report = finished(&[(1, 2, 6, 0), (2, 2, 4, 0), (3, 1, 9, 0), (4, 1, 0, 0)]);
    report.places[1].byes = 1;
    (report.places[3].is_a_no_show, report.places[3].missed) = (true, 1);
    let view = TournamentView::of(&report, ANN);
    let steps = view.podium.iter().map(|it| (it.result.as_str(), it.tie_break.as_deref()));
    let expected = [
        ("2 points", Some("Tie-break: opponents' points 6")),
        ("2 points, with 1 bye", Some("Tie-break: opponents' points 4")),
        ("1 point", None),
    ];
    assert_eq!(Vec::from_iter(steps), expected);
    assert_eq!(view.places[1].unplayed.as_deref(), Some("1 bye"));
    assert_eq!(view.places[3].absence.as_deref(), Some("did not play"));
    assert!(view.note.ends_with("Those who made no move come last."), "{}", view.note);
    assert_eq!(tournament_sheet(&report).csv()[2], "2,Ben,2,0,0,4,0,1");
}

#[test]
fn no_one_is_ranked_until_someone_has_a_point() {
    let mut report = finished(&[(1, 0, 0, 0); 2]);
    assert_eq!(told(&report, ANN), "It is over, with no winner.");
    assert_eq!(tournament_sheet(&report).csv()[1], ",Ann,0,0,0,0,0");

    (report.info.round, report.places, report.newcomers) = (0, Vec::new(), vec![player(0)]);
    assert_eq!(told(&report, ANN), "It is called off, and no one has a place.");
    assert!(tournament_sheet(&report).rows.is_empty());
}

/// Ann has just beaten Ben, and `games` more are going.
fn ann_has_won(games: usize) -> TournamentReport {
    let placed = |place, points| EntrantState::Placed { place, equals: 1, points };
    let mut report = round(&[placed(1, 1), placed(2, 0)]);
    report.places[0].points = 1;
    let players = vec![(PlayerId(2), EntrantState::Present)];
    report.pairings.extend(vec![Pairing { players, table: "KQ7M".parse().ok() }; games]);
    report
}

#[test]
fn a_timed_tournament_tells_the_time_and_the_place_and_lets_anyone_rest() {
    let mut report = ann_has_won(4);
    let (target, minutes) = (Target::clamped(50), Minutes::clamped(10));
    report.info.game = TournamentGame::TimedPig { target, minutes };
    report.interval = Some(Interval::TimeLeft { seconds: 412 });
    let offer = |it: &TournamentReport| {
        TournamentView::of(it, ANN).offer.map(|it| (it.button.label.to_string(), it.cost))
    };
    assert_eq!(
        told(&report, ANN),
        "You win. Finding your next rival. Time left: 6:52. You are 1st."
    );
    assert_eq!(told(&report, &[PlayerId(6)]), "You can sign up, and play at once.");
    assert_eq!(offer(&report), Some(("Rest".to_owned(), None)));

    report.places[0].doing = Doing::Withdrawn;
    assert_eq!(told(&report, ANN), "You are resting. Your results stand.");
    assert_eq!(offer(&report), Some(("Play on".to_owned(), None)));
    report.interval = Some(Interval::LastGames { seconds: 60 });
    assert_eq!(offer(&report), None);
}

#[test]
fn a_game_is_shown_to_whoever_has_long_to_wait() {
    let watches = |games, interval, viewer: &[PlayerId]| {
        let report = TournamentReport { interval, ..ann_has_won(games) };
        TournamentView::of(&report, viewer).watch.is_some()
    };
    let (timed, last) = (Interval::TimeLeft { seconds: 99 }, Interval::LastGames { seconds: 9 });
    assert!(watches(9, None, ANN) && watches(9, Some(last), ANN) && watches(3, Some(timed), ANN));
    assert!(!watches(0, None, ANN) && !watches(4, Some(timed), ANN));
    assert!(!watches(9, None, &[PlayerId(6)]), "they are not in it");
}
