//! Any board as SVG.

use std::collections::BTreeMap;
use std::f64::consts::TAU;
use std::fmt::{Arguments, Write};

use serde::Serialize;

use super::board::{Board, Filling, Kind, Point, Region};
use super::picture::PIECES;
use crate::words::markup;

/// The distance between two squares or points, and between two counters of a heap.
const STEP: i32 = 34;
const COUNTER_STEP: i32 = 18;
const ROW_OF_HEXAGONS: i32 = 30;
/// Beyond these, heaps are left to the plain text.
const MOST_HEAPS: usize = 20;
const MOST_COUNTERS: i32 = 40;
const MARK: &str = "#e69f00";
/// For lines and tiles, in a game whose pieces have no colours.
const INKS: [&str; 2] = ["#222", "#1f77d0"];
const NOBODY: &str = "#888";

type Place = (i32, i32);

/// SVG elements, and the size of the box that holds them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Figure {
    width: i32,
    height: i32,
    elements: String,
}

impl Figure {
    /// One `svg` element, which takes the size that a page gives it.
    pub fn svg(&self) -> String {
        let Self { width, height, elements } = self;
        format!(
            r#"<svg viewBox="0 0 {width} {height}" role="img" aria-label="board">{elements}</svg>"#
        )
    }

    fn add(&mut self, element: Arguments<'_>) {
        _ = self.elements.write_fmt(element);
    }

    fn circle(&mut self, (x, y): (i32, i32), radius: i32, fill: &str) {
        self.add(format_args!(
            r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}" stroke="black"/>"#
        ));
    }

    fn line(&mut self, (x1, y1): Place, (x2, y2): Place, width: i32, colour: &str) {
        self.add(format_args!(
            r#"<line x1="{x1}" y1="{y1}" x2="{x2}" y2="{y2}" stroke="{colour}" stroke-width="{width}" stroke-linecap="round"/>"#
        ));
    }

    /// A square or a hexagon, which touches its neighbours.
    fn cell(&mut self, kind: Kind, (x, y): Place, fill: &str) {
        let (half, third, left) = (STEP / 2, ROW_OF_HEXAGONS / 3, x - STEP / 2);
        let top = y - half;
        match kind {
            Kind::Hexagons => self.add(format_args!(
                r#"<path d="M{left} {}l{half} -{third} {half} {third}v{}l-{half} {third} -{half} -{third}z" fill="{fill}" stroke="black"/>"#,
                y - third,
                2 * third,
            )),
            _ => self.add(format_args!(
                r#"<rect x="{left}" y="{top}" width="{STEP}" height="{STEP}" fill="{fill}" stroke="black"/>"#
            )),
        }
    }

    fn text(&mut self, (x, y): (i32, i32), size: i32, text: &str) {
        let (y, text) = (y + size / 3, markup(text));
        self.add(format_args!(
            r#"<text x="{x}" y="{y}" font-size="{size}" text-anchor="middle">{text}</text>"#
        ));
    }
}

impl Board {
    /// The board, if it has a shape. Pieces have the `colours` of their sides, or else are letters.
    /// The places that the `marked` clicks name stand out.
    pub(crate) fn figure(
        &self,
        colours: Option<&[String; 2]>,
        marked: &[String],
    ) -> Option<Figure> {
        match self.kind {
            Kind::None => None,
            Kind::Heaps => self.heaps_figure(marked),
            Kind::Grid | Kind::Hexagons | Kind::Points => self.points_figure(colours, marked),
        }
    }

    fn heaps_figure(&self, marked: &[String]) -> Option<Figure> {
        let size = |heap: &String| heap.parse().ok().filter(|&size| size <= MOST_COUNTERS);
        let sizes: Vec<i32> = self.heaps.iter().map(size).collect::<Option<_>>()?;
        let longest = *sizes.iter().max().filter(|_| sizes.len() <= MOST_HEAPS)?;
        let (width, height) = (STEP + longest * COUNTER_STEP, sizes.len() as i32 * STEP * 2 / 3);
        let mut figure = Figure { width, height, ..Figure::default() };
        for (heap, size) in (0..).zip(sizes) {
            let y = (2 * heap + 1) * STEP / 3;
            let taken = (1..=size).find(|taken| marked.contains(&format!("{heap}:{taken}")));
            figure.text((STEP / 3, y), 13, &size.to_string());
            for counter in 0..size {
                let fill = if size - counter <= taken.unwrap_or(0) { MARK } else { "#ccc" };
                figure.circle((STEP + counter * COUNTER_STEP, y), 7, fill);
            }
        }
        Some(figure)
    }

    /// The centre of each point, with room for the coordinates above and to the left.
    fn centers(&self) -> Option<Vec<Place>> {
        let free: Vec<_> = self.points.iter().filter(|point| point.between.is_none()).collect();
        let spots: Option<Vec<_>> = free.iter().map(|point| point.spot).collect();
        let columns = spots.iter().flatten().map(|&(column, _)| f64::from(column));
        let span = columns.clone().fold(f64::MIN, f64::max) - columns.fold(f64::MAX, f64::min);
        let (step, mut around) = (f64::from(STEP), 0.0);
        let mut place = |point: &Point| match point.spot.filter(|_| spots.is_some()) {
            Some((column, row)) => {
                let layers = point.layer.unwrap_or(0) as f64 * (span + 2.0);
                let (column, row) = (f64::from(column) + layers, f64::from(row));
                match self.kind {
                    Kind::Hexagons => {
                        ((column + row / 2.0) * step, row * f64::from(ROW_OF_HEXAGONS))
                    }
                    _ => (column * step, row * step),
                }
            }
            None => {
                let radius = step * (free.len() as f64 / 4.0).max(2.0);
                let (sin, cos) = f64::sin_cos(around);
                around += TAU / free.len() as f64;
                (radius * sin, -radius * cos)
            }
        };
        let places: Vec<_> =
            self.points.iter().map(|it| it.between.is_none().then(|| place(it))).collect();
        let least = |a: (f64, f64), b: (f64, f64)| (a.0.min(b.0), a.1.min(b.1));
        let (left, top) = places.iter().flatten().copied().reduce(least)?;
        let margin =
            step * if self.goals.is_empty() && self.kind != Kind::Hexagons { 1.0 } else { 1.25 };
        let whole = |length: f64| (length < 1e6).then_some((length + margin).round() as i32);
        let center = |(point, place): (&Point, &Option<(f64, f64)>)| {
            let (x, y) = place.or_else(|| {
                let [from, to] = point.between?.map(|end| places[end]);
                from.zip(to).map(|(from, to)| (from.0.midpoint(to.0), from.1.midpoint(to.1)))
            })?;
            whole(x - left).zip(whole(y - top))
        };
        self.points.iter().zip(&places).map(center).collect()
    }

    fn points_figure(&self, colours: Option<&[String; 2]>, marked: &[String]) -> Option<Figure> {
        let centers = self.centers()?;
        let (right, bottom) = centers.iter().fold((0, 0), |a, b| (a.0.max(b.0), a.1.max(b.1)));
        let below = if self.goals.is_empty() { STEP * 2 / 3 } else { STEP };
        let mut figure =
            Figure { width: right + STEP, height: bottom + below, ..Figure::default() };
        let ink = |side: Option<usize>| match (side, colours) {
            (Some(side), Some(colours)) => markup(&colours[side]).to_string(),
            (side, _) => side.map_or(NOBODY, |side| INKS[side]).to_owned(),
        };

        for goal in &self.goals {
            let (across, down) = outward(goal, &centers);
            for (x, y) in goal.points.iter().map(|&at| centers[at]) {
                figure.cell(self.kind, (x + across, y + down), &ink(goal.side));
            }
        }
        for &[from, to] in &self.edges {
            figure.line(centers[from], centers[to], 1, "black");
        }
        for point in &self.points {
            let Some([from, to]) = point.between.map(|ends| ends.map(|end| centers[end])) else {
                continue;
            };
            if point.piece.is_some() {
                figure.line(from, to, 6, "black");
            }
            match marked.contains(&point.name) {
                true => figure.line(from, to, 4, MARK),
                false => figure.line(from, to, point.piece.map_or(1, |_| 4), &ink(point.piece)),
            }
        }
        let (has_coordinates, mut labels) = (self.has_coordinates(), BTreeMap::new());
        for (index, (point, &(x, y))) in self.points.iter().zip(&centers).enumerate() {
            if self.is_vertex(index) {
                figure.circle((x, y), 9, "white");
                figure.text((x, y), 12, &point.name);
            }
            if point.between.is_some() || self.is_vertex(index) {
                continue;
            }
            self.add_point(&mut figure, (point, (x, y)), colours, marked.contains(&point.name));
            let Some([letter, number, layer]) = point.coordinates().filter(|_| has_coordinates)
            else {
                labels.insert((None, "", &*point.name), (x + STEP / 2, y - STEP / 2));
                continue;
            };
            // Each stands by the first of its cells.
            let (above, before) = match self.kind {
                Kind::Hexagons => ((x - STEP / 2, y - STEP), (x - STEP, y)),
                _ if point.layer.is_some() => ((x, 6), (x - STEP * 4 / 5, y)),
                _ => ((x, 6), (6, y)),
            };
            let corner = (!layer.is_empty()).then_some(("layer", layer, (before.0, 6)));
            for (axis, name, at) in
                [("column", letter, above), ("row", number, before)].into_iter().chain(corner)
            {
                labels
                    .entry((point.layer, axis, name))
                    .and_modify(|it| *it = at.min(*it))
                    .or_insert(at);
            }
        }
        for Region { side, points } in &self.tiles {
            for (from, to) in
                points.iter().flat_map(|&from| points.iter().map(move |&to| (from, to)))
            {
                let (from, to) = (centers[from], centers[to]);
                if f64::from(from.0 - to.0).hypot(f64::from(from.1 - to.1)) < f64::from(STEP + 2) {
                    figure.line(from, to, STEP - 8, &ink(*side));
                }
            }
        }
        labels.into_iter().for_each(|((_, axis, label), at)| {
            figure.text(at, 15, &format!("{label}{}", if axis == "layer" { ":" } else { "" }));
        });
        let hands = self.hands.zip(colours).filter(|&(hands, _)| hands != [0, 0]);
        for (hand, colour) in hands.iter().flat_map(|(hands, colours)| hands.iter().zip(*colours)) {
            figure.circle((STEP, figure.height + 8), 7, &markup(colour));
            figure.text((STEP + 44, figure.height + 8), 12, &format!("{hand} in hand"));
            (figure.width, figure.height) = (figure.width.max(STEP + 88), figure.height + 18);
        }
        Some(figure)
    }

    fn add_point(
        &self,
        figure: &mut Figure,
        (point, center): (&Point, (i32, i32)),
        colours: Option<&[String; 2]>,
        is_marked: bool,
    ) {
        if self.kind != Kind::Points {
            let plain = if colours.is_some() { "#5aa777" } else { "white" };
            figure.cell(self.kind, center, if is_marked { MARK } else { plain });
        } else if is_marked {
            figure.circle(center, STEP / 2, MARK);
        }
        let counters = point.counters.map(|counters| counters.to_string());
        let words: String = [&point.label, &counters].into_iter().flatten().cloned().collect();
        match (point.piece, colours) {
            _ if matches!(point.filling, Some(Filling::Blocked | Filling::Tile)) => figure.cell(
                if self.kind == Kind::Hexagons { self.kind } else { Kind::Grid },
                center,
                "#555",
            ),
            (None, _) if point.filling.is_some() && words.is_empty() => {
                figure.circle(center, STEP / 2 - 4, "#ccc")
            }
            (Some(side), Some(colours)) => {
                figure.circle(center, STEP / 2 - 4, &markup(&colours[side]))
            }
            (Some(side), None) => figure.text(center, 24, &PIECES[side].to_string()),
            (None, _) if self.kind == Kind::Points && words.is_empty() => {
                figure.circle(center, 2, "black")
            }
            (None, _) => {}
        }
        // Words stand beside a piece, whose colour could hide them.
        let shift = if point.piece.is_some() { STEP * 2 / 5 } else { 0 };
        if !words.is_empty() {
            figure.text((center.0 + shift, center.1 + shift), 18 - shift / 2, &words);
        }
    }
}

/// A short step from a goal away from the middle of the board, at a right angle to its length.
fn outward(Region { points, .. }: &Region, centers: &[Place]) -> Place {
    let middle = |places: &[Place]| {
        let mean = |axis: fn(&Place) -> i32| {
            places.iter().map(|it| f64::from(axis(it))).sum::<f64>() / places.len() as f64
        };
        (mean(|it| it.0), mean(|it| it.1))
    };
    let own: Vec<_> = points.iter().map(|&at| centers[at]).collect();
    let (goal, board) = (middle(&own), middle(centers));
    let away = (goal.0 - board.0, goal.1 - board.1);
    let (x, y) = match (own.iter().min(), own.iter().max()) {
        (Some(first), Some(last)) if first != last => {
            let normal = (f64::from(first.1 - last.1), f64::from(last.0 - first.0));
            let sign = (normal.0 * away.0 + normal.1 * away.1).signum();
            (sign * normal.0, sign * normal.1)
        }
        _ => away,
    };
    let scale = 6.0 / x.hypot(y).max(1.0);
    ((x * scale).round() as i32, (y * scale).round() as i32)
}
