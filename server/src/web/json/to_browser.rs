//! What `/api/v1` sends. Fields and kinds may be added to it, and none may change or go.

use std::collections::BTreeMap;

use parlor_protocol::{
    Avatar, ClassId, Commitment, Goodbye, GreedyProof, GreedyUpdate, Listing, Notice, Page,
    Parting, Place, Player, PlayerId, Refusal, Reply, Rounds, Standing, TableCode, Target, Text,
    TournamentInfo, TournamentPhase, TournamentReport,
};
use parlor_view::{
    Ending, GreedyView, LadderView, ListingView, ReactionButton, TournamentView, without_commands,
};
use serde::Serialize;
use ts_rs::TS;

use super::forms::GameJson;
use super::patch::Patch;
use super::reply::ReplyView;
use super::step::{Step, WholeStep};
use crate::room::{Bulletin, Highlights};
use crate::web::greedy::GreedyBoard;

/// What the server sends. Each `text` is a sentence to show.
#[derive(Serialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(crate) enum ToBrowser<'a> {
    Welcome {
        you: &'a Player,
        room: &'a Text,
        link: &'a str,
        code_offer: &'static str,
        contests: &'static [&'static str],
        games: Box<[GameJson]>,
        reactions: &'static [ReactionButton],
        greedy_rules: &'static [&'static str; 4],
        seat: Option<TableCode>,
        missed: Option<&'a Parting>,
    },
    Reply {
        reply: &'a Reply,
        lines: Vec<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        view: Option<Box<ReplyView<'a>>>,
    },
    /// A screen's reply when there is nothing to say, as after each of its moves.
    #[serde(rename = "reply")]
    #[ts(skip)]
    BareReply,
    Refused {
        refusal: Refusal,
        text: String,
    },
    #[ts(skip)]
    Table(WholeStep<'a>),
    /// What has changed since the step before. The first at a table has everything.
    Patch(#[ts(as = "Step")] Patch<'a, Step>),
    Departed {
        code: TableCode,
        result: Vec<String>,
        ending: Option<&'a Ending>,
    },
    Notice {
        notice: &'a Notice,
        text: String,
    },
    Tournament {
        view: Box<TournamentView<'a>>,
    },
    Goodbye {
        goodbye: &'a Goodbye,
        text: String,
    },
    /// The board's welcome.
    Room {
        room: &'a Text,
        #[serde(flatten)]
        ways_in: &'a WaysIn,
        contests: &'static [&'static str],
    },
    Board(&'a BoardJson<'a>),
    Greedy {
        view: Box<GreedyView>,

        /// At the end, unless the client takes patches.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[ts(skip)]
        proof: Option<&'a GreedyProof>,
        /// To hold the proof to.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[ts(skip)]
        commitment: Option<Commitment>,
    },
    /// With nothing, the board goes back to the room.
    GreedyBoard {
        game: Option<Box<GreedyBoard<'a>>>,
    },
}

/// What the host shows to the class.
#[derive(Debug, Serialize, TS)]
pub(crate) struct WaysIn {
    pub(crate) link: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub(crate) ssh: Option<String>,
}

/// What the board shows. It has no private table.
#[derive(Debug, Serialize, TS)]
#[ts(rename = "Board")]
pub(crate) struct BoardJson<'a> {
    pub(crate) bulletin: Bulletin,
    pub(crate) players: usize,
    /// The latest to have come, the newest first.
    pub(crate) arrivals: Vec<Player>,
    /// Those that players have chosen.
    pub(crate) avatars: Vec<(PlayerId, Avatar)>,
    pub(crate) tables: &'a Page<Listing>,
    pub(crate) listings: Vec<ListingView>,
    /// At those of the tables where a race, such as Pig, is under way.
    pub(crate) scores: BTreeMap<TableCode, [u16; 2]>,
    /// Nothing, while storage cannot be read.
    pub(crate) standings: Option<Page<Standing>>,
    /// The contest that they are ranked by.
    pub(crate) ranked_by: &'static str,
    #[ts(skip)]
    pub(crate) tournament: Option<PigTournament>,
    pub(crate) tournament_view: Option<TournamentView<'a>>,
    /// Nothing, once the tournament is long over.
    pub(crate) highlights: Option<Highlights>,
    /// Its leaders, if it has any bot.
    pub(crate) ladder: Option<LadderView>,
    /// The tournament's heading, if there is one.
    pub(crate) lines: Vec<String>,
}

/// The plain figures of a tournament at Pig.
#[derive(Debug, Serialize)]
pub(crate) struct PigTournament {
    target: Target,
    rounds: Rounds,
    round: u16,
    phase: TournamentPhase,
    places: Vec<Place>,
}

impl PigTournament {
    pub(crate) fn of(report: &TournamentReport) -> Option<Self> {
        let TournamentInfo { game, rounds, round, phase, .. } = report.info;
        Some(Self {
            target: game.target()?,
            rounds,
            round,
            phase,
            places: report.places_with_newcomers(),
        })
    }
}

/// A class as a client is told it, and says it back. It is empty in a room that is no class.
pub(crate) fn class_attribute(class: Option<ClassId>) -> String {
    class.map(|class| class.to_string()).unwrap_or_default()
}

impl<'a> ToBrowser<'a> {
    /// The reply to a message that the room never sees.
    pub(crate) fn done(view: Option<ReplyView<'a>>) -> Self {
        Self::Reply { reply: &Reply::Done, lines: Vec::new(), view: view.map(Box::new) }
    }

    /// The page does not check draws, so it is spared what that takes.
    pub(crate) fn greedy(
        update: &'a GreedyUpdate,
        you: Option<PlayerId>,
        is_the_page: bool,
    ) -> Self {
        Self::Greedy {
            view: Box::new(GreedyView::of(update, you)),

            proof: update.proof.as_deref().filter(|_| !is_the_page),
            commitment: (!is_the_page).then_some(update.status.commitment),
        }
    }

    pub(crate) fn refused(refusal: Refusal) -> Self {
        Self::Refused { text: without_commands(&refusal), refusal }
    }

    pub(crate) fn unreadable(reason: &Text) -> Self {
        Self::Refused { refusal: Refusal::Malformed(reason.clone()), text: reason.to_string() }
    }
}
