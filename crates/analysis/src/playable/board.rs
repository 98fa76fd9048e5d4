use serde::Serialize;

/// A position as data, from which the terminal and the page draw it.
///
/// ```
/// use bestmove_analysis::{Board, Point};
///
/// let squares = Board::grid(2, [Some(0), None, None, Some(1)]);
/// let track = Board::points([Point::new("p").at(0, 0).piece(0), Point::new("q").at(1, 0)]);
/// let track = track.edges([[0, 1]]);
/// let piles = Board::heaps([3, 4, 5]);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Board {
    pub(super) kind: Kind,
    /// As text, since JavaScript's numbers end at 2^53.
    pub(super) heaps: Vec<String>,
    pub(super) points: Vec<Point>,
    pub(super) edges: Vec<[usize; 2]>,
    lines: Vec<Vec<usize>>,
    /// The lines that one side has filled.
    filled: Vec<Vec<usize>>,
    pub(super) hands: Option<[usize; 2]>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Kind {
    #[default]
    None,
    Grid,
    Points,
    Heaps,
}

impl Board {
    /// Squares row by row from the top left, each a [`Point`] or just the side whose piece is on
    /// it. A square with no name of its own gets one from its column and row, as `a1` is top left.
    pub fn grid(columns: usize, squares: impl IntoIterator<Item = impl Into<Point>>) -> Self {
        let place = |(index, square): (usize, Point)| {
            let (column, row) = (index % columns.max(1), index / columns.max(1));
            let letter = ('a'..='z').nth(column).map_or(format!("{}/", column + 1), String::from);
            let name =
                if square.name.is_empty() { format!("{letter}{}", row + 1) } else { square.name };
            Point { name, ..square }.at(column as i32, row as i32)
        };
        let points = squares.into_iter().map(Into::into).enumerate().map(place).collect();
        Self { kind: Kind::Grid, points, ..Self::default() }
    }

    /// Points, each where it says. Unless all say, they are laid out in a ring.
    pub fn points(points: impl IntoIterator<Item = Point>) -> Self {
        Self { kind: Kind::Points, points: points.into_iter().collect(), ..Self::default() }
    }

    /// Heaps of counters. The click `1:3` is on the third counter from the end of heap 1, where
    /// heaps count from 0.
    pub fn heaps(sizes: impl IntoIterator<Item = u64>) -> Self {
        let heaps = sizes.into_iter().map(|size| size.to_string()).collect();
        Self { kind: Kind::Heaps, heaps, ..Self::default() }
    }

    /// Joins pairs of points, each given by its index.
    ///
    /// # Panics
    ///
    /// If there is no such point.
    pub fn edges(mut self, edges: impl IntoIterator<Item = [usize; 2]>) -> Self {
        self.edges = edges.into_iter().collect();
        self.assert_on_board(self.edges.iter().flatten());
        self
    }

    /// The sets of points that count as a line. One that a side has filled is pointed out.
    ///
    /// # Panics
    ///
    /// If there is no such point.
    pub fn lines(mut self, lines: impl IntoIterator<Item = Vec<usize>>) -> Self {
        self.lines = lines.into_iter().collect();
        self.assert_on_board(self.lines.iter().flatten());
        let is_filled = |line: &&Vec<usize>| {
            (0..2).any(|side| line.iter().all(|&at| self.points[at].piece == Some(side)))
        };
        self.filled = self.lines.iter().filter(is_filled).cloned().collect();
        self
    }

    /// The pieces that each side has yet to place.
    pub fn hands(self, hands: [usize; 2]) -> Self {
        Self { hands: Some(hands), ..self }
    }

    #[track_caller]
    fn assert_on_board<'a>(&self, indices: impl Iterator<Item = &'a usize>) {
        let (last, points) = (indices.max(), self.points.len());
        assert!(last.is_none_or(|&last| last < points), "{last:?} is none of {points} points");
    }
}

/// A square, a point or a pit.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Point {
    pub(super) name: String,
    pub(super) spot: Option<(i32, i32)>,
    pub(super) piece: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) counters: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) label: Option<String>,
}

impl Point {
    /// An empty point, which clicks know by this name.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    /// Puts it in a column from the left, and a row from the top.
    pub fn at(self, column: i32, row: i32) -> Self {
        Self { spot: Some((column, row)), ..self }
    }

    /// Puts a piece of this side on it, or none.
    pub fn piece(self, side: impl Into<Option<usize>>) -> Self {
        Self { piece: side.into().map(|side| side % 2), ..self }
    }

    /// Puts so many seeds or stones in it.
    pub fn counters(self, counters: impl Into<u64>) -> Self {
        Self { counters: Some(counters.into()), ..self }
    }

    /// Writes a letter or two on it, such as the kind of its piece.
    pub fn label(self, label: impl Into<String>) -> Self {
        Self { label: Some(label.into()), ..self }
    }
}

/// A square of a grid, with a piece of this side or none.
impl From<Option<usize>> for Point {
    fn from(side: Option<usize>) -> Self {
        Self::default().piece(side)
    }
}
