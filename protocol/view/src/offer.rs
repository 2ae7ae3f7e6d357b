//! What a viewer can do besides answering. All of it would be accepted, and nothing else would.

use parlor_protocol::games::GameSettings;
use parlor_protocol::{ANYONE_STARTS_AFTER, PlayerId, Seats, Settings, Stage, Table, TableCode};
use serde::Serialize;
use ts_rs::TS;

use crate::button::Button;
use crate::games::felt::Felt;

/// Something to do that answers no question.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case", tag = "action", content = "target")]
pub enum Action {
    Open(Settings),
    Start,
    Sit(TableCode),
    Watch(TableCode),
    Rebuy(PlayerId),
    Hint,
    Review(PlayerId),
    /// Take everyone at the table to another game.
    Invite,
    /// Open a table of `game` for those who are, or have just been, at the table `from`.
    Regroup {
        from: TableCode,
        game: GameSettings,
    },
    Remove(PlayerId),
    Leave,
    SignUp,
    Withdraw,
}

/// An action that would be accepted, and how to show it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Offer {
    #[serde(flatten)]
    pub action: Action,
    #[serde(flatten)]
    pub button: Button,
    pub prominence: Prominence,
    /// It is accepted only once the viewer has sat at the table for this long.
    pub after_seconds: u64,
    /// What it would give up, which a view says before it is done.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub cost: Option<&'static str>,
}

/// How much of the screen an offer deserves just now.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Prominence {
    /// It is what the viewer is likely to do next.
    Main,
    /// It is always in sight.
    Tool,
    /// It is there for those who look for it.
    Extra,
}

impl Offer {
    pub(crate) fn new(action: Action, button: Button, prominence: Prominence) -> Self {
        Self { action, button, prominence, after_seconds: 0, cost: None }
    }
}

/// What decides a viewer's offers, besides the table.
pub(crate) struct Standpoint {
    pub(crate) own: Seats,
    /// The viewer has no place here, and has not been removed from one.
    pub(crate) could_sit: bool,
    /// One of the viewer's players who has a place, and has had a result at this table.
    pub(crate) with_a_result: Option<PlayerId>,
}

/// The most useful first.
pub(crate) fn offers(table: &Table, felt: &Felt, viewer: &Standpoint) -> Vec<Offer> {
    let &Standpoint { own, could_sit, with_a_result } = viewer;
    let leave = Offer::new(Action::Leave, Button::new("Leave", "ql"), Prominence::Tool);
    if matches!(table.stage, Stage::Closing | Stage::Closed) {
        return vec![leave];
    }
    let is_playing = table.stage == Stage::Playing;
    let broke = own.iter().find(|&seat| felt.could_rebuy.contains(seat));
    let rebuy = broke.and_then(|seat| table.occupants[seat].as_ref()).map(|it| {
        Offer::new(Action::Rebuy(it.player.id), Button::new("Rebuy", "r"), Prominence::Main)
    });
    let hint = (felt.gives_hints)
        .then(|| Offer::new(Action::Hint, Button::new("Hint", "i"), tool_if(is_playing)));
    // Someone in the queue has time to read it.
    let review = with_a_result.map(|player| {
        let prominence = tool_if(!is_playing || own.is_empty());
        Offer::new(Action::Review(player), Button::new("Review", "v"), prominence)
    });
    let mut offers = Vec::new();
    offers.extend(start(table, own));
    offers.extend(could_sit.then(|| sit(table)).flatten());
    offers.extend([rebuy, hint, review].into_iter().flatten());
    offers.extend(for_the_opener(table, own));
    offers.push(leave);
    offers
}

fn sit(table: &Table) -> Option<Offer> {
    let label = match (table.free_seats().len(), table.room_in_the_queue()) {
        _ if table.is_in_a_tournament() => return None,
        (0, 0) => return None,
        (0, _) => "Join the queue",
        _ => "Sit down",
    };
    Some(Offer::new(Action::Sit(table.code), Button::new(label, "s"), Prominence::Main))
}

fn start(table: &Table, own: Seats) -> Option<Offer> {
    let could_start = table.awaits_players() && table.starts_early();
    (could_start && !own.is_empty()).then(|| Offer {
        after_seconds: if own.contains(table.opener) { 0 } else { ANYONE_STARTS_AFTER.as_secs() },
        ..Offer::new(Action::Start, Button::new("Start now", "s"), Prominence::Main)
    })
}

fn for_the_opener(table: &Table, own: Seats) -> Vec<Offer> {
    if !own.contains(table.opener) || table.is_in_a_tournament() || table.stage == Stage::Playing {
        return Vec::new();
    }
    let extra =
        |action, label: String| Offer::new(action, Button::new(label, ""), Prominence::Extra);
    let others = table.players().filter(|it| table.seat_of(it.id) != Some(table.opener));
    let removals = others.map(|it| extra(Action::Remove(it.id), format!("Remove {it}")));
    let invite = extra(Action::Invite, "Take everyone to another game".to_owned());
    [invite].into_iter().chain(removals).collect()
}

fn tool_if(is_timely: bool) -> Prominence {
    if is_timely { Prominence::Tool } else { Prominence::Extra }
}
