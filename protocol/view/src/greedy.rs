//! Greedy Pig as one viewer sees it. The board is a viewer who has not joined.

use parlor_protocol::{
    Die, GreedyChoice, GreedyPart, GreedyPhase as Phase, GreedyStatus, GreedyUpdate, Leader,
    Ordinal, PlayerId, RollId, Stance, Text, counted,
};
use serde::Serialize;
use ts_rs::TS;

use crate::button::Button;
use crate::games::felt::{MomentKind, Risk};
use crate::table::podium::PodiumPlace;
use crate::table::status::Status;
use crate::words::layout::tidy_answer;
use crate::words::list::in_a_list;

pub const GREEDY_RULES: &[&str; 4] = &[
    "Everyone stands, and one die is rolled for all. A 2 to 6 adds to the pot.",
    "Bank to add the pot to your score and sit down, or stay for the next roll.",
    "A 1 ends the round, and those who still stand get nothing for it.",
    "The highest score after the last round wins. If your time runs out, you bank.",
];

/// This is also the JSON that scripts are sent, so its fields keep their names for good.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct GreedyView {
    pub game: u32,
    /// It goes up with each new phase.
    pub step: u32,
    pub phase: Phase,
    /// Such as `Round 2 of 5`.
    pub progress: String,
    pub rehearsal: bool,
    /// Each roll waits for the host.
    pub is_paced: bool,
    /// How many times the die has been rolled in the game.
    pub rolls: u32,
    /// The round's latest dice, the oldest first.
    pub dice: Vec<Die>,
    pub pot: u32,
    pub risk: Risk,
    /// What has just happened in the room.
    pub caption: String,
    /// What has just happened to the viewer, if it is worth a show.
    pub moment: Option<GreedyMoment>,
    /// The viewer has joined, and not left.
    pub is_in: bool,
    pub has_left: bool,
    pub is_away: bool,
    pub score: u32,
    /// Such as `3rd of 28`.
    pub place: Option<String>,
    pub question: Option<GreedyQuestion>,
    pub seconds_left: Option<u32>,
    /// What the viewer is told while they are not asked.
    pub status: String,
    /// Between rounds and at the end.
    pub leaders: Vec<LeaderView>,
    pub verdict: Vec<Text>,
    /// The sentences of this step, for a log.
    pub lines: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct GreedyMoment {
    pub kind: MomentKind,
    pub title: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct GreedyQuestion {
    /// What a choice quotes.
    pub id: RollId,
    pub title: &'static str,
    /// With the figures that it turns on.
    pub in_full: String,
    pub choices: [(GreedyChoice, Button); 2],
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct LeaderView {
    #[serde(flatten)]
    pub line: PodiumPlace,
    /// How many places they have gained in the round.
    pub climbed: i32,
}

impl GreedyView {
    pub fn of(update: &GreedyUpdate, viewer: Option<PlayerId>) -> Self {
        let GreedyUpdate { status: game, own, .. } = update;
        let part = own.filter(|it| !it.has_left || game.phase == Phase::Finished);
        let (score, place) = own.map_or((0, None), |it| (it.score, it.place));
        let place = place.map(|place| format!("{} of {}", Ordinal(place.into()), game.placed));
        let is_asked = |it: &GreedyPart| it.stance == Stance::Standing && it.choice.is_none();
        let is_asked = game.phase == Phase::Asking && part.as_ref().is_some_and(is_asked);
        let status = match (part, &place) {
            (Some(_), Some(place)) if game.phase == Phase::Finished => {
                format!("You finish {place} with {score}.")
            }
            (Some(_), _) if update.is_away && game.phase != Phase::Finished => {
                Status::Away.to_string()
            }
            (part, _) => part.map(|part| status(game, part)).unwrap_or_default(),
        };
        Self {
            game: game.roll.0,
            step: game.step,
            phase: game.phase,
            progress: progress(game),
            rehearsal: game.is_rehearsal,
            is_paced: game.is_paced,
            rolls: game.roll.1,
            dice: game.dice.clone(),
            pot: game.pot,
            risk: Risk::of(game.pot),
            caption: caption(game),
            moment: part.and_then(|part| moment(game, part)),
            is_in: own.is_some_and(|it| !it.has_left),
            has_left: own.is_some_and(|it| it.has_left),
            is_away: update.is_away,
            question: is_asked.then(|| question(game, score)),
            seconds_left: update.seconds_left,
            leaders: game.leaders.iter().map(|it| LeaderView::of(it, viewer)).collect(),
            verdict: update.verdict.clone(),
            lines: lines(game, part, &status),
            score,
            place,
            status,
        }
    }

    pub fn is_over(&self) -> bool {
        self.phase == Phase::Finished
    }
}

impl LeaderView {
    fn of(leader: &Leader, viewer: Option<PlayerId>) -> Self {
        let Leader { player, score, place, earlier_place } = leader;
        let line = PodiumPlace {
            tie_break: None,
            place: Some(Ordinal((*place).into())),
            id: player.id,
            name: player.name.to_string(),
            result: score.to_string(),
            is_winner: *place == 1,
            is_own: viewer == Some(player.id),
        };
        Self { line, climbed: earlier_place.map_or(0, |it| i32::from(it) - i32::from(*place)) }
    }
}

/// Reads a typed answer.
pub fn read_greedy_choice(typed: &str) -> Result<GreedyChoice, &'static str> {
    match tidy_answer(typed).as_str() {
        "s" | "stay" => Ok(GreedyChoice::Stay),
        "b" | "bank" => Ok(GreedyChoice::Bank),
        _ => Err("Type s to stay, or b to bank."),
    }
}

fn question(game: &GreedyStatus, score: u32) -> GreedyQuestion {
    let (title, pot) = ("Stay or bank?", game.pot);
    GreedyQuestion {
        id: game.roll,
        title,
        in_full: format!("{title} (score {score}, pot {pot})"),
        choices: [
            (GreedyChoice::Stay, Button::new("Stay", "s")),
            (GreedyChoice::Bank, Button::new(format!("Bank {pot}"), "b")),
        ],
    }
}

fn progress(game: &GreedyStatus) -> String {
    match game.phase {
        Phase::Gathering | Phase::Finished => counted(game.rounds.get(), "round"),
        _ => format!("Round {} of {}", game.round, game.rounds),
    }
}

fn caption(game: &GreedyStatus) -> String {
    let &GreedyStatus { pot, standing, just_banked, .. } = game;
    if let Some(name) = game.last_standing.as_ref().map(|it| it.name.in_a_line()) {
        match game.phase {
            Phase::Asking => return format!("Only {name} stands. Stay or bank?"),
            Phase::Revealed => return format!("{name} stays, all alone!"),
            Phase::Over => return format!("A 1 catches {name}!"),
            _ => {}
        }
    }
    let is_the_first_pot =
        game.round == 1 && game.dice.last().is_some_and(|it| pot == u32::from(it.get()));
    match (game.phase, standing) {
        (Phase::Gathering, _) => "Greedy Pig is about to begin.".to_owned(),
        (Phase::Began, _) => "Everyone stands!".to_owned(),
        (Phase::Rerolling, _) => "A 1 with no pot is rolled again.".to_owned(),
        (Phase::Asking, _) if is_the_first_pot => "Bank the pot, or stay and risk a 1?".to_owned(),
        (Phase::Asking, _) => format!("{standing} standing. Stay or bank?"),
        (Phase::Revealed, 0) => format!("Everyone has banked, the last at {pot}."),
        (Phase::Revealed, _) if just_banked == 0 => "No one sits down!".to_owned(),
        (Phase::Revealed, _) => format!("{just_banked} banked {pot}, and {standing} stayed."),
        (Phase::RollingOn, _) => "No one stands. How far would it have gone?".to_owned(),
        (Phase::Over, 0) => format!("A 1. The pot reached {pot}."),
        (Phase::Over, _) => format!("A 1 catches {standing} players!"),
        (Phase::Leaders, _) => format!("The leaders after round {}", game.round),
        (Phase::Finished, _) => winners(game),
    }
}

fn winners(game: &GreedyStatus) -> String {
    let first = Vec::from_iter(game.leaders.iter().take(game.sharing_first.into()));
    let names = Vec::from_iter(first.iter().map(|it| it.player.name.as_str()));
    match first[..] {
        [] => "Greedy Pig ends with no winner.".to_owned(),
        [only] => format!("{} wins Greedy Pig with {}.", only.player.name.in_a_line(), only.score),
        [one, _] | [one, _, _] => {
            format!("{} tie for first place with {}.", in_a_list(&names), one.score)
        }
        [one, ..] => {
            format!("{} players tie for first place with {}.", game.sharing_first, one.score)
        }
    }
}

fn moment(game: &GreedyStatus, part: GreedyPart) -> Option<GreedyMoment> {
    let (kind, title) = match (game.phase, part.stance, part.place) {
        (Phase::Finished, _, Some(1)) => (MomentKind::Win, "You win!".to_owned()),
        (Phase::Revealed, Stance::Banked(pot), _) if pot == game.pot => {
            (MomentKind::Hold, format!("You bank {pot}"))
        }
        (Phase::Over, Stance::Caught, _) => {
            (MomentKind::Wipeout, format!("A 1! You lose {}", game.pot))
        }
        (Phase::Over, Stance::Banked(pot), _) if pot == game.pot && !part.was_silent => {
            (MomentKind::Lead, "Just in time!".to_owned())
        }
        _ => return None,
    };
    Some(GreedyMoment { kind, title })
}

fn status(game: &GreedyStatus, part: GreedyPart) -> String {
    let (pot, is_the_last) = (game.pot, game.round == game.rounds.get());
    match (game.phase, part.stance, part.choice) {
        (Phase::Gathering, ..) => "You are in.".to_owned(),
        (Phase::Finished, ..) => "You made no choice, so you have no place.".to_owned(),
        (Phase::Leaders, ..) => "The next round is coming.".to_owned(),
        (_, Stance::Waiting, _) if is_the_last => {
            "This is the last round. You can watch.".to_owned()
        }
        (_, Stance::Waiting, _) => "You stand from the next round.".to_owned(),
        (.., Some(GreedyChoice::Stay)) => "You will stay. No one knows yet.".to_owned(),
        (.., Some(GreedyChoice::Bank)) => format!("You will bank {pot}. No one knows yet."),
        (_, Stance::Standing, None) => "You are standing.".to_owned(),
        (_, Stance::Caught, None) => "You get nothing for this round.".to_owned(),
        (_, Stance::Banked(own), None) if part.was_silent => {
            format!("You gave no answer, so you banked {own}.")
        }
        (_, Stance::Banked(own), None) if own == pot => format!("You banked {own}."),
        (Phase::Over, Stance::Banked(own), None) => {
            format!("You banked {own}. The most that you could have had was {pot}.")
        }
        (_, Stance::Banked(own), None) => format!("You banked {own}. You would have {pot} by now."),
    }
}

fn lines(game: &GreedyStatus, part: Option<GreedyPart>, status: &str) -> Vec<String> {
    let shows = |what: &str| {
        Vec::from_iter(game.dice.last().map(|die| format!("The die shows {die}: {what}.")))
    };
    match (game.phase, part) {
        (Phase::Began, _) => vec![format!("{}.", progress(game))],
        (Phase::Rerolling, _) => shows("it is rolled again"),
        (Phase::Asking | Phase::RollingOn, _) => shows(&format!("pot {}", game.pot)),
        (Phase::Over, _) => shows("the round is over"),
        (Phase::Revealed, Some(part)) if part.stance == Stance::Banked(game.pot) => {
            let why = part.was_silent.then(|| "You gave no answer.".to_owned());
            why.into_iter()
                .chain([format!("You bank {}: score {}.", game.pot, part.score)])
                .collect()
        }
        (Phase::Finished, Some(_)) => vec![winners(game), status.to_owned()],
        (Phase::Finished, None) => vec![winners(game)],
        (Phase::Gathering | Phase::Revealed | Phase::Leaders, _) => Vec::new(),
    }
}
