//! How a round or a tournament came out.

use std::fmt::Display;

use parlor_protocol::{
    Name, Ordinal, Outcome, Placing, RoundResult, TournamentListing, Verdict, counted,
};

#[derive(Clone, Copy)]
pub(crate) enum Tense {
    Present,
    Past,
}

impl Tense {
    fn choose(self, present: &'static str, past: &'static str) -> &'static str {
        match self {
            Self::Present => present,
            Self::Past => past,
        }
    }
}

/// The result as a sentence about `name`, as it happens.
pub(crate) fn tell_outcome(outcome: Outcome, name: impl Display) -> String {
    format!("{name} {}.", outcome_words(outcome, Tense::Present))
}

/// The words that follow the player's name, such as `won 100 to 84`.
pub(crate) fn outcome_words(outcome: Outcome, tense: Tense) -> String {
    let verb = match outcome.verdict() {
        Verdict::Win => tense.choose("wins", "won"),
        Verdict::Tie => tense.choose("ties", "tied"),
        Verdict::Loss => tense.choose("loses", "lost"),
    };
    match outcome {
        Outcome::Match(placing) => placing_words(placing, tense),
        _ if outcome.verdict() == Verdict::Tie => verb.to_owned(),
        Outcome::Bet { bet, .. } => format!("{verb} {bet}"),
        Outcome::Race { forfeit: true, .. } => format!("{verb} by forfeit"),
        Outcome::Race { score, against, .. } => format!("{verb} {score} to {against}"),
    }
}

fn placing_words(placing: Placing, tense: Tense) -> String {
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
    format!("{} {rest}", tense.choose(present, past))
}

/// As its player reads it: `Pig to 100, with Ben: won 100 to 84`.
pub fn describe_result(result: &RoundResult, title: impl Display) -> String {
    let names: Vec<&str> = result.company.iter().map(Name::as_str).collect();
    let company =
        if names.is_empty() { String::new() } else { format!(", with {}", names.join(", ")) };
    let outcome = match result.outcome {
        Outcome::Bet { verdict: Verdict::Tie, bet } => format!("tied on {bet}"),
        Outcome::Race { verdict: Verdict::Tie, score, .. } => format!("tied on {score}"),
        outcome => outcome_words(outcome, Tense::Past),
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
