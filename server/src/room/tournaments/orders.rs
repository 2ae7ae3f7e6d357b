//! What the host can do to a tournament. Each function gives the report that the host is shown.

use parlor_protocol::TournamentPhase::{Finished, Playing, SigningUp};
use parlor_protocol::{EarlyEnd, Notice, Player, PlayerId, Refusal, Rounds, Text, TournamentGame};

use super::service::Tournaments;
use crate::room::lobby::directory::Lobby;
use crate::room::lobby::table_handle::Control;
use crate::room::people::operator::Operator;
use crate::storage::records::swiss::{Finish, Game, Status, Swiss};

pub(crate) async fn open(
    tournaments: &Tournaments,
    game: TournamentGame,
    length: Rounds,
    by: Operator,
) -> Result<String, Refusal> {
    tournaments.open(game, length).await?;
    tournaments.publish();
    Ok(match by {
        Operator::Terminal(_) => "When enough have signed up, begin with /start-tournament.",
        Operator::Page => "Sign-up is open, and everyone has been told.",
    }
    .to_owned())
}

pub(crate) async fn start(tournaments: &Tournaments) -> Result<String, Refusal> {
    change(tournaments, |swiss| match (swiss.setup.phase, swiss.remaining().count()) {
        (SigningUp, 0 | 1) => Err(Refusal::TooFewEntrants),
        (SigningUp, players) => {
            swiss.setup.phase = Playing;
            Ok(format!("The tournament begins, with {players} players."))
        }
        _ => Err(Refusal::TournamentUnderWay),
    })
    .await
}

/// A round counts whole or not at all. With no other word, one that is under way is dropped.
pub(crate) async fn end(
    tournaments: &Tournaments,
    lobby: &Lobby,
    early: Option<EarlyEnd>,
) -> Result<String, Refusal> {
    let mut announcement = None;
    let report = change(tournaments, |swiss| {
        let (round, games) = (swiss.rounds.len(), swiss.undecided().count());
        let (with_it, without_it) = (what_counts(round), what_counts(round.saturating_sub(1)));
        Ok(match early {
            _ if games == 0 => {
                swiss.setup.phase = Finished;
                format!("The tournament has ended. {with_it}")
            }
            None => {
                announcement = Some(format!("Round {round} is dropped, so its games no longer count."));
                swiss.rounds.pop();
                swiss.setup.phase = Finished;
                format!(
                    "The tournament has ended. {without_it} Round {round} is dropped, with its \
                     results and any bye. Its games can be played out, for no points."
                )
            }
            Some(EarlyEnd::FinishRound) => {
                announcement = Some("This round is the tournament's last.".to_owned());
                swiss.setup.length = Rounds::clamped(round as u16);
                format!("The tournament ends with this round. {with_it} Games still going: {games}.")
            }
            Some(_) => format!(
                "Round {round} is under way. Games still going: {games}. Choose how to end:\n\
                 /end-tournament finish lets them finish. {with_it}\n\
                 /end-tournament drop ends it now, without this round's results or bye. {without_it}"
            ),
        })
    })
    .await?;
    if let Some(words) = announcement {
        lobby.notify_all(&Notice::News(Text::lossy(&words)));
    }
    Ok(report)
}

fn what_counts(rounds: usize) -> String {
    match rounds {
        0 => "No round counts.".to_owned(),
        1 => "Round 1 counts.".to_owned(),
        last => format!("Rounds 1 to {last} count."),
    }
}

/// Takes a player out. Any game of theirs goes on without them, or is void if it cannot.
pub(crate) async fn remove(
    tournaments: &Tournaments,
    lobby: &Lobby,
    player: &Player,
    by: Operator,
) -> Result<String, Refusal> {
    let game = change(tournaments, |swiss| {
        set_status(swiss, player, Status::Removed)?;
        Ok(swiss.game_of(player.id).map(|game| void(game, player.id)))
    })
    .await?;
    let is_void = game.as_ref().is_some_and(Game::is_decided);
    let table = lobby.table_of(player.id);
    if let Some(table) =
        table.filter(|it| game.as_ref().is_some_and(|game| game.table == Some(it.id())))
    {
        // The table may have closed meanwhile. If it goes on, its result is ignored.
        let _ =
            table.control(if is_void { Control::Close } else { Control::Eject(player.id) }).await;
    }
    let game = match game {
        Some(_) if is_void => " Their game in this round counts for no one.",
        Some(_) => " Their match goes on, and is scored as a smaller table.",
        None => "",
    };
    let tip = by.tip(" /restore-entrant lets them back in.");
    Ok(format!("{player} is out of the tournament.{game}{tip}"))
}

pub(crate) async fn restore(tournaments: &Tournaments, player: &Player) -> Result<String, Refusal> {
    change(tournaments, |swiss| set_status(swiss, player, Status::In)).await?;
    Ok(format!("{player} is in the tournament, with any results that they had."))
}

fn set_status(swiss: &mut Swiss, player: &Player, status: Status) -> Result<(), Refusal> {
    let entrant = swiss.entrants.get_mut(&player.id);
    entrant.ok_or(Refusal::NotAnEntrant { name: player.name.clone() })?.status = status;
    Ok(())
}

/// Gives the game as it then stands.
fn void(game: &mut Game, player: PlayerId) -> Game {
    game.finish(player, Finish::Void);
    if game.counted().count() < 2 {
        game.sides.iter_mut().for_each(|side| side.finish = Some(Finish::Void));
    }
    game.clone()
}

async fn change<T>(
    tournaments: &Tournaments,
    edit: impl FnOnce(&mut Swiss) -> Result<T, Refusal>,
) -> Result<T, Refusal> {
    tournaments.update(edit).await.inspect(|_| tournaments.publish())
}
