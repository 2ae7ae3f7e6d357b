//! Random matches, held to books that are kept here from the events alone.

use std::collections::BTreeMap;

use parlor_protocol::games::twentyone::Event as Hand;
use parlor_protocol::games::twentyone_match::Event as OfTheMatch;
use parlor_protocol::games::{Game, GameEvent};
use parlor_protocol::{Event, Record, Seat, Table, Verdict};

use super::random_play::history;
use super::story::{Story, a_match};

#[derive(Clone, Copy, Debug, Default)]
struct Account {
    bank: u64,
    bet: Option<u64>,
    total: u16,
    rounds_played: u16,
    has_left: bool,
}

#[derive(Default)]
struct Books {
    accounts: BTreeMap<Seat, Account>,
    entrants: usize,
    round: u16,
    dealer: u16,
    /// Who won or shared, if the match was played to its end.
    winners: Option<Vec<Seat>>,
}

impl Books {
    fn of(Record { start, events }: &Record, rounds: u16) -> Self {
        let fresh = Account { bank: 10_000, ..Account::default() };
        let accounts: BTreeMap<_, _> = start.seated().iter().map(|seat| (seat, fresh)).collect();
        let mut books = Self { entrants: accounts.len(), accounts, ..Self::default() };
        let mut table = start.clone();
        for event in events {
            match *event {
                Event::Play(GameEvent::TwentyOne(hand)) => books.enter(hand),
                Event::Play(GameEvent::Match(OfTheMatch::NextRound)) => books.begin_round(rounds),
                Event::Play(GameEvent::Match(OfTheMatch::Finished)) => books.finish(&table, rounds),
                Event::Left { seat, .. } => books.accounts.entry(seat).or_default().has_left = true,
                Event::Vacated { seat } => {
                    assert_eq!(books.accounts.remove(&seat).unwrap().bet, None)
                }
                _ => {}
            }
            table.apply(event).unwrap();
            for (&seat, account) in &books.accounts {
                assert_eq!(
                    table.game.hands().unwrap().players[seat].as_ref().unwrap().bank.cents(),
                    account.bank
                );
            }
        }
        books
    }

    fn enter(&mut self, event: Hand) {
        let Some(seat) = event.seat() else {
            let Hand::DealerDrew { card } = event else { unreachable!() };
            assert!(self.dealer < 17);
            return self.dealer += card.get();
        };
        let account = self.accounts.get_mut(&seat).expect("a latecomer does not play");
        match event {
            Hand::Bet { bet, .. } => {
                let bet = bet.money().cents();
                assert!((account.bank.min(500)..=account.bank).contains(&bet));
                assert_eq!(account.rounds_played + 1, self.round, "one bet in every round");
                *account =
                    Account { bet: Some(bet), total: 0, rounds_played: self.round, ..*account };
            }
            Hand::Drew { card, .. } => account.total += card.get(),
            Hand::Stood { .. } => assert!((11..=21).contains(&account.total)),
            Hand::Busted { .. } => assert!(account.total > 21),
            Hand::Settled { .. } => {
                let bet = account.bet.take().expect("only a placed bet is settled");
                assert!(account.total > 21 || self.dealer >= 17);
                if account.total > 21 || (account.total < self.dealer && self.dealer <= 21) {
                    account.bank -= bet;
                } else if account.total != self.dealer {
                    account.bank += bet;
                }
            }
            other => panic!("a match has no {other:?}"),
        }
    }

    fn staying(&self) -> impl Iterator<Item = (Seat, Account)> {
        self.accounts.iter().map(|(&seat, &it)| (seat, it)).filter(|(_, it)| !it.has_left)
    }

    fn is_decided(&self) -> bool {
        let with_money = self.staying().filter(|(_, it)| it.bank > 0).count();
        with_money == 0 || (with_money == 1 && self.entrants > 1)
    }

    fn begin_round(&mut self, rounds: u16) {
        assert!(self.round < rounds && !self.is_decided());
        assert!(self.accounts.values().all(|account| account.bet.is_none()));
        (self.round, self.dealer) = (self.round + 1, 0);
    }

    fn finish(&mut self, table: &Table, rounds: u16) {
        assert!(self.round == rounds || self.is_decided());
        assert!(self.accounts.values().all(|account| account.bet.is_none()));
        let most = self.staying().map(|(_, it)| it.bank).max().filter(|&bank| bank > 0);
        let winners =
            Vec::from_iter(self.staying().filter(|(_, it)| Some(it.bank) == most).map(|it| it.0));
        let outcomes = table.game.outcomes(GameEvent::Match(OfTheMatch::Finished));
        assert_eq!(outcomes.len(), self.staying().count());
        for (seat, outcome) in outcomes {
            let own = self.accounts[&seat];
            let merit = |it: Account| (it.bank, if it.bank == 0 { it.rounds_played } else { 0 });
            let better = self.staying().filter(|&(_, it)| merit(it) > merit(own)).count();
            let placing = outcome.placing().unwrap();
            assert_eq!((usize::from(placing.place), placing.bank.cents()), (better + 1, own.bank));
            let verdict = match (winners.contains(&seat), winners.len()) {
                _ if self.entrants == 1 => Verdict::Tie,
                (true, 1) => Verdict::Win,
                (true, _) => Verdict::Tie,
                (false, _) => Verdict::Loss,
            };
            assert_eq!(outcome.verdict(), verdict);
        }
        self.winners = Some(winners);
    }
}

#[test]
fn money_follows_the_rules_and_the_winner_follows_the_banks() {
    let mut endings = BTreeMap::<usize, u32>::new();
    for seed in 0..240 {
        let (seats, rounds) = (1 + seed % 4, 1 + seed % 5);
        let mut story = Story::new(a_match(seats, rounds), &[]).with_seed(seed.into());
        history(&mut story, seed.into());
        for record in &story.records {
            assert!(matches!(record.start.game, Game::Match(_)));
            if let Some(winners) = Books::of(record, rounds).winners {
                *endings.entry(winners.len().min(2)).or_default() += 1;
            }
        }
    }
    let [none, one, shared] = [0, 1, 2].map(|winners| endings[&winners]);
    assert!(none > 20 && one > 200 && shared > 10, "{endings:?}");
}
