use std::fmt;

use bestmove_solver_core::hints::{Estimate, Evaluator, Forecast};

use super::geometry::surroundings;
use super::{Othello, Position, Rules, forecast, leaf};

/// What a corner is worth to [`Evaluation::Corners`], in discs.
const CORNER_SCORE: i32 = 8;

/// Moves are ranked by a search of one ply for every three beyond these depths.
const ENDGAME_UNSEARCHED: u32 = 14;
const MIDGAME_UNSEARCHED: u32 = 9;
const DEEPEST_ORDERING: u32 = 6;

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
    Patterns,
    /// A trained network under standard rules on 8x8. Elsewhere it is [`Patterns`](Self::Patterns).
    #[default]
    Best,
}

impl fmt::Display for Evaluation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Discs => "discs",
            Self::Corners => "corners",
            Self::Patterns => "patterns",
            Self::Best => "best",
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
            Self::Best if let Some(network) = game.network => {
                network.recall(game.cpu, position.mover, position.other)
            }
            Self::Patterns | Self::Best => patterns(game, position),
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

    #[inline(always)]
    fn forecast(&self, game: &Othello, position: &Position, depth: u32) -> Option<Forecast> {
        let empties = game.empties(position);
        match self {
            Self::Best if game.network.is_some() => forecast::by_network(empties, depth),
            _ if self.is_trained(game) => {
                forecast::by_patterns(empties, depth, leaf::reach(game.rules))
            }
            _ => None,
        }
    }
}

impl Evaluation {
    #[inline(always)]
    fn is_trained(self, game: &Othello) -> bool {
        matches!(self, Self::Patterns | Self::Best) && game.model.is_some()
    }
}
