//! Solving a game takes long enough to hold up every table, so it is done on another thread.

use parlor_protocol::games::GameSettings;
use parlor_rules::odds;

/// Waits until the odds of `game` can be had at once.
pub(crate) async fn prepare_odds(game: GameSettings) {
    if odds::needs_solving(game) {
        // It fails only as the server stops.
        let _ = tokio::task::spawn_blocking(move || odds::solve(game)).await;
    }
}
