use parlor_protocol::games::GameSettings;
use parlor_protocol::{
    Answer, Ask, BySeat, Event, EventNumber, Misfit, Net, Outcome, Seat, Seats, Snapshot, Stage,
    Table, Update, Verdict,
};

use super::{Line, Tone};
use crate::audit::{Auditor, Check};

/// The table as this keyboard knows it, merged from the links of everyone who sits at it here.
#[derive(Debug)]
pub(crate) struct TableView {
    pub(crate) table: Table,
    pub(crate) asks: Vec<Ask>,
    pub(crate) online: Seats,
    /// The events of the round under way, or else of the latest.
    pub(crate) record: Vec<Event>,
    /// Each seat's running gain or loss, after each round that was seen.
    pub(crate) trails: BySeat<Vec<Net>>,
    /// The verdict on each round that has ended in sight.
    pub(crate) checks: Vec<Check>,
    /// Events up to this one happened before the latest arrival.
    present: EventNumber,
    /// Lines that have not been shown, because the table is catching up or is not in view.
    pub(super) unshown: Vec<Line>,
    /// The player has yet to be told where they are.
    pub(super) introduction: Option<Introduction>,
    /// The question whose answer is on its way.
    pub(super) answering: Option<Ask>,
    /// The keyboard's one answer to "Play again?", while it is being given for each person.
    pub(super) again: Option<Answer>,
    /// How many of the people at this keyboard have been brought to the table.
    pub(super) gathered: usize,
    pub(super) leaving: bool,
    /// The opener is taking everyone to another table.
    pub(super) hopping: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Introduction {
    /// They have seen none of this table, or have missed part of it for good.
    Full,
    /// They have seen everything up to where the link dropped.
    Brief,
}

impl TableView {
    pub(super) fn new(Snapshot { table, present }: Snapshot) -> Self {
        Self {
            table,
            asks: Vec::new(),
            online: Seats::NONE,
            record: Vec::new(),
            trails: BySeat::default(),
            checks: Vec::new(),
            present,
            unshown: Vec::new(),
            introduction: Some(Introduction::Full),
            answering: None,
            again: None,
            gathered: 1,
            leaving: false,
            hopping: false,
        }
    }

    /// Takes another snapshot of the same table. What was already shown is not shown again.
    pub(super) fn rejoin(&mut self, Snapshot { table, present }: Snapshot, only_link: bool) {
        // With one link, being ahead of the server means that it was restored from a backup.
        let ahead = only_link && self.table.last_event > present;
        if ahead || table.last_event > self.table.last_event {
            (self.table, self.introduction) = (table, Some(Introduction::Full));
            self.asks.clear();
            self.record.clear();
        }
        self.present = present;
    }

    /// Folds in the events that are new, and gives them. Every link brings each event, and it counts once.
    pub(super) fn absorb<'a>(
        &mut self,
        update: &'a Update,
        own: Seats,
        auditor: &mut Auditor,
    ) -> Result<&'a [Event], Misfit> {
        let known = self.table.last_event.0.checked_sub(update.after.0).ok_or(Misfit)?;
        let Some(fresh) = usize::try_from(known).ok().and_then(|known| update.events.get(known..))
        else {
            return Ok(&[]);
        };
        for event in fresh {
            let check = auditor.see(&self.table, event);
            self.step(event, own)?;
            self.unshown.extend(check.as_ref().map(Line::from));
            self.checks.extend(check);
        }
        if fresh.is_empty() && self.is_up_to_date() {
            self.tell_of_links(update.online);
        }
        (self.asks, self.online) = (update.asks.clone(), update.online);
        Ok(fresh)
    }

    pub(super) fn step(&mut self, event: &Event, own: Seats) -> Result<(), Misfit> {
        self.note(event, own);
        self.table.apply(event)
    }

    /// Words an event that is about to be applied, and keeps what the views need of it.
    fn note(&mut self, event: &Event, own: Seats) {
        let mut tone = Tone::Info;
        match *event {
            Event::SatDown { seat, .. } => self.trails[seat].clear(),
            Event::RoundBegan { .. } => {
                self.record.clear();
                tone = Tone::Aside;
            }
            Event::Play(play) => {
                for (seat, outcome) in self.table.game.outcomes(play) {
                    self.extend_trail(seat, outcome);
                    tone = match outcome.verdict() {
                        Verdict::Win if own.contains(seat) => Tone::Won,
                        Verdict::Loss if own.contains(seat) && tone == Tone::Info => Tone::Lost,
                        _ => tone,
                    };
                }
            }
            _ => {}
        }
        self.record.push(event.clone());
        self.unshown.extend(self.table.tell(event).into_iter().map(|text| Line { tone, text }));
    }

    fn extend_trail(&mut self, seat: Seat, outcome: Outcome) {
        let Outcome::Bet { verdict, bet } = outcome else { return };
        let trail = &mut self.trails[seat];
        let so_far = trail.last().copied().unwrap_or_default();
        trail.extend(trail.is_empty().then_some(so_far));
        trail.push(so_far.plus(verdict.pays(bet)));
    }

    /// Whether it is this keyboard that has asked to go.
    pub(crate) fn is_ending_by_choice(&self) -> bool {
        self.leaving || self.again == Some(Answer::No) || self.hopping
    }

    pub(crate) fn is_up_to_date(&self) -> bool {
        self.table.last_event >= self.present
    }

    /// What a table that has not started is waiting for, and how to bring that about.
    pub(super) fn waiting_for(&self) -> Option<String> {
        let Table { stage: Stage::Waiting, code, settings, .. } = &self.table else { return None };
        let (seated, seats) = (self.table.seated().len(), settings.game.seats());
        let instead = match settings.game {
            GameSettings::Pig(_) => " To play the computer instead: /leave, then /pig --computer.",
            _ => "",
        };
        let starts = self.how_it_starts();
        self.table.terms.reserved.is_empty().then(|| {
            format!("Waiting: {seated} of {seats} seated. To join: parlor join {code}. {starts}{instead}")
        })
    }

    pub(crate) fn how_it_starts(&self) -> String {
        match self.table.settings.game.starts_early() {
            true => format!(
                "{} can /start now; anyone can after 30 seconds.",
                self.table.name(self.table.opener)
            ),
            false => "It starts when the seats are full.".to_owned(),
        }
    }

    fn tell_of_links(&mut self, online: Seats) {
        for seat in self.table.seated().iter().filter(|_| self.introduction.is_none()) {
            let name = self.table.name(seat);
            match (self.online.contains(seat), online.contains(seat)) {
                (true, false) => self.unshown.push(Line {
                    tone: Tone::Info,
                    text: format!("{name} has lost the link. The seat is kept."),
                }),
                (false, true) => self
                    .unshown
                    .push(Line { tone: Tone::Info, text: format!("{name} has reconnected.") }),
                _ => {}
            }
        }
    }
}
