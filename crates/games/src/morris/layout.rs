//! Boards as data, for programs that draw them.

use super::grid::Grid;
use super::points::Points;
use super::{Morris, Position, Side};

/// A board with the pieces on it. Edges and lines hold indices into `points`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Layout<'a> {
    /// The points, in the order of the rules.
    pub points: Vec<Site<'a>>,
    /// Each edge once.
    pub edges: Vec<[usize; 2]>,
    /// The lines that win or capture.
    pub lines: Vec<Vec<usize>>,
}

/// A point of a [`Layout`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Site<'a> {
    /// Its name in moves.
    pub name: &'a str,
    /// Its column and row, from 0 at `a1`, if all points have names of that kind.
    pub spot: Option<(i32, i32)>,
    /// Whose piece stands on it.
    pub piece: Option<Side>,
}

impl Morris {
    /// The board, with the pieces of `position` on it.
    pub fn layout(&self, position: &Position) -> Layout<'_> {
        let grid = Grid::of(&self.names);
        let site = |point| Site {
            name: self.name(point),
            spot: grid.as_ref().map(|grid| grid.spot(point)),
            piece: position.owner(point),
        };
        let indices = |points: Points| points.iter().map(usize::from);
        let edges = indices(self.points).flat_map(|from| {
            indices(self.neighbours[from]).filter(move |&to| from < to).map(move |to| [from, to])
        });
        Layout {
            points: self.points.iter().map(site).collect(),
            edges: edges.collect(),
            lines: self.lines.iter().map(|&line| indices(line).collect()).collect(),
        }
    }
}
