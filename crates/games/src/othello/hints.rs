use bestmove_solver_core::hints::{Candidate, Estimate, Hints, Leaf};
use bestmove_solver_core::{Bounds, Error, Next, Score};

use super::kernel::{Cpu, with_kernel};
use super::leaf;
use super::network::planner::{self, Prospect};
use super::{Othello, Position, Rules, ordering};

/// With more discs than this, a position hardly ever meets its mirror image in one search.
const FOLDED_DISCS: u32 = 10;

/// What makes Othello fast: a key, stability bounds, move ordering and a leaf solver.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct OthelloHints;

/// One thread's memory.
#[derive(Debug, Default)]
pub struct Scratch {
    leaf: leaf::Scratch,
    prospects: Vec<Prospect>,
}

impl Hints<Othello> for OthelloHints {
    type Key = u128;
    type Context = Scratch;

    #[inline(always)]
    fn key(&self, game: &Othello, position: &Position) -> Option<u128> {
        let Position { mut mover, mut other, .. } = *position;
        if game.empties(position) < leaf::reach(game.rules) {
            return None;
        }
        if game.rules == Rules::Free || (mover | other).count_ones() <= FOLDED_DISCS {
            (mover, other) = game.geometry.canonical(mover, other);
        }
        Some(u128::from(mover) << 64 | u128::from(other))
    }

    fn thorough_key(&self, game: &Othello, position: &Position) -> Option<u128> {
        let (mover, other) = game.geometry.canonical(position.mover, position.other);
        Some(u128::from(mover) << 64 | u128::from(other))
    }

    fn score_range(&self, game: &Othello) -> Bounds {
        Bounds::new(-game.geometry.cells, game.geometry.cells)
    }

    fn score_step(&self, game: &Othello) -> Score {
        2 - game.geometry.cells % 2
    }

    #[inline(always)]
    fn bounds(&self, game: &Othello, position: &Position, target: Score) -> Bounds {
        let geometry = &game.geometry;
        let empties = game.empty_squares(position);
        let ceiling = with_kernel!(game.cpu, |kernel| geometry.ceiling_below(
            kernel,
            target,
            position.other,
            empties
        ));
        Bounds::new(-geometry.cells, ceiling.unwrap_or(geometry.cells))
    }

    #[inline(always)]
    fn plies_left(&self, game: &Othello, position: &Position) -> Option<u32> {
        Some(game.empties(position))
    }

    #[inline(always)]
    fn priority(&self, game: &Othello, candidate: &Candidate<'_, Othello>) -> i32 {
        ordering::priority(
            game,
            candidate.next.state(),
            candidate.lead.map_or(0.0, Estimate::points),
        )
    }

    #[inline(always)]
    fn ranks_together(&self, game: &Othello) -> bool {
        game.network.is_some()
    }

    #[inline(always)]
    fn priorities<'a>(
        &self,
        game: &Othello,
        (position, target): (&Position, Score),
        after: impl Iterator<Item = &'a Next<Position>>,
        scratch: &mut Scratch,
        priorities: &mut Vec<i32>,
    ) -> u64 {
        let after = after.map(|next| next.state().bitboards());
        planner::rank(
            game,
            (position.bitboards(), target),
            after,
            (&mut scratch.prospects, priorities),
        )
    }

    #[inline(always)]
    fn solve_leaf(
        &self,
        game: &Othello,
        position: &Position,
        scratch: &mut Scratch,
        question: &mut Leaf<'_>,
    ) -> Result<Option<Score>, Error> {
        let target = question.target();
        let extra = game.empties(position).saturating_sub(leaf::reach(game.rules));
        if extra > 0 && !planner::is_lopsided(game, (position.bitboards(), target), extra) {
            return Ok(None);
        }
        let (score, nodes) = leaf::solve(game, position, target, &mut scratch.leaf);
        question.count_nodes(nodes);
        Ok(Some(score))
    }

    #[inline(always)]
    fn accelerate<R>(&self, game: &Othello, work: impl FnOnce() -> R) -> R {
        game.cpu.run(work)
    }
}
