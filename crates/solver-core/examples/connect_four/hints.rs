//! What the solver is told about Connect Four.

use bestmove_solver_core::{Bounds, Candidate, Game, Hints, Score};

use crate::rules::{ConnectFour, Position};
use crate::threats::{follow_up, threats};

/// Nothing but a compact key.
pub(crate) struct Plain;

impl Hints<ConnectFour> for Plain {
    type Key = u64;
    type Context = ();

    fn key(&self, _: &ConnectFour, position: &Position) -> Option<u64> {
        Some(position.number())
    }
}

/// Mirror images, threats and zugzwang.
pub(crate) struct Informed;

/// With more discs than this, a position hardly ever meets its mirror image in one search.
const FOLDED_DISCS: u32 = 12;

impl Hints<ConnectFour> for Informed {
    type Key = u64;
    type Context = ();

    #[inline]
    fn key(&self, game: &ConnectFour, position: &Position) -> Option<u64> {
        let number = position.number();
        Some(if position.discs > FOLDED_DISCS { number } else { number.min(mirror(game, number)) })
    }

    fn score_range(&self, game: &ConnectFour) -> Bounds {
        let soonest = game.win_with(7);
        Bounds::new(-soonest, soonest)
    }

    /// A win at once, a loss that cannot be put off, or else how soon either could come.
    #[inline]
    fn bounds(&self, game: &ConnectFour, position: &Position, target: Score) -> Bounds {
        let exactly = |score| Bounds::new(score, score);
        let win_in = |plies| game.win_with(position.discs + plies);
        if game.is_over(position) {
            return exactly(game.final_score(position));
        }
        let (board, filled) = (&game.board, position.filled());
        let playable = board.playable(filled);
        if threats(board, position.mover, filled) & playable != 0 {
            return exactly(win_in(1));
        }
        let dangers = threats(board, position.other, filled);
        let blocks = dangers & playable;
        let candidates = if blocks == 0 { playable } else { blocks };
        let safe = candidates & !(dangers >> 1);
        if blocks & blocks.wrapping_sub(1) != 0 || safe == 0 {
            return exactly(-win_in(2));
        }
        let bounds = Bounds::new(-win_in(4), win_in(3));
        if target < 0 || target > bounds.upper {
            return bounds;
        }
        Bounds { upper: follow_up(board, position, dangers).unwrap_or(bounds.upper), ..bounds }
    }

    /// The move that leaves the most threats goes first.
    #[inline]
    fn priority(&self, game: &ConnectFour, candidate: &Candidate<'_, ConnectFour>) -> i32 {
        let next = candidate.next.state();
        threats(&game.board, next.other, next.filled()).count_ones() as i32
    }
}

fn mirror(game: &ConnectFour, number: u64) -> u64 {
    let bits = game.board.height + 1;
    let column = |index: u32| number >> (index * bits) & ((1 << bits) - 1);
    (0..game.board.width).fold(0, |image, index| image << bits | column(index))
}
