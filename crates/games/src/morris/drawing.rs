//! Boards in plain text.

use super::grid::{Grid, Spot};
use super::points::Point;
use super::{Morris, Position, Side};

/// Characters from one column to the next, and lines from one row to the next.
const COLUMN_WIDTH: i32 = 4;
const ROW_HEIGHT: i32 = 2;

impl Morris {
    /// The position in lines of plain text, with no newline at the end.
    ///
    /// A board whose points have coordinate names is drawn with its edges, and with `W` and `B`
    /// for the pieces. Any other is given as lists of points.
    pub fn draw(&self, position: &Position) -> String {
        let mut lines = match Grid::of(&self.names) {
            Some(grid) => self.picture(&grid, position),
            None => self.lists(position),
        };
        if position.hands != [0, 0] {
            let [white, black] = position.hands;
            lines.push(format!("in hand: white {white}, black {black}"));
        }
        lines.join("\n")
    }

    fn lists(&self, position: &Position) -> Vec<String> {
        let [white, black] = position.pieces;
        [("white", white), ("black", black), ("empty", self.points.minus(white).minus(black))]
            .map(|(label, points)| format!("{label}: {}", self.list(points, " ")))
            .into()
    }

    fn picture(&self, grid: &Grid, position: &Position) -> Vec<String> {
        let mut canvas = Canvas::new(grid);
        let mut undrawn = Vec::new();
        for from in self.points {
            for to in self.neighbours[usize::from(from)].iter().filter(|&to| from < to) {
                if !canvas.join(from, to) {
                    undrawn.push(format!("{}-{}", self.name(from), self.name(to)));
                }
            }
            *canvas.at(canvas.cell(grid.spot(from))) = match position.owner(from) {
                Some(Side::White) => 'W',
                Some(Side::Black) => 'B',
                None => '.',
            };
        }
        let mut lines = canvas.labelled();
        if !undrawn.is_empty() {
            lines.push(format!("also joined: {}", undrawn.join(" ")));
        }
        lines
    }
}

struct Canvas<'a> {
    grid: &'a Grid,
    /// From the bottom up.
    rows: Vec<Vec<char>>,
}

impl<'a> Canvas<'a> {
    fn new(grid: &'a Grid) -> Self {
        let mut canvas = Self { grid, rows: Vec::new() };
        let (right, top) = canvas.cell(grid.top_right);
        canvas.rows = vec![vec![' '; right as usize + 1]; top as usize + 1];
        canvas
    }

    fn cell(&self, (column, row): Spot) -> (i32, i32) {
        let (left, bottom) = self.grid.bottom_left;
        ((column - left) * COLUMN_WIDTH, (row - bottom) * ROW_HEIGHT)
    }

    fn at(&mut self, (x, y): (i32, i32)) -> &mut char {
        &mut self.rows[y as usize][x as usize]
    }

    /// Draws an edge, unless it runs at an odd angle or through another point.
    fn join(&mut self, from: Point, to: Point) -> bool {
        let (start, end) = (self.grid.spot(from), self.grid.spot(to));
        let (across, up) = (end.0 - start.0, end.1 - start.1);
        let (right, rise) = (across.signum(), up.signum());
        let length = across.abs().max(up.abs());
        let mut between = (1..length).map(|step| (start.0 + step * right, start.1 + step * rise));
        let is_straight = (across, up) == (length * right, length * rise);
        if !is_straight || between.any(|spot| self.grid.point_at(spot).is_some()) {
            return false;
        }
        let (stroke, strokes_per_step) = match (right, rise) {
            (_, 0) => ('-', COLUMN_WIDTH),
            (0, _) => ('|', ROW_HEIGHT),
            _ if right == rise => ('/', ROW_HEIGHT),
            _ => ('\\', ROW_HEIGHT),
        };
        let (x, y) = self.cell(start);
        let (dx, dy) = (right * COLUMN_WIDTH, rise * ROW_HEIGHT);
        for n in 1..length * strokes_per_step {
            let cell = self.at((x + n * dx / strokes_per_step, y + n * dy / strokes_per_step));
            *cell = match (*cell, stroke) {
                (' ', _) => stroke,
                ('/', '\\') | ('\\', '/') => 'X',
                _ => '+',
            };
        }
        true
    }

    fn labelled(&self) -> Vec<String> {
        let ((left, bottom), (right, top)) = (self.grid.bottom_left, self.grid.top_right);
        let margin = (top + 1).to_string().len();
        let line =
            |label: String, rest: String| format!("{label:>margin$} {rest}").trim_end().into();
        let rows = self.rows.iter().enumerate().rev().map(|(y, row)| {
            let (steps, is_between) = (y as i32 / ROW_HEIGHT, y as i32 % ROW_HEIGHT != 0);
            let label = if is_between { String::new() } else { (bottom + steps + 1).to_string() };
            line(label, row.iter().collect())
        });
        let letter =
            |column| format!("{:1$}", char::from(b'a' + column as u8), COLUMN_WIDTH as usize);
        rows.chain([line(String::new(), (left..=right).map(letter).collect())]).collect()
    }
}
