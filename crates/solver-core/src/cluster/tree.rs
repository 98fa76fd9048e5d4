//! The top of the game tree, in which each position stands once, and what is known of it.

use std::ops::Index;

use bestmove_hashtable::Map;

use crate::engines::alphabeta::{Known, Prospect};
use crate::model::{
    Bounds, Error, Fine, Game, Hints, MAX_SCORE, POINT, Score, checked_score, contradiction,
};

pub(super) type NodeId = usize;
pub(super) const ROOT: NodeId = 0;

pub(super) struct Node<G: Game> {
    pub(super) state: G::State,
    pub(super) proved: Bounds,
    /// What selective searches say, within what is proved.
    pub(super) likely: Bounds,
    /// What shallow searches say, within what is likely.
    pub(super) estimate: Fine,
    /// The moves, the most promising first. There are none until a job here is split.
    pub(super) edges: Vec<Edge<G::Move>>,
    parents: Vec<NodeId>,
}

#[derive(Clone, Copy)]
pub(super) struct Edge<M> {
    pub(super) mv: M,
    pub(super) sign: Score,
    pub(super) child: NodeId,
}

impl<M> Edge<M> {
    /// A range of the child's scores as the mover's, or the other way round.
    pub(super) fn across(&self, bounds: Bounds) -> Bounds {
        if self.sign > 0 { bounds } else { -bounds }
    }
}

/// Whether a value in `bounds` reaches `target`, if they settle it.
pub(super) fn reaches(bounds: Bounds, target: Score) -> Option<bool> {
    (bounds.lower >= target || bounds.upper < target).then_some(bounds.lower >= target)
}

/// The part of `limits` that is nearest to `bounds`.
pub(super) fn clamped(bounds: Bounds, limits: Bounds) -> Bounds {
    let clamp = |score: Score| score.clamp(limits.lower, limits.upper);
    Bounds::new(clamp(bounds.lower), clamp(bounds.upper))
}

fn overlap(a: Bounds, b: Bounds) -> Option<Bounds> {
    Some(Bounds::new(a.lower.max(b.lower), a.upper.min(b.upper))).filter(|it| it.lower <= it.upper)
}

/// What the tree asks of a game's [`Hints`], without their types.
trait Advice<G: Game>: Send + Sync {
    /// The moves, but for those that lead to the mirror image of an earlier one's position.
    fn distinct_moves(&self, game: &G, state: &G::State) -> Vec<G::Move>;
}

impl<G: Game, H: Hints<G> + Send> Advice<G> for H {
    fn distinct_moves(&self, game: &G, state: &G::State) -> Vec<G::Move> {
        let mut keys = Map::new();
        let is_new = |&mv: &G::Move| {
            let next = game.play(state, mv);
            let key = self.key(game, next.state());
            key.is_none_or(|key| keys.insert((key, next.sign()), ()).is_none())
        };
        game.moves(state).filter(is_new).collect()
    }
}

pub(super) struct Tree<G: Game> {
    pub(super) game: G,
    advice: Box<dyn Advice<G>>,
    score_range: Bounds,
    /// The distance between two scores.
    pub(super) step: Score,
    nodes: Vec<Node<G>>,
    ids: Map<G::State, NodeId>,
    /// What the nodes own: their positions' heaps, and their edges.
    owned_bytes: usize,
}

impl<G: Game> Index<NodeId> for Tree<G> {
    type Output = Node<G>;

    fn index(&self, id: NodeId) -> &Node<G> {
        &self.nodes[id]
    }
}

impl<G: Game> Tree<G> {
    pub(super) fn new(
        game: G,
        hints: impl Hints<G> + Send + 'static,
        root: &G::State,
    ) -> Result<Self, Error> {
        let score_range = clamped(hints.score_range(&game), Bounds::ANY);
        let (step, advice) = (hints.score_step(&game).clamp(1, MAX_SCORE), Box::new(hints));
        let (nodes, ids) = (Vec::new(), Map::new());
        let mut tree = Self { game, advice, score_range, step, nodes, ids, owned_bytes: 0 };
        tree.node_of(root)?;
        Ok(tree)
    }

    pub(super) fn bytes(&self) -> usize {
        self.nodes.capacity() * size_of::<Node<G>>() + self.ids.allocated_bytes() + self.owned_bytes
    }

    /// The node of `state`, which is added if it is new.
    pub(super) fn node_of(&mut self, state: &G::State) -> Result<NodeId, Error> {
        if let Some(&id) = self.ids.get(state) {
            return Ok(id);
        }
        let proved = if self.game.is_over(state) {
            checked_score(&self.game, state).map(|score| Bounds::new(score, score))?
        } else {
            self.score_range
        };
        self.owned_bytes += 2 * self.game.heap_bytes(state);
        self.ids.insert(state.clone(), self.nodes.len());
        self.nodes.push(Node {
            state: state.clone(),
            proved,
            likely: proved,
            estimate: 0.clamp(proved.lower, proved.upper) * POINT,
            edges: Vec::new(),
            parents: Vec::new(),
        });
        Ok(self.nodes.len() - 1)
    }

    /// Takes in a worker's word on a position, and passes it up the tree.
    pub(super) fn learn(&mut self, id: NodeId, known: Known) -> Result<(), Error> {
        let node = &mut self.nodes[id];
        node.proved = overlap(node.proved, known.proved).ok_or_else(contradiction)?;
        // Of two guesses the earlier stands, so that they cannot undo each other for ever.
        node.likely = clamped(known.likely, node.likely);
        self.update(id)?;
        let mut stale = self[id].parents.clone();
        while let Some(id) = stale.pop() {
            if self.update(id)? {
                stale.extend(&self[id].parents);
            }
        }
        Ok(())
    }

    /// Gives a position its moves. They come from the rules, and only their order from a worker.
    pub(super) fn split(
        &mut self,
        id: NodeId,
        prospects: &[Prospect<G::Move>],
    ) -> Result<(), Error> {
        let state = self[id].state.clone();
        let mut ranks = Map::new();
        for (rank, prospect) in prospects.iter().enumerate() {
            let next = self.game.play(&state, prospect.mv);
            let child = self.node_of(next.state())?;
            ranks.entry((child, next.sign())).or_insert(rank);
            if self[child].edges.is_empty() {
                self.nodes[child].estimate = prospect.estimate.0;
            }
            self.learn(child, prospect.known)?;
        }
        if self[id].edges.is_empty() {
            let mut edges = Vec::new();
            for mv in self.advice.distinct_moves(&self.game, &state) {
                let next = self.game.play(&state, mv);
                edges.push(Edge { mv, sign: next.sign(), child: self.node_of(next.state())? });
            }
            edges.sort_by_key(|edge| *ranks.get(&(edge.child, edge.sign)).unwrap_or(&usize::MAX));
            let ancestors = self.ancestors(id);
            if edges.iter().any(|edge| ancestors.get(&edge.child).is_some()) {
                return Err(Error::Loop);
            }
            edges.iter().for_each(|edge| self.nodes[edge.child].parents.push(id));
            // A child's first parent makes room for four.
            self.owned_bytes += edges.capacity() * size_of::<(Edge<G::Move>, [NodeId; 4])>();
            self.nodes[id].edges = edges;
        }
        self.learn(id, Known::NOTHING)
    }

    /// The node, and all from which it can be reached.
    fn ancestors(&self, id: NodeId) -> Map<NodeId, ()> {
        let (mut found, mut open) = (Map::new(), vec![id]);
        while let Some(id) = open.pop() {
            if found.insert(id, ()).is_none() {
                open.extend(&self[id].parents);
            }
        }
        found
    }

    /// Brings a node into line with its children and itself, and says whether that changed it.
    fn update(&mut self, id: NodeId) -> Result<bool, Error> {
        let node = &self[id];
        let best = |range: fn(&Node<G>) -> Bounds| {
            let moves = node.edges.iter().map(|edge| edge.across(range(&self[edge.child])));
            let best = moves.reduce(|a, b| Bounds::new(a.lower.max(b.lower), a.upper.max(b.upper)));
            best.unwrap_or(Bounds::ANY)
        };
        let proved = overlap(node.proved, best(|it| it.proved)).ok_or_else(contradiction)?;
        // A guess is dropped when better knowledge contradicts it.
        let within = |guess, better| overlap(guess, better).unwrap_or(better);
        let likely = within(within(node.likely, best(|it| it.likely)), proved);
        let estimate = node.edges.iter().map(|edge| edge.sign * self[edge.child].estimate).max();
        let estimate =
            estimate.unwrap_or(node.estimate).clamp(likely.lower * POINT, likely.upper * POINT);
        let has_changed = (proved, likely, estimate) != (node.proved, node.likely, node.estimate);
        let node = &mut self.nodes[id];
        (node.proved, node.likely, node.estimate) = (proved, likely, estimate);
        Ok(has_changed)
    }
}
