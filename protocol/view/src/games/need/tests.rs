//! Every sentence about a last round, held against every way in which that round could end.

use std::collections::BTreeSet;

use parlor_protocol::games::twentyone_match::Settings;
use parlor_protocol::games::{Game, GameSettings};
use parlor_protocol::{MatchRounds, SeatCount, Stake, Verdict};

use super::*;

/// Small, so that every bet in whole dollars can be tried. The least bet is $5.
const BANKS: [u64; 6] = [3, 6, 7, 10, 12, 21];

/// One player's part in an ending.
#[derive(Clone, Copy, Debug)]
struct Finish {
    bet: Money,
    verdict: Verdict,
    bank: Money,
}

fn last_round(banks: &[u64]) -> Match {
    let settings = Settings { seats: SeatCount::MAX, rounds: MatchRounds::MIN };
    let Game::Match(mut game) = Game::new(GameSettings::Match(settings)) else { unreachable!() };
    (game.phase, game.round) = (Phase::Playing, 1);
    for (seat, dollars) in Seat::ALL.into_iter().zip(banks) {
        let (bank, hand) = (Money::from_cents(100 * dollars), Default::default());
        game.hands.players[seat] =
            Some(Player { bank, bought: bank, gone: false, hand, part: Part::Betting });
        game.lasted[seat] = Some(1);
    }
    *game
}

fn possible_bets(player: &Player) -> Vec<Stake> {
    let (least, most) = match player.part.bet_in_play() {
        Some(bet) => (bet, bet),
        None => bet_limits(player.bank),
    };
    let cents = (least.money().cents()..=most.money().cents()).step_by(100);
    cents.map(|cents| Stake::try_from(cents).unwrap()).collect()
}

fn endings(game: &Match) -> Vec<Vec<Finish>> {
    game.in_the_match().fold(vec![Vec::new()], |endings, (_, player)| {
        let verdicts = match player.part {
            Part::Bust { .. } => &[Verdict::Loss][..],
            _ => &[Verdict::Win, Verdict::Tie, Verdict::Loss],
        };
        let mut longer = Vec::new();
        for bet in possible_bets(player) {
            for &verdict in verdicts {
                let bank = player.bank.plus(verdict.pays(bet));
                let finish = Finish { bet: bet.money(), verdict, bank };
                longer.extend(endings.iter().map(|others| [&others[..], &[finish]].concat()));
            }
        }
        longer
    })
}

fn is_true(need: Need, game: &Match, seat: Seat, endings: &[Vec<Finish>]) -> bool {
    let own = |ending: &[Finish]| ending[seat.index()];
    let level_or_ahead =
        |it: &[Finish]| it.iter().filter(|other| other.bank >= own(it).bank).count();
    let wins = |it: &[Finish]| level_or_ahead(it) == 1;
    let shares = |it: &[Finish]| it.iter().all(|other| other.bank <= own(it).bank);
    // A condition that cannot be met would make anything true.
    let assures = |condition: &dyn Fn(Finish) -> bool, result: &dyn Fn(&[Finish]) -> bool| {
        let mut met = endings.iter().filter(|it| condition(own(it))).peekable();
        met.peek().is_some() && met.all(|it| result(it))
    };
    let won = |it: Finish| it.verdict == Verdict::Win;
    match need {
        Need::Nothing => assures(&|_| true, &wins),
        Need::BetUnder(sum) => assures(&|it| it.bet < sum, &wins),
        Need::NoLoss => assures(&|it| it.verdict != Verdict::Loss, &wins),
        Need::Win => assures(&won, &wins),
        Need::WinOver(sum) => assures(&|it| won(it) && it.bet > sum, &wins),
        Need::WinTheMost(sum) => assures(&|it| won(it) && it.bet == sum, &shares),
        Need::WinToShare => assures(&won, &shares),
        Need::NeverSure => !assures(&won, &shares),
        Need::Beaten(rival) => endings.iter().all(|it| it[rival.index()].bank > own(it).bank),
        Need::Help { to_lose, not_to_win } => endings.iter().filter(|it| shares(it)).all(|it| {
            to_lose.iter().all(|rival| it[rival.index()].verdict == Verdict::Loss)
                && not_to_win.iter().all(|rival| !won(it[rival.index()]))
        }),
        Need::Behind(gap) => {
            let banks = || game.in_the_match().map(|(_, it)| it.bank.cents());
            banks().max() == banks().nth(seat.index()).map(|own| own + gap.cents())
        }
    }
}

/// Checks what each is told now, and after every run of bets that could follow.
fn check(game: &Match, kinds: &mut BTreeSet<String>) {
    let endings = endings(game);
    for (seat, _) in game.in_the_match() {
        let Some(need) = Need::of(game, seat) else { continue };
        assert!(is_true(need, game, seat, &endings), "{seat:?}: {need:?} at {:?}", game.hands);
        kinds.extend(format!("{need:?}").split([' ', '(']).next().map(String::from));
    }
    let with_part = |seat: Seat, part| {
        let mut next = game.clone();
        next.hands.players[seat].as_mut().unwrap().part = part;
        next
    };
    let player = |seat| game.hands.players[seat].as_ref().unwrap();
    match (game.to_bet().first(), player(Seat::FIRST).part) {
        (Some(seat), _) => {
            for bet in possible_bets(player(seat)) {
                check(&with_part(seat, Part::Drawing { bet }), kinds);
            }
        }
        (None, Part::Drawing { bet }) => check(&with_part(Seat::FIRST, Part::Bust { bet }), kinds),
        (None, _) => {}
    }
}

#[test]
fn what_a_player_is_said_to_need_holds_however_the_round_ends() {
    let mut kinds = BTreeSet::new();
    for (first, second) in BANKS.into_iter().flat_map(|first| BANKS.map(|second| (first, second))) {
        check(&last_round(&[first, second]), &mut kinds);
        check(&last_round(&[first, second, 7]), &mut kinds);
    }
    assert_eq!(kinds.len(), 11, "every kind of sentence must come up: {kinds:?}");
}

#[test]
fn a_small_bet_before_an_equal_rivals_is_not_called_sure() {
    let mut game = last_round(&[100, 100]);
    game.hands.players[Seat::FIRST].as_mut().unwrap().part =
        Part::Drawing { bet: "10".parse().unwrap() };
    assert_eq!(Need::of(&game, Seat::FIRST), Some(Need::NeverSure));
}
