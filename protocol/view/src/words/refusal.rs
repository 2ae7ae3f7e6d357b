//! A refusal as the page words it.

use parlor_protocol::Refusal;

/// The sentence for a player who has buttons, and no commands to type.
pub fn without_commands(refusal: &Refusal) -> String {
    let words = match refusal {
        Refusal::NeedsFullTable => "This game needs every seat taken. Wait for another player.",
        Refusal::NoSuchRound => "This server has no such game that you may see.",
        Refusal::HintsAreOff => "Hints are off at this table. Whoever opens one can allow them.",
        Refusal::NoTournament => "No tournament is open. Only the host can open one.",
        Refusal::NoSuchTournament { .. } => "There is no tournament with that number.",
        Refusal::NotHost => "Only the host can do that.",
        Refusal::NoSuchPlayer { .. } => "No one here has that name any more.",
        Refusal::StillConnected => "That player is connected, so they have not lost their name.",
        Refusal::TournamentUnderWay => "A tournament is under way. Let it finish, or end it.",
        Refusal::GreedyUnderWay => "Greedy Pig is under way. Let it finish, or end it.",
        other => return other.to_string(),
    };
    words.to_owned()
}
