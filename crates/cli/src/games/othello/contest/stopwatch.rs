//! The time that each player takes, on the wall and on the CPU.

use std::ops::AddAssign;
use std::time::{Duration, Instant};

use bestmove_games::othello::{Move, Othello};
use bestmove_solver_core::Game;
use bestmove_solver_core::play::{Decision, Player, PlayerError, Round, Seat};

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

/// A player with a stopwatch.
pub(super) struct Timed<'a> {
    pub(super) player: Box<dyn Player<Othello> + 'a>,
    /// The process of an outside program.
    pub(super) process: Option<u32>,
    pub(super) thinking: Thinking,
}

impl Player<Othello> for Timed<'_> {
    fn decide(&mut self, round: &Round<'_, Othello>) -> Result<Decision<Move>, PlayerError> {
        let (started, cpu_before) = (Instant::now(), cpu_time(self.process));
        let decision = self.player.decide(round);
        if round.game().moves(round.state()).count() > 1 {
            let cpu = cpu_time(self.process).zip(cpu_before);
            let cpu_time = cpu.map(|(after, before)| after.saturating_sub(before));
            self.thinking += Thinking { time: started.elapsed(), cpu_time, moves: 1 };
        }
        decision
    }

    fn started(&mut self, round: &Round<'_, Othello>, seat: Seat) -> Result<(), PlayerError> {
        self.player.started(round, seat)
    }

    fn moved(&mut self, round: &Round<'_, Othello>, seat: Seat) -> Result<(), PlayerError> {
        self.player.moved(round, seat)
    }
}
