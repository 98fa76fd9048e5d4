//! Gathers the positions to check, and finds the shortest way to each.

use std::collections::VecDeque;

use bestmove_hashtable::Map;
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::Sampling;
use crate::limits::Watch;
use crate::model::{Game, Next};

/// Of a position's moves, only so many are looked at.
const MOST_MOVES: usize = 1000;
/// A game that goes on longer is given up.
const MOST_PLIES: usize = 1000;

/// Listing so many moves takes about as long as trying one.
const LISTED_FOR_ONE: usize = 16;

pub(super) fn listed_moves<G: Game>(game: &G, state: &G::State) -> Vec<G::Move> {
    game.moves(state).take(MOST_MOVES).collect()
}

/// A part of the game's graph. Positions are numbered from the start, which is 0.
pub(super) struct Survey<G: Game> {
    nodes: Vec<Node<G>>,
    ids: Map<G::State, usize>,
    moves_tried: usize,
    /// The moves tried, with those of the games, and with what listing moves has cost.
    work: usize,
}

struct Node<G: Game> {
    state: G::State,
    edges: Vec<(G::Move, Next<usize>)>,
    is_expanded: bool,
}

impl<G: Game> Survey<G> {
    pub(super) fn take(game: &G, start: G::State, sampling: Sampling, watch: &Watch) -> Self {
        let Sampling { seed, games, effort, most_work } = sampling;
        let mut survey = Self { nodes: Vec::new(), ids: Map::new(), moves_tried: 0, work: 0 };
        let start = survey.id_of(game, start);
        let within = |most: usize| move |work: usize| work < most && watch.check().is_ok();
        survey.explore(game, start, effort / 2, &within(most_work / 2));
        if survey.is_whole() {
            return survey;
        }
        let mut generator = ChaCha8Rng::seed_from_u64(seed);
        for _ in 0..games {
            let path = survey.wander(game, &mut generator, &within(most_work));
            let limit = survey.moves_tried + effort / 2 / games;
            for &id in path.iter().rev() {
                survey.explore(game, id, limit, &within(most_work));
            }
        }
        survey
    }

    fn id_of(&mut self, game: &G, state: G::State) -> usize {
        self.work += 1;
        *self.ids.entry(state.clone()).or_insert_with(|| {
            self.work += game.moves(&state).take(MOST_MOVES).count() / LISTED_FOR_ONE;
            self.nodes.push(Node { state, edges: Vec::new(), is_expanded: false });
            self.nodes.len() - 1
        })
    }

    /// Plays `mv`, notes the edge, and returns the position that it leads to.
    fn follow(&mut self, game: &G, from: usize, mv: G::Move) -> usize {
        let next = match game.play(self.state(from), mv) {
            Next::Opponent(state) => Next::Opponent(self.id_of(game, state)),
            Next::Again(state) => Next::Again(self.id_of(game, state)),
        };
        if !self.nodes[from].is_expanded {
            self.nodes[from].edges.push((mv, next));
        }
        next.into_state()
    }

    /// Tries every move from `root` on, breadth first, until `limit` have been tried in all.
    fn explore(&mut self, game: &G, root: usize, limit: usize, may_work: &dyn Fn(usize) -> bool) {
        let mut queue = VecDeque::from([root]);
        while let Some(id) = queue.pop_front().filter(|_| self.moves_tried < limit) {
            if !self.nodes[id].is_expanded {
                let earlier = std::mem::take(&mut self.nodes[id].edges);
                for mv in listed_moves(game, self.state(id)) {
                    if !may_work(self.work) {
                        return self.nodes[id].edges.extend(earlier);
                    }
                    self.moves_tried += 1;
                    queue.push_back(self.follow(game, id, mv));
                }
                self.nodes[id].is_expanded = true;
            }
        }
    }

    /// The positions of one random game.
    fn wander(
        &mut self,
        game: &G,
        generator: &mut ChaCha8Rng,
        may_work: &dyn Fn(usize) -> bool,
    ) -> Vec<usize> {
        let mut path = vec![0];
        for ply in 0..MOST_PLIES {
            let moves = listed_moves(game, self.state(path[ply]));
            let Some(&mv) = moves.choose(generator).filter(|_| may_work(self.work)) else { break };
            path.push(self.follow(game, path[ply], mv));
        }
        path
    }

    pub(super) fn work(&self) -> usize {
        self.work
    }

    pub(super) fn len(&self) -> usize {
        self.nodes.len()
    }

    pub(super) fn state(&self, id: usize) -> &G::State {
        &self.nodes[id].state
    }

    /// Every move of a position, if all were tried.
    pub(super) fn all_edges(&self, id: usize) -> Option<&[(G::Move, Next<usize>)]> {
        let Node { edges, is_expanded, .. } = &self.nodes[id];
        (*is_expanded && edges.len() < MOST_MOVES).then_some(edges)
    }

    /// The moves of a position that were tried.
    pub(super) fn tried_edges(&self, id: usize) -> &[(G::Move, Next<usize>)] {
        &self.nodes[id].edges
    }

    pub(super) fn is_whole(&self) -> bool {
        (0..self.len()).all(|id| self.all_edges(id).is_some())
    }

    pub(super) fn routes(&self) -> Routes<G::Move> {
        let mut routes = Routes { order: vec![0], last_step: vec![None; self.len()] };
        let mut done = 0;
        while let Some(&from) = routes.order.get(done) {
            for &(mv, next) in &self.nodes[from].edges {
                let to = next.into_state();
                if to != 0 && routes.last_step[to].is_none() {
                    routes.last_step[to] = Some((from, mv));
                    routes.order.push(to);
                }
            }
            done += 1;
        }
        routes
    }
}

/// The shortest ways from the start, over the moves that were tried.
pub(super) struct Routes<M> {
    order: Vec<usize>,
    last_step: Vec<Option<(usize, M)>>,
}

impl<M: Copy> Routes<M> {
    pub(super) fn nearest_first(&self) -> &[usize] {
        &self.order
    }

    pub(super) fn to(&self, id: usize) -> Vec<M> {
        let steps = std::iter::successors(self.last_step[id], |&(from, _)| self.last_step[from]);
        let mut moves: Vec<M> = steps.map(|(_, mv)| mv).collect();
        moves.reverse();
        moves
    }
}
