//! The result of a match, for people and as JSON.

use std::time::Duration;

use bestmove_analysis::Limits;
use bestmove_analysis::words::{count, seconds};
use bestmove_solver_core::play::Tally;
use serde::Serialize;

use super::games::Results;
use super::players::RANDOM;
use crate::system::output::printable;

/// A match by time is uneven if one player takes so many times as long as the other.
const UNEVEN: f64 = 2.0;

/// The result for A.
#[derive(Serialize)]
pub(super) struct Summary {
    a: String,
    b: String,
    games: u64,
    wins: u64,
    losses: u64,
    draws: u64,
    /// The share of the points.
    score: Option<f64>,
    interval: [f64; 2],
    /// The mean time of A and of B over a move with a choice.
    pub(super) seconds_per_move: [f64; 2],
    /// The same in CPU time, where the system tells it.
    cpu_seconds_per_move: [Option<f64>; 2],
    seed: u64,
    seconds: f64,
}

impl Summary {
    pub(super) fn new(names: [&str; 2], results: Results, seed: u64, time: Duration) -> Self {
        let (Results { tally, thinking }, [a, b]) = (results, names.map(str::to_owned));
        let (Tally { wins, losses, draws }, games) = (tally, tally.total());
        let score = (games > 0).then(|| (wins as f64 + draws as f64 / 2.0) / games as f64);
        Self {
            a,
            b,
            games,
            wins,
            losses,
            draws,
            score,
            interval: score.map_or([0.0, 1.0], |score| wilson_interval(score, games as f64)),
            seconds_per_move: thinking.map(|it| seconds(it.time.div_f64(it.moves.max(1) as f64))),
            cpu_seconds_per_move: thinking
                .map(|it| Some(seconds(it.cpu_time?.div_f64(it.moves.max(1) as f64)))),
            seed,
            seconds: seconds(time),
        }
    }

    pub(super) fn text(&self, limits: Limits) -> String {
        let (Self { seed, seconds, .. }, [a, b]) =
            (self, [&self.a, &self.b].map(|it| printable(it)));
        let limits =
            if limits == Limits::default() { String::new() } else { format!("{limits}, ") };
        let Some(score) = self.score else { return "No game was finished.".to_owned() };
        let [score, low, high] = [score, self.interval[0], self.interval[1]].map(|it| it * 100.0);
        let in_milliseconds = |seconds: f64| format!("{:.2} ms", seconds * 1e3);
        let [time_a, time_b] = self.seconds_per_move.map(in_milliseconds);
        let cpu = match self.cpu_seconds_per_move.map(|it| it.map(in_milliseconds)) {
            [Some(a), Some(b)] => format!(" (CPU time: {a} and {b})"),
            _ => String::new(),
        };
        let results = [(self.wins, "win"), (self.losses, "loss"), (self.draws, "draw")];
        format!(
            "{a} scores {score:.1}% against {b} (95% confidence: {low:.1}% to {high:.1}%)\n\
             {} in {}\nA move took {time_a}, and {time_b} for the opponent{cpu}\n\
             {limits}seed {seed}, {seconds:.1} s",
            results.map(|(number, noun)| count(number, noun)).join(", "),
            count(self.games, "game"),
        )
    }
}

/// A warning, if an outside program and its opponent did not think for nearly the same time.
pub(super) fn unevenness(players: [&str; 2], seconds: [f64; 2], limit: Duration) -> Option<String> {
    let (slow, quick) = if seconds[0] > seconds[1] { (0, 1) } else { (1, 0) };
    let both_think = !players.iter().any(|it| it.eq_ignore_ascii_case(RANDOM.name));
    // Where both are done long before the limit, time decides nothing.
    let matters = seconds[slow] > limit.as_secs_f64() / 10.0;
    (both_think && matters && seconds[slow] > UNEVEN * seconds[quick]).then(|| {
        format!(
            "warning: this was no match at equal time: {} took {:.3} s a move, and {} only {:.3} s. \
             GTP sends whole seconds and NBoard only a depth, so set the program's own limits too.",
            players[slow], seconds[slow], players[quick], seconds[quick],
        )
    })
}

/// Wilson's 95% interval, which stays sound at scores near 0 and 1. Draws only lessen the spread,
/// so with them it errs on the wide side.
fn wilson_interval(score: f64, games: f64) -> [f64; 2] {
    const Z: f64 = 1.959_964;
    let pull = Z * Z / games;
    let radius = (pull * score * (1.0 - score) + pull * pull / 4.0).sqrt();
    [-radius, radius].map(|side| ((score + pull / 2.0 + side) / (1.0 + pull)).clamp(0.0, 1.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_times_that_differ_much_get_a_warning() {
        let warning =
            |names: [&str; 2], seconds| unevenness(names, seconds, Duration::from_secs(1));
        let uneven = warning(["best", "gtp:edax"], [0.8, 0.1]).unwrap();
        assert!(uneven.contains("best took 0.800 s a move, and gtp:edax only 0.100 s"), "{uneven}");
        assert!(warning(["best", "nboard:ntest"], [0.8, 1.7]).is_some());
        for (names, seconds) in [
            (["best", "gtp:edax"], [0.8, 0.5]),
            (["best", "gtp:edax"], [0.01, 0.001]),
            (["random", "gtp:edax"], [0.0, 0.8]),
        ] {
            assert_eq!(warning(names, seconds), None);
        }
    }

    #[test]
    fn the_interval_has_its_textbook_values() {
        let rounded = |score, games| wilson_interval(score, games).map(|it| (it * 1e4).round());
        assert_eq!(rounded(0.5, 100.0), [4038.0, 5962.0]);
        assert_eq!(rounded(1.0, 10.0), [7225.0, 10_000.0]);
    }
}
