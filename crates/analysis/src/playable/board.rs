use std::ops::Not;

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
/// let cells = [Point::new("a1").at(0, 0), Point::new("a2").at(0, 1).blocked()];
/// let hex = Board::hexagons(cells).goal(0, [0]).goal(0, [1]);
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
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) goals: Vec<Region>,
    /// The pieces that span points, as far as the game's history shows them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) tiles: Vec<Region>,
    #[serde(skip_serializing_if = "Not::not")]
    drops: bool,
    #[serde(skip_serializing_if = "Not::not")]
    impartial: bool,
}

/// Points by their indices, and the side that they belong to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(super) struct Region {
    pub(super) side: Option<usize>,
    pub(super) points: Vec<usize>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Kind {
    #[default]
    None,
    Grid,
    Hexagons,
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
        Self::squares(squares.into_iter().map(Into::into).enumerate().map(place))
    }

    /// Squares, each where it says. A hole is one that is left out.
    pub fn squares(points: impl IntoIterator<Item = Point>) -> Self {
        Self::of(Kind::Grid, points.into_iter().collect())
    }

    /// Hexagons, each where it says. Each row lies half a cell to the right of the one above, so
    /// whole rows make a rhombus, and rows that get shorter at the right make a triangle.
    pub fn hexagons(points: impl IntoIterator<Item = Point>) -> Self {
        Self::of(Kind::Hexagons, points.into_iter().collect())
    }

    /// Points, each where it says. Unless all say, they are laid out in a ring.
    pub fn points(points: impl IntoIterator<Item = Point>) -> Self {
        Self::of(Kind::Points, points.into_iter().collect())
    }

    pub(super) fn of(kind: Kind, points: Vec<Point>) -> Self {
        let is_placed = points.iter().all(|point| point.spot.is_some() && point.between.is_none());
        let board =
            Self { kind: if is_placed { kind } else { Kind::Points }, points, ..Self::default() };
        board.assert_on_board(board.points.iter().flat_map(|point| point.between.iter().flatten()));
        board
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

    /// The sets of points that count as a line. One that a side has filled is pointed out, and so is
    /// one of neutral pieces that are alike.
    ///
    /// # Panics
    ///
    /// If there is no such point.
    pub fn lines(mut self, lines: impl IntoIterator<Item = Vec<usize>>) -> Self {
        self.lines = lines.into_iter().collect();
        self.assert_on_board(self.lines.iter().flatten());
        let is_filled = |line: &&Vec<usize>| {
            let points = || line.iter().map(|&at| &self.points[at]);
            let is_like_first = |it: &Point| it.label == self.points[line[0]].label;
            (0..2).any(|side| points().all(|it| it.piece == Some(side)))
                || points().all(|it| it.filling == Some(Filling::Neutral) && is_like_first(it))
        };
        self.filled = self.lines.iter().filter(is_filled).cloned().collect();
        self
    }

    /// The pieces that each side has yet to place.
    pub fn hands(self, hands: [usize; 2]) -> Self {
        Self { hands: Some(hands), ..self }
    }

    /// Marks an edge or a region that `side` must join or reach. With `None` it is both sides'.
    ///
    /// # Panics
    ///
    /// If there is no such point.
    pub fn goal(
        mut self,
        side: impl Into<Option<usize>>,
        points: impl IntoIterator<Item = usize>,
    ) -> Self {
        let points = Vec::from_iter(points);
        self.assert_on_board(points.iter());
        let side = side.into().map(|side| side % 2);
        self.goals.extend((!points.is_empty()).then_some(Region { side, points }));
        self
    }

    /// Pieces fall, so a click anywhere in a column stands for its open square.
    pub fn drops(self) -> Self {
        Self { drops: true, ..self }
    }

    /// Neither side has pieces of its own, so the page shows the players by their numbers.
    pub fn impartial(self) -> Self {
        Self { impartial: true, ..self }
    }

    /// Joins the [tiles](Point::tile) that one move laid. `turns` gives the board at the start and
    /// after each move, with the side to move there.
    pub(crate) fn join_tiles(mut self, turns: &mut dyn Iterator<Item = (Self, usize)>) -> Self {
        let is_tile = |board: &Self, at: usize| {
            board.points.get(at).is_some_and(|point| point.filling == Some(Filling::Tile))
        };
        let tiles: Vec<_> = (0..self.points.len()).filter(|&at| is_tile(&self, at)).collect();
        let mut last = if tiles.is_empty() { None } else { turns.next() };
        while let Some((before, side)) = last {
            last = turns.next();
            let Some((after, _)) = &last else { break };
            let is_laid = |&at: &usize| is_tile(after, at) && !is_tile(&before, at);
            let points: Vec<_> = tiles.iter().copied().filter(is_laid).collect();
            self.tiles.retain(|tile| !tile.points.iter().any(is_laid));
            self.tiles.extend((!points.is_empty()).then_some(Region { side: Some(side), points }));
        }
        self
    }

    /// Whether this point is only an end of others, which lie [`between`](Point::between) two.
    pub(super) fn is_vertex(&self, index: usize) -> bool {
        self.points.iter().any(|point| point.between.is_some_and(|ends| ends.contains(&index)))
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
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) filling: Option<Filling>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) layer: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) between: Option<[usize; 2]>,
    #[serde(skip)]
    pub(super) symbol: Option<char>,
}

/// What fills a point, other than a side's plain piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Filling {
    Neutral,
    Blocked,
    Tile,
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

    /// Puts nobody's piece on it. With the label `X` or `O`, the piece is that mark.
    pub fn neutral(self) -> Self {
        Self { filling: Some(Filling::Neutral), ..self }
    }

    /// Closes it, as a wall or an arrow does.
    pub fn blocked(self) -> Self {
        Self { filling: Some(Filling::Blocked), ..self }
    }

    /// Covers it with a part of a larger piece, such as a domino. The parts that one move laid are
    /// drawn as one, so a position need not remember them.
    pub fn tile(self) -> Self {
        Self { filling: Some(Filling::Tile), ..self }
    }

    /// Puts it in a layer of a cube, counted from 0. Layers are drawn side by side.
    pub fn layer(self, layer: usize) -> Self {
        Self { layer: Some(layer), ..self }
    }

    /// Makes it the line between the points of these indices, which the board must have.
    pub fn between(self, from: usize, to: usize) -> Self {
        Self { between: Some([from, to]), ..self }
    }

    /// Sets the character that stands for its contents in plain text.
    pub fn symbol(self, symbol: char) -> Self {
        Self { symbol: Some(symbol), ..self }
    }

    /// Its name as the letter of a column, the number of a row, and the rest, which names a layer.
    pub(super) fn coordinates(&self) -> Option<[&str; 3]> {
        let (letter, rest) = self.name.split_at_checked(1)?;
        let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
        let (number, layer) = rest.split_at(if self.layer.is_some() { digits } else { rest.len() });
        (!number.is_empty()).then_some([letter, number, layer])
    }
}

/// A square of a grid, with a piece of this side or none.
impl From<Option<usize>> for Point {
    fn from(side: Option<usize>) -> Self {
        Self::default().piece(side)
    }
}
