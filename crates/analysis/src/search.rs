//! From what a person asks to a query for the solver, and from its answer to a report.

use std::time::{Duration, Instant};

use bestmove_solver_core::query::{Answer, Control, Repetitions, Shortfall, Ties, TreeSearch};
use bestmove_solver_core::{Outcome, Query, Solution};

use crate::error::Error;
use crate::history::History;
use crate::limits::{Budget, Limits};
use crate::playable::{AnySolver, Playable, why_unsolved};
use crate::reach::{Deadline, is_not_worth_waiting_for, outgrown, random_play_loops};
use crate::report::Report;
use crate::words::{bytes, digits};

/// The time for a move, where a database is missing.
const UNSOLVED_TIME: Duration = Duration::from_secs(1);
/// The time for a move in a game that is plainly too large for a proof.
const REPLY_TIME: Duration = Duration::from_secs(5);

/// What the user wants to know of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Request {
    /// The value of every legal move too.
    pub all_moves: bool,
    /// Only win, loss or draw, which is quicker.
    pub outcome_only: bool,
    /// Chooses among equally good moves at random, repeatably.
    pub seed: Option<u64>,
    /// How far the search may go.
    pub limits: Limits,
    /// The best line is cut off after so many plies: by default, 1,000.
    pub line_limit: usize,
    /// A game is going on, so an estimate stands in for a proof that is out of reach.
    pub must_move: bool,
    /// When Monte Carlo tree search makes the estimate.
    pub tree_search: TreeSearch,
}

impl Default for Request {
    fn default() -> Self {
        let (all_moves, outcome_only, must_move, limits, tree_search) = Default::default();
        Self {
            all_moves,
            outcome_only,
            seed: None,
            limits,
            line_limit: 1000,
            must_move,
            tree_search,
        }
    }
}

impl Request {
    /// The most moves whose values are listed.
    pub const MOST_MOVES: usize = 100_000;

    /// The computer's move in a game, found within `limits`.
    pub fn reply(limits: Limits, seed: u64) -> Self {
        Self { seed: Some(seed), limits, must_move: true, ..Self::default() }
    }

    pub(crate) fn query<G: Playable>(&self, game: &G) -> Query {
        let query = self.query_for_value(game);
        if self.wants_distance(game) { query.distance(true) } else { query }
    }

    fn query_for_value<G: Playable>(&self, game: &G) -> Query {
        let ties = match self.seed {
            Some(seed) => Ties::Random(seed),
            None if game.effort().may_name_any_best_move() => Ties::Any,
            None => Ties::First,
        };
        let query = Query::new().all_moves(self.all_moves).outcome_only(self.outcome_only);
        // A hint is asked with no seed, and has all its time.
        let is_reply = self.must_move && self.seed.is_some();
        let query = query.spare_time(is_reply && self.limits.time.is_some());
        query.line_limit(self.line_limit).ties(ties).tree_search(self.tree_search)
    }

    fn wants_distance<G: Playable>(&self, game: &G) -> bool {
        game.effort().insists_on_distance() && !self.outcome_only && !self.limits.allow_estimate()
    }

    /// The time for the distance, if that is asked for once the value is proved.
    fn distance_time<G: Playable>(&self, game: &G) -> Option<Duration> {
        game.effort().distance_time().filter(|_| self.wants_distance(game) && !self.limits.exact)
    }
}

fn lacks_a_distance<M>(solution: &Solution<M>) -> bool {
    let mut values = solution.moves.iter().map(|it| (it.outcome, it.plies));
    let lacks =
        |(outcome, plies): (Outcome, Option<u64>)| outcome != Outcome::Draw && plies.is_none();
    lacks((solution.outcome, solution.plies)) || values.any(lacks)
}

pub(crate) fn report<G: Playable>(
    solver: &mut dyn AnySolver<G>,
    budget: Budget,
    history: &History<G>,
    request: &Request,
    control: &Control,
) -> Result<Report, Error> {
    let (game, state) = (&*history.game, &history.now.state);
    if request.all_moves && game.moves(state).nth(Request::MOST_MOVES).is_some() {
        let most = digits(Request::MOST_MOVES as u64);
        let cause = format_args!("this position has more than {most} moves, too many to list");
        return Err(Error::bad_input("--all", cause));
    }
    // To judge a position's size may take longer than the time that the user has allowed.
    let has_choice = request.limits != Limits::new(None, None);
    if request.must_move && !has_choice && game.storage().is_none() {
        let limits = Limits::new(Some(REPLY_TIME), None);
        let trial = report_within(solver, (budget, limits), history, request, control)?;
        if trial.stopped_by() != Some(Shortfall::Deadline)
            || is_not_worth_waiting_for(game, state, budget, control)
        {
            return Ok(trial);
        }
    }
    let limits =
        if has_choice { request.limits } else { Limits::new(game.default_time(state), None) };
    report_within(solver, (budget, limits), history, request, control)
}

/// The report within these `limits`, which may not be the request's own.
fn report_within<G: Playable>(
    solver: &mut dyn AnySolver<G>,
    (budget, limits): (Budget, Limits),
    history: &History<G>,
    request: &Request,
    control: &Control,
) -> Result<Report, Error> {
    let (started, game, state) = (Instant::now(), &*history.game, &history.now.state);
    let distance_time = request.distance_time(game);
    let query =
        distance_time.map_or_else(|| request.query(game), |_| request.query_for_value(game));
    let query = limits.apply(query).control(control);
    // How a finished game came about changes nothing, and a file may have a million of them.
    let moves = if game.is_over(state) { &[] } else { &history.moves[..] };
    let (past, plies) =
        (Repetitions::new(game, &history.start, moves).memory(budget.bytes()), moves.len());
    let mut report = if past.is_drawn(plies) {
        Report::drawn_by_repetition(history)
    } else {
        let mut ask =
            |query: &Query| past.analyse(plies, state, query, &mut |at, it| solver.analyse(at, it));
        let mut answer = ask(&query)?;
        if let (Answer::Proved(solution), Some(time)) = (&answer, distance_time)
            && lacks_a_distance(solution)
            && let longer @ Answer::Proved(_) = ask(&Deadline::after(Some(
                time.max(started.elapsed()),
            ))
            .apply(query.distance(true)))?
        {
            answer = longer;
        }
        Report::new(history, &answer, request.outcome_only, started.elapsed())
    };
    if request.all_moves {
        report.moves.get_or_insert_default();
    }
    report.note = match (report.stopped_by(), limits.allow_estimate()) {
        (Some(Shortfall::Unsolved), false) if request.must_move && !limits.exact => {
            let limits = Limits::new(Some(UNSOLVED_TIME), None);
            return self::report(solver, budget, history, &Request { limits, ..*request }, control);
        }
        (Some(Shortfall::Unsolved), false) => {
            let cause = why_unsolved(game, state);
            return Err(Error::Failed(format!("{cause}. --time gives an estimate")));
        }
        (Some(Shortfall::Unsolved), true) => {
            Some(format!("{}. Until then, a timed search estimates.", why_unsolved(game, state)))
        }
        (Some(Shortfall::Memory), false)
            if limits.exact || !(request.must_move || past.has_any(plies)) =>
        {
            return Err(unproved(game, state, Shortfall::Memory, budget));
        }
        (Some(Shortfall::Memory), _) => {
            // There is no time to find out whether more memory could help, so none is advised.
            let spent = format!("{} of memory were too little", bytes(budget.bytes() as u64));
            let cause = game.effort().why_too_large().unwrap_or(spent);
            Some(format!("{cause}. This is an estimate."))
        }
        _ if past.is_drawn(plies) => Some("The position has stood three times: a draw.".to_owned()),
        _ => None,
    };
    Ok(report)
}

/// As [`report`], where only a proof will do.
pub(crate) fn proved_report<G: Playable>(
    solver: &mut dyn AnySolver<G>,
    (budget, deadline): (Budget, Deadline),
    history: &History<G>,
    control: &Control,
) -> Result<Report, Error> {
    let (game, state) = (&*history.game, &history.now.state);
    let query = Request { line_limit: 0, ..Request::default() }.query(game).control(control);
    deadline.check(control)?;
    let (past, plies) = (history.repetitions(budget), history.moves.len());
    if past.is_drawn(plies) {
        return Ok(Report::drawn_by_repetition(history));
    }
    match past
        .analyse(plies, state, &deadline.apply(query), &mut |at, it| solver.analyse(at, it))?
    {
        _ if control.is_cancelled() => Err(unproved(game, state, Shortfall::Cancelled, budget)),
        Answer::Guessed(guess) => Err(unproved(game, state, guess.shortfall, budget)),
        answer => Ok(Report::new(history, &answer, false, Duration::ZERO)),
    }
}

/// The error for a proof of `state` that met a limit.
pub(crate) fn unproved<G: Playable>(
    game: &G,
    state: &G::State,
    shortfall: Shortfall,
    budget: Budget,
) -> Error {
    match shortfall {
        // Games of these two kinds are solved whole.
        Shortfall::Memory if let Some(cause) = game.effort().why_too_large() => {
            Error::OutOfMemory(format!("{cause} ({})", outgrown(game, state, budget)))
        }
        Shortfall::Memory if game.storage().is_none() && random_play_loops(game, state) => {
            outgrown(game, state, budget)
        }
        Shortfall::Memory => budget.exceeded(),
        Shortfall::Deadline => Deadline::missed(),
        Shortfall::Unsolved => Error::Failed(why_unsolved(game, state)),
        shortfall => Error::Solver(shortfall.into()),
    }
}
