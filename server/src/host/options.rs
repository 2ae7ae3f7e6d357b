//! The flags that say how a room is hosted.

use std::net::IpAddr;
use std::time::Duration;

use clap::{Args, Command, FromArgMatches};
use parlor_protocol::{ClassName, Text, Token};
use serde::{Deserialize, Serialize};

use super::data::classes::Class;
use super::data::folder::DataFolder;
use super::failure::HostError;
use super::hosted::{Home, Hosted};
use super::{addresses, ssh};
use crate::config::Config;
use crate::config::web::{WebConfig, WebUrl};
use crate::net::listener::{Bind, listen};
use crate::net::tls::generate_key;
use crate::storage::{self, Store};

/// How to host. They are global, so that they also work after a command.
#[derive(Clone, Debug, Args, Serialize, Deserialize)]
pub struct HostOptions {
    /// Where to listen; port 0 takes a free one [default: every interface, port 21021]
    #[arg(long, global = true, value_name = "ADDRESS:PORT")]
    pub bind: Option<Bind>,
    /// A class, with names, bans and results of its own; a new name makes a new one
    #[arg(long, global = true, value_name = "NAME", conflicts_with = "in_memory")]
    pub class: Option<ClassName>,
    /// The room's name, by which classmates find it [default: the class's, or Parlor]
    #[arg(long, global = true, value_name = "NAME", value_parser = room_name)]
    pub room: Option<Text>,
    /// Do not announce the room on the network
    #[arg(long, global = true)]
    pub no_announce: bool,
    /// Store nothing: names and games end with the server
    #[arg(long, global = true)]
    pub in_memory: bool,
    /// The time for each question, when two or more people play [default: 60, but 20 in a tournament and 8 at Greedy Pig]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    pub turn_seconds: Option<u32>,
    /// Messages a second from one connection; 0 lifts this limit, and that on a player's share of the processor
    #[arg(long, global = true, value_name = "N", default_value_t = Config::default().max_rate)]
    pub max_rate: u32,
    /// The MiB that one player's games may store; 0 lifts the limit
    #[arg(long, global = true, value_name = "MIB", default_value_t = Config::default().player_quota_mib)]
    pub player_quota: u32,
    /// Serve no page for browsers
    #[arg(long, global = true, conflicts_with_all = ["web_url", "trusted_proxy"])]
    pub no_web: bool,
    /// Let no one join by ssh
    #[arg(long, global = true)]
    pub no_ssh: bool,
    /// The link to show, if browsers come by a DNS name or through a proxy
    #[arg(long, global = true, value_name = "URL")]
    pub web_url: Option<WebUrl>,
    /// Believe this proxy's X-Forwarded-For, so that limits apply to each of its clients
    #[arg(long, global = true, value_name = "ADDRESS")]
    pub trusted_proxy: Vec<IpAddr>,
}

/// As with no flag.
impl Default for HostOptions {
    fn default() -> Self {
        let flags = Self::augment_args(Command::new("")).get_matches_from([""]);
        Self::from_arg_matches(&flags).expect("no flag is required")
    }
}

impl HostOptions {
    /// Takes the port, opens what is stored in `data`, and announces the room.
    pub async fn open(self, data: &DataFolder, mut config: Config) -> Result<Hosted, HostError> {
        let listener = listen(self.bind.unwrap_or_default())?;
        let bound = listener.local_addr()?;
        let lan_address = addresses::reachable(bound).first().map(|&(address, _)| address);
        let home = self.home(data, &mut config).await?;
        config.room = self.room.unwrap_or(config.room);
        if let Some(time) = self.turn_seconds.map(|seconds| Duration::from_secs(seconds.into())) {
            (config.turn_time, config.tournament_time, config.greedy_time) =
                (Some(time), time, time);
        }
        config.accepts_ssh = !self.no_ssh;
        config.max_rate = self.max_rate;
        config.player_quota_mib = self.player_quota;
        config.web = (!self.no_web).then_some(WebConfig {
            url: self.web_url,
            lan_address,
            ssh_command: config.accepts_ssh.then(|| ssh::command_for(bound, lan_address)),
            trusted_proxies: self.trusted_proxy,
            host_page_key: Some(Token(rand::random())),
        });
        let key_for_ssh = match config.accepts_ssh {
            true => Some(key_for_ssh(data, &home).await?),
            false => None,
        };
        Hosted::open(listener, home, config, !self.no_announce, key_for_ssh).await
    }

    /// Opens the room's storage, and tells `config` of any class.
    async fn home(&self, data: &DataFolder, config: &mut Config) -> Result<Home, HostError> {
        let key_folder = Some(data.server());
        Ok(match self.class.clone() {
            Some(typed) => {
                let is_new = Class::find(data, &typed).is_none();
                let (Class { name, folder }, storage) = Class::open(data, typed).await?;
                (config.class, config.room) = (Some(name.id()), name.text().clone());
                Home { storage, folder: Some(folder), key_folder, class: Some((name, is_new)) }
            }
            None if self.in_memory => {
                Home { storage: storage::in_memory()?, folder: None, key_folder: None, class: None }
            }
            None => {
                let storage = storage::on_disk(&data.server())?;
                Home { storage, folder: Some(data.server()), key_folder, class: None }
            }
        })
    }
}

/// The room's private key. One in memory borrows any that is stored, since ssh refuses a host whose key has changed.
async fn key_for_ssh(data: &DataFolder, home: &Home) -> Result<Vec<u8>, HostError> {
    if home.folder.is_none()
        && let Ok(Some(stored)) = storage::private_key_in(&data.server())
    {
        return Ok(stored);
    }
    Ok(Store::new(home.storage.clone()).private_key(generate_key()?).await?)
}

/// It has to fit in an announcement, and in a column of the list of rooms.
fn room_name(typed: &str) -> Result<Text, &'static str> {
    let name = Text::lossy(typed.trim());
    let fits = (1..=ClassName::MAX_CHARS).contains(&name.as_str().chars().count());
    fits.then_some(name).ok_or("a room's name has 1 to 40 characters")
}
