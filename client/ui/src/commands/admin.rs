//! The host's controls, as they are typed. It is the server that decides who may use them.

use parlor_core::Failure;
use parlor_protocol::{EarlyEnd, MatchRounds, Order, tidy};
use parlor_view::yes_or_no;

/// An order, as `/help` lists it.
pub struct AdminCommand {
    pub word: &'static str,
    pub takes: &'static str,
    pub does: &'static str,
    read: fn(&str) -> Result<Order, Failure>,
}

pub const ADMIN_COMMANDS: &[AdminCommand] = &[
    admin("status", "", "see how busy the server is", |_| Ok(Order::Status)),
    admin("announce", "TEXT", "tell everyone", |text| Ok(Order::Announce(text.parse()?))),
    admin("mute", "NAME", "stop someone's chat", |name| {
        Ok(Order::Mute { name: name.parse()?, muted: true })
    }),
    admin("unmute", "NAME", "let them chat again", |name| {
        Ok(Order::Mute { name: name.parse()?, muted: false })
    }),
    admin("rename", "NAME > NEW", "give someone another name", rename),
    admin("kick", "NAME", "send someone out", |name| Ok(Order::Kick(name.parse()?))),
    admin("ban", "NAME", "send someone out for good", |name| {
        Ok(Order::Ban { name: name.parse()?, banned: true })
    }),
    admin("unban", "NAME|ADDRESS", "lift a ban", unban),
    admin("ban-address", "NAME|ADDRESS", "see who shares an address, then ban it", ban_address),
    admin("bans", "", "list the bans and switches", |_| Ok(Order::Restrictions)),
    admin("chat", "on|off", "switch chat for everyone", |state| {
        Ok(Order::AllowChat(is_on(state)?))
    }),
    admin("new-names", "on|off", "open or close the room to new names", |state| {
        Ok(Order::AllowNewNames(is_on(state)?))
    }),
    admin("filter", "on|off", "switch the word filter on names and chat", |state| {
        Ok(Order::FilterWords(is_on(state)?))
    }),
    admin("allow-name", "NAME", "let a real name past the word filter", |name| {
        Ok(Order::AllowName(name.parse()?))
    }),
    admin("close", "CODE", "close a table and return its bets", |code| {
        Ok(Order::CloseTable(code.parse()?))
    }),
    admin(
        "open-tournament",
        "TARGET|twentyone ROUNDS",
        "let people sign up for Pig or 21",
        open_tournament,
    ),
    admin("start-tournament", "", "pair the first round", |_| Ok(Order::StartTournament)),
    admin(
        "end-tournament",
        "[finish|drop]",
        "stop early, with this round or without",
        end_tournament,
    ),
    admin("remove-entrant", "NAME", "take someone out of the tournament", |name| {
        Ok(Order::RemoveEntrant { name: name.parse()?, removed: true })
    }),
    admin("restore-entrant", "NAME", "let them back in", |name| {
        Ok(Order::RemoveEntrant { name: name.parse()?, removed: false })
    }),
    admin("release", "NAME", "free a name whose token was lost", |name| {
        Ok(Order::Release(name.parse()?))
    }),
    admin("release-offline", "", "free the names of all who are not connected", |_| {
        Ok(Order::ReleaseAllOffline)
    }),
    admin("forget", "NAME", "erase someone from this room for good", |name| {
        Ok(Order::Forget(name.parse()?))
    }),
];

impl AdminCommand {
    /// Reads what follows the command's word.
    pub(super) fn read(&self, rest: &str) -> Result<Order, Failure> {
        if rest.is_empty() && !self.takes.is_empty() && !self.takes.starts_with('[') {
            return Err(format!("Type it as /{} {}.", self.word, self.takes).into());
        }
        (self.read)(rest)
    }
}

const fn admin(
    word: &'static str,
    takes: &'static str,
    does: &'static str,
    read: fn(&str) -> Result<Order, Failure>,
) -> AdminCommand {
    AdminCommand { word, takes, does, read }
}

/// Names can hold spaces but never a `>`, so that is what parts them, unless there are just two words.
fn rename(both: &str) -> Result<Order, Failure> {
    let two_words = both.split_once(' ').filter(|(_, rest)| !rest.trim().contains(' '));
    let (name, to) = both
        .split_once('>')
        .or(two_words)
        .ok_or("Type both names, as in /rename Ann Lee > Ann.")?;
    Ok(Order::Rename { name: name.parse()?, to: to.parse()? })
}

/// A first word of `21` is a target, as any number is.
fn open_tournament(words: &str) -> Result<Order, Failure> {
    let words = tidy(words).replace("twenty one", "twentyone").replace("twenty-one", "twentyone");
    Ok(match words.split_whitespace().collect::<Vec<_>>()[..] {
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
        ["pig", target, rounds] | [target, rounds] if target != "pig" => {
            Order::OpenTournament { target: target.parse()?, rounds: rounds.parse()? }
        }
        _ => {
            return Err("Type the target and the number of rounds, as in /open-tournament 50 4, \
                or for matches /open-tournament twentyone 4."
                .into());
        }
    })
}

fn end_tournament(how: &str) -> Result<Order, Failure> {
    match tidy(how).as_str() {
        "" => Ok(Order::EndTournamentEarly(EarlyEnd::Ask)),
        "finish" => Ok(Order::EndTournamentEarly(EarlyEnd::FinishRound)),
        "drop" => Ok(Order::EndTournament),
        _ => Err("Type finish or drop after the command, or nothing to see what each does.".into()),
    }
}

fn unban(whom: &str) -> Result<Order, Failure> {
    match whom.parse() {
        Ok(address) => Ok(Order::BanAddress { address, banned: false }),
        Err(_) => Ok(Order::Ban { name: whom.parse()?, banned: false }),
    }
}

/// A name only shows whom its address would hit. It takes the address itself to ban it.
fn ban_address(whom: &str) -> Result<Order, Failure> {
    match whom.parse() {
        Ok(address) => Ok(Order::BanAddress { address, banned: true }),
        Err(_) => Ok(Order::Trace(whom.parse()?)),
    }
}

fn is_on(state: &str) -> Result<bool, Failure> {
    match tidy(state).as_str() {
        "on" => Ok(true),
        "off" => Ok(false),
        other => yes_or_no(other).map_err(|_| "Type on or off after the command.".into()),
    }
}
