//! A board's geometry: its cells, their names, and the straight lines from each.

use std::collections::{BTreeMap, BTreeSet};

use super::tables::{Cell, Cells, set_of};

/// A column, a row and a layer, or a difference of them.
pub(super) type Vector = [i32; 3];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shape {
    Square,
    Rhombus,
    Triangle,
    Hexagon,
    Cube,
    /// Points that are all joined.
    Complete,
    Graph,
}

impl Shape {
    pub(super) fn has_hexagons(self) -> bool {
        matches!(self, Self::Rhombus | Self::Triangle | Self::Hexagon)
    }

    pub(super) fn has_two_sizes(self) -> bool {
        matches!(self, Self::Square | Self::Rhombus)
    }

    /// The places of a grid of this size, in the rows of its picture.
    pub(super) fn frame(self, [width, height]: [usize; 2]) -> Vec<Vec<Vector>> {
        let (width, height) = (width as i32, height as i32);
        let row = |columns: std::ops::Range<i32>, row, layer| {
            columns.map(|column| [column, row, layer]).collect()
        };
        let square = |layer| (0..height).rev().map(move |at| row(0..width, at, layer));
        match self {
            Self::Square => square(0).collect(),
            Self::Cube => (0..width).flat_map(square).collect(),
            Self::Rhombus => (0..height).map(|at| row(0..width, at, 0)).collect(),
            Self::Triangle => (0..width).map(|at| row(0..width - at, at, 0)).collect(),
            Self::Hexagon => (0..2 * width - 1)
                .map(|at| {
                    row((width - 1 - at).max(0)..(3 * width - 2 - at).min(2 * width - 1), at, 0)
                })
                .collect(),
            Self::Complete | Self::Graph => vec![row(0..width, 0, 0)],
        }
    }

    /// How a difference of places looks: to the right, upwards, and to a higher layer.
    pub(super) fn heading(self, [column, row, layer]: Vector) -> Vector {
        if self.has_hexagons() { [2 * column + row, -row, 0] } else { [column, row, layer] }
    }

    fn steps(self) -> Vec<Vector> {
        let all = (0..27).map(|at| [at % 3 - 1, at / 3 % 3 - 1, at / 9 - 1]);
        let is_step = |&step @ [column, row, layer]: &Vector| {
            step != [0; 3]
                && (layer == 0 || self == Self::Cube)
                && (column != row || !self.has_hexagons())
        };
        all.filter(is_step).collect()
    }
}

#[derive(Clone, Debug)]
pub(super) struct Layout {
    pub(super) shape: Shape,
    pub(super) names: Vec<String>,
    /// Where each cell is. It is empty if that is not known.
    pub(super) places: Vec<Vector>,
    pub(super) rays: Vec<Vec<Ray>>,
    /// The cells in the order in which a position is written.
    pub(super) rows: Vec<Vec<Cell>>,
    /// If the cells are the edges of another board: that board, and the two ends of each.
    pub(super) points: Option<(Box<Layout>, Vec<[Cell; 2]>)>,
}

/// The cells in a straight line from another. On a grid there may be none, at its edge.
#[derive(Clone, Debug)]
pub(super) struct Ray {
    pub(super) heading: Vector,
    pub(super) cells: Vec<Cell>,
}

/// The letters of a column: `a` to `z`, and then `aa`.
pub(super) fn letters(column: i32) -> String {
    let last = char::from(b'a' + (column % 26) as u8);
    if column < 26 { last.into() } else { format!("{}{last}", letters(column / 26 - 1)) }
}

pub(super) fn difference(to: Vector, from: Vector) -> Vector {
    std::array::from_fn(|axis| to[axis] - from[axis])
}

pub(super) fn sum(place: Vector, step: Vector) -> Vector {
    std::array::from_fn(|axis| place[axis] + step[axis])
}

impl Layout {
    /// A grid with cells at the places in these `rows`.
    pub(super) fn grid(shape: Shape, rows: &[Vec<Vector>]) -> Self {
        let mut places = rows.concat();
        places.sort_unstable_by_key(|&[column, row, layer]| [layer, row, column]);
        let index: BTreeMap<Vector, Cell> = places.iter().copied().zip(0..).collect();
        let ray = |from: Vector, step: Vector| {
            let ahead = std::iter::successors(Some(from), |&at| Some(sum(at, step))).skip(1);
            let cells = ahead.map_while(|at| index.get(&at).copied()).collect();
            Ray { heading: shape.heading(step), cells }
        };
        let name = |&[column, row, layer]: &Vector| {
            let layer = if shape == Shape::Cube { letters(layer) } else { String::new() };
            format!("{}{}{layer}", letters(column), row + 1)
        };
        let (steps, rows) = (shape.steps(), rows.iter().filter(|row| !row.is_empty()));
        Self {
            shape,
            names: places.iter().map(name).collect(),
            rays: places.iter().map(|&at| steps.iter().map(|&it| ray(at, it)).collect()).collect(),
            rows: rows.map(|row| row.iter().map(|at| index[at]).collect()).collect(),
            places,
            points: None,
        }
    }

    /// Points that straight `lines` join. Their `places` may be left empty.
    pub(super) fn graph(
        shape: Shape,
        names: Vec<String>,
        places: Vec<Vector>,
        lines: &[Vec<Cell>],
    ) -> Self {
        let place = |cell: Cell| places.get(usize::from(cell)).copied().unwrap_or_default();
        let mut rays = vec![Vec::new(); names.len()];
        for line in lines.iter().flat_map(|it| [it.clone(), it.iter().rev().copied().collect()]) {
            for (at, pair) in line.windows(2).enumerate() {
                let heading = difference(place(pair[1]), place(pair[0]));
                rays[usize::from(pair[0])].push(Ray { heading, cells: line[at + 1..].to_vec() });
            }
        }
        let mut cells: Vec<Cell> = (0..names.len()).map(|cell| cell as Cell).collect();
        cells.sort_by_key(|&cell| (-place(cell)[1], place(cell)[0]));
        let rows = cells.chunk_by(|&a, &b| place(a)[1] == place(b)[1]).map(<[_]>::to_vec).collect();
        Self { shape, names, places, rays, rows, points: None }
    }

    /// The pairs of cells that an edge joins. On a grid those are the orthogonal neighbours.
    pub(super) fn links(&self) -> Vec<[Cell; 2]> {
        let is_drawn = |heading: Vector| {
            !matches!(self.shape, Shape::Square | Shape::Cube) || axes(heading) == 1
        };
        let pairs = self.rays_where(&is_drawn).filter_map(|(at, ray)| Some([at, *ray.first()?]));
        pairs.filter(|[from, to]| from < to).collect::<BTreeSet<_>>().into_iter().collect()
    }

    /// The board whose cells are the `links` of this one. Two are neighbours if they share a point.
    pub(super) fn of_edges(self, links: Vec<[Cell; 2]>) -> Self {
        let names = links.iter().map(|ends| ends.map(|end| self.name(end)).concat()).collect();
        let mut lines = Vec::new();
        for (own, ends) in links.iter().enumerate() {
            let meeting = (0..own).filter(|&other| links[other].iter().any(|it| ends.contains(it)));
            lines.extend(meeting.map(|other| vec![other as Cell, own as Cell]));
        }
        let edges = Self::graph(Shape::Graph, names, Vec::new(), &lines);
        Self { points: Some((Box::new(self), links)), ..edges }
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = Cell> + Clone + use<> {
        (0..self.names.len()).map(|cell| cell as Cell)
    }

    pub(super) fn name(&self, cell: Cell) -> &str {
        &self.names[usize::from(cell)]
    }

    pub(super) fn named(&self, name: &str) -> Option<Cell> {
        self.cells().find(|&cell| self.name(cell).eq_ignore_ascii_case(name))
    }

    pub(super) fn at(&self, place: Vector) -> Option<Cell> {
        self.places.iter().position(|&other| other == place).map(|cell| cell as Cell)
    }

    /// The cells whose place passes `test`.
    pub(super) fn cells_where(&self, test: impl Fn(Vector) -> bool) -> Cells {
        set_of(self.cells().zip(&self.places).filter(|&(_, &at)| test(at)).map(|(cell, _)| cell))
    }

    /// Each cell with each of its rays whose heading passes `test`.
    pub(super) fn rays_where<'a>(
        &'a self,
        test: &'a dyn Fn(Vector) -> bool,
    ) -> impl Iterator<Item = (Cell, &'a [Cell])> {
        self.cells().zip(&self.rays).flat_map(move |(cell, rays)| {
            rays.iter().filter(move |ray| test(ray.heading)).map(move |ray| (cell, &*ray.cells))
        })
    }

    /// For each cell, the first of each of its rays whose heading passes `test`.
    pub(super) fn neighbours(&self, test: &dyn Fn(Vector) -> bool) -> Vec<Cells> {
        let mut neighbours = vec![0; self.names.len()];
        for (cell, ray) in self.rays_where(test) {
            neighbours[usize::from(cell)] |= set_of(ray.first().copied());
        }
        neighbours
    }
}

/// In how many of the three dimensions a heading goes.
pub(super) fn axes(heading: Vector) -> usize {
    heading.iter().filter(|&&part| part != 0).count()
}
