//! What people are told as a tournament goes on.

use parlor_protocol::TournamentPhase::{Finished, Playing, SigningUp};
use parlor_protocol::{Notice, Place, PlayerId, Text, Tournament};

use super::standings::standings;
use super::timing::{BREAK, TIME_TO_SHOW_UP};
use crate::room::client_handle::ClientHandle;
use crate::room::lobby::Lobby;
use crate::storage::records::swiss::{Game, Round, Swiss};

/// Tells one client how the tournament stands, and whether its player is in it.
pub(super) fn greet(swiss: &Swiss, client: &ClientHandle) {
    let heading = standings(swiss, |_| None);
    match swiss.entrant(client.id()).is_some_and(|entrant| !entrant.withdrawn) {
        true => notify(client, &format!("{heading}. You are in it.")),
        false => client.notify(Notice::TournamentOpen(Text::lossy(&heading.to_string()))),
    }
}

/// Tells those concerned how `swiss` differs from `before`. With nothing before, it is a new one.
pub(super) fn announce_change(lobby: &Lobby, before: Option<&Swiss>, swiss: &Swiss) {
    let Some(before) = before else {
        return lobby.clients().iter().for_each(|client| greet(swiss, client));
    };
    let notify_player = |player, words: String| {
        if let Some(client) = lobby.client(player) {
            notify(&client, &words);
        }
    };
    let standings = standings(swiss, |_| None);
    match (swiss.phase, swiss.rounds.last()) {
        (Finished, _) => {
            let result = final_result(&standings);
            for client in lobby.clients() {
                notify(&client, &format!("{result}{}", place_of(&standings, client.id())));
            }
        }
        (Playing, Some(round)) if swiss.rounds.len() > before.rounds.len() => {
            for (player, words) in pairings(swiss, round) {
                notify_player(player, words);
            }
        }
        (Playing, Some(round)) => {
            let is_new = |game: &&Game| before.undecided().any(|it| it.players == game.players);
            for game in round.games.iter().filter(|game| game.result.is_some()).filter(is_new) {
                for player in game.players {
                    let words = after_a_game(swiss, game, player) + &place_of(&standings, player);
                    notify_player(player, words);
                }
            }
        }
        (SigningUp | Playing, _) => {}
    }
}

/// What each player in a new round is told.
fn pairings(swiss: &Swiss, round: &Round) -> Vec<(PlayerId, String)> {
    let number = format!("Round {} of {}", swiss.rounds.len(), swiss.length);
    let seconds = TIME_TO_SHOW_UP.as_secs();
    let against = |player, rival| {
        let rival = swiss.entrant(rival).map(|it| it.player.to_string()).unwrap_or_default();
        (
            player,
            format!(
                "{number}: you play {rival}. Anyone still in another game has {seconds} seconds to finish or leave it."
            ),
        )
    };
    let games = round.games.iter().map(|game| game.players);
    let bye = round
        .bye
        .map(|player| (player, format!("{number}: you have a bye, which is worth a win.")));
    games
        .flat_map(|[first, second]| [against(first, second), against(second, first)])
        .chain(bye)
        .collect()
}

fn after_a_game(swiss: &Swiss, game: &Game, player: PlayerId) -> String {
    let result = match game.result.map(|it| (it.winner == Some(player), it.margin)) {
        Some((true, 0)) => "You win by forfeit.",
        Some((true, _)) => "You win.",
        Some((false, 0)) => "You lose by forfeit.",
        _ => "You lose.",
    };
    match swiss.undecided().count() {
        0 if swiss.rounds.len() >= swiss.length.get().into() => result.to_owned(),
        0 => format!("{result} The next round is in {} seconds.", BREAK.as_secs()),
        games => format!("{result} Games still going, which you can watch: {games}."),
    }
}

fn final_result(standings: &Tournament) -> String {
    let winners = standings.places.iter().filter(|place| place.rank == 1 && place.points > 0);
    match winners.map(|place| place.player.name.as_str()).collect::<Vec<_>>().as_slice() {
        [] => "It is over, with no winner.".to_owned(),
        [winner] => format!("It is over, and {winner} wins!"),
        few @ ([_, _] | [_, _, _]) => {
            format!("It is over. First place is shared: {}.", few.join(", "))
        }
        many => format!("It is over, and {} share first place.", many.len()),
    }
}

fn place_of(standings: &Tournament, player: PlayerId) -> String {
    let count = standings.places.len();
    let words = |Place { rank, points, .. }: &Place| {
        format!(" Your points: {points}. Your place: {rank} of {count}.")
    };
    standings.places.iter().find(|place| place.player.id == player).map(words).unwrap_or_default()
}

fn notify(client: &ClientHandle, words: &str) {
    client.notify(Notice::Tournament(Text::lossy(words)));
}
