//! A PIN gets a name back on a computer that has no token. It is stored as an Argon2id hash.

use std::ops::RangeInclusive;

use argon2::Argon2;
use argon2::password_hash::{PasswordHasher, PasswordVerifier};
use parlor_protocol::{PlayerId, Refusal, Secret};
use rand::RngExt;

use super::guesses::Riddle;
use crate::connection::Peer;
use crate::room::Room;

const PIN_LENGTH: RangeInclusive<usize> = 4..=64;

pub(crate) async fn set_pin(room: &Room, player: PlayerId, pin: Secret) -> Result<(), Refusal> {
    if !PIN_LENGTH.contains(&pin.reveal().chars().count()) {
        return Err(Refusal::PinLength);
    }
    room.door.guesses.make(Riddle::NewPin(player), None)?;
    let salt: [u8; 16] = room.fork_rng().random();
    let hash =
        slowly(room, move |argon| argon.hash_password_with_salt(pin.reveal().as_bytes(), &salt));
    let hash = hash.await?.map_err(|_| Refusal::Fault)?.to_string();
    Ok(room.store.set_pin(player, hash).await?)
}

pub(super) async fn check_pin(
    room: &Room,
    peer: &Peer,
    (player, hash): (PlayerId, String),
    pin: Secret,
) -> Result<(), Refusal> {
    let guess = room.door.guesses.make(Riddle::Pin(player), Some(peer.address))?;
    let check =
        slowly(room, move |argon| argon.verify_password(pin.reveal().as_bytes(), hash.as_str()));
    check.await?.map(|()| guess.was_right()).map_err(|_| Refusal::WrongPin)
}

/// Hashes off the runtime's thread, so that no game waits for it.
async fn slowly<T: Send + 'static>(
    room: &Room,
    work: impl FnOnce(Argon2<'static>) -> T + Send + 'static,
) -> Result<T, Refusal> {
    let _turn = room.door.hashing.acquire().await;
    tokio::task::spawn_blocking(|| work(Argon2::default())).await.map_err(|_| Refusal::Fault)
}
