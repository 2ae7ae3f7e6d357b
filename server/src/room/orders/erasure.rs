//! Forgetting a player, whole or not at all.
//!
//! One commit erases them from storage, and until then no one is told. The room then lets go of them,
//! and a second commit erases whatever a table saved meanwhile. A restart finishes what was begun.

use parlor_protocol::{Goodbye, Name, Player, Refusal, Text};
use tracing::error;

use super::Orders;
use crate::room::lobby::table_handle::Control;
use crate::room::people::operator::Operator;
use crate::storage::Erasure;
use crate::storage::records::student::Words;

pub(super) async fn forget(orders: &Orders, by: Operator, name: &Name) -> Result<String, Refusal> {
    let store = &orders.store;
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
    players.last().map(|it| orders.players().check_is_not_the_host(by, it.id)).transpose()?;
    let erasure = store.begin_erasing(players).await?;
    Ok(match finish(orders, erasure).await {
        true => format!("{name} is forgotten. Others' games show them as {}.", Name::FORMER),
        false => format!(
            "{name} is gone from the room, but may still be in the files. Make room on the disk, \
             close whatever reads them, and restart the server, which finishes the job."
        ),
    })
}

/// Says whether nothing is left.
pub(super) async fn finish(orders: &Orders, erasure: Erasure) -> bool {
    let mut has_let_go = Ok(());
    for player in &erasure.players {
        has_let_go = has_let_go.and(let_go_of(orders, player).await);
    }
    forget_words(orders, &erasure);
    let rest = async {
        orders.restrictions.reload().await?;
        orders.announcer.catch_up();
        has_let_go?;
        orders.store.finish_erasing(erasure).await?;
        Ok::<_, Refusal>(orders.store.compact().await?)
    };
    let outcome = rest.await;
    orders.history.forget_rankings();
    outcome.inspect_err(|_| error!("a forgotten name may still be in the files")).is_ok()
}

/// Every step is taken, even if an earlier one could not be saved.
async fn let_go_of(orders: &Orders, player: &Player) -> Result<(), Refusal> {
    let (players, former) =
        (orders.players(), Player { id: player.id, name: player.name.erased() });
    orders.lobby.shut_out_for_good(player.id);
    orders.warnings.forget(player.id);
    orders.claims.forget(player.id);
    orders.avatars.forget(player.id);
    let renamed = players.show_name(former.clone()).await;
    let expelled = players.expel(Operator::Page, &former, Goodbye::Forgotten).await;
    // Any table may remember someone who has left it. One that has closed meanwhile saves no more.
    for table in orders.lobby.tables() {
        let _ = table.control(Control::Anonymise(player.id)).await;
    }
    renamed.and(expelled.map(drop))
}

/// What they said, and what was said of them.
fn forget_words(orders: &Orders, Erasure { players, names }: &Erasure) {
    let names = Vec::from_iter(names.iter().map(|name| Words::of(name.as_str()).0));
    let mentions_them = |text: &str| {
        let Words(said) = Words::of(text);
        names.iter().any(|name| said.windows(name.len().max(1)).any(|words| words == name))
    };
    orders.chat.remove_lines(|line| {
        players.iter().any(|it| it.id == line.speaker) || mentions_them(line.text.as_str())
    });
    orders.turned_away.unlist(|name, _| mentions_them(name.as_str()));
}
