//! Numbers the ways to put some pieces on a board, with mirror images as one.
//!
//! The pieces of one kind choose a *row*, of which there is one for each set of cells up to symmetry.
//! The others choose a column, among the cells that are left.

use std::sync::{Arc, OnceLock};

use crate::rules::machine::Bits;
use crate::rules::tables::Cell;

pub(super) const KINDS: usize = <u64 as Bits>::KINDS;
/// The most pieces of one kind, and the most ways to put them on the board.
pub(super) const MOST_PIECES: usize = 15;
pub(super) const MOST_SETS: u64 = 1 << 20;

/// For each cell, the one that it becomes.
pub(super) type Mirror = [Cell; 64];

static BINOMIALS: [[u64; MOST_PIECES + 1]; 65] = {
    let (mut table, mut at) = ([[0; MOST_PIECES + 1]; 65], 0);
    while at < 65 * (MOST_PIECES + 1) {
        let (n, k) = (at / (MOST_PIECES + 1), at % (MOST_PIECES + 1));
        table[n][k] = match (n, k) {
            (_, 0) => 1,
            (0, _) => 0,
            _ => table[n - 1][k - 1] + table[n - 1][k],
        };
        at += 1;
    }
    table
};

pub(super) fn binomial(cells: usize, pieces: usize) -> u64 {
    BINOMIALS[cells][pieces]
}

/// The place of `set` among those with so many `pieces`, in their order as numbers. It is `None`
/// for a set of another size.
#[inline(always)]
fn place_of(mut set: u64, pieces: usize) -> Option<u64> {
    let mut place = 0;
    for piece in 1..pieces + 1 {
        place += BINOMIALS[..64].get(set.trailing_zeros() as usize)?[piece % (MOST_PIECES + 1)];
        set = set.without_lowest();
    }
    (set == 0).then_some(place)
}

/// All sets of so many `pieces`, in that order.
fn sets(cells: usize, pieces: usize) -> impl Iterator<Item = u64> {
    let next = |&set: &u64| {
        let carried = set.checked_add(set ^ set.without_lowest())?;
        Some(carried | (set ^ carried).checked_shr(2 + set.trailing_zeros()).unwrap_or(0))
    };
    std::iter::successors(Some((1 << pieces) - 1), next).take(binomial(cells, pieces) as usize)
}

#[inline(always)]
pub(super) fn image(set: u64, mirror: &Mirror) -> u64 {
    set.cells().fold(0, |image, cell| image | u64::bit(mirror[usize::from(cell % 64)]))
}

struct Row {
    set: u64,
    /// A bit for each mirror but the first that leaves the set as it is.
    own_mirrors: u64,
    /// For each cell, its place among those that are left; and for each place, its cell.
    places: Mirror,
    cells: Mirror,
}

/// The rows for some number of pieces.
pub(super) struct Rows {
    pieces: usize,
    cells: usize,
    mirrors: Arc<[Mirror]>,
    rows: Vec<Row>,
    /// For each set, its row and a mirror that takes it there.
    ways: Vec<(u32, u8)>,
}

impl Rows {
    /// The `mirrors` are a group of at most 64, with the identity first.
    pub(super) fn new(cells: usize, pieces: usize, mirrors: Arc<[Mirror]>) -> Self {
        let inverse = |mirror: &Mirror| {
            let undoes = |other: &Mirror| {
                (0..cells).all(|at| usize::from(other[usize::from(mirror[at])]) == at)
            };
            mirrors.iter().position(undoes).expect("a group has inverses") as u8
        };
        let inverses: Vec<_> = mirrors.iter().map(inverse).collect();
        let (mut rows, mut ways) = (Vec::new(), vec![None; binomial(cells, pieces) as usize]);
        for (place, set) in sets(cells, pieces).enumerate() {
            if ways[place].is_some() {
                continue;
            }
            let mut row = Row { set, own_mirrors: 0, places: [63; 64], cells: [0; 64] };
            for (index, mirror) in mirrors.iter().enumerate() {
                let other = place_of(image(set, mirror), pieces).expect("it has as many pieces");
                ways[other as usize].get_or_insert((rows.len() as u32, inverses[index]));
                row.own_mirrors |= u64::from(index > 0 && other as usize == place) << index;
            }
            for (place, cell) in (0..).zip((0..cells as Cell).filter(|&cell| !set.has(cell))) {
                (row.places[usize::from(cell)], row.cells[usize::from(place)]) = (place, cell);
            }
            rows.push(row);
        }
        Self { pieces, cells, mirrors, rows, ways: ways.into_iter().flatten().collect() }
    }
}

/// The arrangements with so many pieces of each kind.
pub(super) struct Arrangements {
    rows: Arc<Rows>,
    /// The pieces of the second kind and the third, and the ways to put each down.
    pieces: [usize; 2],
    ways: [u64; 2],
    sets: OnceLock<[Vec<u64>; 2]>,
}

impl Arrangements {
    pub(super) fn new(rows: Arc<Rows>, pieces: [usize; 2]) -> Self {
        let left = rows.cells - rows.pieces;
        let ways = [binomial(left, pieces[0]), binomial(left - pieces[0], pieces[1])];
        Self { rows, pieces, ways, sets: OnceLock::new() }
    }

    pub(super) fn count(&self) -> u64 {
        self.rows.rows.len() as u64 * self.width()
    }

    pub(super) fn pieces(&self) -> [usize; KINDS] {
        [self.rows.pieces, self.pieces[0], self.pieces[1]]
    }

    pub(super) fn width(&self) -> u64 {
        self.ways[0] * self.ways[1]
    }

    #[inline(always)]
    fn sets(&self) -> &[Vec<u64>; 2] {
        self.sets.get_or_init(|| {
            let (left, [second, third]) = (self.rows.cells - self.rows.pieces, self.pieces);
            [sets(left, second).collect(), sets(left - second, third).collect()]
        })
    }

    /// The sets in a column of a row, where there is no third kind.
    #[inline(always)]
    pub(super) fn in_row(&self, row: u32, column: u32) -> [u64; 2] {
        let row = &self.rows.rows[row as usize];
        [row.set, image(self.sets()[0][column as usize], &row.cells)]
    }

    /// The column of the `second` set there.
    #[inline(always)]
    pub(super) fn column(&self, row: u32, second: u64) -> Option<u32> {
        let places = &self.rows.rows[row as usize].places;
        place_of(image(second, places), self.pieces[0]).map(|column| column as u32)
    }

    /// The columns of its images under the row's own mirrors.
    #[inline]
    pub(super) fn mirrored(&self, row: u32, column: u32) -> impl Iterator<Item = u32> {
        self.rows.rows[row as usize].own_mirrors.cells().filter_map(move |mirror| {
            let mirror = &self.rows.mirrors[usize::from(mirror)];
            self.column(row, image(self.in_row(row, column)[1], mirror))
        })
    }

    /// `None` if it has other numbers of pieces.
    #[inline(always)]
    pub(super) fn rank(&self, [first, second, third]: [u64; KINDS]) -> Option<u64> {
        let Rows { pieces, mirrors, rows, ways, .. } = &*self.rows;
        let (number, mirror) = ways[place_of(first, *pieces)? as usize];
        let (row, mirror) = (&rows[number as usize], &mirrors[usize::from(mirror)]);
        let squeezed = |set: u64| {
            let place = |cell: Cell| row.places[usize::from(mirror[usize::from(cell % 64)] % 64)];
            set.cells().fold(0, |all, cell| all | u64::bit(place(cell)))
        };
        let column = match row.own_mirrors == 0 && self.pieces[1] == 0 && third == 0 {
            true => place_of(squeezed(second), self.pieces[0])?,
            false => self.least_column(row, [second, third].map(|set| image(set, mirror)))?,
        };
        Some(u64::from(number) * self.width() + column)
    }

    #[inline(never)]
    fn least_column(&self, row: &Row, sets: [u64; 2]) -> Option<u64> {
        let mirrored = |at: Cell| sets.map(|set| image(set, &self.rows.mirrors[usize::from(at)]));
        let least = row.own_mirrors.cells().map(mirrored).fold(sets, Ord::min);
        let [second, third] = least.map(|set| image(set, &row.places));
        let squeeze = |cell: Cell| u64::bit(cell - (second & (u64::bit(cell) - 1)).count() as Cell);
        let third = third.cells().fold(0, |all, cell| all | squeeze(cell));
        Some(place_of(second, self.pieces[0])? * self.ways[1] + place_of(third, self.pieces[1])?)
    }

    #[inline]
    pub(super) fn unrank(&self, rank: u64) -> [u64; KINDS] {
        let ([seconds, thirds], width) = (self.sets(), self.width());
        let (row, column) = (&self.rows.rows[(rank / width) as usize], rank % width);
        if self.pieces[1] == 0 {
            return [row.set, image(seconds[column as usize], &row.cells), 0];
        }
        let second = seconds[(column / self.ways[1]) as usize];
        let spread = |place: Cell| (!second).cells().nth(place.into()).map_or(0, u64::bit);
        let third = thirds[(column % self.ways[1]) as usize].cells().map(spread).sum();
        [row.set, image(second, &row.cells), image(third, &row.cells)]
    }
}
