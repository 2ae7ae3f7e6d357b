//! Commands that can be typed at any time.

use std::str::FromStr;

use parlor_core::{
    Command, Destination, Failure, InRoom, Input, Line, Model, RoomCommand, TableCommand, Tone,
};
use parlor_protocol::{Answer, Avatar, Name, Text, tidy};
use parlor_view::{GREEDY_RULES, HOST_COMMANDS, how_to_play, yes_or_no};

use super::room_args;

/// A command, as `/help` lists it.
pub(crate) struct Slash {
    pub(crate) word: &'static str,
    pub(crate) takes: &'static str,
    pub(crate) does: &'static str,
    meaning: Meaning,
}

enum Meaning {
    Help,
    /// The same as its words mean on the command line.
    AsOnTheCommandLine,
    /// Made from the rest of the line.
    Read(fn(&str, &Model) -> Result<Command, Failure>),
}

use self::Meaning::{AsOnTheCommandLine, Help, Read};

pub(crate) const COMMANDS: &[Slash] = &[
    slash("help", "", "the rules, and this list", Help),
    slash("hint", "", "the exact odds of each move", Read(|_, _| Ok(TableCommand::Hint.into()))),
    slash("review", "", "luck and choices in your latest game", Read(review)),
    slash("say", "TEXT", "talk to the table, or the lobby", Read(say)),
    slash("react", "WORD", "clap, wow, laugh, groan, luck or fire", Read(react)),
    slash("face", "[COLOUR] [CREATURE]", "change your face, as in /face blue fox", Read(face)),
    slash("ignore", "NAME", "hide someone's chat and reactions, or show them", Read(ignore)),
    slash("dismiss", "", "hide the host's announcement", Read(|_, _| Ok(Command::Dismiss))),
    slash(
        "start",
        "",
        "start with those who are seated",
        Read(|_, _| Ok(TableCommand::Start.into())),
    ),
    slash(
        "rebuy",
        "",
        "bring new money when your bank is empty",
        Read(|_, _| Ok(TableCommand::Rebuy.into())),
    ),
    slash(
        "sit",
        "",
        "take a seat, or queue, at the table you watch",
        Read(|_, _| Ok(TableCommand::Sit.into())),
    ),
    slash("tables", "", "list the open tables", Read(|_, _| Ok(RoomCommand::ListTables.into()))),
    slash("who", "", "list who is here", Read(|_, _| Ok(InRoom::ListVisitors.into()))),
    slash("history", "[N]", "list your games, or replay one", AsOnTheCommandLine),
    slash("standings", "[--by matches]", "everyone's wins, ties and losses", AsOnTheCommandLine),
    slash(
        "tournament",
        "[N|list]",
        "how it stands; join or leave enters or withdraws",
        AsOnTheCommandLine,
    ),
    slash("ladder", "", "how everyone's Pig bots are ranked", AsOnTheCommandLine),
    slash("remove", "NAME", "as the opener, unseat someone between rounds", Read(remove)),
    slash("invite", "GAME", "take the same people to another game", Read(invite)),
    slash("accept", "[CODE]", "follow an invitation", Read(accept)),
    slash("again", "", "open a table like your last", Read(|_, _| Ok(InRoom::PlayAgain.into()))),
    slash("code", "", "show the code that gets your name back", Read(code)),
    slash("pin", "[PIN]", "choose a PIN that does the same", Read(pin)),
    slash("hand-over", "yes|no", "answer a device that asks for your name", Read(hand_over)),
    slash("sign-out", "", "leave this computer to someone else", Read(|_, _| Ok(Command::SignOut))),
    slash("leave", "", "give up your seat", Read(|_, _| Ok(Command::Leave))),
    slash(
        "quit",
        "",
        "give up your seat and exit (Ctrl-C keeps it)",
        Read(|_, _| Ok(Command::Quit)),
    ),
];

/// It is no order, since it is this computer that opens the page.
const HOST_PAGE: (&str, &str, &str) = ("host-page", "", "open the host's page in a browser");

const fn slash(
    word: &'static str,
    takes: &'static str,
    does: &'static str,
    meaning: Meaning,
) -> Slash {
    Slash { word, takes, does, meaning }
}

/// Whether the line is the word of a listed command, and nothing more.
pub(super) fn is_bare_command(line: &str) -> bool {
    COMMANDS.iter().any(|command| tidy(line).strip_prefix('/') == Some(command.word))
}

/// Whether the line is `/help`, which a screen may answer in a way of its own.
pub(crate) fn asks_for_help(line: &str) -> bool {
    tidy(line) == "/help"
}

pub(super) fn read(line: &str, model: &Model) -> Input {
    let line = line.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let (word, rest) = (tidy(word).replacen('/', "", 1), rest.trim());
    let listed = COMMANDS.iter().find(|it| it.word == word).map(|it| &it.meaning);
    Input::or_mistake(match (listed, HOST_COMMANDS.iter().find(|it| it.word == word)) {
        (Some(Help), _) => return Input::Tell(help(model)),
        (Some(Read(read)), _) => read(rest, model),
        // The same word starts a game for the host, and joins it for a player.
        _ if word == "greedy" && !model.party().is_host() && rest.is_empty() => {
            Ok(RoomCommand::Greedy.into())
        }
        (None, Some(command)) => command.read(rest).map(|order| InRoom::Order(order).into()),
        (None, None) if word == HOST_PAGE.0 => Ok(Command::OpenHostPage),
        (None, None) if word == "join" && rest.is_empty() => Ok(TableCommand::Sit.into()),
        // Anything that the menu takes can have a slash before it, such as `/join KQ7M`.
        (Some(AsOnTheCommandLine) | None, _) => {
            let unknown = || format!("/{} is not a command. /help lists them.", Text::lossy(&word));
            let command = room_args::read(&format!("{word} {rest}"));
            command.unwrap_or_else(|| Err(unknown().into())).map(Command::from)
        }
    })
}

fn help(model: &Model) -> Vec<Line> {
    const IN_THE_LOBBY: &[&str] = &[
        "At the menu, type a number, a table's code, or a command such as: pig --computer",
        "At a table, /help shows the rules of its game.",
    ];
    let elsewhere = if model.is_at_greedy() { GREEDY_RULES } else { IN_THE_LOBBY };
    let rules = model.room().table().map_or(elsewhere, |it| how_to_play(it.table().settings.game));
    let is_host = model.party().is_host();
    let row = |(word, takes, does): (&str, &str, &str)| {
        format!("  {:<25} {does}", format!("/{word} {takes}"))
    };
    let orders =
        HOST_COMMANDS.iter().filter(|_| is_host).map(|it| row((it.word, &it.usage(), it.does)));
    let page = model.has_host_page().then_some(HOST_PAGE);
    let commands =
        COMMANDS.iter().map(|it| (it.word, it.takes, it.does)).chain(page).map(row).chain(orders);
    let skipping = model.prompt().is_some_and(|it| it.kind.check(Answer::Skip).is_ok());
    let skipping = skipping.then_some(&"Type skip in place of a bet to sit a round out.");
    let lines = rules.iter().chain(skipping).map(ToString::to_string).chain(commands);
    lines.map(|text| Line::new(Tone::Info, text)).collect()
}

fn review(name: &str, _: &Model) -> Result<Command, Failure> {
    Ok(TableCommand::Review(optional(name)?).into())
}

fn code(name: &str, _: &Model) -> Result<Command, Failure> {
    Ok(Command::ShowCode(optional(name)?))
}

/// Reads an argument that may be left out.
fn optional<T: FromStr>(typed: &str) -> Result<Option<T>, T::Err> {
    (!typed.is_empty()).then(|| typed.parse()).transpose()
}

fn hand_over(answer: &str, _: &Model) -> Result<Command, Failure> {
    let agrees = yes_or_no(answer).map_err(|_| "Type /hand-over yes, or /hand-over no.")?;
    Ok(Command::HandOver(agrees))
}

fn say(text: &str, _: &Model) -> Result<Command, Failure> {
    match text {
        "" => Err("Type what to say after the command, as in /say good luck.".into()),
        text => Ok(InRoom::Say(text.parse()?).into()),
    }
}

fn react(word: &str, _: &Model) -> Result<Command, Failure> {
    Ok(InRoom::React(word.parse()?).into())
}

/// With no words, it is the next face.
fn face(words: &str, model: &Model) -> Result<Command, Failure> {
    let own = model.party().own_avatar().ok_or("That works once you are in a room.")?;
    let with = |Avatar(colour, creature), word: &str| match (word.parse(), word.parse()) {
        (Ok(colour), _) => Ok(Avatar(colour, creature)),
        (_, Ok(creature)) => Ok(Avatar(colour, creature)),
        (Err(colours), Err(creatures)) => Err(format!("{colours} {creatures}")),
    };
    let start = if words.is_empty() { own.next() } else { own };
    let mut words = words.split([' ', ',']).filter(|word| !word.is_empty());
    Ok(InRoom::ChooseAvatar(words.try_fold(start, with)?).into())
}

fn ignore(name: &str, _: &Model) -> Result<Command, Failure> {
    match name {
        "" => Err("Type whose chat to hide, as in /ignore Ben.".into()),
        name => Ok(Command::Ignore(name.parse()?)),
    }
}

fn remove(name: &str, model: &Model) -> Result<Command, Failure> {
    if name.is_empty() {
        return Err("Type whom to unseat, as in /remove Ben.".into());
    }
    let name: Name = name.parse()?;
    let table = model.room().table().ok_or("You are not at a table.")?.table();
    let named = name.find_among(table.players(), |player| &player.name);
    let player = named.ok_or(format!("No one at this table is called {name}."))?;
    Ok(TableCommand::Remove(player.id).into())
}

fn invite(words: &str, _: &Model) -> Result<Command, Failure> {
    match room_args::read(words).transpose()? {
        Some(RoomCommand::Go(Destination::Open(options))) => Ok(InRoom::Invite(options).into()),
        _ => Err("Name the game, as in /invite craps or /invite pig --target 50.".into()),
    }
}

fn accept(code: &str, _: &Model) -> Result<Command, Failure> {
    Ok(Command::AcceptInvitation(optional(code)?))
}

fn pin(pin: &str, _: &Model) -> Result<Command, Failure> {
    Ok(Command::SetPin((!pin.is_empty()).then(|| pin.to_owned().into())))
}
