//! What holds under any query: a won game gets won, a limit costs no quick proof, and every score works.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::random_game::{Advice, RandomGame, SIZE};
use crate::limits::{Query, Ties};
use crate::model::{
    Answer, Bounds, Estimate, Evaluator, Forecast, Game, HintSet, MAX_SCORE, Next, Outcome, Score,
};
use crate::play::{Ending, Expert, Match};
use crate::solver::{Solver, Strategy};

/// A game as a table of moves and of final scores, with a useless estimate.
#[derive(Clone, Default)]
struct Maze {
    exits: Vec<Vec<usize>>,
    scores: Vec<Score>,
}

impl Maze {
    fn add(&mut self, exits: Vec<usize>, score: Score) -> usize {
        self.exits.push(exits);
        self.scores.push(score);
        self.exits.len() - 1
    }

    /// Layers of `width` positions, below a top one. Whoever faces the last gets `score`.
    fn add_bush(&mut self, (layers, width): (usize, usize), score: Score) -> usize {
        let mut below = vec![self.add(Vec::new(), score)];
        for _ in 1..layers {
            let exits = |at: usize| (0..8).map(|mv| below[(8 * at + mv) % below.len()]).collect();
            below = (0..width).map(|at| self.add(exits(at), 0)).collect();
        }
        self.add(below, 0)
    }

    /// Short steps forwards, round a ring if it `loops`, with an end here and there.
    fn random(rng: &mut ChaCha8Rng, size: usize, loops: bool) -> Self {
        let mut maze = Self::default();
        for at in 0..size {
            let is_end = if loops { at % 2 == 1 && rng.random_ratio(1, 50) } else { at + 8 > size };
            let count = if is_end { 0 } else { rng.random_range(2 - at % 2..=2) };
            let exits = (0..count).map(|_| (at + 2 * rng.random_range(0..4) + 1) % size).collect();
            maze.add(exits, if loops { -1 } else { rng.random_range(-3..=3) });
        }
        maze
    }

    fn values(&self) -> Vec<Score> {
        let mut solver = Solver::new(self.clone()).strategy(Strategy::Retrograde);
        let value = |at| solver.solve_within(&at, Bounds::ANY, &Query::new()).unwrap().lower;
        (0..self.exits.len()).map(value).collect()
    }
}

impl Game for Maze {
    type State = usize;
    type Move = usize;

    fn start(&self) -> usize {
        0
    }

    fn moves(&self, &at: &usize) -> impl Iterator<Item = usize> {
        0..self.exits[at].len()
    }

    fn play(&self, &at: &usize, mv: usize) -> Next<usize> {
        Next::Opponent(self.exits[at][mv])
    }

    fn final_score(&self, &at: &usize) -> Score {
        self.scores[at]
    }
}

struct Noise;

impl Evaluator<Maze> for Noise {
    fn estimate(&self, _: &Maze, &at: &usize) -> Estimate {
        Estimate::new((at.wrapping_mul(0x9E37_79B9) >> 7 & 255) as f32 / 64.0 - 2.0)
    }
}

/// The winner of a ring can always walk on, or enter a wide drawn bush, and at every `gap`th place
/// can cash in. The loser can walk on, or give up by way of another bush.
fn ring(places: usize, gap: usize, mut shuffle: impl FnMut(&mut [usize])) -> Maze {
    let mut maze = Maze { exits: vec![Vec::new(); places], scores: vec![0; places] };
    let (drawn, cash) = (maze.add_bush((5, 1000), 0), maze.add(Vec::new(), -2));
    let surrender = maze.add_bush((3, 20), -2);
    for at in 0..places {
        let mut exits = vec![(at + 1) % places, if at % 2 == 0 { drawn } else { surrender }];
        exits.extend((at % gap == 0).then_some(cash));
        shuffle(&mut exits);
        maze.exits[at] = exits;
    }
    maze
}

fn knowing(maze: &Maze) -> HintSet<Maze> {
    let values = maze.values();
    HintSet::new().bounds(move |_, &at: &usize| Bounds::new(values[at], values[at]))
}

fn any_query(rng: &mut ChaCha8Rng) -> Query {
    let ties = [Ties::First, Ties::Any, Ties::Random(rng.random())][rng.random_range(0..3)];
    let query =
        Query::new().ties(ties).outcome_only(rng.random()).line_limit(rng.random_range(0..3));
    if rng.random() { query.distance(false) } else { query }
}

#[test]
fn the_winner_leaves_a_long_ring_with_wide_branches() {
    for seed in 0..16 {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let (places, gap) = (2 * rng.random_range(501..1500), [2, 6, 40][seed as usize % 3]);
        let maze = ring(places, gap, |exits| {
            if seed % 2 == 1 {
                exits.shuffle(rng);
            }
        });
        let range = if rng.random() { Bounds::new(-2, 2) } else { Bounds::ANY };
        let hints = if seed % 4 < 3 { knowing(&maze) } else { HintSet::new() }.score_range(range);
        let (query, mut at) = (any_query(rng), places - 2);
        // The loser walks on. The winner starts afresh each time, and must take the first way out.
        while at < places {
            let mut solver = Solver::new(maze.clone()).hints(hints.clone());
            let solution = solver.solve_with(&at, &query).unwrap();
            assert!(solution.outcome == Outcome::Win && solution.is_progress_proved, "seed {seed}");
            let next = maze.exits[at][solution.best_move.unwrap()];
            assert_eq!(next >= places, at % gap == 0, "seed {seed}");
            at = if next < places { (next + 1) % places } else { next };
        }
        assert_eq!(maze.scores[at], -2);
    }
}

#[test]
fn a_far_way_out_is_found_or_the_move_is_not_called_proved() {
    let mut maze = ring(6000, 6000, |_| {});
    // With the bush first, a short walk over all moves never sees the ring.
    maze.exits[..6000].iter_mut().for_each(|exits| exits.rotate_right(1));
    maze.exits[3000].push(0);
    let (hints, mut answers) = (knowing(&maze), [0, 0]);
    for nodes in [10, 5000, 30_000, u64::MAX] {
        let query = Query { nodes: Some(nodes), ..Query::new().distance(false).line_limit(0) };
        match Solver::new(maze.clone()).hints(hints.clone()).analyse(&2, &query).unwrap() {
            Answer::Proved(it) => answers[0] += usize::from(it.plies.unwrap() > 1000),
            Answer::Guessed(it) => answers[1] += usize::from(it.bounds.score() == Some(2)),
        }
    }
    assert!(answers[0] > 0 && answers[1] > 0 && answers[0] + answers[1] == 4, "{answers:?}");
}

#[test]
fn an_expert_wins_a_ring() {
    let maze = ring(1002, 2, |_| {});
    let solver = Solver::new(maze.clone()).hints(knowing(&maze));
    let mut winner = Expert::new(solver, 0).query(Query::new().distance(false));
    let mut loser = winner.colleague(1);
    assert_eq!(Match::new(&maze).play(&0, &mut winner, &mut loser).unwrap().ending(), Ending::Over);
}

#[test]
fn progress_in_a_large_game_is_proved_only_by_a_promise_or_a_distance() {
    let mut maze = Maze::default();
    let top = maze.add_bush((21, 2000), -2);
    let top = maze.add(vec![top], 0);
    let top = maze.add(vec![top, top], 0);
    let hints = HintSet::new().bounds(|_, _| Bounds::new(-2, 2));
    let is_proved = |hints: HintSet<Maze>, distance| {
        let query = Query::new().distance(distance);
        let solution = Solver::new(maze.clone()).hints(hints).solve_with(&top, &query).unwrap();
        assert_eq!(solution.outcome, Outcome::Win);
        solution.is_progress_proved
    };
    assert!(!is_proved(hints.clone(), false));
    assert!(is_proved(hints.clone(), true));
    assert!(is_proved(hints.plies_left(|_, _| 30), false));
}

#[test]
fn a_limit_never_loses_a_proof_that_takes_a_tenth_of_it() {
    for seed in 0..48 {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let loops = seed % 2 == 0;
        let maze = Maze::random(rng, if loops { 2000 } else { 60 }, loops);
        let hints = match seed / 2 % 3 {
            0 => HintSet::new(),
            1 if !loops => knowing(&maze).plies_left(|_, &at| 60 - at as u32),
            _ => HintSet::new().score_range(Bounds::new(-3, 3)),
        };
        let query = any_query(rng).all_moves(rng.random());
        let solve = |query: &Query| {
            let mut solver = Solver::new(maze.clone()).hints(hints.clone());
            let solution = if seed % 8 < 6 {
                solver.evaluator(Noise).solve_with(&0, query)
            } else {
                solver.solve_with(&0, query)
            };
            solution.unwrap_or_else(|error| panic!("seed {seed}: {error}"))
        };
        let free = solve(&query);
        let timed = Query { nodes: Some(10 * free.nodes), ..query.clone() };
        let depth = 10 * maze.exits.len() as u32;
        for limited in [timed, query.depth(depth)] {
            assert_eq!(solve(&limited).outcome, free.outcome, "seed {seed}");
        }
    }
}

/// Three moves in each of so many plies. It counts the ends that a search comes to.
struct Corridor(u32, &'static AtomicU64);

impl Game for Corridor {
    type State = (u32, u64);
    type Move = u64;

    fn start(&self) -> Self::State {
        (self.0, 0)
    }

    fn moves(&self, &(left, _): &Self::State) -> impl Iterator<Item = u64> {
        0..if left > 0 { 3 } else { 0 }
    }

    fn play(&self, &(left, path): &Self::State, mv: u64) -> Next<Self::State> {
        Next::Opponent((left - 1, 3 * path + mv))
    }

    fn final_score(&self, _: &Self::State) -> Score {
        self.1.fetch_add(1, Relaxed);
        0
    }
}

impl Evaluator<Corridor> for Noise {
    fn estimate(&self, _: &Corridor, _: &(u32, u64)) -> Estimate {
        Estimate::new(0.0)
    }

    fn forecast(&self, _: &Corridor, _: &(u32, u64), _: u32) -> Option<Forecast> {
        Some(Forecast::new(0, Estimate::new(100.0)))
    }
}

#[test]
fn far_from_the_end_a_hopeless_proof_is_soon_given_up() {
    static ENDS: AtomicU64 = AtomicU64::new(0);
    let [near, far] = [39, 40].map(|plies| {
        let hints = HintSet::<Corridor>::new().plies_left(|_, &(left, _)| left);
        let mut solver = Solver::new(Corridor(plies, &ENDS)).trusted_hints(hints).evaluator(Noise);
        let query = Query { nodes: Some(1_500_000), ..Query::new() };
        assert!(matches!(solver.analyse(&(plies, 0), &query), Ok(Answer::Guessed(_))));
        ENDS.swap(0, Relaxed)
    });
    assert!(far > 0 && 2 * far < near, "{far} {near}");
}

#[test]
fn a_loop_leaves_time_for_a_good_guess() {
    let size = 1 << 17;
    let exits = (0..size).map(|at| vec![2 * at % size, (2 * at + 1) % size]).collect();
    let maze = Maze { exits, scores: vec![0; size] };
    let query = Query { nodes: Some(30_000), ..Query::new() };
    match Solver::new(maze).evaluator(Noise).analyse(&0, &query).unwrap() {
        Answer::Guessed(guess) => assert!(guess.depth > 8 && guess.estimate.is_some(), "{guess:?}"),
        Answer::Proved(_) => panic!("the graph has more positions than that"),
    }
}

#[test]
fn a_tenth_of_the_memory_is_enough_too() {
    for seed in 0..4 {
        let maze = Maze::random(&mut ChaCha8Rng::seed_from_u64(seed), 1000, seed % 2 == 0);
        let query = Query { nodes: Some(200_000), ..Query::new().line_limit(0) };
        let solver = |memory| Solver::new(maze.clone()).evaluator(Noise).memory(memory);
        let solve = |memory| solver(memory).solve_with(&0, &query);
        let least = (12..30).map(|bits| 1 << bits).find(|&it| solve(it).is_ok()).unwrap();
        for memory in [10 * least, 100 * least] {
            assert_eq!(solve(memory).unwrap().score, Some(maze.values()[0]), "seed {seed}");
        }
    }
}

#[test]
fn the_ends_of_the_range_are_scores_like_any_other() {
    for seed in 0..60 {
        let (rng, loops) = (&mut ChaCha8Rng::seed_from_u64(seed), seed % 5 == 0);
        let game = RandomGame::new(seed, loops).with_extreme_scores();
        let truth = game.fixed_point();
        let range = [Bounds::ANY, Bounds::new(Score::MIN, Score::MAX)][seed as usize % 2];
        let hints = HintSet::new().score_range(range).bounds(move |_, _| range);
        let advice = Advice { truth: truth.clone(), loops };
        for strategy in [Strategy::Auto, Strategy::AlphaBeta, Strategy::Memo, Strategy::Retrograde]
        {
            if loops && matches!(strategy, Strategy::AlphaBeta | Strategy::Memo) {
                continue;
            }
            let mut solver = Solver::new(game.clone())
                .hints(hints.clone())
                .evaluator(advice.clone())
                .strategy(strategy)
                .threads(if seed % 7 == 0 { 3 } else { 1 })
                .sharing_everything();
            for root in [rng.random_range(0..SIZE), 0] {
                let (score, plies) = truth[root];
                let edge = [-MAX_SCORE, MAX_SCORE - 1, MAX_SCORE, 0][rng.random_range(0..4)];
                let window = Bounds::new(edge, edge + rng.random_range(0..2));
                let found = solver.solve_within(&root, window, &Query::new()).unwrap();
                assert!((found.lower..=found.upper).contains(&score), "seed {seed}");
                let is_beyond = found.upper <= window.lower || found.lower >= window.upper;
                assert!(is_beyond || found.score().is_some(), "seed {seed}");

                let query = any_query(rng).outcome_only(false).line_limit(SIZE).all_moves(true);
                assert_eq!(solver.solve_with(&root, &query).unwrap().score, Some(score));
                let solution = solver.solve_with(&root, &query.distance(true)).unwrap();
                assert_eq!((solution.score, solution.plies), (Some(score), plies), "seed {seed}");
                solver.analyse(&root, &Query::new().depth(4)).unwrap();
            }
        }
    }
}

/// Take one or two matches, and move again. Each is worth 4,000 points, and a move costs 1,000.
struct Stakes;

impl Game for Stakes {
    type State = (Score, Score);
    type Move = Score;

    fn start(&self) -> Self::State {
        (0, 0)
    }

    fn moves(&self, &(left, _): &Self::State) -> impl Iterator<Item = Score> {
        1..=left.min(2)
    }

    fn play(&self, &(left, lead): &Self::State, take: Score) -> Next<Self::State> {
        Next::Again((left - take, lead + 4000 * take - 1000))
    }

    fn final_score(&self, &(_, lead): &Self::State) -> Score {
        lead
    }
}

#[test]
fn a_position_may_be_worth_more_than_any_score_without_its_lead() {
    let hints = HintSet::new().score_so_far(|_, &(left, lead)| ((left, 0), lead));
    let mut solver = Solver::new(Stakes).hints(hints).strategy(Strategy::AlphaBeta);
    for lead in [-MAX_SCORE, -26_000, -29_000] {
        assert_eq!(solver.solve(&(16, lead)).unwrap().score, Some(56_000 + lead));
    }
}

#[test]
fn an_empty_set_of_hints_changes_nothing() {
    for seed in 0..40 {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let maze = Maze::random(rng, 300, seed % 2 == 0);
        let mut plain = Solver::new(maze.clone());
        let mut hinted = Solver::new(maze).hints(HintSet::new());
        for query in [any_query(rng), Query::new().depth(rng.random_range(1..20)), Query::new()] {
            assert_eq!(hinted.analyse(&0, &query).unwrap(), plain.analyse(&0, &query).unwrap());
        }
    }
}
