//! Any board as SVG.

use std::collections::BTreeSet;
use std::fmt::{Arguments, Write};

use serde::Serialize;

use super::board::{Board, Kind, Point};
use super::picture::PIECES;
use crate::words::markup;

/// The distance between two squares or points, and between two counters of a heap.
const STEP: i32 = 34;
const COUNTER_STEP: i32 = 18;
/// Beyond these, heaps are left to the plain text.
const MOST_HEAPS: usize = 20;
const MOST_COUNTERS: i32 = 40;
const MARK: &str = "#e69f00";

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
            Kind::Grid | Kind::Points => self.points_figure(colours, marked),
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

    fn points_figure(&self, colours: Option<&[String; 2]>, marked: &[String]) -> Option<Figure> {
        let spots: Vec<_> = self.points.iter().map(|point| point.spot).collect::<Option<_>>()?;
        let (left, top) = spots.iter().copied().reduce(|a, b| (a.0.min(b.0), a.1.min(b.1)))?;
        // The first row and column hold the coordinates.
        let place = |index: i32, first| index.checked_sub(first)?.checked_add(1)?.checked_mul(STEP);
        let center = |(column, row)| place(column, left).zip(place(row, top));
        let centers: Vec<_> = spots.into_iter().map(center).collect::<Option<_>>()?;
        let (right, bottom) = centers.iter().fold((0, 0), |a, b| (a.0.max(b.0), a.1.max(b.1)));
        let (width, height) = (right.checked_add(STEP)?, bottom.checked_add(STEP * 2 / 3)?);
        let mut figure = Figure { width, height, ..Figure::default() };

        for &[from, to] in &self.edges {
            let ((x1, y1), (x2, y2)) = (centers[from], centers[to]);
            figure.add(format_args!(
                r#"<line x1="{x1}" y1="{y1}" x2="{x2}" y2="{y2}" stroke="black"/>"#
            ));
        }
        let (has_coordinates, mut labels) = (self.has_coordinates(), BTreeSet::new());
        for (point, &(x, y)) in self.points.iter().zip(&centers) {
            self.add_point(&mut figure, (point, (x, y)), colours, marked.contains(&point.name));
            match point.name.split_at_checked(1).filter(|_| has_coordinates) {
                Some((letter, number)) => labels.extend([((x, 6), letter), ((6, y), number)]),
                None => _ = labels.insert(((x + STEP / 2, y - STEP / 2), &point.name)),
            }
        }
        labels.into_iter().for_each(|(at, label)| figure.text(at, 12, label));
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
        if self.kind == Kind::Grid {
            let (x, y) = (center.0 - STEP / 2, center.1 - STEP / 2);
            let plain = if colours.is_some() { "#5aa777" } else { "white" };
            let fill = if is_marked { MARK } else { plain };
            figure.add(format_args!(
                r#"<rect x="{x}" y="{y}" width="{STEP}" height="{STEP}" fill="{fill}" stroke="black"/>"#
            ));
        } else if is_marked {
            figure.circle(center, STEP / 2, MARK);
        }
        let counters = point.counters.map(|counters| counters.to_string());
        let words: String = [&point.label, &counters].into_iter().flatten().cloned().collect();
        match (point.piece, colours) {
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
