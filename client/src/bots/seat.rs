//! `parlor bot`: seats a bot on a server.

use clap::Args;
use parlor_protocol::Target;
use parlor_server::odds::Policy;

use super::player::{Player, marked};
use super::{Bot, Conditions};
use crate::Failure;
use crate::command::{Entering, Errand, NewTable, Privacy};
use crate::model::{Model, Plan};
use crate::options::Options;
use crate::world::World;

#[derive(Clone, Debug, Args)]
pub(crate) struct BotOptions {
    /// hold10, hold20, perfect, or a command such as 'python3 my_bot.py'
    pub(super) bot: Bot,
    #[command(flatten)]
    conditions: Conditions,
    /// Play at this table until it closes, in place of opening one after another
    #[arg(long, value_name = "CODE")]
    join: Option<String>,
    /// Sign up for the tournament, and play until it ends
    #[arg(long, conflicts_with = "join")]
    tournament: bool,
}

impl BotOptions {
    pub(crate) async fn run(self, mut options: Options) -> Result<(), Failure> {
        options.names = match options.names.as_slice() {
            [] => Vec::new(),
            [name] => vec![marked(name, "")?.to_string()],
            _ => return Err("A bot has one name. Give --name once.".into()),
        };
        let plan = Plan::for_a_bot(&options, self.errand())?;
        let mut world = World::new(options, false)?;
        // A program that misbehaves is found out before anyone sits down with it.
        let policy = tokio::select! {
            policy = self.consult(self.conditions.target) => policy?,
            _ = world.next() => return Ok(()),
        };
        let mut player = Player::new(self, policy);
        let played = player.play(&mut Model::new(plan, rand::make_rng()), &mut world).await;
        world.close().await;
        played
    }

    fn errand(&self) -> Errand {
        if self.tournament {
            return Errand::Tournament { step: Some(Entering::Join), csv: false };
        }
        let (target, privacy) = (Some(self.conditions.target), Privacy::default());
        let table = NewTable::Pig { target, computer: None, person: true, hints: false, privacy };
        self.join.clone().map_or(Errand::Open(table), |code| Errand::Join { code })
    }

    pub(super) async fn consult(&self, target: Target) -> Result<Policy, Failure> {
        let questions = Conditions { target, ..self.conditions }.questions()?;
        let policy = self.bot.policy(&questions, |_| {}).await;
        policy.map_err(|why| format!("{} cannot play. {why}", self.bot.name).into())
    }
}
