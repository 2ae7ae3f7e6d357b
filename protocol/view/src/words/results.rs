//! How a round or a tournament came out.

use std::fmt::Display;

use parlor_protocol::{
    Name, Ordinal, Outcome, Placing, RoundResult, TournamentListing, Verdict, counted,
};

/// The result as a sentence about `name`.
pub(crate) fn tell_outcome(outcome: Outcome, name: impl Display) -> String {
    let verb = if outcome.verdict() == Verdict::Win { "wins" } else { "loses" };
    match outcome {
        Outcome::Match(placing) => format!("{name} {}.", tell_placing(placing, Tense::Present)),
        _ if outcome.verdict() == Verdict::Tie => format!("{name} ties."),
        Outcome::Bet { bet, .. } => format!("{name} {verb} {bet}."),
        Outcome::Race { forfeit: true, .. } => format!("{name} {verb} by forfeit."),
        Outcome::Race { score, against, .. } => format!("{name} {verb} {score} to {against}."),
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Tense {
    Present,
    Past,
}

/// The words that follow the player's name.
pub(crate) fn tell_placing(placing: Placing, tense: Tense) -> String {
    let Placing { place, entrants, bank, forfeit, .. } = placing;
    let with_bank = format!("the match with {bank}");
    let (present, past, rest) = match placing.verdict() {
        // A leaver's bank is not given, since a bet of theirs may still be settled.
        _ if entrants == 1 && forfeit => ("leaves", "left", "the match before its end".to_owned()),
        _ if entrants == 1 => ("ends", "ended", with_bank),
        _ if forfeit => ("forfeits", "forfeited", "the match".to_owned()),
        Verdict::Win => ("wins", "won", with_bank),
        Verdict::Tie => ("shares", "shared", with_bank),
        Verdict::Loss => {
            ("is", "came", format!("{} of {entrants} with {bank}", Ordinal(place.into())))
        }
    };
    match tense {
        Tense::Present => format!("{present} {rest}"),
        Tense::Past => format!("{past} {rest}"),
    }
}

/// As its player reads it: `Pig to 100, with Ben: won 100 to 84`.
pub fn describe_result(result: &RoundResult, title: impl Display) -> String {
    let names: Vec<&str> = result.company.iter().map(Name::as_str).collect();
    let company =
        if names.is_empty() { String::new() } else { format!(", with {}", names.join(", ")) };
    let verb = match result.outcome.verdict() {
        Verdict::Win => "won",
        Verdict::Tie => "tied on",
        Verdict::Loss => "lost",
    };
    let outcome = match result.outcome {
        Outcome::Bet { bet, .. } => format!("{verb} {bet}"),
        Outcome::Race { forfeit: true, .. } => format!("{verb} by forfeit"),
        Outcome::Race { verdict: Verdict::Tie, score, .. } => format!("{verb} {score}"),
        Outcome::Race { score, against, .. } => format!("{verb} {score} to {against}"),
        Outcome::Match(placing) => tell_placing(placing, Tense::Past),
    };
    format!("{title}{company}: {outcome}{}", if result.rehearsal { " (rehearsal)" } else { "" })
}

/// How many were in it, and who won.
pub fn tournament_outcome(listing: &TournamentListing) -> String {
    let names: Vec<&str> = listing.winners.items.iter().map(Name::as_str).collect();
    let others = if listing.winners.more { " and others" } else { "" };
    let entrants = counted(listing.entrants, "player");
    match names.as_slice() {
        [] => entrants,
        names => format!("{entrants}, won by {}{others}", names.join(", ")),
    }
}
