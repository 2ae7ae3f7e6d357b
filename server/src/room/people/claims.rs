//! Those who have asked the host for a name that is taken. None of it is stored.
//!
//! A claimant is not in the room. Their client keeps asking, and each try is held until there is news.
//! The name moves only at a try that comes after the host's yes, so never to someone who has walked away.

use std::sync::Arc;

use parking_lot::{Mutex, MutexGuard};
use parlor_protocol::{Claimants, Name, Notice, Player, PlayerId, Refusal, Text};
use tokio::sync::Notify;
use tokio::time::{Instant, timeout};

use crate::limits::{CLAIM_HELD_FOR, CLAIM_KEPT_FOR, CLAIM_REFUSED_AFTER, CLAIMS};
use crate::room::lobby::client_handle::ClientHandle;
use crate::room::lobby::directory::Lobby;
use crate::storage::records::account::Hash;

pub(crate) struct Claims {
    lobby: Arc<Lobby>,
    list: Mutex<List>,
    answered: Notify,
}

#[derive(Default)]
struct List {
    /// The oldest first.
    claims: Vec<Claim>,
    last_number: u32,
}

struct Claim {
    /// It is on the claimant's screen, so that the host can tell two apart.
    number: u32,
    player: Player,
    token: Hash,
    state: State,
    first_asked: Instant,
    last_asked: Instant,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Waiting,
    /// The host has said yes, and whoever is connected under the name has yet to.
    HolderAsked,
    Granted {
        by_the_holder: bool,
    },
    Refused,
}

/// A claim that has yet to be settled, as the host sees it.
#[derive(Clone, Debug)]
pub(crate) struct OpenClaim {
    pub(crate) number: u32,
    pub(crate) name: Name,
    pub(crate) obstacle: Option<Obstacle>,
}

/// Why one press for everyone would not give a name back. `Display` words it for the host.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Obstacle {
    #[error("More than one asks for this name. Go by the number on their screens.")]
    Contested,
    #[error("Someone is connected under this name, and will be asked.")]
    Connected,
    #[error(
        "Whoever is connected under this name has been asked. If no one is there, send them out."
    )]
    HolderAsked,
}

impl Claims {
    pub(crate) fn new(lobby: Arc<Lobby>) -> Self {
        Self { lobby, list: Mutex::default(), answered: Notify::new() }
    }

    pub(crate) fn has(&self, token: Hash, player: PlayerId) -> bool {
        self.current().claims.iter().any(|it| it.token == token && it.player.id == player)
    }

    /// Succeeds once the name is the claimant's to take. A host who asks waits only for its holder.
    pub(crate) async fn ask(
        &self,
        player: &Player,
        token: Hash,
        is_host: bool,
    ) -> Result<(), Refusal> {
        let answered = self.answered.notified();
        let Some((number, state)) = self.renew(player, token) else {
            return Err(Refusal::AwaitingHost { number: self.add(player, token, is_host)? });
        };
        match state {
            State::Granted { .. } => return Ok(()),
            State::Refused => {
                self.withdraw(token);
                return Err(Refusal::ClaimRefused);
            }
            State::Waiting | State::HolderAsked => _ = timeout(CLAIM_HELD_FOR, answered).await,
        }
        Err(Refusal::AwaitingHost { number })
    }

    pub(crate) fn withdraw(&self, token: Hash) {
        self.current().claims.retain(|it| it.token != token);
    }

    /// Drops the claims to a name that is to be in no list any more.
    pub(crate) fn forget(&self, player: PlayerId) {
        self.current().claims.retain(|it| it.player.id != player);
    }

    pub(crate) fn open(&self) -> Vec<OpenClaim> {
        let claims = &self.current().claims;
        let open =
            claims.iter().filter(|it| matches!(it.state, State::Waiting | State::HolderAsked));
        open.map(|claim| self.describe(claim, claims)).collect()
    }

    /// Tells a host who has just come in of those who wait.
    pub(crate) fn greet(&self, host: &ClientHandle) {
        self.open().iter().for_each(|claim| host.notify(claim.notice()));
    }

    /// Carries out the host's answer, and gives each claim that it was for with what then stands in its way.
    ///
    /// Of two who claim one name, neither is let in but by their number.
    pub(crate) fn answer(&self, whom: &Claimants, lets_in: bool) -> Vec<OpenClaim> {
        let mut chosen = self.open();
        chosen.retain(|claim| match whom {
            Claimants::All => true,
            Claimants::Named(name) => name.folded() == claim.name.folded(),
            Claimants::Numbered(number) => *number == claim.number,
        });
        let claims = &mut self.current().claims;
        for OpenClaim { number, obstacle, .. } in &mut chosen {
            let Some(at) = claims.iter().position(|it| it.number == *number) else { continue };
            if !lets_in {
                claims[at].state = State::Refused;
            } else if *obstacle != Some(Obstacle::Contested)
                || matches!(whom, Claimants::Numbered(_))
            {
                *obstacle = self.let_in(at, claims);
            }
        }
        self.answered.notify_waiters();
        chosen
    }

    /// The answer of whoever is connected under the name.
    pub(crate) fn hand_over(&self, holder: PlayerId, agrees: bool) -> Result<Vec<Text>, Refusal> {
        let claims = &mut self.current().claims;
        let asked =
            claims.iter_mut().find(|it| it.player.id == holder && it.state == State::HolderAsked);
        let claim = asked.ok_or(Refusal::Stale)?;
        claim.state = if agrees { State::Granted { by_the_holder: true } } else { State::Refused };
        self.answered.notify_waiters();
        Ok(vec![Text::lossy(if agrees {
            "Your name is on its way."
        } else {
            "Your name stays here."
        })])
    }

    fn add(&self, player: &Player, token: Hash, is_host: bool) -> Result<u32, Refusal> {
        let List { claims, last_number } = &mut *self.current();
        claims.retain(|it| it.token != token);
        if claims.len() >= CLAIMS {
            return Err(Refusal::ServerFull);
        }
        *last_number = last_number.wrapping_add(1);
        let (number, player, now, at) =
            (*last_number, player.clone(), Instant::now(), claims.len());
        let state = State::Waiting;
        claims.push(Claim { number, player, token, state, first_asked: now, last_asked: now });
        match is_host {
            true => _ = self.let_in(at, claims),
            false => self.lobby.notify_hosts(&self.describe(&claims[at], claims).notice()),
        }
        Ok(number)
    }

    /// Notes that the claimant is still there, and gives the claim's number and state.
    fn renew(&self, player: &Player, token: Hash) -> Option<(u32, State)> {
        let claims = &mut self.current().claims;
        let claim = claims.iter_mut().find(|it| it.token == token && it.player.id == player.id)?;
        (claim.player, claim.last_asked) = (player.clone(), Instant::now());
        match claim.state {
            // The name's holder has come in since the host said yes.
            State::Granted { by_the_holder: false }
                if let Some(holder) = self.lobby.client(player.id) =>
            {
                claim.ask_the_holder(&holder);
            }
            State::Waiting | State::HolderAsked
                if claim.first_asked.elapsed() > CLAIM_REFUSED_AFTER =>
            {
                claim.state = State::Refused;
            }
            _ => {}
        }
        Some((claim.number, claim.state))
    }

    /// Any others who claim the same name are refused.
    fn let_in(&self, at: usize, claims: &mut [Claim]) -> Option<Obstacle> {
        let player = claims[at].player.id;
        claims
            .iter_mut()
            .filter(|it| it.player.id == player)
            .for_each(|it| it.state = State::Refused);
        claims[at].state = State::Granted { by_the_holder: false };
        claims[at].ask_the_holder(&self.lobby.client(player)?);
        Some(Obstacle::HolderAsked)
    }

    fn describe(&self, claim: &Claim, all: &[Claim]) -> OpenClaim {
        let for_the_name =
            |it: &&Claim| it.player.id == claim.player.id && it.state != State::Refused;
        let obstacle = match self.lobby.client(claim.player.id) {
            _ if all.iter().filter(for_the_name).count() > 1 => Some(Obstacle::Contested),
            Some(_) if claim.state == State::HolderAsked => Some(Obstacle::HolderAsked),
            Some(_) => Some(Obstacle::Connected),
            None => None,
        };
        OpenClaim { number: claim.number, name: claim.player.name.clone(), obstacle }
    }

    /// The list, without those who have stopped asking.
    fn current(&self) -> MutexGuard<'_, List> {
        let (mut list, now) = (self.list.lock(), Instant::now());
        list.claims.retain(|it| now < it.last_asked + CLAIM_KEPT_FOR);
        list
    }
}

impl Claim {
    fn ask_the_holder(&mut self, holder: &ClientHandle) {
        self.state = State::HolderAsked;
        holder.notify(Notice::NameClaimed(self.number));
    }
}

impl OpenClaim {
    fn notice(&self) -> Notice {
        let Self { number, name, obstacle } = self;
        let advice = match obstacle {
            None => "/let-in lets in all who wait.".to_owned(),
            Some(obstacle) => format!("{obstacle} To say yes: /let-in {number}"),
        };
        Notice::Warning(Text::lossy(&format!(
            "Number {number} asks to come back as {name}. {advice}"
        )))
    }
}
