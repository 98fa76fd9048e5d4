//! Any board as plain text.

use std::collections::{BTreeMap, BTreeSet};

use super::board::{Board, Kind, Point};

pub(super) const PIECES: [char; 2] = ['X', 'O'];

/// A row of so many counters in fives, or nothing if it would not fit a line.
pub fn counters(number: u64) -> String {
    const MOST_DRAWN: u64 = 50;
    let drawn = if number <= MOST_DRAWN { number } else { 0 };
    (0..drawn).map(|index| if index % 5 == 0 { " o" } else { "o" }).collect()
}

impl Board {
    /// The board with a star on each `marked` point, if there is a board.
    pub(super) fn picture(&self, marked: &[String]) -> Option<String> {
        let content = |point: &Point| point.content(marked.contains(&point.name));
        let mut lines = match self.kind {
            Kind::None => return None,
            Kind::Heaps => self.heap_rows(),
            Kind::Grid if self.has_coordinates() => self.grid_rows(content),
            Kind::Grid | Kind::Points => {
                table(&self.cells(|point| format!("{}:{}", point.name, content(point))), "  ")
            }
        };
        let [first, second] = PIECES;
        lines.extend(self.hands.map(|[a, b]| format!("in hand: {first} {a}, {second} {b}")));
        Some(lines.iter().map(|line| line.trim_end()).collect::<Vec<_>>().join("\n"))
    }

    fn heap_rows(&self) -> Vec<String> {
        let index_width = self.heaps.len().saturating_sub(1).to_string().len();
        let size_width = self.heaps.iter().map(String::len).max().unwrap_or(1);
        let row = |(pile, size): (usize, &String)| {
            let counters = size.parse().map_or(String::new(), counters);
            format!("pile {pile:index_width$}: {size:>size_width$} {counters}")
        };
        self.heaps.iter().enumerate().map(row).collect()
    }

    /// Whether each name is the letter of its column and the number of its row.
    pub(super) fn has_coordinates(&self) -> bool {
        let (mut letters, mut numbers) = (BTreeMap::new(), BTreeMap::new());
        self.points.iter().all(|point| {
            let parts = point.spot.zip(point.name.split_at_checked(1));
            parts.is_some_and(|((column, row), (letter, number))| {
                !number.is_empty()
                    && *letters.entry(column).or_insert(letter) == letter
                    && *numbers.entry(row).or_insert(number) == number
            })
        })
    }

    fn grid_rows(&self, content: impl Fn(&Point) -> String) -> Vec<String> {
        let mut cells = self.cells(content);
        for (point, (column, row)) in self.points.iter().filter_map(|it| Some((it, it.spot?))) {
            cells.insert((column, -1), point.name[..1].to_owned());
            cells.insert((-1, row), point.name[1..].to_owned());
        }
        table(&cells, " ")
    }

    /// Points that do not all have a spot stand in rows of eight.
    fn cells(&self, content: impl Fn(&Point) -> String) -> BTreeMap<(i32, i32), String> {
        let is_placed = self.points.iter().all(|point| point.spot.is_some());
        let cell = |(point, index): (&Point, i32)| {
            (point.spot.filter(|_| is_placed).unwrap_or((index % 8, index / 8)), content(point))
        };
        self.points.iter().zip(0..).map(cell).collect()
    }
}

impl Point {
    fn content(&self, is_marked: bool) -> String {
        let parts = [
            self.piece.map(|side| PIECES[side].to_string()),
            self.label.clone(),
            self.counters.map(|counters| counters.to_string()),
            is_marked.then(|| "*".to_owned()),
        ];
        parts.into_iter().flatten().reduce(|all, part| all + &part).unwrap_or(".".to_owned())
    }
}

/// Cells by their column and row, in columns of one width.
fn table(cells: &BTreeMap<(i32, i32), String>, gap: &str) -> Vec<String> {
    let (columns, rows): (BTreeSet<i32>, BTreeSet<i32>) = cells.keys().copied().unzip();
    let width = cells.values().map(|cell| cell.chars().count()).max().unwrap_or(0);
    let cell = |spot| format!("{:width$}", cells.get(&spot).map_or("", String::as_str));
    let row = |&row: &i32| columns.iter().map(|&it| cell((it, row))).collect::<Vec<_>>().join(gap);
    rows.iter().map(row).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_of_board_has_a_picture() {
        let picture = |board: Board| board.picture(&["b1".to_owned()]);
        let grid = Board::grid(2, [Some(0), None, None, Some(1)]).hands([2, 1]);
        assert_eq!(picture(grid).unwrap(), "  a b\n1 X *\n2 . O\nin hand: X 2, O 1");
        let named = Board::grid(2, ["1", "2"].map(|name| Point::new(name).piece(1).label("k")));
        assert_eq!(picture(named).unwrap(), "1:Ok  2:Ok");
        let pits = [Point::new("b1").at(1, 0).counters(3u8), Point::new("s").at(0, 5)];
        assert_eq!(picture(Board::points(pits)).unwrap(), "       b1:3*\ns:.");
        assert_eq!(picture(Board::heaps([2, 100])).unwrap(), "pile 0:   2  oo\npile 1: 100");
        assert_eq!(picture(Board::default()), None);
    }
}
