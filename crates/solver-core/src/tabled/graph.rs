//! Retrograde analysis over the graph of reachable positions. `docs/loops.md` argues why it is
//! right.

use std::cmp::Reverse;

use bestmove_hashtable::Map;

use super::{Budget, Value};
use crate::control::{Meter, Watch};
use crate::game::checked_score;
use crate::{Error, Game, Next, Score, Tally};

/// Positions are numbered in the order in which a breadth-first walk finds them.
type Node = u32;

/// How many moves' positions are prefetched before they are looked up.
const BATCH: usize = 32;

/// The far end of a move, and whether the turn changes.
#[derive(Clone, Copy, Default)]
struct Edge(u32);

impl Edge {
    const MAX_NODES: usize = 1 << 31;

    fn new(node: Node, again: bool) -> Self {
        Self(node << 1 | u32::from(again))
    }

    fn node(self) -> usize {
        (self.0 >> 1) as usize
    }

    fn again(self) -> bool {
        self.0 & 1 == 1
    }
}

/// The edges of all nodes in one vector: those of node `n` lie at `starts[n]..starts[n + 1]`.
#[derive(Default)]
struct Edges {
    starts: Vec<usize>,
    edges: Vec<Edge>,
}

impl Edges {
    fn nodes(&self) -> usize {
        self.starts.len() - 1
    }

    fn of(&self, node: usize) -> &[Edge] {
        &self.edges[self.starts[node]..self.starts[node + 1]]
    }

    fn reversed(&self, budget: &mut Budget, meter: &mut Meter<'_>) -> Result<Self, Error> {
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
        for node in 0..self.nodes() {
            for edge in self.of(node) {
                meter.step()?;
                starts[edge.node()] -= 1;
                edges[starts[edge.node()]] = Edge::new(node as Node, edge.again());
            }
        }
        Ok(Self { starts, edges })
    }
}

/// The values of all positions reachable from one root.
pub(crate) struct Graph<G: Game> {
    nodes: Map<G::State, Node>,
    values: Vec<Value>,
    /// A depth limit left some moves unexplored. A win or a loss is then only a bound on the
    /// score, and 0 says nothing.
    pub(crate) is_cut: bool,
}

impl<G: Game> Graph<G> {
    pub(crate) fn value(&self, state: &G::State) -> Option<Value> {
        self.nodes.get(state).map(|&node| self.values[node as usize])
    }

    pub(crate) fn has_root(&self, state: &G::State) -> bool {
        self.nodes.get(state) == Some(&0)
    }

    pub(crate) fn census(&self) -> Tally {
        self.values.iter().map(|value| value.outcome()).collect()
    }

    /// Solves the positions within `depth` plies of `root`.
    pub(crate) fn solve(
        game: &G,
        root: &G::State,
        depth: Option<u32>,
        memory: usize,
        watch: &Watch,
    ) -> Result<Self, Error> {
        let (budget, meter) = (&mut Budget::new(memory), &mut watch.meter());
        let mut graph = Self { nodes: Map::new(), values: Vec::new(), is_cut: false };
        let (moves, endings) = graph.explore(game, root, depth, budget, meter)?;
        graph.values = propagate(&moves, endings, budget, meter)?;
        Ok(graph)
    }

    /// Numbers the positions, and returns their moves and the games that end in a win or a loss.
    fn explore(
        &mut self,
        game: &G,
        root: &G::State,
        depth: Option<u32>,
        budget: &mut Budget,
        meter: &mut Meter<'_>,
    ) -> Result<(Edges, Vec<(Node, Score)>), Error> {
        let mut moves = Edges { starts: vec![0], edges: Vec::new() };
        let mut endings = Vec::new();
        let mut layer = Vec::new();
        self.number(game, root.clone(), &mut layer, budget)?;
        let mut distance = 0;
        let mut batch = Vec::new();
        while !layer.is_empty() {
            let mut next_layer = Vec::new();
            for state in &layer {
                meter.node()?;
                let mut is_over = true;
                for mv in game.moves(state) {
                    is_over = false;
                    if depth == Some(distance) {
                        self.is_cut = true;
                        break;
                    }
                    meter.step()?;
                    let next = game.play(state, mv);
                    self.nodes.prefetch(next.state());
                    batch.push(next);
                    if batch.len() == BATCH {
                        self.link(game, &mut batch, &mut moves, &mut next_layer, budget)?;
                    }
                }
                let score = if is_over { checked_score(game, state)? } else { 0 };
                if score != 0 {
                    budget.push(&mut endings, (moves.nodes() as Node, score))?;
                }
                budget.push(&mut moves.starts, moves.edges.len() + batch.len())?;
            }
            self.link(game, &mut batch, &mut moves, &mut next_layer, budget)?;
            budget.give_back(layer.iter().map(|state| game.heap_bytes(state)).sum());
            budget.free(std::mem::replace(&mut layer, next_layer));
            distance += 1;
        }
        Ok((moves, endings))
    }

    /// Turns the positions in `batch` into edges.
    fn link(
        &mut self,
        game: &G,
        batch: &mut Vec<Next<G::State>>,
        moves: &mut Edges,
        layer: &mut Vec<G::State>,
        budget: &mut Budget,
    ) -> Result<(), Error> {
        for next in batch.drain(..) {
            let again = matches!(next, Next::Again(_));
            let node = self.number(game, next.into_state(), layer, budget)?;
            budget.push(&mut moves.edges, Edge::new(node, again))?;
        }
        Ok(())
    }

    /// The number of `state`. One not met before also joins `layer`.
    fn number(
        &mut self,
        game: &G,
        state: G::State,
        layer: &mut Vec<G::State>,
        budget: &mut Budget,
    ) -> Result<Node, Error> {
        if let Some(&node) = self.nodes.get(&state) {
            return Ok(node);
        }
        if self.nodes.len() == Edge::MAX_NODES {
            return Err(Error::Memory);
        }
        let node = self.nodes.len() as Node;
        budget.make_room(&mut self.nodes)?;
        budget.take(2 * game.heap_bytes(&state))?;
        budget.push(layer, state.clone())?;
        self.nodes.insert(state, node);
        Ok(node)
    }
}

/// Works back from the endings, the highest stakes first. What is never reached is a draw.
fn propagate(
    moves: &Edges,
    mut endings: Vec<(Node, Score)>,
    budget: &mut Budget,
    meter: &mut Meter<'_>,
) -> Result<Vec<Value>, Error> {
    let unmoves = moves.reversed(budget, meter)?;
    let mut values = budget.filled(Value::default(), moves.nodes())?;
    let mut losing_moves = budget.filled(0usize, moves.nodes())?;
    let mut queue = Vec::new();
    budget.reserve(&mut queue, moves.nodes())?;
    let mut done = 0;

    endings.sort_unstable_by_key(|(_, score)| Reverse(score.abs()));
    for stake in endings.chunk_by(|a, b| a.1.abs() == b.1.abs()) {
        for &(node, score) in stake {
            values[node as usize] = Value::at_end(score);
            queue.push(node);
        }
        while let Some(&node) = queue.get(done) {
            done += 1;
            for unmove in unmoves.of(node as usize) {
                meter.step()?;
                let parent = unmove.node();
                if values[parent].score != 0 {
                    continue;
                }
                let value = values[node as usize].before_move(if unmove.again() { 1 } else { -1 });
                losing_moves[parent] += usize::from(value.score < 0);
                if value.score > 0 || losing_moves[parent] == moves.of(parent).len() {
                    values[parent] = value;
                    queue.push(parent as Node);
                }
            }
        }
    }
    Ok(values)
}
