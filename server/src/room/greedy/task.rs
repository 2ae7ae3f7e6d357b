//! The task that owns the game. Events are saved, then applied, then announced.

use std::sync::Arc;
use std::time::Duration;

use parlor_protocol::{GreedyOrder, GreedyRequest, Player, PlayerId, Reaction, Refusal, UnixTime};
use parlor_rules::greedy::{Event, Game, MOST_PLAYERS};
use tokio::sync::{mpsc, oneshot, watch};
use tokio::time::{Instant, sleep_until};

use super::audience::{Audience, Scene, Show};
use super::pace::Pace;
use crate::limits::PODIUM_ON_SHOW_FOR;
use crate::room::lobby::client_handle::ClientHandle;
use crate::room::tables::TableContext;
use crate::storage::records::greedy::SavedGreedy;

const RETRY_AFTER: Duration = Duration::from_secs(1);
/// A game that began this many seconds ago was another lesson's.
const ABANDONED_AFTER: UnixTime = 12 * 60 * 60;
/// After a restart, the end of a game that began within this many seconds is shown again.
const RECENT: UnixTime = 60 * 60;

pub(super) type Reply<T> = oneshot::Sender<Result<T, Refusal>>;

pub(super) enum Command {
    Play(Play),
    Order(GreedyOrder, Option<Player>, Reply<String>),
    Arrived(ClientHandle),
    Exited(PlayerId),
    Rename(Player),
    React(Player, Reaction),
    ClockChanged,
}

pub(super) struct Play {
    pub(super) player: Player,
    pub(super) request: GreedyRequest,
    pub(super) reply: Reply<()>,
}

pub(super) struct Task {
    pub(super) context: TableContext,
    /// A game that is under way, or the end of one.
    pub(super) show: Option<Show>,
    /// When the end of a game leaves the board.
    pub(super) shown_until: Instant,
    pub(super) pace: Pace,
    pub(super) audience: Audience,
}

/// The game as it will be once these events have been saved.
pub(super) struct Draft {
    pub(super) game: Game,
    events: Vec<Event>,
}

impl Draft {
    pub(super) fn add(&mut self, event: Event) {
        self.game.apply(event);
        self.events.push(event);
    }
}

impl Task {
    pub(super) fn new(
        saved: Option<SavedGreedy>,
        question_time: Duration,
        context: TableContext,
        board: watch::Sender<Option<Arc<Scene>>>,
    ) -> Self {
        let TableContext { lobby, clock, .. } = &context;
        let is_recent = |game: &Game| clock.date() < game.setup.started_at + RECENT;
        let show = saved.filter(|it| !it.game.is_over() || is_recent(&it.game)).map(Show::new);
        let pace = Pace::new(lobby.clone(), clock.clone(), question_time);
        let mut audience = Audience::new(lobby.clone(), board);
        audience.show_on_the_board(show.as_ref(), &pace);
        Self { context, show, shown_until: Instant::now() + PODIUM_ON_SHOW_FOR, pace, audience }
    }

    pub(super) async fn run(mut self, mut inbox: mpsc::UnboundedReceiver<Command>) {
        let mut commands = Vec::new();
        loop {
            let alarm = match self.go_on().await {
                Ok(()) => self.tend_the_board(),
                Err(_) => Some(Instant::now() + RETRY_AFTER),
            };
            tokio::select! {
                biased;
                count = inbox.recv_many(&mut commands, MOST_PLAYERS) => if count == 0 { return },
                () = sleep_until(alarm.unwrap_or_else(Instant::now)), if alarm.is_some() => {}
            }
            // If this fails, it is tried again as the game goes on.
            let _ = self.end_if_abandoned().await;
            let mut plays = Vec::new();
            for command in commands.drain(..) {
                match command {
                    Command::Play(play) => plays.push(play),
                    Command::Order(order, host, reply) => {
                        let _ = reply.send(self.carry_out(order, host).await);
                    }
                    news => self.take_in(news),
                }
            }
            self.play(plays).await;
        }
    }

    fn take_in(&mut self, news: Command) {
        let Some(show) = &mut self.show else { return };
        match news {
            Command::Arrived(client) => {
                self.pace.hear_from(client.id());
                if !show.saved.game.is_over() || show.saved.game.part(client.id()).is_some() {
                    show.tell(&client, &self.pace);
                }
            }
            Command::Exited(player) => self.pace.note_an_exit(player),
            Command::Rename(Player { id, name }) => {
                show.saved.names.entry(id).and_modify(|known| *known = name);
                self.announce();
            }
            Command::React(from, reaction) => self.audience.react(show, from, reaction),
            Command::ClockChanged if !show.saved.game.is_over() => {
                self.pace.start_afresh();
                self.announce();
            }
            _ => {}
        }
    }

    /// All the requests that have come together share one save.
    async fn play(&mut self, plays: Vec<Play>) {
        if plays.is_empty() {
            return;
        }
        let Ok(mut draft) = self.draft() else {
            return plays.into_iter().for_each(|it| _ = it.reply.send(with_no_game(it.request)));
        };
        let mut decide = |&Play { ref player, request, .. }: &Play| {
            if self.context.clock.is_stopped() && matches!(request, GreedyRequest::Choose { .. }) {
                return Err(Refusal::Paused);
            }
            draft.game.decide(player.id, request)?.into_iter().for_each(|event| draft.add(event));
            Ok(())
        };
        let verdicts = Vec::from_iter(plays.iter().map(&mut decide));
        let saved = self.save(draft).await;
        self.audience.refresh_the_board_soon();
        for (Play { player, reply, .. }, verdict) in plays.into_iter().zip(verdicts) {
            let outcome = verdict.and(saved.clone());
            self.pace.hear_from(player.id);
            let has_them = |show: &&mut Show| show.saved.game.part(player.id).is_some();
            if let Some(show) = self.show.as_mut().filter(has_them) {
                show.saved.names.entry(player.id).or_insert(player.name);
                self.audience.tell_one(player.id, show, &self.pace);
            }
            let _ = reply.send(outcome);
        }
    }

    /// Takes every step whose time has come.
    async fn go_on(&mut self) -> Result<(), Refusal> {
        while let Some(Show { saved: SavedGreedy { game, .. }, .. }) = &self.show {
            let has_a_new_clock = self.pace.set_the_clock(game);
            if self.pace.is_time_to_go_on(game) {
                self.take_a_step().await?;
                continue;
            }
            if has_a_new_clock {
                self.announce();
            }
            break;
        }
        Ok(())
    }

    pub(super) async fn take_a_step(&mut self) -> Result<(), Refusal> {
        let mut draft = self.draft()?;
        let before = draft.game.clone();
        draft.add(before.next().ok_or(Refusal::NoGreedy)?);
        self.save(draft).await?;
        self.pace.move_on(&before);
        self.shown_until = Instant::now() + PODIUM_ON_SHOW_FOR;
        self.announce();
        Ok(())
    }

    /// Its last round is played out at once, so that today's class is not drawn into it.
    async fn end_if_abandoned(&mut self) -> Result<(), Refusal> {
        let is_old =
            |game: &Game| self.context.clock.date() > game.setup.started_at + ABANDONED_AFTER;
        if self.under_way().is_ok_and(is_old) {
            let mut draft = self.draft()?;
            draft.add(Event::CutShort);
            while let Some(event) = draft.game.next() {
                draft.add(event);
            }
            self.save(draft).await?;
            self.announce();
            self.shown_until = Instant::now();
            self.tend_the_board();
        }
        Ok(())
    }

    pub(super) fn under_way(&self) -> Result<&Game, Refusal> {
        let game = self.show.as_ref().map(|show| &show.saved.game);
        game.filter(|game| !game.is_over()).ok_or(Refusal::NoGreedy)
    }

    pub(super) fn draft(&self) -> Result<Draft, Refusal> {
        Ok(Draft { game: self.under_way()?.clone(), events: Vec::new() })
    }

    pub(super) async fn save(&mut self, Draft { game, events }: Draft) -> Result<(), Refusal> {
        let Some(Show { saved, .. }) = self.show.as_mut().filter(|_| !events.is_empty()) else {
            return Ok(());
        };
        let saving =
            self.context.store.save_greedy_step(game.number, saved.events.len(), events.clone());
        // No one is to lose a question to the disk.
        saving.await.inspect_err(|_| self.pace.start_afresh())?;
        saved.game = game;
        saved.events.extend(events);
        Ok(())
    }

    /// Tells everyone how the game now stands.
    pub(super) fn announce(&mut self) {
        if let Some(show) = &mut self.show {
            show.refresh();
            self.pace.set_the_clock(&show.saved.game);
            self.audience.tell_everyone(show, &self.pace);
        }
    }

    /// Brings the board up to date if that is due, and says when there is next something to do.
    fn tend_the_board(&mut self) -> Option<Instant> {
        let (now, is_over) = (Instant::now(), self.under_way().is_err());
        let is_taken_down = self.show.take_if(|_| is_over && now >= self.shown_until).is_some();
        if is_taken_down || self.audience.board_due.is_some_and(|due| due <= now) {
            self.audience.show_on_the_board(self.show.as_ref(), &self.pace);
        }
        let next = if is_over { Some(self.shown_until) } else { self.pace.alarm() };
        next.filter(|_| self.show.is_some()).into_iter().chain(self.audience.board_due).min()
    }
}

fn with_no_game(request: GreedyRequest) -> Result<(), Refusal> {
    if request == GreedyRequest::Leave { Ok(()) } else { Err(Refusal::NoGreedy) }
}
