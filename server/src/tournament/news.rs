//! What people are told as a tournament goes on.

use parlor_protocol::TournamentPhase::{Finished, Playing, SigningUp};
use parlor_protocol::{Notice, Place, PlayerId, Text, Tournament};

use super::standings::standings;
use super::usher::{BREAK, TIME_TO_SHOW_UP};
use crate::connection::Guest;
use crate::room::Room;
use crate::storage::records::swiss::{Game, Round, Swiss};

pub(super) fn greet(swiss: &Swiss, guest: &Guest) {
    let heading = standings(swiss, |_| None);
    let words = match swiss.entrant(guest.id()).is_some_and(|entrant| !entrant.withdrawn) {
        true => format!("{heading}. You are in it."),
        false => format!("{heading}. To take part: /tournament join"),
    };
    tell(guest, &words);
}

pub(super) fn tell_of_change(room: &Room, before: Option<&Swiss>, swiss: &Swiss) {
    let everyone = || room.lobby.guests().into_iter();
    let tell_player =
        |player, words: String| room.lobby.guest(player).inspect(|it| tell(it, &words));
    let Some(before) = before else { return everyone().for_each(|guest| greet(swiss, &guest)) };
    let standings = standings(swiss, |_| None);
    match (swiss.phase, swiss.rounds.last()) {
        (Finished, _) => {
            let result = final_result(&standings);
            everyone()
                .for_each(|it| tell(&it, &format!("{result}{}", place_of(&standings, it.id()))));
        }
        (Playing, Some(round)) if swiss.rounds.len() > before.rounds.len() => {
            calls(swiss, round)
                .into_iter()
                .for_each(|(player, words)| _ = tell_player(player, words));
        }
        (Playing, Some(round)) => {
            let is_new = |game: &&Game| before.undecided().any(|it| it.players == game.players);
            for game in round.games.iter().filter(|game| game.result.is_some()).filter(is_new) {
                for player in game.players {
                    tell_player(
                        player,
                        after_a_game(swiss, game, player) + &place_of(&standings, player),
                    );
                }
            }
        }
        (SigningUp | Playing, _) => {}
    }
}

fn calls(swiss: &Swiss, round: &Round) -> Vec<(PlayerId, String)> {
    let number = format!("Round {} of {}", swiss.rounds.len(), swiss.length);
    let seconds = TIME_TO_SHOW_UP.as_secs();
    let call = |player, rival| {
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
        .flat_map(|[first, second]| [call(first, second), call(second, first)])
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

fn tell(guest: &Guest, words: &str) {
    guest.notify(Notice::Tournament(Text::lossy(words)));
}
