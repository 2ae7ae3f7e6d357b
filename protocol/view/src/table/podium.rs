//! How a match has ended for everyone who began it.

use parlor_protocol::games::Game;
use parlor_protocol::games::twentyone_match::Phase;
use parlor_protocol::{Event, Money, Ordinal, Placing, Player, PlayerId, Table, Verdict};
use serde::Serialize;
use ts_rs::TS;

/// One line of the podium.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct PodiumPlace {
    /// Nothing, for someone who played alone.
    pub place: Option<Ordinal>,
    pub id: PlayerId,
    pub name: String,
    /// The points or score that earned the place. In a match it is the bank, or why there is none.
    pub result: String,
    /// In a tournament: what put them above or below others with the same points.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tie_break: Option<String>,
    pub is_winner: bool,
    /// At a shared keyboard no one is "you".
    pub is_own: bool,
}

/// The results of the latest match. A leaver's outlasts their seat, so the table cannot hold it.
#[derive(Clone, Debug, Default)]
pub(super) struct Podium(Vec<(Player, Placing)>);

impl Podium {
    /// Takes in `event`, which has yet to be applied.
    pub(super) fn follow(&mut self, table: &Table, event: &Event) {
        match *event {
            Event::RoundBegan { .. } => self.0.clear(),
            Event::Play(play) => {
                let placed = table.game.outcomes(play).into_iter().filter_map(|(seat, outcome)| {
                    Some((table.occupants[seat].as_ref()?.player.clone(), outcome.placing()?))
                });
                self.0.extend(placed);
                self.0.sort_by_key(|(_, placing)| placing.place);
            }
            Event::Renamed { seat, ref name } => {
                let id = table.occupants[seat].as_ref().map(|it| it.player.id);
                let entries = self.0.iter_mut().filter(|(player, _)| Some(player.id) == id);
                entries.for_each(|(player, _)| player.name = name.clone());
            }
            _ => {}
        }
    }

    /// The best first. It is empty unless a match has just been played to its end.
    pub(super) fn places(&self, table: &Table, viewer: &[PlayerId]) -> Vec<PodiumPlace> {
        let is_finished = matches!(&table.game, Game::Match(game) if game.phase == Phase::Finished)
            && !table.awaits_players();
        let line = |(player, placing): &(Player, Placing)| PodiumPlace {
            place: (placing.entrants > 1).then_some(Ordinal(placing.place.into())),
            id: player.id,
            name: player.name.to_string(),
            result: match placing {
                Placing { forfeit: true, .. } => "left".to_owned(),
                Placing { bank: Money::ZERO, .. } => "out of money".to_owned(),
                Placing { bank, .. } => bank.to_string(),
            },
            tie_break: None,
            is_winner: placing.entrants > 1 && placing.verdict() != Verdict::Loss,
            is_own: viewer == [player.id],
        };
        self.0.iter().filter(|_| is_finished).map(line).collect()
    }
}
