//! One person has one name. They can always get it back, and no one else can get it.

mod claims;
mod devices;
mod merging;
mod renaming;

use parlor_protocol::{Entry, Refusal, Reply, Request, Secret};
use parlor_tests::{InProcessServer, TestClient};

use crate::admin::{KEY, with_new_token};

async fn room() -> InProcessServer {
    InProcessServer::with_config(|config| config.host_key = Some(KEY)).await
}

fn secret(text: &str) -> Secret {
    text.to_owned().into()
}

async fn code_of(player: &mut TestClient) -> Secret {
    let Reply::RejoinCode(code) = player.request(Request::RejoinCode).await else { panic!() };
    code
}

/// From a device that has no token for the name.
fn with_proof(name: &str, proof: &Secret) -> Entry {
    Entry { pin: Some(proof.clone()), ..with_new_token(name) }
}

async fn is_taken(server: &InProcessServer, name: &str) -> bool {
    matches!(server.try_connect(with_new_token(name)).await, Err(Refusal::NameTaken { .. }))
}
