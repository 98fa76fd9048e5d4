//! The words for directions, regions and shapes.

use std::collections::{BTreeMap, BTreeSet};

use bestmove_analysis::Mistake;

use super::Scope;
use super::node::Node;
use crate::rules::error::{Result, mistake, quoted, unknown};
use crate::rules::layout::{Layout, Shape, Vector, axes, difference, sum};
use crate::rules::tables::{Cell, Cells, MOST_CELLS, set_of};

pub(super) const FACINGS: [(&str, [i32; 2]); 4] =
    [("up", [0, 1]), ("down", [0, -1]), ("left", [-1, 0]), ("right", [1, 0])];

/// A heading as a player sees it.
struct Bearing {
    heading: Vector,
    /// Its part towards the far row, and its part across.
    ahead: i32,
    aside: i32,
    has_hexagons: bool,
    /// Whether "forward" and "up" take in the slanting ways too, where none may be straight.
    is_loose: bool,
}

impl Bearing {
    fn is_straight(&self) -> bool {
        self.is_loose || axes(self.heading) == 1
    }

    fn signs(&self) -> Vector {
        self.heading.map(i32::signum)
    }
}

type Direction = fn(&Bearing) -> bool;

const DIRECTIONS: [(&str, Direction); 20] = [
    ("all", |_| true),
    ("orthogonal", |it| it.has_hexagons || axes(it.heading) <= 1),
    ("diagonal", |it| !it.has_hexagons && axes(it.heading) > 1),
    ("forward", |it| it.ahead > 0 && it.is_straight()),
    ("backward", |it| it.ahead < 0 && it.is_straight()),
    ("sideways", |it| it.ahead == 0 && axes(it.heading) > 0 && it.is_straight()),
    ("forward-diagonal", |it| it.ahead > 0 && it.aside != 0),
    ("backward-diagonal", |it| it.ahead < 0 && it.aside != 0),
    ("horizontal", |it| matches!(it.signs(), [1 | -1, 0, 0])),
    ("vertical", |it| it.heading[1] != 0 && it.is_straight()),
    ("up", |it| it.heading[1] > 0 && it.is_straight()),
    ("down", |it| it.heading[1] < 0 && it.is_straight()),
    ("left", |it| it.signs() == [-1, 0, 0]),
    ("right", |it| it.signs() == [1, 0, 0]),
    ("up-left", |it| it.signs() == [-1, 1, 0]),
    ("up-right", |it| it.signs() == [1, 1, 0]),
    ("down-left", |it| it.signs() == [-1, -1, 0]),
    ("down-right", |it| it.signs() == [1, -1, 0]),
    ("above", |it| it.signs() == [0, 0, 1]),
    ("below", |it| it.signs() == [0, 0, -1]),
];

const REGIONS: [&str; 20] = [
    "anywhere",
    "home-row",
    "far-row",
    "top",
    "bottom",
    "left",
    "right",
    "edge",
    "corners",
    "centre",
    "dark",
    "light",
    "own-start",
    "enemy-start",
    "row-1",
    "column-a",
    "top-left",
    "top-right",
    "bottom-left",
    "bottom-right",
];

/// The cells on which `measure` is highest.
fn farthest(layout: &Layout, measure: impl Fn(Vector) -> i32) -> Cells {
    let most = layout.places.iter().map(|&place| measure(place)).max();
    layout.cells_where(|place| Some(measure(place)) == most)
}

/// The sides of a board, by name.
fn sides(layout: &Layout) -> Vec<(&'static str, Cells)> {
    let measures: &[(&str, Vector)] = match layout.shape {
        Shape::Rhombus => &[
            ("top", [0, -1, 0]),
            ("bottom", [0, 1, 0]),
            ("left", [-1, 0, 0]),
            ("right", [1, 0, 0]),
        ],
        Shape::Triangle => &[("top", [0, -1, 0]), ("left", [-1, 0, 0]), ("right", [1, 1, 0])],
        Shape::Hexagon => &[
            ("top", [0, -1, 0]),
            ("bottom", [0, 1, 0]),
            ("top-left", [-1, -1, 0]),
            ("top-right", [1, 0, 0]),
            ("bottom-left", [-1, 0, 0]),
            ("bottom-right", [1, 1, 0]),
        ],
        _ => &[
            ("top", [0, 1, 0]),
            ("bottom", [0, -1, 0]),
            ("left", [-1, 0, 0]),
            ("right", [1, 0, 0]),
        ],
    };
    let side = |[x, y, _]: Vector| farthest(layout, |[column, row, _]| x * column + y * row);
    measures.iter().map(|&(name, towards)| (name, side(towards))).collect()
}

fn centre(layout: &Layout) -> Cells {
    let (total, count) = (layout.places.iter().copied().fold([0; 3], sum), layout.places.len());
    let distance = |place: Vector| {
        let offset = difference(place.map(|part| part * count as i32), total);
        let [x, y, z] = layout.shape.heading(offset).map(|part| i64::from(part).pow(2));
        x + y * if layout.shape.has_hexagons() { 3 } else { 1 } + z
    };
    let least = layout.places.iter().map(|&place| distance(place)).min();
    layout.cells_where(|place| Some(distance(place)) == least)
}

impl Scope<'_> {
    /// Whether a heading is among the directions that `node` names, or among all if there is none.
    pub(super) fn directions(
        &self,
        node: Option<&Node>,
        is_leap: bool,
    ) -> Result<impl Fn(Vector) -> bool + use<>> {
        let words = node.map(|it| it.some_items(1..=DIRECTIONS.len())).transpose()?;
        let words = words.unwrap_or_default().iter().map(|item| item.word(&DIRECTIONS));
        let chosen = words.collect::<Result<Vec<_>>>()?;
        let ([right, up], has_hexagons) = (self.facing, self.layout.shape.has_hexagons());
        Ok(move |heading @ [x, y, _]: Vector| {
            let (ahead, aside, is_loose) =
                (x * right + y * up, x * up - y * right, has_hexagons || is_leap);
            let bearing = Bearing { heading, ahead, aside, has_hexagons, is_loose };
            chosen.is_empty() || chosen.iter().any(|direction| direction(&bearing))
        })
    }

    /// The cells that `node` names, or all if there is none.
    pub(super) fn region_or_all(&self, node: Option<&Node>) -> Result<Cells> {
        node.map_or(Ok(set_of(self.layout.cells())), |node| self.region(node))
    }

    /// The cells that are in any text of a list. In one text, each word narrows the others.
    pub(super) fn region(&self, node: &Node) -> Result<Cells> {
        self.united(node, &|word| self.regions.iter().find(|it| it.0 == word).map(|it| it.1))
    }

    pub(super) fn united(&self, node: &Node, own: &dyn Fn(&str) -> Option<Cells>) -> Result<Cells> {
        let (board, mut all) = (set_of(self.layout.cells()), 0);
        for item in node.some_items(1..=MOST_CELLS)? {
            let (text, mut cells, mut is_negated) = (item.text()?, board, false);
            for word in text.split_whitespace() {
                if word != "not" {
                    self.spend(item, 1)?;
                    let named = own(word).or_else(|| self.built_in(word));
                    let named = named.ok_or_else(|| self.unknown_region(item, word))?;
                    cells &= if is_negated { !named } else { named };
                }
                is_negated = word == "not" && !is_negated;
            }
            if is_negated || text.trim().is_empty() {
                return Err(item.takes("a region, such as \"far-row\" or \"not centre\""));
            }
            if cells == 0 && self.is_strict {
                let advice =
                    if text.contains(' ') { ": to unite regions, give a list" } else { "" };
                return Err(item.fault(format_args!("no cell is in {}{advice}", quoted(text))));
            }
            all |= cells;
        }
        Ok(all)
    }

    fn unknown_region(&self, node: &Node, word: &str) -> Mistake {
        let built_in = REGIONS.into_iter().filter(|word| self.built_in(word).is_some());
        let own = self.regions.iter().map(|it| &*it.0);
        let known: Vec<_> =
            own.chain(built_in).chain(self.layout.names.iter().map(|it| &**it)).collect();
        let is_cell = word.ends_with(|it: char| it.is_ascii_digit()) && !word.contains('-');
        node.fault(match is_cell || REGIONS.contains(&word) {
            true => format!("this board has no {}", quoted(word)),
            false => unknown("region", word, &known),
        })
    }

    pub(super) fn far_row(&self) -> Cells {
        self.built_in("far-row").unwrap_or(0)
    }

    fn built_in(&self, word: &str) -> Option<Cells> {
        let start = |side| {
            let kinds = self.pieces.owned_by(Some(side)).kinds();
            kinds.fold(0, |all, kind| all | self.start[usize::from(kind)])
        };
        match (word, &self.layout.points) {
            _ if let Some(cell) = self.layout.named(word) => Some(1 << cell),
            ("anywhere", _) => Some(set_of(self.layout.cells())),
            ("own-start", _) => Some(start(self.side)),
            ("enemy-start", _) => Some(start(self.side.opponent())),
            (_, None) => self.placed(self.layout, word),
            (_, Some((points, links))) => {
                let region =
                    points.named(word).map(|it| 1 << it).or_else(|| self.placed(points, word))?;
                let touches = |&edge: &Cell| set_of(links[usize::from(edge)]) & region != 0;
                Some(set_of(self.layout.cells().filter(touches)))
            }
        }
    }

    /// A region that goes by where the cells are.
    fn placed(&self, layout: &Layout, word: &str) -> Option<Cells> {
        layout.places.first()?;
        let ([right, up], shape) = (self.facing, layout.shape);
        let ahead = |[column, row, _]: Vector| {
            column * right + row * if shape.has_hexagons() { -up } else { up }
        };
        let sides = sides(layout);
        let mut bounds: Vec<_> = sides.iter().map(|it| it.1).collect();
        if shape == Shape::Cube {
            bounds.extend([1, -1].map(|sign| farthest(layout, |[_, _, layer]| sign * layer)));
        }
        let on_sides = |least: usize| {
            let count = |cell: Cell| bounds.iter().filter(|&side| side >> cell & 1 == 1).count();
            set_of(layout.cells().filter(|&cell| count(cell) >= least))
        };
        Some(match word {
            "far-row" => farthest(layout, ahead),
            "home-row" => farthest(layout, |place| -ahead(place)),
            "edge" => on_sides(1),
            "corners" => on_sides(if shape == Shape::Cube { 3 } else { 2 }),
            "centre" | "center" => centre(layout),
            "dark" => layout.cells_where(|place| place.iter().sum::<i32>() % 2 == 0),
            "light" => layout.cells_where(|place| place.iter().sum::<i32>() % 2 == 1),
            _ if let Some(number) = word.strip_prefix("row-") => {
                let home = layout.places.iter().map(|&place| ahead(place)).min()?;
                let number = i32::from(number.parse::<u8>().ok()?);
                layout.cells_where(|place| ahead(place) - home + 1 == number)
            }
            _ if let Some(&[letter @ b'a'..=b'z']) =
                word.strip_prefix("column-").map(str::as_bytes) =>
            {
                layout.cells_where(|[column, ..]| column == i32::from(letter - b'a'))
            }
            _ => sides.iter().find(|it| it.0 == word)?.1,
        })
    }

    /// Each set of cells that the `shape` of `entry` stands for: a picture wherever it fits, or a
    /// list of cells where it is.
    pub(super) fn shapes(&self, entry: &Node, shape: &Node) -> Result<BTreeSet<Cells>> {
        let (may_turn, mut sets) = (entry.flag_or("turn", false)?, BTreeSet::new());
        let index: BTreeMap<Vector, Cell> = self.layout.places.iter().copied().zip(0..).collect();
        for item in shape.some_items(1..=1024)? {
            if item.as_text().is_none() {
                sets.extend(Some(self.region(item)?).filter(|&cells| cells != 0));
                continue;
            }
            let turns = self.turns(self.spots(item)?);
            for spots in &turns[..if may_turn { turns.len() } else { 1 }] {
                self.spend(item, index.len())?;
                sets.extend(index.keys().filter_map(|&place| {
                    let cell = |&spot| index.get(&sum(place, difference(spot, spots[0]))).copied();
                    spots.iter().try_fold(0, |cells: Cells, spot| Some(cells | 1 << cell(spot)?))
                }));
            }
        }
        Ok(sets)
    }

    fn spots(&self, picture: &Node) -> Result<Vec<Vector>> {
        let (rows, mut spots) = (picture.rows()?, Vec::new());
        let down = if self.layout.shape.has_hexagons() { 1 } else { -1 };
        let width = |row: &str| row.split_whitespace().map(str::len).sum::<usize>();
        for (row, &(line, text)) in (0..).zip(&rows) {
            if width(text) != width(rows[0].1) {
                return Err(mistake(line, "the rows of this shape differ in length"));
            }
            for (column, symbol) in (0..).zip(text.split_whitespace().flat_map(str::chars)) {
                match symbol {
                    'x' | 'X' => spots.push([column, down * row, 0]),
                    '.' => {}
                    _ => {
                        return Err(
                            picture.takes("pictures of `x` and `.`, or lists of cells in a list")
                        );
                    }
                }
            }
        }
        match spots.len() {
            1..=MOST_CELLS => Ok(spots),
            _ => Err(picture.takes(format_args!("pictures with 1 to {MOST_CELLS} `x`"))),
        }
    }

    /// The spots as they are, and in each rotation and reflection.
    fn turns(&self, spots: Vec<Vector>) -> Vec<Vec<Vector>> {
        let (count, rotate): (_, fn(Vector) -> Vector) = match self.layout.shape.has_hexagons() {
            true => (6, |[column, row, _]| [-row, column + row, 0]),
            false => (4, |[column, row, _]| [-row, column, 0]),
        };
        let each =
            |spots: &[Vector], map: fn(Vector) -> Vector| spots.iter().map(|&it| map(it)).collect();
        let rotations = std::iter::successors(Some(spots), |spots| Some(each(spots, rotate)));
        let mut turns: Vec<Vec<Vector>> = rotations.take(count).collect();
        turns.extend(turns.clone().iter().map(|it| each(it, |[column, row, _]| [row, column, 0])));
        if self.layout.shape == Shape::Cube {
            let stand = |[column, row, layer]: Vector| [layer, column, row];
            let once: Vec<Vec<Vector>> = turns.iter().map(|it| each(it, stand)).collect();
            turns.extend(once.iter().flat_map(|it| [it.clone(), each(it, stand)]));
        }
        turns
    }
}
