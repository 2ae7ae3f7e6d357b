//! Who a guest is. With no profile to keep a token in, theirs follows from their key and user name.

use parlor_protocol::{Name, Refusal, Token, plain_punctuation, tidy};
use parlor_server::hosting::{GuestAccess, SSH_PLACEHOLDER};

use crate::model::PersonId;

/// What ssh has established of a guest.
#[derive(Clone, Debug, Default)]
pub(crate) struct Login {
    pub(crate) user: String,
    /// A public key whose private half they have proved to hold.
    pub(crate) key: Option<Vec<u8>>,
}

/// The tokens of those at a guest's keyboard.
pub(crate) struct Identity {
    pub(super) room: GuestAccess,
    login: Login,
    people: Vec<GuestToken>,
}

#[derive(Clone, Copy)]
pub(super) struct GuestToken {
    pub(super) token: Token,
    /// It follows from no key, so it ends with the session.
    pub(super) is_temporary: bool,
}

impl Identity {
    pub(crate) fn new(room: GuestAccess) -> Self {
        Self { room, login: Login::default(), people: Vec::new() }
    }

    pub(crate) fn log_in(&mut self, login: Login) {
        self.login = login;
    }

    /// Voids the tokens that no one can come back with.
    pub(crate) async fn end(self) {
        for person in self.people.iter().filter(|it| it.is_temporary) {
            // One that stays in the database lets no one in.
            let _ = self.room.retire(&person.token).await;
        }
    }

    /// The user name, if a player could be called that.
    pub(super) fn offered_name(&self) -> Option<Name> {
        self.user()?.parse().ok()
    }

    /// Finds the tokens for the user name and for any `--name`. Gives the name that the first has.
    pub(super) async fn look_up(&mut self, names: &[Name]) -> Result<Option<Name>, Refusal> {
        let by_user = self.token_for(self.user());
        let known = self.room.name_of(&by_user.token).await?;
        let is_free_for =
            |name: &Name| known.as_ref().is_none_or(|it| it.folded() == name.folded());
        for name in names {
            // `--name` changes the name that a new user goes by. Any other counts as a user name itself.
            let by_name = self.token_for(Some(name.as_str()));
            let is_new = self.room.name_of(&by_name.token).await?.is_none();
            let is_the_user = self.people.is_empty() && !by_user.is_temporary && is_free_for(name);
            self.people.push(if is_new && is_the_user { by_user } else { by_name });
        }
        if names.is_empty() {
            self.people.push(by_user);
        }
        Ok(known)
    }

    pub(super) fn token_of(&mut self, person: PersonId) -> GuestToken {
        self.people.resize_with(self.people.len().max(person + 1), GuestToken::temporary);
        self.people[person]
    }

    /// Stops using a token that the room has refused.
    pub(super) fn replace_token(&mut self, person: PersonId) {
        self.people.get_mut(person).into_iter().for_each(|it| *it = GuestToken::temporary());
    }

    pub(super) fn tokens(&self) -> Vec<Token> {
        self.people.iter().map(|person| person.token).collect()
    }

    /// A whole class may copy the command as it is shown, and share a key too.
    fn user(&self) -> Option<&str> {
        Some(self.login.user.as_str()).filter(|user| tidy(user) != tidy(SSH_PLACEHOLDER))
    }

    fn token_for(&self, user: Option<&str>) -> GuestToken {
        let Some((key, user)) = self.login.key.as_ref().zip(user) else {
            return GuestToken::temporary();
        };
        let token = self.room.token_for(key, &plain_punctuation(&tidy(user)));
        GuestToken { token, is_temporary: false }
    }
}

impl GuestToken {
    fn temporary() -> Self {
        Self { token: Token(rand::random()), is_temporary: true }
    }
}
