use parlor_protocol::{Secret, Token};
use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;

use crate::storage::records::account::{Credential, Hash};

/// The room's own secrets. They are compared in constant time, so that timing gives nothing away.
pub(super) struct Secrets {
    pub(super) password: Option<Secret>,
    pub(super) host_key: Option<Token>,
}

impl Secrets {
    pub(super) fn is_host_key(&self, given: Token) -> bool {
        self.host_key.is_some_and(|key| key.0.ct_eq(&given.0).into())
    }

    /// It compares digests, so that not even the password's length shows.
    pub(super) fn is_password(&self, given: &Secret) -> bool {
        let digest = |secret: &Secret| Sha256::digest(secret.reveal());
        self.password.as_ref().is_some_and(|password| digest(given).ct_eq(&digest(password)).into())
    }

    /// What is to be stored of a token once it has been admitted.
    ///
    /// The password is hashed with the token, which the server does not keep, so it cannot be cracked.
    pub(super) fn credential_for(&self, token: &Token) -> Credential {
        let with_token = Sha256::new().chain_update(token.0);
        let proof =
            |password: &Secret| with_token.clone().chain_update(password.reveal()).finalize();
        let password_proof = self.password.as_ref().map(|password| proof(password).into());
        Credential { token_hash: hash_of(token), password_proof }
    }
}

pub(super) fn hash_of(token: &Token) -> Hash {
    Sha256::digest(token.0).into()
}
