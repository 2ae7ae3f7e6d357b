use parlor_protocol::Player;

/// A player as stored.
#[derive(Clone, Debug)]
pub(crate) struct Account {
    pub(crate) player: Player,
    pub(crate) pin_hash: Option<String>,
    pub(crate) banned: bool,
    pub(crate) muted: bool,
    /// The host has let go of the name, for its owner to claim with a new token.
    pub(crate) released: bool,
    /// About how many bytes their play has stored.
    pub(crate) stored: u64,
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
