//! The `match` verb: two programs play many games, to show which is stronger.

mod games;
mod nboard;
mod peer;
mod players;
mod stopwatch;

use std::time::{Duration, Instant};

use bestmove_analysis::words::{count, seconds};
use bestmove_analysis::{Limits, Options, Playable};
use bestmove_games::othello::{Othello, Rules};
use bestmove_solver_core::play::Tally;
use clap::Args;
use games::{Contest, Results};
use players::{Contestant, contestant};
use serde::Serialize;

use crate::args::options::ResourceArgs;
use crate::args::values;
use crate::system::interrupt::Interrupt;
use crate::system::output;
use crate::system::status::{Status, bad_input};

const DEFAULT_LIMITS: Limits = Limits::new(None, Some(4));
/// The protocol has no time for a move, and some programs will not play without a depth.
const DEFAULT_NBOARD_DEPTH: u32 = 10;
/// An outside program may take this long over an answer, and five times `--time` on top.
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(10);
/// A match by time is uneven if one player takes so many times as long as the other.
const UNEVEN: f64 = 2.0;

const HELP: &str = "\
Each random opening is played twice, with the colours swapped. A draw scores half a win.

Examples:
  bestmove othello match corners discs --games 200 --depth 4
  bestmove othello match best patterns --games 20 --time 0.05 --json
  bestmove othello match best 'gtp:gtp-rhino --level=4' --time 0.1";

#[derive(Debug, Args)]
#[command(after_help = HELP)]
pub(crate) struct MatchArgs {
    /// The player whose score is given: random, discs, corners, patterns, best, gtp:COMMAND or nboard:COMMAND
    #[arg(value_parser = contestant)]
    a: Contestant,
    /// Its opponent
    #[arg(value_parser = contestant)]
    b: Contestant,
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = values::whole(1..=u64::MAX / 2))]
    games: u64,
    /// How far each player looks ahead [default: 4, without --time]
    #[arg(long, value_name = "PLIES", value_parser = values::whole(1..=u32::MAX))]
    depth: Option<u32>,
    /// The time for each move
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds)]
    time: Option<Duration>,
    /// How far an NBoard program looks ahead [default: as the others, or 10 with --time alone]
    #[arg(long, value_name = "PLIES", value_parser = values::whole(1..=u32::MAX))]
    nboard_depth: Option<u32>,
    /// Give up on an outside program that takes longer over an answer [default: 10 plus 5 times --time]
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds)]
    timeout: Option<Duration>,
    /// Repeat the openings and the random moves
    #[arg(long, value_name = "N", value_parser = values::whole(0..=u64::MAX))]
    seed: Option<u64>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// free or standard [default: standard]
    #[arg(long)]
    rules: Option<String>,
    /// The board's size, such as 8, 6 or 4x6 (rows x columns)
    #[arg(long)]
    size: Option<String>,
    #[command(flatten)]
    resources: ResourceArgs,
}

/// The result for A.
#[derive(Serialize)]
struct Summary {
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
    seconds_per_move: [f64; 2],
    /// The same in CPU time, where the system tells it.
    cpu_seconds_per_move: [Option<f64>; 2],
    seed: u64,
    seconds: f64,
}

pub(super) fn run(args: &MatchArgs) -> anyhow::Result<Status> {
    let interrupt = Interrupt::catch();
    let limits = Limits::new(args.time, args.depth).or(DEFAULT_LIMITS);
    let workers = args.resources.threads().min(args.games.try_into().unwrap_or(usize::MAX));
    let options =
        Options::default().with("rules", args.rules.clone()).with("size", args.size.clone());
    let game = Othello::with_options(&options).map_err(|it| it.blaming(|it| format!("--{it}")))?;
    let contestants = [&args.a, &args.b];
    let is_standard_square = game.rules() == Rules::Standard && game.rows() == game.columns();
    for contestant in contestants.iter().filter(|_| !is_standard_square) {
        if let Contestant::Program(protocol, _) = contestant {
            let cause = format!("{} knows only standard rules on a square board", protocol.name());
            return Err(bad_input(contestant, cause));
        }
    }
    let thinking_time = args.time.unwrap_or_default().saturating_mul(5);
    let contest = Contest {
        game,
        contestants,
        limits,
        nboard_depth: args.nboard_depth.or(limits.depth).unwrap_or(DEFAULT_NBOARD_DEPTH),
        timeout: args.timeout.unwrap_or(DEFAULT_TIMEOUT.saturating_add(thinking_time)),
        budget_each: args.resources.budget().share(1, 2 * workers as u64),
        seed: args.seed.unwrap_or_else(values::fresh_seed),
        control: interrupt.control(),
    };
    let started = Instant::now();
    let (Results { tally, thinking }, ending) = contest.play_all(args.games, workers);
    let (Tally { wins, losses, draws }, games) = (tally, tally.total());
    let score = (games > 0).then(|| (wins as f64 + draws as f64 / 2.0) / games as f64);
    let summary = Summary {
        a: args.a.to_string(),
        b: args.b.to_string(),
        games,
        wins,
        losses,
        draws,
        score,
        interval: score.map_or([0.0, 1.0], |score| wilson_interval(score, games as f64)),
        seconds_per_move: thinking.map(|it| seconds(it.time.div_f64(it.moves.max(1) as f64))),
        cpu_seconds_per_move: thinking
            .map(|it| Some(seconds(it.cpu_time?.div_f64(it.moves.max(1) as f64)))),
        seed: contest.seed,
        seconds: seconds(started.elapsed()),
    };
    if args.json { output::json(&summary) } else { output::print(summary.text(limits)) }?;
    if let Some(warning) =
        args.time.and_then(|time| unevenness(contestants, summary.seconds_per_move, time))
    {
        output::note(warning);
    }
    ending.map(|()| interrupt.status())
}

impl Summary {
    fn text(&self, limits: Limits) -> String {
        let Self { a, b, seed, seconds, .. } = self;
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
             {limits}, seed {seed}, {seconds:.1} s",
            results.map(|(number, noun)| count(number, noun)).join(", "),
            count(self.games, "game"),
        )
    }
}

/// A warning, if an outside program and its opponent did not think for nearly the same time.
fn unevenness(players: [&Contestant; 2], seconds: [f64; 2], limit: Duration) -> Option<String> {
    let (slow, quick) = if seconds[0] > seconds[1] { (0, 1) } else { (1, 0) };
    let has_program = players.iter().any(|it| matches!(it, Contestant::Program(..)));
    let both_think = !players.iter().any(|it| matches!(it, Contestant::Random));
    // Where both are done long before the limit, time decides nothing.
    let matters = seconds[slow] > limit.as_secs_f64() / 10.0;
    (has_program && both_think && matters && seconds[slow] > UNEVEN * seconds[quick]).then(|| {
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
        let warning = |names: [&str; 2], seconds| {
            let players = names.map(|name| contestant(name).unwrap());
            unevenness(players.each_ref(), seconds, Duration::from_secs(1))
        };
        let uneven = warning(["best", "gtp:edax"], [0.8, 0.1]).unwrap();
        assert!(uneven.contains("best took 0.800 s a move, and gtp:edax only 0.100 s"), "{uneven}");
        assert!(warning(["best", "nboard:ntest"], [0.8, 1.7]).is_some());
        for (names, seconds) in [
            (["best", "gtp:edax"], [0.8, 0.5]),
            (["best", "gtp:edax"], [0.01, 0.001]),
            (["random", "gtp:edax"], [0.0, 0.8]),
            (["best", "discs"], [0.8, 0.1]),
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
