//! The flags that say how a room is hosted.

use std::net::IpAddr;
use std::path::PathBuf;
use std::time::Duration;

use parlor_protocol::Text;

use super::addresses;
use super::hosted::{HostError, Hosted};
use crate::net::{Bind, Config, WebConfig, WebUrl, listen};

/// How to host. They are global, so that they also work after a command.
#[derive(Clone, Debug, clap::Args)]
pub struct HostOptions {
    /// Where to listen; port 0 takes a free one [default: every interface, port 21021]
    #[arg(long, global = true, value_name = "ADDRESS:PORT")]
    pub bind: Option<Bind>,
    /// The room's name, by which classmates find it
    #[arg(long, global = true, value_name = "NAME", default_value = "Parlor", value_parser = room_name)]
    pub room: Text,
    /// Do not announce the room on the network
    #[arg(long, global = true)]
    pub no_announce: bool,
    /// Store nothing: names and games end with the server
    #[arg(long, global = true)]
    pub in_memory: bool,
    /// The time for each question, when two or more people share a table
    #[arg(long, global = true, value_name = "N", default_value_t = 60, value_parser = clap::value_parser!(u32).range(1..))]
    pub turn_seconds: u32,
    /// Messages a second from one connection; 0 lifts this limit, and that on a player's share of the processor
    #[arg(long, global = true, value_name = "N", default_value_t = Config::default().max_rate)]
    pub max_rate: u32,
    /// The MiB that one player's games may store; 0 lifts the limit
    #[arg(long, global = true, value_name = "MIB", default_value_t = Config::default().player_quota_mib)]
    pub player_quota: u32,
    /// Serve no page for browsers
    #[arg(long, global = true, conflicts_with_all = ["web_url", "trusted_proxy"])]
    pub no_web: bool,
    /// The link to show, if browsers come by a DNS name or through a proxy
    #[arg(long, global = true, value_name = "URL")]
    pub web_url: Option<WebUrl>,
    /// Believe this proxy's X-Forwarded-For, so that limits apply to each of its clients
    #[arg(long, global = true, value_name = "ADDRESS")]
    pub trusted_proxy: Vec<IpAddr>,
}

impl HostOptions {
    /// Takes the port, opens what is stored in `folder`, and announces the room.
    pub async fn open(self, folder: PathBuf, mut config: Config) -> Result<Hosted, HostError> {
        let listener = listen(self.bind.unwrap_or_default())?;
        let reachable = addresses::reachable(listener.local_addr()?);
        config.room = self.room;
        config.turn_time = Some(Duration::from_secs(self.turn_seconds.into()));
        config.max_rate = self.max_rate;
        config.player_quota_mib = self.player_quota;
        config.web = (!self.no_web).then_some(WebConfig {
            url: self.web_url,
            lan_address: reachable.first().map(|&(address, _)| address),
            trusted_proxies: self.trusted_proxy,
        });
        let folder = (!self.in_memory).then_some(folder);
        Hosted::open(listener, folder.as_deref(), config, !self.no_announce).await
    }
}

/// It has to fit in an announcement, and in a column of the list of rooms.
fn room_name(typed: &str) -> Result<Text, &'static str> {
    let name = Text::lossy(typed.trim());
    let fits = (1..=40).contains(&name.as_str().chars().count());
    fits.then_some(name).ok_or("a room's name has 1 to 40 characters")
}
