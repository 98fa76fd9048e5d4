//! The packed key: a position as a number with a digit for each cell, in the least of its images.
//!
//! Kinds that no rule tells apart share a digit. Where a symmetry swaps the players, every image
//! has the first player to move.

use bestmove_solver_core::Side;

use super::symmetry::{Kinds, Symmetry, leaders};
use crate::rules::machine::{Bits, Position, Sieve, Status};
use crate::rules::tables::{Kind, MOST_KINDS, Tables, What};

/// The most images that are looked up side by side, and that are worked out for every position.
const MOST_TABLED: usize = 16;
const MOST_ALWAYS: usize = 8;
/// More images pay only in positions with about as many pieces as the start.
const NEAR_START: u32 = 8;

/// Where the digits are.
#[derive(Debug)]
pub(in crate::rules) struct Packing {
    leaders: Kinds,
    /// For each cell, its word and the value of a 1 there.
    places: Vec<(usize, u64)>,
    /// The same, in the last word, for the side and the end, and for each kind's hand.
    turn_unit: u64,
    hand_units: [u64; MOST_KINDS],
    digits: [u64; MOST_KINDS],
    pub(in crate::rules) words: usize,
}

impl Packing {
    pub(in crate::rules) fn new(tables: &Tables) -> Self {
        let leaders = leaders(tables);
        let (mut digits, mut radix) = ([0; MOST_KINDS], 1);
        for kind in tables.kinds().filter(|&kind| leaders[usize::from(kind)] == kind) {
            (digits[usize::from(kind)], radix) = (radix, radix + 1);
        }
        let (mut word, mut unit) = (0, 1u128);
        let mut place = |values: u64| {
            if unit * u128::from(values) > 1 << 64 {
                (word, unit) = (word + 1, 1);
            }
            let place = (word, unit as u64);
            unit *= u128::from(values);
            place
        };
        let places = (0..tables.cells()).map(|_| place(radix)).collect();
        let hand_radix = 1 + u64::from(tables.hands.iter().flatten().max().copied().unwrap_or(0));
        let (mut hand_units, mut values) = ([0; MOST_KINDS], Status::TURNS);
        for (unit, _) in hand_units.iter_mut().zip(&tables.hands).filter(|it| it.1.is_some()) {
            (*unit, values) = (values, values * hand_radix);
        }
        let (word, turn_unit) = place(values);
        let hand_units = hand_units.map(|unit| unit * turn_unit);
        Self { leaders, places, turn_unit, hand_units, digits, words: word + 1 }
    }

    /// The word and the value of a piece on a cell, in an image.
    #[inline(always)]
    fn weight(&self, image: &Symmetry, kind: Kind, cell: usize) -> (usize, u64) {
        let (word, unit) = self.places[usize::from(image.cells[cell])];
        (word, unit * self.digits[usize::from(image.kinds[usize::from(kind)])])
    }

    /// The value of one piece in hand, in an image.
    fn hand_unit(&self, image: &Symmetry, kind: Kind) -> u64 {
        self.hand_units[usize::from(image.kinds[usize::from(kind)])]
    }
}

#[derive(Debug)]
pub(in crate::rules) struct Keys<B: Bits> {
    packing: Packing,
    /// Each leader, and the cells of all kinds that it stands for.
    classes: Vec<(Kind, Sieve<B>)>,
    /// The kinds that have a hand.
    handed: Vec<Kind>,
    bytes: usize,
    /// By the side to move.
    views: [View; 2],
    start_pieces: u32,
}

/// The images of the positions with one side to move.
#[derive(Debug)]
struct View {
    images: Vec<Symmetry>,
    /// Clears the side's bit, if the images swap the players.
    turn_mask: u64,
    /// So many images are looked up at once, or none.
    lanes: usize,
    /// By word, class, byte of the board and its value: what that adds in each of those images.
    table: Vec<u64>,
    /// By kind with a hand: what one piece adds in each.
    hands: Vec<u64>,
}

impl<B: Bits> Keys<B> {
    /// The `symmetries` must hold one that keeps the players.
    pub(in crate::rules) fn new(tables: &Tables, symmetries: &[Symmetry]) -> Self {
        let packing = Packing::new(tables);
        let led = |leader| {
            What::of(tables.kinds().filter(|&it| packing.leaders[usize::from(it)] == leader))
        };
        let classes = tables.kinds().filter(|&kind| led(kind) != What::NOTHING);
        let classes: Vec<_> = classes.map(|kind| (kind, Sieve::new(led(kind)))).collect();
        let handed: Vec<_> =
            tables.kinds().filter(|&it| tables.hands[usize::from(it)].is_some()).collect();
        let bytes = tables.cells().div_ceil(8);
        let view = |side: Side| {
            let swaps = side == Side::Second && symmetries.iter().any(|it| it.swaps);
            let images: Vec<_> =
                symmetries.iter().filter(|it| it.swaps == swaps).cloned().collect();
            let tabled = &images[..if images.len() <= MOST_TABLED { images.len() } else { 1 }];
            let lanes = if B::KEY_WORDS > 2 { 0 } else { tabled.len().next_power_of_two().max(2) };
            let lane = |lane: usize| &tabled[lane % tabled.len()];
            let mut table = vec![0; packing.words * classes.len() * bytes * 256 * lanes];
            for (index, rows) in table.chunks_exact_mut((256 * lanes).max(1)).enumerate() {
                let (word, class) = (index / bytes / classes.len(), index / bytes % classes.len());
                for (bit, cell) in (index % bytes * 8..tables.cells()).take(8).enumerate() {
                    let weights =
                        (0..lanes).map(|it| packing.weight(lane(it), classes[class].0, cell));
                    let weights: Vec<_> =
                        weights.map(|it| if it.0 == word { it.1 } else { 0 }).collect();
                    let (without, with) = rows.split_at_mut(lanes << bit);
                    for ((sum, rest), weight) in
                        with.iter_mut().zip(&*without).zip(weights.iter().cycle())
                    {
                        *sum = rest + weight;
                    }
                }
            }
            let hands = handed.iter().flat_map(|&kind| (0..lanes).map(move |it| (it, kind)));
            let hands = hands.map(|(it, kind)| packing.hand_unit(lane(it), kind)).collect();
            View { turn_mask: Status::TURNS - 1 - u64::from(swaps), lanes, table, hands, images }
        };
        let (views, start_pieces) =
            (Side::BOTH.map(view), tables.start.iter().map(|it| it.count_ones()).sum());
        Self { packing, classes, handed, bytes, views, start_pieces }
    }

    /// A key that is quick to find. With many symmetries, some images of a position may differ in it.
    #[inline(always)]
    pub(in crate::rules) fn key(&self, position: &Position<B>) -> B::Key {
        let view = &self.views[position.status.side()];
        let is_near_start =
            || position.holding(What::OCCUPIED).count().abs_diff(self.start_pieces) <= NEAR_START;
        match view.lanes {
            0 if view.images.len() <= MOST_ALWAYS || is_near_start() => self.thorough_key(position),
            0 => self.least(position, view, &view.images[..1]),
            _ if view.images.len() > MOST_TABLED && is_near_start() => self.thorough_key(position),
            2 => self.looked_up::<2>(position, view),
            4 => self.looked_up::<4>(position, view),
            8 => self.looked_up::<8>(position, view),
            _ => self.looked_up::<MOST_TABLED>(position, view),
        }
    }

    /// The key that all images share.
    pub(in crate::rules) fn thorough_key(&self, position: &Position<B>) -> B::Key {
        let view = &self.views[position.status.side()];
        self.least(position, view, &view.images)
    }

    #[inline(never)]
    fn least(&self, position: &Position<B>, view: &View, images: &[Symmetry]) -> B::Key {
        let (packing, status) = (&self.packing, position.status);
        let mut least = B::Key::default();
        least.as_mut()[0] = u64::MAX;
        for (index, image) in images.iter().enumerate() {
            let mut key = B::Key::default();
            let words = key.as_mut();
            for &(kind, ref sieve) in &self.classes {
                for cell in sieve.pick(position).cells() {
                    let (word, weight) = packing.weight(image, kind, cell.into());
                    words[word] += weight;
                }
            }
            let hands = self
                .handed
                .iter()
                .map(|&it| u64::from(status.hand(it)) * packing.hand_unit(image, it));
            words[packing.words - 1] +=
                (status.0 & view.turn_mask) * packing.turn_unit + hands.sum::<u64>();
            if index == 0 || words < least.as_mut() {
                least = key;
            }
        }
        least
    }

    /// The same for up to two words and `N` images, a byte of the board at a time.
    #[inline(never)]
    fn looked_up<const N: usize>(&self, position: &Position<B>, view: &View) -> B::Key {
        let mut blocks = view.table.as_chunks::<N>().0.as_chunks::<256>().0.iter();
        let mut word = || {
            let mut sums = [0; N];
            for (_, sieve) in &self.classes {
                let mut cells = sieve.pick(position).into() as u64;
                for block in blocks.by_ref().take(self.bytes) {
                    let row = &block[usize::from(cells as u8)];
                    (sums, cells) =
                        (std::array::from_fn(|lane| sums[lane] + row[lane]), cells >> 8);
                }
            }
            sums
        };
        let first = (self.packing.words > 1).then(&mut word);
        let mut last = word();
        for (&kind, units) in self.handed.iter().zip(view.hands.as_chunks::<N>().0) {
            last = std::array::from_fn(|it| {
                last[it] + units[it] * u64::from(position.status.hand(kind))
            });
        }
        let turn = (position.status.0 & view.turn_mask) * self.packing.turn_unit;
        let mut key = B::Key::default();
        if let Some(first) = first {
            let (first, last) = first.into_iter().zip(last).fold((u64::MAX, u64::MAX), Ord::min);
            key.as_mut()[..2].copy_from_slice(&[first, last + turn]);
        } else {
            key.as_mut()[0] = last.into_iter().fold(u64::MAX, Ord::min) + turn;
        }
        key
    }
}
