//! What ranks say to each other, and how they wait for it.

use std::time::{Duration, Instant};

use bestmove_analysis::Record;
use serde::{Deserialize, Serialize};

use super::ranks::Ranks;

#[derive(Debug, Serialize, Deserialize)]
pub(super) enum Message {
    /// To a follower, first. So only the leader needs the position's file.
    Game(Record),
    Job(String),
    Cancel,
    /// To a follower, last. It answers with `Gone`.
    Dismissed,
    Report(String),
    Failed(String),
    Gone,
}

const SHORTEST_PAUSE: Duration = Duration::from_micros(50);
const LONGEST_PAUSE: Duration = Duration::from_millis(10);
/// A message is noticed late by at most this part of the time that was spent waiting for it.
const PARTS: u32 = 32;

/// The pause before the next look for messages. MPI's own ways to wait spin on a core.
pub(super) fn pause(last_event: Instant) -> Duration {
    (last_event.elapsed() / PARTS).clamp(SHORTEST_PAUSE, LONGEST_PAUSE)
}

impl Ranks {
    /// Waits for a message from any rank.
    pub(super) fn next_message(&self) -> anyhow::Result<Message> {
        let started = Instant::now();
        loop {
            match self.receive()? {
                Some((_, message)) => return Ok(message),
                None => std::thread::sleep(pause(started)),
            }
        }
    }
}
