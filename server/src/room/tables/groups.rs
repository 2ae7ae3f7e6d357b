//! Who has lately left which table, so that the same people can meet at another.

use std::collections::VecDeque;

use parking_lot::Mutex;
use parlor_protocol::games::GameKind;
use parlor_protocol::{PlayerId, TableCode, Target};
use parlor_rules::RoomTime;

use crate::limits::{GROUP_KEPT_FOR, LEAVERS_KEPT, LEFT_TOGETHER_WITHIN};

/// A restart forgets it. Each list has the latest first.
#[derive(Default)]
pub(crate) struct Groups {
    leavers: Mutex<VecDeque<Leaver>>,
    sequels: Mutex<VecDeque<Sequel>>,
    /// What the people of each table play Pig to, or last did. Few tables of other games have one.
    targets: Mutex<VecDeque<(TableCode, Target)>>,
}

struct Leaver {
    player: PlayerId,
    table: TableCode,
    at: RoomTime,
}

/// A table that was opened for the people of an earlier one.
#[derive(Clone, Copy)]
pub(super) struct Sequel {
    pub(super) from: TableCode,
    pub(super) to: TableCode,
    pub(super) game: GameKind,
}

impl Groups {
    pub(super) fn note_leaver(&self, player: PlayerId, table: TableCode, at: RoomTime) {
        push_bounded(&mut self.leavers.lock(), Leaver { player, table, at });
    }

    pub(super) fn note_sequel(&self, sequel: Sequel) {
        push_bounded(&mut self.sequels.lock(), sequel);
    }

    /// For a table that is opening. An earlier one may have had its code.
    pub(super) fn note_target(&self, table: TableCode, target: Option<Target>) {
        let mut targets = self.targets.lock();
        targets.retain(|&(code, _)| code != table);
        target.inspect(|&target| push_bounded(&mut targets, (table, target)));
    }

    pub(super) fn target_at(&self, table: TableCode) -> Option<Target> {
        self.targets.lock().iter().find(|(code, _)| *code == table).map(|&(_, target)| target)
    }

    /// When `player` left `table`, if that is the last they left and it was not long ago.
    pub(super) fn left_at(
        &self,
        player: PlayerId,
        table: TableCode,
        now: RoomTime,
    ) -> Option<RoomTime> {
        let leavers = self.leavers.lock();
        let latest = leavers.iter().find(|leaver| leaver.player == player)?;
        (latest.table == table && now - latest.at < GROUP_KEPT_FOR).then_some(latest.at)
    }

    /// Those who left `table` shortly before `moment`, or have done so since.
    pub(super) fn leavers_around(&self, table: TableCode, moment: RoomTime) -> Vec<PlayerId> {
        let is_recent = |it: &&Leaver| moment - it.at < LEFT_TOGETHER_WITHIN;
        let leavers = self.leavers.lock();
        leavers
            .iter()
            .take_while(is_recent)
            .filter(|it| it.table == table)
            .map(|it| it.player)
            .collect()
    }

    /// The latest table of `game` that was opened for the people of `from`. It may have closed.
    pub(super) fn sequel(&self, from: TableCode, game: GameKind) -> Option<TableCode> {
        self.sequels.lock().iter().find(|it| (it.from, it.game) == (from, game)).map(|it| it.to)
    }
}

fn push_bounded<T>(latest_first: &mut VecDeque<T>, item: T) {
    latest_first.truncate(LEAVERS_KEPT - 1);
    latest_first.push_front(item);
}
