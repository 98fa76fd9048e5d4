//! Which shallow search foretells a deep one, and how well: the parameters of ProbCut.

use bestmove_solver_core::hints::{Estimate, Forecast};

/// For the network, in discs, as `cargo xtask accuracy --forecasts` prints them: a row for every
/// eight empties from 16, and a column for each depth from 1. The last of each serves beyond it.
const ERRORS: [[f32; 10]; 5] = [
    [3.9, 4.2, 4.8, 3.3, 3.6, 3.1, 3.6, 3.7, 3.9, 3.7],
    [3.0, 3.0, 3.4, 2.3, 2.7, 2.4, 2.7, 2.8, 3.1, 3.1],
    [2.7, 2.8, 3.1, 1.8, 2.2, 1.8, 2.2, 2.0, 2.2, 2.3],
    [2.7, 2.7, 3.1, 1.7, 2.1, 1.7, 1.9, 1.9, 2.2, 2.1],
    [2.5, 2.2, 2.4, 1.5, 1.5, 1.4, 1.8, 1.6, 1.8, 1.7],
];
/// Wider margins than those measured give a better estimate in the same time.
const WIDENING: f32 = 1.25;
/// Up to this depth the forecast is the estimate itself.
const UNSEARCHED_DEPTH: u32 = 3;
/// With fewer empties, a proof costs no more than a search that skips lines.
const FEWEST_EMPTIES: u32 = 12;

/// Before a proof, narrower margins than the true error pay. They were tuned by solving times.
const NARROWED_ERROR: f32 = 5.7;
/// The error against the final score falls with each ply searched, down to this.
const LEAST_ERROR: f32 = 2.5;

/// For a search of `depth` plies with the network.
#[inline(always)]
pub(super) fn by_network(empties: u32, depth: u32) -> Option<Forecast> {
    if depth == empties {
        let shallow = (2 * empties.checked_sub(FEWEST_EMPTIES)? + 12) / 5;
        return Some(forecast(shallow, (NARROWED_ERROR - 0.4 * shallow as f32).max(LEAST_ERROR)));
    }
    let error = drift(empties, depth)?;
    Some(forecast(if depth <= UNSEARCHED_DEPTH { 0 } else { depth / 2 }, WIDENING * error))
}

/// How far the network's estimate at `depth` plies typically lies from the final score, in discs.
/// It is no less than the deepest searches are seen to drift at this stage.
pub(super) fn network_error(empties: u32, depth: u32) -> f32 {
    drift(empties, u32::MAX).unwrap_or(0.0).max(7.0 - 0.3 * depth as f32).max(LEAST_ERROR)
}

/// The same for the patterns.
#[inline(always)]
pub(super) fn patterns_error(depth: u32) -> f32 {
    (6.8 - 0.2 * depth as f32).max(LEAST_ERROR)
}

/// How far the network's estimate at `depth` plies typically lies from a shallower one, in discs.
#[inline(always)]
fn drift(empties: u32, depth: u32) -> Option<f32> {
    let row = &ERRORS[(empties.saturating_sub(12) as usize / 8).min(ERRORS.len() - 1)];
    Some(row[(depth.checked_sub(1)? as usize).min(row.len() - 1)])
}

/// For the patterns: a search of less than half the depth, and of the same parity, since their
/// estimates swing with that. The errors were tuned by solving times on seeded self-play positions.
#[inline(always)]
pub(super) fn by_patterns(empties: u32, depth: u32, leaf_empties: u32) -> Option<Forecast> {
    let to_the_end = depth == empties;
    if depth < if to_the_end { leaf_empties + 1 } else { 3 } {
        return None;
    }
    let shallow = (depth - 2 - u32::from(to_the_end)) / 4 * 2 + depth % 2;
    let error = if to_the_end { patterns_error(shallow) } else { 3.5 };
    Some(forecast(shallow, error))
}

#[inline(always)]
fn forecast(depth: u32, error: f32) -> Forecast {
    Forecast::new(depth, Estimate::new(error))
}
