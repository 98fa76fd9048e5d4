//! Shares a player's time out over a game.

use std::time::Duration;

/// From about so many empties on, a proof takes next to no time.
const QUICK_EMPTIES: u32 = 16;
/// What the GUI, the pipes and a busy machine may add to a move.
const LAG: Duration = Duration::from_millis(100);
/// GTP counts whole seconds, and Quarry rounds to the nearest.
const ROUNDING: Duration = Duration::from_millis(500);
/// A flag that has fallen is the GUI's business. The move should still be a sound one.
const LEAST_TIME: Duration = Duration::from_millis(2);

/// Main time, and then periods in each of which so many moves must be made (Canadian overtime).
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Clock {
    period: Duration,
    period_moves: u32,
    left: Duration,
    /// The moves that `left` must last for; 0 in main time.
    moves_left: u32,
}

impl Clock {
    pub(super) fn new(main: Duration, period: Duration, period_moves: u32) -> Self {
        let mut clock = Self { period, period_moves, ..Self::default() };
        clock.set(main, 0);
        clock
    }

    pub(super) fn sudden_death(left: Duration) -> Self {
        Self::new(left, Duration::ZERO, 0)
    }

    /// Takes a GUI's word for the time left. Whole seconds may be rounded up, except in a period
    /// that has just begun.
    pub(super) fn read(&mut self, left: Duration, moves_left: u32) {
        self.set(left, moves_left);
        let is_new_period = (self.left, self.moves_left) == (self.period, self.period_moves);
        if left.subsec_nanos() == 0 && !is_new_period {
            self.left = self.left.saturating_sub(ROUNDING);
        }
    }

    fn set(&mut self, left: Duration, moves_left: u32) {
        let starts_period = left.is_zero() && moves_left == 0 && self.period_moves > 0;
        (self.left, self.moves_left) =
            if starts_period { (self.period, self.period_moves) } else { (left, moves_left) };
    }

    /// Counts a move, for a GUI that does not say how much time is left.
    pub(super) fn spend(&mut self, time: Duration) {
        let overrun = time.saturating_sub(self.left);
        match self.moves_left {
            0 if !overrun.is_zero() && self.period_moves > 0 => {
                self.set(Duration::ZERO, 0);
                self.spend(overrun);
            }
            1 => self.set(Duration::ZERO, 0),
            moves => self.set(self.left.saturating_sub(time), moves.saturating_sub(1)),
        }
    }

    /// The time for a move with so many squares empty.
    pub(super) fn allowance(&self, empties: u32) -> Duration {
        let (usable, long_moves) =
            (self.left.saturating_sub(LAG), empties.saturating_sub(QUICK_EMPTIES) / 2);
        let share = match self.moves_left {
            0 => {
                let in_overtime = self.period.saturating_sub(LAG).checked_div(self.period_moves);
                (usable / (long_moves + 3)).max(in_overtime.unwrap_or_default())
            }
            moves => usable / moves,
        };
        (share - share / 10).max(LEAST_TIME)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The time that each of a player's moves gets, if every one takes all of it.
    fn game(mut clock: Clock) -> Vec<f64> {
        let play = |own_move: u32| {
            let time = clock.allowance(60 - 2 * own_move);
            clock.spend(time);
            time.as_secs_f64()
        };
        (0..30).map(play).collect()
    }

    #[test]
    fn main_time_is_used_and_never_overstepped() {
        for seconds in [1, 60, 3600] {
            let used: f64 = game(Clock::sudden_death(Duration::from_secs(seconds))).iter().sum();
            assert!((0.8..1.0).contains(&(used / seconds as f64)), "{used} of {seconds}");
        }
    }

    #[test]
    fn a_clock_that_is_told_in_rounded_seconds_never_runs_out() {
        let settings = (1..=20).flat_map(|period| (1..=10).map(move |moves| (period, moves)));
        for (period, moves) in settings.map(|(period, moves)| (Duration::from_secs(period), moves))
        {
            let (mut clock, mut left) = (Clock::new(Duration::ZERO, period, moves), period);
            for moves_left in (1..=moves).rev() {
                clock.read(Duration::from_secs_f64(left.as_secs_f64().round()), moves_left);
                let time = clock.allowance(40) + LAG / 10;
                assert!(time < left, "{moves} moves in {period:?}");
                left -= time;
            }
            assert!(left < Duration::from_secs(1) + period / 8, "{left:?} of {period:?} unused");
        }
    }

    #[test]
    fn only_what_may_be_rounded_is_cut() {
        let mut clock = Clock::new(Duration::from_secs(60), Duration::from_secs(5), 5);
        for (told, moves, left) in [(9.0, 0, 8.5), (2.25, 3, 2.25), (5.0, 5, 5.0), (0.0, 0, 5.0)] {
            clock.read(Duration::from_secs_f64(told), moves);
            assert_eq!(clock.left.as_secs_f64(), left);
        }
    }

    #[test]
    fn each_period_holds_its_moves() {
        for moves in [1, 5] {
            for period in game(Clock::new(Duration::ZERO, Duration::from_secs(10), moves))
                .chunks(moves as usize)
            {
                assert!((8.0..10.0).contains(&period.iter().sum::<f64>()), "{period:?}");
            }
        }
        let after_main = game(Clock::new(Duration::from_secs(1), Duration::from_secs(10), 1));
        assert!(after_main.iter().all(|time| (8.0..10.0).contains(time)), "{after_main:?}");
    }
}
