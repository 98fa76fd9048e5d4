//! Sets aside the moves whose answer needs neither a search nor the table.
//!
//! Where a game can end at any time, most moves are blunders that one reply punishes. Finding
//! those here saves a wait for memory each, and shows which positions have just one real move.

use super::entry::Question;
use super::worker::{Halt, Worker};
use crate::model::{Evaluator, Fine, Game, Hints, Next};

/// Looking at replies is paid for by the blunders that it finds, so that it stops in a game that
/// has few. Each reply costs 1, and a blunder earns what a visit to its position would have cost.
#[derive(Debug)]
pub(super) struct Credit {
    left: i32,
    most: i32,
}

impl Credit {
    const REWARD: i32 = 32;
    const MOST: i32 = 1 << 12;

    /// In a slow game a reply costs as much as a visit, so that looking never pays.
    pub(super) fn new(is_game_slow: bool) -> Self {
        Self { left: 0, most: if is_game_slow { 0 } else { Self::MOST } }
    }

    #[inline]
    fn earn(&mut self) {
        self.left = (self.left + Self::REWARD).min(self.most);
    }
}

impl<G: Game, H: Hints<G>, E: Evaluator<G>> Worker<'_, G, H, E> {
    /// The parent's `question`, as far as the move to `next` answers it at a glance.
    #[inline(always)]
    pub(super) fn resolve_threats(
        &mut self,
        next: &Next<G::State>,
        question: Question,
    ) -> Result<Option<Fine>, Halt> {
        let (state, sign) = (next.state(), next.sign());
        if self.game.is_over(state) {
            let value = sign * self.final_value(state)?;
            if value >= question.threshold {
                self.credit.earn();
            }
            return Ok(Some(value));
        }
        let threshold = self.ask_child(next, question, None).threshold;
        let value = match self.bound(state, threshold) {
            None => self.finishing_move(state, threshold)?,
            bound => bound,
        };
        if value.is_none()
            && let Some(key) = self.hints.key(self.game, state)
        {
            // The memory arrives while the other moves are looked at.
            self.shared.tables.proofs.prefetch_key(key);
        }
        Ok(value.map(|value| sign * value))
    }

    /// The value of a move that ends the game and reaches `threshold`, if one is found.
    #[inline(always)]
    fn finishing_move(&mut self, state: &G::State, threshold: Fine) -> Result<Option<Fine>, Halt> {
        let game = self.game;
        if self.credit.left <= 0 {
            return Ok(None);
        }
        for mv in game.moves(state) {
            self.credit.left -= 1;
            self.steps += 1;
            let next = game.play(state, mv);
            if game.is_over(next.state()) {
                let value = next.sign() * self.final_value(next.state())?;
                if value >= threshold {
                    self.credit.earn();
                    return Ok(Some(value));
                }
            }
        }
        Ok(None)
    }
}
