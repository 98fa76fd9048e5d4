//! A board with black and white pieces, as SVG for print.

use std::collections::BTreeMap;
use std::fmt::Write;

use super::board::{Board, Kind};
use crate::words::markup;

/// The distance between two squares or points.
const STEP: i32 = 30;

impl Board {
    /// The board with its coordinates, if its points have places. `colours` are those of the sides.
    pub(crate) fn diagram(&self, colours: [&str; 2]) -> Option<String> {
        let spots: Vec<_> = self.points.iter().map(|point| point.spot).collect::<Option<_>>()?;
        let (left, top) = spots.iter().copied().reduce(|a, b| (a.0.min(b.0), a.1.min(b.1)))?;
        // The first row and column hold the coordinates.
        let center = |(column, row)| ((column - left + 1) * STEP + 5, (row - top + 1) * STEP + 5);
        let centers: Vec<(i32, i32)> = spots.into_iter().map(center).collect();
        let (right, bottom) =
            centers.iter().copied().reduce(|a, b| (a.0.max(b.0), a.1.max(b.1)))?;
        let (width, height, half) = (right + STEP / 2 + 2, bottom + STEP / 2 + 2, STEP / 2);

        let mut svg =
            format!(r#"<svg viewBox="0 0 {width} {height}" role="img" aria-label="board">"#);
        let mut add = |element: std::fmt::Arguments<'_>| _ = svg.write_fmt(element);
        for &[from, to] in &self.edges {
            let ((x1, y1), (x2, y2)) = (centers[from], centers[to]);
            add(format_args!(r#"<line x1="{x1}" y1="{y1}" x2="{x2}" y2="{y2}" stroke="black"/>"#));
        }
        let mut labels = BTreeMap::new();
        for (point, &(x, y)) in self.points.iter().zip(&centers) {
            if let Some((letter, number)) = point.name.split_at_checked(1) {
                labels.extend([((x, 13), letter), ((9, y + 4), number)]);
            }
            if self.kind == Kind::Grid {
                let (x, y) = (x - half, y - half);
                add(format_args!(
                    r#"<rect x="{x}" y="{y}" width="{STEP}" height="{STEP}" fill="none" stroke="black"/>"#
                ));
            }
            let (radius, fill) = match point.piece {
                Some(side) => (half - 3, colours[side]),
                None if self.kind == Kind::Grid => continue,
                None => (2, "black"),
            };
            add(format_args!(
                r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}" stroke="black"/>"#
            ));
        }
        for ((x, y), label) in labels {
            let label = markup(label);
            add(format_args!(
                r#"<text x="{x}" y="{y}" font-size="13" text-anchor="middle">{label}</text>"#
            ));
        }
        add(format_args!("</svg>"));
        if let Some([first, second]) = self.hands.filter(|&hands| hands != [0, 0]) {
            add(format_args!(
                "<small>In hand: {} {first}, {} {second}</small>",
                colours[0], colours[1]
            ));
        }
        Some(svg)
    }
}
