//! Improves each value from those of its moves. That needs no moves backwards, and so no memory.

use super::THREADED_FROM;
use super::lists::{Edge, Head, Lists, Replayer, is_same_position};
use super::values::{Code, NO_CODE, Values};
use crate::limits::{Crew, Meter};
use crate::model::Error;

/// Runs that a thread takes at a time.
const SHARE: usize = 16;

/// One pass over the positions that are not settled.
pub(super) struct Sweep<'a> {
    pub(super) values: &'a Values,
    pub(super) replay: Replayer<'a>,
    /// A value of at least this weight is settled.
    pub(super) settled: Code,
    /// From the last position to the first, which is against the direction of most moves.
    pub(super) is_backwards: bool,
}

struct Sweeper<'a> {
    meter: Meter<'a>,
    replayed: Vec<u32>,
    heaviest_change: Code,
    open_edges: usize,
}

impl Sweep<'_> {
    /// Gives the greatest weight that a position has gained, or 0 if all values stand.
    pub(super) fn run(&self, lists: &mut Lists, crew: Crew<'_>) -> Result<Code, Error> {
        let threads = if lists.positions < THREADED_FROM { 1 } else { crew.threads };
        let mut runs = lists.runs();
        if self.is_backwards {
            runs.reverse();
        }
        let start = || Sweeper {
            meter: crew.watch.meter(),
            replayed: Vec::new(),
            heaviest_change: 0,
            open_edges: 0,
        };
        let sweepers =
            Crew { threads, ..crew }.share(runs.chunks_mut(SHARE), start, |it, runs| {
                runs.iter_mut().try_for_each(|(run, words)| self.visit_run(*run, words, it))
            })?;
        lists.edges = sweepers.iter().map(|it| it.open_edges).sum();
        Ok(sweepers.iter().map(|it| it.heaviest_change).max().unwrap_or(0))
    }

    fn visit_run(&self, run: usize, words: &mut [u32], it: &mut Sweeper<'_>) -> Result<(), Error> {
        // A head warms the first position, which costs nothing.
        words.iter().for_each(|&word| self.values.warm(Edge(word).to() * (word & 1) as usize));
        let mut positions = words.chunk_by_mut(is_same_position);
        loop {
            let next = if self.is_backwards { positions.next_back() } else { positions.next() };
            let Some([head, edges @ ..]) = next else { return Ok(()) };
            let head = Head(*head);
            it.meter.step()?;
            let (code, open_edges) = if head.is_kept() {
                (self.replay)(Edge(edges[0]).to(), &mut it.replayed, &mut it.meter)?;
                it.replayed.iter().for_each(|&edge| self.values.warm(Edge(edge).to()));
                self.best_move(head, &mut it.replayed)
            } else {
                self.best_move(head, edges)
            };
            it.open_edges += if code.abs() < self.settled { open_edges } else { 0 };
            if code != self.values.get(head.number(run)) {
                self.values.check(code)?;
                self.values.set(head.number(run), code);
                it.heaviest_change = it.heaviest_change.max(code.abs());
            }
        }
    }

    /// The value of the best move, and how many are not settled. A settled move that is no better
    /// than an earlier one can never matter again, and is struck out.
    #[inline]
    fn best_move(&self, head: Head, edges: &mut [u32]) -> (Code, usize) {
        let mut best = self.values.of_exit(head.exit());
        let (mut best_settled, mut open_edges) = (best, 0);
        for word in edges {
            let after = self.values.get(Edge(*word).to());
            let (code, is_settled) = (Edge(*word).before(after), after.abs() >= self.settled);
            *word = if is_settled & (code <= best_settled) { Edge::GONE } else { *word };
            best_settled = best_settled.max(if is_settled { code } else { NO_CODE });
            (best, open_edges) = (best.max(code), open_edges + usize::from(!is_settled));
        }
        (best, open_edges)
    }
}
