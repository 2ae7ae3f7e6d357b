//! What a viewer can do besides answering. All of it would be accepted, and nothing else would.

use parlor_protocol::games::GameSettings;
use parlor_protocol::{
    ANYONE_STARTS_AFTER, PlayerId, Seat, Seats, Settings, Stage, Table, TableCode,
};
use serde::Serialize;

use crate::button::Button;
use crate::games::felt::Felt;

/// Something to do that answers no question.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case", tag = "action", content = "target")]
pub enum Action {
    Open(Settings),
    Start,
    Sit(TableCode),
    Watch(TableCode),
    Rebuy(Seat),
    Hint,
    Review(Seat),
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
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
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
    pub cost: Option<&'static str>,
}

/// How much of the screen an offer deserves just now.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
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

/// The offers for whoever has the seats `own`, the most useful first.
pub(crate) fn offers(table: &Table, felt: &Felt, own: Seats, is_watching: bool) -> Vec<Offer> {
    let leave = Offer::new(Action::Leave, Button::new("Leave", "ql"), Prominence::Tool);
    if matches!(table.stage, Stage::Closing | Stage::Closed) {
        return vec![leave];
    }
    let sit = sit(table).filter(|_| is_watching);
    let broke = own.iter().find(|&seat| felt.could_rebuy.contains(seat));
    let rebuy = broke
        .map(|seat| Offer::new(Action::Rebuy(seat), Button::new("Rebuy", "r"), Prominence::Main));
    let hint = felt.gives_hints.then(|| {
        Offer::new(Action::Hint, Button::new("Hint", "i"), tool_if(table.stage == Stage::Playing))
    });
    let review = review(table, own);
    let usual = [start(table, own), sit, rebuy, hint, review].into_iter().flatten();
    usual.chain(for_the_opener(table, own)).chain([leave]).collect()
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
    let could_start = table.stage == Stage::Waiting && table.starts_early();
    (could_start && !own.is_empty()).then(|| Offer {
        after_seconds: if own.contains(table.opener) { 0 } else { ANYONE_STARTS_AFTER.as_secs() },
        ..Offer::new(Action::Start, Button::new("Start now", "s"), Prominence::Main)
    })
}

fn review(table: &Table, own: Seats) -> Option<Offer> {
    let have_results = table.occupants.seats_where(|occupant| occupant.last_outcome.is_some());
    let seat = own.iter().find(|&seat| have_results.contains(seat))?;
    let prominence = tool_if(table.stage != Stage::Playing);
    Some(Offer::new(Action::Review(seat), Button::new("Review", "v"), prominence))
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
