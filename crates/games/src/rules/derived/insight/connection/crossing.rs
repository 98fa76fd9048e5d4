//! Whether two players' chains must cross, so that both cannot be made.
//!
//! Draw each two neighbours as a straight line. If no lines meet, and the regions are on the convex
//! hull, then chains that share no cell have their ends on two separate arcs of the hull.

use crate::rules::layout::{Layout, Vector};
use crate::rules::tables::{Cells, members};

/// Positive if `c` is to the left of the way from `a` to `b`, and 0 on that line.
fn turn(a: Vector, b: Vector, c: Vector) -> i64 {
    let along = |to: Vector, axis: usize| i64::from(to[axis]) - i64::from(a[axis]);
    (along(b, 0) * along(c, 1) - along(b, 1) * along(c, 0)).signum()
}

/// Whether `c` is on the line from `a` to `b`, and at neither end.
fn is_between(a: Vector, b: Vector, c: Vector) -> bool {
    turn(a, b, c) == 0 && a.min(b) < c && c < a.max(b)
}

fn is_plane(places: &[Vector], neighbours: &[Cells]) -> bool {
    let from = |(&a, &others): (&Vector, &Cells)| {
        members(others).map(|to| [a, places[usize::from(to)]]).collect::<Vec<_>>()
    };
    let lines: Vec<_> = places.iter().zip(neighbours).flat_map(from).collect();
    let parts = |[a, b]: [Vector; 2], [c, d]: [Vector; 2]| turn(a, b, c) * turn(a, b, d) < 0;
    let is_clear = |(at, &line): (usize, &[Vector; 2])| {
        !places.iter().any(|&place| is_between(line[0], line[1], place))
            && !lines[..at].iter().any(|&other| parts(line, other) && parts(other, line))
    };
    let is_alone = |(at, place): (usize, &Vector)| place[2] == 0 && !places[..at].contains(place);
    places.iter().enumerate().all(is_alone) && lines.iter().enumerate().all(is_clear)
}

/// The cells on the convex hull, in their order around it. Unless all are on one line, none is there twice.
fn hull(places: &[Vector]) -> Vec<usize> {
    let mut cells: Vec<_> = (0..places.len()).collect();
    cells.sort_by_key(|&cell| places[cell]);
    let mut around = Vec::new();
    for _ in 0..2 {
        let mut half: Vec<usize> = Vec::new();
        for &cell in &cells {
            while let [.., a, b] = half[..]
                && turn(places[a], places[b], places[cell]) < 0
            {
                half.pop();
            }
            half.push(cell);
        }
        around.extend(&half[1..]);
        cells.reverse();
    }
    around
}

/// Whether a group that touches all of one player's `regions` leaves no such group to the other.
pub(super) fn must_cross(layout: &Layout, neighbours: &[Cells], regions: [&[Cells]; 2]) -> bool {
    if layout.places.len() != neighbours.len() || !is_plane(&layout.places, neighbours) {
        return false;
    }
    let hull = hull(&layout.places);
    let rim = hull.iter().fold(0, |all: Cells, cell| all | 1 << cell);
    let touches_all = |arc: Cells, regions: &[Cells]| regions.iter().all(|it| it & arc != 0);
    let has_room = |start: usize| {
        let mut arc = 0;
        hull[start..].iter().chain(&hull[..start]).any(|cell| {
            arc |= 1 << cell;
            touches_all(arc, regions[0]) && touches_all(rim & !arc, regions[1])
        })
    };
    rim.count_ones() as usize == hull.len()
        && regions.concat().iter().all(|region| region & !rim == 0)
        && !(0..hull.len()).any(has_room)
}
