//! The one thing that each player is told about their own part in a tournament.

use parlor_protocol::{
    Absence, Doing, EntrantState, Interval, Ordinal, Pairing, Place, PlayerId, Refusal,
    TournamentGame, TournamentPhase, TournamentReport,
};

use super::wait::{awaited, progress, waiting_for};
use super::words::{name_of, points};
use crate::words::timed::TimedText;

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
    Begin,
    Play,
    GoToGame,
    ComeBack,
    AwaitRivals,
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
        let has_withdrawn = place.is_some_and(|place| place.doing == Doing::Withdrawn);
        match (info.phase, part) {
            (TournamentPhase::Finished, _) => {
                Self::at_the_end(report, place, part.map(|(_, it)| it))
            }
            _ if report.removed.contains(&player) => Self::outside(Refusal::RemovedFromTournament),
            _ if !is_entrant && info.round == 0 => Self::outside(""),
            _ if info.round == 0 => {
                Self::new("You are in. You will be seated when it begins.", Next::Begin, None)
            }
            (_, Some((pairing, state))) if state.is_undecided() => {
                Self::in_a_game(report, pairing, player, state)
            }
            (_, Some((_, EntrantState::Forfeited(Absence::Withdrew)))) if has_withdrawn => {
                Self::outside("You lose by forfeit: you withdrew. Your results stand.")
            }
            _ if has_withdrawn => Self::outside("You have withdrawn. Your results stand."),
            (_, Some((pairing, state))) => {
                Self::between_games(report, result(report, pairing, state), place)
            }
            _ if !info.has_rounds_to_pair() => Self::outside(Refusal::TooLateToEnter),
            _ if is_entrant => Self::between_games(
                report,
                format!("You are in from round {}.", info.round + 1),
                None,
            ),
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
        let advice = self.is_called().then_some("/leave takes you there.");
        let more = advice.or(self.standing.as_deref());
        Some(more.map_or(sentence.to_string(), |more| format!("{sentence} {more}")))
    }

    /// Whether it is worth a line of its own after `earlier`, which a lower count is not.
    pub fn is_news_after(&self, earlier: &Self) -> bool {
        (&self.own, self.next) != (&earlier.own, earlier.next)
    }

    /// Whether the player has more of it ahead of them.
    pub fn is_following(&self) -> bool {
        self.next != Next::Nothing
    }

    /// Whether their game is waiting for them to leave another table.
    pub fn is_called(&self) -> bool {
        self.next == Next::GoToGame
    }

    fn new(own: impl ToString, next: Next, outlook: Option<TimedText>) -> Self {
        Self { own: own.to_string(), next, outlook: outlook.unwrap_or_default(), standing: None }
    }

    fn outside(own: impl ToString) -> Self {
        Self::new(own, Next::Nothing, None)
    }

    fn at_the_end(
        report: &TournamentReport,
        place: Option<&Place>,
        last: Option<EntrantState>,
    ) -> Self {
        let result = progress(report).unwrap_or_default();
        let forfeit = match last {
            Some(EntrantState::Forfeited(why)) => {
                format!(" You forfeited your last game: {}.", reason(why))
            }
            _ => String::new(),
        };
        Self::outside(match place {
            Some(place) => format!("{result} {}{forfeit}", standing(report, place)),
            None => result.to_string(),
        })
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
            [] => format!("{}.", round_title(report)),
            [rival] => format!("{}: you play {rival}.", round_title(report)),
            // More names would push the table off a phone.
            many => format!("{}, at a table of {}.", round_title(report), many.len() + 1),
        };
        let within = |what, seconds| Some(TimedText::new(what, seconds, ", or you forfeit."));
        match (state, waiting_for(&awaited(report, rivals()))) {
            (EntrantState::Awaited { why: Absence::Elsewhere, seconds }, _) => {
                Self::new(own, Next::GoToGame, within("Go to your game within ", seconds))
            }
            (EntrantState::Awaited { why: Absence::Away, seconds }, _) => {
                Self::new(own, Next::ComeBack, within("Come back within ", seconds))
            }
            (_, None) => Self::new(own, Next::Play, None),
            (_, waiting) => Self::new(own, Next::AwaitRivals, waiting),
        }
    }

    fn between_games(report: &TournamentReport, own: String, place: Option<&Place>) -> Self {
        let next = match report.interval {
            Some(Interval::Break { .. }) => Next::AwaitBreak,
            Some(Interval::TooFewConnected) => Next::AwaitConnections,
            None => Next::AwaitRound,
        };
        let standing = place.filter(|_| next == Next::AwaitBreak).map(|it| standing(report, it));
        Self { standing, ..Self::new(own, next, progress(report)) }
    }
}

/// A match has rounds of its own, which its table counts.
fn round_title(TournamentReport { info, .. }: &TournamentReport) -> String {
    let word = if matches!(info.game, TournamentGame::Match(_)) { "Match" } else { "Round" };
    format!("{word} {} of {}", info.round, info.rounds)
}

fn standing(report: &TournamentReport, Place { points, rank, .. }: &Place) -> String {
    format!("Your points: {points}. Your place: {rank} of {}.", report.places.len())
}

fn result(report: &TournamentReport, pairing: &Pairing, state: EntrantState) -> String {
    let count = |test: fn(&EntrantState) -> bool| {
        pairing.players.iter().filter(|(_, state)| test(state)).count()
    };
    let is_a_walkover = count(|it| matches!(it, EntrantState::Placed { .. })) == 1;
    let by_forfeit = if is_a_walkover { " by forfeit" } else { "" };
    match (state, report.info.game) {
        (EntrantState::Placed { place: 1, .. }, TournamentGame::Pig(_)) => {
            format!("You win{by_forfeit}.")
        }
        (EntrantState::Placed { .. }, TournamentGame::Pig(_)) => "You lose.".to_owned(),
        (EntrantState::Placed { place: 1, equals: 1, points: earned }, _) => {
            format!("You win{by_forfeit}, for {}.", points(earned))
        }
        (EntrantState::Placed { place, equals, points: earned }, _) => {
            let verb = if equals == 1 { "come" } else { "share" };
            let (place, field) = (Ordinal(place.into()), count(|it| *it != EntrantState::Void));
            // The table itself gave a place among all who began.
            let which = if field < pairing.players.len() { " who count" } else { "" };
            format!("You {verb} {place} of {field}{which}, for {}.", points(earned))
        }
        (EntrantState::Forfeited(why), _) => format!("You lose by forfeit: {}.", reason(why)),
        (EntrantState::Bye, _) => {
            format!("{}: you have a bye, which is worth a win.", round_title(report))
        }
        (EntrantState::Void, _) => {
            "Your game does not count, since the host took a player out of it.".to_owned()
        }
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
