//! Whichever true hints a solver has, and whatever it was asked before, its answers are the same.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::random_game::{RandomGame, SIZE};
use crate::conformance::Conformance;
use crate::limits::{Query, Ties};
use crate::model::{
    Answer, Bounds, Candidate, Error, Game, HintSet, Hints, Leaf, Next, Outcome, Score,
};
use crate::solver::{Solver, Strategy};

/// A random game in which moves may also earn points.
#[derive(Clone)]
struct Scored {
    graph: RandomGame,
    is_won_or_lost: bool,
    has_points: bool,
}

/// A position of the graph, and the mover's lead.
type State = (usize, Score);

impl Game for Scored {
    type State = State;
    type Move = usize;

    fn start(&self) -> State {
        (0, 0)
    }

    fn moves(&self, (at, _): &State) -> impl Iterator<Item = usize> {
        self.graph.moves(at)
    }

    fn play(&self, &(at, lead): &State, mv: usize) -> Next<State> {
        let lead = lead + Score::from(self.has_points && (at % SIZE + mv).is_multiple_of(3));
        match self.graph.play(&at, mv) {
            Next::Opponent(at) => Next::Opponent((at, -lead)),
            Next::Again(at) => Next::Again((at, lead)),
        }
    }

    fn final_score(&self, (at, lead): &State) -> Score {
        let score = self.graph.final_score(at);
        if self.is_won_or_lost { score.signum() } else { score % 50 + lead }
    }
}

const KINDS: u32 = 9;

/// The true hints whose bits are set.
struct Subset {
    common: HintSet<Scored>,
    bits: u32,
    /// The score of each position of the graph, with no lead.
    scores: Vec<Score>,
}

impl Subset {
    fn new(game: &Scored, loops: bool, scores: &[Score], bits: u32) -> Self {
        let has = |kind: u32| bits >> kind & 1 == 1;
        let mut common = HintSet::<Scored>::new();
        if has(0) {
            let top = if game.is_won_or_lost { 1 } else { 100 };
            common = common.score_range(Bounds::new(-top, top));
        }
        if has(1) {
            common = common.images(move |_, &(at, lead)| {
                // Hints may stop folding late in the game.
                (at % SIZE < 10 + bits as usize % 40).then_some(((at + SIZE) % (2 * SIZE), lead))
            });
        }
        if has(2) && !loops {
            common = common.score_so_far(|_, &(at, lead)| ((at, 0), lead));
        }
        if has(3) {
            let scores = scores.to_vec();
            common = common.bounds(move |_, &(at, lead)| {
                let score = scores[at % SIZE] + lead;
                Bounds::new(score - (at % 3) as Score, score + (at % 4) as Score)
            });
        }
        if has(4) && !loops {
            common = common.plies_left(|_, (at, _)| (SIZE - at % SIZE) as u32);
        }
        if has(5) {
            common = common.priority(|_, it| ((it.state.0 + it.mv) % 2) as i32);
        }
        Self { common, bits, scores: scores.to_vec() }
    }
}

impl Hints<Scored> for Subset {
    type Key = u64;
    type Context = ();

    fn key(&self, _: &Scored, &(at, lead): &State) -> Option<u64> {
        (self.bits >> 6 & 1 == 1).then(|| (at % SIZE) as u64 | ((lead + 100) as u64) << 8)
    }

    fn solve_leaf(
        &self,
        _: &Scored,
        &(at, lead): &State,
        (): &mut (),
        _: &mut Leaf<'_>,
    ) -> Result<Option<Score>, Error> {
        Ok((self.bits >> 7 & 1 == 1 && at % SIZE > 20).then(|| self.scores[at % SIZE] + lead))
    }

    fn learns_ordering(&self, _: &Scored) -> bool {
        self.bits >> 8 & 1 == 0
    }

    fn canonical(&self, game: &Scored, state: &State) -> Option<(State, Score)> {
        self.common.canonical(game, state)
    }

    fn score_range(&self, game: &Scored) -> Bounds {
        Hints::score_range(&self.common, game)
    }

    fn bounds(&self, game: &Scored, state: &State, target: Score) -> Bounds {
        Hints::bounds(&self.common, game, state, target)
    }

    fn plies_left(&self, game: &Scored, state: &State) -> Option<u32> {
        Hints::plies_left(&self.common, game, state)
    }

    fn priority(&self, game: &Scored, candidate: &Candidate<'_, Scored>) -> i32 {
        Hints::priority(&self.common, game, candidate)
    }
}

/// One seed's game, the plain solver for it, and its hints.
fn trial(seed: u64) -> (Solver<Scored>, Subset, bool, ChaCha8Rng) {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let (loops, is_won_or_lost): (bool, bool) = (rng.random(), rng.random());
    let has_points = !loops && !is_won_or_lost;
    let game = Scored { graph: RandomGame::new(rng.random(), loops), is_won_or_lost, has_points };
    let mut plain = Solver::new(game.clone()).strategy(Strategy::Retrograde);
    let scores: Vec<_> =
        (0..SIZE).map(|at| plain.solve(&(at, 0)).unwrap().score.unwrap()).collect();
    let hints = Subset::new(&game, loops, &scores, seed as u32 % (1 << KINDS));
    (plain, hints, loops, rng)
}

fn any_query(rng: &mut ChaCha8Rng) -> Query {
    let ties = [Ties::First, Ties::Any, Ties::Random(rng.random())][rng.random_range(0..3)];
    let query = Query::new().ties(ties).outcome_only(rng.random()).all_moves(rng.random());
    let query = if rng.random() { query.line_limit(0) } else { query };
    if rng.random() { query.distance(false) } else { query }
}

fn ask_anything(solver: &mut Solver<Scored, Subset>, rng: &mut ChaCha8Rng) {
    let state = (rng.random_range(0..2 * SIZE), 0);
    let asked = match rng.random_range(0..5) {
        0 => solver.census(&state, &Query::new()).map(drop),
        1 => solver.solve_within(&state, Bounds::new(0, 1), &Query::new()).map(drop),
        2 => solver.analyse(&state, &any_query(rng).depth(rng.random_range(1..6))).map(drop),
        3 => solver.analyse(&state, &any_query(rng)).map(drop),
        _ => Ok(()),
    };
    assert!(matches!(asked, Ok(()) | Err(Error::Loop)), "{asked:?}");
}

#[test]
fn every_subset_of_true_hints_gives_the_plain_answer() {
    for seed in 0..2 << KINDS {
        let (mut plain, hints, loops, mut rng) = trial(seed);
        let game = plain.game().clone();
        // Left to choose, the solver would take most distances in so small a game from the memo.
        let strategy = if rng.random() { Strategy::Auto } else { Strategy::AlphaBeta };
        let threads = if seed % 16 == 0 { 3 } else { 1 };
        let solver = Solver::new(game.clone()).hints(hints).strategy(strategy);
        let mut solver = solver.threads(threads).sharing_everything();
        for _ in 0..3 {
            ask_anything(&mut solver, &mut rng);
            let state = (rng.random_range(0..2 * SIZE), 0);
            let query = Query::new().all_moves(true);
            let expected = plain.solve_with(&state, &query).unwrap();
            let query = if game.is_won_or_lost && !loops { query } else { query.distance(true) };
            let found = match solver.solve_with(&state, &query) {
                Err(Error::Loop) if loops && strategy == Strategy::AlphaBeta => continue,
                found => found.unwrap_or_else(|error| panic!("seed {seed}: {error}")),
            };
            assert_eq!((found.score, found.plies), (expected.score, expected.plies), "seed {seed}");
            assert_eq!(
                (found.best_move, found.moves),
                (expected.best_move, expected.moves),
                "seed {seed}"
            );
            assert!(found.line == expected.line || found.outcome == Outcome::Draw, "seed {seed}");
        }
    }
}

#[test]
fn following_the_best_move_ends_a_won_game() {
    let mut games = 0;
    for seed in 0..2 << KINDS {
        let (mut plain, hints, _, mut rng) = trial(seed);
        let game = plain.game().clone();
        let mut solver = Solver::new(game.clone()).hints(hints);
        let mut state = (rng.random_range(0..2 * SIZE), 0);
        let (score, mut sign) = (plain.solve(&state).unwrap().score.unwrap(), 1);
        if score == 0 {
            continue;
        }
        games += 1;
        let query = any_query(&mut rng);
        for ply in 0.. {
            assert!(ply < 2 * SIZE, "seed {seed}: play goes round in a circle");
            if rng.random_ratio(1, 4) {
                ask_anything(&mut solver, &mut rng);
            }
            let solution = solver.solve_with(&state, &query).unwrap();
            assert_eq!(solution.outcome, Outcome::of(score * sign), "seed {seed}");
            let Some(mv) = solution.best_move else { break };
            let next = game.play(&state, mv);
            (sign, state) = (sign * next.sign(), next.into_state());
        }
    }
    assert!(games > 500);
}

#[test]
fn a_win_within_the_depth_is_a_proof() {
    let mut proofs = 0;
    for seed in (1..1 << KINDS).step_by(2) {
        let (mut plain, hints, _, _) = trial(seed);
        let (game, expected) = (plain.game().clone(), plain.solve(&(0, 0)).unwrap());
        let Some(plies) = expected.plies.filter(|_| game.is_won_or_lost) else { continue };
        let mut solver = Solver::new(game).hints(hints);
        let Answer::Proved(found) =
            solver.analyse(&(0, 0), &Query::new().depth(plies as u32)).unwrap()
        else {
            panic!("seed {seed}: no proof of a game of {plies} plies");
        };
        assert_eq!(
            (found.score, found.plies, found.line),
            (expected.score, Some(plies), expected.line)
        );
        proofs += 1;
    }
    assert!(proofs > 30);
}

#[test]
fn true_hints_conform() {
    for seed in (0..1 << KINDS).step_by(7) {
        let (plain, hints, ..) = trial(seed);
        let checked = Conformance::new(plain.game()).hints(&hints).check();
        checked.unwrap_or_else(|violation| panic!("seed {seed}: {violation}"));
    }
}
