//! A proof by alpha-beta: the value, then the distances as far as they are wanted, and then that the
//! winner's move makes progress.

use super::Solver;
use super::plan::{Distances, Lineup, Plan, Task};
use super::progress::Outlook;
use super::race::{Race, Turns};
use crate::limits::{Allowance, Query};
use crate::model::{
    Bounds, Error, Estimate, Evaluator, Game, Guess, Hints, MoveGuess, Outcome, POINT, Shortfall,
    Solution,
};

/// The nodes that a distance is worth even if the value cost less: a few milliseconds.
const LEAST_EFFORT: u64 = 20_000;
/// The same in a slow game, if the distance is only to show progress.
const LEAST_SLOW_EFFORT: u64 = LEAST_EFFORT / 8;
/// The same above a tablebase, where the value is quick to find: about a second.
const TABLEBASE_EFFORT: u64 = 2_000_000;
/// A distance that is only to show progress is worth one in so many of the value's nodes.
const PROGRESS_SHARE: u64 = 64;
/// Distances that need not be found leave a little time for showing progress without them.
const IN_TIME: Allowance = Allowance::Share(0.9);

impl<G: Game, H: Hints<G>, E: Evaluator<G>> Solver<G, H, E> {
    pub(super) fn prove(
        &mut self,
        task: &Task<'_, G>,
        plan: Plan,
    ) -> Result<Solution<G::Move>, Error> {
        let mut race = self.start_race(plan.lineup, task.watch);
        let mut solution = self.find_value(task, plan, &mut race)?;
        // With the value proved, no playouts are needed.
        task.watch.release();
        match self.complete(task, plan, &mut race, &mut solution) {
            Ok(()) => Ok(Solution { nodes: task.watch.nodes(), ..solution }),
            Err(error) => {
                task.guess.set(Some(unfinished(solution)));
                Err(error)
            }
        }
    }

    fn find_value(
        &mut self,
        task: &Task<'_, G>,
        plan: Plan,
        race: &mut Race<G, H>,
    ) -> Result<Solution<G::Move>, Error> {
        let turns = match (plan.lineup, plan.distances) {
            (Lineup::Level, Distances::Declined) => Turns::One,
            (Lineup::Level, _) => Turns::All,
            _ => Turns::None,
        };
        let exact = with_distances(task.query);
        let query = if plan.distances == Distances::Required { &exact } else { task.query };
        let mut found = None;
        let raced = self.race(task, race, turns, &mut |search| {
            found = Some(task.proof(search.answer(task.state, query, None)?)?);
            Ok(())
        });
        if plan.lineup == Lineup::Level {
            // With the rules alone, a glance at the next plies makes a better guess.
            task.guess.take();
        }
        Ok(raced?.or(found).expect("one of the two has finished"))
    }

    /// Adds the distances that the plan wants, and those that it takes to show progress.
    fn complete(
        &mut self,
        task @ &Task { watch, .. }: &Task<'_, G>,
        plan: Plan,
        race: &mut Race<G, H>,
        solution: &mut Solution<G::Move>,
    ) -> Result<(), Error> {
        let (turns, effort) = match plan.distances {
            Distances::Required => return self.measure(task, race, Turns::All, solution),
            Distances::IfInTime => (Turns::All, u64::MAX),
            Distances::IfCheap if self.tablebase.is_some() => {
                (Turns::None, watch.nodes().max(TABLEBASE_EFFORT))
            }
            Distances::IfCheap if self.is_won_or_lost(solution) => {
                (Turns::One, watch.nodes().max(LEAST_EFFORT))
            }
            Distances::IfCheap | Distances::Declined => (Turns::None, 0),
        };
        if effort > 0 {
            self.try_to_measure(task, race, (turns, effort), solution)?;
        }
        let mut outlook = self.survey_ahead(task, solution)?;
        if outlook == Outlook::Unknown && effort == 0 {
            let least = if watch.is_game_slow() { LEAST_SLOW_EFFORT } else { LEAST_EFFORT };
            let effort = (watch.nodes() / PROGRESS_SHARE).max(least);
            self.try_to_measure(task, race, (Turns::One, effort), solution)?;
        }
        if outlook == Outlook::Unknown && !solution.is_progress_proved {
            outlook = self.rehearse(task)?;
        }
        match outlook {
            Outlook::Ends => solution.is_progress_proved = true,
            Outlook::MayLoop => self.measure(task, race, Turns::All, solution)?,
            Outlook::Unknown => {}
        }
        Ok(())
    }

    /// Measures as far as so many nodes, the time and the memory allow.
    fn try_to_measure(
        &mut self,
        task @ &Task { watch, .. }: &Task<'_, G>,
        race: &mut Race<G, H>,
        (turns, nodes): (Turns, u64),
        solution: &mut Solution<G::Move>,
    ) -> Result<(), Error> {
        let measure = || self.measure(task, race, turns, solution);
        match watch.turn(IN_TIME, || watch.turn(Allowance::Nodes(nodes), measure)) {
            Err(Error::Loop) if solution.is_progress_proved => Ok(()),
            Ok(_) | Err(Error::Cancelled | Error::Deadline | Error::Memory) => Ok(()),
            Err(error) => Err(error),
        }
    }

    /// Gives `solution` its distances, and the scores that they need. If that is cut short, it still
    /// gains what was finished.
    fn measure(
        &mut self,
        task @ &Task { state, .. }: &Task<'_, G>,
        race: &mut Race<G, H>,
        turns: Turns,
        solution: &mut Solution<G::Move>,
    ) -> Result<(), Error> {
        let lacks = |outcome, plies: Option<u64>| outcome != Outcome::Draw && plies.is_none();
        if !lacks(solution.outcome, solution.plies)
            && !solution.moves.iter().any(|it| lacks(it.outcome, it.plies))
        {
            return Ok(());
        }
        let query = with_distances(task.query);
        let mut scored = scores(solution).all(|it| it.is_some()).then(|| solution.clone());
        let raced = self.race(task, race, turns, &mut |search| {
            let scored = match &mut scored {
                Some(scored) => scored,
                None => scored.insert(task.proof(search.answer(state, &query, None)?)?),
            };
            search.measure(state, &query, scored)
        });
        let scored = scored.filter(|it| !lacks(it.outcome, it.plies));
        let (measured, result) = match raced {
            Ok(rivals) => (rivals.or(scored), Ok(())),
            Err(error) => (scored, Err(error)),
        };
        measured.into_iter().for_each(|measured| *solution = measured);
        result
    }

    /// Whether the game is just won or lost, as far as the solver can tell.
    fn is_won_or_lost(&self, solution: &Solution<G::Move>) -> bool {
        let range = self.hints.score_range(&self.game);
        let looks_so = scores(solution).all(|score| score.is_some_and(|score| score.abs() <= 1));
        range.top() == 1 || (range == Bounds::ANY && looks_so)
    }
}

fn with_distances(query: &Query) -> Query {
    query.clone().distance(true).outcome_only(false)
}

fn scores<M>(solution: &Solution<M>) -> impl Iterator<Item = Option<i32>> {
    solution.moves.iter().map(|value| value.score).chain([solution.score])
}

/// What there is to show where the value is proved, and the way to it is not.
fn unfinished<M: Copy>(solution: Solution<M>) -> Guess<M> {
    let estimate = |score: Option<i32>| score.map(|score| Estimate(score * POINT));
    let moves =
        solution.moves.iter().map(|it| MoveGuess { mv: it.mv, estimate: estimate(it.score) });
    Guess {
        estimate: estimate(solution.score),
        bounds: match (solution.score, solution.outcome) {
            (Some(score), _) => Bounds::new(score, score),
            (None, Outcome::Win) => Bounds { lower: 1, ..Bounds::ANY },
            (None, _) => Bounds { upper: -1, ..Bounds::ANY },
        },
        best_move: solution.best_move.expect("the game is not over"),
        moves: moves.collect(),
        depth: solution.line.len() as u32,
        line: solution.line,
        playouts: 0,
        // The caller fills these in.
        shortfall: Shortfall::Deadline,
        nodes: 0,
    }
}
