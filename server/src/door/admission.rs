use parlor_protocol::{Entry, Name, Refusal, Secret, Token};
use rand::RngExt;
use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;

use super::guesses::Riddle;
use super::names::{numbered, poses_as_the_house};
use super::{NameKeys, pin};
use crate::connection::Peer;
use crate::room::Room;
use crate::storage::{Account, Key};

/// Decides who an entry is, making a new player if it claims a free name.
pub(crate) async fn admit(room: &Room, entry: Entry, peer: &Peer) -> Result<Account, Refusal> {
    if !peer.pass.admits() {
        return Err(Refusal::ServerFull);
    }
    let key = key_for(&entry.token, room.config.password.as_ref());
    match room.store.account_with_token(key.token_hash).await? {
        Some((account, door)) if door == key.door || key.door.is_none() => Ok(account),
        Some((account, _)) => {
            check_password(room, &entry, peer)?;
            room.store.add_key(account.player.id, key).await?;
            Ok(account)
        }
        None => {
            check_password(room, &entry, peer)?;
            claim_name(room, entry, peer, key).await
        }
    }
}

/// What is stored of a token: its hash, and which password it has got past.
///
/// The password is hashed with the token, which the server does not keep, so it cannot be cracked.
fn key_for(token: &Token, password: Option<&Secret>) -> Key {
    let with_token = Sha256::new().chain_update(token.0);
    let door = password
        .map(|password| with_token.clone().chain_update(password.reveal()).finalize().into());
    Key { token_hash: with_token.finalize().into(), door }
}

fn check_password(room: &Room, entry: &Entry, peer: &Peer) -> Result<(), Refusal> {
    let Some(password) = &room.config.password else { return Ok(()) };
    let given = entry.password.as_ref().ok_or(Refusal::PasswordNeeded)?;
    let riddle = Riddle::Password { name: NameKeys::of(&entry.name).spelling };
    let guess = room.door.guesses.make(riddle, Some(peer.address))?;
    let right = Sha256::digest(given.reveal()).ct_eq(&Sha256::digest(password.reveal()));
    bool::from(right).then(|| guess.was_right()).ok_or(Refusal::WrongPassword)
}

async fn claim_name(room: &Room, entry: Entry, peer: &Peer, key: Key) -> Result<Account, Refusal> {
    if poses_as_the_house(&entry.name) {
        return Err(Refusal::NameReserved { free: free_name(room, "Player").await? });
    }
    let has_pin = match (room.store.account_named(&entry.name).await?, entry.pin) {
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
            room.store.add_key(account.player.id, key).await?;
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
