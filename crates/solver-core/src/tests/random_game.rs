use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::model::{
    Bounds, Candidate, Error, Estimate, Evaluator, Forecast, Game, Hints, Leaf, MAX_SCORE, Next,
    Score,
};

/// A score and the plies to the end, which a draw does not have.
pub(super) type Truth = (Score, Option<u64>);

/// A random graph. Position `n` has a mirror image `n + SIZE`, whose moves come in reverse order.
#[derive(Clone, Debug)]
pub(super) struct RandomGame {
    moves: Vec<Vec<Next<usize>>>,
    scores: Vec<Score>,
}

pub(super) const SIZE: usize = 28;

impl RandomGame {
    pub(super) fn new(seed: u64, loops: bool) -> Self {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let top = [1, 3, 40, 30_000][seed as usize % 4];
        let moves = (0..SIZE).map(|from| {
            let targets = if loops { 0..SIZE } else { from + 1..SIZE.min(from + 9) };
            let ends = targets.is_empty() || (from > 0 && rng.random_ratio(1, 5));
            let count = if ends { 0 } else { rng.random_range(1..=4) };
            let one_move = |_| {
                let to = rng.random_range(targets.clone()) + SIZE * rng.random_range(0..2);
                if rng.random_ratio(1, 4) { Next::Again(to) } else { Next::Opponent(to) }
            };
            (0..count).map(one_move).collect()
        });
        let moves = moves.collect();
        Self { moves, scores: (0..SIZE).map(|_| rng.random_range(-top..=top)).collect() }
    }

    /// The same game with every score at an end of the range, or next to one.
    pub(super) fn with_extreme_scores(mut self) -> Self {
        for (at, score) in self.scores.iter_mut().enumerate() {
            *score = score.signum() * (MAX_SCORE - Score::from(at % 5 == 0));
        }
        self
    }

    pub(super) fn after(next: Next<usize>, (score, plies): Truth) -> Truth {
        (score * next.sign(), plies.map(|plies| plies + 1))
    }

    fn best_of(&self, state: usize, value: impl Fn(usize) -> Truth) -> Truth {
        let rank = |&(score, plies): &Truth| {
            (score, -i64::from(score.signum()) * plies.unwrap_or(0) as i64)
        };
        let options = self.moves[state % SIZE]
            .iter()
            .map(|&next| Self::after(next, value(next.into_state())));
        let score = self.scores[state % SIZE];
        options.max_by_key(rank).unwrap_or((score, (score != 0).then_some(0)))
    }

    pub(super) fn minimax(&self, state: usize) -> Truth {
        self.best_of(state, |next| self.minimax(next))
    }

    /// The game cut off after more plies than any forced win takes, where it scores 0.
    pub(super) fn fixed_point(&self) -> Vec<Truth> {
        (0..SIZE * SIZE).fold(vec![(0, None); SIZE], |values, _| {
            (0..SIZE).map(|state| self.best_of(state, |next| values[next % SIZE])).collect()
        })
    }
}

impl Game for RandomGame {
    type State = usize;
    type Move = usize;

    fn start(&self) -> usize {
        0
    }

    fn moves(&self, &state: &usize) -> impl Iterator<Item = usize> {
        let count = self.moves[state % SIZE].len();
        (0..count).map(move |mv| if state < SIZE { mv } else { count - 1 - mv })
    }

    fn play(&self, state: &usize, mv: usize) -> Next<usize> {
        self.moves[state % SIZE][mv]
    }

    fn final_score(&self, state: &usize) -> Score {
        self.scores[state % SIZE]
    }
}

fn noise(state: usize, salt: usize) -> i32 {
    ((state * 31 + salt).wrapping_mul(0x9E37_79B9) >> 9) as i32 % 7 - 3
}

/// Hints that keep their promises and no more, and an evaluator that is mostly wrong.
#[derive(Clone)]
pub(super) struct Advice {
    pub(super) truth: Vec<Truth>,
    pub(super) loops: bool,
}

impl Hints<RandomGame> for Advice {
    type Key = u64;
    type Context = ();

    fn key(&self, _: &RandomGame, state: &usize) -> Option<u64> {
        (state % SIZE % 9 != 8).then_some((state % SIZE) as u64)
    }

    /// Wrong on purpose, which may only cost time.
    fn score_step(&self, game: &RandomGame) -> Score {
        game.scores[0].abs() % 4
    }

    fn bounds(&self, _: &RandomGame, &state: &usize, _: Score) -> Bounds {
        let score = self.truth[state % SIZE].0;
        let slack = |salt| noise(state, salt).pow(4);
        Bounds::new(score - slack(1), score + slack(2))
    }

    fn plies_left(&self, _: &RandomGame, state: &usize) -> Option<u32> {
        (!self.loops).then_some((SIZE - state % SIZE) as u32)
    }

    fn priority(&self, _: &RandomGame, candidate: &Candidate<'_, RandomGame>) -> i32 {
        noise(*candidate.state, candidate.mv)
    }

    fn ranks_together(&self, game: &RandomGame) -> bool {
        game.scores[1] > 0
    }

    /// Too few or too many, which may only cost time.
    fn priorities<'a>(
        &self,
        _: &RandomGame,
        (&state, _): (&usize, Score),
        _: impl Iterator<Item = &'a Next<usize>>,
        (): &mut (),
        priorities: &mut Vec<i32>,
    ) -> u64 {
        priorities.extend((0..state % 6).map(|salt| noise(state, salt)));
        0
    }

    fn solve_leaf(
        &self,
        _: &RandomGame,
        state: &usize,
        (): &mut (),
        leaf: &mut Leaf<'_>,
    ) -> Result<Option<Score>, Error> {
        let weakest_bound = self.truth[state % SIZE].0.clamp(leaf.target() - 1, leaf.target());
        Ok((state % SIZE > 22).then_some(weakest_bound))
    }
}

impl Evaluator<RandomGame> for Advice {
    fn estimate(&self, _: &RandomGame, &state: &usize) -> Estimate {
        Estimate::new(noise(state, 5) as f32 * 1.3)
    }

    fn ordering_depth(&self, _: &RandomGame, state: &usize, _: u32) -> Option<u32> {
        (!state.is_multiple_of(5)).then_some(*state as u32 % 4)
    }

    fn forecast(&self, _: &RandomGame, _: &usize, depth: u32) -> Option<Forecast> {
        (depth > 8).then(|| Forecast::new(1, Estimate::new(0.1)))
    }
}
