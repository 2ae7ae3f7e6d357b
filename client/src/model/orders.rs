//! The host's controls, as they are typed. It is the server that decides who may use them.

use parlor_protocol::{Order, yes_or_no};

use crate::Failure;

/// An order, as `/help` lists it.
pub(crate) struct Control {
    pub(crate) word: &'static str,
    pub(crate) takes: &'static str,
    pub(crate) does: &'static str,
    pub(super) read: fn(&str) -> Result<Order, Failure>,
}

pub(crate) const CONTROLS: &[Control] = &[
    control("status", "", "see how busy the server is", |_| Ok(Order::Status)),
    control("announce", "TEXT", "tell everyone", |text| Ok(Order::Announce(text.parse()?))),
    control("mute", "NAME", "stop someone's chat", |name| {
        Ok(Order::Mute { name: name.parse()?, muted: true })
    }),
    control("unmute", "NAME", "let them chat again", |name| {
        Ok(Order::Mute { name: name.parse()?, muted: false })
    }),
    control("rename", "NAME > NEW", "give someone another name", rename),
    control("kick", "NAME", "send someone out", |name| Ok(Order::Kick(name.parse()?))),
    control("ban", "NAME", "send someone out for good", |name| {
        Ok(Order::Ban { name: name.parse()?, banned: true })
    }),
    control("unban", "NAME|ADDRESS", "lift a ban", unban),
    control("ban-address", "NAME|ADDRESS", "see who shares an address, then ban it", ban_address),
    control("bans", "", "list the bans and switches", |_| Ok(Order::Restrictions)),
    control("chat", "on|off", "switch chat for everyone", |state| {
        Ok(Order::AllowChat(is_on(state)?))
    }),
    control("new-names", "on|off", "open or close the room to new names", |state| {
        Ok(Order::AllowNewNames(is_on(state)?))
    }),
    control("close", "CODE", "close a table and return its bets", |code| {
        Ok(Order::CloseTable(code.parse()?))
    }),
    control(
        "open-tournament",
        "TARGET ROUNDS",
        "let people sign up for Swiss Pig",
        open_tournament,
    ),
    control("start-tournament", "", "pair the first round", |_| Ok(Order::StartTournament)),
    control("end-tournament", "", "stop it early", |_| Ok(Order::EndTournament)),
    control("release", "NAME", "free a name whose token was lost", |name| {
        Ok(Order::Release(name.parse()?))
    }),
    control("release-offline", "", "free the names of all who are not connected", |_| {
        Ok(Order::ReleaseAllOffline)
    }),
];

const fn control(
    word: &'static str,
    takes: &'static str,
    does: &'static str,
    read: fn(&str) -> Result<Order, Failure>,
) -> Control {
    Control { word, takes, does, read }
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

fn open_tournament(both: &str) -> Result<Order, Failure> {
    let (target, rounds) = both
        .split_once(' ')
        .ok_or("Type the target and the number of rounds, as in /open-tournament 50 4.")?;
    Ok(Order::OpenTournament { target: target.parse()?, rounds: rounds.parse()? })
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
    match parlor_protocol::tidy(state).as_str() {
        "on" => Ok(true),
        "off" => Ok(false),
        other => yes_or_no(other).map_err(|_| "Type on or off after the command.".into()),
    }
}
