//! The keys that work now, the most useful first.

use crossterm::event::KeyCode::{
    self, Char, Down, Enter, Esc, Left, PageDown, PageUp, Right, Tab, Up,
};
use parlor_protocol::games::GameSettings;
use parlor_protocol::{Money, Outcome, Question, Seat, Stage};

use super::{Act, Binding};
use crate::model::{CONTROLS, Dialog, Model, TableView};
use crate::tui::form::{Form, GAMES};
use crate::tui::ui::{Overlay, Ui, takes_text};

pub(in crate::tui) fn bindings(model: &Model, ui: &Ui) -> Vec<Binding> {
    if let Some(command) = &ui.command {
        let send = typing(&[Enter], "send", command.value());
        return vec![
            send,
            bind(&[Tab], "complete a name", Act::CompleteName),
            bind(&[Esc], "cancel", Act::Close),
        ];
    }
    ui.overlay.as_ref().map_or_else(|| beneath_any_overlay(model, ui), over)
}

pub(in crate::tui) fn beneath_any_overlay(model: &Model, ui: &Ui) -> Vec<Binding> {
    match (&model.dialog, &model.table) {
        (Some(Dialog::Menu), _) => with_the_usual(in_the_lobby(model, ui), model, ui),
        (Some(dialog), _) => in_a_dialog(dialog, model, ui),
        (None, Some(view)) => with_the_usual(at_the_table(view, model, ui), model, ui),
        (None, None) => Vec::new(),
    }
}

fn over(overlay: &Overlay) -> Vec<Binding> {
    let close = bind(&[Esc, Char('q'), Char('?')], "close", Act::Close);
    match overlay {
        Overlay::Help { .. } | Overlay::Sheet { .. } => {
            up_and_down("scroll").chain([close, bind(&[Enter], "", Act::Close)]).collect()
        }
        Overlay::Form(form) => {
            let change = [
                bind(&[Left], "change", Act::Change(-1)),
                bind(&[Right, Char(' ')], "", Act::Change(1)),
            ];
            let open = typing(&[Enter], "open the table", &form.command());
            [open].into_iter().chain(up_and_down("choose")).chain(change).chain([close]).collect()
        }
        Overlay::Controls { choice } => {
            let compose =
                bind(&[Enter], "use", Act::Compose(format!("/{} ", CONTROLS[*choice].word)));
            [compose].into_iter().chain(up_and_down("choose")).chain([close]).collect()
        }
        Overlay::Review(_) => vec![close, bind(&[Enter, Char('v')], "", Act::Close)],
        Overlay::ConfirmLeave => vec![
            typing(&[Char('y')], "leave", "/leave"),
            bind(&[Char('n'), Esc], "stay", Act::Close),
        ],
    }
}

fn in_a_dialog(dialog: &Dialog, model: &Model, ui: &Ui) -> Vec<Binding> {
    let choices = dialog.choices();
    let selected = choices.get(ui.choice).map_or("", |(key, _)| key);
    let mut keys: Vec<Binding> = up_and_down("choose").filter(|_| choices.len() > 1).collect();
    match dialog {
        Dialog::Rooms(rooms) => {
            let from_list = ui.answer.value().is_empty() && !rooms.is_empty();
            keys.insert(
                0,
                typing(&[Enter], "go", if from_list { selected } else { ui.answer.value() }),
            );
            keys.extend([typing(&[Tab], "look again", "s"), typing(&[Esc], "back", "0")]);
        }
        Dialog::Target | Dialog::Code | Dialog::Players | Dialog::Name { number: 2.., .. } => {
            keys.extend([
                typing(&[Enter], "go on", ui.answer.value()),
                typing(&[Esc], "back", "/leave"),
            ]);
        }
        Dialog::NewPin => {
            keys.extend([typing(&[Enter], "set", ui.answer.value()), typing(&[Esc], "back", "")])
        }
        _ if takes_text(model) => keys.extend([
            typing(&[Enter], "go on", ui.answer.value()),
            typing(&[Esc], "quit", "/quit"),
        ]),
        Dialog::Replay => keys.extend([
            typing(&[Enter, Char(' '), Right], "next step", "next"),
            typing(&[Char('a')], "all the rest", "all"),
            typing(&[Char('q'), Esc], "stop", "stop"),
        ]),
        Dialog::Resume(_) => keys.extend([
            typing(&[Char('r'), Enter], "resume", "r"),
            typing(&[Char('l')], "leave", "l"),
        ]),
        _ if choices.is_empty() => {
            keys.extend([typing(&[Char('y')], "yes", "y"), typing(&[Char('n'), Esc], "no", "n")])
        }
        _ => {
            keys.insert(0, typing(&[Enter], "go", selected));
            keys.extend(
                choices
                    .iter()
                    .filter_map(|(key, _)| Some(typing(&[Char(key.chars().next()?)], "", key))),
            );
            keys.push(typing(&[Char('q'), Esc], "quit", "0"));
        }
    }
    keys
}

fn in_the_lobby(model: &Model, ui: &Ui) -> Vec<Binding> {
    let form = |game| {
        Act::Open(Overlay::Form(Form::new(game, model.is_solo(), model.plan.names_given.max(1))))
    };
    let mut keys = match ui.selected_table(model) {
        _ if ui.review.is_some() => vec![bind(&[Enter, Esc], "to the tables", Act::Close)],
        None => vec![typing(&[Enter], "quick play", "/quick")],
        Some(table) if table.free_seats == 0 => {
            vec![typing(&[Enter, Char('w')], "watch", &format!("/watch {}", table.code))]
        }
        Some(table) => vec![
            typing(&[Enter], "join", &format!("/join {}", table.code)),
            typing(&[Char('w')], "watch", &format!("/watch {}", table.code)),
        ],
    };
    if model.could_enter() {
        keys.push(typing(&[Char('j')], "join tournament", "/tournament join"));
    } else if model.tournament.is_some() {
        keys.push(typing(&[Char('o')], "tournament", "/tournament"));
    }
    keys.push(bind(&[Char('n')], "new table", form(GAMES.len() - 1)));
    keys.extend(('1'..).zip(0..GAMES.len()).map(|(key, game)| bind(&[Char(key)], "", form(game))));
    if !model.is_solo() {
        keys.push(bind(&[Char('c'), Char('4')], "code", Act::Compose("/join ".to_owned())));
    }
    keys.push(typing(&[Char('v')], "", "/review"));
    keys.extend(up_and_down(""));
    keys.push(typing(&[Char('q'), Char('0')], "quit", "0"));
    keys
}

fn at_the_table(view: &TableView, model: &Model, ui: &Ui) -> Vec<Binding> {
    let (table, seated) = (&view.table, model.own_seats().next().is_some());
    let asked = model.open_ask().filter(|_| model.prompt().is_some());
    let mut keys = asked.map_or(Vec::new(), |(_, ask)| answers(view, ask.seat, ask.question, ui));
    if seated && table.stage == Stage::Waiting && table.settings.game.starts_early() {
        keys.push(typing(&[Char('s')], "start now", "/start"));
    }
    if !seated && !table.free_seats().is_empty() {
        keys.push(typing(&[Char('s')], "sit down", "/sit"));
    }
    if model.who_is_broke().is_some() {
        keys.push(typing(&[Char('r')], "rebuy", "/rebuy"));
    }
    if model.could_enter() {
        keys.push(typing(&[Char('j')], "join tournament", "/tournament join"));
    }
    if model.plan.invitation.is_some() {
        keys.push(typing(&[Char('a')], "accept", "/accept"));
    }
    let has_hints = !matches!(table.settings.game, GameSettings::Pig(pig) if !pig.gives_hints());
    match table.stage {
        Stage::Playing if has_hints => keys.push(typing(&[Char('i')], "hint", "/hint")),
        Stage::Between { .. } if seated && table.round.is_some() => {
            keys.push(typing(&[Char('v')], "review", "/review"))
        }
        _ => {}
    }
    let live = seated && table.stage != Stage::Waiting;
    let leave =
        if live { Act::Open(Overlay::ConfirmLeave) } else { Act::Type("/leave".to_owned()) };
    keys.push(bind(&[Char('q'), Esc], "leave", leave));
    keys
}

fn answers(view: &TableView, seat: Seat, question: Question, ui: &Ui) -> Vec<Binding> {
    let amount = |verb: &str| match (ui.answer.value(), usual_amount(view, seat, question)) {
        ("", usual) => typing(&[Enter], &format!("{verb} {usual}"), &usual.to_string()),
        (typed, _) => typing(&[Enter], verb, typed),
    };
    match question {
        Question::StartingMoney => vec![amount("bring")],
        Question::Bet { .. } => vec![amount("bet"), typing(&[Char('s')], "sit out", "skip")],
        Question::AnotherCard { .. } => {
            vec![
                typing(&[Char('y'), Char('h'), Char('1')], "card", "hit"),
                typing(&[Char('n'), Char('s'), Char('0')], "stand", "stand"),
            ]
        }
        Question::RollOrHold { .. } => {
            vec![typing(&[Char('r')], "roll", "r"), typing(&[Char('h')], "hold", "h")]
        }
        _ => vec![
            typing(&[Char('y'), Enter, Char('1')], "play again", "y"),
            typing(&[Char('n'), Char('0')], "stop", "n"),
        ],
    }
}

/// What Enter alone stands for: the last bet, as far as the bank allows.
pub(in crate::tui) fn usual_amount(view: &TableView, seat: Seat, question: Question) -> Money {
    let Question::Bet { bank } = question else { return Money::from_cents(10_000) };
    let last = match view.table.occupants[seat].as_ref().and_then(|occupant| occupant.last_outcome)
    {
        Some(Outcome::Bet { bet, .. }) => bet.money(),
        _ => Money::from_cents(1000),
    };
    bank.map_or(last, |bank| last.min(bank))
}

/// Adds the keys that work both in the lobby and at a table.
fn with_the_usual(mut keys: Vec<Binding>, model: &Model, ui: &Ui) -> Vec<Binding> {
    let help = if model.table.is_some() { "rules" } else { "help" };
    keys.push(bind(&[Char('?')], help, Act::Open(Overlay::Help { scrolled: 0 })));
    if !model.is_solo() {
        keys.push(bind(&[Char('t')], "talk", Act::Compose("/say ".to_owned())));
    }
    if model.is_host {
        keys.push(bind(&[Char('m')], "manage", Act::Open(Overlay::Controls { choice: 0 })));
    }
    if model.table.is_none() {
        keys.push(typing(&[Char('s')], "standings", "/standings"));
        keys.push(typing(&[Char('h')], "history", "/history"));
    }
    keys.extend([
        bind(&[Char('/')], "command", Act::Compose("/".to_owned())),
        bind(&[Char('b')], if ui.bell { "bell off" } else { "bell on" }, Act::ToggleBell),
        bind(&[PageUp], "scroll", Act::Scroll(4)),
        bind(&[PageDown], "", Act::Scroll(-4)),
    ]);
    keys
}

fn up_and_down(label: &str) -> impl Iterator<Item = Binding> + use<> {
    [bind(&[Up], label, Act::Select(-1)), bind(&[Down], "", Act::Select(1))].into_iter()
}

fn typing(keys: &[KeyCode], label: &str, line: &str) -> Binding {
    bind(keys, label, Act::Type(line.to_owned()))
}

fn bind(keys: &[KeyCode], label: &str, act: Act) -> Binding {
    Binding { keys: keys.to_vec(), label: label.to_owned(), act }
}
