//! Zugzwang: what the mover can get if the other player answers each move in the same column, and
//! so takes every second cell. Claimeven, aftereven and baseinverse are Victor Allis's names (1988).
//!
//! The answers can always be played, so no line through one of them is the mover's. A column whose
//! next cell would be an answer is *loose*. Loose columns come in pairs, each the answer to the other.

use bestmove_solver_core::Score;

use super::super::View;
use super::Lines;
use crate::rules::machine::Bits;

impl<B: Bits, const N: usize> Lines<B, N> {
    /// A score that the mover cannot beat. No threat may be playable. Unless the mover `needs_win`,
    /// only a loss is looked for.
    #[inline(always)]
    pub(super) fn follow_up(&self, view: View<B>, dangers: B, needs_win: bool) -> Option<Score> {
        let gravity = &self.gravity;
        if !gravity.pulls() || (gravity.above(view.empty) & !view.empty).any() {
            return None;
        }
        if view.empty.count().is_multiple_of(2) {
            return self.claim(view, dangers, gravity.even_rows, needs_win);
        }
        // One cell too many is left, unless a threat on an odd row cuts its column short.
        (dangers & !gravity.even_rows).cells().map(B::bit).find_map(|threat| {
            let column = gravity.upwards(threat) | gravity.downwards(threat);
            self.claim(view, dangers, gravity.even_rows ^ column, needs_win)
        })
    }

    /// The other player takes each of the `rows` cells as soon as it can be played (claimeven).
    #[inline]
    fn claim(&self, view: View<B>, dangers: B, rows: B, needs_win: bool) -> Option<Score> {
        let loose = rows & self.gravity.playable(view.empty);
        let answers = rows & view.empty & !loose;
        let is_lost = self.has_line(view.other | answers);
        if !is_lost && !needs_win {
            return None;
        }
        // The game ends at the first answer that wins, so no cell above it is ever played.
        let open = view.own | view.empty & !answers & !self.gravity.upwards(answers & dangers);
        let mut pairs = Pairs { loose, made: [!B::NONE; 4] };
        for shape in &self.shapes {
            for line in shape.within(open).cells().map(|anchor| shape.at(anchor)) {
                // The answers beneath a line come before it, and may make one first (aftereven).
                let earlier = || answers & self.gravity.downwards(line);
                if !((is_lost && self.has_line(view.other | earlier())) || pairs.split(line)) {
                    return None;
                }
            }
        }
        Some(-Score::from(is_lost))
    }
}

/// The loose cells that are still free, and the latest pairs that were made of them.
struct Pairs<B> {
    loose: B,
    made: [B; 4],
}

impl<B: Bits> Pairs<B> {
    /// Whether a `line` can hold a pair, of which the mover gets only one (baseinverse).
    #[inline]
    fn split(&mut self, line: B) -> bool {
        let free = line & self.loose;
        if self.made.iter().any(|&pair| !(pair & !line).any()) {
            return true;
        } else if !free.has_several() {
            return false;
        }
        let pair = free ^ free.without_lowest().without_lowest();
        self.loose = self.loose ^ pair;
        self.made.rotate_right(1);
        self.made[0] = pair;
        true
    }
}
