//! The one thing that each player is told about their own part in a tournament.

use std::fmt::Display;

use parlor_protocol::{
    Absence, Doing, EntrantState, Interval, Ordinal, Pairing, Place, PlayerId, Refusal, TableCode,
    TournamentGame, TournamentPhase, TournamentReport,
};

use super::wait::{awaited, progress, waiting_for};
use super::words::{name_of, points};
use crate::words::timed::TimedText;

/// With more games than this under way in a timed tournament, one ends too soon to watch another.
const FEW_GAMES: usize = 3;

/// How a tournament stands for one player.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Situation {
    /// What is true of the player. It changes only when something happens to them.
    own: String,
    next: Next,
    /// What they are waiting for, or have to do.
    outlook: TimedText,
    /// Their points and place, while nothing under way could change them.
    standing: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Next {
    /// They are not in it, or it is over.
    Nothing,
    /// They are resting from a timed tournament.
    ComeBack,
    Begin,
    Play,
    GoToGame,
    Answer,
    AwaitRivals,
    /// In a timed tournament, for anyone else to be free.
    AwaitPairing,
    /// For the games that are still going.
    AwaitRound,
    AwaitBreak,
    AwaitConnections,
}

impl Situation {
    pub fn of(report: &TournamentReport, player: PlayerId) -> Self {
        let info = &report.info;
        let place = report.places.iter().find(|place| place.player.id == player);
        let is_entrant = report.entrants().any(|it| it.id == player);
        let part = report.pairings.iter().find_map(|pairing| {
            let &(_, state) = pairing.players.iter().find(|(id, _)| *id == player)?;
            Some((pairing, state))
        });
        let doing = place.map(|place| place.doing);
        let forfeit = place.and_then(|it| it.last_forfeit);
        let forfeit = forfeit.map(|why| format!("You forfeited your last game: {}.", reason(why)));
        let after_any_forfeit = |words: &dyn Display| match &forfeit {
            Some(forfeit) => format!("{forfeit} {words}"),
            None => words.to_string(),
        };
        match (info.phase, part) {
            (TournamentPhase::Finished, _) => {
                let result = progress(report).unwrap_or_default().to_string();
                let parts = [Some(result), place.and_then(|it| standing(report, it)), forfeit];
                Self::outside(Vec::from_iter(parts.into_iter().flatten()).join(" "))
            }
            _ if report.removed.contains(&player) => Self::outside(Refusal::RemovedFromTournament),
            _ if !is_entrant && info.round == 0 => Self::outside(""),
            _ if info.round == 0 => {
                Self::new("You are in. You will be seated when it begins.", Next::Begin, None)
            }
            (_, Some((pairing, state))) if state.is_undecided() => {
                Self::in_a_game(report, pairing, player, state).with_place(report, place)
            }
            (_, Some((_, EntrantState::Forfeited(Absence::Withdrew))))
                if doing == Some(Doing::Withdrawn) =>
            {
                Self::outside("You lose by forfeit: you withdrew. Your results stand.")
            }
            _ if doing == Some(Doing::Withdrawn) && info.game.is_timed() => {
                let next = if report.has_games_to_pair() { Next::ComeBack } else { Next::Nothing };
                Self::new(after_any_forfeit(&"You are resting. Your results stand."), next, None)
            }
            _ if doing == Some(Doing::Withdrawn) => {
                Self::outside("You have withdrawn. Your results stand.")
            }
            _ if doing == Some(Doing::Called) => {
                Self::new("Leave this table to be paired.", Next::GoToGame, progress(report))
            }
            (_, Some((pairing, state))) => {
                Self::between_games(report, result(report, pairing, state), place)
            }
            _ if !report.has_games_to_pair() => {
                Self::outside(after_any_forfeit(&Refusal::TooLateToEnter))
            }
            _ if info.game.is_timed() && is_entrant => {
                Self::between_games(report, "You are in.".to_owned(), None)
            }
            _ if info.game.is_timed() => Self::outside("You can sign up, and play at once."),
            _ if is_entrant => {
                let own = after_any_forfeit(&format!("You are in from round {}.", info.round + 1));
                Self::between_games(report, own, None)
            }
            _ => Self::outside(format!("You can sign up, and play from round {}.", info.round + 1)),
        }
    }

    /// For a screen, which keeps it true.
    pub fn sentence(self) -> Option<TimedText> {
        let sentence = self.outlook.following(&self.own);
        (!sentence.before.is_empty()).then_some(sentence)
    }

    /// For a client that can only print it.
    pub fn line(&self) -> Option<String> {
        let sentence = self.clone().sentence()?;
        let more = match self.next {
            Next::GoToGame => Some("/leave takes you there."),
            Next::ComeBack => Some("To play on: /tournament join"),
            _ => self.standing.as_deref(),
        };
        Some(more.map_or(sentence.to_string(), |more| format!("{sentence} {more}")))
    }

    /// Whether it is worth a line of its own after `earlier`, which a lower count is not.
    pub fn is_news_after(&self, earlier: &Self) -> bool {
        (&self.own, self.next) != (&earlier.own, earlier.next)
    }

    /// Whether the player has more of it ahead of them.
    pub fn is_following(&self) -> bool {
        !matches!(self.next, Next::Nothing | Next::ComeBack)
    }

    /// Whether their game is waiting for them to leave another table.
    pub fn is_called(&self) -> bool {
        self.next == Next::GoToGame
    }

    /// A game that is still going, if the player has long to wait. It is the first of the
    /// pairings that waits for no one, or failing that, the first of all.
    pub(super) fn game_to_watch(&self, report: &TournamentReport) -> Option<TableCode> {
        let going = report.pairings.iter().filter(|it| it.is_undecided() && it.table.is_some());
        let is_long = match self.next {
            Next::AwaitRound => true,
            Next::AwaitPairing => going.clone().count() <= FEW_GAMES,
            _ => false,
        };
        let is_held_up = |it: &&Pairing| {
            it.players.iter().any(|it| matches!(it.1, EntrantState::Awaited { .. }))
        };
        going.filter(|_| is_long).min_by_key(is_held_up)?.table
    }

    fn new(own: impl ToString, next: Next, outlook: Option<TimedText>) -> Self {
        Self { own: own.to_string(), next, outlook: outlook.unwrap_or_default(), standing: None }
    }

    fn outside(own: impl ToString) -> Self {
        Self::new(own, Next::Nothing, None)
    }

    /// A timed tournament has no breaks in which to look at the standings, so the place is always told.
    fn with_place(mut self, report: &TournamentReport, place: Option<&Place>) -> Self {
        let is_told =
            matches!(self.next, Next::Play | Next::AwaitPairing) && report.info.game.is_timed();
        if let Some(place) =
            place.filter(|it| is_told && it.points > 0 && self.outlook.seconds.is_some())
        {
            self.outlook.after += &format!(" You are {}.", Ordinal(place.rank.into()));
        }
        self
    }

    fn in_a_game(
        report: &TournamentReport,
        pairing: &Pairing,
        player: PlayerId,
        state: EntrantState,
    ) -> Self {
        let rivals =
            || pairing.players.iter().filter(|(id, it)| *id != player && it.is_undecided());
        let names: Vec<&str> = rivals().filter_map(|&(id, _)| name_of(report, id)).collect();
        let own = match names.as_slice() {
            [rival] if report.info.game.is_timed() => format!("You play {rival}."),
            [] => format!("{}.", round_title(report)),
            [rival] => format!("{}: you play {rival}.", round_title(report)),
            // More names would push the table off a phone.
            many => format!("{}, at a table of {}.", round_title(report), many.len() + 1),
        };
        match (state, waiting_for(&awaited(report, rivals()))) {
            (EntrantState::Awaited { why: Absence::Elsewhere, seconds }, _) => {
                let call = TimedText::new("Go to your game within ", seconds, ", or you forfeit.");
                Self::new(own, Next::GoToGame, Some(call))
            }
            (EntrantState::Awaited { why: Absence::Away, .. }, _) => {
                Self::new(own, Next::Answer, Some("It is your move!".into()))
            }
            (_, Some(waiting)) => Self::new(own, Next::AwaitRivals, Some(waiting)),
            (_, None) => {
                Self::new(own, Next::Play, progress(report).filter(|_| report.interval.is_some()))
            }
        }
    }

    fn between_games(report: &TournamentReport, own: String, place: Option<&Place>) -> Self {
        let (next, own) = match report.interval {
            Some(Interval::Break { .. }) => (Next::AwaitBreak, own),
            Some(Interval::TooFewConnected) => (Next::AwaitConnections, own),
            Some(Interval::TimeLeft { .. }) => {
                (Next::AwaitPairing, own + " Finding your next rival.")
            }
            Some(Interval::LastGames { .. }) | None => (Next::AwaitRound, own),
        };
        let standing =
            place.filter(|_| next == Next::AwaitBreak).and_then(|it| standing(report, it));
        // With no table open, all that is left of the round is to wait for someone.
        let states = report.pairings.iter().flat_map(|pairing| &pairing.players);
        let is_held_up = report.pairings.iter().all(|pairing| pairing.table.is_none());
        let hold_up = is_held_up.then(|| waiting_for(&awaited(report, states))).flatten();
        Self { standing, ..Self::new(own, next, hold_up.or_else(|| progress(report))) }
            .with_place(report, place)
    }
}

/// A match has rounds of its own, which its table counts.
fn round_title(TournamentReport { info, .. }: &TournamentReport) -> String {
    let word = if matches!(info.game, TournamentGame::Match(_)) { "Match" } else { "Round" };
    format!("{word} {} of {}", info.round, info.rounds)
}

fn standing(report: &TournamentReport, Place { points, rank, .. }: &Place) -> Option<String> {
    let words = format!("Your points: {points}. Your place: {rank} of {}.", report.places.len());
    Place::are_ranked(&report.places).then_some(words)
}

fn result(report: &TournamentReport, pairing: &Pairing, state: EntrantState) -> String {
    let count = |test: fn(&EntrantState) -> bool| {
        pairing.players.iter().filter(|(_, state)| test(state)).count()
    };
    let is_a_walkover = count(|it| matches!(it, EntrantState::Placed { .. })) == 1;
    let by_forfeit = if is_a_walkover { " by forfeit" } else { "" };
    match (state, report.info.game.target()) {
        (EntrantState::Placed { equals: 2.., .. }, Some(_)) => "You tie, for no point.".to_owned(),
        (EntrantState::Placed { place: 1, .. }, Some(_)) => format!("You win{by_forfeit}."),
        (EntrantState::Placed { .. }, Some(_)) => "You lose.".to_owned(),
        (EntrantState::Placed { place: 1, equals: 1, points: earned }, None) => {
            format!("You win{by_forfeit}, for {}.", points(earned))
        }
        // The table has said how many sat at it, and that leaves out any who never came.
        (EntrantState::Placed { place, equals, points: earned }, None) => {
            let verb = if equals == 1 { "come" } else { "share" };
            let has_a_forfeit = count(|it| matches!(it, EntrantState::Forfeited(_))) > 0;
            let why = if has_a_forfeit { " Whoever forfeits counts as last." } else { "" };
            format!("You {verb} {}, for {}.{why}", Ordinal(place.into()), points(earned))
        }
        (EntrantState::Forfeited(why), _) => format!("You lose by forfeit: {}.", reason(why)),
        (EntrantState::Bye, _) if pairing.players.len() > 1 => {
            "The host took your rival out, so you have a bye, which is worth a win.".to_owned()
        }
        (EntrantState::Bye, _) => {
            format!("{}: you have a bye, which is worth a win.", round_title(report))
        }
        (EntrantState::Void, _) => "Your game does not count.".to_owned(),
        (EntrantState::Present | EntrantState::Awaited { .. }, _) => String::new(),
    }
}

fn reason(why: Absence) -> &'static str {
    match why {
        Absence::Offline => "you were not connected",
        Absence::Elsewhere => "you stayed in another game",
        Absence::Away => "you were away or offline for too long",
        Absence::Left => "you left the game",
        Absence::Withdrew => "you withdrew",
        Absence::Kicked => "the host sent you out",
    }
}
