//! Move generation and flipping for a different position in each lane of any kernel's vector.

use super::{BRACKETABLE, Kernel, Vector};
use crate::othello::geometry::STEPS;

/// The runs of `$discs` that start one `$step` from `$from`. They grow by one square twice, and
/// then by two squares twice, over the `$pairs` of discs.
macro_rules! runs {
    ($from:expr, $shift:tt $step:expr, $discs:expr, $pairs:expr) => {{
        let mut run = $discs & ($from $shift $step);
        run = run | $discs & (run $shift $step);
        run = run | $pairs & (run $shift (2 * $step));
        run | $pairs & (run $shift (2 * $step))
    }};
}

/// In each lane, the squares on which `mover` would flip something if they were empty. It may also
/// have some of `other`.
#[inline(always)]
pub(crate) fn moves_in_lanes<K: Kernel>(
    kernel: K,
    mover: K::Vector,
    other: K::Vector,
) -> K::Vector {
    let mut found = kernel.splat(0);
    for line in 0..STEPS.len() {
        let (step, discs) = (STEPS[line], other & kernel.splat(BRACKETABLE[line]));
        let pairs = discs & (discs << step);
        let up = match step {
            // Up a row, a carry runs through the discs.
            1 => discs + (discs & (mover << 1)),
            _ => runs!(mover, << step, discs, pairs) << step,
        };
        found = found | up | runs!(mover, >> step, discs, pairs >> step) >> step;
    }
    found
}

/// In each lane, what `mover` flips on one of `squares`. Square 64 gives nonsense.
#[inline(always)]
pub(crate) fn flips_in_lanes<K: Kernel>(
    kernel: K,
    mover: u64,
    other: u64,
    squares: K::Vector,
) -> K::Vector {
    let (ours, placed) = (kernel.splat(mover), kernel.splat(1) << squares);
    let in_rows = kernel.splat(other) & kernel.splat(BRACKETABLE[0]);
    let carried = in_rows + (placed << 1);
    let right = (in_rows & !carried).only_where(carried & ours);
    let left = runs!(placed, >> 1, in_rows, in_rows & (in_rows >> 1));

    // The compiler spares the checks of shifts that it knows to be short.
    let squares = squares & kernel.splat(63);
    let mirrored = squares ^ kernel.splat(56);
    let down = flips_up(kernel, mover.swap_bytes(), other.swap_bytes(), mirrored).upside_down();
    right | left.only_where(left >> 1 & ours) | flips_up(kernel, mover, other, squares) | down
}

/// The flips in the three directions that lead to later rows.
#[inline(always)]
fn flips_up<K: Kernel>(kernel: K, mover: u64, other: u64, squares: K::Vector) -> K::Vector {
    // Shifted, these rays wrap round the side, but no run gets past the last file.
    const RAYS: [u64; 3] = [0x0101_0101_0101_0100, 0x8040_2010_0804_0200, 0x0002_0408_1020_4080];
    let mut flips = kernel.splat(0);
    for line in 0..RAYS.len() {
        let ray = kernel.splat(RAYS[line]) << squares;
        let stops = ray & !(kernel.splat(other) & kernel.splat(BRACKETABLE[line + 1]));
        // Subtracting one turns over the bits up to the nearest stop.
        let reach = ray & (stops ^ (stops - kernel.splat(1)));
        let run = reach & !kernel.splat(mover);
        flips = flips | run.only_where(run ^ reach);
    }
    flips
}
