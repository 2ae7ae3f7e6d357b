use parlor_protocol::Player;

/// A player as stored.
#[derive(Clone, Debug)]
pub(crate) struct Account {
    pub(crate) player: Player,
    /// That of a PIN, or of the code that stands in for one.
    pub(crate) pin_hash: Option<String>,
    pub(crate) banned: bool,
    pub(crate) muted: bool,
    /// The host has let go of the name, for its owner to claim with a new token.
    pub(crate) released: bool,
    /// About how many bytes their play has stored.
    pub(crate) stored: u64,
}

/// How the hash of a code starts. That of a PIN starts with `$argon2id$`.
pub(crate) const CODE_PREFIX: &str = "$code$";

impl Account {
    /// Whether the player has chosen one. A code does not count, since signing out voids it.
    pub(crate) fn has_pin(&self) -> bool {
        self.pin_hash.as_ref().is_some_and(|hash| !hash.starts_with(CODE_PREFIX))
    }
}

/// What the host can switch on for one account.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Sanction {
    Banned,
    Muted,
}

/// What is stored of one token. The token itself never is.
#[derive(Clone, Copy)]
pub(crate) struct Credential {
    pub(crate) token_hash: Hash,
    /// Shows which of the room's passwords came with the token, so that it is asked for only once.
    pub(crate) password_proof: Option<Hash>,
}

/// A SHA-256 digest.
pub(crate) type Hash = [u8; 32];
