//! Adds distances to a proved score, and proves wins that lie within a depth limit.

use super::Search;
use super::distance::{BETTER, Distance, Goal, MOST_PLIES, NEVER, before};
use super::root::Root;
use crate::engines::line::{self, Line};
use crate::limits::Query;
use crate::model::{
    Bounds, Error, Evaluator, Game, Hints, Method, MoveValue, Outcome, POINT, Score, Solution,
    contradiction,
};

impl<G: Game, H: Hints<G>, E: Evaluator<G>> Search<'_, G, H, E> {
    /// Gives `solution` its distances, and the line that has them. If it fails, what it has added is
    /// right, and another call goes on from there.
    pub(crate) fn measure(
        &mut self,
        state: &G::State,
        query: &Query,
        solution: &mut Solution<G::Move>,
    ) -> Result<(), Error> {
        if let Some(score) = solution.score.filter(|&score| score != 0 && solution.plies.is_none())
        {
            let goal = self.goal(score);
            let plies = self.exact_distance(state, goal)?;
            let line = self.timely_line(state, (goal, plies), query)?;
            (solution.plies, solution.is_progress_proved) = (Some(plies as u64), true);
            (solution.best_move, solution.line) = (line.best_move, line.moves);
            solution.line_complete = line.complete;
        }
        for value in solution.moves.iter_mut().filter(|value| value.plies.is_none()) {
            if let Some(score) = value.score.filter(|&score| score != 0) {
                let next = self.knowledge.game.play(state, value.mv);
                let plies = self.exact_distance(next.state(), self.goal(score).after(&next))?;
                value.plies = Some(before(plies) as u64);
            }
        }
        Ok(())
    }

    /// The solution, if the latest estimates point to a win or a loss within `depth` plies, and that
    /// holds. What it proves short of all that the query asks goes into `root`.
    pub(super) fn prove_within(
        &mut self,
        root: &mut Root<G>,
        query: &Query,
        depth: u32,
    ) -> Result<Solution<G::Move>, Error> {
        let is_exact = self.top_score() == 1;
        if !is_exact && self.knowledge.evaluator.is_some() {
            return Err(Error::Depth);
        }
        let depth = depth.min(root.depth) as Distance;
        let goal_for = |estimate: Option<i32>| -> Result<Goal, Error> {
            let estimate = estimate.filter(|it| it.abs() >= POINT).ok_or(Error::Depth)?;
            Ok(Goal { score: 1, is_top: true, mover_wins: estimate > 0, may_probe: false })
        };
        let value_of = |goal: Goal, plies: Distance| {
            let score = if goal.mover_wins { 1 } else { -1 };
            (Outcome::of(score), is_exact.then_some(score), is_exact.then_some(plies as u64))
        };
        let (state, goal) = (&root.subject.state, goal_for(root.subject.estimate)?);
        let distance = self.distance(state, goal, depth)?.ok_or(Error::Depth)?;
        let proved = &mut root.subject.proved;
        *proved = if goal.mover_wins {
            Bounds { lower: 1, ..*proved }
        } else {
            Bounds { upper: -1, ..*proved }
        };
        let line = self.timely_line(state, (goal, distance), query)?;
        let is_best = |mv| Some(mv) == line.best_move;
        root.subject.best = self.knowledge.game.moves(state).position(is_best).map(|at| at as u32);
        if !is_exact && !query.is_content_with_outcome() {
            return Err(Error::Depth);
        }
        let mut moves = Vec::new();
        for option in &root.options {
            let goal = goal_for(option.subject.estimate)?;
            let distance =
                self.distance(&option.subject.state, goal, depth - 1)?.ok_or(Error::Depth)?;
            let goal = Goal { mover_wins: goal.mover_wins == (option.sign > 0), ..goal };
            let (outcome, score, plies) = value_of(goal, before(distance));
            moves.push(MoveValue { mv: option.mv, outcome, score, plies });
        }
        let (outcome, score, plies) = value_of(goal, distance);
        Ok(Solution {
            outcome,
            score,
            plies,
            best_move: line.best_move,
            is_progress_proved: true,
            line: line.moves,
            line_complete: line.complete,
            moves,
            method: Method::Search,
            nodes: self.watch.nodes(),
        })
    }

    fn top_score(&self) -> Score {
        self.knowledge.hints.score_range(self.knowledge.game).top()
    }

    fn goal(&self, score: Score) -> Goal {
        let is_top = score.abs() >= self.top_score();
        Goal { score: score.abs(), is_top, mover_wins: score > 0, may_probe: true }
    }

    fn exact_distance(&mut self, state: &G::State, goal: Goal) -> Result<Distance, Error> {
        let distance = self.distance(state, goal, MOST_PLIES)?.ok_or(Error::Memory)?;
        if distance == NEVER || distance == BETTER { Err(contradiction()) } else { Ok(distance) }
    }

    /// The distance, unless it is beyond `horizon`. Short limits come first, as they cost least.
    fn distance(
        &mut self,
        state: &G::State,
        goal: Goal,
        horizon: Distance,
    ) -> Result<Option<Distance>, Error> {
        let (mut least, mut most, mut stride, mut last_cost) = (0, NEVER, 1, 0);
        while least < most && least <= horizon {
            self.watch.check()?;
            let limit = (least + stride - 1).min((least + most - 1) / 2).min(horizon);
            let nodes_before = self.watch.nodes();
            let bound = self.pass(|worker| worker.within(state, goal, (limit, 0)))?;
            *if bound <= limit { &mut most } else { &mut least } = bound;
            // In a long, narrow game each ply more costs little, and there it takes longer strides.
            let cost = self.watch.nodes() - nodes_before;
            stride = if cost <= last_cost * 3 { stride * 2 } else { 1 }.min(MOST_PLIES);
            last_cost = cost;
        }
        Ok((least >= most && (most <= horizon || horizon == MOST_PLIES)).then_some(most))
    }

    /// The line in which each move keeps the goal and its distance.
    fn timely_line(
        &mut self,
        root: &G::State,
        (mut goal, mut plies): (Goal, Distance),
        query: &Query,
    ) -> Result<Line<G::Move>, Error> {
        let game = self.knowledge.game;
        let candidates = self.candidates();
        line::follow(game, root, query, false, &candidates, &mut |state, legal| {
            self.watch.check()?;
            // The winner's move must leave no more than the rest, and the loser's no less.
            let limit = plies - if goal.mover_wins { 1 } else { 2 };
            for &mv in legal {
                let next = game.play(state, mv);
                let after = goal.after(&next);
                let bound = self.pass(|worker| worker.within(next.state(), after, (limit, 1)))?;
                if (bound <= limit) == goal.mover_wins {
                    (goal, plies) = (after, plies - 1);
                    return Ok(mv);
                }
            }
            Err(self.no_move_among(legal))
        })
    }
}
