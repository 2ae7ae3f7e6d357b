//! What an older peer gets in place of something that it could not decode.

use std::borrow::Cow;

use serde::Serialize;

use super::Version;
use crate::games::{GameEvent, GameKind, GameSettings, twentyone_match};
use crate::{
    Goodbye, Notice, Page, RankedBy, Refusal, Reply, Request, SeatCount, ServerMessage, Table,
    Text, TournamentGame,
};

/// What to do with a message for a client.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Gated<'a> {
    Send(Cow<'a, ServerMessage>),
    Skip,
    /// The client could not follow its table any further.
    Close(Goodbye),
}

/// Every version has a `Malformed` that carries words, and shows them after a colon.
const TOO_OLD: &str = "your Parlor is too old for this. Upgrade it, or play in a browser.";

impl Version {
    /// Passes a message to a client of this version.
    #[inline]
    pub fn to_client(self, message: &ServerMessage) -> Gated<'_> {
        if self.knows(message) {
            Gated::Send(Cow::Borrowed(message))
        } else {
            self.replace(message)
        }
    }

    /// Whether a server of this version can be sent `request`.
    pub fn to_server(self, request: &Request) -> Result<(), Refusal> {
        self.knows(request).then_some(()).ok_or(Refusal::Unsupported)
    }

    /// Whether a client of this version may make `request`, whose result it would have to follow.
    pub fn check_request(self, request: &Request) -> Result<(), Refusal> {
        self.knows(request).then_some(()).ok_or_else(too_old)
    }

    /// Whether a client of this version could sit at `table`, or watch it.
    pub fn check_table(self, table: &Table) -> Result<(), Refusal> {
        self.knows(table).then_some(()).ok_or_else(too_old)
    }

    /// If the gate would empty this page though the list goes on, the request for the next one.
    /// A client takes its place in a list from the last item, so an empty page would end it.
    pub fn skip_page(self, reply: &Reply) -> Option<Request> {
        match reply {
            Reply::Tables(page) => {
                Some(Request::Tables { before: Some(self.last_if_all_unknown(page)?.id) })
            }
            Reply::History(page) => {
                Some(Request::History { before: Some(self.last_if_all_unknown(page)?.number) })
            }
            _ => None,
        }
    }

    /// The games that a peer of this version has, in the order of the menu.
    pub fn games(self) -> impl Iterator<Item = GameKind> {
        GameKind::ALL.iter().copied().filter(move |&game| self.knows(&game.usual_settings()))
    }

    /// The columns of the standings, without those of the games that this version lacks.
    pub fn contests(self) -> Vec<&'static str> {
        let lacked = GameKind::ALL.iter().filter(|game| !self.knows(&game.usual_settings()));
        let mut lacked: Vec<&str> = lacked.map(|game| game.info().name).collect();
        lacked.extend((!self.has_matches()).then_some(RankedBy::Matches.contest()));
        GameSettings::CONTESTS.iter().copied().filter(|contest| !lacked.contains(contest)).collect()
    }

    /// Whether it has TwentyOne matches, which came with the queues and series of Pig.
    pub fn has_matches(self) -> bool {
        self.knows(&GameEvent::Match(twentyone_match::Event::Finished))
    }

    /// Whether it has reports of tournaments, which a server sends unasked.
    pub fn has_tournament_reports(self) -> bool {
        self.knows(&Request::Tournaments { before: None })
    }

    /// Whether a client of this version could sit at the tables of a tournament at `game`.
    pub fn can_play(self, game: TournamentGame) -> bool {
        self.knows(&game.settings(SeatCount::MAX))
    }

    #[cold]
    fn replace(self, message: &ServerMessage) -> Gated<'static> {
        let send = |message| Gated::Send(Cow::Owned(message));
        match message {
            ServerMessage::Reply(reply) => send(ServerMessage::Reply(self.reply(reply))),
            ServerMessage::Notice(invitation @ Notice::Invitation { .. }) => {
                let words = format!("{invitation} To play it, upgrade Parlor or use a browser.");
                send(ServerMessage::Notice(Notice::Announcement(Text::lossy(&words))))
            }
            ServerMessage::Notice(Notice::TournamentOpen(heading)) => {
                let words = format!("{heading}. To take part: /tournament join");
                send(ServerMessage::Notice(Notice::Tournament(Text::lossy(&words))))
            }
            ServerMessage::Notice(Notice::Warning(words)) => {
                send(ServerMessage::Notice(Notice::Announcement(words.clone())))
            }
            // In words, any other would pass for the host's own, whoever it came from.
            ServerMessage::Notice(_) | ServerMessage::Ping | ServerMessage::Departed(_) => {
                Gated::Skip
            }
            ServerMessage::Series { .. } | ServerMessage::Tournament(_) => Gated::Skip,
            ServerMessage::Snapshot(_) | ServerMessage::Update(_) => {
                Gated::Close(Goodbye::Malformed(Text::lossy(TOO_OLD)))
            }
            ServerMessage::Goodbye(Goodbye::Forgotten) => {
                send(ServerMessage::Goodbye(Goodbye::Kicked))
            }
            ServerMessage::Goodbye(goodbye) => {
                send(ServerMessage::Goodbye(Goodbye::Malformed(Text::lossy(&goodbye.to_string()))))
            }
        }
    }

    fn reply(self, reply: &Reply) -> Reply {
        let mut reply = reply.clone();
        match &mut reply {
            Reply::Refused(refusal) => *refusal = self.refusal(refusal.clone()),
            Reply::Tables(page) => page.items.retain(|item| self.knows(item)),
            Reply::History(page) => page.items.retain(|item| self.knows(item)),
            Reply::Tournament(Some(tournament)) => tournament.places.retain(|it| self.knows(it)),
            Reply::ExplainedReview(review) => reply = Reply::Review(review.figures.clone()),
            _ => {}
        }
        if self.knows(&reply) { reply } else { Reply::Refused(too_old()) }
    }

    /// Passes a refusal to a client of this version.
    pub fn refusal(self, refusal: Refusal) -> Refusal {
        if self.knows(&refusal) {
            refusal
        } else {
            Refusal::Malformed(Text::lossy(&refusal.to_string()))
        }
    }

    fn last_if_all_unknown<T: Serialize>(self, page: &Page<T>) -> Option<&T> {
        page.items.last().filter(|_| page.more && !page.items.iter().any(|item| self.knows(item)))
    }
}

/// What a client is told in place of something that it could not decode.
pub fn too_old() -> Refusal {
    Refusal::Malformed(Text::lossy(TOO_OLD))
}
