use std::collections::VecDeque;
use std::time::Duration;

use parlor_core::{Line, Model, Reviewed, Tone};
use parlor_protocol::{EventNumber, Listing, Stage, TableId, Text};
use ratatui::layout::Size;
use tokio::time::Instant;
use tui_input::{Input as Field, InputRequest};

use super::form::FormEditor;
use super::guard::PressGuard;
use super::pacer::Reason;
use super::theme::Look;
use crate::bell::Bell;

/// What the screen remembers for itself: text half typed, what is selected, what is open on top.
pub(super) struct Ui {
    pub(super) look: Look,
    pub(super) bell: Bell,
    /// The window, as last drawn.
    pub(super) size: Size,
    pub(super) story: VecDeque<Line>,
    pub(super) chat: VecDeque<Line>,
    /// How many lines back the story and the chat are scrolled.
    pub(super) scrolled: usize,
    /// How many of the story's lines have come since the last thing that was entered.
    pub(super) fresh: usize,
    /// The answer to the open question.
    pub(super) answer: Field,
    /// A command or a line of chat, while one is being typed.
    pub(super) command: Option<Field>,
    pub(super) overlay: Option<Overlay>,
    /// The review of what has just ended. In the lobby, it stays until the next key.
    pub(super) review: Option<Reviewed>,
    /// The hint for the table's position, if one was asked for: its advice, and then its figures.
    pub(super) hint: Vec<String>,
    /// The selected choice of a dialog.
    pub(super) choice: usize,
    /// The selected table. It is kept by id, so that a changing list never moves it to another.
    pub(super) table: Option<TableId>,
    pub(super) pause: Option<Reason>,
    pub(super) since_asked: Duration,
    /// How long ago the tournament's countdowns were read.
    pub(super) since_reported: Duration,
    /// How long this keyboard has sat at its table, as far as it can be sure.
    pub(super) seated_for: Duration,
    pub(super) guard: PressGuard,
    /// The question that `answer` and `choice` belong to.
    question: Option<String>,
    /// The table's position, which `hint` belongs to.
    position: Option<EventNumber>,
    inside: bool,
    /// Whether there is a table, and whether there is Greedy Pig.
    screen: (bool, bool),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Overlay {
    Help {
        scrolled: usize,
    },
    Form(FormEditor),
    /// The host's controls.
    Admin {
        choice: usize,
    },
    /// A list that was asked for, such as the standings.
    Sheet {
        lines: Vec<String>,
        scrolled: usize,
        is_the_ladder: bool,
    },
    HintFigures,
    Review(Reviewed),
    ReviewFigures(Reviewed),
}

/// A class hour's worth.
const LINES_KEPT: usize = 2000;
/// No answer or line of chat comes near this many bytes.
const LONGEST_FIELD: usize = 4096;

impl Ui {
    pub(super) fn new(look: Look, bell: bool) -> Self {
        Self {
            look,
            bell: Bell::new(bell),
            size: Size::ZERO,
            story: VecDeque::new(),
            chat: VecDeque::new(),
            scrolled: 0,
            fresh: 0,
            answer: Field::default(),
            command: None,
            overlay: None,
            review: None,
            hint: Vec::new(),
            choice: 0,
            table: None,
            pause: None,
            since_asked: Duration::ZERO,
            since_reported: Duration::ZERO,
            seated_for: Duration::ZERO,
            guard: PressGuard::new(Instant::now()),
            question: None,
            position: None,
            inside: false,
            screen: (false, false),
        }
    }

    /// Takes the model's new lines, and drops whatever belonged to a question or screen that has gone.
    pub(super) fn follow(&mut self, model: &mut Model) {
        let was_inside = std::mem::replace(&mut self.inside, model.party().room().is_some());
        if self.inside && !was_inside {
            // Mistakes on the way in have been put right by now, and are no part of the story.
            let fresh = self.story.split_off(self.story.len().saturating_sub(self.fresh));
            self.story.retain(|line| line.tone == Tone::Info);
            self.story.extend(fresh);
        }
        let has_moved = self.follow_position(model);
        let mut new_lines = model.take_lines();
        self.follow_sheets(&mut new_lines);
        // The screen has the same in a sentence that stays true.
        new_lines.retain(|it| it.tone != Tone::Tournament || model.tournament_sentence().is_none());
        self.follow_hint(&mut new_lines);
        for line in new_lines {
            let log = if line.is_a_players() { &mut self.chat } else { &mut self.story };
            self.fresh += usize::from(!line.is_a_players());
            log.push_back(line);
            log.drain(..log.len().saturating_sub(LINES_KEPT));
        }
        model.update_names(self.chat.iter_mut());
        // Two questions in a row can have the same words, and then only the position tells.
        if self.question != model.question() || (has_moved && model.prompt().is_some()) {
            self.guard.show_anew(Instant::now());
            (self.question, self.answer, self.choice) = (model.question(), Field::default(), 0);
        }
        let screen = (model.room().table().is_some(), model.is_at_greedy());
        if std::mem::replace(&mut self.screen, screen) != screen {
            self.guard.show_anew(Instant::now());
            (self.overlay, self.review) = (None, None);
        }
        self.follow_reviews(model);
    }

    /// Says whether the table's position has changed, and if so drops any hint about it.
    fn follow_position(&mut self, model: &Model) -> bool {
        let position = model.table_view().map(|view| view.position);
        let has_moved = std::mem::replace(&mut self.position, position) != position;
        if has_moved {
            self.drop_hint();
        }
        has_moved
    }

    /// Opens a list that was asked for, or updates the ladder if that is still open.
    fn follow_sheets(&mut self, new_lines: &mut Vec<Line>) {
        for tone in [Tone::Columns, Tone::Ladder { asked: true }, Tone::Ladder { asked: false }] {
            let new = new_lines.extract_if(.., |line| line.tone == tone);
            let new: Vec<String> = new.map(|line| line.text).collect();
            match tone {
                _ if new.is_empty() => {}
                Tone::Ladder { asked: false } => {
                    if let Some(Overlay::Sheet { lines, scrolled, is_the_ladder: true }) =
                        &mut self.overlay
                    {
                        *scrolled = (*scrolled).min(new.len() - 1);
                        *lines = new;
                    }
                }
                _ => {
                    let is_the_ladder = tone != Tone::Columns;
                    self.overlay = Some(Overlay::Sheet { lines: new, scrolled: 0, is_the_ladder });
                }
            }
        }
    }

    /// Takes a new hint, and leaves only its advice for the story, where the figures would bury it.
    fn follow_hint(&mut self, new_lines: &mut Vec<Line>) {
        let hint: Vec<Line> = new_lines.extract_if(.., |line| line.tone == Tone::Hint).collect();
        if let Some(advice) = hint.first() {
            self.drop_hint();
            new_lines.push(advice.clone());
            self.hint = hint.into_iter().map(|line| line.text).collect();
        }
    }

    fn drop_hint(&mut self) {
        self.hint.clear();
        self.overlay.take_if(|overlay| *overlay == Overlay::HintFigures);
        self.fresh = self.fresh_lines().filter(|line| line.tone != Tone::Hint).count();
        self.story.retain(|line| line.tone != Tone::Hint);
    }

    /// A review that comes unasked covers neither the story nor any key.
    fn follow_reviews(&mut self, model: &mut Model) {
        let stage = model.room().table().map(|session| session.table().stage);
        self.review.take_if(|_| stage == Some(Stage::Playing));
        match model.take_review() {
            Some(reviewed) if reviewed.asked => {
                self.overlay = Some(Overlay::Review(reviewed));
            }
            Some(reviewed) => self.review = Some(reviewed),
            None => {}
        }
    }

    /// The lines that have come since the last thing that was entered.
    pub(super) fn fresh_lines(&self) -> impl DoubleEndedIterator<Item = &Line> {
        self.story.iter().skip(self.story.len().saturating_sub(self.fresh))
    }

    /// What is worth leaving on the terminal when the program ends.
    pub(super) fn last_lines(&self) -> impl Iterator<Item = &str> {
        let lines = self.fresh_lines().filter(|line| line.tone != Tone::Alert);
        let reviews = self.fresh_lines().filter(|line| line.tone == Tone::Detail).count();
        lines.skip(self.fresh.saturating_sub(12 + reviews)).map(|line| line.text.as_str())
    }

    /// Whether a key now only hurries the show along.
    pub(super) fn is_skipping(&self) -> bool {
        let busy = self.question.is_some() || self.command.is_some() || self.overlay.is_some();
        self.pause.is_some() && !busy
    }

    /// The field that typing goes into, if any.
    pub(super) fn field(&mut self, model: &Model) -> Option<&mut Field> {
        let answers = self.overlay.is_none() && takes_text(model);
        self.command.as_mut().or(answers.then_some(&mut self.answer))
    }

    pub(super) fn paste(&mut self, text: &str, model: &Model) {
        if let Some(field) = self.field(model).filter(|field| has_room(field)) {
            Text::lossy(text.trim())
                .as_str()
                .chars()
                .for_each(|c| _ = field.handle(InputRequest::InsertChar(c)));
        }
    }

    pub(super) fn selected_table<'a>(&self, model: &'a Model) -> Option<&'a Listing> {
        model.room().lobby_lookup().tables().iter().find(|listing| Some(listing.id) == self.table)
    }
}

pub(super) fn has_room(field: &Field) -> bool {
    field.value().len() < LONGEST_FIELD
}

/// Whether the open question is answered with text, and not with one key.
fn takes_text(model: &Model) -> bool {
    model.dialog().is_some_and(|dialog| dialog.takes_text())
        || model.prompt().is_some_and(|it| it.amount.is_some())
}
