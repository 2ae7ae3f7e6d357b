//! One run: play under faults, recover, compare every view, and play to the end.

use std::time::Duration;

use parlor_core::link::LinkEvent;
use parlor_server::storage::Call;
use parlor_server::{Server, StartError};
use rand::RngExt;
use tokio::io::DuplexStream;
use tokio::runtime;
use tokio::sync::mpsc;
use tokio::time::{Instant, advance, sleep_until};

use crate::context::{Context, Fault};
use crate::disk::{Crash, Disk};
use crate::host::{Host, TURN_TIME};
use crate::network::Network;
use crate::oracle::Oracle;
use crate::player::Player;
use crate::teacher::{Plan, TEACHER, Teacher};
use crate::trace::{Detail, Trace};
use crate::workload::Phase;
use crate::{merges, tournament, wall_clock};

/// A half-open link takes 15 seconds to notice, and may be met just as the faults stop.
const TIME_TO_RECOVER: Duration = Duration::from_secs(30);
/// With no one standing, the die may still roll on for a long while.
const TIME_FOR_GREEDY_PIG: Duration = Duration::from_secs(180);
/// A minute to show up for it, and ample time to play it.
const TIME_FOR_A_ROUND: Duration = Duration::from_secs(300);
const MOMENT: Duration = Duration::from_millis(250);

/// Runs one seed, and panics if the server or the link breaks a promise.
pub(crate) fn run(seed: u64, detail: Detail) -> Trace {
    let runtime = runtime::Builder::new_current_thread().enable_time().start_paused(true).build();
    runtime.expect("a runtime starts").block_on(async {
        let mut simulator = Simulator::new(Context::new(seed, detail));
        // A few runs are long enough for an absent player to lose the seat.
        let usual = if simulator.teacher.plan == Plan::Tournaments { 150 } else { 60 };
        let seconds = if simulator.context.one_in(30) { 400 } else { usual };
        simulator.run_for(Duration::from_secs(seconds), Phase::Playing).await;
        simulator.recover().await;
        simulator.compare_views().await;
        simulator.finish().await;
        simulator.context.trace
    })
}

/// All that surrounds the server and the links. Every choice and check is made in this one task.
struct Simulator {
    context: Context,
    host: Host,
    disk: Disk,
    network: Network,
    players: Vec<Player>,
    teacher: Teacher,
    oracle: Oracle,
    sender: Sender,
    inbox: mpsc::UnboundedReceiver<Message>,
}

/// What the server and the links report to the simulator.
pub(crate) enum Message {
    Started(Result<Server, StartError>),
    Called { generation: u32, call: Call },
    Dialled { player: usize, stream: DuplexStream },
    LinkReported { player: usize, event: LinkEvent },
}

#[derive(Clone)]
pub(crate) struct Sender(mpsc::UnboundedSender<Message>);

impl Sender {
    pub(crate) fn send(&self, message: Message) {
        // Once the run is over, no one is listening.
        let _ = self.0.send(message);
    }
}

impl Simulator {
    fn new(mut context: Context) -> Self {
        let (sender, inbox) = mpsc::unbounded_channel();
        let disk = Disk::new();
        Self {
            players: (0..context.pick(&[2, 3, 4, 6]))
                .map(|index| Player::new(index, &mut context))
                .collect(),
            oracle: Oracle::new(disk.database.connection()),
            teacher: Teacher::new(&mut context),
            host: Host::new(),
            network: Network::default(),
            sender: Sender(sender),
            context,
            disk,
            inbox,
        }
    }

    async fn recover(&mut self) {
        self.context.stop_faults();
        self.network.remove_delays();
        self.wake_players();
        (self.teacher.due, self.teacher.plan) = (Instant::now(), Plan::WindUp);
        self.run_for(TIME_TO_RECOVER, Phase::Playing).await;
        let is_over = |it: &Self| tournament::are_all_over(it.disk.database.connection());
        self.run_until(TIME_FOR_A_ROUND, Phase::Playing, is_over).await;
        assert!(is_over(self), "the tournament does not finish");
    }

    async fn compare_views(&mut self) {
        let behind = |simulator: &Self| {
            simulator.players.iter().position(|it| !it.is_up_to_date(&simulator.oracle))
        };
        // A turn clock may run out just as the views are compared, so they get more than one look.
        self.run_until(TURN_TIME / 10, Phase::Idle, |simulator| behind(simulator).is_none()).await;
        assert_eq!(behind(self), None, "this player's view is not the server's");
    }

    async fn finish(&mut self) {
        // With less than a turn's time, the clocks cannot finish a game that the players cannot.
        let all_closed = |simulator: &Self| simulator.oracle.open_tables().next().is_none();
        self.run_until(TURN_TIME - MOMENT, Phase::Finishing, all_closed).await;
        assert_eq!(self.oracle.open_tables().next(), None, "play does not finish");
        let is_at_rest = |simulator: &Self| simulator.oracle.greedy.is_at_rest();
        self.run_until(TIME_FOR_GREEDY_PIG, Phase::Finishing, is_at_rest).await;
        assert!(is_at_rest(self), "Greedy Pig does not finish");
        self.compare_views().await;
        let (sql, trace) = (self.disk.database.connection(), &mut self.context.trace);
        tournament::check_results(sql, &self.oracle, trace);
        merges::check_results(sql, &self.oracle, trace);
        wall_clock::check_that_every_result_counts_today(sql);
    }

    fn wake_players(&mut self) {
        self.players.iter_mut().for_each(|player| player.due = Instant::now());
    }

    async fn run_until(&mut self, limit: Duration, phase: Phase, done: impl Fn(&Self) -> bool) {
        let end = Instant::now() + limit;
        self.run_for(MOMENT, phase).await;
        while !done(self) && Instant::now() < end {
            self.run_for(MOMENT, phase).await;
        }
    }

    async fn run_for(&mut self, time: Duration, phase: Phase) {
        let mut end = Instant::now() + time;
        while Instant::now() < end || !self.inbox.is_empty() {
            end += self.disturb_time().await;
            // A move that was decided just before the pause may still be on its way to the disk.
            let is_quiet = self.disk.due.is_none() && self.inbox.is_empty();
            self.oracle.is_paused |= is_quiet && self.teacher.is_sure_of_a_pause();
            let dues = self.players.iter().map(|player| player.due).chain([self.teacher.due]);
            let next = dues.chain(self.disk.due).chain(self.host.due).fold(end, Instant::min);
            // The inbox goes first, so that what a client sees is judged before any later commit.
            tokio::select! {
                biased;
                Some(message) = self.inbox.recv() => self.on_message(message),
                () = sleep_until(next) => self.on_timer(next, phase),
            }
        }
    }

    /// Perhaps changes the date, or has the server sleep. Gives the time in which nothing ran.
    async fn disturb_time(&mut self) -> Duration {
        // With a save under way, a time-out from before the sleep could be taken for one after it.
        if self.disk.due.is_some() || !self.inbox.is_empty() {
            return Duration::ZERO;
        }
        if self.context.injects(Fault::JumpingClock) {
            wall_clock::jump(&mut self.context);
            // A server has only the date at its start to go by.
            if self.host.server.is_none() {
                wall_clock::put_right();
            }
        }
        if !self.context.injects(Fault::PausedServer) {
            return Duration::ZERO;
        }
        let sleep_time = Duration::from_secs(self.context.pick(&[3, 15, 65, 400, 200_000]));
        // Clients that stayed awake have given up on their connections.
        if self.context.one_in(2) {
            self.network.lose_server(&mut self.context);
        }
        self.oracle.allow_no_time_outs_for(sleep_time + TURN_TIME);
        advance(sleep_time).await;
        sleep_time
    }

    fn on_message(&mut self, message: Message) {
        let Self { context, host, disk, network, players, teacher, oracle, .. } = self;
        match message {
            Message::Started(Ok(server)) => host.server = Some(server),
            Message::Started(Err(error)) => {
                context.trace.note(format_args!("the server does not start: {error}"));
                host.crash(context);
            }
            Message::Called { generation, call } if generation == host.generation => {
                disk.queue(call, context)
            }
            Message::Called { call, .. } => disk.never_answer(call),
            Message::Dialled { player, stream } => {
                if let Some(server) = &host.server {
                    network.connect(player, stream, server, context);
                }
            }
            Message::LinkReported { player: TEACHER, event } => {
                teacher.on_link_event(event, context)
            }
            Message::LinkReported { player, event } => players[player].on_link_event(
                event,
                disk.database.connection(),
                oracle,
                &mut context.trace,
            ),
        }
    }

    /// Does one thing that is due.
    fn on_timer(&mut self, now: Instant, phase: Phase) {
        let Self { context, host, disk, network, players, teacher, oracle, sender, .. } = self;
        if host.due == Some(now) {
            host.start(sender.clone(), context);
        } else if disk.due == Some(now) {
            let outcome = disk.commit(context);
            oracle.catch_up(disk.database.connection(), host.generation, &mut context.trace);
            if let Err(Crash) = outcome {
                host.crash(context);
                network.lose_server(context);
            } else {
                // Between a commit and its announcement is the worst time to lose a link.
                let unlucky = context.rng.random_range(..players.len());
                network.inject_faults(unlucky, context);
            }
        } else if teacher.due == now {
            teacher.take_turn(sender, disk.database.connection(), oracle, context);
        } else if let Some(index) = players.iter().position(|player| player.due == now) {
            players[index].take_turn(phase, sender, oracle, context);
            network.inject_faults(index, context);
        }
    }
}
