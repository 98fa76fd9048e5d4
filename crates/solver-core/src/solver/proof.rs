//! A proof by alpha-beta: first the value, and then the distances, as far as they are wanted.

use super::Solver;
use super::race::{Task, Winner};
use crate::engines::line;
use crate::limits::Query;
use crate::model::{
    Answer, Bounds, Error, Estimate, Evaluator, Game, Guess, Hints, MoveGuess, Outcome, POINT,
    Shortfall, Solution,
};

/// The nodes that a distance is worth even if the value cost less: a few milliseconds.
const LEAST_EFFORT: u64 = 20_000;
/// The same above a tablebase, where the value is quick to find: about a second.
const TABLEBASE_EFFORT: u64 = 2_000_000;

impl<G: Game, H: Hints<G>, E: Evaluator<G>> Solver<G, H, E> {
    pub(super) fn prove(
        &mut self,
        (state, query, watch): Task<'_, G>,
    ) -> Result<Answer<G::Move>, Error> {
        // From the rules alone, every distance is given unless it is declined or the time runs out.
        let is_unhinted = self.may_race() && !self.settings.has_knowledge;
        let wants = query.distance.unwrap_or(!query.outcome_only);
        let insists = query.distance.unwrap_or(wants && is_unhinted && query.time.is_none());
        let insisting = query.clone().distance(true).outcome_only(false);
        let query = if insists { &insisting } else { query };
        let task = (state, query, watch);

        let turns = if is_unhinted && wants { u32::MAX } else { is_unhinted.into() };
        let mut race = self.start_race(turns, watch);
        let has_second_way = self.may_race() && self.evaluator.is_none();
        let race_goes_on = |shortfall| {
            is_unhinted
                || watch.is_over_budget()
                || (has_second_way && shortfall == Shortfall::Memory)
        };
        let first = self.race(task, &mut race, &mut |search| match search
            .answer(state, query, None)?
        {
            Answer::Guessed(guess) if race_goes_on(guess.shortfall) => Err(guess.shortfall.into()),
            answer => Ok(answer),
        })?;
        let mut solution = match first {
            Winner::AlphaBeta(Answer::Proved(solution)) => solution,
            Winner::AlphaBeta(guess) => return Ok(guess),
            Winner::Exhaustive(solution) => return Ok(Answer::Proved(solution)),
        };

        if lacks_distances(&solution)
            && (insists || (wants && (is_unhinted || self.is_won_or_lost(&solution))))
        {
            race.turns = u32::MAX;
            if !insists && !is_unhinted {
                let least = if self.tablebase.is_some() { TABLEBASE_EFFORT } else { LEAST_EFFORT };
                (race.turns, race.effort) = (1, Some(watch.nodes().max(least)));
            }
            match self.race(task, &mut race, &mut |mut search| {
                search.measure(state, query, &mut solution)
            }) {
                Ok(Winner::Exhaustive(solution)) => return Ok(Answer::Proved(solution)),
                Ok(Winner::AlphaBeta(())) => {}
                Err(error) if insists => {
                    return Ok(Answer::Guessed(unfinished(
                        solution,
                        Shortfall::of(error)?,
                        watch.nodes(),
                    )));
                }
                Err(Error::Loop) => {}
                Err(error) => _ = Shortfall::of(error)?,
            }
            solution.nodes = watch.nodes();
        }
        drop(race);
        if insists || !self.may_go_round(state, query, &solution) {
            return Ok(Answer::Proved(solution));
        }
        match self.prove((state, &insisting, watch)) {
            // A loop that is only suspected is no reason to withhold a proved value.
            Ok(Answer::Guessed(Guess { shortfall: Shortfall::Memory, .. }))
            | Err(Error::Memory)
                if !repeats(query, &solution) =>
            {
                Ok(Answer::Proved(solution))
            }
            measured => measured,
        }
    }

    /// Whether the game is just won or lost, as far as the solver can tell.
    fn is_won_or_lost(&self, solution: &Solution<G::Move>) -> bool {
        let range = self.hints.score_range(&self.game);
        let mut scores = solution.moves.iter().map(|value| value.score).chain([solution.score]);
        let looks_so = scores.all(|score| score.is_some_and(|score| score.abs() <= 1));
        self.tablebase.is_some() || range.top() == 1 || (range == Bounds::ANY && looks_so)
    }

    /// Whether moves that only keep the value might never end the game. Then only the distance tells
    /// progress from going round in a circle.
    fn may_go_round(&self, state: &G::State, query: &Query, solution: &Solution<G::Move>) -> bool {
        if solution.plies.is_some() || solution.outcome == Outcome::Draw {
            return false;
        }
        let can_loop =
            self.tablebase.is_none() && self.hints.plies_left(&self.game, state).is_none();
        let can_be_undone = |mv| line::may_return(&self.game, state, mv);
        repeats(query, solution)
            || (can_loop
                && solution.outcome == Outcome::Win
                && solution.best_move.is_some_and(can_be_undone))
    }
}

/// Whether the line stops because it came back to a position.
fn repeats<M>(query: &Query, solution: &Solution<M>) -> bool {
    !solution.line_complete && query.line_limit != Some(solution.line.len())
}

fn lacks_distances<M>(solution: &Solution<M>) -> bool {
    solution.outcome != Outcome::Draw || solution.moves.iter().any(|it| it.outcome != Outcome::Draw)
}

/// What there is to show where the score is proved, and a distance that the query insists on is not.
fn unfinished<M: Copy>(solution: Solution<M>, shortfall: Shortfall, nodes: u64) -> Guess<M> {
    let estimate = |score: Option<i32>| score.map(|score| Estimate(score * POINT));
    let moves =
        solution.moves.iter().map(|it| MoveGuess { mv: it.mv, estimate: estimate(it.score) });
    Guess {
        estimate: estimate(solution.score),
        bounds: solution.score.map_or(Bounds::ANY, |score| Bounds::new(score, score)),
        best_move: solution.best_move.expect("the game is not over"),
        moves: moves.collect(),
        depth: solution.line.len() as u32,
        line: solution.line,
        shortfall,
        nodes,
    }
}
