//! Retrograde analysis over the graph of reachable positions. `docs/loops.md` argues why it is
//! right.

mod edges;
mod horizon;
mod propagate;

use bestmove_hashtable::Map;
use edges::{Edge, Edges, Node};
pub(crate) use horizon::{answer_within, glance};
use propagate::propagate;

use crate::limits::{Budget, Meter, Watch};
use crate::model::{Error, Game, Next, Score, Tally, Value, checked_score};

/// How many moves' positions are prefetched before they are looked up.
const BATCH: usize = 32;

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
        graph.values = propagate(moves, endings, budget, meter)?;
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
