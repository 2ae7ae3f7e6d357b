//! The client's own questions, and what each answer to them means.

use parlor_protocol::games::pig::USUAL_TARGET;
use parlor_protocol::games::{GameKind, GameSettings};
use parlor_protocol::{ClassName, Name, SeatCount, Secret, TableCode, Text};
use parlor_view::{CODE_OFFER, GameInfo, Warning, read_greedy_choice, tidy_answer, yes_or_no};

use crate::command::{
    Command, ConnectChoice, LobbyChoice, Place, Port, ReplayStep, SignInAnswer, SignOutAnswer,
};
use crate::failure::Failure;
use crate::link::Address;
use crate::servers::{BusyPort, FoundRoom, SavedProfile};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Dialog {
    Start(SavedProfile),
    /// Which room to join, of those found or by its address.
    Rooms(Vec<FoundRoom>),
    /// What to do instead of hosting where something else listens.
    BusyPort(BusyPort),
    /// Which class to host, new or not.
    Class,
    /// Whether to send a secret to a server that is not the one that was here before.
    Trust,
    /// `number` counts the people at this keyboard from 1.
    Name {
        number: usize,
        offered: Option<Name>,
    },
    Password,
    /// The rejoin code or PIN of a name that is taken.
    Pin(Name),
    /// Whether to ask the host for a name that is taken, or to go by another.
    Taken {
        name: Name,
        free: Name,
    },
    /// With the number by which the host knows the request.
    AwaitingHost(u32),
    NewPin,
    OldPin,
    /// A server that is out of reach cannot show a code.
    SignOut {
        name: Name,
        is_online: bool,
    },
    Menu,
    Players,
    Target,
    Code,
    /// Whether to go back to a seat, or give it up for what the command asks.
    Resume(TableCode),
    Invitation(Invitation),
    /// Whether the host really means to quit, and what becomes of the room.
    StopRoom,
    /// Whether to do something costly.
    Warning(Warning),
    /// Whether to go on with a replay.
    Replay,
    /// Greedy Pig's question, with its figures.
    StayOrBank(String),
}

/// An invitation that has not been answered.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invitation {
    pub code: TableCode,
    pub game: GameSettings,
    /// What was said as it arrived, which names its sender.
    pub words: String,
}

/// One line of a list to choose from.
pub struct Choice {
    /// What to type for it.
    pub key: String,
    pub words: String,
    pub command: Command,
}

impl Dialog {
    pub fn question(&self) -> String {
        match self {
            Self::Start(_) | Self::Menu | Self::BusyPort(_) | Self::SignOut { .. } => {
                "Choice".to_owned()
            }
            Self::Rooms(rooms) if rooms.is_empty() => {
                "Server address (Enter to look again)".to_owned()
            }
            Self::Rooms(_) => "Room number or server address (Enter for 1)".to_owned(),
            Self::Invitation(Invitation { code, game, .. }) => {
                format!("Join {} at table {code}? (y/n)", game.name())
            }
            Self::Warning(Warning { question, cost }) => format!("{cost} {question} (y/n)"),
            Self::StayOrBank(question) => format!("{question} (s/b)"),
            Self::StopRoom => "Stop the room and quit? (y/n)".to_owned(),
            Self::Replay => "Replay (Enter for the next step, a for all, q to stop)".to_owned(),
            Self::Trust => "Go on with this server? (y/n)".to_owned(),
            Self::Name { number, offered } => {
                let whose = match number {
                    1 => "Your name".to_owned(),
                    _ => format!("Name of player {number}"),
                };
                offered.as_ref().map_or(whose.clone(), |name| format!("{whose} (Enter for {name})"))
            }
            Self::Class => "Name of the class (Enter to go back)".to_owned(),
            Self::Password => "Room password".to_owned(),
            Self::Pin(name) => format!("PIN for {name}, or rejoin code (Enter if you have none)"),
            Self::Taken { free, .. } => format!("Your name (Enter for {free})"),
            Self::AwaitingHost(number) => {
                format!("Waiting for the host, as number {number} (Enter to go back)")
            }
            Self::NewPin => "New PIN (Enter to go back)".to_owned(),
            Self::OldPin => "Old PIN (Enter to keep it)".to_owned(),
            Self::Players => "How many players (1 to 4)".to_owned(),
            Self::Target => format!("Target score (Enter for {USUAL_TARGET})"),
            Self::Code => "Table code (Enter to go back)".to_owned(),
            Self::Resume(code) => format!("Resume at table {code}, or leave it? (r/l)"),
        }
    }

    /// What has to be read before the choices.
    pub fn preamble(&self) -> Option<String> {
        let Self::SignOut { name, is_online } = self else { return None };
        let code = if *is_online {
            CODE_OFFER
        } else {
            "The room cannot be reached, so it cannot show your rejoin code."
        };
        Some(format!("{code} With no code or PIN, only the host can let {name} back in."))
    }

    /// The list to choose from, if there is one.
    pub fn choices(&self) -> Vec<Choice> {
        match self {
            Self::Start(saved) => start_choices(saved),
            Self::Rooms(rooms) => {
                let rooms = rooms.iter().map(|room| (room.to_string(), join(&room.remote.address)));
                numbered(rooms).chain([Choice::new(0, "Back", ConnectChoice::Back)]).collect()
            }
            Self::BusyPort(BusyPort { address, class, .. }) => vec![
                Choice::new(1, "Join that room", join(address)),
                Choice::new(2, "Host on another port", host(Port::Any, class.clone())),
                exit(),
            ],
            Self::Menu => {
                let game = |&game: &GameKind| {
                    Choice::new(
                        GameInfo::of(game).menu_key,
                        GameInfo::of(game).name,
                        LobbyChoice::Game(game),
                    )
                };
                let join = Choice::new(4, "Join a table", LobbyChoice::JoinByCode);
                let mut choices: Vec<_> = GameKind::ALL.iter().map(game).chain([join]).collect();
                choices.sort_by(|one, other| one.key.cmp(&other.key));
                choices.into_iter().chain([exit()]).collect()
            }
            Self::Taken { name, free } => vec![
                Choice::new(
                    1,
                    format!("That's me: ask the host to let {name} back in"),
                    SignInAnswer::AskTheHost,
                ),
                Choice::new(
                    2,
                    format!("I am someone else: play as {free}"),
                    SignInAnswer::Name(free.clone()),
                ),
            ],
            Self::SignOut { is_online, .. } => {
                let choice =
                    |key, words, answer| Choice::new(key, words, Command::AboutSigningOut(answer));
                let code = choice('c', "Show my rejoin code", SignOutAnswer::ShowCode);
                let others = [
                    choice('n', "Stay signed in", SignOutAnswer::Stay),
                    choice('y', "Sign out", SignOutAnswer::GoOn),
                ];
                is_online.then_some(code).into_iter().chain(others).collect()
            }
            _ => Vec::new(),
        }
    }

    /// What a yes and a no mean, if that is what is asked for.
    pub fn yes_and_no(&self) -> Option<[Command; 2]> {
        match self {
            Self::Trust => Some([ConnectChoice::TrustNewServer.into(), Command::Exit]),
            Self::StopRoom => Some([Command::Exit, Command::KeepHosting]),
            Self::Warning(_) => Some([true, false].map(Command::Confirm)),
            &Self::Invitation(Invitation { code, .. }) => Some([
                Command::AcceptInvitation(Some(code)),
                LobbyChoice::DeclineInvitation(code).into(),
            ]),
            _ => None,
        }
    }

    /// Whether the answer is text, and not one of a few.
    pub fn takes_text(&self) -> bool {
        use Dialog::{Class, Code, Name, Players, Rooms, Taken, Target};
        self.is_secret()
            || matches!(
                self,
                Rooms(_) | Class | Name { .. } | Taken { .. } | Players | Target | Code
            )
    }

    pub fn is_secret(&self) -> bool {
        matches!(self, Self::Password | Self::Pin(_) | Self::NewPin | Self::OldPin)
    }

    /// Reads a typed answer.
    pub fn read(&self, typed: &str) -> Result<Command, Failure> {
        let word = tidy_answer(typed);
        if *self == Self::StopRoom && yes_or_no(typed).is_err() {
            let leaves = word == "l" || word.starts_with("leave");
            let advice = "Type y to stop the room, l to leave it running, or n to stay.";
            return Ok(leaves.then_some(Command::LeaveRunning).ok_or(advice)?);
        }
        if let Some([yes, no]) = self.yes_and_no() {
            return Ok(if yes_or_no(typed)? { yes } else { no });
        }
        let key = self.key_for(&word);
        if let Some(choice) = self.choices().into_iter().find(|choice| choice.key == key) {
            return Ok(choice.command);
        }
        let secret = || Secret::from(typed.to_owned());
        Ok(match (self, word.as_str()) {
            (Self::Rooms(_), "" | "s") => ConnectChoice::Search.into(),
            (Self::Rooms(_), address) if address.parse::<usize>().is_err() => {
                join(&address.parse()?).into()
            }
            (Self::Class, "") => ConnectChoice::Back.into(),
            (Self::Class, _) => host(Port::AsConfigured, Some(typed.parse()?)).into(),
            (Self::Name { offered: Some(name), .. }, "") => SignInAnswer::Name(name.clone()).into(),
            (Self::Name { .. } | Self::Taken { .. }, _) => {
                SignInAnswer::Name(typed.parse()?).into()
            }
            (Self::Password, "") => return Err("Type the password that the host gave you.".into()),
            (Self::Password, _) => SignInAnswer::Password(secret()).into(),
            (Self::Pin(_) | Self::NewPin | Self::OldPin | Self::AwaitingHost(_), "") => {
                SignInAnswer::Back.into()
            }
            (Self::Pin(_) | Self::OldPin, _) => SignInAnswer::Pin(secret()).into(),
            (Self::NewPin, _) => Command::SetPin(Some(secret())),
            (Self::AwaitingHost(_), _) => {
                return Err("Wait for the host, or press Enter to go back.".into());
            }
            (Self::SignOut { .. }, _) => return Err("Type the letter of your choice.".into()),
            (Self::Players, "") => LobbyChoice::Players(SeatCount::MIN).into(),
            (Self::Players, _) => LobbyChoice::Players(typed.parse()?).into(),
            (Self::Target, "") => LobbyChoice::Target(USUAL_TARGET).into(),
            (Self::Target, _) => LobbyChoice::Target(typed.parse()?).into(),
            (Self::Code, "") => LobbyChoice::Back.into(),
            (Self::Code, _) => LobbyChoice::Code(typed.parse()?).into(),
            (Self::Resume(_), "r" | "resume" | "y" | "yes") => LobbyChoice::Resume.into(),
            (Self::Resume(_), "l" | "leave") => LobbyChoice::GiveUpSeat.into(),
            (Self::Resume(_), _) => return Err("Type r to resume, or l to leave.".into()),
            (Self::StayOrBank(_), _) => read_greedy_choice(typed)?.into(),
            (Self::Replay, "" | "n" | "next") => ReplayStep::Next.into(),
            (Self::Replay, "a" | "all") => ReplayStep::All.into(),
            (Self::Replay, "q" | "quit" | "stop") => ReplayStep::Stop.into(),
            (Self::Replay, _) => {
                return Err(
                    "Press Enter for the next step, or type a for all, or q to stop.".into()
                );
            }
            _ => return Err(not_on_the_menu(typed)),
        })
    }

    /// The key of the choice that a word stands for.
    fn key_for(&self, word: &str) -> String {
        let key = match (self, word) {
            (Self::Start(_) | Self::Menu | Self::BusyPort(_), "exit" | "quit" | "q") => "0",
            (Self::Start(_), "play") | (Self::BusyPort(_), "join") | (Self::Rooms(_), "") => "1",
            (Self::Start(_) | Self::BusyPort(_), "host") => "2",
            (Self::Start(_), "join") => "3",
            (Self::Start(_), "class" | "new") => "+",
            (Self::Menu, "join") => "4",
            (Self::Taken { .. }, "") => "2",
            (Self::Taken { .. }, "me" | "that's me" | "thats me") => "1",
            (Self::SignOut { .. }, "code" | "no" | "yes") => &word[..1],
            _ => word,
        };
        key.parse::<usize>().map_or(key.to_owned(), |number| number.to_string())
    }
}

impl Choice {
    fn new(key: impl ToString, words: impl Into<String>, command: impl Into<Command>) -> Self {
        Self { key: key.to_string(), words: words.into(), command: command.into() }
    }
}

/// Scripts rely on the numbers, so the classes have letters. `+` reaches any that have none.
fn start_choices(saved: &SavedProfile) -> Vec<Choice> {
    let ways = [
        ("Play here, on this computer alone".into(), ConnectChoice::Go(Place::Solo)),
        ("Host for the room, and play too".into(), host(Port::AsConfigured, None)),
        ("Join a room that a classmate hosts".into(), ConnectChoice::Search),
    ];
    let who = Vec::from_iter(saved.names.iter().map(Name::as_str)).join(" or ");
    let as_whom = if saved.names.len() == 1 { format!(", as {who}") } else { String::new() };
    let recent =
        saved.rooms.iter().map(|(room, at)| (format!("Back to {room} at {at}{as_whom}"), join(at)));
    let mut choices: Vec<Choice> = numbered(ways.into_iter().chain(recent)).collect();
    choices.extend(('a'..='m').zip(&saved.classes).map(|(key, class)| {
        Choice::new(key, format!("Host {class}"), host(Port::AsConfigured, Some(class.clone())))
    }));
    choices.push(Choice::new(
        '+',
        "Host a new class, with its own names and results",
        ConnectChoice::AskForClass,
    ));
    if !saved.names.is_empty() {
        let words = format!("Play under another name, if you are not {who}");
        choices.push(Choice::new('n', words, ConnectChoice::UseAnotherName));
    }
    choices.push(exit());
    choices
}

fn exit() -> Choice {
    Choice::new(0, "Exit", Command::Exit)
}

fn numbered(
    choices: impl Iterator<Item = (String, ConnectChoice)>,
) -> impl Iterator<Item = Choice> {
    (1..).zip(choices).map(|(number, (words, choice))| Choice::new(number, words, choice))
}

fn join(address: &Address) -> ConnectChoice {
    ConnectChoice::Go(Place::Remote(address.clone()))
}

fn host(port: Port, class: Option<ClassName>) -> ConnectChoice {
    ConnectChoice::Go(Place::Host(port, class))
}

fn not_on_the_menu(typed: &str) -> Failure {
    match Text::lossy(typed).as_str().trim() {
        "" => "Type the number of your choice.".into(),
        typed => format!("{typed} is not on the menu.").into(),
    }
}

/// What to tell someone whose look-up has ended at this question, before it got into the room.
pub(crate) fn why_not_looked_up(unanswered: Option<Dialog>) -> String {
    let advice = match unanswered {
        Some(Dialog::Password) => "The room has a password: give it with --password.",
        Some(Dialog::Name { .. } | Dialog::Taken { .. }) => {
            "Give a name that is free or your own, with --name."
        }
        Some(Dialog::Pin(_)) => {
            "Give that name's PIN or rejoin code with --pin, or use another name."
        }
        Some(Dialog::Trust) => "If the host started afresh, add --trust-new-server.",
        _ => "Name a room that answers, with --server.",
    };
    format!("Nothing was looked up or sent. {advice}")
}
