//! Who is sent a tournament's report, and what each is told in words.

use std::collections::BTreeSet;
use std::sync::Arc;

use parlor_protocol::{Notice, PlayerId, Text, TournamentPhase, TournamentReport};
use parlor_view::Situation;

use crate::room::lobby::client_handle::ClientHandle;
use crate::room::lobby::directory::Lobby;
use crate::room::lobby::outbox::Outgoing;

/// Tells one client how the tournament stands, and whether its player is in it.
///
/// One that is over is put in words only for an entrant whose table has ended without them, or
/// who forfeited their last game, if it `is_recent`.
pub(super) fn greet(
    client: &ClientHandle,
    report: &Arc<TournamentReport>,
    has_missed_a_table: bool,
    is_recent: bool,
) {
    client.send(Outgoing::Tournament(Arc::clone(report)));
    let (info, own) = (report.info, Situation::of(report, client.id()));
    let place = report.places.iter().find(|it| it.player.id == client.id());
    let has_forfeited = place.is_some_and(|it| it.last_forfeit.is_some());
    if own.is_following() {
        notify(client, &format!("{info}. You are in it."));
    } else if report.has_games_to_pair() && !report.removed.contains(&client.id()) {
        client.notify(Notice::TournamentOpen(Text::lossy(&info.to_string())));
        if !has_forfeited {
            return;
        }
    }
    let is_news = match info.phase {
        TournamentPhase::SigningUp => false,
        TournamentPhase::Playing => true,
        TournamentPhase::Finished => {
            (has_missed_a_table && place.is_some()) || (has_forfeited && is_recent)
        }
    };
    if let Some(line) = own.line().filter(|_| is_news) {
        notify(client, &line);
    }
}

/// Tells those concerned of a change. Others hear only of a new round or phase, so that the cost
/// of a change does not grow with the size of the room.
pub(super) fn announce(
    lobby: &Lobby,
    before: Option<&TournamentReport>,
    now: &Arc<TournamentReport>,
) {
    let Some(before) = before.filter(|before| before.info.number == now.info.number) else {
        return lobby.clients().iter().for_each(|client| greet(client, now, false, true));
    };
    let entrants = before.entrants().chain(now.entrants()).map(|player| player.id);
    let entrants: BTreeSet<PlayerId> = entrants.collect();
    let clients = match before.info == now.info {
        true => entrants.iter().filter_map(|&player| lobby.client(player)).collect(),
        false => lobby.clients(),
    };
    for client in clients {
        client.send(Outgoing::Tournament(Arc::clone(now)));
        let player = client.id();
        // Before the first round, someone who has signed up has had a reply that says as much.
        let is_told = now.info.phase == TournamentPhase::Finished
            || (entrants.contains(&player)
                && (now.info.round > 0 || now.removed.contains(&player)));
        let own = is_told.then(|| Situation::of(now, player));
        let news = own.filter(|own| own.is_news_after(&Situation::of(before, player)));
        if let Some(line) = news.as_ref().and_then(Situation::line) {
            notify(&client, &line);
        }
    }
}

fn notify(client: &ClientHandle, words: &str) {
    client.notify(Notice::Tournament(Text::lossy(words)));
}
