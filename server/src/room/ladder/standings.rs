//! Putting the entries in order. Every pairing was worked out when the later of its two came.

use parlor_protocol::games::pig::Strategy;
use parlor_protocol::{LadderPlace, LadderReport, OwnEntry, Percent, PlayerId, Refusal, Text};
use parlor_rules::odds::{mean_chance, ranks};
use tracing::error;

use crate::meter::spawn_blocking;
use crate::storage::Store;
use crate::storage::records::ladder::{EntryFigures, StoredEntry};

pub(crate) struct Standings {
    /// As an onlooker is shown it.
    pub(crate) report: LadderReport,
    /// In the order of its places.
    entries: Vec<Entry>,
}

struct Entry {
    stored: StoredEntry,
    figures: EntryFigures,
}

impl Standings {
    pub(crate) async fn load(store: &Store) -> Result<Self, Refusal> {
        let (is_closed, stored) = store.ladder().await?;
        if stored.is_empty() {
            return Ok(Self::of(is_closed, stored));
        }
        spawn_blocking(move || Self::of(is_closed, stored)).await.ok_or(Refusal::Fault)
    }

    fn of(is_closed: bool, stored: Vec<StoredEntry>) -> Self {
        let entries = Vec::from_iter(stored.into_iter().filter_map(Entry::read));
        let figures = Vec::from_iter(entries.iter().map(|entry| {
            let others = entries.iter().filter(|it| it.stored.number != entry.stored.number);
            entry.figures.measures.among(others.map(|other| entry.against(other)))
        }));
        let ranks = ranks(&Vec::from_iter(figures.iter().map(|it| it.against_others.0)));
        let landmark = |bot| (bot, mean_chance(figures.iter().map(|it| 1.0 - it.against(bot).0)));
        let landmarks =
            [Strategy::Perfect, Strategy::Hold20, Strategy::Hold10].map(landmark).into();
        let place = |((entry, figures), rank): ((Entry, _), usize)| {
            let StoredEntry { ref player, attempts, .. } = entry.stored;
            let (rank, player) = (rank as u32, player.clone());
            (LadderPlace { rank, player, figures, attempts }, entry)
        };
        let mut ranked = Vec::from_iter(entries.into_iter().zip(figures).zip(ranks).map(place));
        // Of equals, whoever got there first is listed first.
        ranked.sort_by_key(|(place, _)| place.rank);
        let (places, entries) = ranked.into_iter().unzip();
        Self { report: LadderReport { is_closed, places, landmarks, own: None }, entries }
    }

    pub(super) fn place_of(&self, player: PlayerId) -> Option<&LadderPlace> {
        self.report.places.iter().find(|place| place.player.id == player)
    }

    /// `attempts` has the newest first.
    pub(super) fn report_for(&self, player: PlayerId, attempts: &[f64]) -> LadderReport {
        let own = self.entries.iter().find(|it| it.stored.player.id == player);
        let own = own.map(|own @ Entry { figures, .. }| OwnEntry {
            earlier_rank: figures.earlier_rank,
            against: self.entries.iter().map(|other| Percent(own.against(other))).collect(),
            attempts: attempts.iter().rev().copied().map(Percent).collect(),
            worst: figures.measures.leaks.iter().map(|it| Text::lossy(&it.to_string())).collect(),
        });
        LadderReport { own, ..self.report.clone() }
    }
}

impl Entry {
    /// One that is damaged is left out, until its author submits again.
    fn read(mut stored: StoredEntry) -> Option<Self> {
        let figures = serde_json::from_slice(&std::mem::take(&mut stored.figures));
        let figures = figures.inspect_err(|cause| error!(%cause, "a ladder's entry is damaged"));
        Some(Self { figures: figures.ok()?, stored })
    }

    fn against(&self, other: &Self) -> f64 {
        let known = |later: &Self, earlier: &Self| {
            later.figures.against.get(&earlier.stored.number).copied().unwrap_or(0.5)
        };
        match self.stored.number >= other.stored.number {
            true => known(self, other),
            false => 1.0 - known(other, self),
        }
    }
}
