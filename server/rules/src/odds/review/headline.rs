//! A review's verdict in plain words, and the reason for it.

use parlor_protocol::games::pig::HIGHEST_SOLVED;
use parlor_protocol::{Money, Verdict, counted};

use super::breakdown::Breakdown;
use super::cause::{Cause, Skill};
use super::findings::{Ending, Findings, Finish};

/// The headline, and the reason.
pub(super) fn tell(findings: &Findings) -> (String, String) {
    let (ending, verdict) = (&findings.ending, findings.ending.verdict());
    if let Some((headline, reason)) = cut_short(ending) {
        return (headline, reason.to_owned());
    }
    let Some(breakdown) = &findings.breakdown else {
        let headline = if verdict == Verdict::Win { "You won." } else { "You lost." };
        let reason =
            format!("Luck and skill can be told apart only in games to {HIGHEST_SOLVED} or less.");
        return (headline.to_owned(), reason);
    };
    let (cause, skill) = (Cause::of(breakdown, verdict), Skill::of(breakdown));
    let reason = [
        money(findings),
        Some(moves(breakdown, skill, ending)),
        Some(why(cause, breakdown, findings)),
    ];
    (headline(cause, skill, ending), Vec::from_iter(reason.into_iter().flatten()).join(" "))
}

/// For a race in which no one reached the target.
fn cut_short(ending: &Ending) -> Option<(String, &'static str)> {
    let Ending::Race { verdict, finish, rival } = ending else { return None };
    let (did, rule) = match finish {
        Finish::Target => return None,
        Finish::Leaving => ("left", "Whoever leaves a game before its end loses it."),
        Finish::NoAnswer => {
            ("did not answer", "Whoever keeps a game waiting for too long loses it.")
        }
        Finish::TimeCalled => {
            let how = match verdict {
                Verdict::Win => "ahead",
                Verdict::Tie => "level",
                Verdict::Loss => "behind",
            };
            let rule = "When a timed tournament ends, the higher held score wins.";
            return Some((format!("You were {how} when time ran out."), rule));
        }
    };
    Some(match verdict {
        Verdict::Win => (format!("You won because {rival} {did}."), rule),
        _ => (format!("You lost because you {did}."), rule),
    })
}

/// The odds are those of each hand against the dealer, and say nothing of who won the match.
pub(super) fn tell_of_a_match(findings: &Findings) -> (String, String) {
    let (headline, reason) = tell(findings);
    let scope = "This review judges hits and stands, and does not judge bets.";
    (headline.replacen("You", "Against the dealer, you", 1), format!("{reason} {scope}"))
}

fn headline(cause: Cause, skill: Skill, ending: &Ending) -> String {
    let words = match (cause, skill) {
        (_, Skill::Good) if ending.verdict() == Verdict::Tie => "You played well and broke even.",
        _ if ending.verdict() == Verdict::Tie => "You broke even.",
        (Cause::GoodLuck, Skill::Good) => "You played well and were lucky.",
        (Cause::GoodLuck, _) => "You won by luck.",
        (Cause::GoodPlay, _) => "You won by good play.",
        (Cause::RivalsMistakes, _) => {
            return format!("You won because {} slipped up.", ending.rival());
        }
        (Cause::BadLuck, Skill::Good) => "You played well and were unlucky.",
        (Cause::BadLuck, Skill::Untested) => "You lost by bad luck.",
        (Cause::BadLuck, Skill::Flawed) => "You were unlucky, and could have played better.",
        (Cause::OneMistake, _) => "You lost by one choice.",
        (Cause::Mistakes, _) => "You lost by your choices.",
        (Cause::HouseEdge, _) => "You lost because the odds are against you.",
    };
    words.to_owned()
}

fn money(Findings { ending, subject, .. }: &Findings) -> Option<String> {
    let Ending::Bets { net } = ending else { return None };
    let amount = Money::from_cents(net.cents().unsigned_abs());
    Some(match ending.verdict() {
        Verdict::Win => format!("Your {subject} left you {amount} up."),
        Verdict::Tie => format!("Your {subject} left you where you began."),
        Verdict::Loss => format!("Your {subject} left you {amount} down."),
    })
}

fn moves(breakdown: &Breakdown, skill: Skill, ending: &Ending) -> String {
    let (mistakes, moves) = (breakdown.mistakes().len(), counted(breakdown.moves.len(), "move"));
    let count = format!("You made {} in {moves}", counted(mistakes, "mistake"));
    match skill {
        Skill::Untested if matches!(ending, Ending::Bets { .. }) => {
            "Your only choice was how much to bet.".to_owned()
        }
        Skill::Untested => "There was no move to choose.".to_owned(),
        Skill::Good if mistakes == 0 => "You made no mistakes.".to_owned(),
        Skill::Good => format!("{count}, which cost little."),
        Skill::Flawed => format!("{count}."),
    }
}

fn why(cause: Cause, breakdown: &Breakdown, Findings { ending, draws, .. }: &Findings) -> String {
    let rival = ending.rival();
    let slip = breakdown.rivals_worst.as_ref().map(|(_, did)| format!(" At worst, {rival} {did}."));
    let slip = slip.unwrap_or_default();
    match (cause, ending) {
        (Cause::GoodLuck, Ending::Bets { .. }) => {
            format!("The {draws} were kind: over time, this game takes more than it pays.")
        }
        (Cause::GoodLuck, _) => format!("The {draws} helped you more than anything else."),
        (Cause::GoodPlay, _) => {
            format!("Outplaying {rival} helped you more than the {draws} did.{slip}")
        }
        (Cause::RivalsMistakes, _) => {
            format!("What {rival} got wrong helped you more than the {draws} did.{slip}")
        }
        (Cause::BadLuck, Ending::Bets { .. }) => {
            format!("The {draws} were unkind, and over time this game takes more than it pays.")
        }
        (Cause::BadLuck, _) => format!("The {draws} cost you more than anything else."),
        (Cause::OneMistake, _) => {
            let which = if breakdown.mistakes().len() == 1 { "It" } else { "The worst one" };
            format!("{which} cost you more than anything else.")
        }
        (Cause::Mistakes, _) => "Together they cost you more than anything else.".to_owned(),
        (Cause::HouseEdge, _) => "Over time, this game takes more than it pays.".to_owned(),
    }
}
