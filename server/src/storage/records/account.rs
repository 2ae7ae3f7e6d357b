use parlor_protocol::{Notice, Parting, Player};

/// A player as stored.
#[derive(Clone, Debug)]
pub(crate) struct Account {
    pub(crate) player: Player,
    /// That of a PIN, or of the six digits that 0.2.0 gave a guest in place of one.
    pub(crate) pin_hash: Option<String>,
    /// Nothing, until the player has asked for their rejoin code.
    pub(crate) code_salt: Option<CodeSalt>,
    pub(crate) has_hosted: bool,
    /// The host renamed them while they were away, and they have yet to be told.
    pub(crate) is_renamed: bool,
    pub(crate) banned: bool,
    pub(crate) muted: bool,
    /// The host has let go of the name, for its owner to claim with a new token.
    pub(crate) released: bool,
    /// About how many bytes their play has stored.
    pub(crate) stored: u64,
}

/// How the hash of six digits starts. That of a PIN starts with `$argon2id$`.
pub(crate) const DIGITS_PREFIX: &str = "$code$";

impl Account {
    /// That of a PIN that the player has chosen.
    pub(crate) fn chosen_pin_hash(&self) -> Option<&str> {
        self.pin_hash.as_deref().filter(|hash| !hash.starts_with(DIGITS_PREFIX))
    }

    pub(crate) fn has_a_pin_or_code(&self) -> bool {
        self.pin_hash.is_some() || self.code_salt.is_some()
    }
}

/// A token that the room has seen before.
pub(crate) struct KnownToken {
    pub(crate) account: Account,
    pub(crate) password_proof: Option<Hash>,
    /// The name has moved to another device since.
    pub(crate) is_void: bool,
    /// Other tokens open the name too, as 0.2.0 allowed.
    pub(crate) has_rivals: bool,
}

/// What a player finds on coming in.
pub(crate) struct Arrival {
    /// Not if the name has moved since their token was checked.
    pub(crate) has_the_name: bool,
    pub(crate) parting: Option<Parting>,
    pub(crate) untold: Vec<Notice>,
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

pub(crate) type CodeSalt = [u8; 16];
