//! How one player's pieces came to where they stand, while the other's keep still.

use std::ops::{BitAnd, BitOr, BitXor};

use super::bits::{ByteTables, Packing, Ranker, ones};
use crate::morris::Morris;
use crate::morris::points::Points;

pub(super) const MOST_EDGES_OR_LINES: usize = u64::BITS as usize;

/// A board's edges and lines, each as one bit of a word.
pub(super) struct Graph {
    /// The two ends of each edge.
    edges: Vec<u32>,
    /// The edges with just one end in a set. Each is one slide.
    cut: ByteTables<u64>,
    /// The edges with an end in a set.
    touching: ByteTables<u64>,
    /// The lines that lack no point of a set's byte.
    full_lines: ByteTables<u64>,
    /// For each byte of a set of lines, the edges that touch them.
    touching_lines: Box<[[u64; 256]; 8]>,
    has_many_lines: bool,
}

/// A word with a bit for each of `sets` that passes `test`.
fn select(sets: &[u32], test: impl Fn(u32) -> bool) -> u64 {
    sets.iter().zip(0..).map(|(&set, bit)| u64::from(test(set)) << bit).sum()
}

impl Graph {
    /// The edges and the lines must each fit in a word.
    pub(super) fn of(game: &Morris) -> Self {
        let edges_down = |(from, near): (usize, &Points)| {
            ones(near.bits()).filter(move |&to| to < from).map(move |to| 1 << from | 1 << to)
        };
        let edges: Vec<u32> = game.neighbours.iter().enumerate().flat_map(edges_down).collect();
        let lines: Vec<u32> = game.lines.iter().map(|line| line.bits()).collect();
        let touching = ByteTables::new(|set, _| select(&edges, |edge| edge & set != 0));
        let touching_lines = std::array::from_fn(|at| {
            std::array::from_fn(|byte| {
                let points = ones(byte as u8)
                    .filter_map(|line| lines.get(8 * at + line))
                    .fold(0, BitOr::bitor);
                touching.get(points, BitOr::bitor)
            })
        });
        Self {
            cut: ByteTables::new(|set, _| select(&edges, |edge| (edge & set).count_ones() == 1)),
            full_lines: ByteTables::new(|set, byte| select(&lines, |line| line & byte & !set == 0)),
            touching_lines: Box::new(touching_lines),
            has_many_lines: lines.len() > 16,
            touching,
            edges,
        }
    }

    /// The edges that touch a full line of `set`.
    #[inline(always)]
    fn at_full_lines(&self, set: u32) -> u64 {
        let lines = self.full_lines.get(set, BitAnd::bitand);
        let of_byte = |at: usize| self.touching_lines[at][usize::from((lines >> (8 * at)) as u8)];
        let edges = of_byte(0) | of_byte(1);
        if self.has_many_lines { (2..8).map(of_byte).fold(edges, BitOr::bitor) } else { edges }
    }
}

/// The moves of one player's pieces among the free points of a row.
pub(super) trait Motion {
    /// Some of the moves that lead to a set.
    type Arrivals: Copy + Default;

    /// The number of moves from `set`, and whether one of those that lead to it filled a line.
    fn survey(&self, set: u32) -> (u8, bool);

    /// The moves to `set` that filled a line, or else those that did not.
    fn arrivals(&self, set: u32, filled_a_line: bool) -> Self::Arrivals;

    /// Gives `each` the column from which each of these moves came.
    fn origins(&self, arrivals: Self::Arrivals, each: impl FnMut(u32));
}

pub(super) struct Sliding<'a> {
    graph: &'a Graph,
    free: Packing,
    ranker: &'a Ranker,
    /// The edges between free points.
    open_edges: u64,
    /// Their ends, packed and halved.
    steps: [u32; u64::BITS as usize],
}

impl<'a> Sliding<'a> {
    #[inline]
    pub(super) fn new(graph: &'a Graph, taken: u32, free: Packing, ranker: &'a Ranker) -> Self {
        let all = u64::MAX.unbounded_shr(u64::BITS - graph.edges.len() as u32);
        let open_edges = all & !graph.touching.get(taken, BitOr::bitor);
        let mut steps = [0; _];
        ones(open_edges).for_each(|edge| steps[edge] = ranker.halve(free.pack(graph.edges[edge])));
        Self { graph, free, ranker, open_edges, steps }
    }

    #[inline(always)]
    fn slides(&self, set: u32) -> u64 {
        self.graph.cut.get(set, BitXor::bitxor) & self.open_edges
    }
}

impl Motion for Sliding<'_> {
    /// The set, packed and halved, and the edges.
    type Arrivals = (u32, u64);

    #[inline(always)]
    fn survey(&self, set: u32) -> (u8, bool) {
        let slides = self.slides(set);
        (slides.count_ones() as u8, slides & self.graph.at_full_lines(set) != 0)
    }

    #[inline(always)]
    fn arrivals(&self, set: u32, filled_a_line: bool) -> (u32, u64) {
        // One end of a slide is empty, so it touches a full line only with its piece.
        let filling = self.graph.at_full_lines(set);
        let slides = self.slides(set) & if filled_a_line { filling } else { !filling };
        (self.ranker.halve(self.free.pack(set)), slides)
    }

    #[inline(always)]
    fn origins(&self, (halves, slides): (u32, u64), mut each: impl FnMut(u32)) {
        ones(slides).for_each(|edge| each(self.ranker.rank_halves(halves ^ self.steps[edge])));
    }
}

pub(super) struct Flying<'a> {
    pub(super) game: &'a Morris,
    pub(super) free: Packing,
    pub(super) free_points: u32,
    pub(super) ranker: &'a Ranker,
}

impl Flying<'_> {
    #[inline(always)]
    fn in_lines(&self, set: u32) -> u32 {
        self.game.in_lines(Points::from_bits(set)).bits()
    }
}

impl Motion for Flying<'_> {
    /// The set, the pieces that moved and the empty points, each packed and halved.
    type Arrivals = [u32; 3];

    #[inline(always)]
    fn survey(&self, set: u32) -> (u8, bool) {
        let moves = set.count_ones() * (self.free_points & !set).count_ones();
        (moves as u8, self.in_lines(set) != 0)
    }

    #[inline(always)]
    fn arrivals(&self, set: u32, filled_a_line: bool) -> [u32; 3] {
        let moved = if filled_a_line { self.in_lines(set) } else { set & !self.in_lines(set) };
        let halves = |set| self.ranker.halve(self.free.pack(set));
        [halves(set), halves(moved), halves(self.free_points & !set)]
    }

    #[inline(always)]
    fn origins(&self, [set, moved, empty]: [u32; 3], mut each: impl FnMut(u32)) {
        for to in ones(moved) {
            ones(empty).for_each(|from| each(self.ranker.rank_halves(set ^ 1 << to ^ 1 << from)));
        }
    }
}

/// Gives `each` the place among `sets` and the origin of each of their arrivals.
///
/// The arrivals of a batch are worked out first. The loop over each then knows its length at once,
/// so the CPU recovers sooner from guessing that wrong.
#[inline(always)]
pub(super) fn each_origin<M: Motion>(
    motion: &M,
    sets: &[u32],
    filled_a_line: bool,
    mut each: impl FnMut(usize, u32),
) {
    const BATCH: usize = 32;
    let mut arrivals = [M::Arrivals::default(); BATCH];
    for (start, sets) in (0..).step_by(BATCH).zip(sets.chunks(BATCH)) {
        for (arrivals, &set) in arrivals.iter_mut().zip(sets) {
            *arrivals = motion.arrivals(set, filled_a_line);
        }
        for (place, &arrivals) in (start..).zip(&arrivals[..sets.len()]) {
            motion.origins(arrivals, |origin| each(place, origin));
        }
    }
}
