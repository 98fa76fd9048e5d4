//! The solve command, for every game.

use std::time::{Duration, Instant};

use anyhow::{anyhow, ensure};
use bestmove_solver_core::{Answer, Bounds, Control, Error, Estimate, Query, Shortfall, Ties};
use clap::Args;
use indicatif::HumanCount;

use crate::args::options::{Limits, Resources};
use crate::args::values;
use crate::game::{CliGame, Setup};
use crate::report::Report;
use crate::status::{Status, bad_input};
use crate::system::interrupt::Interrupt;
use crate::system::memory::Budget;
use crate::system::{output, progress};
use crate::words::count;

/// The best line is cut off here.
const LINE_LIMIT: usize = 1000;
/// The most moves whose values are listed.
pub(crate) const MOST_MOVES: usize = 100_000;
/// The time for a move, where a database is missing.
const UNSOLVED_TIME: Duration = Duration::from_secs(1);

#[derive(Debug, Args)]
#[command(next_help_heading = "Answer")]
pub(crate) struct SolveOptions {
    /// Print one JSON object a line
    #[arg(long)]
    pub(crate) json: bool,
    /// Give the value of every legal move
    #[arg(long)]
    all: bool,
    /// Prove only win, loss or draw, which is quicker
    #[arg(long)]
    wld: bool,
    /// Choose among equally good moves at random, repeatably
    #[arg(long, value_name = "N", value_parser = values::whole(0..=u64::MAX))]
    seed: Option<u64>,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    pub(crate) resources: Resources,
}

impl SolveOptions {
    pub(crate) fn request(&self) -> Request {
        Request {
            all_moves: self.all,
            json_only: self.json,
            outcome_only: self.wld,
            seed: self.seed,
            limits: self.limits,
            must_move: false,
        }
    }
}

/// What the user wants to know of a position.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Request {
    pub(crate) all_moves: bool,
    /// The report is never shown as text, so it needs no picture.
    pub(crate) json_only: bool,
    pub(crate) outcome_only: bool,
    pub(crate) seed: Option<u64>,
    pub(crate) limits: Limits,
    /// A game is going on, so a timed search stands in for a database that is not built.
    pub(crate) must_move: bool,
}

/// Solves one position, and prints the report.
pub(crate) fn run<G: CliGame>(setup: Setup<G>, options: &SolveOptions) -> anyhow::Result<Status> {
    let interrupt = Interrupt::catch();
    let mut analyst = Analyst::new(setup.game, &options.resources);
    let report = analyst.report(&setup.state, &options.request(), interrupt.control())?;
    if options.json { output::json(&report) } else { output::print(report.text()) }?;
    Ok(interrupt.status())
}

/// [`Solver::analyse`](bestmove_solver_core::Solver::analyse), without the types of its hints.
type Engine<State, Move> = dyn FnMut(&State, &Query) -> Result<Answer<Move>, Error> + Send;

/// A game's solver, with the command line's ways around it. It keeps its tables.
pub(crate) struct Analyst<G: CliGame> {
    game: G,
    engine: Box<Engine<G::State, G::Move>>,
    budget: Budget,
    /// Whether progress and notes go to standard error.
    is_talkative: bool,
    has_missed_database: bool,
}

impl<G: CliGame> Analyst<G> {
    pub(crate) fn new(game: G, resources: &Resources) -> Self {
        Self::silent(game, resources.threads(), resources.budget()).talkative()
    }

    /// The same, with progress and notes on standard error.
    pub(crate) fn talkative(self) -> Self {
        Self { is_talkative: true, ..self }
    }

    /// One that prints nothing, for a user who is not at the terminal.
    pub(crate) fn silent(game: G, threads: usize, budget: Budget) -> Self {
        let mut solver = game.clone().best_solver().threads(threads).memory(budget.bytes());
        let engine = Box::new(move |state: &_, query: &_| solver.analyse(state, query));
        Self { game, engine, budget, is_talkative: false, has_missed_database: false }
    }

    pub(crate) fn game(&self) -> &G {
        &self.game
    }

    /// Answers `request`, and shows progress if that takes long.
    pub(crate) fn report(
        &mut self,
        state: &G::State,
        request: &Request,
        control: &Control,
    ) -> anyhow::Result<Report> {
        let started = Instant::now();
        let answer = self.answer(state, request, LINE_LIMIT, control)?;
        Ok(Report::new(&self.game, state, request, &answer, started.elapsed()))
    }

    /// As [`report`](Self::report), in the game's own types.
    pub(crate) fn answer(
        &mut self,
        state: &G::State,
        request: &Request,
        line_limit: usize,
        control: &Control,
    ) -> anyhow::Result<Answer<G::Move>> {
        if request.all_moves && self.game.moves(state).nth(MOST_MOVES).is_some() {
            let most = HumanCount(MOST_MOVES as u64);
            let cause = format_args!("this position has more than {most} moves, too many to list");
            return Err(bad_input("--all", cause));
        }
        let ties = match request.seed {
            Some(seed) => Ties::Random(seed),
            None if self.game.may_name_any_best_move() => Ties::Any,
            None => Ties::First,
        };
        let defaults = Limits { time: self.game.default_time(state), ..Limits::default() };
        let limits = request.limits.or(defaults);
        let query = limits
            .apply(Query::new())
            .all_moves(request.all_moves)
            .outcome_only(request.outcome_only)
            .line_limit(line_limit)
            .ties(ties)
            .control(control);
        let mut search = || (self.engine)(state, &query);
        let answer = match self.is_talkative {
            true => progress::show(|| describe::<G>(control), search),
            false => search(),
        }?;
        if matches!(&answer, Answer::Guessed(guess) if guess.shortfall == Shortfall::Unsolved) {
            if !limits.allow_estimate() && request.must_move && !limits.exact {
                let limits = Limits { time: Some(UNSOLVED_TIME), ..limits };
                return self.answer(state, &Request { limits, ..*request }, line_limit, control);
            }
            let cause = || self.game.why_unsolved(state);
            ensure!(limits.allow_estimate(), "{}. --time gives an estimate", cause());
            if self.is_talkative && !std::mem::replace(&mut self.has_missed_database, true) {
                output::note(format_args!(
                    "note: {}. Until then, a timed search estimates.",
                    cause()
                ));
            }
        }
        if matches!(&answer, Answer::Guessed(guess) if guess.shortfall == Shortfall::Memory) {
            let mut error = self.budget.exceeded();
            if let Some(cause) = self.game.why_too_large() {
                error = anyhow!("{cause} ({error})");
            }
            if !limits.allow_estimate() {
                return Err(error);
            }
            if self.is_talkative {
                output::note(format_args!("{error}. This is an estimate."));
            }
        }
        Ok(answer)
    }
}

/// How far the search has come.
fn describe<G: CliGame>(control: &Control) -> String {
    let progress = control.progress();
    let mut text = count(progress.nodes, "position");
    if G::SCORE_UNIT.is_some() {
        text += &describe_score(progress.estimate, progress.bounds);
    }
    text
}

/// What is known of the score so far, to follow other words of progress.
pub(crate) fn describe_score(estimate: Option<Estimate>, bounds: Option<Bounds>) -> String {
    let likely = estimate.map(|it| format!(", likely {:+}", it.points().round() as i32));
    let proved = bounds.map(|it| format!(", proved from {:+} to {:+}", it.lower, it.upper));
    likely.into_iter().chain(proved).collect()
}
