//! A position as the page draws it. Each game fills in the parts that it has.

use serde::Serialize;

#[derive(Debug, Default, Serialize)]
pub(super) struct Board {
    /// The size of each heap, as text, since JavaScript's numbers end at 2^53.
    pub(super) heaps: Vec<String>,
    pub(super) points: Vec<Point>,
    /// These and the lines hold indices into `points`.
    pub(super) edges: Vec<[usize; 2]>,
    pub(super) lines: Vec<Vec<usize>>,
    /// The lines that one side has filled.
    pub(super) filled: Vec<Vec<usize>>,
    /// The pieces that each side has yet to place.
    pub(super) hands: Option<[usize; 2]>,
}

/// A square or a point.
#[derive(Debug, Serialize)]
pub(super) struct Point {
    pub(super) name: String,
    /// Its column from the left and its row from the top, if the rules say where it lies.
    pub(super) spot: Option<(i32, i32)>,
    /// The side whose piece is here: 0 for the one that starts a game, or 1.
    pub(super) piece: Option<usize>,
}
