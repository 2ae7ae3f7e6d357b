//! Opening a room to the network, which `parlor-server` and `parlor host` do in the same way.

mod addresses;
mod announcement;
mod host_key;

use std::error::Error;
use std::net::{IpAddr, SocketAddr};
use std::path::PathBuf;
use std::time::Duration;

use announcement::Announcement;
pub use host_key::HostKey;
use parlor_protocol::{Text, Token};
use tokio::net::TcpListener;
use tracing::warn;

pub use crate::net::Qr;
use crate::{Bind, Config, Server, WebConfig, WebUrl, storage};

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
    /// Messages a second from one connection; 0 lifts the limit
    #[arg(long, global = true, value_name = "N", default_value_t = Config::default().max_rate)]
    pub max_rate: u32,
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

/// A room that has its port, and is ready to be run.
pub struct Hosted {
    pub address: SocketAddr,
    pub key: HostKey,
    /// What the host should know, and tell the others.
    pub banner: Vec<String>,
    /// Where a browser finds the room.
    pub link: Option<String>,
    server: Server,
    listener: TcpListener,
    announcement: Option<Announcement>,
}

type Failure = Box<dyn Error + Send + Sync>;

impl HostOptions {
    /// Takes the port, opens what is stored in `folder`, and announces the room.
    pub async fn open(self, folder: PathBuf, mut config: Config) -> Result<Hosted, Failure> {
        let listener = crate::listen(self.bind.unwrap_or_default())?;
        let address = listener.local_addr()?;
        let folder = (!self.in_memory).then_some(folder);
        let storage = match &folder {
            Some(folder) => storage::on_disk(folder)?,
            None => storage::in_memory()?,
        };
        let saved_key =
            folder.as_deref().and_then(|folder| HostKey::read(&HostKey::path_in(folder)).ok());
        let secret = saved_key.map_or_else(|| Token(rand::random()), |key| key.secret);
        config.host_key = Some(secret);
        config.room = self.room;
        config.turn_time = Some(Duration::from_secs(self.turn_seconds.into()));
        config.max_rate = self.max_rate;
        let lan_address = addresses::reachable(address).first().map(|(address, _)| *address);
        let (url, trusted_proxies) = (self.web_url, self.trusted_proxy);
        config.web = (!self.no_web).then_some(WebConfig { url, lan_address, trusted_proxies });

        let server = Server::start(config.clone(), storage).await?;
        let key = HostKey { server: server.fingerprint(), secret };
        if let Some(folder) = folder.as_deref().filter(|_| saved_key != Some(key)) {
            key.write(&HostKey::path_in(folder))?;
        }
        let wanted = !self.no_announce && !address.ip().is_loopback();
        let announcement = wanted.then(|| Announcement::start(&config, key.server, address));
        let announcement = announcement
            .and_then(|it| it.inspect_err(|cause| warn!(%cause, "cannot announce")).ok());
        let stored =
            folder.map_or("none (--in-memory)".to_owned(), |folder| folder.display().to_string());
        let mut banner = vec![
            format!("Room: {} ({})", config.room, key.server.short()),
            format!("Data folder: {stored}"),
        ];
        banner.extend(how_to_join(address, announcement.is_some()));
        let link = config.web.map(|web| link_to(&web, address));
        banner.extend(link.iter().flat_map(|link| {
            [format!("In a browser: {link}"), format!("For the projector: {link}/board")]
        }));
        Ok(Hosted { address, key, banner, link, server, listener, announcement })
    }
}

impl Hosted {
    /// Serves the room until `shutdown` ends.
    pub async fn run(self, shutdown: impl Future<Output = ()>) {
        self.server.run(self.listener, shutdown).await;
        if let Some(announcement) = self.announcement {
            announcement.withdraw().await;
        }
    }
}

fn how_to_join(bound: SocketAddr, announced: bool) -> Vec<String> {
    let reachable = addresses::reachable(bound);
    let heading = match (announced, reachable.is_empty()) {
        _ if bound.ip().is_loopback() => "Only this computer can join:",
        (_, true) => {
            "This computer is on no network yet. Once it is, classmates run parlor and choose Join."
        }
        (true, _) => "Classmates run parlor and choose Join. If that finds nothing, they type:",
        (false, _) => "Classmates type:",
    };
    let ways = reachable.iter().map(|(address, note)| format!("  parlor --server {address}{note}"));
    [heading.to_owned()].into_iter().chain(ways).collect()
}

fn link_to(web: &WebConfig, bound: SocketAddr) -> String {
    match (&web.url, web.lan_address) {
        (Some(url), _) => url.to_string(),
        (None, Some(address)) => format!("http://{address}"),
        (None, None) => format!("http://localhost:{}", bound.port()),
    }
}

/// It has to fit in an announcement, and in a column of the list of rooms.
fn room_name(typed: &str) -> Result<Text, &'static str> {
    let name = Text::lossy(typed.trim());
    let fits = (1..=40).contains(&name.as_str().chars().count());
    fits.then_some(name).ok_or("a room's name has 1 to 40 characters")
}
