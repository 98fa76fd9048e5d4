//! What the search knows of morris beyond its rules.

use bestmove_solver_core::hints::{Candidate, Estimate, Evaluator, Hints};
use bestmove_solver_core::query::Strategy;
use bestmove_solver_core::{Bounds, Solver};

use super::points::Points;
use super::position::Action;
use super::{Morris, Position, Side};

/// With fewer pieces than this in the hands, folding symmetry costs more than it saves.
const LEAST_IN_HAND_TO_FOLD: usize = 4;

// What makes a move worth trying early, tuned by the nodes that placing positions take to prove.
const CAPTURE: i32 = 40;
/// For leaving none, one or more lines that lack one piece.
const THREATS: [i32; 3] = [0, 5, 40];
const THREAT_LEFT_OPEN: i32 = -90;
/// For each neighbour of the point, and again if it holds no piece of the mover's.
const NEIGHBOUR: i32 = 2;

impl Morris {
    /// A solver that gives values and distances. Where lines capture, it reads the game's
    /// [`database`](Self::database), and solves small subspaces that this lacks on the spot.
    pub fn solver(self) -> Solver<Self, MorrisHints, MorrisEvaluator> {
        let database = self.captures.then(|| self.database());
        let solver = Solver::new(self).trusted_hints(MorrisHints).evaluator(MorrisEvaluator);
        match database {
            Some(database) => solver.database(database),
            None => solver.strategy(Strategy::Retrograde),
        }
    }

    /// The empty points on which one more of these pieces would fill a line.
    #[inline]
    fn gaps(&self, pieces: Points, empty: Points) -> Points {
        let gap = |line: &Points| {
            let lacking = line.minus(pieces).bits();
            if lacking & lacking.wrapping_sub(1) == 0 { lacking } else { 0 }
        };
        Points::from_bits(self.lines.iter().fold(0, |gaps, line| gaps | gap(line))).among(empty)
    }

    /// The slides that these pieces have.
    #[inline]
    fn mobility(&self, pieces: Points, empty: Points) -> usize {
        pieces.iter().map(|point| self.neighbours[usize::from(point)].among(empty).len()).sum()
    }
}

/// A key that folds the board's symmetries, and an order for the moves.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct MorrisHints;

/// Each set of a byte's points, read in base 3.
static TERNARY: [u16; 256] = {
    let mut ternary = [0; 256];
    let mut byte = 1;
    while byte < ternary.len() {
        ternary[byte] = 3 * ternary[byte / 2] + byte as u16 % 2;
        byte += 1;
    }
    ternary
};

#[inline]
fn ternary(points: Points) -> u64 {
    let digits = points.bits().to_be_bytes().map(|byte| u64::from(TERNARY[usize::from(byte)]));
    digits.into_iter().fold(0, |number, digits| number * 3u64.pow(8) + digits)
}

/// 32 points in base 3 take 51 bits, which leaves room for the hands.
#[inline]
fn key(game: &Morris, position: &Position, always_folds: bool) -> u64 {
    let (mut mover, mut other) = position.mover_and_other();
    let hands = [position.turn, position.turn.opponent()].map(|side| position.in_hand(side));
    if always_folds || hands[0] + hands[1] >= LEAST_IN_HAND_TO_FOLD {
        (mover, other) = game.index().fold(mover, other);
    }
    let board = ternary(mover) + 2 * ternary(other);
    // Only White's first move can be barred.
    let is_first_move = board == 0 && position.turn == Side::White;
    board << 11 | (hands[0] << 6 | hands[1] << 1 | usize::from(is_first_move)) as u64
}

impl Hints<Morris> for MorrisHints {
    type Key = u64;
    type Context = ();

    #[inline]
    fn key(&self, game: &Morris, position: &Position) -> Option<u64> {
        // Retrograde analysis keeps one image of each position, so it needs all of them folded.
        Some(key(game, position, !game.captures))
    }

    fn thorough_key(&self, game: &Morris, position: &Position) -> Option<u64> {
        Some(key(game, position, true))
    }

    fn score_range(&self, _: &Morris) -> Bounds {
        Bounds::OUTCOMES
    }

    #[inline]
    fn priority(&self, game: &Morris, candidate: &Candidate<'_, Morris>) -> i32 {
        let (Action::Place(to) | Action::Shift { to, .. }) = candidate.mv.action else { return 0 };
        let (after, empty) = (candidate.next.state(), game.empty_points(candidate.next.state()));
        let (other, mover) = after.mover_and_other();
        let near = game.neighbours[usize::from(to)];
        CAPTURE * i32::from(candidate.mv.capture.is_some())
            + THREATS[game.gaps(mover, empty).len().min(2)]
            + THREAT_LEFT_OPEN * game.gaps(other, empty).len() as i32
            + NEIGHBOUR * (near.len() + near.minus(mover).len()) as i32
    }
}

/// Guesses from the pieces, the lines that lack one, and the freedom to move.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct MorrisEvaluator;

impl Evaluator<Morris> for MorrisEvaluator {
    #[inline]
    fn estimate(&self, game: &Morris, position: &Position) -> Estimate {
        let empty = game.empty_points(position);
        let worth = |side: Side| {
            let pieces = position.pieces_of(side);
            position.pieces_left(side) as f32
                + 0.15 * game.gaps(pieces, empty).len() as f32
                + 0.1 * game.mobility(pieces, empty) as f32
        };
        let lead = worth(position.turn) - worth(position.turn.opponent());
        // However large the lead, it stays short of a win.
        Estimate::new(0.9 * lead / (2.0 + lead.abs()))
    }

    fn ordering_depth(&self, _: &Morris, _: &Position, _: u32) -> Option<u32> {
        None
    }
}
