//! One task owns each table. Everyone else reaches it through a [`TableHandle`].

mod audience;
mod clocks;
mod commands;
mod commit;
mod ledger;
mod parting;
mod tape;
mod task;

pub(crate) use ledger::Ledger;
use parlor_protocol::{Move, Notice, Player, PlayerId, Refusal, Table, TableCode};
pub(crate) use task::spawn;
use tokio::sync::{mpsc, oneshot};

use crate::connection::Guest;

/// The way to a table's task.
///
/// The channel has no bound of its own. A connection waits for each reply before it reads its
/// next request, so it never has more than one command here, and a goodbye.
#[derive(Clone, Debug)]
pub(crate) struct TableHandle {
    pub(crate) code: TableCode,
    commands: mpsc::UnboundedSender<Mail>,
}

pub(crate) type Inbox = mpsc::UnboundedReceiver<Mail>;

#[derive(Debug)]
pub(crate) enum Mail {
    /// Boxed, since a channel keeps room for 32.
    FromGuest(Box<Envelope>),
    /// Asks for a copy of the table as it stands.
    Look(oneshot::Sender<Box<Table>>),
    ServerStops,
}

/// What a guest can ask of a table.
#[derive(Debug)]
pub(crate) enum Command {
    /// Take a seat, or go back to one's own.
    Join,
    /// Go back to one's seat, if one still has it.
    Return,
    /// Stop listening, and keep any seat.
    Detach,
    Move(Move),
    Leave,
    /// Leave, unless that would cost something.
    LeaveIfIdle,
    Start,
    Rebuy,
    Here,
    Watch,
    Say(Notice),
    Remove(PlayerId),
    Invite(Notice),
    /// This and those below come from the host, who has been checked already.
    Close,
    Eject(PlayerId),
    Rename(Player),
}

#[derive(Debug)]
pub(crate) struct Envelope {
    from: Guest,
    command: Command,
    reply: oneshot::Sender<Result<(), Refusal>>,
}

impl TableHandle {
    pub(crate) fn new(code: TableCode) -> (Self, Inbox) {
        let (commands, inbox) = mpsc::unbounded_channel();
        (Self { code, commands }, inbox)
    }

    /// Sends a command at once. The future gives the answer, and can be dropped if none is wanted.
    pub(crate) fn ask(
        &self,
        from: &Guest,
        command: Command,
    ) -> impl Future<Output = Result<(), Refusal>> + use<> {
        let (reply, answer) = oneshot::channel();
        // A move may have counted before its table closed, and its repeat must not say otherwise.
        let (code, is_move) = (self.code, matches!(command, Command::Move(_)));
        let closed = move || if is_move { Refusal::Stale } else { Refusal::NoSuchTable { code } };
        // A table that has closed drops the reply, which the future below reports.
        let envelope = Envelope { from: from.clone(), command, reply };
        let _ = self.commands.send(Mail::FromGuest(Box::new(envelope)));
        async move { answer.await.unwrap_or_else(|_| Err(closed())) }
    }

    /// Sends a command that needs no answer.
    pub(crate) fn tell(&self, from: &Guest, command: Command) {
        drop(self.ask(from, command));
    }

    /// The table as it stands.
    pub(crate) async fn look(&self) -> Result<Box<Table>, Refusal> {
        let (copy, shown) = oneshot::channel();
        let _ = self.commands.send(Mail::Look(copy));
        shown.await.map_err(|_| Refusal::NoSuchTable { code: self.code })
    }

    /// Ends the table's task once it has finished what it was asked. The table stays stored.
    pub(crate) fn stop(&self) {
        let _ = self.commands.send(Mail::ServerStops);
    }

    pub(crate) fn is(&self, other: &Self) -> bool {
        self.commands.same_channel(&other.commands)
    }
}
