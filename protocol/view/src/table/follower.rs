use parlor_protocol::{
    Ask, Departure, Event, Misfit, PlayerId, QueueEvent, Seat, Seats, Series, ServerMessage, Table,
};

use super::cause::Cause;
use super::ending::{Ending, Leaver};
use super::regroup;
use super::story::{self, LineKind, StoryLine};
use super::view::{Memory, TableView};
use crate::games::computer::friendly_title;
use crate::games::felt::Centre;
use crate::listing::short_title;
use crate::narrate::{Narrate, tell_series};
use crate::pacing::Cue;

/// Follows a table as it is played, and keeps what a view needs beyond the state.
#[derive(Clone, Debug)]
pub struct TableFollower {
    table: Table,
    memory: Memory,
}

/// More dice than a screen has room for.
const RECENT_EVENTS: usize = 16;
/// Enough for four people at one keyboard to each have a result and cash out.
const RESULT_LINES: usize = 16;
const TOURNAMENT: &str = "This is a tournament game.";
const REHEARSAL: &str =
    "This is a rehearsal: the draws come from a list, and it counts in no standings.";

impl TableFollower {
    /// Starts from a snapshot. No one is asked or connected until an update says so.
    pub fn new(table: Table) -> Self {
        let memory = Memory {
            title: table.settings.game.to_string().into(),
            friendly_title: friendly_title(table.settings.game).into(),
            short_title: short_title(table.settings.game).into(),
            series: table.round.is_none().then(Series::default),
            ..Memory::default()
        };
        Self { table, memory }
    }

    /// Takes in what the server says of the table apart from its events. Other messages are passed over.
    pub fn note(&mut self, message: &ServerMessage) {
        match *message {
            // This may have got further than the snapshot that the score is of.
            ServerMessage::Series { as_of, ref series } if as_of == self.table.last_event => {
                self.memory.series = Some(series.clone());
            }
            ServerMessage::OfflineInQueue(ref players) => {
                self.memory.offline_in_queue.clone_from(players);
            }
            ServerMessage::EarlierTarget(target) => self.memory.earlier_target = Some(target),
            _ => {}
        }
    }

    pub fn table(&self) -> &Table {
        &self.table
    }

    pub fn asks(&self) -> &[Ask] {
        &self.memory.asks
    }

    pub fn online(&self) -> Seats {
        self.memory.online
    }

    /// What `viewer` is told and offered as the table stands.
    pub fn view(&self, viewer: &[PlayerId]) -> TableView {
        TableView::of(&self.table, &self.memory, viewer)
    }

    /// How the table has ended for `viewer`, who is no longer at it.
    pub fn ending(&self, viewer: &[PlayerId]) -> Option<Ending> {
        let not_cleared = Seat::ALL.into_iter().filter_map(|seat| Leaver::at(&self.table, seat));
        let not_cleared = not_cleared.filter(|leaver| viewer.contains(&leaver.player.id));
        let leavers: Vec<Leaver> = self.memory.leavers.iter().cloned().chain(not_cleared).collect();
        let again = regroup::same_game(&self.table);
        let others = regroup::other_games(&self.table, self.memory.earlier_target);
        let together = again.into_iter().chain(others);
        let together = together.filter(|_| self.memory.had_company).collect();
        Ending::of(&self.table, &leavers, viewer.len() == 1, self.memory.cause.as_ref(), together)
    }

    /// What to tell `player` of a bet that they left behind, if it has since been settled.
    pub fn late_result(&self, player: PlayerId) -> Option<Vec<String>> {
        let leaver = self.memory.leavers.iter().find(|leaver| leaver.player.id == player)?;
        (!leaver.has_forfeited_a_match()).then(|| leaver.late_result(self.table.code))
    }

    /// The seats that `viewer` has not left.
    pub fn seats_of(&self, viewer: &[PlayerId]) -> Seats {
        viewer.iter().filter_map(|&player| self.table.seat_of(player)).collect()
    }

    /// Folds in the next event, and gives what `viewer` is told of it.
    pub fn apply(&mut self, event: &Event, viewer: &[PlayerId]) -> Result<Vec<StoryLine>, Misfit> {
        // A leaver's bet is still theirs until it is settled.
        let own = self.table.occupants.seats_where(|it| viewer.contains(&it.player.id));
        let mut lines = story::lines(&self.table, event, own);
        if let Some(series) = &mut self.memory.series
            && series.follow(&self.table, event)
        {
            // At Pig it follows the result, which is the event's first line. A match has several.
            let at = if self.table.game.pig().is_some() { lines.len().min(1) } else { lines.len() };
            let score = tell_series(series, &self.table, 2);
            lines.splice(at..at, score.map(|text| StoryLine::new(LineKind::Play, text)));
        }
        lines.iter_mut().for_each(|line| line.event = self.table.last_event.plus(1));
        self.memory.podium.follow(&self.table, event);
        self.memory.dealers.follow(&self.table, event);
        self.memory.moments.follow(&self.table, event);
        self.memory.cause = self.memory.cause.take().or(Cause::of(&self.table, event, viewer));
        self.memory.had_company = self.memory.has_had_company(&self.table, viewer);
        if self.is_part_of_result(event, own, viewer) {
            self.memory.result.extend(lines.iter().map(|line| line.text.clone()));
            keep_last(&mut self.memory.result, RESULT_LINES);
        }
        if let Some(seat) = seat_cleared_by(event).filter(|&seat| own.contains(seat)) {
            self.memory.leavers.extend(Leaver::at(&self.table, seat));
        }
        match *event {
            Event::SatDown { ref player, .. } => {
                self.memory.leavers.retain(|it| it.player.id != player.id);
                self.memory.cause.take_if(|_| viewer.contains(&player.id));
            }
            Event::Queue(QueueEvent::GaveWay { seat }) if own.contains(seat) => {
                self.memory.leavers.extend(Leaver::about_to_leave(&self.table, seat));
            }
            Event::Left { seat, why: Departure::Removed } if own.contains(seat) => {
                self.memory.is_removed = true;
            }
            Event::Queue(QueueEvent::Left { player, why: Departure::Removed }) => {
                self.memory.is_removed |= viewer.contains(&player);
            }
            // The others' next round can begin in the very step in which the viewer leaves.
            Event::RoundBegan { .. } if own.is_empty() => self.memory.recent.clear(),
            Event::RoundBegan { .. } => {
                (self.memory.recent, self.memory.result) = Default::default()
            }
            Event::Play(play) => {
                self.memory.recent.push(play);
                keep_last(&mut self.memory.recent, RECENT_EVENTS);
            }
            _ => {}
        }
        self.table.apply(event).map(|()| lines)
    }

    /// Takes the questions and connections from an update.
    pub fn set_present(&mut self, asks: impl IntoIterator<Item = Ask>, online: Seats) {
        self.memory.asks.clear();
        self.memory.asks.extend(asks);
        self.memory.online = online;
    }

    /// What to say if `online` are now the seats that are connected.
    pub fn tell_of_connections(&self, online: Seats) -> Vec<StoryLine> {
        let change = |seat| {
            let name = self.table.subject(seat);
            match (self.memory.online.contains(seat), online.contains(seat)) {
                (true, false) => Some(format!("{name} has lost the link. The seat is kept.")),
                (false, true) => Some(format!("{name} has reconnected.")),
                (true, true) | (false, false) => None,
            }
        };
        let changes = self.table.seated().iter().filter_map(change);
        changes.map(|text| StoryLine::new(LineKind::Notice, text)).collect()
    }

    /// What `viewer` is told on arriving, between the table's heading and the round so far.
    pub fn introduction(&self, viewer: &[PlayerId]) -> Vec<StoryLine> {
        let table = &self.table;
        let rehearsal = table.terms.rehearsal.then(|| StoryLine::new(LineKind::Notice, REHEARSAL));
        let tournament =
            table.is_in_a_tournament().then(|| StoryLine::new(LineKind::Notice, TOURNAMENT));
        let results = self.seats_of(viewer).iter().filter_map(|seat| table.tell_last_result(seat));
        // Before the first round, the story itself says who has sat down.
        let company = table.round.map(|_| {
            let names: Vec<&str> = table.seated().iter().map(|seat| table.name(seat)).collect();
            StoryLine::new(LineKind::Notice, format!("At the table: {}.", names.join(", ")))
        });
        let results = results.map(|text| StoryLine::new(LineKind::Play, text));
        let waiting: Vec<&str> = table.queue().iter().map(|player| player.name.as_str()).collect();
        let queue = (!waiting.is_empty()).then(|| format!("In the queue: {}.", waiting.join(", ")));
        let Centre { progress, standing, .. } = self.view(viewer).centre;
        let standing = [queue, progress, standing].into_iter().flatten();
        let standing = standing.map(|text| StoryLine::new(LineKind::Notice, text));
        rehearsal
            .into_iter()
            .chain(tournament)
            .chain(results)
            .chain(company)
            .chain(standing)
            .collect()
    }

    fn is_part_of_result(&self, event: &Event, own: Seats, viewer: &[PlayerId]) -> bool {
        match *event {
            Event::Play(play) if let Cue::CashOut(seat) = Cue::of(play) => own.contains(seat),
            Event::Play(play) => {
                self.table.game.outcomes(play).iter().any(|&(seat, _)| own.contains(seat))
            }
            Event::Queue(QueueEvent::Left { player, .. }) => viewer.contains(&player),
            // A game that needs every seat ends for all when one goes.
            Event::Left { seat, .. } => {
                own.contains(seat) || !(own.is_empty() || self.table.settings.game.starts_early())
            }
            Event::Closing { .. } => !own.is_empty(),
            // Someone who only watched is told why the table has gone.
            Event::Closed => self.memory.result.is_empty(),
            _ => false,
        }
    }
}

/// A game with money clears a leaver's place by cashing them out. Any other waits for the seat to go.
fn seat_cleared_by(event: &Event) -> Option<Seat> {
    match *event {
        Event::Play(play) if let Cue::CashOut(seat) = Cue::of(play) => Some(seat),
        Event::Vacated { seat } => Some(seat),
        _ => None,
    }
}

fn keep_last<T>(items: &mut Vec<T>, count: usize) {
    items.drain(..items.len().saturating_sub(count));
}
