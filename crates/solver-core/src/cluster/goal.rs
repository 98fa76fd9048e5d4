//! What a solve still lacks: first the value, and then each move of the line.

use bestmove_hashtable::Map;

use super::tree::{Edge, NodeId, ROOT, Tree, clamped, reaches};
use crate::engines::alphabeta::target_after;
use crate::model::{Bounds, Game, MAX_SCORE, Outcome, Score};

pub(super) enum Goal<M> {
    /// A first look at the root.
    Survey,
    /// The root's value.
    Value,
    /// Whether this node reaches the target, and by which move if it has any.
    Move(NodeId, Score),
    /// The rest of the line, from a node without moves whose value lies in this range.
    Line(NodeId, Bounds),
    /// Nothing: this is the line.
    Done(Vec<M>),
}

/// What is asked of the root, and the ends of lines that workers have found.
pub(super) struct Quest<M> {
    /// The value is wanted only as far as it lies in here.
    pub(super) window: Bounds,
    /// Whether the best move must be the first of the equally good.
    pub(super) wants_first: bool,
    pub(super) endings: Map<(NodeId, Bounds), Vec<M>>,
}

impl<M: Copy + Eq> Quest<M> {
    pub(super) fn goal<G: Game<Move = M>>(&self, tree: &Tree<G>) -> Goal<M> {
        let root = &tree[ROOT];
        if root.edges.is_empty() && !tree.game.is_over(&root.state) {
            return Goal::Survey;
        }
        let mut value = match clamped(root.proved, self.window).score().map(Outcome::of) {
            None => return Goal::Value,
            // Without a score, the winner keeps any win and the loser has nothing to keep.
            Some(Outcome::Win) if root.proved.score().is_none() => Bounds::new(1, MAX_SCORE),
            Some(Outcome::Loss) if root.proved.score().is_none() => Bounds::new(-MAX_SCORE, -1),
            Some(_) => root.proved,
        };
        let (mut id, mut line) = (ROOT, Vec::new());
        while !tree.game.is_over(&tree[id].state) {
            let node = &tree[id];
            if let Some(ending) = self.endings.get(&(id, value)).filter(|_| id != ROOT) {
                line.extend(ending);
                break;
            }
            if node.edges.is_empty() {
                return Goal::Line(id, value);
            }
            let keeps = |edge: &Edge<M>| reaches(edge.across(tree[edge.child].proved), value.lower);
            let edge = if id == ROOT && self.wants_first {
                let edge_of = |mv| node.edges.iter().find(|edge| edge.mv == mv);
                let mut in_order = tree.game.moves(&node.state).filter_map(edge_of);
                in_order.find(|edge| keeps(edge) != Some(false))
            } else {
                node.edges.iter().find(|edge| keeps(edge) == Some(true))
            };
            let Some(edge) = edge else { return Goal::Move(id, value.lower) };
            if keeps(edge).is_none() {
                return Goal::Move(edge.child, target_after(edge.sign, value.lower));
            }
            line.push(edge.mv);
            (id, value) = (edge.child, edge.across(value));
        }
        Goal::Done(line)
    }
}
