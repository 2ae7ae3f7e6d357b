//! When a game moves on, and whom it waits for.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use parlor_protocol::{GreedyPhase as Phase, PlayerId};
use parlor_rules::greedy::Game;
use parlor_rules::{RoomTime, whole_seconds};
use tokio::time::Instant;

use crate::room::lobby::directory::Lobby;
use crate::room::time::clock::RoomClock;

const TIME_OUTS_UNTIL_AWAY: u8 = 2;
const TIME_TO_START_CHOOSING: Duration = Duration::from_secs(5);
/// Until then, someone whose connection has ended is not taken to be offline.
const TIME_TO_RELOAD: Duration = Duration::from_secs(3);

pub(super) struct Pace {
    lobby: Arc<Lobby>,
    clock: Arc<RoomClock>,
    question_time: Duration,
    /// When the phase ends. It is nothing while the game waits for the host, or for anyone to be there.
    due: Option<RoomTime>,
    /// Those who stand may be on their way back, so the next question waits even for the offline.
    waits_for_all: bool,
    time_outs: BTreeMap<PlayerId, u8>,
    reloading_until: BTreeMap<PlayerId, Instant>,
    phase_began: Instant,
}

impl Pace {
    pub(super) fn new(lobby: Arc<Lobby>, clock: Arc<RoomClock>, question_time: Duration) -> Self {
        Self {
            lobby,
            clock,
            question_time,
            due: None,
            waits_for_all: true,
            time_outs: BTreeMap::new(),
            reloading_until: BTreeMap::new(),
            phase_began: Instant::now(),
        }
    }

    pub(super) fn start_a_game(&mut self) {
        (self.due, self.waits_for_all, self.time_outs) = (None, false, BTreeMap::new());
    }

    /// After a pause, a sleep or a fault, everyone has a whole question's time.
    pub(super) fn start_afresh(&mut self) {
        (self.due, self.waits_for_all) = (None, true);
    }

    /// Starts or stops the phase's clock as need be, and says whether it has done either.
    pub(super) fn set_the_clock(&mut self, game: &Game) -> bool {
        self.reloading_until.retain(|_, until| Instant::now() < *until);
        let is_attended = game.parts().any(|(id, it)| !it.has_left && self.is_present(id));
        let runs = (is_attended || game.is_cut_short) && !self.clock.is_stopped();
        let (was_set, wait) = (self.due.is_some(), self.wait(game).filter(|_| runs));
        self.due = wait.map(|wait| self.due.unwrap_or(self.clock.now() + wait));
        was_set != self.due.is_some()
    }

    pub(super) fn is_time_to_go_on(&self, game: &Game) -> bool {
        let may_be_back = |id| self.waits_for_all || self.reloading_until.contains_key(&id);
        let is_awaited = |id| !self.is_away(id) && (may_be_back(id) || self.is_present(id));
        let are_all_in = game.phase == Phase::Asking && !game.undecided().any(is_awaited);
        self.due.is_some_and(|due| are_all_in || self.clock.has_reached(due))
    }

    /// Whether a press now is likely the host's last one again. It would bank most of the class.
    pub(super) fn is_too_soon_to_close(&self, game: &Game) -> bool {
        let thinking = game.undecided().filter(|&id| self.is_present(id)).count();
        let chosen = game.parts().filter(|(_, it)| it.choice.is_some()).count();
        game.phase == Phase::Asking
            && thinking > chosen
            && self.phase_began.elapsed() < TIME_TO_START_CHOOSING
    }

    /// Notes that the phase in which `game` stands has ended.
    pub(super) fn move_on(&mut self, game: &Game) {
        self.phase_began = Instant::now();
        let has_run_out = self.due.take().is_some_and(|due| self.clock.has_reached(due));
        if game.phase == Phase::Asking {
            self.waits_for_all = false;
            for player in game.undecided().filter(|_| has_run_out) {
                let time_outs = self.time_outs.entry(player).or_default();
                *time_outs = time_outs.saturating_add(1);
            }
        }
    }

    pub(super) fn alarm(&self) -> Option<Instant> {
        let due = self.clock.instant_of(self.due?)?;
        Some(self.reloading_until.values().copied().fold(due, Instant::min))
    }

    pub(super) fn seconds_left(&self, game: &Game) -> Option<u32> {
        let due = self.due.filter(|_| game.phase == Phase::Asking)?;
        Some(whole_seconds(self.clock.allowing_for_stops(due) - self.clock.now()))
    }

    pub(super) fn hear_from(&mut self, player: PlayerId) {
        self.time_outs.remove(&player);
    }

    pub(super) fn note_an_exit(&mut self, player: PlayerId) {
        self.reloading_until.insert(player, Instant::now() + TIME_TO_RELOAD);
    }

    pub(super) fn is_away(&self, player: PlayerId) -> bool {
        self.time_outs.get(&player).is_some_and(|&count| count >= TIME_OUTS_UNTIL_AWAY)
    }

    fn is_present(&self, player: PlayerId) -> bool {
        !self.is_away(player) && self.lobby.client(player).is_some()
    }

    /// How long the phase lasts, if it ends by itself. The short ones give a class time to react.
    fn wait(&self, game: &Game) -> Option<Duration> {
        Some(Duration::from_millis(match game.phase {
            Phase::Finished => return None,
            Phase::Gathering | Phase::Leaders if game.is_cut_short => 0,
            _ if waits_for_the_host(game) => return None,
            Phase::Asking => return Some(self.question_time),
            // The rules are on every screen, and are new to the room.
            Phase::Gathering if game.number == 1 => 6000,
            Phase::Gathering => 3000,
            Phase::Began | Phase::Revealed => 1200,
            Phase::Rerolling | Phase::RollingOn => 800,
            Phase::Over => 2500,
            Phase::Leaders => 4000,
        }))
    }
}

pub(super) fn waits_for_the_host(game: &Game) -> bool {
    game.is_paced && matches!(game.phase, Phase::Gathering | Phase::Asking | Phase::Leaders)
}
