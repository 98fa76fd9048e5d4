//! The time that each player takes, on the wall and on the CPU.

use std::ops::AddAssign;
use std::time::{Duration, Instant};

use bestmove_analysis::Replay;

use super::Player;

/// The time that a player took over the moves where it had a choice.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Thinking {
    pub(super) time: Duration,
    /// `None` where the system does not tell.
    pub(super) cpu_time: Option<Duration>,
    pub(super) moves: u64,
}

impl AddAssign for Thinking {
    fn add_assign(&mut self, more: Self) {
        self.time += more.time;
        self.cpu_time = self.cpu_time.into_iter().chain(more.cpu_time).reduce(|a, b| a + b);
        self.moves += more.moves;
    }
}

/// The CPU time so far of another process, without its children, or else of this thread.
#[cfg(target_os = "linux")]
fn cpu_time(process: Option<u32>) -> Option<Duration> {
    use nix::time::ClockId;
    let clock = match process {
        Some(id) => ClockId::pid_cpu_clock_id(nix::unistd::Pid::from_raw(id.try_into().ok()?)),
        None => Ok(ClockId::CLOCK_THREAD_CPUTIME_ID),
    };
    clock.and_then(ClockId::now).ok().map(Duration::from)
}

#[cfg(not(target_os = "linux"))]
fn cpu_time(_: Option<u32>) -> Option<Duration> {
    None
}

impl Thinking {
    /// Asks `player` for its move, and adds the time that this takes.
    pub(super) fn time(
        &mut self,
        player: &mut dyn Player,
        game: &dyn Replay,
        seed: u64,
    ) -> anyhow::Result<Option<String>> {
        let (started, cpu_before) = (Instant::now(), cpu_time(player.process()));
        let choice = player.choose(game, seed);
        let (time, cpu) = (started.elapsed(), cpu_time(player.process()).zip(cpu_before));
        if !game.has_at_most(1) {
            let cpu_time = cpu.map(|(after, before)| after.saturating_sub(before));
            *self += Self { time, cpu_time, moves: 1 };
        }
        choice
    }
}
