//! What is worth a moment in each game, and the words for it.

use parlor_protocol::games::pig::{self, PIG_OUT, rival};
use parlor_protocol::games::twentyone::{self, LIMIT};
use parlor_protocol::games::{Game, GameEvent};
use parlor_protocol::{Ordinal, Outcome, Seat, Verdict};

use crate::games::felt::MomentKind;

/// Something that has happened to one seat, whoever is looking.
#[derive(Clone, Copy, Debug)]
pub(super) enum Happening {
    Held { points: u16, takes_the_lead: bool },
    Wipeout { points: u16 },
    AllIn,
    TwentyOne,
    Bust,
    Result(Outcome),
}

impl Happening {
    /// What `play`, which has yet to be applied, does to each seat that it concerns.
    pub(super) fn all(game: &Game, play: GameEvent) -> Vec<(Seat, Self)> {
        let results = match (play, game.pig()) {
            // The game gives no outcome to the computer.
            (GameEvent::Pig(pig::Event::Won { seat, forfeit }), Some(game)) => {
                game.results(seat, forfeit).to_vec()
            }
            _ => play.settlement().map_or_else(|| game.outcomes(play), |it| vec![it]),
        };
        let results = results.into_iter().map(|(seat, outcome)| (seat, Self::Result(outcome)));
        results.chain(Self::along_the_way(game, play)).collect()
    }

    fn along_the_way(game: &Game, play: GameEvent) -> Option<(Seat, Self)> {
        let player = |seat| game.hands()?.players[seat].as_ref();
        match play {
            GameEvent::Pig(pig::Event::Rolled { seat, die: PIG_OUT }) => {
                Some((seat, Self::Wipeout { points: game.pig()?.turn_total(seat) }))
            }
            GameEvent::Pig(pig::Event::Held { seat }) => {
                let game = game.pig()?;
                let theirs = game.scores[rival(seat)];
                let takes_the_lead =
                    theirs > 0 && (game.scores[seat]..game.reach(seat)).contains(&theirs);
                Some((seat, Self::Held { points: game.turn_total(seat), takes_the_lead }))
            }
            GameEvent::TwentyOne(twentyone::Event::Bet { seat, bet }) => {
                (bet.money() == player(seat)?.bank).then_some((seat, Self::AllIn))
            }
            GameEvent::TwentyOne(twentyone::Event::Drew { seat, card }) => {
                (player(seat)?.hand.with(card) == LIMIT).then_some((seat, Self::TwentyOne))
            }
            GameEvent::TwentyOne(twentyone::Event::Busted { seat }) => Some((seat, Self::Bust)),
            _ => None,
        }
    }

    pub(super) fn kind(self) -> MomentKind {
        match self {
            Self::Held { takes_the_lead: true, .. } => MomentKind::Lead,
            Self::Held { .. } => MomentKind::Hold,
            Self::Wipeout { .. } => MomentKind::Wipeout,
            Self::AllIn => MomentKind::AllIn,
            Self::TwentyOne => MomentKind::TwentyOne,
            Self::Bust => MomentKind::Bust,
            Self::Result(outcome) => match (outcome.verdict(), outcome.placing()) {
                (Verdict::Tie, Some(shared)) if shared.entrants > 1 => MomentKind::Win,
                (Verdict::Win, _) => MomentKind::Win,
                (Verdict::Tie, _) => MomentKind::Tie,
                (Verdict::Loss, _) => MomentKind::Loss,
            },
        }
    }

    /// With no name, it has happened to the reader.
    pub(super) fn title(self, name: Option<&str>) -> String {
        let who = |verb| name.map_or(format!("You {verb}"), |name| format!("{name} {verb}s"));
        let shout = |own: &str, other| name.map_or(own.to_owned(), |it| format!("{it} {other}"));
        match self {
            Self::Held { takes_the_lead: true, .. } => format!("{} the lead!", who("take")),
            Self::Held { points, .. } => format!("{} {points}", who("hold")),
            Self::Wipeout { points: 0 } => format!("A 1! {} the turn", who("lose")),
            Self::Wipeout { points } => format!("A 1! {} {points}", who("lose")),
            Self::AllIn => shout("All in!", "is all in!"),
            Self::TwentyOne => shout("21!", "has 21!"),
            Self::Bust => shout("Bust!", "busts!"),
            Self::Result(Outcome::Bet { verdict, bet }) => match verdict {
                Verdict::Win => format!("{} {}!", who("win"), bet.money().in_brief()),
                Verdict::Tie => who("tie"),
                Verdict::Loss => format!("{} {}", who("lose"), bet.money().in_brief()),
            },
            Self::Result(Outcome::Race { verdict: Verdict::Win, .. }) => format!("{}!", who("win")),
            Self::Result(Outcome::Race { verdict: Verdict::Tie, .. }) => who("tie"),
            Self::Result(Outcome::Race { .. }) => who("lose"),
            Self::Result(Outcome::Match(placing)) => match placing.verdict() {
                _ if placing.entrants == 1 => {
                    format!("{} on {}", who("end"), placing.bank.in_brief())
                }
                Verdict::Win => format!("{} the match!", who("win")),
                Verdict::Tie => format!("{} the win!", who("share")),
                Verdict::Loss if placing.place == 1 => "No one wins".to_owned(),
                Verdict::Loss => format!("{} {}", who("come"), Ordinal(placing.place.into())),
            },
        }
    }
}
