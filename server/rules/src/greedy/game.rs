use std::cmp::Reverse;
use std::collections::BTreeMap;

use parlor_protocol::games::pig::PIG_OUT;
use parlor_protocol::{
    Die, GreedyChoice, GreedyPart, GreedyPhase as Phase, GreedyProof, GreedyRequest, GreedyStatus,
    Leader, Player, PlayerId, Refusal, RollId, Round, Rounds, Salt, Stance, UnixTime,
};
use serde::{Deserialize, Serialize};

use crate::play::shoe::Shoe;

pub const MOST_PLAYERS: usize = 256;
/// How often a player may leave and join again. Each time is stored, so it needs a limit.
const MOST_RETURNS: u8 = 20;
const LEADERS_TOLD: usize = 8;
const DICE_TOLD: usize = 12;

/// How a game was started. It is stored, and has the secret seed.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Setup {
    pub started_at: UnixTime,
    pub rounds: Rounds,
    pub is_paced: bool,
    pub is_rehearsal: bool,
    pub shoe: Shoe,
}

/// These are stored. They hold no name, so renaming or forgetting a player rewrites none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    Joined(PlayerId),
    Salted(PlayerId, Salt),
    Left(PlayerId),
    Chose(PlayerId, GreedyChoice),
    Paced(bool),
    /// The round under way is to be the last.
    CutShort,
    RoundBegan,
    Rolled(Die),
    /// Every choice takes effect. Whoever has made none banks.
    Revealed,
    LeadersShown,
    Finished,
}

#[derive(Clone, Debug)]
pub struct Game {
    pub number: u32,
    pub setup: Setup,
    pub phase: Phase,
    pub is_paced: bool,
    pub is_cut_short: bool,
    pub(super) round: u16,
    pub(super) pot: u32,
    step: u32,
    entrants: BTreeMap<PlayerId, Entrant>,
    dice: Vec<Die>,
    dice_before_the_round: usize,
    salts: Vec<Salt>,
    stream: Round,
    shoe: Shoe,
}

#[derive(Clone, Copy, Debug, Default)]
struct Entrant {
    part: GreedyPart,
    earlier_place: Option<u16>,
    has_answered: bool,
    has_salted: bool,
    returns: u8,
}

impl Game {
    pub fn new(number: u32, setup: Setup) -> Self {
        Self {
            number,
            phase: Phase::Gathering,
            is_paced: setup.is_paced,
            is_cut_short: false,
            round: 0,
            pot: 0,
            step: 0,
            entrants: BTreeMap::new(),
            dice: Vec::new(),
            dice_before_the_round: 0,
            salts: Vec::new(),
            stream: Round::new(1, setup.shoe.seed.commitment()),
            shoe: setup.shoe.clone(),
            setup,
        }
    }

    /// The events that a player's request causes. One that has been granted already causes none.
    pub fn decide(&self, player: PlayerId, request: GreedyRequest) -> Result<Vec<Event>, Refusal> {
        let entrant = self.entrants.get(&player);
        let part = entrant.map(|it| it.part).filter(|it| !it.has_left);
        match request {
            GreedyRequest::Choose { question, choice } => match part {
                _ if question != self.roll() || self.phase != Phase::Asking => {
                    Err(Refusal::TooLateToChoose)
                }
                Some(GreedyPart { choice: Some(made), .. }) if made == choice => Ok(Vec::new()),
                Some(GreedyPart { choice: Some(_), .. }) => Err(Refusal::AlreadyChosen),
                Some(GreedyPart { stance: Stance::Standing, .. }) => {
                    Ok(vec![Event::Chose(player, choice)])
                }
                _ => Err(Refusal::NotStanding),
            },
            GreedyRequest::Leave => {
                Ok(Vec::from_iter(part.filter(|_| !self.is_over()).map(|_| Event::Left(player))))
            }
            GreedyRequest::Join(_) if self.is_over() => Err(Refusal::NoGreedy),
            GreedyRequest::Join(salt) => {
                let is_shut_out = match entrant {
                    Some(it) => it.part.has_left && it.returns >= MOST_RETURNS,
                    None => self.entrants.len() >= MOST_PLAYERS,
                };
                if is_shut_out {
                    return Err(Refusal::GreedyFull);
                }
                let takes_salt =
                    self.phase == Phase::Gathering && entrant.is_none_or(|it| !it.has_salted);
                let salted = salt.filter(|_| takes_salt).map(|salt| Event::Salted(player, salt));
                Ok(part
                    .is_none()
                    .then_some(Event::Joined(player))
                    .into_iter()
                    .chain(salted)
                    .collect())
            }
        }
    }

    /// What the house does next, once it is time.
    pub fn next(&self) -> Option<Event> {
        let is_the_last = self.is_cut_short || self.round == self.setup.rounds.get();
        Some(match self.phase {
            Phase::Finished => return None,
            Phase::Gathering | Phase::Over | Phase::Leaders if is_the_last => Event::Finished,
            Phase::Gathering | Phase::Leaders => Event::RoundBegan,
            Phase::Over => Event::LeadersShown,
            Phase::Asking => Event::Revealed,
            Phase::Began | Phase::Rerolling | Phase::Revealed | Phase::RollingOn => {
                Event::Rolled(self.shoe.clone().die(&mut { self.stream }))
            }
        })
    }

    pub fn apply(&mut self, event: Event) {
        match event {
            Event::Joined(player) => {
                let entrant = self.entrants.entry(player).or_default();
                entrant.returns = entrant.returns.saturating_add(entrant.part.has_left.into());
                entrant.part.has_left = false;
            }
            Event::Salted(player, salt) => {
                self.entrants.entry(player).or_default().has_salted = true;
                self.stream.stir_in(&salt);
                self.salts.push(salt);
            }
            Event::Left(player) => self.entrants.entry(player).or_default().part.has_left = true,
            Event::Chose(player, choice) => {
                self.entrants.entry(player).or_default().part.choice = Some(choice);
            }
            Event::Paced(is_paced) => self.is_paced = is_paced,
            Event::CutShort => self.is_cut_short = true,
            Event::RoundBegan => self.begin_a_round(),
            Event::Rolled(die) => self.take(die),
            Event::Revealed => self.reveal(),
            Event::LeadersShown => self.enter(Phase::Leaders),
            Event::Finished => self.enter(Phase::Finished),
        }
    }

    pub fn is_over(&self) -> bool {
        self.phase == Phase::Finished
    }

    pub fn roll(&self) -> RollId {
        RollId(self.number, self.dice.len() as u32)
    }

    pub fn part(&self, player: PlayerId) -> Option<GreedyPart> {
        self.entrants.get(&player).map(|it| it.part)
    }

    pub fn parts(&self) -> impl Iterator<Item = (PlayerId, GreedyPart)> + Clone {
        self.entrants.iter().map(|(&player, it)| (player, it.part))
    }

    /// Those who have yet to answer the open question.
    pub fn undecided(&self) -> impl Iterator<Item = PlayerId> {
        let is_asked = |it: &GreedyPart| it.stance == Stance::Standing && !it.has_left;
        self.parts().filter(move |(_, it)| is_asked(it) && it.choice.is_none()).map(|(id, _)| id)
    }

    /// It has nothing of a choice that is still secret.
    pub fn status(&self, named: impl Fn(PlayerId) -> Player) -> GreedyStatus {
        let count = |test: &dyn Fn(GreedyPart) -> bool| {
            self.parts().filter(|&(_, part)| test(part)).count() as u16
        };
        let this_round = &self.dice[self.dice_before_the_round..];
        let last_round = if self.is_cut_short { self.round } else { self.setup.rounds.get() };
        let is_up = |it: &GreedyPart| matches!(it.stance, Stance::Standing | Stance::Caught);
        let standing = Vec::from_iter(self.parts().filter(|(_, it)| is_up(it)));
        GreedyStatus {
            roll: self.roll(),
            step: self.step,
            phase: self.phase,
            round: self.round,
            rounds: Rounds::clamped(last_round),
            dice: this_round[this_round.len().saturating_sub(DICE_TOLD)..].to_vec(),
            pot: self.pot,
            standing: standing.len() as u16,
            last_standing: if let [(only, _)] = standing[..] { Some(named(only)) } else { None },
            just_banked: count(&|it| it.stance == Stance::Banked(self.pot)),
            placed: count(&|it| it.place.is_some()),
            leaders: match self.phase {
                Phase::Leaders | Phase::Finished => self.leaders(named),
                _ => Vec::new(),
            },
            sharing_first: count(&|it| it.place == Some(1)),
            is_paced: self.is_paced,
            is_rehearsal: self.setup.is_rehearsal,
            commitment: self.stream.commitment,
        }
    }

    /// Nothing until the game is over, since it has the seed.
    pub fn proof(&self) -> Option<GreedyProof> {
        let (seed, Self { salts, dice, .. }) = (self.shoe.seed, self);
        self.is_over().then(|| GreedyProof { seed, salts: salts.clone(), dice: dice.clone() })
    }

    fn leaders(&self, named: impl Fn(PlayerId) -> Player) -> Vec<Leader> {
        let placed = self.entrants.iter().filter_map(|(&id, it)| Some((it.part.place?, id, it)));
        let mut placed = Vec::from_iter(placed);
        placed.sort_by_key(|&(place, ..)| place);
        let leader = |(place, id, it): (_, _, &Entrant)| Leader {
            player: named(id),
            score: it.part.score,
            place,
            earlier_place: it.earlier_place,
        };
        placed.into_iter().take(LEADERS_TOLD).map(leader).collect()
    }

    fn enter(&mut self, phase: Phase) {
        (self.phase, self.step) = (phase, self.step + 1);
    }

    fn begin_a_round(&mut self) {
        (self.round, self.pot, self.dice_before_the_round) = (self.round + 1, 0, self.dice.len());
        for Entrant { part, earlier_place, .. } in self.entrants.values_mut() {
            part.stance = if part.has_left { Stance::Waiting } else { Stance::Standing };
            *earlier_place = part.place;
        }
        self.enter(Phase::Began);
    }

    fn take(&mut self, die: Die) {
        self.shoe.die(&mut self.stream);
        self.dice.push(die);
        let mut standing =
            self.entrants.values_mut().filter(|it| it.part.stance == Stance::Standing);
        let phase = match die {
            PIG_OUT if self.pot == 0 => Phase::Rerolling,
            PIG_OUT => {
                standing.for_each(|it| it.part.stance = Stance::Caught);
                Phase::Over
            }
            _ => {
                self.pot += u32::from(die.get());
                if standing.next().is_some() { Phase::Asking } else { Phase::RollingOn }
            }
        };
        self.enter(phase);
    }

    fn reveal(&mut self) {
        for Entrant { part, has_answered, .. } in self.entrants.values_mut() {
            let choice = part.choice.take();
            *has_answered |= choice.is_some();
            if part.stance == Stance::Standing && choice != Some(GreedyChoice::Stay) {
                (part.stance, part.score) = (Stance::Banked(self.pot), part.score + self.pot);
                part.was_silent = choice.is_none();
            }
        }
        let placed = self.entrants.values().filter(|it| it.has_answered);
        let mut scores = Vec::from_iter(placed.map(|it| it.part.score));
        scores.sort_unstable_by_key(|&score| Reverse(score));
        for Entrant { part, .. } in self.entrants.values_mut().filter(|it| it.has_answered) {
            part.place = Some(scores.partition_point(|&score| score > part.score) as u16 + 1);
        }
        self.enter(Phase::Revealed);
    }
}
