//! Move generation and flipping for a different position in each lane of any kernel's vector.

use super::{BRACKETABLE, Kernel, Vector};
use crate::othello::geometry::STEPS;

/// Joins `$find` over the eight directions. It is given the runs of `$discs` that start next to
/// `$from`, and the squares beyond them.
macro_rules! over_runs {
    ($kernel:ident, $from:ident, $discs:ident, |$run:ident, $beyond:ident| $find:expr) => {{
        let mut found = $kernel.splat(0);
        for line in 0..STEPS.len() {
            let (step, discs) = (STEPS[line], $discs & $kernel.splat(BRACKETABLE[line]));
            let up_pairs = discs & (discs << step);
            let down_pairs = up_pairs >> step;
            over_runs!(found, $from, discs, up_pairs, step, <<, $run, $beyond, $find);
            over_runs!(found, $from, discs, down_pairs, step, >>, $run, $beyond, $find);
        }
        found
    }};
    ($found:ident, $from:ident, $discs:ident, $pairs:ident, $step:ident, $shift:tt, $run:ident, $beyond:ident, $find:expr) => {
        let mut $run = $discs & ($from $shift $step);
        if $step == 1 && 1 $shift 1 == 2 {
            // Up a row, a carry runs through the discs.
            $run = $discs & (($discs + $run) ^ $discs);
        } else {
            $run = $run | $discs & ($run $shift $step);
            $run = $run | $pairs & ($run $shift (2 * $step));
            $run = $run | $pairs & ($run $shift (2 * $step));
        }
        let $beyond = $run $shift $step;
        $found = $found | $find;
    };
}

/// In each lane, the squares on which `mover` would flip something if they were empty.
#[inline(always)]
pub(crate) fn moves_in_lanes<K: Kernel>(
    kernel: K,
    mover: K::Vector,
    other: K::Vector,
) -> K::Vector {
    over_runs!(kernel, mover, other, |run, beyond| beyond)
}

/// [`Kernel::play_each`] from what every vector can do.
#[inline(always)]
pub(super) fn play_each<K: Kernel>(
    kernel: K,
    mover: u64,
    other: u64,
    moves: u64,
) -> (K::Vector, K::Vector) {
    /// A window on this has 1 in the lanes after a chosen one.
    const STAIR: [u64; 16] = [0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1];
    let mut rest = kernel.splat(moves);
    for lane in 1..K::Vector::LANES {
        rest = rest & (rest - kernel.load(&STAIR[8 - lane..]));
    }
    let placed = rest & (kernel.splat(0) - rest);
    let (mover, other) = (kernel.splat(mover), kernel.splat(other));
    (placed, over_runs!(kernel, placed, other, |run, beyond| run.only_where(beyond & mover)))
}
