/// A point, by its place in the rules file.
pub(super) type Point = u8;

pub(super) const MAX_POINTS: usize = u32::BITS as usize;

/// A set of points. It iterates in the order of the rules file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Points(u32);

impl Points {
    #[inline]
    pub(super) fn from_bits(bits: u32) -> Self {
        Self(bits)
    }

    #[inline]
    pub(super) fn bits(self) -> u32 {
        self.0
    }

    /// Takes out the first point.
    #[inline]
    pub(super) fn pop(&mut self) -> Option<Point> {
        let point = (self.0 != 0).then(|| self.0.trailing_zeros() as Point)?;
        self.0 &= self.0 - 1;
        Some(point)
    }

    #[inline]
    pub(super) fn iter(self) -> Iter {
        Iter(self)
    }

    #[inline]
    pub(super) fn contains(self, point: Point) -> bool {
        self.0 >> point & 1 == 1
    }

    #[inline]
    pub(super) fn covers(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    #[inline]
    pub(super) fn with(self, point: Point) -> Self {
        Self(self.0 | 1 << point)
    }

    #[inline]
    pub(super) fn without(self, point: Point) -> Self {
        Self(self.0 & !(1 << point))
    }

    #[inline]
    pub(super) fn minus(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    #[inline]
    pub(super) fn among(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    #[inline]
    pub(super) fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    #[inline]
    pub(super) fn is_empty(self) -> bool {
        self.0 == 0
    }
}

impl IntoIterator for Points {
    type Item = Point;
    type IntoIter = Iter;

    #[inline]
    fn into_iter(self) -> Iter {
        self.iter()
    }
}

#[derive(Clone)]
pub(super) struct Iter(Points);

impl Iterator for Iter {
    type Item = Point;

    #[inline]
    fn next(&mut self) -> Option<Point> {
        self.0.pop()
    }
}

impl FromIterator<Point> for Points {
    fn from_iter<I: IntoIterator<Item = Point>>(points: I) -> Self {
        points.into_iter().fold(Self::default(), Self::with)
    }
}

/// The point called `name`, in any case.
pub(super) fn find(names: &[String], name: &str) -> Option<Point> {
    names.iter().position(|known| known.eq_ignore_ascii_case(name)).map(|index| index as Point)
}

/// As [`find`], with a message that lists the points.
pub(super) fn lookup(names: &[String], name: &str) -> Result<Point, String> {
    find(names, name)
        .ok_or_else(|| format!("there is no point {name:?}; the points are {}", names.join(" ")))
}
