use parlor_protocol::{Entry, Name, Refusal, Secret, Token};
use rand::RngExt;
use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;

use super::guesses::Riddle;
use super::names::{numbered, poses_as_the_house};
use super::pin;
use crate::connection::Peer;
use crate::room::Room;
use crate::storage::records::account::{Account, Credential};
use crate::storage::records::name_keys::NameKeys;

/// Someone who has been let in.
pub(crate) struct Admitted {
    pub(crate) account: Account,
    pub(crate) is_host: bool,
    pub(crate) run: u64,
}

/// Decides who an entry is, making a new player if it claims a free name.
pub(crate) async fn admit(room: &Room, entry: Entry, peer: &Peer) -> Result<Admitted, Refusal> {
    let is_host =
        entry.host_key.map(|given| check_host_key(room, given, peer)).transpose()?.is_some();
    if !is_host {
        check_address(room, peer)?;
    }
    let (run, reconnecting) = (entry.run, entry.reconnecting);
    let key = key_for(&entry.token, room.config.password.as_ref());
    let known = room.store.account_with_token(key.token_hash).await?;
    let been_through = key.password_proof.is_none()
        || known.as_ref().is_some_and(|(_, door)| *door == key.password_proof);
    if !is_host && !been_through {
        let riddle = Riddle::Password { name: NameKeys::of(&entry.name).spelling };
        check_password(room, entry.password.as_ref(), riddle, peer)?;
    }
    let account = match known {
        Some((account, _)) if been_through => account,
        Some((account, _)) => {
            room.store.add_credential(account.player.id, key).await.map(|()| account)?
        }
        None => claim_name(room, entry, peer, key, is_host).await?,
    };
    if account.banned && !is_host {
        return Err(Refusal::Banned);
    }
    // A run that was replaced while its link was down never got the goodbye.
    if reconnecting && room.lobby.guest(account.player.id).is_some_and(|guest| guest.run() != run) {
        return Err(Refusal::Replaced);
    }
    Ok(Admitted { account, is_host, run })
}

/// Decides whether someone with no name may see the projector's board.
pub(crate) fn admit_onlooker(
    room: &Room,
    password: Option<&Secret>,
    peer: &Peer,
) -> Result<(), Refusal> {
    check_address(room, peer)?;
    check_password(room, password, Riddle::Board(peer.address), peer)
}

pub(crate) fn check_address(room: &Room, peer: &Peer) -> Result<(), Refusal> {
    if !peer.pass.admits() {
        Err(Refusal::ServerFull)
    } else if room.policy.in_force().banned_addresses.contains(&peer.address) {
        Err(Refusal::Banned)
    } else {
        Ok(())
    }
}

/// The role comes from the key alone, and never from a name or an address.
fn check_host_key(room: &Room, given: Token, peer: &Peer) -> Result<(), Refusal> {
    let right = room.config.host_key.is_some_and(|key| key.0.ct_eq(&given.0).into());
    if right && peer.is_private { Ok(()) } else { Err(Refusal::WrongHostKey) }
}

/// What is stored of a token: its hash, and which password it has got past.
///
/// The password is hashed with the token, which the server does not keep, so it cannot be cracked.
fn key_for(token: &Token, password: Option<&Secret>) -> Credential {
    let with_token = Sha256::new().chain_update(token.0);
    let door = password
        .map(|password| with_token.clone().chain_update(password.reveal()).finalize().into());
    Credential { token_hash: with_token.finalize().into(), password_proof: door }
}

fn check_password(
    room: &Room,
    given: Option<&Secret>,
    riddle: Riddle,
    peer: &Peer,
) -> Result<(), Refusal> {
    let Some(password) = &room.config.password else { return Ok(()) };
    let given = given.ok_or(Refusal::PasswordNeeded)?;
    let guess = room.door.guesses.make(riddle, Some(peer.address))?;
    let right = Sha256::digest(given.reveal()).ct_eq(&Sha256::digest(password.reveal()));
    bool::from(right).then(|| guess.was_right()).ok_or(Refusal::WrongPassword)
}

async fn claim_name(
    room: &Room,
    entry: Entry,
    peer: &Peer,
    key: Credential,
    is_host: bool,
) -> Result<Account, Refusal> {
    if poses_as_the_house(&entry.name) {
        return Err(Refusal::NameReserved { free: free_name(room, "Player").await? });
    }
    let has_pin = match (room.store.account_named(&entry.name).await?, entry.pin) {
        (None, _) if room.policy.in_force().no_new_names && !is_host => {
            return Err(Refusal::ClosedToNewNames);
        }
        (Some(Account { banned: true, .. }), _) => return Err(Refusal::Banned),
        (Some(account), _)
            if account.released && room.store.reclaim(account.player.id, key).await? =>
        {
            return Ok(account);
        }
        (None, _) => {
            room.door.allow_new_name(peer.address)?;
            match room.store.add_player(entry.name.clone(), key).await? {
                Some(account) => return Ok(account),
                // Someone else was a moment quicker.
                None => false,
            }
        }
        (Some(ref account @ Account { pin_hash: Some(ref hash), .. }), Some(given)) => {
            pin::check_pin(room, peer, (account.player.id, hash.clone()), given).await?;
            room.store.add_credential(account.player.id, key).await?;
            return Ok(account.clone());
        }
        (Some(account), _) => account.pin_hash.is_some(),
    };
    // The one who took the name may be this very client, on a connection that it has given up.
    if let Some((account, _)) = room.store.account_with_token(key.token_hash).await? {
        return Ok(account);
    }
    Err(Refusal::NameTaken { free: free_name(room, entry.name.as_str()).await?, has_pin })
}

/// Tries a class's worth of numbers in order, and then some that no one will have taken.
async fn free_name(room: &Room, wanted: &str) -> Result<Name, Refusal> {
    let far = room.fork_rng().random_range(100..1_000_000);
    let candidates = (2..50).chain(far..far + 10).filter_map(|number| numbered(wanted, number));
    room.store.first_free_name(candidates.collect()).await?.ok_or(Refusal::ServerFull)
}
