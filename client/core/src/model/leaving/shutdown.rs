//! Ending the program, which for a host also stops the room unless they leave it running.

use parlor_protocol::{ClassName, Reply, Request};

use crate::dialog::Dialog;
use crate::model::output::{Output, ReplyTo};
use crate::model::party::Party;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Shutdown {
    #[default]
    NotAsked,
    /// The seats are being given up first.
    AfterLeaving,
    /// The server is being asked who else is in the host's room.
    CountingOthers,
    Confirming,
    RoomEnded,
}

pub(crate) enum ShutdownInput {
    AfterLeaving,
    Now {
        is_hosting: bool,
        says_goodbye: bool,
    },
    /// The host is not in the room, so there is no link on which to ask who else is there.
    NowWithNoLink,
    Replied(Reply),
    Cancel,
    LeftRunning(Option<ClassName>),
    RoomEnded {
        was_killed: bool,
    },
}

impl Shutdown {
    pub(crate) fn update(&mut self, input: ShutdownInput, party: &Party, out: &mut Output) {
        let is_warned = matches!(self, Self::CountingOthers | Self::Confirming);
        match input {
            ShutdownInput::AfterLeaving => *self = Self::AfterLeaving,
            ShutdownInput::Cancel => *self = Self::NotAsked,
            ShutdownInput::LeftRunning(class) => {
                let class = class.map(|name| format!(" --class \"{name}\"")).unwrap_or_default();
                out.say(
                    "The room goes on while this computer is awake. You can close this window.",
                );
                out.say("It ends by itself after 10 minutes with no one there.");
                out.say(format!("To come back to it: parlor host{class}"));
                out.say("To end it: parlor stop");
                out.exit();
            }
            ShutdownInput::RoomEnded { was_killed: true } => {
                *self = Self::RoomEnded;
                out.fail("The room's process was ended. Run parlor host again, and play goes on.");
            }
            ShutdownInput::RoomEnded { was_killed: false } => {
                out.say("The room has stopped.");
                out.exit();
            }
            ShutdownInput::Now { is_hosting: true, .. }
                if !is_warned && party.len() > 0 && !party.is_offline() =>
            {
                out.send(0, Request::Who { after: None }, ReplyTo::Shutdown);
                *self = Self::CountingOthers;
            }
            ShutdownInput::NowWithNoLink if !is_warned => {
                out.alert("This window hosts the room, and others may be playing in it.");
                *self = Self::Confirming;
            }
            ShutdownInput::NowWithNoLink => exit(true, out),
            ShutdownInput::Now { says_goodbye, .. } => exit(says_goodbye, out),
            ShutdownInput::Replied(reply) => match warning(&reply, party) {
                Some(warning) => {
                    out.alert(warning);
                    *self = Self::Confirming;
                }
                None => exit(true, out),
            },
        }
    }

    pub(crate) fn dialog(self) -> Option<Dialog> {
        (self == Self::Confirming).then_some(Dialog::StopRoom)
    }
}

fn exit(says_goodbye: bool, out: &mut Output) {
    if says_goodbye {
        out.say("Goodbye.");
    }
    out.exit();
}

/// What stopping would do to the others, if there are any.
fn warning(who: &Reply, party: &Party) -> Option<String> {
    let Reply::Who(page) = who else { return None };
    let ours = party.viewer();
    let others = match page.items.iter().filter(|it| !ours.contains(&it.player.id)).count() {
        0 => return None,
        1 => "1 other person is".to_owned(),
        count => format!("{count}{} other people are", if page.more { " or more" } else { "" }),
    };
    let cost = match party.is_saved() {
        true => "their games wait until you host again",
        false => "their games are over",
    };
    Some(format!(
        "{others} playing in your room. If you stop it, {cost}. To quit and leave it running, answer l."
    ))
}

#[cfg(test)]
mod tests {
    use parlor_protocol::{Page, Visitor};

    use super::*;
    use crate::model::fixtures::{party_of, player};

    const HOST_QUITS: ShutdownInput = ShutdownInput::Now { is_hosting: true, says_goodbye: false };

    /// Ann hosts and quits, while these people are connected.
    fn quitting_among(names: &[&str]) -> (Shutdown, Party, Output) {
        let (mut shutdown, party, mut out) =
            (Shutdown::default(), party_of(&["Ann"]), Output::default());
        shutdown.update(HOST_QUITS, &party, &mut out);
        assert!(!out.has_exited());
        let visitor = |(id, name): (_, &&str)| Visitor {
            player: player(id, name),
            is_host: false,
            table: None,
        };
        let page = Page { items: names.iter().enumerate().map(visitor).collect(), more: false };
        shutdown.update(ShutdownInput::Replied(Reply::Who(page)), &party, &mut out);
        (shutdown, party, out)
    }

    #[test]
    fn a_host_who_is_alone_is_not_asked() {
        assert!(quitting_among(&["Ann"]).2.has_exited());
    }

    #[test]
    fn a_host_with_company_is_asked_once() {
        let (mut shutdown, party, mut out) = quitting_among(&["Ann", "Ben", "Cy"]);
        assert!(out.printed()[0].starts_with("2 other people are playing in your room."));
        assert_eq!((shutdown.dialog(), out.has_exited()), (Some(Dialog::StopRoom), false));
        shutdown.update(HOST_QUITS, &party, &mut out);
        assert!(out.has_exited());
    }
}
