//! Which move to try first: one that makes threats, and joins or blocks promising lines.

use super::super::View;
use super::Lines;
use crate::rules::machine::Bits;

/// For making a threat, and more if it can be played now or after one more piece.
const THREAT: i32 = 10;
const PLAYABLE_THREAT: i32 = 20;
const NEAR_THREAT: i32 = 8;
/// For playing beneath one's own threat, which lets the other player block it.
const WASTED_THREAT: i32 = -40;
const EVEN_ROW: i32 = 6;
/// For each line that the piece joins, and each that it blocks, by the pieces already there.
const JOINED: [i32; 3] = [2, 6, 6];
const BLOCKED: [i32; 3] = [1, 4, 9];

/// None, one, or two for any more.
#[inline(always)]
fn count<B: Bits>(cells: B) -> u8 {
    u8::from(cells.any()) + u8::from(cells.has_several())
}

impl<B: Bits, const N: usize> Lines<B, N> {
    #[inline(always)]
    pub(super) fn merit(&self, before: View<B>, after: View<B>) -> i32 {
        let (cell, gravity, mut merit) = (before.empty ^ after.empty, &self.gravity, 0);
        let mut made = B::NONE;
        for &line in &self.through[usize::from(cell.lowest())] {
            let (own, other) = (count(line & before.own), count(line & before.other));
            merit += i32::from(other == 0) * JOINED[usize::from(own)];
            merit += i32::from(own == 0) * BLOCKED[usize::from(other)];
            let rest = line & !after.other;
            made = made | if rest.has_several() { B::NONE } else { rest & after.empty };
        }
        if !gravity.pulls() {
            return merit;
        }
        let threats = self.threats(before.own, before.empty);
        if made.any() {
            // A threat just above one of the other player's never comes into play.
            made = made & !threats & !gravity.above(self.threats(after.own, after.empty));
        }
        let playable = gravity.playable(after.empty);
        let features = [
            (THREAT, made),
            (PLAYABLE_THREAT, made & playable),
            (NEAR_THREAT, made & gravity.above(playable)),
            (WASTED_THREAT, threats & gravity.above(cell)),
            (EVEN_ROW, cell & gravity.even_rows),
        ];
        merit + features.map(|(each, cells)| each * i32::from(count(cells))).iter().sum::<i32>()
    }
}
