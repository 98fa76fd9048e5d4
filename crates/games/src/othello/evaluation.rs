use std::fmt;

use bestmove_solver_core::{Estimate, Evaluator, Forecast};

use super::geometry::surroundings;
use super::{Othello, Position, Rules};

/// What a corner is worth to [`Evaluation::Corners`], in discs.
const CORNER_SCORE: i32 = 8;

/// A way to guess the final disc difference.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Evaluation {
    /// The disc difference as it stands.
    Discs,
    /// The disc difference, and a score for each corner.
    Corners,
    /// Trained tables for lines and corners, under standard rules on 8x8 and 6x6. Elsewhere it is
    /// a sum of discs, corners and mobility.
    #[default]
    Patterns,
}

impl fmt::Display for Evaluation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Discs => "discs",
            Self::Corners => "corners",
            Self::Patterns => "patterns",
        })
    }
}

/// The mover's discs on `squares`, less the opponent's.
#[inline(always)]
fn balance(position: &Position, squares: u64) -> i32 {
    (position.mover & squares).count_ones() as i32 - (position.other & squares).count_ones() as i32
}

/// For boards with no trained tables. Discs count for more as the board fills, and the rest for less.
#[inline(always)]
fn rules_of_thumb(game: &Othello, position: &Position) -> f32 {
    let geometry = &game.geometry;
    let empty = game.empty_squares(position);
    let mobility = |mover, other| game.placements(mover, other).count_ones() as i32;
    let prospects = CORNER_SCORE * balance(position, geometry.corners)
        - 2 * balance(position, surroundings(geometry.corners & empty))
        + 2 * (mobility(position.mover, position.other) - mobility(position.other, position.mover));
    let open = empty.count_ones() as f32 / geometry.cells as f32;
    let prospects = if game.rules == Rules::Free { open } else { open.sqrt() } * prospects as f32;
    prospects + (1.0 - open).powi(4) * balance(position, u64::MAX) as f32
}

#[inline(always)]
fn patterns(game: &Othello, position: &Position) -> f32 {
    let Some(model) = game.model else { return rules_of_thumb(game, position) };
    model.estimate(game, position)
}

impl Evaluator<Othello> for Evaluation {
    #[inline(always)]
    fn estimate(&self, game: &Othello, position: &Position) -> Estimate {
        let discs = match self {
            Self::Discs => balance(position, u64::MAX) as f32,
            Self::Corners => {
                (balance(position, u64::MAX)
                    + CORNER_SCORE * balance(position, game.geometry.corners))
                    as f32
            }
            Self::Patterns => patterns(game, position),
        };
        // A sure wipe-out must outrank any guess.
        let most = game.geometry.cells as f32 - 1.0;
        Estimate::new(discs.max(-most).min(most))
    }

    #[inline(always)]
    fn ordering_depth(&self, game: &Othello, position: &Position, depth: u32) -> Option<u32> {
        if *self != Self::Patterns || game.model.is_none() {
            return Some(0);
        }
        let to_the_end = depth == game.empties(position);
        let depth = depth as i32;
        Some(if to_the_end { (depth - 13) * 4 / 12 } else { (depth - 4) / 3 }.clamp(0, 6) as u32)
    }

    #[inline(always)]
    fn forecast(&self, game: &Othello, position: &Position, depth: u32) -> Option<Forecast> {
        game.model.filter(|_| *self == Self::Patterns)?;
        let empties = game.empties(position);
        let to_the_end = depth == empties;
        if depth < if to_the_end { 13 } else { 4 } {
            return None;
        }
        let shallow = if to_the_end {
            (depth - 8) / 4 * 2 + depth % 2
        } else {
            depth / 4 * 2 + depth % 2 - 2 * u32::from(depth < 6)
        };
        let error = if to_the_end { 6.0 - 0.2 * shallow as f32 } else { 3.5 };
        Some(Forecast::new(shallow, Estimate::new(error.max(2.5))))
    }
}
