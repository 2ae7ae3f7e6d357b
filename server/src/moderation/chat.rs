use std::collections::VecDeque;
use std::sync::{Mutex, PoisonError};

use parlor_protocol::{Notice, PlayerId, Refusal, Text};
use tokio::time::Instant;

use crate::connection::Guest;
use crate::limits::{CHAT_LINES, CHAT_WINDOW};
use crate::room::Room;

/// Who has spoken lately. It is kept by player, so reconnecting does not reset it.
#[derive(Debug, Default)]
pub(crate) struct ChatLog(Mutex<VecDeque<(Instant, PlayerId)>>);

/// Turns what a guest said into a notice for the others, if they may say it.
pub(crate) fn check_chat(room: &Room, guest: &Guest, said: &str) -> Result<Notice, Refusal> {
    if room.policy.in_force().no_chat && !guest.is_host() {
        return Err(Refusal::ChatIsOff);
    }
    if guest.standing().muted {
        return Err(Refusal::Muted);
    }
    let text: Text = said.trim().parse().map_err(|_| Refusal::ChatLength)?;
    if text.as_str().trim().is_empty() {
        return Err(Refusal::ChatLength);
    }
    room.chat.count(guest.id(), Instant::now())?;
    Ok(Notice::Chat { from: guest.player(), text })
}

impl ChatLog {
    fn count(&self, speaker: PlayerId, now: Instant) -> Result<(), Refusal> {
        let mut lines = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        while lines.pop_front_if(|(said, _)| *said + CHAT_WINDOW <= now).is_some() {}
        if lines.iter().filter(|&&(_, player)| player == speaker).count() >= CHAT_LINES {
            return Err(Refusal::ChatTooFast);
        }
        lines.push_back((now, speaker));
        Ok(())
    }
}
