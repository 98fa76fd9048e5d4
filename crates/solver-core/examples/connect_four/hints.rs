//! What the solver is told about Connect Four.

use bestmove_solver_core::hints::{Candidate, Hints};
use bestmove_solver_core::{Bounds, Game, Score};

use crate::board::{Cells, each, has_several};
use crate::follow_up::follow_up;
use crate::ordering::Ordering;
use crate::rules::{ConnectFour, Position};

/// Nothing but a compact key, and the game's own order of moves: centre first.
pub(crate) struct Plain;

impl Hints<ConnectFour> for Plain {
    type Key = u64;
    type Context = ();

    fn key(&self, _: &ConnectFour, position: &Position) -> Option<u64> {
        Some(position.number())
    }

    fn learns_ordering(&self, _: &ConnectFour) -> bool {
        false
    }
}

/// Dead discs, mirror images, threats and zugzwang.
pub(crate) struct Informed(Ordering);

impl Informed {
    pub(crate) fn new(game: &ConnectFour) -> Self {
        Self(Ordering::new(game))
    }
}

/// With more discs than this, a position hardly ever meets its mirror image in one search.
const FOLDED_DISCS: u32 = 12;

impl Hints<ConnectFour> for Informed {
    type Key = [u64; 2];
    type Context = ();

    /// A disc that can be part of no four only fills its cell, so the key forgets whose it is.
    #[inline]
    fn key(&self, game: &ConnectFour, position: &Position) -> Option<[u64; 2]> {
        let (board, filled) = (&game.board, position.filled());
        let live = |discs| board.live(discs, board.all ^ filled);
        let key = [filled + live(position.mover), live(position.other)];
        let image = || key.map(|word| board.mirror(word));
        Some(if position.discs > FOLDED_DISCS { key } else { key.min(image()) })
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
        let playable = game.board.playable(position.filled());
        if position.threats & playable != 0 {
            return exactly(win_in(1));
        }
        let safe = safe_moves(playable, position.dangers);
        if safe == 0 {
            return exactly(-win_in(2));
        }
        let bounds = Bounds::new(-win_in(4), win_in(3));
        if target <= bounds.lower || target > bounds.upper {
            return bounds;
        }
        if !has_several(safe) {
            return -self.bounds(game, game.play(position, safe).state(), 1 - target);
        }
        if target > win_in(5) {
            let wins = each(safe).any(|cell| leaves_no_defence(game, position, cell));
            return if wins { exactly(win_in(3)) } else { Bounds { upper: win_in(5), ..bounds } };
        }
        if target < 0 && position.dangers == 0 {
            return bounds;
        }
        let can_win = || game.board.has_four(game.board.all ^ position.other);
        let upper = follow_up(game, position).or_else(|| (target > 0 && !can_win()).then_some(0));
        Bounds { upper: upper.unwrap_or(bounds.upper), ..bounds }
    }

    #[inline]
    fn priority(&self, game: &ConnectFour, candidate: &Candidate<'_, ConnectFour>) -> i32 {
        self.0.merit(&game.board, candidate.state, candidate.next.state())
    }

    /// The priorities seldom tie, and then the game's order puts the centre first.
    fn learns_ordering(&self, _: &ConnectFour) -> bool {
        false
    }
}

/// The moves after which none of the `dangers` can be played.
#[inline]
fn safe_moves(playable: Cells, dangers: Cells) -> Cells {
    let blocks = dangers & playable;
    let candidates = if blocks == 0 { playable } else { blocks };
    if has_several(blocks) { 0 } else { candidates & !(dangers >> 1) }
}

/// Whether the safe move to `cell` wins on the mover's next turn. That turn must exist.
#[inline]
fn leaves_no_defence(game: &ConnectFour, position: &Position, cell: Cells) -> bool {
    let next = game.play(position, cell).into_state();
    safe_moves(game.board.playable(next.filled()), next.dangers) == 0
}
