//! Forgetting a player, whole or not at all.
//!
//! One commit erases them from storage, and until then no one is told. The room then lets go of them,
//! and a second commit erases whatever a table saved meanwhile. A restart finishes what was begun.

use parlor_protocol::{Goodbye, Name, Player, Refusal, Text};
use tracing::error;

use super::players::Players;
use crate::room::lobby::table_handle::Control;
use crate::room::people::operator::Operator;
use crate::room::services::Services;
use crate::storage::Erasure;
use crate::storage::records::student::Words;

pub(super) async fn forget(room: &Services, by: Operator, name: &Name) -> Result<String, Refusal> {
    let store = &room.store;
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
    players.last().map(|it| Players::of(room).check_is_not_the_host(by, it.id)).transpose()?;
    let erasure = store.begin_erasing(players).await?;
    Ok(match finish(room, erasure).await {
        true => format!("{name} is forgotten. Others' games show them as {}.", Name::FORMER),
        false => format!(
            "{name} is gone from the room, but may still be in the files. Make room on the disk, \
             close whatever reads them, and restart the server, which finishes the job."
        ),
    })
}

/// The last run may have ended in the middle of forgetting someone.
pub(in crate::room) async fn finish_forgetting(room: &Services, erasure: Erasure) {
    if !erasure.players.is_empty() {
        finish(room, erasure).await;
    }
}

/// Says whether nothing is left.
async fn finish(room: &Services, erasure: Erasure) -> bool {
    let mut has_let_go = Ok(());
    for player in &erasure.players {
        has_let_go = has_let_go.and(let_go_of(room, player).await);
    }
    forget_words(room, &erasure);
    let rest = async {
        room.restrictions.reload().await?;
        room.announcer.catch_up();
        has_let_go?;
        room.store.finish_erasing(erasure).await?;
        Ok::<_, Refusal>(room.store.compact().await?)
    };
    let outcome = rest.await;
    room.history.forget_rankings();
    outcome.inspect_err(|_| error!("a forgotten name may still be in the files")).is_ok()
}

/// Every step is taken, even if an earlier one could not be saved.
async fn let_go_of(room: &Services, player: &Player) -> Result<(), Refusal> {
    let (players, former) =
        (Players::of(room), Player { id: player.id, name: player.name.erased() });
    room.lobby.shut_out_for_good(player.id);
    room.warnings.forget(player.id);
    room.auth.claims.forget(player.id);
    room.avatars.forget(player.id);
    let renamed = players.show_name(former.clone()).await;
    let expelled = players.expel(Operator::Page, &former, Goodbye::Forgotten).await;
    // Any table may remember someone who has left it. One that has closed meanwhile saves no more.
    for table in room.lobby.tables() {
        let _ = table.control(Control::Anonymise(player.id)).await;
    }
    renamed.and(expelled.map(drop))
}

/// What they said, and what was said of them.
fn forget_words(room: &Services, Erasure { players, names, .. }: &Erasure) {
    let names = Vec::from_iter(names.iter().map(|name| Words::of(name.as_str()).0));
    let mentions_them = |text: &str| {
        let Words(said) = Words::of(text);
        names.iter().any(|name| said.windows(name.len().max(1)).any(|words| words == name))
    };
    room.chat.remove_lines(|line| {
        players.iter().any(|it| it.id == line.speaker) || mentions_them(line.text.as_str())
    });
    room.auth.turned_away.unlist(|name, _| mentions_them(name.as_str()));
}
