//! A game's optional `board`, as data for the terminal and the page.

use bestmove_analysis::{Board, Point};
use pyo3::prelude::*;

use super::graph::{Graph, Id};

/// A `Drawn` of `_board.py`.
#[derive(FromPyObject)]
struct Drawn {
    squares: Vec<Square>,
    hexagons: bool,
    drops: bool,
}

/// A `Square` of `_board.py`.
#[derive(FromPyObject)]
struct Square {
    name: String,
    row: i32,
    column: i32,
    side: Option<usize>,
    is_neutral: bool,
    is_blocked: bool,
    label: Option<String>,
    counters: Option<u64>,
}

impl From<Square> for Point {
    fn from(square: Square) -> Self {
        let point = Self::new(square.name).at(square.column, square.row).piece(square.side);
        let point = if square.is_neutral { point.neutral() } else { point };
        let point = if square.is_blocked { point.blocked() } else { point };
        let point = square.label.into_iter().fold(point, Self::label);
        square.counters.into_iter().fold(point, Self::counters)
    }
}

impl Graph {
    pub(super) fn board(&self, py: Python<'_>, id: Id, side: usize) -> PyResult<Board> {
        let arguments = (&self.game, self.state(py, id), side);
        let drawn = py.import("bestmove._board")?.call_method1("drawn", arguments)?;
        let Some(Drawn { squares, hexagons, drops }) = drawn.extract()? else {
            return Ok(Board::default());
        };
        let points = squares.into_iter().map(Point::from);
        let board = if hexagons { Board::hexagons(points) } else { Board::squares(points) };
        Ok(if drops { board.drops() } else { board })
    }

    /// The squares that make a move, if the game has a board and they are known.
    pub(super) fn clicks(&self, py: Python<'_>, edge: u32) -> PyResult<Option<Vec<String>>> {
        let arguments = (&self.game, self.state(py, self.source(edge)), self.object(py, edge));
        py.import("bestmove._board")?.call_method1("clicks", arguments)?.extract()
    }
}
