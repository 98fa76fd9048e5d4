//! Where the points lie, on boards whose names say so.

use super::points::Point;

/// As many rows as there are letters for columns.
const MAX_ROWS: u8 = 26;

/// A column and a row, each from 0, at the bottom left.
pub(super) type Spot = (i32, i32);

/// The spots of a board whose points all have names like `a1`.
pub(super) struct Grid {
    spots: Vec<Spot>,
    pub(super) bottom_left: Spot,
    pub(super) top_right: Spot,
}

fn spot_named(name: &str) -> Option<Spot> {
    let (letter, number) = name.split_at_checked(1)?;
    let column = letter.to_ascii_lowercase().bytes().next().filter(u8::is_ascii_lowercase)? - b'a';
    let row = number.parse::<u8>().ok().filter(|row| (1..=MAX_ROWS).contains(row))? - 1;
    (!number.starts_with('0')).then_some((column.into(), row.into()))
}

impl Grid {
    pub(super) fn of(names: &[String]) -> Option<Self> {
        let spots: Vec<Spot> = names.iter().map(|name| spot_named(name)).collect::<Option<_>>()?;
        let corner = |pick: fn(i32, i32) -> i32| {
            spots.iter().copied().reduce(|a, b| (pick(a.0, b.0), pick(a.1, b.1)))
        };
        let (bottom_left, top_right) = (corner(i32::min)?, corner(i32::max)?);
        // One letter throughout, as in p1 to p7, only numbers the points.
        (bottom_left.0 != top_right.0).then_some(Self { spots, bottom_left, top_right })
    }

    pub(super) fn spot(&self, point: Point) -> Spot {
        self.spots[usize::from(point)]
    }

    pub(super) fn point_at(&self, spot: Spot) -> Option<Point> {
        self.spots.iter().position(|&known| known == spot).map(|index| index as Point)
    }

    pub(super) fn center(&self) -> Option<Point> {
        let middle = |low: i32, high: i32| ((low + high) % 2 == 0).then_some((low + high) / 2);
        let (low, high) = (self.bottom_left, self.top_right);
        self.point_at((middle(low.0, high.0)?, middle(low.1, high.1)?))
    }
}
