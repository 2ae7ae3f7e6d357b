use std::sync::Arc;
use std::time::Duration;

use parlor_protocol::{GreedyOrder, GreedyRequest, Player, PlayerId, Reaction, Refusal};
use tokio::sync::{mpsc, oneshot, watch};

use super::audience::Scene;
use super::task::{Command, Play, Reply, Task};
use crate::room::lobby::client_handle::ClientHandle;
use crate::room::tables::TableContext;
use crate::storage::records::greedy::SavedGreedy;

/// The way to the game's task. Clones reach the same one.
#[derive(Clone)]
pub(crate) struct Greedy {
    /// A connection has one request in flight, which bounds this.
    inbox: mpsc::UnboundedSender<Command>,
    scenes: watch::Receiver<Option<Arc<Scene>>>,
}

impl Greedy {
    /// Starts the task, with the latest game back where it was saved.
    pub(crate) fn start(
        saved: Option<SavedGreedy>,
        question_time: Duration,
        context: &TableContext,
    ) -> Self {
        let ((inbox, commands), (board, scenes)) =
            (mpsc::unbounded_channel(), watch::channel(None));
        let task = Task::new(saved, question_time, context.clone(), board);
        context.shutdown.spawn_until_begun(task.run(commands));
        Self { inbox, scenes }
    }

    /// What the board shows: a game that is under way, or the end of one.
    pub(crate) fn scenes(&self) -> watch::Receiver<Option<Arc<Scene>>> {
        self.scenes.clone()
    }

    pub(crate) fn scene(&self) -> Option<Arc<Scene>> {
        self.scenes.borrow().clone()
    }

    pub(crate) fn is_under_way(&self) -> bool {
        self.scene().is_some_and(|scene| scene.lesson.is_none())
    }

    pub(crate) fn is_playing(&self, player: PlayerId) -> bool {
        self.scene().is_some_and(|scene| scene.is_played_by(player))
    }

    pub(crate) async fn play(&self, player: Player, request: GreedyRequest) -> Result<(), Refusal> {
        self.ask(|reply| Command::Play(Play { player, request, reply })).await
    }

    /// Gives the report that the host is shown. `host` is who they are, if they are in the room.
    pub(crate) async fn order(
        &self,
        order: GreedyOrder,
        host: Option<Player>,
    ) -> Result<String, Refusal> {
        self.ask(|reply| Command::Order(order, host, reply)).await
    }

    pub(crate) fn greet(&self, client: &ClientHandle) {
        self.tell(Command::Arrived(client.clone()));
    }

    /// A connection has ended, and the game may have been waiting for it.
    pub(crate) fn note_an_exit(&self, player: PlayerId) {
        self.tell(Command::Exited(player));
    }

    /// The room's clock has been stopped or restarted, or the server has slept.
    pub(crate) fn reset_timers(&self) {
        self.tell(Command::ClockChanged);
    }

    /// Takes in a new name, which storage has already.
    pub(crate) fn rename(&self, player: Player) {
        self.tell(Command::Rename(player));
    }

    pub(crate) fn react(&self, from: Player, reaction: Reaction) {
        self.tell(Command::React(from, reaction));
    }

    /// The task ends only when the server stops.
    fn tell(&self, command: Command) {
        let _ = self.inbox.send(command);
    }

    async fn ask<T>(&self, command: impl FnOnce(Reply<T>) -> Command) -> Result<T, Refusal> {
        let (reply, answer) = oneshot::channel();
        self.tell(command(reply));
        // A client that is told this asks again, and by then has been told that the server stops.
        answer.await.unwrap_or(Err(Refusal::SlowDown { seconds: 1 }))
    }
}
