//! Random morris rules, and a solver for them that shares no code with the real one.

use std::collections::BTreeMap;

use rand::seq::index::sample;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

#[derive(Debug)]
pub(super) struct Rules {
    points: usize,
    edges: Vec<Vec<usize>>,
    lines: Vec<Vec<usize>>,
    pieces: usize,
    passes: bool,
    full_board_draws: bool,
    barred: Vec<usize>,
    fly_at: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct State {
    owners: Vec<Option<usize>>,
    turn: usize,
}

/// The mover's score, and the plies to the end of a game that is not drawn.
pub(super) type Truth = (i32, Option<u64>);

fn name(point: usize) -> String {
    format!("p{point}")
}

impl Rules {
    pub(super) fn random(seed: u64) -> Self {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let points = rng.random_range(4..=7);
        let pieces = rng.random_range(2..=points / 2);
        let sets = |rng: &mut ChaCha8Rng, most, size| -> Vec<_> {
            (0..rng.random_range(0..=most)).map(|_| sample(rng, points, size).into_vec()).collect()
        };
        Self {
            edges: sets(rng, 2 * points, 2),
            lines: [sets(rng, 4, pieces), sets(rng, 1, 2)].concat(),
            barred: sets(rng, 1, 1 + seed as usize % points).concat(),
            passes: rng.random(),
            fly_at: [0, 0, 0, 2, 3][rng.random_range(0..5)],
            full_board_draws: seed % 2 == 1,
            points,
            pieces,
        }
    }

    pub(super) fn file(&self) -> String {
        let names = |set: &Vec<usize>| set.iter().copied().map(name).collect::<Vec<_>>();
        format!(
            "points = {:?}\nedges = {:?}\nlines = {:?}\npieces = {}\nblocked = {:?}\n\
             barred_first = {:?}\nfly_at = {}\nfull_board = {:?}\n",
            names(&(0..self.points).collect()),
            self.edges.iter().map(names).collect::<Vec<_>>(),
            self.lines.iter().map(names).collect::<Vec<_>>(),
            self.pieces,
            if self.passes { "passes" } else { "loses" },
            names(&self.barred),
            self.fly_at,
            if self.full_board_draws { "draws" } else { "blocks" },
        )
    }

    pub(super) fn start(&self) -> State {
        State { owners: vec![None; self.points], turn: 0 }
    }

    fn is_lost(&self, state: &State) -> bool {
        self.lines.iter().any(|line| line.iter().all(|&p| state.owners[p] == Some(1 - state.turn)))
    }

    fn is_drawn(&self, state: &State) -> bool {
        self.full_board_draws && !state.owners.contains(&None) && !self.is_lost(state)
    }

    pub(super) fn successors(&self, state: &State) -> BTreeMap<String, State> {
        let held_by = |owner| (0..self.points).filter(move |&point| state.owners[point] == owner);
        let mut successors = BTreeMap::new();
        if self.is_lost(state) || self.is_drawn(state) {
            return successors;
        }
        let passed = State { turn: 1 - state.turn, ..state.clone() };
        let is_placing = held_by(Some(state.turn)).count() < self.pieces;
        for to in held_by(None) {
            let mut placed = passed.clone();
            placed.owners[to] = Some(state.turn);
            if is_placing && !(*state == self.start() && self.barred.contains(&to)) {
                successors.insert(name(to), placed.clone());
            }
            for from in held_by(Some(state.turn)).filter(|_| !is_placing) {
                let joined =
                    self.edges.iter().any(|edge| edge.contains(&from) && edge.contains(&to));
                if joined || self.pieces <= self.fly_at {
                    let mut moved = placed.clone();
                    moved.owners[from] = None;
                    successors.insert(format!("{}-{}", name(from), name(to)), moved);
                }
            }
        }
        if successors.is_empty() && self.passes {
            successors.insert("pass".into(), passed);
        }
        successors
    }

    /// Every reachable position's value, by applying the definition until nothing changes.
    pub(super) fn fixed_point(&self) -> BTreeMap<State, Truth> {
        let mut graph = BTreeMap::new();
        let mut unseen = vec![self.start()];
        while let Some(state) = unseen.pop() {
            graph.entry(state).or_insert_with_key(|state| {
                let successors: Vec<_> = self.successors(state).into_values().collect();
                unseen.extend(successors.clone());
                successors
            });
        }
        let mut values: BTreeMap<_, Truth> = graph.keys().map(|s| (s.clone(), (0, None))).collect();
        loop {
            let best = |state, successors: &Vec<State>| {
                let options = successors.iter().map(|next| values[next]);
                options
                    .map(|(score, plies)| (-score, plies.map(|plies| plies + 1)))
                    .max_by_key(|&(score, plies)| (score, -score * plies.unwrap_or(0) as i32))
                    .unwrap_or(if self.is_drawn(state) { (0, None) } else { (-1, Some(0)) })
            };
            let improved =
                graph.iter().map(|(state, next)| (state.clone(), best(state, next))).collect();
            if improved == values {
                return values;
            }
            values = improved;
        }
    }
}
