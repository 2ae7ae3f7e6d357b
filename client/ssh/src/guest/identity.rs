//! Who a guest is. With no profile to keep a token in, theirs follows from their key and user name.

use parlor_core::{Failure, PersonId, ServerInfo, Startup};
use parlor_protocol::{GuestRoom, Name, Refusal, SSH_PLACEHOLDER, Token, plain_punctuation, tidy};

const KNOWN_BY_KEY: &str = "Next time, your ssh key and user name let you straight in. If others \
    share this login, each should put their own name before the @. /code shows how to come in with no key.";
const NO_KEY: &str = "With no ssh key, you will need your rejoin code to come back. Once you are in, /code shows it.";

/// What ssh has established of a guest.
#[derive(Clone, Debug, Default)]
pub(crate) struct Login {
    pub(crate) user: String,
    /// A public key whose private half they have proved to hold.
    pub(crate) key: Option<Vec<u8>>,
}

/// The tokens of those at a guest's keyboard.
pub(crate) struct Identity<R> {
    pub(super) room: R,
    login: Login,
    people: Vec<GuestToken>,
    /// What the guest is to be told on arriving.
    notes: Vec<String>,
}

#[derive(Clone, Copy)]
pub(super) struct GuestToken {
    pub(super) token: Token,
    /// It follows from no key, so it ends with the session.
    pub(super) is_temporary: bool,
}

impl<R: GuestRoom> Identity<R> {
    pub(crate) fn new(room: R) -> Self {
        Self { room, login: Login::default(), people: Vec::new(), notes: Vec::new() }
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

    /// Works out who is there, and so what the model starts from.
    pub(super) async fn arrive(&mut self, startup: &Startup) -> Result<ServerInfo, Failure> {
        let known = self.look_up(&startup.names).await?;
        let first = self.token_of(0);
        let offer = self.user().map(str::parse::<Name>).transpose();
        let offered_name = offer.clone().unwrap_or_default();
        // A command goes straight to its table, a script's first line is not its name, and a PIN is for a name.
        let takes_the_offer = startup.command.is_some() || startup.piped || startup.pin.is_some();
        let saved_name = known.or(offered_name.clone().filter(|_| takes_the_offer));
        let mut notes = std::mem::take(&mut self.notes);
        notes.extend((first.is_temporary && !startup.only_looks()).then(|| NO_KEY.to_owned()));
        if saved_name.is_none() && startup.names.is_empty() {
            notes.extend(
                offer.err().map(|why| format!("Your user name will not do as a name. {why}")),
            );
            notes.extend((!first.is_temporary).then(|| KNOWN_BY_KEY.to_owned()));
        }
        Ok(ServerInfo { saved_name, offered_name, notes, is_over_ssh: true, ..Default::default() })
    }

    /// Finds the tokens for the user name and for any `--name`. Gives the name that the first has.
    async fn look_up(&mut self, names: &[Name]) -> Result<Option<Name>, Refusal> {
        let by_user = self.token_for(self.user());
        let known = self.name_of(by_user).await?;
        let is_free_for =
            |name: &Name| known.as_ref().is_none_or(|it| it.folded() == name.folded());
        for name in names {
            // `--name` changes the name that a new user goes by. Any other counts as a user name itself.
            let by_name = self.token_for(Some(name.as_str()));
            let is_new = self.name_of(by_name).await?.is_none();
            let is_the_user = self.people.is_empty() && !by_user.is_temporary && is_free_for(name);
            self.people.push(if is_new && is_the_user { by_user } else { by_name });
        }
        if names.is_empty() {
            self.people.push(by_user);
        }
        Ok(known)
    }

    /// A key whose name has moved elsewhere is a stranger's from now on.
    async fn name_of(&mut self, guest: GuestToken) -> Result<Option<Name>, Refusal> {
        match self.room.name_of(&guest.token).await {
            Err(moved @ Refusal::Moved) => self.notes.push(moved.to_string()),
            name => return name,
        }
        Ok(None)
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
