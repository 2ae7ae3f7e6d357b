use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use tokio::time::Instant;

use crate::room::health::metrics::{LOST_LOG_LINES, Metrics};
use crate::room::health::warnings::Warnings;
use crate::room::lobby::directory::Lobby;

/// How busy the server is, in lines for the host.
pub(super) fn report(lobby: &Lobby, metrics: &Metrics, warnings: &Warnings) -> String {
    let (connections, players) = (metrics.connections(), lobby.player_count());
    let lately = metrics.last_minute(Instant::now());
    let ms = |time: Duration| format!("{:.1} ms", time.as_secs_f64() * 1e3);
    let commit_time = match lately.commit_time {
        Some((mean, slowest)) => format!("{} on average, {} at worst", ms(mean), ms(slowest)),
        None => "nothing saved".to_owned(),
    };
    let memory = match memory_stats::memory_stats() {
        Some(memory) => format!("{:.1} MiB", memory.physical_mem as f64 / f64::from(1 << 20)),
        None => "not known on this system".to_owned(),
    };
    let figures = [
        format!("Connections: {connections}. Players in the room: {players}."),
        format!("Tables: {}.", lobby.table_count()),
        format!("Moves a second: {:.2} in the last minute.", lately.moves_a_second),
        format!("Commit time: {commit_time} in the last minute."),
        format!("Memory: {memory}."),
        format!("Log lines lost: {}.", LOST_LOG_LINES.load(Relaxed)),
    ];
    let warnings = warnings.current().into_iter().map(|words| format!("Warning: {words}"));
    figures.into_iter().chain(warnings).collect::<Vec<_>>().join("\n")
}
