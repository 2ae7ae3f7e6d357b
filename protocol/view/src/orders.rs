//! What the host is told before an order that cannot be undone.

use parlor_protocol::{EarlyEnd, Order};
use serde::Serialize;

/// A question to put before something is given up.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Warning {
    pub question: String,
    pub cost: String,
}

const SEAT: &str = "They lose their seat, and whatever they have in play.";
const BAN: &str = "They lose any seat, and a tournament game that they are in counts for no one. \
    They can still come back under another name, unless new names are off.";
const FORGETTING: &str = "Their name, PIN and history are erased, and so is any copy of damaged \
    files. Others' games show them as Former player, and a tournament game that they are in counts \
    for no one. This cannot be undone.";

/// Nothing, if another order can put everything back as it was.
pub fn warning_before(order: &Order) -> Option<Warning> {
    let (question, cost) = match order {
        Order::Forget(name) => (format!("Forget {name} for good?"), FORGETTING),
        Order::Kick(name) => (format!("Send {name} out?"), SEAT),
        Order::Ban { name, banned: true } => (format!("Ban {name}?"), BAN),
        Order::BanAddress { address, banned: true } => (format!("Ban {address}?"), SEAT),
        Order::Release(name) => (
            format!("Free the name {name}?"),
            "Its PIN is cleared. The next person to ask for it gets it, with its seat and history.",
        ),
        Order::ReleaseAllOffline => (
            "Free the names of all who are not here?".to_owned(),
            "Their PINs are cleared. Each name goes to the next person who asks for it.",
        ),
        Order::CloseTable(_) => (
            "Close this table?".to_owned(),
            "A round that is under way has no result, and its bets are returned.",
        ),
        Order::RemoveEntrant { name, removed: true } => (
            format!("Take {name} out of the tournament?"),
            "A game for two that they are in counts for no one, even if you let them back in.",
        ),
        Order::StartTournament => (
            "Start the tournament?".to_owned(),
            "The first round is paired now. Whoever signs up later plays from the second.",
        ),
        Order::EndTournament => (
            "End the tournament now?".to_owned(),
            "A round that is under way is dropped, with its results. It cannot be started again.",
        ),
        Order::EndTournamentEarly(EarlyEnd::FinishRound) => (
            "Make this round the last?".to_owned(),
            "Its games are played out and count. No later round can be added.",
        ),
        Order::Announce(_)
        | Order::Mute { .. }
        | Order::Rename { .. }
        | Order::Ban { banned: false, .. }
        | Order::Trace(_)
        | Order::BanAddress { banned: false, .. }
        | Order::Restrictions
        | Order::AllowChat(_)
        | Order::AllowNewNames(_)
        | Order::Status
        | Order::OpenTournament { .. }
        | Order::OpenMatchTournament { .. }
        | Order::EndTournamentEarly(EarlyEnd::Ask)
        | Order::RemoveEntrant { removed: false, .. }
        | Order::FilterWords(_)
        | Order::AllowName(_) => return None,
    };
    Some(Warning { question, cost: cost.to_owned() })
}
