//! The moments that a screen makes much of: a win, a bust, a 1, a lead that changes.

use parlor_protocol::games::pig::{self, PIG_OUT};
use parlor_protocol::games::twentyone::{self, Dealing};
use parlor_protocol::games::twentyone_match::{self, Match};
use parlor_protocol::games::{Game, GameEvent};
use parlor_protocol::{
    BySeat, Event, EventNumber, Outcome, QueueEvent, Seat, Seats, Table, Verdict,
};
use serde::Serialize;
use ts_rs::TS;

use super::happening::Happening;
use crate::games::felt::{Badge, Felt, MomentKind};

/// Fewer hands in a row than this are too common to mention.
const HANDS_IN_A_STREAK: u32 = 3;

/// What a screen shows large, until play has moved on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Moment {
    pub kind: MomentKind,
    /// A few words, which say it all with no colour or motion.
    pub title: String,
    pub seat: Seat,
    /// It happened to the viewer. At a shared keyboard no one is "you".
    pub is_own: bool,
    /// It ends a game of Pig or a match.
    pub is_final: bool,
    /// It is in the player's history, so it may have made a streak or a personal best.
    pub is_a_result: bool,
    /// The turn's total that was held or lost.
    pub points: Option<u16>,
    /// It tells this moment from the next of its kind.
    pub event: EventNumber,
}

/// The latest that has happened to each seat.
#[derive(Clone, Debug, Default)]
pub(super) struct Moments {
    latest: BySeat<Option<(EventNumber, Happening)>>,
    /// What happened to others before this event is old news.
    moved_on_at: EventNumber,
    /// In a match: who led alone as the round began, and whether someone else had before.
    leader: Option<(Seat, bool)>,
    round_began_at: EventNumber,
    hands_in_a_row: BySeat<u32>,
}

impl Moments {
    /// Takes in `event`, which has yet to be applied.
    pub(super) fn follow(&mut self, table: &Table, event: &Event) {
        match *event {
            Event::RoundBegan { .. } => *self = Self::default(),
            Event::Vacated { seat } | Event::Queue(QueueEvent::GaveWay { seat }) => {
                (self.latest[seat], self.hands_in_a_row[seat]) = (None, 0);
                self.leader.take_if(|(leader, _)| *leader == seat);
            }
            Event::Play(play) => {
                let now = table.last_event.plus(1);
                self.move_on(&table.game, play, now);
                for (seat, happening) in Happening::all(&table.game, play) {
                    // The loss that follows a bust is no more news.
                    let is_bust = matches!(self.latest[seat], Some((_, Happening::Bust)));
                    if !(is_bust && play.settlement().is_some()) {
                        self.latest[seat] = Some((now, happening));
                    }
                }
            }
            _ => {}
        }
    }

    /// The viewer's own moment, or else the latest of someone else's that is worth a look.
    pub(super) fn for_viewer(&self, table: &Table, own: Seats) -> Option<Moment> {
        let is_own = |seat| own.len() == 1 && own.contains(seat);
        let is_news = |event, happening: Happening| match happening {
            _ if event < self.moved_on_at => false,
            Happening::Result(Outcome::Bet { .. }) => own.len() != 1,
            Happening::Result(_) => happening.kind() == MomentKind::Win,
            _ => true,
        };
        let all = self.latest.taken().map(|(seat, &(event, it))| (is_own(seat), event, seat, it));
        let shown = all.filter(|&(is_own, event, _, it)| is_own || is_news(event, it));
        let (is_own, event, seat, happening) = shown.max_by_key(|it| (it.0, it.1))?;
        let is_final =
            matches!(happening, Happening::Result(Outcome::Race { .. } | Outcome::Match(_)));
        let is_a_hand = matches!(happening, Happening::Result(Outcome::Bet { .. }));
        Some(Moment {
            kind: happening.kind(),
            title: happening.title((!is_own).then(|| table.name(seat))),
            seat,
            is_own,
            is_final,
            is_a_result: is_final || (is_a_hand && !table.settings.game.has_winners()),
            points: match happening {
                Happening::Held { points, .. } | Happening::Wipeout { points } => Some(points),
                _ => None,
            },
            event,
        })
    }

    pub(super) fn add_to(&self, felt: &mut Felt) {
        for seat in Seat::ALL {
            let Some(holding) = &mut felt.holdings[seat] else { continue };
            holding.moment = self.latest[seat].map(|(_, happening)| happening.kind());
            let badge = match self.hands_in_a_row[seat] {
                _ if holding.moment == Some(MomentKind::AllIn) => {
                    Badge { kind: MomentKind::AllIn, text: "all in".to_owned() }
                }
                _ if self.leader == Some((seat, true)) && holding.verdict.is_some() => {
                    Badge { kind: MomentKind::Lead, text: "new leader".to_owned() }
                }
                hands @ HANDS_IN_A_STREAK.. => Badge::streak(hands),
                _ => continue,
            };
            holding.badge = Some(badge);
        }
    }

    /// Lets go of what `play` makes stale, and keeps a match's counts.
    fn move_on(&mut self, game: &Game, play: GameEvent, now: EventNumber) {
        use twentyone::Event::{Bet, DealerDrew, Drew, Settled};
        match (play, game) {
            // A turn's first roll comes by itself, while the last turn's end is still being taken in.
            (GameEvent::Pig(pig::Event::Rolled { seat, die }), _)
                if die != PIG_OUT && game.pig().is_some_and(|it| it.turn_total(seat) == 0) => {}
            (GameEvent::Pig(_), _) => self.latest = BySeat::default(),
            (GameEvent::TwentyOne(Bet { .. }), Game::TwentyOne(game))
                if game.dealing == Dealing::OneAtATime =>
            {
                self.latest = BySeat::default();
            }
            (GameEvent::TwentyOne(Bet { seat, .. }), _) => {
                (self.latest[seat], self.moved_on_at) = (None, now);
                self.leader =
                    self.leader.map(|(leader, is_new)| (leader, is_new && leader != seat));
            }
            (GameEvent::TwentyOne(Drew { .. } | DealerDrew { .. }), _) => self.moved_on_at = now,
            (GameEvent::TwentyOne(Settled { seat, verdict, .. }), _) => {
                let longer = self.hands_in_a_row[seat].saturating_add(1);
                self.hands_in_a_row[seat] = if verdict == Verdict::Win { longer } else { 0 };
            }
            (GameEvent::Match(twentyone_match::Event::NextRound), Game::Match(game)) => {
                let before = self.leader.map(|(leader, _)| leader);
                self.leader = sole_leader(game).map(|seat| (seat, before != Some(seat)));
                // Someone with no money left places no bet, which is what would clear theirs.
                let has_sat_out = |it: &mut (EventNumber, _)| it.0 < self.round_began_at;
                Seat::ALL.into_iter().for_each(|seat| _ = self.latest[seat].take_if(has_sat_out));
                self.round_began_at = now;
            }
            (GameEvent::Match(twentyone_match::Event::Finished), _) => *self = Self::default(),
            (GameEvent::TwentyOne(_) | GameEvent::Match(_) | GameEvent::Craps(_), _) => {}
        }
    }
}

fn sole_leader(game: &Match) -> Option<Seat> {
    let leads = |&seat: &Seat| {
        game.placing(seat).is_some_and(|it| it.entrants > 1 && it.verdict() == Verdict::Win)
    };
    Seat::ALL.into_iter().find(leads)
}
