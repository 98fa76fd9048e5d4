//! The tree of a Monte Carlo search: its counts, its proved bounds, and its choice of a way down.
//! It knows no game, and so is compiled once.

use std::ops::Range;

use super::kinds::{Kind, UNKNOWN};
use crate::model::{Bounds, Score, Side};

pub(super) type NodeId = usize;
pub(super) const ROOT: NodeId = 0;

/// How much a move that was seldom tried is favoured (UCT).
const EXPLORATION: f32 = 0.7;
/// A move's results from later in a round count as at most so many of its own.
const RAVE_VISITS: f32 = 100.0;
/// Each move begins with one hopeful result.
const FIRST_RESULT: f32 = 0.5;
/// A leaf gets its children after so many playouts, since those cost about as much as one.
const RIPE_VISITS: u32 = 4;
/// The plies that a value from the hints is taken to be from the end, so that a real end comes first.
const HINTED_PLIES: u16 = 1;

/// Results, each from about -1 for a loss to about 1 for a win.
#[derive(Clone, Copy, Default)]
pub(super) struct Results {
    count: u32,
    pub(super) mean: f32,
}

impl Results {
    pub(super) fn add(&mut self, result: f32) {
        self.count = self.count.saturating_add(1);
        self.mean += (result - self.mean) / self.count as f32;
    }
}

/// A move and the position after it. All is from the view of the player who makes the move.
#[derive(Clone, Copy)]
struct Node {
    own: Results,
    /// Of the rounds through its parent in which that player made the move at any time.
    later: Results,
    bounds: Bounds,
    first_child: u32,
    child_count: u16,
    /// From its position to the end, as far as that is proved.
    plies: u16,
    kind: Kind,
    /// Whether the same player moves next.
    is_again: bool,
    has_all_moves: bool,
}

pub(super) struct Tree {
    /// A node's children stand side by side.
    nodes: Vec<Node>,
    most_nodes: usize,
    is_full: bool,
    /// The highest score that has come up, for either player.
    top: Score,
    /// The nodes of this round below the root, each with the side that made its move.
    path: Vec<(NodeId, Side)>,
    /// The kinds of move that each side has made in this round's playout.
    made: [[bool; 256]; 2],
}

/// What a score is worth. The win counts most, and its margin a little.
fn worth(score: Score) -> f32 {
    match score {
        -1..=1 => score as f32,
        _ => score.signum() as f32 * (1.0 + 0.15 * (score.abs() as f32).ln()),
    }
}

impl Node {
    fn new(kind: Kind, is_again: bool, bounds: Bounds, plies: u16) -> Self {
        let (own, later, first_child, child_count, has_all_moves) = Default::default();
        let bounds = if is_again { bounds } else { -bounds };
        Self { own, later, bounds, first_child, child_count, plies, kind, is_again, has_all_moves }
    }

    /// Turns bounds for the mover in its position into those for the maker of its move, and back.
    fn turned(&self, bounds: Bounds) -> Bounds {
        if self.is_again { bounds } else { -bounds }
    }
}

impl Tree {
    /// A root whose score lies in `range`. Each node takes so many bytes for its move elsewhere.
    pub(super) fn new(range: Bounds, memory: usize, move_bytes: usize) -> Self {
        Self {
            nodes: vec![Node::new(UNKNOWN, true, range, 0)],
            most_nodes: memory / (size_of::<Node>() + move_bytes),
            is_full: false,
            top: 1,
            path: Vec::new(),
            made: [[false; 256]; 2],
        }
    }

    pub(super) fn is_full(&self) -> bool {
        self.is_full
    }

    pub(super) fn capacity(&self) -> usize {
        self.nodes.capacity()
    }

    pub(super) fn children(&self, node: NodeId) -> Range<NodeId> {
        let Node { first_child, child_count, .. } = self.nodes[node];
        first_child as usize..first_child as usize + usize::from(child_count)
    }

    /// The bounds of a node's position, for the player to move there.
    pub(super) fn proved(&self, node: NodeId) -> Bounds {
        self.nodes[node].turned(self.nodes[node].bounds)
    }

    /// The bounds of a node's move, for the player who makes it.
    pub(super) fn proved_move(&self, node: NodeId) -> Bounds {
        self.nodes[node].bounds
    }

    /// The bounds of a node's move, if no score is higher than those that have come up. They steer
    /// the search, so that it leaves a won position alone in a game that gives no range of scores.
    pub(super) fn practical(&self, node: NodeId) -> Bounds {
        self.nodes[node].bounds.within(Bounds::new(-self.top, self.top))
    }

    /// The score for the player to move in a node's position, if it needs no more search.
    pub(super) fn settled(&self, node: NodeId) -> Option<Score> {
        self.nodes[node].turned(self.practical(node)).score()
    }

    pub(super) fn visits(&self, node: NodeId) -> u32 {
        self.nodes[node].own.count
    }

    /// The move with which the latest round began.
    pub(super) fn latest_move(&self) -> Option<NodeId> {
        self.path.first().map(|&(node, _)| node)
    }

    /// Whether a leaf has had enough playouts to be worth its children.
    pub(super) fn is_ripe(&self, node: NodeId) -> bool {
        let Node { child_count, own, .. } = self.nodes[node];
        child_count == 0 && own.count >= RIPE_VISITS && self.settled(node).is_none()
    }

    /// Makes room for the children of `node`, unless the memory is used up.
    pub(super) fn make_room(&mut self, node: NodeId, children: usize) -> bool {
        let (len, needed) = (self.nodes.len(), self.nodes.len() + children);
        self.is_full |= needed > self.most_nodes;
        if self.is_full && node != ROOT {
            return false;
        }
        if needed > self.nodes.capacity() {
            self.nodes.reserve_exact((2 * len).min(self.most_nodes).max(needed) - len);
        }
        true
    }

    /// Adds a node, whose position has these `bounds` for the player to move there.
    pub(super) fn push(&mut self, kind: Kind, sign: Score, bounds: Bounds, is_over: bool) {
        self.top = self.top.max(bounds.lower).max(-bounds.upper);
        self.nodes.push(Node::new(kind, sign > 0, bounds, if is_over { 0 } else { HINTED_PLIES }));
    }

    /// Makes the last so many nodes the children of `node`, and draws the conclusions.
    pub(super) fn adopt(&mut self, node: NodeId, count: usize, are_all: bool) {
        let first_child = (self.nodes.len() - count) as u32;
        let it = &mut self.nodes[node];
        (it.first_child, it.child_count, it.has_all_moves) = (first_child, count as u16, are_all);
        for depth in (0..=self.path.len()).rev() {
            if !self.tighten(depth.checked_sub(1).map_or(ROOT, |at| self.path[at].0)) {
                break;
            }
        }
    }

    /// Greater is better: what a move is sure of, and then a short win or a long loss.
    fn proved_rank(&self, node: NodeId) -> (Score, i32) {
        let least = self.practical(node).lower;
        (least, -least.signum() * i32::from(self.nodes[node].plies))
    }

    /// Narrows a node's bounds to what its children prove, and says whether that changed them.
    fn tighten(&mut self, node: NodeId) -> bool {
        let (old, children) = (self.proved(node), &self.nodes[self.children(node)]);
        let Some(best) = self.children(node).max_by_key(|&it| self.proved_rank(it)) else {
            return false;
        };
        let (plies, lower) =
            (self.nodes[best].plies, children.iter().map(|it| it.bounds.lower).max());
        let upper = children.iter().map(|it| it.bounds.upper).max();
        let upper = upper.filter(|_| self.nodes[node].has_all_moves).unwrap_or(old.upper);
        let (new, it) =
            (Bounds::new(lower.unwrap_or(old.lower), upper).within(old), &mut self.nodes[node]);
        (it.bounds, it.plies) = (it.turned(new), plies.saturating_add(1));
        new != old
    }

    pub(super) fn begin_round(&mut self) {
        self.path.clear();
        self.made = [[false; 256]; 2];
    }

    /// The child that this round should try, if `node` has any.
    pub(super) fn choose(&self, node: NodeId) -> Option<NodeId> {
        let (least, visits) = (self.proved(node).lower.max(-self.top), self.nodes[node].own.count);
        let curiosity = EXPLORATION * (visits as f32 + 2.0).ln().sqrt();
        let (mut best, mut most) = (None, f32::NEG_INFINITY);
        for child in self.children(node) {
            let (Node { own, later, .. }, bounds) = (self.nodes[child], self.practical(child));
            let urgency = if bounds.lower == bounds.upper {
                // Any doubt is better than a sure loss.
                worth(bounds.lower) - f32::from(bounds.lower < 0 && bounds.lower == least)
            } else if bounds.upper < least {
                continue;
            } else {
                let (count, later_count) = (own.count as f32, later.count as f32);
                let weight = later_count / (1.0 + later_count / RAVE_VISITS);
                let total = own.mean * count + later.mean * weight + FIRST_RESULT;
                total / (count + weight + 1.0) + curiosity / (count + 1.0).sqrt()
            };
            if urgency > most {
                (best, most) = (Some(child), urgency);
            }
        }
        best
    }

    /// Goes down to `child`, and gives the kind of its move.
    pub(super) fn enter(&mut self, child: NodeId, mover: Side) -> Kind {
        self.path.push((child, mover));
        self.nodes[child].kind
    }

    /// A move of the playout.
    #[inline]
    pub(super) fn note_move(&mut self, mover: Side, kind: Kind) {
        self.made[mover][usize::from(kind)] = kind != UNKNOWN;
    }

    /// Counts the root's `score` along the path, held within what is proved, and gives what is left of
    /// it. A playout that found no end counts as a draw.
    pub(super) fn end_round(&mut self, score: Option<Score>) -> Option<Score> {
        let mut held = score.unwrap_or(0);
        self.top = self.top.max(held.abs());
        for depth in (0..self.path.len()).rev() {
            let (node, mover) = self.path[depth];
            let Node { bounds, kind, .. } = self.nodes[node];
            let own = mover.orient(held).max(bounds.lower).min(bounds.upper);
            let result = worth(own);
            held = mover.orient(own);
            self.nodes[node].own.add(result);
            self.note_move(mover, kind);
            let siblings = self.children(depth.checked_sub(1).map_or(ROOT, |at| self.path[at].0));
            for sibling in &mut self.nodes[siblings] {
                if self.made[mover][usize::from(sibling.kind)] {
                    sibling.later.add(result);
                }
            }
        }
        self.nodes[ROOT].own.add(worth(held));
        score.map(|_| held)
    }

    /// The child to play: by the proof if there is one, and else the one that is surest to be good.
    pub(super) fn best(&self, node: NodeId) -> Option<NodeId> {
        let proved = self.proved(node);
        let by_proof = self
            .children(node)
            .max_by_key(|&it| (self.proved_rank(it), self.nodes[it].own.count))?;
        if self.settled(node) == Some(self.practical(by_proof).lower) {
            return Some(by_proof);
        }
        let assurance = |&child: &NodeId| {
            let (own, bounds) = (self.nodes[child].own, self.practical(child));
            let likely = own.mean - 1.0 / (own.count as f32 + 0.25).sqrt();
            match bounds.score() {
                Some(score @ 0..) => worth(score),
                Some(score) => worth(score) - 2.0,
                // A proved win or draw is not given up for a hope.
                None if bounds.lower >= 0 => {
                    likely.max(worth(bounds.lower)).min(worth(bounds.upper))
                }
                None => likely.min(worth(bounds.upper)),
            }
        };
        let keeps_win = |&child: &NodeId| proved.lower <= 0 || self.nodes[child].bounds.lower > 0;
        let fit = self.children(node).filter(keeps_win);
        fit.max_by(|a, b| assurance(a).total_cmp(&assurance(b))).or(Some(by_proof))
    }
}
