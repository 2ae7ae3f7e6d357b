//! What the host can do to a tournament. Each function gives the report that the host is shown.

use parlor_protocol::TournamentPhase::{Playing, SigningUp};
use parlor_protocol::{EarlyEnd, Notice, Player, Refusal, Rounds, Text, TournamentGame};

use super::scheduler::results::collect_results;
use super::service::Tournaments;
use crate::room::lobby::table_handle::Control;
use crate::room::people::operator::Operator;
use crate::storage::records::tournament::{Game, Status, Tournament};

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
    let start = |it: &mut Tournament| match (it.setup.phase, it.remaining().count()) {
        (SigningUp, 0 | 1) => Err(Refusal::TooFewEntrants),
        (SigningUp, players) => {
            it.setup.phase = Playing;
            it.open_timed_round();
            Ok(format!("The tournament begins, with {players} players."))
        }
        _ => Err(Refusal::TournamentUnderWay),
    };
    change(tournaments, start).await?
}

/// Unless `early` says otherwise, the games that are under way are stopped, and count for no one.
pub(crate) async fn end(
    tournaments: &Tournaments,
    early: Option<EarlyEnd>,
) -> Result<String, Refusal> {
    let _games = tournaments.lock_games().await;
    // The tables close first, so that a crash leaves none that claims to count.
    for game in tournaments.unfinished()?.undecided().filter(|_| early.is_none()) {
        tournaments.control(game, Control::Close).await?;
    }
    collect_results(tournaments).await?;
    let end = |tournament: &mut Tournament| match tournament.setup.phase {
        SigningUp => {
            tournament.finish();
            ("The tournament is called off.".to_owned(), None)
        }
        _ if tournament.is_timed() => end_timed(tournament, early),
        _ => end_swiss(tournament, early),
    };
    let (report, news) = change(tournaments, end).await?;
    if let Some(news) = news {
        tournaments.context().lobby.notify_all(&Notice::News(Text::lossy(&news)));
    }
    Ok(report)
}

/// A round counts whole or not at all. Gives the host's report, and any news for everyone.
fn end_swiss(tournament: &mut Tournament, early: Option<EarlyEnd>) -> (String, Option<String>) {
    let (round, games) = (tournament.rounds.len(), tournament.undecided().count());
    let (with_it, without_it) = (what_counts(round), what_counts(round.saturating_sub(1)));
    match early {
        _ if games == 0 => {
            tournament.finish();
            (format!("The tournament has ended. {with_it}"), None)
        }
        None => {
            tournament.rounds.pop();
            tournament.finish();
            let dropped = format!("Round {round} is dropped, with its results and any bye.");
            (format!("The tournament has ended. {without_it} {dropped}"), Some(dropped))
        }
        Some(EarlyEnd::FinishRound) => {
            tournament.setup.length = Rounds::clamped(round as u16);
            let report = format!(
                "The tournament ends with this round. {with_it} Games still going: {games}."
            );
            (report, Some("This round is the tournament's last.".to_owned()))
        }
        Some(EarlyEnd::Ask) => {
            let choices = format!(
                "Round {round} is under way. Games still going: {games}. Choose how to end:\n\
                 /end-tournament finish lets them finish. {with_it}\n\
                 /end-tournament drop ends it now, without this round's results or bye. {without_it}"
            );
            (choices, None)
        }
    }
}

/// The same for a timed tournament, in which every finished game counts.
fn end_timed(tournament: &mut Tournament, early: Option<EarlyEnd>) -> (String, Option<String>) {
    let games = tournament.undecided().count();
    match early {
        Some(EarlyEnd::FinishRound) if games > 0 => {
            tournament.setup.seconds_left = 0;
            (format!("The time is up, and no more games begin. Games still going: {games}."), None)
        }
        Some(EarlyEnd::Ask) if games > 0 => {
            let choices = format!(
                "Games still going: {games}. Choose how to end:\n\
                 /end-tournament finish gives them a minute to finish.\n\
                 /end-tournament drop ends it now, without them."
            );
            (choices, None)
        }
        _ => {
            let unfinished = tournament.latest_round_mut().iter_mut();
            unfinished.filter(|game| !game.is_decided()).for_each(Game::void);
            tournament.finish();
            ("The tournament has ended. Every game that was finished counts.".to_owned(), None)
        }
    }
}

fn what_counts(rounds: usize) -> String {
    match rounds {
        0 => "No round counts.".to_owned(),
        1 => "Round 1 counts.".to_owned(),
        last => format!("Rounds 1 to {last} count."),
    }
}

/// Takes a player out. Any game of theirs goes on without them, or its lone rival has a bye.
pub(crate) async fn remove(
    tournaments: &Tournaments,
    player: &Player,
    by: Operator,
) -> Result<String, Refusal> {
    let _games = tournaments.lock_games().await;
    collect_results(tournaments).await?;
    let game = tournaments.unfinished()?.game_of(player.id).cloned();
    let rivals = game.as_ref().map_or(0, |game| game.undecided().count() - 1);
    if let Some(game) = &game {
        let control = if rivals > 1 { Control::Eject(player.id) } else { Control::Close };
        tournaments.control(game, control).await?;
    }
    let take_out = |tournament: &mut Tournament| {
        let mut games = tournament.latest_round_mut().iter_mut();
        if let Some(game) = games.find(|it| Some(&**it) == game.as_ref()) {
            game.take_out(player.id);
        }
        set_status(tournament, player, Status::Removed)
    };
    change(tournaments, take_out).await??;
    let game = match rivals {
        0 => "",
        1 => " Their rival has a bye, which is worth a win.",
        _ => " Their match goes on, and they count as last in it.",
    };
    let tip = by.tip(" /restore-entrant lets them back in.");
    Ok(format!("{player} is out of the tournament.{game}{tip}"))
}

pub(crate) async fn restore(tournaments: &Tournaments, player: &Player) -> Result<String, Refusal> {
    change(tournaments, |tournament| set_status(tournament, player, Status::In)).await??;
    Ok(format!("{player} is in the tournament, with any results that they had."))
}

fn set_status(tournament: &mut Tournament, player: &Player, status: Status) -> Result<(), Refusal> {
    let entrant = tournament.entrants.get_mut(&player.id);
    entrant.ok_or(Refusal::NotAnEntrant { name: player.name.clone() })?.status = status;
    Ok(())
}

async fn change<T>(
    tournaments: &Tournaments,
    edit: impl FnOnce(&mut Tournament) -> T,
) -> Result<T, Refusal> {
    tournaments.update(edit).await.inspect(|_| tournaments.publish())
}
