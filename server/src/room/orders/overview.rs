//! The room as its host sees it, private tables and all.

use std::net::IpAddr;
use std::sync::Arc;

use futures_util::future::{join_all, try_join};
use parlor_protocol::{Avatar, Name, Order, Player, PlayerId, Refusal, Text, TournamentReport};
use tracing::error;

use crate::limits::LISTED_FOR_THE_HOST;
use crate::room::greedy::Scene;
use crate::room::ladder::Standings;
use crate::room::lobby::client_handle::ClientHandle;
use crate::room::lobby::directory::Lobby;
use crate::room::lobby::table_handle::{Survey, TableHandle};
use crate::room::people::chat::ChatLine;
use crate::room::people::claims::OpenClaim;
use crate::room::services::Services;
use crate::storage::records::account::Account;
use crate::storage::records::restrictions::Bulletin;
use crate::storage::records::student::Listed;

pub(crate) struct Overview {
    pub(crate) bulletin: Bulletin,
    pub(crate) people: Vec<Person>,
    pub(crate) avatars: Vec<(PlayerId, Avatar)>,
    pub(crate) claims: Vec<OpenClaim>,
    pub(crate) class_list: Vec<Listed>,
    /// The newest first.
    pub(crate) tables: Vec<Survey>,
    pub(crate) tournament: Option<TournamentReport>,
    pub(crate) greedy: Option<Arc<Scene>>,
    /// Nothing, while storage cannot be read.
    pub(crate) ladder: Option<Arc<Standings>>,
    pub(crate) chat: Vec<ChatLine>,
    /// The orders that would leave each switch as it is.
    pub(crate) switches: Vec<Order>,
    pub(crate) refused_names: Vec<(Name, Refusal)>,
    pub(crate) banned_addresses: Vec<IpAddr>,
    pub(crate) warnings: Vec<Text>,
}

/// Someone who has a name here.
pub(crate) struct Person {
    pub(crate) player: Player,
    /// While they are connected.
    pub(crate) address: Option<IpAddr>,
    pub(crate) is_host: bool,
    pub(crate) has_hosted: bool,
    pub(crate) is_muted: bool,
    pub(crate) is_banned: bool,
    pub(crate) is_released: bool,
    pub(crate) has_a_pin_or_code: bool,
}

impl Overview {
    pub(in crate::room) async fn collect(room: &Services) -> Self {
        let Services { store, lobby, restrictions, filter, tournaments, chat, auth, .. } = room;
        let (tables, mut warnings) = (lobby.tables(), room.warnings.current());
        let online: Vec<PlayerId> = lobby.clients().iter().map(ClientHandle::id).collect();
        let stored = try_join(store.accounts(online, LISTED_FOR_THE_HOST + 1), store.class_list());
        let (mut accounts, class_list) = stored.await.unwrap_or_else(|cause| {
            error!(%cause, "the players cannot be listed");
            warnings.push(Text::lossy("The list of names cannot be read. Check the disk."));
            Default::default()
        });
        if accounts.len().max(tables.len()) > LISTED_FOR_THE_HOST {
            accounts.truncate(LISTED_FOR_THE_HOST);
            warnings.push(Text::lossy(&format!(
                "Only {LISTED_FOR_THE_HOST} names and as many tables are listed. The commands reach the rest."
            )));
        }
        let surveys = join_all(tables.iter().take(LISTED_FOR_THE_HOST).map(TableHandle::survey));
        let current = restrictions.current().clone();
        Self {
            bulletin: room.announcer.bulletin(),
            tables: surveys.await.into_iter().flatten().collect(),
            people: accounts.into_iter().map(|account| Person::of(account, lobby)).collect(),
            avatars: room.avatars.all(),
            claims: auth.claims.open(),
            class_list,
            tournament: tournaments.report(),
            greedy: room.greedy.scene(),
            ladder: room.ladder.standings().await.ok(),
            chat: chat.public_lines(),
            switches: vec![
                Order::AllowChat(!current.no_chat),
                Order::AllowSound(!current.bulletin.is_silenced),
                Order::AllowNewNames(!current.no_new_names),
                Order::FilterWords(filter.is_on()),
            ],
            refused_names: auth.turned_away.all(),
            banned_addresses: current.banned_addresses.into_iter().collect(),
            warnings,
        }
    }
}

impl Person {
    fn of(account: Account, lobby: &Lobby) -> Self {
        let has_a_pin_or_code = account.has_a_pin_or_code();
        let Account { player, has_hosted, banned, muted, released, .. } = account;
        let client = lobby.client(player.id);
        Self {
            player,
            address: client.as_ref().map(ClientHandle::address),
            is_host: client.is_some_and(|client| client.is_host()),
            has_hosted,
            is_muted: muted,
            is_banned: banned,
            is_released: released,
            has_a_pin_or_code,
        }
    }
}
