//! What can be seen in a position without a search.

use bestmove_solver_core::Score;

use crate::board::{Board, Cells};
use crate::rules::Position;

/// The empty cells that would complete a four for the owner of `discs`.
#[inline]
pub(crate) fn threats(board: &Board, discs: Cells, filled: Cells) -> Cells {
    let mut cells = discs << 1 & discs << 2 & discs << 3;
    for step in board.sideways() {
        let (before, after) = (discs << step, discs >> step);
        let (two_before, two_after) = (before & before << step, after & after >> step);
        cells |=
            two_before & (two_before << step | after) | two_after & (two_after >> step | before);
    }
    cells & board.all & !filled
}

/// The most that the mover can score if the other player answers each move in the same column,
/// and so gets every second cell (Allis's claimeven). `dangers` are that player's threats.
///
/// It takes an even number of empty cells. A column with an odd number has a loose cell at the
/// bottom. Those come in pairs too, each the answer to another, and all count for the mover.
#[inline]
pub(crate) fn follow_up(board: &Board, position: &Position, dangers: Cells) -> Option<Score> {
    if (board.size() - position.discs) % 2 == 1 {
        return None;
    }
    let filled = position.filled();
    let top_and_every_second = board.bottom * (0xAAAA >> (16 - board.height));
    let answers = top_and_every_second & !filled & !board.playable(filled);
    // The game ends at the first answer that wins, so no cell above it is ever played.
    let ends = answers & dangers | board.bottom << board.height;
    let reachable = (ends - board.bottom) & !ends;
    if board.has_four(reachable & !answers & !position.other) {
        return None;
    }
    Some(-Score::from(board.has_four(position.other | answers)))
}
