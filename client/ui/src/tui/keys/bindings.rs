//! The keys that work now, the most useful first.

use crossterm::event::KeyCode;
use crossterm::event::KeyCode::{Char, Down, Enter, Esc, Left, PageDown, PageUp, Right, Tab, Up};
use parlor_core::{
    Command, ConnectChoice, Destination, Dialog, InRoom, LadderForm, LobbyChoice, Lookup, Model,
    ReplayStep, Reviewed, RoomCommand, SignInAnswer, SignOutAnswer, TableCommand,
};
use parlor_protocol::games::GameKind;
use parlor_protocol::{Answer, GreedyOrder, Order, RankedBy};
use parlor_view::{
    Action, Button, Choice, Ending, GameInfo, GreedyView, HOST_COMMANDS, ListingView, Offer,
    Prominence, Prompt, REACTIONS, TableView,
};

use super::{Binding, KeyAction};
use crate::tui::form::FormEditor;
use crate::tui::state::{Overlay, Ui};

pub(in crate::tui) fn bindings(model: &Model, ui: &Ui) -> Vec<Binding> {
    if ui.command.is_some() {
        return vec![
            bind(&[Enter], "send", KeyAction::SubmitText),
            bind(&[Tab], "complete a name", KeyAction::CompleteName),
            bind(&[Esc], "cancel", KeyAction::Close),
        ];
    }
    ui.overlay.as_ref().map_or_else(|| beneath_any_overlay(model, ui), in_an_overlay)
}

pub(in crate::tui) fn beneath_any_overlay(model: &Model, ui: &Ui) -> Vec<Binding> {
    match (model.dialog(), model.table_view()) {
        (Some(Dialog::Menu), _) => with_the_usual(in_the_lobby(model, ui), model, ui),
        (None | Some(Dialog::StayOrBank(_)), _) if model.is_at_greedy() => at_greedy(model),
        (Some(dialog), _) => in_a_dialog(&dialog, ui),
        (None, Some(view)) => with_the_usual(at_the_table(&view, model, ui), model, ui),
        (None, None) => Vec::new(),
    }
}

fn in_an_overlay(overlay: &Overlay) -> Vec<Binding> {
    let close = bind(&[Esc, Char('q'), Char('?')], "close", KeyAction::Close);
    match overlay {
        Overlay::Help { .. } | Overlay::Sheet { .. } => {
            let command = start_typing(&[Char('/')], "", "/");
            let pages = [
                bind(&[PageUp], "", KeyAction::Select(-6)),
                bind(&[PageDown, Char(' ')], "", KeyAction::Select(6)),
            ];
            up_and_down("scroll")
                .chain(pages)
                .chain([close, bind(&[Enter], "", KeyAction::Close), command])
                .collect()
        }
        Overlay::Form(_) => {
            let change = [
                bind(&[Left], "change", KeyAction::Change(-1)),
                bind(&[Right, Char(' ')], "", KeyAction::Change(1)),
            ];
            let open = bind(&[Enter], "open the table", KeyAction::SubmitForm);
            [open].into_iter().chain(up_and_down("choose")).chain(change).chain([close]).collect()
        }
        Overlay::Admin { choice } => {
            let order =
                start_typing(&[Enter], "use", &format!("/{} ", HOST_COMMANDS[*choice].word));
            [order].into_iter().chain(up_and_down("choose")).chain([close]).collect()
        }
        Overlay::HintFigures => vec![close, bind(&[Enter, Char('f')], "", KeyAction::Close)],
        Overlay::Review(it) => {
            vec![close, figures(it), bind(&[Enter, Char('v')], "", KeyAction::Close)]
        }
        Overlay::ReviewFigures(it) => {
            let back = bind(&[Char('f')], "back", KeyAction::Open(Overlay::Review(it.clone())));
            vec![close, back, bind(&[Enter, Char('v')], "", KeyAction::Close)]
        }
    }
}

fn figures(reviewed: &Reviewed) -> Binding {
    bind(&[Char('f')], "figures", KeyAction::Open(Overlay::ReviewFigures(reviewed.clone())))
}

fn in_a_dialog(dialog: &Dialog, ui: &Ui) -> Vec<Binding> {
    if let Some([yes, no]) = dialog.yes_and_no() {
        let mut keys = vec![run(&[Char('y')], "yes", yes), run(&[Char('n'), Esc], "no", no)];
        if *dialog == Dialog::StopRoom {
            keys.push(run(&[Char('l')], "leave it running", Command::LeaveRunning));
        }
        return keys;
    }
    let submit = |label| bind(&[Enter], label, KeyAction::SubmitText);
    let choices = dialog.choices();
    let go = choices.get(ui.choice).map(|selected| run(&[Enter], "go", selected.command.clone()));
    let choose = up_and_down("choose").filter(|_| choices.len() > 1);
    match dialog {
        Dialog::Rooms(rooms) => {
            let go = go.filter(|_| ui.answer.value().is_empty() && !rooms.is_empty());
            let rest = [
                run(&[Tab], "look again", ConnectChoice::Search),
                run(&[Esc], "back", ConnectChoice::Back),
            ];
            [go.unwrap_or(submit("go"))].into_iter().chain(choose).chain(rest).collect()
        }
        Dialog::Taken { .. } => {
            let go = go.filter(|_| ui.answer.value().is_empty()).unwrap_or(submit("go"));
            [go].into_iter().chain(choose).chain([run(&[Esc], "quit", Command::Quit)]).collect()
        }
        Dialog::Target | Dialog::Code | Dialog::Players | Dialog::Name { number: 2.., .. } => {
            vec![submit("go on"), run(&[Esc], "back", Command::Leave)]
        }
        Dialog::Class => vec![submit("host it"), run(&[Esc], "back", ConnectChoice::Back)],
        Dialog::NewPin | Dialog::OldPin => {
            vec![submit("set"), run(&[Esc], "back", SignInAnswer::Back)]
        }
        Dialog::AwaitingHost(_) => vec![run(&[Esc], "back", SignInAnswer::Back)],
        _ if dialog.takes_text() => vec![submit("go on"), run(&[Esc], "quit", Command::Quit)],
        Dialog::Replay => vec![
            run(&[Enter, Char(' '), Right], "next step", ReplayStep::Next),
            run(&[Char('a')], "all the rest", ReplayStep::All),
            run(&[Char('q'), Esc], "stop", ReplayStep::Stop),
        ],
        Dialog::Resume(_) => vec![
            run(&[Char('r'), Enter], "resume", LobbyChoice::Resume),
            run(&[Char('l')], "leave", LobbyChoice::GiveUpSeat),
        ],
        _ => {
            let direct = choices.iter().map(|it| run(&characters(&it.key), "", it.command.clone()));
            let way_out = match dialog {
                Dialog::SignOut { .. } => {
                    run(&[Esc], "stay", Command::AboutSigningOut(SignOutAnswer::Stay))
                }
                _ => run(&[Char('q'), Esc], "quit", Command::Exit),
            };
            go.into_iter().chain(choose).chain(direct).chain([way_out]).collect()
        }
    }
}

fn in_the_lobby(model: &Model, ui: &Ui) -> Vec<Binding> {
    let keyboard = model.party().keyboard();
    let form = |game| KeyAction::Open(Overlay::Form(FormEditor::new(game, keyboard)));
    let mut keys = match ui.selected_table(model).map(ListingView::of) {
        _ if ui.review.is_some() => vec![bind(&[Enter, Esc], "to the tables", KeyAction::Close)],
        None => vec![run(&[Enter], "quick play", Destination::Quick)],
        Some(table) => {
            let mut keys: Vec<_> = table.offers.iter().filter_map(offered).collect();
            keys.first_mut().into_iter().for_each(|likeliest| likeliest.keys.insert(0, Enter));
            keys
        }
    };
    keys.extend(model.room().ending().into_iter().flat_map(Ending::offers).filter_map(offered));
    keys.extend(ui.review.as_ref().map(figures));
    let standings =
        || run(&[Char('o')], "tournament", Lookup::Tournament { number: None, csv: false });
    keys.extend(sign_up(model).or_else(|| model.room().tournament().map(|_| standings())));
    if model.room().has_a_greedy_to_join() {
        let join = run(&[Char('g')], "join Greedy Pig", RoomCommand::Greedy);
        keys.insert(keys.len().min(1), join);
    } else if model.party().is_host() && !keyboard.solo {
        let start =
            GreedyOrder::Start { rounds: GreedyOrder::USUAL_ROUNDS, is_paced: false, plays: true };
        keys.push(run(&[Char('g')], "Greedy Pig", InRoom::Order(Order::Greedy(start))));
    }
    keys.push(bind(&[Char('n')], "new table", form(GameKind::TwentyOne)));
    keys.extend(
        GameKind::ALL
            .iter()
            .map(|&game| bind(&[Char(GameInfo::of(game).menu_key)], "", form(game))),
    );
    if !keyboard.solo {
        keys.push(start_typing(&[Char('c'), Char('4')], "code", "/join "));
    }
    keys.push(run(&[Char('v')], "", TableCommand::Review(None)));
    keys.extend(up_and_down(""));
    keys.push(run(&[Char('q'), Char('0')], "quit", Command::Exit));
    keys
}

fn at_the_table(view: &TableView, model: &Model, ui: &Ui) -> Vec<Binding> {
    let (main, others): (Vec<_>, Vec<_>) = (view.offers.iter())
        .filter(|offer| {
            offer.after_seconds <= ui.seated_for.as_secs() && !offer.button.keys.is_empty()
        })
        .partition(|offer| offer.prominence == Prominence::Main);
    let mut keys = model.prompt().map_or(Vec::new(), |prompt| answers(&prompt, ui));
    keys.extend(model.tournament_in_brief().and_then(|view| offered(&view.call?)));
    keys.extend(main.into_iter().filter_map(offered).chain(sign_up(model)));
    keys.extend(match model.room().invitations() {
        [] => None,
        [only] => Some(run(
            &[Char('a')],
            &format!("go to {}", only.code),
            Command::AcceptInvitation(None),
        )),
        _ => Some(start_typing(&[Char('a')], "accept", "/accept ")),
    });
    keys.extend(view.together.iter().filter_map(offered));
    if ui.hint.len() > 1 {
        keys.push(bind(&[Char('f')], "figures", KeyAction::Open(Overlay::HintFigures)));
    }
    for offer in others {
        let Some(mut binding) = offered(offer) else { continue };
        if offer.action == Action::Leave {
            // Escape is pressed by habit, so once play has begun it only asks.
            binding.keys.push(Esc);
            binding.action = KeyAction::Run(Command::AskToLeave);
        }
        keys.push(binding);
    }
    keys
}

/// It has none of the lobby's keys, or a late `s` or `b` would do something else.
fn at_greedy(model: &Model) -> Vec<Binding> {
    let view = model.greedy_view();
    let question =
        view.and_then(|view| view.question.as_ref()).filter(|_| model.dialog().is_some());
    let choices = question.into_iter().flat_map(|question| &question.choices);
    let mut keys =
        Vec::from_iter(choices.map(|(choice, button)| pressing(button, (*choice).into())));
    if model.party().is_host() && view.is_some_and(|it| it.is_paced || it.is_over()) {
        let order = |order| InRoom::Order(Order::Greedy(order));
        let label = if view.is_some_and(GreedyView::is_over) { "next slide" } else { "next" };
        keys.push(run(&[Char('n'), Right], label, order(GreedyOrder::Next)));
        keys.push(run(&[Left], "", order(GreedyOrder::Back)));
    }
    keys.extend(host_page(model));
    keys.push(match view.is_some_and(GreedyView::is_over) {
        true => run(&[Enter, Char('q'), Esc], "to the lobby", Command::Leave),
        false => run(&[Char('q')], "leave", Command::Leave),
    });
    keys.extend(manage(model));
    keys.extend([
        bind(&[Char('?')], "rules", KeyAction::Open(Overlay::Help { scrolled: 0 })),
        start_typing(&[Char('t')], "talk", "/say "),
        start_typing(&[Char('/')], "command", "/"),
    ]);
    keys.into_iter().chain(reactions()).collect()
}

fn host_page(model: &Model) -> Option<Binding> {
    model.has_host_page().then(|| run(&[Char('d')], "host's page", Command::OpenHostPage))
}

fn manage(model: &Model) -> Option<Binding> {
    let open = KeyAction::Open(Overlay::Admin { choice: 0 });
    model.party().is_host().then(|| bind(&[Char('m')], "manage", open))
}

fn reactions() -> impl Iterator<Item = Binding> {
    REACTIONS.iter().map(|it| pressing(&it.button, InRoom::React(it.reaction).into()))
}

fn answers(prompt: &Prompt, ui: &Ui) -> Vec<Binding> {
    let amount =
        prompt.amount.iter().map(|amount| match (&amount.button.legend(), ui.answer.value()) {
            (verb, "") => run(
                &[Enter],
                &format!("{verb} {}", amount.suggested),
                Answer::Amount(amount.suggested),
            ),
            (verb, _) => bind(&[Enter], verb, KeyAction::SubmitText),
        });
    let choice = |Choice { answer, button }: &Choice| {
        let mut binding = pressing(button, (*answer).into());
        // One stray key must not stake a whole bank.
        if let (Answer::AllIn, Some(amount)) = (answer, &prompt.amount) {
            binding.action = KeyAction::Suggest(amount.up_to.to_string());
        }
        binding.keys.extend((*answer == Answer::Yes).then_some(Enter));
        binding
    };
    amount.chain(prompt.choices.iter().map(choice)).collect()
}

fn sign_up(model: &Model) -> Option<Binding> {
    offered(model.tournament_in_brief()?.sign_up()?)
}

/// Adds the keys that work both in the lobby and at a table.
fn with_the_usual(mut keys: Vec<Binding>, model: &Model, ui: &Ui) -> Vec<Binding> {
    let (party, at_a_table) = (model.party(), model.room().table().is_some());
    let help = if at_a_table { "rules" } else { "help" };
    if let Some(key) = host_page(model) {
        // In the lobby it is what a host wants first, and the footer has room for only a few.
        let at = if at_a_table { keys.len() } else { keys.len().min(1) };
        keys.insert(at, key);
    }
    keys.push(bind(&[Char('?')], help, KeyAction::Open(Overlay::Help { scrolled: 0 })));
    if !party.keyboard().solo {
        keys.push(start_typing(&[Char('t')], "talk", "/say "));
    }
    keys.extend(manage(model));
    if !at_a_table {
        keys.push(run(
            &[Char('s')],
            "standings",
            Lookup::Standings { csv: false, by: RankedBy::Pig, since: None },
        ));
        keys.push(run(&[Char('h')], "history", Lookup::History { before: None }));
        let next_face = party.own_avatar().map(|it| InRoom::ChooseAvatar(it.next()));
        keys.extend(next_face.map(|it| run(&[Char('f')], "face", it)));
        keys.push(run(&[Char('l')], "ladder", Lookup::Ladder(LadderForm::Whole)));
    }
    keys.push(start_typing(&[Char('/')], "command", "/"));
    if at_a_table && !party.keyboard().solo {
        keys.extend(reactions());
    }
    keys.extend([
        bind(
            &[Char('b')],
            if ui.bell.is_on { "bell off" } else { "bell on" },
            KeyAction::ToggleBell,
        ),
        bind(&[PageUp], "scroll", KeyAction::Scroll(4)),
        bind(&[PageDown], "", KeyAction::Scroll(-4)),
    ]);
    keys
}

fn up_and_down(label: &str) -> impl Iterator<Item = Binding> + use<> {
    [bind(&[Up], label, KeyAction::Select(-1)), bind(&[Down], "", KeyAction::Select(1))].into_iter()
}

/// The keys of an offer. One that is not timely works, and is left out of the footer.
fn offered(offer: &Offer) -> Option<Binding> {
    let mut binding = pressing(&offer.button, Command::for_offer(offer.action)?);
    // The games for the same people have a row of their own.
    if offer.prominence == Prominence::Extra || matches!(offer.action, Action::Regroup { .. }) {
        binding.label.clear();
    }
    Some(binding)
}

fn pressing(button: &Button, command: Command) -> Binding {
    run(&characters(button.keys), &button.legend(), command)
}

fn characters(keys: &str) -> Vec<KeyCode> {
    keys.chars().map(Char).collect()
}

fn run(keys: &[KeyCode], label: &str, command: impl Into<Command>) -> Binding {
    bind(keys, label, KeyAction::Run(command.into()))
}

fn start_typing(keys: &[KeyCode], label: &str, start: &str) -> Binding {
    bind(keys, label, KeyAction::StartTyping(start.to_owned()))
}

fn bind(keys: &[KeyCode], label: &str, action: KeyAction) -> Binding {
    Binding { keys: keys.to_vec(), label: label.to_owned(), action }
}
