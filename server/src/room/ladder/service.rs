//! Taking attempts one at a time, and telling how the ladder stands.

use std::sync::Arc;

use parlor_protocol::games::pig::USUAL_TARGET;
use parlor_protocol::{LadderOrder, LadderReport, PlayerId, Refusal, Target};
use parlor_rules::odds::{Arena, Policy};
use parlor_rules::whole_seconds;
use tokio::sync::{Mutex, Semaphore, oneshot};
use tokio::time::Instant;

use super::standings::Standings;
use crate::limits::{ANSWERS_IN_A_SLICE, ATTEMPTS, ATTEMPTS_IN_A_CHART, LADDER_PLACES};
use crate::meter::spawn_blocking;
use crate::room::shutdown::Shutdown;
use crate::room::tables::TableContext;
use crate::room::time::clock::RoomClock;
use crate::room::time::rate_limit::KeyedRateLimiter;
use crate::storage::Store;
use crate::storage::records::ladder::EntryFigures;

pub(super) const TARGET: Target = USUAL_TARGET;

pub(crate) struct Ladder {
    store: Store,
    clock: Arc<RoomClock>,
    shutdown: Shutdown,
    /// How often each player may submit. It is nothing if the host has lifted the limit.
    attempts: Option<parking_lot::Mutex<KeyedRateLimiter<PlayerId>>>,
    /// Bounds the attempts that wait for their turn.
    queue: Arc<Semaphore>,
    /// Attempts are ranked one at a time, so that each meets every entry before it, on one core.
    turn: Mutex<()>,
    /// A cache, which is emptied after any change.
    standings: Mutex<Option<Arc<Standings>>>,
}

impl Ladder {
    pub(crate) fn new(context: &TableContext, limits_work: bool) -> Self {
        Self {
            store: context.store.clone(),
            clock: context.clock.clone(),
            shutdown: context.shutdown.clone(),
            attempts: limits_work.then(|| KeyedRateLimiter::new(ATTEMPTS).into()),
            queue: Arc::new(Semaphore::new(LADDER_PLACES)),
            turn: Mutex::default(),
            standings: Mutex::default(),
        }
    }

    pub(crate) async fn standings(&self) -> Result<Arc<Standings>, Refusal> {
        let mut cache = self.standings.lock().await;
        match &*cache {
            Some(standings) => Ok(Arc::clone(standings)),
            None => Ok(Arc::clone(cache.insert(Standings::load(&self.store).await?.into()))),
        }
    }

    /// For when storage has changed, as it does when a player is renamed, merged or forgotten.
    pub(crate) async fn forget_standings(&self) {
        self.standings.lock().await.take();
    }

    pub(crate) async fn report_for(&self, player: PlayerId) -> Result<LadderReport, Refusal> {
        let attempts = self.store.attempts(player, ATTEMPTS_IN_A_CHART).await?;
        Ok(self.standings().await?.report_for(player, &attempts))
    }

    /// Gives what to tell the room.
    pub(crate) async fn order(&self, order: LadderOrder) -> Result<&'static str, Refusal> {
        Ok(match order {
            LadderOrder::Open => {
                self.store.close_the_ladder(false).await?;
                "The ladder is open."
            }
            LadderOrder::Close => {
                self.store.close_the_ladder(true).await?;
                "The ladder is closed, and takes no more bots."
            }
            LadderOrder::Reset => {
                self.store.reset_the_ladder().await?;
                "The ladder has started afresh, with no bots on it."
            }
        })
    }

    pub(super) async fn check_may_enter(&self, player: PlayerId) -> Result<(), Refusal> {
        check_has_room(&*self.standings().await?, player)?;
        self.check_rate(player)
    }

    fn check_rate(&self, player: PlayerId) -> Result<(), Refusal> {
        match self.attempts.as_ref().map(|it| it.lock().wait(&player, Instant::now())) {
            Some(wait) if !wait.is_zero() => {
                Err(Refusal::TooManyAttempts { seconds: whole_seconds(wait) })
            }
            _ => Ok(()),
        }
    }

    /// Queues an attempt. It is ranked and saved whether or not its author stays to hear of it.
    pub(super) fn enter(
        self: &Arc<Self>,
        player: PlayerId,
        policy: Policy,
    ) -> Result<oneshot::Receiver<Result<(), Refusal>>, Refusal> {
        self.check_rate(player)?;
        let place = Arc::clone(&self.queue).try_acquire_owned();
        let place = place.or(Err(Refusal::TooManyAttempts { seconds: 60 }))?;
        self.attempts.as_ref().inspect(|it| it.lock().spend(player, Instant::now()));
        let (ladder, (done, outcome)) = (Arc::clone(self), oneshot::channel());
        self.shutdown.spawn_until_begun(async move {
            let (_place, _turn) = (place, ladder.turn.lock().await);
            let ranked = ladder.rank(player, policy).await;
            ladder.forget_standings().await;
            let _ = done.send(ranked);
        });
        Ok(outcome)
    }

    /// Works out this bot's own pairings, and no others.
    async fn rank(&self, player: PlayerId, policy: Policy) -> Result<(), Refusal> {
        let standings = self.standings().await?;
        check_has_room(&standings, player)?;
        let earlier_rank = standings.place_of(player).map(|place| place.rank);
        let (answers, rivals) = (Arc::from(policy.bits()), self.rivals().await?);
        let measure = move || {
            let bot = Arena::new(TARGET)?.admit(policy);
            let chances = bot.against(rivals.iter().map(|(_, rival)| rival));
            let against = rivals.iter().map(|&(number, _)| number).zip(chances).collect();
            Ok::<_, Refusal>(EntryFigures { measures: bot.measures, against, earlier_rank })
        };
        let figures = spawn_blocking(measure).await.ok_or(Refusal::Fault)??;
        self.store.enter_the_ladder(player, self.clock.date(), figures, answers).await
    }

    /// They are read a few at a time, so that a move's save waits behind little of it.
    async fn rivals(&self) -> Result<Vec<(u32, Policy)>, Refusal> {
        let (mut rivals, mut after) = (Vec::new(), 0);
        loop {
            let slice = self.store.ladder_answers(after, ANSWERS_IN_A_SLICE).await?;
            let Some(&(last, _)) = slice.last() else { return Ok(rivals) };
            for (number, answers) in slice {
                rivals.extend(Policy::from_bits(TARGET, answers).map(|policy| (number, policy)));
            }
            after = last;
        }
    }
}

fn check_has_room(standings: &Standings, player: PlayerId) -> Result<(), Refusal> {
    let LadderReport { is_closed, places, .. } = &standings.report;
    match standings.place_of(player) {
        _ if *is_closed => Err(Refusal::LadderClosed),
        None if places.len() >= LADDER_PLACES => Err(Refusal::LadderFull),
        _ => Ok(()),
    }
}
