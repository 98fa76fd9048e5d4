use crate::limits::{Budget, Meter};
use crate::model::Error;

/// Positions are numbered in the order in which a breadth-first walk finds them.
pub(super) type Node = u32;

/// A large graph is read at random. Doing one step for so many nodes before the next step lets
/// their waits for memory overlap.
pub(super) const NODES_AT_ONCE: usize = 64;

/// The far end of a move, and whether the turn changes.
#[derive(Clone, Copy, Default)]
pub(super) struct Edge(u32);

impl Edge {
    pub(super) const MAX_NODES: usize = 1 << 31;

    #[inline]
    pub(super) fn new(node: Node, again: bool) -> Self {
        Self(node << 1 | u32::from(again))
    }

    #[inline]
    pub(super) fn node(self) -> usize {
        (self.0 >> 1) as usize
    }

    #[inline]
    pub(super) fn again(self) -> bool {
        self.0 & 1 == 1
    }
}

/// The edges of all nodes in one vector: those of node `n` lie at `starts[n]..starts[n + 1]`.
pub(super) struct Edges {
    pub(super) starts: Vec<usize>,
    pub(super) edges: Vec<Edge>,
}

impl Edges {
    #[inline]
    pub(super) fn nodes(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline]
    pub(super) fn of(&self, node: usize) -> &[Edge] {
        &self.edges[self.starts[node]..self.starts[node + 1]]
    }

    pub(super) fn free(self, budget: &mut Budget) {
        budget.free(self.starts);
        budget.free(self.edges);
    }

    pub(super) fn reversed(
        &self,
        budget: &mut Budget,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Error> {
        let mut starts = budget.filled(0, self.starts.len())?;
        for edge in &self.edges {
            meter.step()?;
            starts[edge.node()] += 1;
        }
        for node in 1..starts.len() {
            starts[node] += starts[node - 1];
        }
        // Each entry now marks its node's end, and falls to the start as the edges are placed.
        let mut edges = budget.filled(Edge::default(), self.edges.len())?;
        let mut placed = Vec::new();
        for first in (0..self.nodes()).step_by(NODES_AT_ONCE) {
            for node in first..self.nodes().min(first + NODES_AT_ONCE) {
                for edge in self.of(node) {
                    meter.step()?;
                    starts[edge.node()] -= 1;
                    let reverse = Edge::new(node as Node, edge.again());
                    budget.push(&mut placed, (starts[edge.node()], reverse))?;
                }
            }
            for (index, edge) in placed.drain(..) {
                edges[index] = edge;
            }
        }
        budget.free(placed);
        Ok(Self { starts, edges })
    }
}
