//! Every order. It is the server that decides who may give one.

use std::sync::LazyLock;

use parlor_protocol::{
    Claimants, EarlyEnd, GreedyOrder, LadderOrder, MatchRounds, Order, Rounds, TournamentInfo,
    TournamentPhase, tidy,
};

use super::command::Takes::{Address, Nothing, Number, Pair, Player, Switch, Table, Word, Words};
use super::command::{HostCommand, Mistake, both_names, command};

const SEAT: &str = "They lose their seat, and whatever they have in play.";
const BAN: &str = "They lose any seat, and their place in a tournament. \
    They can still come back under another name, unless new names are off.";
const CLOSE: &str = "A round that is under way has no result, and its bets are returned.";
const START: &str = "The first round is paired now. Whoever signs up later plays from the second.";
const FINISH: &str = "Its games are played out and count. No later round can be added.";
const FINISH_GREEDY: &str = "It is played out and counts. No later round can be added.";
const DROP: &str = "A round that is under way is stopped and dropped, with its results. It cannot be started again.";
const TAKE_OUT: &str = "They have no place unless you let them back in. A lone rival gets a bye, and a match goes on without them.";
const RELEASE: &str = "Its PIN and code are cleared. The next person to ask for it gets it, with its seat and history.";
const RELEASE_ALL: &str =
    "Their PINs and codes are cleared. Each name goes to the next person who asks for it.";
const RESET: &str = "Neither will work again. They stay signed in, and can ask for a new code.";
const RESET_LADDER: &str =
    "Every bot and attempt is erased. This cannot be undone, so download the ladder first.";
const MERGE: &str =
    "They become one player, with the second name and the results of both. This cannot be undone.";
const FORGET: &str = "Their names, history and place on the class list are erased, and so is any \
    copy of damaged files. Others' games show them as Former player. They lose their place in a \
    tournament and on the ladder. Backups still have them. This cannot be undone.";

/// In the order of `/help`. An order has a warning unless another can put everything back as it was.
pub static HOST_COMMANDS: LazyLock<Vec<HostCommand>> = LazyLock::new(|| {
    vec![
        command("status", "see how busy the server is").takes(Nothing(Order::Status)),
        command("pause", "stop every game and clock, with any words")
            .takes(Nothing(Order::Pause(None)))
            .takes(Words("TEXT", |text| Ok(Order::Pause(Some(text.parse()?))))),
        command("resume", "go on").takes(Nothing(Order::Resume)).button("Go on"),
        command("announce", "put words on every screen")
            .takes(Words("TEXT", |text| Ok(Order::Announce(text.parse()?)))),
        command("take-down", "take them off again")
            .takes(Nothing(Order::TakeDown))
            .button("Take it down"),
        command("let-in", "give names back to those who ask")
            .takes(Nothing(Order::LetIn(Claimants::All)))
            .button("Let them all in")
            .takes(Player(|name| Order::LetIn(Claimants::Named(name))))
            .takes(Number(|number| Order::LetIn(Claimants::Numbered(number))))
            .button("Let in"),
        command("turn-away", "refuse someone who asks for a name")
            .takes(Player(|name| Order::TurnAway(Claimants::Named(name))))
            .takes(Number(|number| Order::TurnAway(Claimants::Numbered(number))))
            .button("Turn away"),
        command("mute", "stop someone's chat")
            .takes(Player(|name| Order::Mute { name, muted: true }))
            .button("Mute"),
        command("unmute", "let them chat again")
            .takes(Player(|name| Order::Mute { name, muted: false }))
            .button("Unmute"),
        command("remove-line", "take someone's latest chat off every screen")
            .takes(Player(|name| Order::RemoveLine { name, number: None })),
        command("rename", "give someone another name")
            .takes(Pair("NAME > NEW", |name, to| Order::Rename { name, to })),
        command("merge", "make one player of two names")
            .takes(Pair("NAME > KEPT", |name, into| Order::Merge { name, into }))
            .button("Merge")
            .warns("Merge {}?", MERGE)
            .even_when_typed(),
        command("missing", "see who on the class list is not here").takes(Nothing(Order::Missing)),
        command("link", "say who on the class list someone is")
            .takes(Words("NAME > STUDENT", link)),
        command("unlink", "undo that")
            .takes(Player(Order::Unlink))
            .button("Unlink from the class list"),
        command("kick", "send someone out")
            .takes(Player(Order::Kick))
            .button("Send out")
            .warns("Send {} out?", SEAT),
        command("ban", "send someone out for good")
            .takes(Player(|name| Order::Ban { name, banned: true }))
            .button("Ban")
            .warns("Ban {}?", BAN),
        command("unban", "lift a ban")
            .takes(Player(|name| Order::Ban { name, banned: false }))
            .button("Lift the ban")
            .takes(Address(|address| Order::BanAddress { address, banned: false }))
            .button("Lift the ban"),
        command("ban-address", "see who shares an address, then ban it")
            .takes(Player(Order::Trace))
            .takes(Address(|address| Order::BanAddress { address, banned: true }))
            .button("Ban the address")
            .warns("Ban {}?", SEAT),
        command("bans", "list the bans and switches").takes(Nothing(Order::Restrictions)),
        command("chat", "switch chat for everyone").takes(Switch("Chat", Order::AllowChat)),
        command("sound", "silence every device, or allow sound")
            .takes(Switch("Sound", Order::AllowSound)),
        command("new-names", "open or close the room to new names")
            .takes(Switch("New names", Order::AllowNewNames)),
        command("filter", "switch the word filter on names and chat")
            .takes(Switch("Word filter", Order::FilterWords)),
        command("allow-name", "let in a name that was turned away")
            .takes(Player(Order::AllowName))
            .button("Allow"),
        command("close", "close a table and return its bets")
            .takes(Table(Order::CloseTable))
            .button("Close")
            .warns("Close this table?", CLOSE),
        command("greedy", "start Greedy Pig for the whole room")
            .takes(Nothing(greedy(GreedyOrder::USUAL_ROUNDS, false, false)))
            .takes(Words("ROUNDS play paced", start_greedy)),
        command("pace", "have each roll wait for /next")
            .takes(Word("on", Order::Greedy(GreedyOrder::Pace(true))))
            .button("Pace it myself")
            .takes(Word("off", Order::Greedy(GreedyOrder::Pace(false))))
            .button("Let it run"),
        command("next", "go to the next roll or slide")
            .takes(Nothing(Order::Greedy(GreedyOrder::Next)))
            .button("Next"),
        command("back", "go to the slide before")
            .takes(Nothing(Order::Greedy(GreedyOrder::Back)))
            .button("Back"),
        command("end-greedy", "make this round the last, or clear the board")
            .takes(Nothing(Order::Greedy(GreedyOrder::End)))
            .button("End after this round")
            .warns("Make this round the last?", FINISH_GREEDY),
        command("show-greedy", "put a past game's slides on the board")
            .takes(Number(|number| Order::Greedy(GreedyOrder::Show(number)))),
        command("open-tournament", "open sign-up, for rounds or minutes")
            .takes(Words("50 10min|50 4|twentyone 4", open_tournament)),
        command("start-tournament", "pair the first games")
            .takes(Nothing(Order::StartTournament))
            .button("Start")
            .warns("Start the tournament?", START),
        command("end-tournament", "stop early, with this round or without")
            .takes(Nothing(Order::EndTournamentEarly(EarlyEnd::Ask)))
            .takes(Word("finish", Order::EndTournamentEarly(EarlyEnd::FinishRound)))
            .button("End after this round")
            .warns("Make this round the last?", FINISH)
            .takes(Word("drop", Order::EndTournament))
            .button("End now")
            .warns("End the tournament now?", DROP),
        command("remove-entrant", "take someone out of the tournament")
            .takes(Player(|name| Order::RemoveEntrant { name, removed: true }))
            .button("Take out of the tournament")
            .warns("Take {} out of the tournament?", TAKE_OUT),
        command("restore-entrant", "let them back in")
            .takes(Player(|name| Order::RemoveEntrant { name, removed: false }))
            .button("Let back into the tournament"),
        command("close-ladder", "take no more bots")
            .takes(Nothing(Order::Ladder(LadderOrder::Close)))
            .button("Close it"),
        command("open-ladder", "take them again")
            .takes(Nothing(Order::Ladder(LadderOrder::Open)))
            .button("Open it"),
        command("reset-ladder", "erase every bot on the ladder")
            .takes(Nothing(Order::Ladder(LadderOrder::Reset)))
            .button("Start afresh")
            .warns("Start the ladder afresh?", RESET_LADDER)
            .even_when_typed(),
        command("reset-pin", "void someone's PIN and rejoin code")
            .takes(Player(Order::ResetPin))
            .button("Reset PIN and code")
            .warns("Reset the PIN and code of {}?", RESET),
        command("release", "free a name for whoever asks next")
            .takes(Player(Order::Release))
            .button("Free the name")
            .warns("Free the name {}?", RELEASE),
        command("release-offline", "free the names of all who are not connected")
            .takes(Nothing(Order::ReleaseAllOffline))
            .button("Free all these names")
            .warns("Free the names of all who are not here?", RELEASE_ALL),
        command("forget", "erase someone from this room for good")
            .takes(Player(Order::Forget))
            .button("Forget")
            .warns("Forget {} for good?", FORGET)
            .even_when_typed(),
    ]
});

fn link(typed: &str) -> Result<Order, Mistake> {
    let (name, student) = both_names(typed)?;
    Ok(Order::Link { name: name.parse()?, student: student.trim().parse()? })
}

fn greedy(rounds: Rounds, is_paced: bool, plays: bool) -> Order {
    Order::Greedy(GreedyOrder::Start { rounds, is_paced, plays })
}

/// Each word may be left out, and they can come in any order.
fn start_greedy(typed: &str) -> Result<Order, Mistake> {
    let (mut rounds, mut is_paced, mut plays) = (GreedyOrder::USUAL_ROUNDS, false, false);
    for word in tidy(typed).split([' ', ',']) {
        match word {
            "" | "pig" | "round" | "rounds" => {}
            "pace" | "paced" => is_paced = true,
            "play" => plays = true,
            _ if word.contains(|it: char| it.is_ascii_digit()) => rounds = word.parse()?,
            _ => {
                return Err(
                    "Type any of a number of rounds, play and paced, as in /greedy 3 play.".into(),
                );
            }
        }
    }
    Ok(greedy(rounds, is_paced, plays))
}

/// The button, question and cost that take the place of the list's, which speak of rounds.
pub(super) fn reworded(
    order: &Order,
    info: &TournamentInfo,
) -> Option<(&'static str, &'static str, &'static str)> {
    Some(match order {
        Order::EndTournament if info.phase == TournamentPhase::SigningUp => {
            ("Call it off", "Call the tournament off?", "Those who have signed up are told.")
        }
        _ if !info.game.is_timed() => return None,
        Order::StartTournament => (
            "Start",
            "Start the tournament?",
            "The clock starts now. Whoever signs up later can play at once.",
        ),
        Order::EndTournamentEarly(_) => (
            "End after these games",
            "Make these games the last?",
            "No more begin. Those that are under way have a minute to finish.",
        ),
        Order::EndTournament => (
            "End now",
            "End the tournament now?",
            "Games that are under way are stopped, and do not count. It cannot be started again.",
        ),
        _ => return None,
    })
}

/// A first word of `21` is a target, as any number is.
fn open_tournament(words: &str) -> Result<Order, Mistake> {
    let words = tidy(words).replace("twenty one", "twentyone").replace("twenty-one", "twentyone");
    let unit =
        ["minutes", "minute", "mins", "min", "m"].iter().find_map(|it| words.strip_suffix(it));
    let words = Vec::from_iter(unit.unwrap_or(&words).split_whitespace());
    let is_known =
        |word: &&str| ["pig", "twentyone"].contains(word) || !word.contains(char::is_alphabetic);
    Ok(match if words.iter().all(is_known) { &words[..] } else { &[] } {
        ["twentyone", ..] if unit.is_some() => {
            return Err("Only Pig can be timed, as in /open-tournament 50 10min.".into());
        }
        ["pig", target, minutes] | [target, minutes] if unit.is_some() && *target != "pig" => {
            Order::OpenTimedTournament { target: target.parse()?, minutes: minutes.parse()? }
        }
        ["twentyone", rounds] => {
            Order::OpenMatchTournament { length: MatchRounds::USUAL, rounds: rounds.parse()? }
        }
        ["twentyone", rounds, length] => {
            let advice =
                format!("The last number is the hands in a match: 1 to {}.", MatchRounds::MAX);
            Order::OpenMatchTournament {
                length: length.parse().map_err(|_| advice)?,
                rounds: rounds.parse()?,
            }
        }
        ["pig", target, rounds] | [target, rounds] if *target != "pig" => {
            Order::OpenTournament { target: target.parse()?, rounds: rounds.parse()? }
        }
        _ => {
            return Err("Type the target and the number of rounds, as in /open-tournament 50 4, \
                or the minutes, as in /open-tournament 50 10min. For matches, /open-tournament twentyone 4."
                .into());
        }
    })
}
