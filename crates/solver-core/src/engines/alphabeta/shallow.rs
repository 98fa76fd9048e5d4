//! Plain alpha-beta over a few plies, with no transposition table. It ranks moves, and ends searches that guess.

use super::entry::INFINITE;
use super::sorting::sort_descending;
use super::worker::{Halt, Worker};
use crate::model::{Evaluator, Fine, Game, Hints, Next};

/// Nearer the horizon than this, sorting the moves costs more than it saves.
const SORTED_DEPTH: u32 = 2;

impl<G: Game, H: Hints<G>, E: Evaluator<G>> Worker<'_, G, H, E> {
    /// The estimated value if it lies between `alpha` and `beta`, and otherwise a bound on it.
    #[inline(always)]
    pub(super) fn look_ahead(
        &mut self,
        state: &G::State,
        depth: u32,
        alpha: Fine,
        beta: Fine,
    ) -> Result<Fine, Halt> {
        if depth == 0 { self.evaluate(state) } else { self.look_further(state, depth, alpha, beta) }
    }

    #[inline(always)]
    fn evaluate(&mut self, state: &G::State) -> Result<Fine, Halt> {
        self.nodes += 1;
        if self.game.is_over(state) {
            return self.final_value(state);
        }

        let Some(evaluator) = self.evaluator else { return Ok(0) };
        Ok(evaluator.estimate(self.game, state).0)
    }

    fn look_further(
        &mut self,
        state: &G::State,
        depth: u32,
        alpha: Fine,
        beta: Fine,
    ) -> Result<Fine, Halt> {
        let (game, hints) = (self.game, self.hints);
        hints.accelerate(
            game,
            #[inline(always)]
            || {
                self.nodes += 1;
                if (alpha, beta) != (-INFINITE, INFINITE)
                    && let Some(margin) = self.futility_margin(state, depth)
                {
                    match self.evaluate(state)? {
                        value if value - margin >= beta => return Ok(value - margin),
                        value if value + margin <= alpha => return Ok(value + margin),
                        _ => {}
                    }
                }
                let left = hints.plies_left(game, state);
                let mut best = -INFINITE;
                if depth < SORTED_DEPTH {
                    for mv in game.moves(state) {
                        let next = game.play(state, mv);
                        best = best.max(self.look_after(
                            &next,
                            (depth, left),
                            alpha.max(best),
                            beta,
                        )?);
                        if best >= beta {
                            break;
                        }
                    }
                } else {
                    self.poll()?;
                    self.with_children(
                        state,
                        None,
                        #[inline(always)]
                        |worker, children, _| {
                            for child in children.iter_mut() {
                                let next = child.next.state();
                                child.priority = child.next.sign() * worker.evaluate(next)?;
                                if let Some(margin) = worker.futility_margin(next, depth - 1)
                                    && child.priority - margin >= beta
                                {
                                    best = child.priority - margin;
                                    return Ok(());
                                }
                            }
                            sort_descending(children, |child| child.priority);
                            for child in children {
                                best = best.max(worker.look_after(
                                    &child.next,
                                    (depth, left),
                                    alpha.max(best),
                                    beta,
                                )?);
                                if best >= beta {
                                    break;
                                }
                            }
                            Ok(())
                        },
                    )?;
                }
                if best == -INFINITE { self.final_value(state) } else { Ok(best) }
            },
        )
    }

    /// The value of the move to `next`. The depth and the window are the parent's.
    #[inline(always)]
    fn look_after(
        &mut self,
        next: &Next<G::State>,
        (depth, left): (u32, Option<u32>),
        alpha: Fine,
        beta: Fine,
    ) -> Result<Fine, Halt> {
        let depth = depth - u32::from(self.costs_a_ply(next.state(), left));
        let (alpha, beta) = if next.sign() > 0 { (alpha, beta) } else { (-beta, -alpha) };
        Ok(next.sign() * self.look_ahead(next.state(), depth, alpha, beta)?)
    }
}
