//! The `match` verb: two programs play many games, to show which is stronger.

use std::fmt;
use std::sync::Mutex;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use bestmove_games::othello::{Evaluation, Othello, Position};
use bestmove_solver_core::{
    Control, Expert, Game, Match, MatchError, Outcome, Player, Query, RandomPlayer, Seat, Tally,
};
use clap::Args;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde::Serialize;

use super::args::Variant;
use crate::args::options::{Limits, Resources};
use crate::args::values;
use crate::status::Status;
use crate::system::interrupt::Interrupt;
use crate::system::{output, progress, threads};
use crate::words::count;

const DEFAULT_LIMITS: Limits = Limits { depth: Some(4), time: None, exact: false };
/// An opening has one random ply for so many squares: 8 plies on 8x8.
const SQUARES_PER_OPENING_PLY: usize = 8;

const HELP: &str = "\
Each random opening is played twice, with the colours swapped. A draw scores half a win.

Examples:
  bestmove othello match corners discs --games 200 --depth 4
  bestmove othello match patterns corners --games 20 --time 0.05 --json";

#[derive(Debug, Args)]
#[command(after_help = HELP)]
pub(crate) struct MatchArgs {
    /// The player whose score is given: random, discs, corners or patterns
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
    /// Repeat the openings and the random moves
    #[arg(long, value_name = "N", value_parser = values::whole(0..=u64::MAX))]
    seed: Option<u64>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    variant: Variant,
    #[command(flatten)]
    resources: Resources,
}

#[derive(Clone, Copy, Debug)]
enum Contestant {
    Random,
    Searching(Evaluation),
}

impl fmt::Display for Contestant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Random => f.write_str("random"),
            Self::Searching(evaluation) => evaluation.fmt(f),
        }
    }
}

fn contestant(text: &str) -> Result<Contestant, String> {
    let evaluations = [Evaluation::Discs, Evaluation::Corners, Evaluation::Patterns];
    let all = [Contestant::Random].into_iter().chain(evaluations.map(Contestant::Searching));
    all.clone().find(|it| it.to_string().eq_ignore_ascii_case(text)).ok_or_else(|| {
        format!("give one of {}", all.map(|it| it.to_string()).collect::<Vec<_>>().join(", "))
    })
}

/// All that decides the games. A game depends on its number, and not on the thread that plays it.
struct Contest {
    game: Othello,
    contestants: [Contestant; 2],
    query: Query,
    memory_each: usize,
    seed: u64,
}

impl Contest {
    /// The result for A, who moves first in the even games.
    fn play(&self, number: u64) -> Result<Option<Outcome>, MatchError> {
        let mut generator = ChaCha8Rng::seed_from_u64(self.seed);
        generator.set_stream(number / 2);
        let start = self.opening(&mut generator);
        let [mut a, mut b] = self.contestants.map(|it| self.player(it, generator.random()));
        let mut runner = Match::new(&self.game);
        Ok(if number.is_multiple_of(2) {
            runner.play(&start, &mut *a, &mut *b)?.outcome(Seat::First)
        } else {
            runner.play(&start, &mut *b, &mut *a)?.outcome(Seat::Second)
        })
    }

    fn opening(&self, generator: &mut ChaCha8Rng) -> Position {
        let game = &self.game;
        (0..game.rows() * game.columns() / SQUARES_PER_OPENING_PLY).fold(game.start(), |at, _| {
            let chosen = generator.random_range(0..game.moves(&at).count().max(1));
            game.moves(&at).nth(chosen).map_or(at, |mv| game.play(&at, mv).into_state())
        })
    }

    fn player(&self, contestant: Contestant, seed: u64) -> Box<dyn Player<Othello>> {
        let Contestant::Searching(evaluation) = contestant else {
            return Box::new(RandomPlayer::new(seed));
        };
        let solver = self.game.solver().evaluator(evaluation).memory(self.memory_each);
        Box::new(Expert::new(solver, seed).query(self.query.clone()))
    }

    /// Plays until so many games are done, or `control` is cancelled.
    fn play_all(&self, games: u64, workers: usize, control: &Control) -> Result<Tally, MatchError> {
        let (begun, tally) = (AtomicU64::new(0), Mutex::new(Tally::default()));
        let tally = || tally.lock().expect("counting does not panic");
        let work = || loop {
            let number = begun.fetch_add(1, Relaxed);
            if number >= games || control.is_cancelled() {
                return Ok(());
            }
            match self.play(number) {
                Ok(outcome) => tally().extend(outcome),
                Err(_) if control.is_cancelled() => {}
                Err(error) => return Err(error),
            }
        };
        let describe = || format!("{} of {}", tally().total(), count(games, "game"));
        let results = progress::show(describe, || threads::run(workers, work));
        results.into_iter().collect::<Result<(), _>>().map(|()| *tally())
    }
}

/// The result for A.
#[derive(Serialize)]
struct Standing {
    a: String,
    b: String,
    games: u64,
    wins: u64,
    losses: u64,
    draws: u64,
    /// The share of the points.
    score: Option<f64>,
    interval: [f64; 2],
    seed: u64,
    seconds: f64,
}

pub(super) fn run(args: &MatchArgs) -> anyhow::Result<Status> {
    let interrupt = Interrupt::catch();
    let limits = Limits { time: args.time, depth: args.depth, exact: false }.or(DEFAULT_LIMITS);
    let workers = args.resources.threads().min(args.games.try_into().unwrap_or(usize::MAX));
    let contest = Contest {
        game: args.variant.game()?,
        contestants: [args.a, args.b],
        query: limits.apply(Query::new()).control(interrupt.control()),
        memory_each: args.resources.budget().bytes() / (2 * workers),
        seed: args.seed.unwrap_or_else(values::fresh_seed),
    };
    let started = Instant::now();
    let tally = contest.play_all(args.games, workers, interrupt.control())?;
    let (Tally { wins, losses, draws }, games) = (tally, tally.total());
    let score = (games > 0).then(|| (wins as f64 + draws as f64 / 2.0) / games as f64);
    let standing = Standing {
        a: args.a.to_string(),
        b: args.b.to_string(),
        games,
        wins,
        losses,
        draws,
        score,
        interval: score.map_or([0.0, 1.0], |score| wilson_interval(score, games as f64)),
        seed: contest.seed,
        seconds: crate::report::seconds(started.elapsed()),
    };
    if args.json { output::json(&standing) } else { output::print(standing.text(limits)) }?;
    Ok(interrupt.status())
}

impl Standing {
    fn text(&self, limits: Limits) -> String {
        let Self { a, b, seed, seconds, .. } = self;
        let Some(score) = self.score else { return "No game was finished.".to_owned() };
        let [score, low, high] = [score, self.interval[0], self.interval[1]].map(|it| it * 100.0);
        let results = [(self.wins, "win"), (self.losses, "loss"), (self.draws, "draw")];
        format!(
            "{a} scores {score:.1}% against {b} (95% confidence: {low:.1}% to {high:.1}%)\n\
             {} in {}\n{limits}, seed {seed}, {seconds:.1} s",
            results.map(|(number, noun)| count(number, noun)).join(", "),
            count(self.games, "game"),
        )
    }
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
    use super::wilson_interval;

    #[test]
    fn the_interval_has_its_textbook_values() {
        let rounded = |score, games| wilson_interval(score, games).map(|it| (it * 1e4).round());
        assert_eq!(rounded(0.5, 100.0), [4038.0, 5962.0]);
        assert_eq!(rounded(1.0, 10.0), [7225.0, 10_000.0]);
    }
}
