//! Telling the players and the board.
//!
//! A new phase goes to every player. A choice goes only to whoever made it, and the board is told
//! a few times a second who has chosen, so the cost of a roll grows no faster than the class.

use std::collections::BTreeMap;
use std::sync::Arc;

use parlor_protocol::{
    GreedyPhase, GreedyProof, GreedyStatus, GreedyUpdate, Leader, Notice, Player, PlayerId,
    Reaction, Stance,
};
use parlor_rules::greedy::Lesson;
use tokio::sync::watch;
use tokio::time::Instant;

use super::pace::{Pace, waits_for_the_host};
use crate::limits::{GREEDY_BOARD_REFRESH, GREEDY_REACTIONS_APART};
use crate::room::lobby::client_handle::ClientHandle;
use crate::room::lobby::directory::Lobby;
use crate::room::lobby::outbox::Outgoing;
use crate::storage::records::greedy::SavedGreedy;

/// How many slides follow the podium.
pub(crate) const SLIDES: usize = 5;

/// What the board and the host's page show. It has no secret choice.
#[derive(Debug)]
pub(crate) struct Scene {
    /// As someone who has not joined is sent it.
    pub(crate) update: GreedyUpdate,
    pub(crate) faces: Vec<Face>,
    pub(crate) waits_for_the_host: bool,
    /// Once the game is over.
    pub(crate) lesson: Option<Arc<Lesson>>,
    /// The podium is 0.
    pub(crate) slide: usize,
}

#[derive(Debug)]
pub(crate) struct Face {
    pub(crate) player: Player,
    pub(crate) stance: Stance,
    pub(crate) has_chosen: bool,
    pub(crate) reaction: Option<Reaction>,
}

/// A game, and all that is worked out once for everyone who is told of it.
pub(super) struct Show {
    pub(super) saved: SavedGreedy,
    pub(super) slide: usize,
    status: Arc<GreedyStatus>,
    ending: Option<(Arc<Lesson>, Arc<GreedyProof>)>,
    /// Each player's latest since the last question.
    reactions: BTreeMap<PlayerId, Reaction>,
}

pub(super) struct Audience {
    lobby: Arc<Lobby>,
    board: watch::Sender<Option<Arc<Scene>>>,
    /// Set while the board is out of date.
    pub(super) board_due: Option<Instant>,
    next_reaction: Instant,
}

impl Scene {
    pub(crate) fn is_played_by(&self, player: PlayerId) -> bool {
        self.lesson.is_none() && self.faces.iter().any(|it| it.player.id == player)
    }
}

impl Show {
    pub(super) fn new(saved: SavedGreedy) -> Self {
        let status = Arc::new(saved.game.status(|id| saved.player(id)));
        Self { ending: ending_of(&saved), saved, slide: 0, status, reactions: BTreeMap::new() }
    }

    /// Catches up with a change to the game or its names.
    pub(super) fn refresh(&mut self) {
        let Self { saved, status, ending, reactions, .. } = self;
        *status = Arc::new(saved.game.status(|id| saved.player(id)));
        if ending.is_none() {
            *ending = ending_of(saved);
        }
        if matches!(status.phase, GreedyPhase::Began | GreedyPhase::Asking) {
            reactions.clear();
        }
    }

    fn update(&self, player: Option<PlayerId>, pace: &Pace) -> GreedyUpdate {
        let own = player.and_then(|player| self.saved.game.part(player));
        let ending = player.zip(self.ending.as_ref()).filter(|_| own.is_some());
        let mut status = self.status.clone();
        if let Some(((player, _), place)) = ending.zip(own.and_then(|it| it.place)) {
            put_before_equals(
                &mut Arc::make_mut(&mut status).leaders,
                self.saved.player(player),
                place,
            );
        }
        GreedyUpdate {
            status,
            seconds_left: pace.seconds_left(&self.saved.game),
            own,
            is_away: player.is_some_and(|player| pace.is_away(player)),
            verdict: ending.map(|(player, (lesson, _))| lesson.verdict(player)).unwrap_or_default(),
            proof: ending.map(|(_, (_, proof))| proof.clone()),
        }
    }

    fn scene(&self, pace: &Pace) -> Scene {
        let game = &self.saved.game;
        let in_sight = game.parts().filter(|(_, it)| !it.has_left || it.stance != Stance::Waiting);
        let faces = in_sight.map(|(id, part)| Face {
            player: self.saved.player(id),
            stance: part.stance,
            has_chosen: part.choice.is_some(),
            reaction: self.reactions.get(&id).copied(),
        });
        Scene {
            update: self.update(None, pace),
            faces: faces.collect(),
            waits_for_the_host: waits_for_the_host(game),
            lesson: self.ending.as_ref().map(|(lesson, _)| lesson.clone()),
            slide: self.slide,
        }
    }

    fn is_followed_by(&self, client: &ClientHandle) -> bool {
        client.is_host() || self.saved.game.part(client.id()).is_some_and(|it| !it.has_left)
    }

    pub(super) fn tell(&self, client: &ClientHandle, pace: &Pace) {
        client.send(Outgoing::Greedy(Box::new(self.update(Some(client.id()), pace))));
    }
}

impl Audience {
    pub(super) fn new(lobby: Arc<Lobby>, board: watch::Sender<Option<Arc<Scene>>>) -> Self {
        Self { lobby, board, board_due: None, next_reaction: Instant::now() }
    }

    /// Someone who is not playing hears only of the start, each round and the end.
    pub(super) fn tell_everyone(&mut self, show: &Show, pace: &Pace) {
        use GreedyPhase::{Began, Finished, Gathering};
        let is_for_all = matches!(show.status.phase, Gathering | Began | Finished);
        let clients = self.lobby.clients();
        let told = clients.iter().filter(|client| is_for_all || show.is_followed_by(client));
        told.for_each(|client| show.tell(client, pace));
        self.show_on_the_board(Some(show), pace);
    }

    pub(super) fn tell_one(&mut self, player: PlayerId, show: &Show, pace: &Pace) {
        self.lobby.client(player).inspect(|client| show.tell(client, pace));
    }

    pub(super) fn show_on_the_board(&mut self, show: Option<&Show>, pace: &Pace) {
        self.board_due = None;
        self.board.send_replace(show.map(|show| Arc::new(show.scene(pace))));
    }

    pub(super) fn refresh_the_board_soon(&mut self) {
        self.board_due.get_or_insert_with(|| Instant::now() + GREEDY_BOARD_REFRESH);
    }

    /// The board shows every one. A phone has room for only a few, and always shows its own.
    pub(super) fn react(&mut self, show: &mut Show, from: Player, reaction: Reaction) {
        show.reactions.insert(from.id, reaction);
        self.refresh_the_board_soon();
        let told = if Instant::now() >= self.next_reaction {
            self.next_reaction = Instant::now() + GREEDY_REACTIONS_APART;
            self.lobby.clients()
        } else {
            Vec::from_iter(self.lobby.client(from.id))
        };
        for client in told.iter().filter(|it| it.is_in_lobby() && show.is_followed_by(it)) {
            client.notify(Notice::Reaction { from: from.clone(), reaction });
        }
    }
}

/// Nothing, until the game is over.
fn ending_of(saved: &SavedGreedy) -> Option<(Arc<Lesson>, Arc<GreedyProof>)> {
    saved.game.proof().map(|proof| (Arc::new(saved.lesson()), Arc::new(proof)))
}

/// A screen has room for only a few leaders, so a player is listed first among those they tie with.
fn put_before_equals(leaders: &mut [Leader], player: Player, place: u16) {
    let Some(first) = leaders.iter().position(|it| it.place == place) else { return };
    match leaders.iter().position(|it| it.player.id == player.id) {
        Some(own) => leaders.swap(first, own),
        None => (leaders[first].player, leaders[first].earlier_place) = (player, None),
    }
}
