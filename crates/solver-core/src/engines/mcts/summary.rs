//! The scores of the root's moves, and the guess that follows from them.

use super::tree::{NodeId, ROOT, Tree};
use crate::limits::Query;
use crate::model::{Estimate, Guess, MoveGuess, POINT, Score, Shortfall};

/// The line goes on while its positions have had so many playouts.
const LEAST_VISITS: u32 = 16;
/// If so many playouts find no end of the game, more will find none either.
const MOST_BLIND: u64 = 256;
/// Half of a move's lead over the average move is believed after so many playouts. Single results
/// scatter about seven times as widely as the moves of a quiet position do.
const HALF_TRUST: f32 = 50.0;

/// The playouts that came to an end.
#[derive(Clone, Copy, Default)]
struct Tally {
    count: u64,
    sum: i64,
}

impl Tally {
    fn add(&mut self, score: Score) {
        self.count += 1;
        self.sum += i64::from(score);
    }

    /// It is drawn a little towards 0, so that it never looks sure.
    fn mean(self) -> f32 {
        self.sum as f32 / (self.count + 1) as f32
    }

    /// The mean of one move's playouts, with a lead over `all` discounted. Of many moves with few
    /// playouts each, some lead by luck alone, and just those are picked as the best.
    fn sober_mean(self, all: Self) -> f32 {
        let lead = (self.mean() - all.mean()).max(0.0);
        self.mean() - lead * HALF_TRUST / (HALF_TRUST + self.count as f32)
    }
}

pub(super) struct Summary {
    /// For each node of the root's moves, and for all together.
    scores: Vec<Tally>,
    total: Tally,
    playouts: u64,
    has_seen_end: bool,
    /// Whether every move needs an estimate, and not just the best.
    is_wide: bool,
}

impl Summary {
    pub(super) fn new(tree: &Tree, is_wide: bool) -> Self {
        Self {
            scores: vec![Tally::default(); tree.children(ROOT).end],
            total: Tally::default(),
            playouts: 0,
            has_seen_end: false,
            is_wide,
        }
    }

    pub(super) fn playouts(&self) -> u64 {
        self.playouts
    }

    /// Whether more playouts could change the answer.
    pub(super) fn is_open(&self, tree: &Tree) -> bool {
        let is_open = |node| tree.settled(node).is_none();
        let has_doubt = match self.is_wide {
            true => tree.children(ROOT).any(is_open),
            false => is_open(ROOT),
        };
        has_doubt && !tree.is_full() && (self.has_seen_end || self.playouts < MOST_BLIND)
    }

    /// The move that the next round must begin with. Where all moves need estimates, the least tried
    /// one gets every other round.
    pub(super) fn due_move(&self, tree: &Tree) -> Option<NodeId> {
        let is_due = self.playouts.is_multiple_of(2) || tree.settled(ROOT).is_some();
        let open = tree.children(ROOT).filter(|&it| tree.settled(it).is_none());
        (self.is_wide && is_due).then(|| open.min_by_key(|&it| tree.visits(it)))?
    }

    pub(super) fn count(&mut self, tree: &Tree, score: Option<Score>) {
        self.playouts += 1;
        self.has_seen_end |= score.is_some();
        if let Some((node, score)) = tree.latest_move().zip(score) {
            self.scores[node].add(score);
            self.total.add(score);
        }
    }

    fn estimate(&self, tree: &Tree, node: NodeId) -> Option<Estimate> {
        let (bounds, tally) = (tree.proved_move(node), self.scores[node]);
        let mean = (tally.count > 0).then(|| Estimate::new(tally.sober_mean(self.total)));
        let settled = tree.practical(node).score().map(|score| Estimate(score * POINT));
        settled.or(mean).map(|it| it.within(bounds))
    }

    /// `moves` lead to the nodes. Each of the `legal` moves gets an estimate.
    pub(super) fn guess<M: Copy + Eq>(
        &self,
        tree: &Tree,
        moves: &[M],
        legal: Vec<M>,
        query: &Query,
    ) -> Guess<M> {
        let best = tree.best(ROOT).expect("the game is not over");
        let is_known = |node| tree.visits(node) >= LEAST_VISITS || tree.settled(node).is_some();
        let line: Vec<_> =
            std::iter::successors(Some(best), |&node| tree.best(node).filter(|_| is_known(node)))
                .collect();
        let of_move = |(place, mv)| {
            let mut nodes = tree.children(ROOT);
            let node = (place < nodes.len()).then(|| nodes.find(|&it| moves[it] == mv)).flatten();
            MoveGuess { mv, estimate: node.and_then(|node| self.estimate(tree, node)) }
        };
        let shown = line.iter().take(query.line_limit.unwrap_or(usize::MAX));
        Guess {
            estimate: self.estimate(tree, best).map(|it| it.within(tree.proved(ROOT))),
            bounds: tree.proved(ROOT),
            best_move: moves[best],
            line: shown.map(|&node| moves[node]).collect(),
            moves: legal.into_iter().enumerate().map(of_move).collect(),
            depth: line.len() as u32,
            playouts: self.playouts,
            shortfall: Shortfall::Deadline,
            nodes: 0,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lead_counts_as_far_as_its_playouts_bear_it_out() {
        let mean = |count, sum| Tally { count, sum }.sober_mean(Tally { count: 9000, sum: 0 });
        assert!((0.1..0.2).contains(&mean(12, 12)), "a short run of wins says little");
        assert!(mean(3000, 2700) > 0.85, "a long one is believed");
        assert!(mean(12, -12) < -0.9, "a bad move is not flattered");
    }
}
