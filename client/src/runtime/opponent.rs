//! A bot that takes the other seat at the first table that is opened on a solo server.

use std::sync::Arc;

use parlor_core::link::{Dial, Link};
use parlor_core::{Destination, Effect, Input, Model, RoomCommand, Runtime, ServerInfo, Startup};
use parlor_protocol::{TableCode, Token};
use tokio::sync::mpsc;
use tokio_util::task::AbortOnDropHandle;

use super::bot_driver::BotDriver;

/// Dropping it takes the bot away.
pub(super) struct Opponent {
    tables: mpsc::UnboundedSender<TableCode>,
    _task: AbortOnDropHandle<()>,
}

/// It has one link to the server, and stores nothing.
struct OpponentRuntime {
    server: Arc<dyn Dial>,
    link: Option<Link>,
    sender: mpsc::UnboundedSender<Input>,
    inputs: mpsc::UnboundedReceiver<Input>,
}

impl Opponent {
    pub(super) fn start(mut driver: BotDriver, server: Arc<dyn Dial>) -> Self {
        let (tables, mut calls) = mpsc::unbounded_channel();
        let task = tokio::spawn(async move {
            let Some(table) = calls.recv().await else { return };
            let command = Some(RoomCommand::Go(Destination::Join(table)));
            let startup = Startup { command, is_bot: true, ..Startup::default() };
            let (sender, inputs) = mpsc::unbounded_channel();
            let mut runtime = OpponentRuntime { server, link: None, sender, inputs };
            let mut model = Model::new(&startup, rand::make_rng());
            if let Err(cause) = driver.play(&mut model, &mut runtime, |_| Ok(())).await {
                tracing::error!(%cause, "the bot has stopped playing");
            }
        });
        Self { tables, _task: AbortOnDropHandle::new(task) }
    }

    pub(super) fn call_to(&self, table: TableCode) {
        let _ = self.tables.send(table);
    }
}

impl Runtime for OpponentRuntime {
    fn begin(&self) -> Input {
        Input::Connected(Ok(ServerInfo::default()))
    }

    fn carry_out(&mut self, effect: Effect) {
        match effect {
            Effect::SignIn(person, credentials) => {
                let entry = credentials.entry(Token(rand::random()), rand::random());
                let sender = self.sender.clone();
                let report = move |event| drop(sender.send(Input::Link(person, event)));
                self.link = Some(Link::start(Arc::clone(&self.server), entry, report));
            }
            Effect::Send(_, request) if let Some(link) = &self.link => link.send(request),
            _ => {}
        }
    }

    async fn next(&mut self) -> Input {
        self.inputs.recv().await.expect("it holds a sender itself")
    }
}
