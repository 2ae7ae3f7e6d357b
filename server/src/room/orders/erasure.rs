//! Forgetting a player: first in all that is running, and then in all that is stored.
//!
//! In that order, no table can save the name again once storage is rid of it.

use parlor_protocol::{Goodbye, Name, Player, Refusal, Text};
use tracing::error;

use super::players::Players;
use crate::room::health::warnings::Warnings;
use crate::room::lobby::table_handle::Control;
use crate::room::people::chat::Chat;
use crate::room::people::claims::Claims;
use crate::room::people::operator::Operator;
use crate::room::people::word_filter::WordFilter;
use crate::room::results::history::History;

pub(super) struct Eraser<'a> {
    pub(super) players: Players<'a>,
    pub(super) filter: &'a WordFilter,
    pub(super) history: &'a History,
    pub(super) chat: &'a Chat,
    pub(super) claims: &'a Claims,
    pub(super) warnings: &'a Warnings,
}

impl Eraser<'_> {
    /// Someone who signed out and came back is two players here, so each name that comes up is followed.
    pub(super) async fn forget(&self, by: Operator, name: &Name) -> Result<String, Refusal> {
        let store = self.players.store;
        let mut players = store.former_holders(name).await?;
        players.extend(store.account_named(name).await?.map(|account| account.player));
        let name = match players.last() {
            Some(meant) => Text::lossy(meant.name.as_str()),
            None => {
                let row = store.erase_unless_linked(name).await?;
                let row = row.ok_or(Refusal::NoSuchPlayer { name: name.clone() })?;
                players.extend(row.player);
                row.student.name
            }
        };
        players.last().map(|meant| self.players.check_is_not_the_host(by, meant.id)).transpose()?;
        while let Some(player) = players.pop() {
            self.erase_from_the_room(by, &player).await?;
            players.extend(store.merged_into(player.id).await?);
            for earlier in store.erase(player.clone()).await? {
                self.filter.allow(&earlier, false).await?;
                let holders = store.former_holders(&earlier).await?;
                players.retain(|queued| !holders.contains(queued));
                players.extend(holders);
            }
            self.warnings.forget(player.id);
            self.claims.forget(player.id);
        }
        self.history.forget_rankings();
        self.chat.remove_lines(|_| true);
        Ok(match store.compact().await {
            Ok(()) => format!("{name} is forgotten. Others' games show them as {}.", Name::FORMER),
            Err(cause) => {
                error!(%cause, "a forgotten name may still be in the files");
                format!(
                    "{name} is gone from the room, but may still be in the files ({cause}). \
                     Put that right and restart the server, which finishes the job."
                )
            }
        })
    }

    async fn erase_from_the_room(&self, by: Operator, player: &Player) -> Result<(), Refusal> {
        let (lobby, former) =
            (self.players.lobby, Player { id: player.id, name: player.name.erased() });
        lobby.shut_out_for_good(player.id);
        self.players.show_name(former.clone()).await?;
        self.players.expel(by, &former, Goodbye::Forgotten).await?;
        // Any table may remember someone who has left it. One that has closed meanwhile saves no more.
        for table in lobby.tables() {
            let _ = table.control(Control::Anonymise(player.id)).await;
        }
        Ok(())
    }
}
