//! The contents of small sets of cells: the board's squares, and the shapes that end the game.
//!
//! A window and its contents are one feature with all their images, so a lesson serves for the whole
//! board, and for both players where a symmetry swaps them.

use std::collections::BTreeSet;

use bestmove_solver_core::Side;

use super::super::symmetry::{Symmetry, leaders, symmetries};
use crate::rules::layout::Layout;
use crate::rules::machine::{Bits, Position, Sieve};
use crate::rules::tables::{Cells, Form, Kind, Tables, What, members, set_of};

/// So many windows are read side by side.
const LANES: usize = 16;
/// The most contents of one window, and of one that joins two squares.
const MOST_CONTENTS: usize = 4096;
const MOST_WIDE_CONTENTS: usize = 729;
/// A sort of window is left out if there are more of it than so many for each cell.
const MOST_FOR_A_CELL: usize = 3;
/// Wide windows say more than squares, but there are more of them to read.
const MOST_WIDE: usize = 40;

#[derive(Debug)]
pub(super) struct Windows<B: Bits> {
    batches: Vec<Batch<B>>,
    /// By the side to move, window and contents: the feature.
    features: [Vec<u32>; 2],
}

/// Up to [`LANES`] windows. The contents of each are a number with a digit for each cell.
#[derive(Debug)]
struct Batch<B: Bits> {
    /// Where each window's features begin.
    starts: Vec<u32>,
    /// The bytes of the board that they touch: the pieces of one digit, and the shift to that byte.
    bytes: Vec<(Sieve<B>, i16)>,
    /// For each of those and its value, what it adds to each window's contents.
    table: Vec<[[u16; LANES]; 256]>,
}

/// The digits: 0 for an empty cell, and then one for each class of kinds that rules tell apart.
struct Digits {
    /// The leader of each class, and all its kinds.
    classes: Vec<(Kind, What)>,
}

impl Digits {
    fn of(tables: &Tables) -> Self {
        let leaders = leaders(tables);
        let led =
            |leader| What::of(tables.kinds().filter(|&it| leaders[usize::from(it)] == leader));
        let classes = tables.kinds().map(|kind| (kind, led(kind)));
        Self { classes: classes.filter(|class| class.1 != What::NOTHING).collect() }
    }

    fn radix(&self) -> usize {
        self.classes.len() + 1
    }

    fn contents(&self, window: Cells) -> usize {
        self.radix().saturating_pow(window.count_ones())
    }

    /// The value of a 1 on `cell`, which is in `window`.
    fn unit(&self, window: Cells, cell: u8) -> usize {
        self.contents(window & ((1 << cell) - 1))
    }

    /// What the `contents` of `window` become in `image`, where `symmetry` takes it.
    fn renamed(&self, symmetry: &Symmetry, [window, image]: [Cells; 2], contents: usize) -> usize {
        let part = |cell: u8| {
            let digit = contents / self.unit(window, cell) % self.radix();
            let kind = symmetry.kinds[usize::from(self.classes[digit.checked_sub(1)?].0)];
            let digit = 1 + self.classes.iter().position(|class| class.1.has(kind))?;
            Some(digit * self.unit(image, symmetry.cells[usize::from(cell)]))
        };
        members(window).filter_map(part).sum()
    }
}

/// The windows, in ascending order.
fn choose(layout: &Layout, tables: &Tables, digits: &Digits) -> Vec<Cells> {
    let mut beside = vec![0 as Cells; tables.cells()];
    for [from, to] in layout.links() {
        beside[usize::from(from)] |= 1 << to;
        beside[usize::from(to)] |= 1 << from;
    }
    let fits = |windows: &BTreeSet<Cells>, most: usize, most_contents: usize| {
        windows.len() <= most && windows.iter().all(|&it| digits.contents(it) <= most_contents)
    };
    // A square is two cells with just two neighbours in common. Among hexagons that is a rhombus.
    let pairs = (0..beside.len()).flat_map(|own| (0..own).map(move |other| (own, other)));
    let squares = pairs.map(|(own, other)| beside[own] & beside[other] | 1 << own | 1 << other);
    let mut squares: BTreeSet<Cells> = squares.filter(|it| it.count_ones() == 4).collect();
    if !fits(&squares, MOST_FOR_A_CELL * tables.cells(), MOST_CONTENTS) {
        squares.clear();
    }
    let joined = squares.iter().flat_map(|own| squares.iter().map(move |other| own | other));
    let wide: BTreeSet<Cells> = joined.filter(|it| it.count_ones() == 6).collect();
    let is_wide = !wide.is_empty() && fits(&wide, MOST_WIDE, MOST_WIDE_CONTENTS);
    let mut windows = if is_wide { wide } else { squares };

    let ends = tables.turns.iter().flat_map(|turn| &turn.ends);
    let patterns = ends.filter_map(|end| match &end.test.form {
        Form::Pattern(pairs) => Some(pairs.iter().map(|pair| pair[0])),
        _ => None,
    });
    let shapes = patterns.flatten().collect();
    if fits(&shapes, MOST_FOR_A_CELL * tables.cells(), MOST_CONTENTS) {
        windows.extend(shapes);
    }
    let covered = windows.iter().fold(0, |all, window| all | window);
    let with_neighbours = |cell: u8| set_of(members(beside[usize::from(cell)]).take(3)) | 1 << cell;
    windows.extend(members(tables.board() & !covered).map(with_neighbours));
    windows.into_iter().collect()
}

impl<B: Bits> Windows<B> {
    /// Its features are numbered from `first` on.
    pub(super) fn of(layout: &Layout, tables: &Tables, first: u32) -> Self {
        let digits = Digits::of(tables);
        let windows = choose(layout, tables, &digits);
        let mut starts = vec![0];
        windows.iter().for_each(|&it| starts.push(starts[starts.len() - 1] + digits.contents(it)));
        let batches = windows.chunks(LANES).zip(starts.chunks(LANES));
        Self {
            batches: batches
                .map(|(windows, starts)| Batch::new(windows, starts, &digits))
                .collect(),
            features: number((&windows, &starts), &digits, &symmetries(layout, tables), first),
        }
    }

    #[inline]
    pub(super) fn list(&self, position: &Position<B>, list: &mut Vec<u32>) {
        let features = &self.features[position.status.side()];
        for Batch { starts, bytes, table } in &self.batches {
            let mut contents = [0; LANES];
            for ((sieve, shift), rows) in bytes.iter().zip(table) {
                let row = &rows[usize::from(sieve.pick(position).shifted(*shift).into() as u8)];
                for lane in 0..LANES {
                    contents[lane] += row[lane];
                }
            }
            let feature = |(&start, &it): (&u32, &u16)| features[start as usize + usize::from(it)];
            list.extend(starts.iter().zip(&contents).map(feature));
        }
    }
}

/// Gives one number to each window's contents and all their images.
fn number(
    (windows, starts): (&[Cells], &[usize]),
    digits: &Digits,
    symmetries: &[Symmetry],
    mut next: u32,
) -> [Vec<u32>; 2] {
    const UNNUMBERED: u32 = u32::MAX;
    let mut features = Side::BOTH.map(|_| vec![UNNUMBERED; starts[windows.len()]]);
    for side in Side::BOTH {
        for (&window, &start) in windows.iter().zip(starts) {
            let images = symmetries.iter().filter_map(|symmetry| {
                let image = set_of(members(window).map(|cell| symmetry.cells[usize::from(cell)]));
                Some((symmetry, image, starts[windows.binary_search(&image).ok()?]))
            });
            let images: Vec<_> = images.collect();
            for contents in 0..digits.contents(window) {
                if features[side][start + contents] != UNNUMBERED {
                    continue;
                }
                for &(symmetry, image, start) in &images {
                    let side = if symmetry.swaps { side.opponent() } else { side };
                    features[side][start + digits.renamed(symmetry, [window, image], contents)] =
                        next;
                }
                next += 1;
            }
        }
    }
    features
}

impl<B: Bits> Batch<B> {
    fn new(windows: &[Cells], starts: &[usize], digits: &Digits) -> Self {
        let (mut bytes, mut table) = (Vec::new(), Vec::new());
        let all = windows.iter().fold(0, |all, window| all | window);
        for (digit, &(_, kinds)) in (1..).zip(&digits.classes) {
            for low in (0..Cells::BITS as u8).step_by(8).filter(|low| (all >> low) as u8 != 0) {
                let mut rows = [[0; LANES]; 256];
                for value in 1..rows.len() {
                    let cell = low + value.trailing_zeros() as u8;
                    rows[value] = rows[value & (value - 1)];
                    for (sum, &window) in rows[value].iter_mut().zip(windows) {
                        if window >> cell & 1 == 1 {
                            *sum += (digit * digits.unit(window, cell)) as u16;
                        }
                    }
                }
                bytes.push((Sieve::new(kinds), -i16::from(low)));
                table.push(rows);
            }
        }
        Self { starts: starts[..windows.len()].iter().map(|&it| it as u32).collect(), bytes, table }
    }
}
