//! What keeps one peer from costing everyone else. The frame sizes are in `parlor_protocol::wire`.

use std::time::Duration;

/// A real client greets at once, so only a stray or stalling one needs longer.
pub(crate) const TIME_TO_GREET: Duration = Duration::from_secs(5);

/// An HTTP request's line and headers. Cookies from other servers on the computer ride along.
pub(crate) const HTTP_HEAD: usize = 16 * 1024;
/// A visit takes a handful, so only a proxy or a script gets this far on one connection.
pub(crate) const HTTP_REQUESTS: usize = 16;
/// The limit on messages applies only after entry, and a real client says who it is at once.
pub(crate) const PINGS_BEFORE_ENTRY: usize = 16;
/// The board looks live, and costs the same however many are looking.
pub(crate) const BOARD_REFRESH: Duration = Duration::from_secs(1);

/// How often a connection looks for signs of life, and pings if there were none.
pub(crate) const HEARTBEAT: Duration = Duration::from_secs(3);
/// A peer is dropped after this many silent beats, which is at most 15 seconds after it last spoke.
pub(crate) const SILENT_BEATS: u32 = 4;
/// A peer that takes no bytes for this long is as good as silent.
pub(crate) const TIME_TO_WRITE: Duration = HEARTBEAT.saturating_mul(SILENT_BEATS);

/// Far more than a person types, and little enough that a flood takes little of one core.
pub(crate) const MESSAGES_A_SECOND: u32 = 200;
/// Microseconds of work for one player: a tenth of a second at once, and then 4% of a core.
pub(crate) const WORK_FOR_A_PLAYER: Rate =
    Rate { burst: 100_000, every: Duration::from_micros(25) };
/// The same before signing in, when a whole class may be arriving from one address.
pub(crate) const WORK_FOR_AN_ADDRESS: Rate = Rate { burst: 1_000_000, ..WORK_FOR_A_PLAYER };
/// The longest that anyone waits for having caused too much work. A client would take a longer
/// silence for a dead link.
pub(crate) const WAIT_FOR_A_PLAYER: Duration = Duration::from_secs(5);
pub(crate) const WAIT_FOR_AN_ADDRESS: Duration = Duration::from_secs(3);
/// Messages waiting for one connection. The longest catch-up takes a quarter of this.
pub(crate) const UNSENT_MESSAGES: usize = 256;

/// Several schools' worth, in under a gigabyte.
pub(crate) const CONNECTIONS: usize = 16_384;
/// A whole class may share one address.
pub(crate) const CONNECTIONS_FROM_ONE_ADDRESS: usize = 256;
/// HTTP connections are kept alive only within a quarter of those two limits. Each browser opens
/// several, and a class's idle ones must leave room for its WebSockets.
pub(crate) const KEEP_ALIVE_DIVISOR: usize = 4;
/// Past the limits, this many at a time are greeted to be told so. The rest are dropped.
pub(crate) const CONNECTIONS_BEING_REFUSED: usize = 64;

/// Each ssh guest has a whole client in the host's memory. A class may share one address.
pub(crate) const SSH_SESSIONS: usize = 512;
pub(crate) const SSH_SESSIONS_FROM_ONE_ADDRESS: usize = 64;
/// Microseconds for one guest's encryption and drawing: half a second at once, and then 5% of a core.
pub(crate) const WORK_FOR_A_GUEST: Rate = Rate { burst: 500_000, every: Duration::from_micros(20) };
/// A third of a core for all guests from one address, so that more sessions bring no more time.
pub(crate) const WORK_FOR_GUESTS_OF_AN_ADDRESS: Rate =
    Rate { burst: 3_000_000, every: Duration::from_micros(3) };

/// Under half of the four-letter codes that are dealt, so that a free one is found at once.
pub(crate) const TABLES: usize = 16_384;
/// The tables on one page fit easily in a frame.
pub(crate) const PAGE: usize = 50;
/// The whole of a tournament's standings fits in one frame.
pub(crate) const ENTRANTS: usize = 256;
/// How soon the board is told who has chosen at Greedy Pig.
pub(crate) const GREEDY_BOARD_REFRESH: Duration = Duration::from_millis(250);
/// Greedy Pig passes at most one reaction in this time to its players, however many they are.
pub(crate) const GREEDY_REACTIONS_APART: Duration = Duration::from_millis(500);
/// How long the board shows the end of Greedy Pig or of a tournament.
pub(crate) const PODIUM_ON_SHOW_FOR: Duration = Duration::from_secs(30 * 60);
/// A page is short, since each tournament is read whole to find its winners.
pub(crate) const TOURNAMENTS_ON_A_PAGE: usize = 20;
/// How many of one tournament's joint winners that page names.
pub(crate) const WINNERS_LISTED: usize = 3;
/// A page of history fits on a screen.
pub(crate) const RESULTS_ON_A_PAGE: usize = 20;
/// A frame holds this many of the longest event.
pub(crate) const EVENTS_ON_A_PAGE: usize = 512;
pub(crate) const EVENTS_IN_A_REVIEW: usize = 20_000;
/// How many of a player's results are searched for a tournament's game. It is usually the first.
pub(crate) const RESULTS_SEARCHED: usize = 500;
/// A long look-up reads this much at a time, so that a move waits behind little of it.
pub(crate) const PLAYERS_IN_A_SLICE: usize = 64;
pub(crate) const EVENTS_IN_A_SLICE: usize = 256;
/// The later pages of the standings come from the ranking that was made for a first page.
pub(crate) const RANKING_KEPT_FOR: Duration = Duration::from_secs(30);
pub(crate) const RANKINGS_KEPT: usize = 4;
/// Far more than can happen at a table while one question is open.
pub(crate) const EVENTS_SEARCHED: usize = 4096;
/// The end of a leaver's story is what matters, and it has to fit in a welcome.
pub(crate) const PARTING_LINES: usize = 24;

/// How long after leaving a table someone can still call its people to another.
pub(crate) const GROUP_KEPT_FOR: Duration = Duration::from_secs(10 * 60);
/// Someone who left this much earlier than the caller is no longer one of those people.
pub(crate) const LEFT_TOGETHER_WITHIN: Duration = Duration::from_secs(2 * 60);
/// Many classes' worth of tables ending at once.
pub(crate) const LEAVERS_KEPT: usize = 1024;
/// After a restart, a sleep or a pause, no one in a queue counts as offline until they could have come back.
pub(crate) const TIME_TO_RECONNECT: Duration = Duration::from_secs(15);

/// A room that the host has left running ends after this long with no one there. A break is shorter.
pub(crate) const DESERTED_AFTER: Duration = Duration::from_secs(10 * 60);

/// A class arrives all at once. After that, names cannot fill the disk.
pub(crate) const NEW_NAMES: Rate = Rate { burst: 64, every: Duration::from_secs(10) };
/// Wrong passwords, PINs or codes under one name: enough for typing, and no use for guessing.
pub(crate) const GUESSES_BY_NAME: Rate = Rate { burst: 5, every: Duration::from_secs(15) };
/// Refills faster than one name can drain it, so one student cannot lock out a shared address.
pub(crate) const GUESSES_BY_ADDRESS: Rate = Rate { burst: 64, every: Duration::from_secs(6) };

/// Requests to the host for a name: a whole school's, after the room has moved to a new address.
pub(crate) const CLAIMS: usize = 1024;
/// A client that waits for the host is answered this often, which is well before it would give up.
pub(crate) const CLAIM_HELD_FOR: Duration = Duration::from_secs(3);
/// A request is kept this long after its client last asked, so that a phone may doze.
pub(crate) const CLAIM_KEPT_FOR: Duration = Duration::from_secs(60);
/// No one waits longer than this for a host who is not looking.
pub(crate) const CLAIM_REFUSED_AFTER: Duration = Duration::from_secs(10 * 60);
/// Who came from which address, kept in order to notice a muted player under another name.
pub(crate) const ARRIVALS_KEPT: usize = 1024;
/// An address that more names than this have come from is a whole network's, and not one device's.
pub(crate) const NAMES_FROM_ONE_DEVICE: usize = 8;

/// A whole school, in a gradebook with all its columns.
pub(crate) const STUDENTS_ON_A_LIST: usize = 1000;
pub const CLASS_LIST_BYTES: usize = 1 << 20;

/// Enough for a conversation, and too little to push the game off the screen.
pub(crate) const CHAT_LINES: usize = 5;
pub(crate) const CHAT_WINDOW: Duration = Duration::from_secs(10);

/// Enough for a cheer, and too few to bury anyone else's.
pub(crate) const REACTIONS: Rate = Rate { burst: 4, every: Duration::from_secs(2) };
/// Enough to try every colour and creature. Everyone in the room is told of each.
pub(crate) const AVATAR_CHANGES: Rate = Rate { burst: 30, every: Duration::from_secs(2) };
/// Several schools' worth, which fit in one frame. Past that, the earliest players lose their choice.
pub(crate) const AVATARS_KEPT: usize = 4096;

/// The whole of the ladder fits in one frame.
pub(crate) const LADDER_PLACES: usize = 300;
/// Enough to try several ideas in a row. After that, one student cannot keep the rest waiting.
pub(crate) const ATTEMPTS: Rate = Rate { burst: 8, every: Duration::from_secs(120) };
pub(crate) const ATTEMPTS_IN_A_CHART: usize = 50;
/// A client whose bot waits to be ranked is answered this often, which is well before it would give up.
pub(crate) const RANKING_HELD_FOR: Duration = Duration::from_secs(4);
/// How many bots' answers are read from storage at a time, which is about half a megabyte.
pub(crate) const ANSWERS_IN_A_SLICE: usize = 8;
/// The board shows this much of the ladder. Each student's own screen has the rest.
pub(crate) const LEADERS_SHOWN: usize = 10;

/// A report reads about a millisecond's worth at a time.
pub(crate) const RESULTS_IN_A_SLICE: usize = 500;
/// How many of one student's latest games the host's page lists.
pub(crate) const GAMES_IN_A_REPORT: usize = 200;
/// New names that the room has refused, kept for the host to look through.
pub(crate) const REFUSED_NAMES_KEPT: usize = 20;
/// The latest chat, for a host who has only the page to read it on.
pub(crate) const CHAT_LINES_KEPT: usize = 50;
/// The host's page lists this many people, and as many tables. The commands reach the rest.
pub(crate) const LISTED_FOR_THE_HOST: usize = 300;
/// A table that has waited this long for someone is worth the host's look.
pub(crate) const STUCK_AFTER: Duration = Duration::from_secs(30);

/// A round longer than this gets a fresh checkpoint, which bounds memory and start-up time.
pub(crate) const EVENTS_SINCE_CHECKPOINT: usize = 4096;

/// Several times what a lesson of brisk play on every day of a school year stores.
pub(crate) const PLAYER_QUOTA_MIB: u32 = 512;
/// A player over the quota may finish a round, unless it has drawn more than any real game does.
pub(crate) const DRAWS_IN_A_LAST_ROUND: u32 = 4096;
/// Dozens of lessons for a class, so that the host has time to make room.
pub(crate) const NEARLY_FULL_DISK_MIB: u64 = 64;

/// Bytes of the log that wait for a reader: several lessons' worth, at the usual detail.
pub(crate) const UNWRITTEN_LOG: usize = 512 * 1024;

/// How often something may be done: `burst` times at once, and then once `every` so long.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rate {
    pub(crate) burst: u32,
    pub(crate) every: Duration,
}

#[cfg(test)]
mod tests;
