//! One task owns each table. This is how everything else reaches it.

use std::time::Duration;

use parlor_protocol::{Move, Notice, Player, PlayerId, Refusal, Table, TableCode, TableId};
use parlor_rules::RoomTime;
use tokio::sync::{mpsc, oneshot};

use super::client_handle::ClientHandle;

/// The way to a table's task. Clones reach the same one.
///
/// The channel has no bound of its own. A connection waits for each reply before it reads its
/// next request, so it never has more here than one command and a [`Command::Detach`].
#[derive(Clone, Debug)]
pub(crate) struct TableHandle {
    id: TableId,
    code: TableCode,
    sender: mpsc::UnboundedSender<Message>,
}

/// The task's end of the channel.
pub(crate) type Inbox = mpsc::UnboundedReceiver<Message>;

/// What a table's task receives. Large ones are boxed, since a channel takes memory for 32.
#[derive(Debug)]
pub(crate) enum Message {
    Command(Box<(ClientHandle, Command, Responder)>),
    Control(Box<(Control, Responder)>),
    /// Asks for a copy of the table as it stands.
    Inspect(oneshot::Sender<Box<Table>>),
    /// Asks who plays, queues or watches there.
    Company(oneshot::Sender<Vec<PlayerId>>),
    /// Asks whom the table is waiting for, and until when.
    Absentees(oneshot::Sender<Vec<(PlayerId, RoomTime)>>),
    /// Asks what the host needs to know.
    Survey(oneshot::Sender<Box<Survey>>),
    /// The room's clock has been stopped or restarted, or the server has slept.
    Wake,
    Stop,
}

/// Where the table says whether it did what was asked.
pub(crate) type Responder = oneshot::Sender<Result<(), Refusal>>;

/// What a client can ask of a table.
#[derive(Debug)]
pub(crate) enum Command {
    /// Take a seat or a place in the queue, or go back to one's own.
    Join,
    /// Go back to one's seat, if one still has it.
    Return,
    /// Stop being sent the table's updates, and keep any seat.
    Detach,
    Move(Move),
    Leave,
    /// Leave, unless that would cost something.
    LeaveIfIdle,
    /// Leave, and have a game against the computer count for nothing.
    LeaveForTournament,
    Start,
    Rebuy,
    Here,
    Watch,
    /// Pass a line of chat or a reaction to everyone at the table.
    Say(Notice),
    /// Say no to an invitation to this table.
    Decline,
    Remove(PlayerId),
    /// As the opener, send an invitation, and leave.
    Invite(Invitation),
    /// The same, as anyone for whom leaving costs nothing.
    Regroup(Invitation),
}

/// The table sends it, so that it arrives before any word that the table has closed.
#[derive(Clone, Debug)]
pub(crate) struct Invitation {
    pub(crate) notice: Notice,
    pub(crate) guests: Vec<ClientHandle>,
}

impl Invitation {
    pub(crate) fn send(&self) {
        self.guests.iter().for_each(|guest| guest.notify(self.notice.clone()));
    }
}

/// What the room itself does to a table, for the host or a tournament. The table checks no rights.
#[derive(Debug)]
pub(crate) enum Control {
    Close,
    /// Ends a game of Pig as it stands.
    CallTime,
    Eject(PlayerId),
    Rename(Player),
    /// Erases a player's names from all that the table remembers, and so from its later saves.
    Anonymise(PlayerId),
}

/// A table as its host sees it.
#[derive(Debug)]
pub(crate) struct Survey {
    pub(crate) table: Table,
    /// Those who are connected, and play, queue or watch there.
    pub(crate) company: Vec<PlayerId>,
    /// How long ago anything last happened.
    pub(crate) quiet_for: Duration,
}

impl TableHandle {
    pub(crate) fn new(id: TableId, code: TableCode) -> (Self, Inbox) {
        let (sender, inbox) = mpsc::unbounded_channel();
        (Self { id, code, sender }, inbox)
    }

    /// A handle that answers as any does whose table has closed.
    pub(crate) fn closed(id: TableId, code: TableCode) -> Self {
        let (handle, _dropped_inbox) = Self::new(id, code);
        handle
    }

    pub(crate) fn id(&self) -> TableId {
        self.id
    }

    pub(crate) fn code(&self) -> TableCode {
        self.code
    }

    /// Sends a command at once. The future gives the answer, and can be dropped if none is wanted.
    pub(crate) fn execute(
        &self,
        client: &ClientHandle,
        command: Command,
    ) -> impl Future<Output = Result<(), Refusal>> + use<> {
        let (responder, response) = oneshot::channel();
        // A move may have counted before its table closed, and its repeat must not say otherwise.
        let (code, is_move) = (self.code, matches!(command, Command::Move(_)));
        let closed = move || if is_move { Refusal::Stale } else { Refusal::NoSuchTable { code } };
        self.send(Message::Command(Box::new((client.clone(), command, responder))));
        async move { response.await.unwrap_or_else(|_| Err(closed())) }
    }

    /// Sends [`Command::Detach`], which needs no answer.
    pub(crate) fn detach(&self, client: &ClientHandle) {
        drop(self.execute(client, Command::Detach));
    }

    pub(crate) async fn control(&self, control: Control) -> Result<(), Refusal> {
        self.ask(|responder| Message::Control(Box::new((control, responder)))).await?
    }

    /// The same, but a table that has just closed by itself needs nothing more.
    pub(crate) async fn control_if_open(&self, control: Control) -> Result<(), Refusal> {
        match self.control(control).await {
            Err(Refusal::NoSuchTable { .. }) => Ok(()),
            answer => answer,
        }
    }

    /// A copy of the table as it stands.
    pub(crate) async fn inspect(&self) -> Result<Box<Table>, Refusal> {
        self.ask(Message::Inspect).await
    }

    /// Everyone who plays, queues or watches there. A table that has closed has no one.
    pub(crate) async fn company(&self) -> Vec<PlayerId> {
        self.ask(Message::Company).await.unwrap_or_default()
    }

    /// Those who are offline or slow to answer, each with the moment at which the table goes on.
    pub(crate) async fn absentees(&self) -> Vec<(PlayerId, RoomTime)> {
        self.ask(Message::Absentees).await.unwrap_or_default()
    }

    /// Nothing, if the table has closed.
    pub(crate) async fn survey(&self) -> Option<Survey> {
        self.ask(Message::Survey).await.ok().map(|survey| *survey)
    }

    pub(crate) fn wake(&self) {
        self.send(Message::Wake);
    }

    /// Ends the table's task once it has finished what it was asked. The table stays stored.
    pub(crate) fn stop(&self) {
        self.send(Message::Stop);
    }

    async fn ask<T>(
        &self,
        question: impl FnOnce(oneshot::Sender<T>) -> Message,
    ) -> Result<T, Refusal> {
        let (responder, response) = oneshot::channel();
        self.send(question(responder));
        response.await.map_err(|_| Refusal::NoSuchTable { code: self.code })
    }

    fn send(&self, message: Message) {
        // If the table has closed, the message is dropped with its responder, which tells the caller.
        let _ = self.sender.send(message);
    }
}
