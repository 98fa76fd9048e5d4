use std::fmt;

use bestmove_solver_core::{Estimate, Evaluator, Forecast};

use super::geometry::surroundings;
use super::{Othello, Position, Rules, leaf};

/// What a corner is worth to [`Evaluation::Corners`], in discs.
const CORNER_SCORE: i32 = 8;

/// Moves are ranked by a search of one ply for every three beyond these depths.
const ENDGAME_UNSEARCHED: u32 = 14;
const MIDGAME_UNSEARCHED: u32 = 7;
const DEEPEST_ORDERING: u32 = 6;

/// The error allowed for a forecast, in discs, tuned by solving times on seeded self-play
/// positions. For the final score it falls with each ply searched.
const MIDGAME_ERROR: f32 = 3.5;
const ENDGAME_ERROR: f32 = 6.8;
const ERROR_PER_PLY: f32 = 0.2;
const LEAST_ERROR: f32 = 2.5;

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
        Estimate::new(if discs.abs() < most { discs } else { most.copysign(discs) })
    }

    #[inline(always)]
    fn ordering_depth(&self, game: &Othello, position: &Position, depth: u32) -> Option<u32> {
        let unranked =
            if depth == game.empties(position) { ENDGAME_UNSEARCHED } else { MIDGAME_UNSEARCHED };
        let plies = (depth.saturating_sub(unranked) / 3).min(DEEPEST_ORDERING);
        Some(if self.is_trained(game) { plies } else { 0 })
    }

    /// A search of less than half the depth, and of the same parity, since estimates swing with that.
    #[inline(always)]
    fn forecast(&self, game: &Othello, position: &Position, depth: u32) -> Option<Forecast> {
        let to_the_end = depth == game.empties(position);
        let least_depth = if to_the_end { leaf::reach(game.rules) + 1 } else { 3 };
        if !self.is_trained(game) || depth < least_depth {
            return None;
        }
        let shallow = (depth - 2 - u32::from(to_the_end)) / 4 * 2 + depth % 2;
        let error =
            if to_the_end { ENDGAME_ERROR - ERROR_PER_PLY * shallow as f32 } else { MIDGAME_ERROR };
        Some(Forecast::new(shallow, Estimate::new(error.max(LEAST_ERROR))))
    }
}

impl Evaluation {
    #[inline(always)]
    fn is_trained(self, game: &Othello) -> bool {
        self == Self::Patterns && game.model.is_some()
    }
}
