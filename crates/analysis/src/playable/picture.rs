//! Any board as plain text.

use std::collections::{BTreeMap, BTreeSet};

use super::board::{Board, Filling, Kind, Point, Region};

pub(super) const PIECES: [char; 2] = ['X', 'O'];

/// A row of so many counters in fives, or nothing if it would not fit a line.
pub fn counters(number: u64) -> String {
    const MOST_DRAWN: u64 = 50;
    let drawn = if number <= MOST_DRAWN { number } else { 0 };
    (0..drawn).map(|index| if index % 5 == 0 { " o" } else { "o" }).collect()
}

impl Board {
    /// The board with a star on each `marked` point, if there is a board.
    pub fn picture(&self, marked: &[String]) -> Option<String> {
        let content = |point: &Point| point.content(marked.contains(&point.name));
        let mut lines = match self.kind {
            Kind::None => return None,
            Kind::Heaps => self.heap_rows(),
            Kind::Grid | Kind::Hexagons if self.has_coordinates() => self.layers(content),
            Kind::Grid | Kind::Hexagons | Kind::Points => {
                self.table(&self.cells(|point| format!("{}:{}", point.name, content(point))), 2)
            }
        };
        lines.extend([Some(0), Some(1), None].into_iter().filter_map(|side| self.goal_row(side)));
        let [first, second] = PIECES;
        lines.extend(self.hands.map(|[a, b]| format!("in hand: {first} {a}, {second} {b}")));
        Some(lines.iter().map(|line| line.trim_end()).collect::<Vec<_>>().join("\n"))
    }

    /// The last of a move's `clicks` that is on the board.
    pub fn target(&self, clicks: Vec<String>) -> Option<String> {
        clicks.into_iter().rfind(|click| self.points.iter().any(|point| point.name == *click))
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

    fn goal_row(&self, side: Option<usize>) -> Option<String> {
        let goals = self.goals.iter().filter(|goal| goal.side == side);
        let goals: Vec<_> = goals.map(|goal| self.name_of(goal)).collect();
        let owner = side.map_or("both".to_owned(), |side| PIECES[side].to_string());
        (!goals.is_empty()).then(|| format!("goals of {owner}: {}", goals.join(", ")))
    }

    /// A straight region is named by its ends.
    fn name_of(&self, Region { points, .. }: &Region) -> String {
        let step = |pair: &[usize]| {
            let (from, to) = (self.points[pair[0]].spot?, self.points[pair[1]].spot?);
            Some((to.0.wrapping_sub(from.0), to.1.wrapping_sub(from.1)))
        };
        let steps: Option<BTreeSet<_>> = points.windows(2).map(step).collect();
        let names: Vec<_> = points.iter().map(|&at| &*self.points[at].name).collect();
        match (&names[..], steps.is_some_and(|steps| steps.len() == 1)) {
            ([first, _, .., last], true) => format!("{first} to {last}"),
            _ => names.join(" "),
        }
    }

    /// Whether each name is the letter of its column, the number of its row and that of its layer.
    pub(super) fn has_coordinates(&self) -> bool {
        let (mut letters, mut numbers, mut layers) = Default::default();
        fn agrees<'a, K: Ord>(known: &mut BTreeMap<K, &'a str>, key: K, name: &'a str) -> bool {
            *known.entry(key).or_insert(name) == name
        }
        self.points.iter().all(|point| {
            point.spot.zip(point.coordinates()).is_some_and(|(spot, [letter, number, layer])| {
                agrees(&mut letters, spot.0, letter)
                    && agrees(&mut numbers, spot.1, number)
                    && agrees(&mut layers, point.layer, layer)
            })
        })
    }

    /// The layers side by side, each under its name.
    fn layers(&self, content: impl Fn(&Point) -> String) -> Vec<String> {
        let mut lines = Vec::new();
        for layer in BTreeSet::from_iter(self.points.iter().map(|point| point.layer)) {
            let points = Vec::from_iter(self.points.iter().filter(|it| it.layer == layer).cloned());
            let name = layer.and(points[0].coordinates()).map(|[.., name]| format!("layer {name}"));
            let rows = Self::of(self.kind, points).grid_rows(&content);
            let width =
                lines.iter().map(|line: &String| line.chars().count() + 2).max().unwrap_or(0);
            for (index, row) in name.into_iter().chain(rows).enumerate() {
                lines.resize(lines.len().max(index + 1), String::new());
                lines[index] = format!("{:width$}{row}", lines[index]);
            }
        }
        lines
    }

    fn grid_rows(&self, content: impl Fn(&Point) -> String) -> Vec<String> {
        let mut cells = self.cells(content);
        for point in &self.points {
            let Some(((column, row), names)) = point.spot.zip(point.coordinates()) else {
                continue;
            };
            let [letter, number, _] = names.map(str::to_owned);
            cells.insert(((point.layer, column), i32::MIN), letter);
            cells.insert(((point.layer, i32::MIN), row), number);
        }
        self.table(&cells, 1)
    }

    /// Lines between points stand by their ends. Points that do not all have a spot stand in rows
    /// of eight.
    fn cells(&self, content: impl Fn(&Point) -> String) -> Cells {
        let is_placed = self.points.iter().all(|point| point.spot.is_some());
        let cell = |(index, point): (usize, &Point)| {
            let (column, row) = match (point.between, point.spot.filter(|_| is_placed)) {
                (Some([from, to]), _) => (from.max(to) as i32, from.min(to) as i32),
                (None, spot) => spot.unwrap_or((index as i32 % 8, index as i32 / 8)),
            };
            (((point.layer, column), row), content(point))
        };
        let points = self.points.iter().enumerate();
        points.filter(|&(index, _)| !self.is_vertex(index)).map(cell).collect()
    }

    /// Cells in columns of one width. A row of hexagons begins half a column after the one above.
    fn table(&self, cells: &Cells, gap: usize) -> Vec<String> {
        let (columns, rows): (BTreeSet<_>, BTreeSet<_>) = cells.keys().copied().unzip();
        let width = gap + cells.values().map(|cell| cell.chars().count()).max().unwrap_or(0);
        let is_slanted = self.kind == Kind::Hexagons;
        let width = if is_slanted { width.next_multiple_of(2) } else { width };
        let row = |(index, &row): (usize, &i32)| {
            let cell = |&column| cells.get(&(column, row)).map_or("", String::as_str);
            let line: String = columns.iter().map(|it| format!("{:width$}", cell(it))).collect();
            " ".repeat(if is_slanted { index * width / 2 } else { 0 }) + &line
        };
        rows.iter().enumerate().map(row).collect()
    }
}

/// Texts by their layer and column, and their row.
type Cells = BTreeMap<((Option<usize>, i32), i32), String>;

impl Point {
    fn content(&self, is_marked: bool) -> String {
        let body = match (self.symbol, self.piece, self.filling) {
            (Some(symbol), ..) => Some(symbol),
            (None, Some(side), _) => Some(PIECES[side]),
            (None, None, Some(Filling::Neutral)) => self.label.is_none().then_some('@'),
            (None, None, filling) => filling.map(|_| '#'),
        };
        let parts = [
            body.map(String::from),
            self.label.clone().filter(|_| self.symbol.is_none()),
            self.counters.map(|counters| counters.to_string()),
            is_marked.then(|| "*".to_owned()),
        ];
        parts.into_iter().flatten().reduce(|all, part| all + &part).unwrap_or(".".to_owned())
    }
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

    fn cell(name: &str) -> Point {
        let [column, row] = [0, 1].map(|at| i32::from(name.as_bytes()[at]));
        Point::new(name).at(column, row)
    }

    #[test]
    fn hexagons_slant_and_name_their_goals() {
        let cells = ["a1", "b1", "c1", "a2", "b2"].map(cell);
        let cells = cells.into_iter().chain([cell("a3").blocked()]);
        let board = Board::hexagons(cells).goal(0, [0, 1, 2]).goal(None, [2, 4, 3]);
        assert_eq!(
            board.picture(&[]).unwrap(),
            "  a b c\n 1 . . .\n  2 . .\n   3 #\ngoals of X: a1 to c1\ngoals of both: c1 b2 a2"
        );
    }

    #[test]
    fn layers_stand_side_by_side() {
        let [near, far] =
            [cell("a1A").neutral().layer(0), cell("a1B").piece(0).symbol('f').layer(1)];
        assert_eq!(
            Board::squares([near, far]).picture(&[]).unwrap(),
            "layer A  layer B\n  a        a\n1 @      1 f"
        );
    }

    #[test]
    fn lines_between_points_are_shown_without_their_ends() {
        let lines = [("pq", 0, 1), ("pr", 0, 2), ("qr", 1, 2)];
        let lines = lines.map(|(name, from, to)| Point::new(name).between(from, to));
        let board = Board::points(["p", "q", "r"].map(Point::new).into_iter().chain(lines));
        assert_eq!(board.picture(&[]).unwrap(), "pq:.  pr:.\n      qr:.");
    }
}
