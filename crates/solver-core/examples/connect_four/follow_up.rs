//! Zugzwang: what the mover can get if the other player answers each move in the same column, and
//! so takes every second cell. Claimeven, aftereven and baseinverse are Victor Allis's names.

use bestmove_solver_core::Score;

use crate::board::{Cells, each, has_several};
use crate::rules::{ConnectFour, Position};

/// A score that the mover cannot beat, if following up shows one. No threat may be playable.
#[inline]
pub(crate) fn follow_up(game: &ConnectFour, position: &Position) -> Option<Score> {
    let board = &game.board;
    if (board.size() - position.discs).is_multiple_of(2) {
        return claim(game, position, board.even_rows);
    }
    // One cell too many is left, unless a threat on an odd row cuts its column short.
    each(position.dangers & !board.even_rows).find_map(|threat| {
        let column = board.column(threat.trailing_zeros() / (board.height + 1));
        claim(game, position, board.even_rows ^ column)
    })
}

/// The other player takes each of the `rows` cells as soon as it can be played (claimeven).
///
/// Those that can be played already are loose. They come in pairs, each the answer to the other.
#[inline]
fn claim(game: &ConnectFour, position: &Position, rows: Cells) -> Option<Score> {
    let (board, filled) = (&game.board, position.filled());
    let loose = rows & board.playable(filled);
    let answers = rows & !filled & !loose;
    // The game ends at the first answer that wins, so no cell above it is ever played.
    let wins = answers & position.dangers;
    let ends = wins | board.bottom << board.height;
    let reachable = (ends - board.bottom) & !ends;
    let is_lost = board.has_four(position.other | answers);
    let mut pairs = Pairs { loose, made: [Cells::MAX; 4] };
    for (starts, fours) in
        board.fours_in(reachable & !answers & !position.other).into_iter().zip(&game.fours)
    {
        for start in each(starts) {
            let four = fours[start.trailing_zeros() as usize];
            // The answers beneath a four come before it, and may make one first (aftereven).
            let is_late = is_lost && board.has_four(position.other | answers & four.beneath);
            if !is_late && !pairs.split(four.cells) {
                return None;
            }
        }
    }
    let last_disc = reachable.count_ones() + u32::from(wins != 0);
    Some(if is_lost { -game.win_with(last_disc) } else { 0 })
}

/// The loose cells that were paired so far, and those that are still free.
struct Pairs {
    loose: Cells,
    made: [Cells; 4],
}

impl Pairs {
    /// Whether `cells` can hold a pair, of which the mover gets only one (baseinverse).
    #[inline]
    fn split(&mut self, cells: Cells) -> bool {
        let free = cells & self.loose;
        if self.made.iter().any(|&pair| pair & !cells == 0) {
            return true;
        } else if !has_several(free) {
            return false;
        }
        let pair = each(free).take(2).sum();
        self.loose ^= pair;
        self.made.rotate_right(1);
        self.made[0] = pair;
        true
    }
}
