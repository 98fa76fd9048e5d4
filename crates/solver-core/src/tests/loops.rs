//! Retrograde analysis with keys and threads, against sweeps over a plain array.

use std::collections::BTreeSet;
use std::ops::Range;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::limits::Query;
use crate::model::{Error, Game, Hints, Next, Score, Tally, Value};
use crate::solver::{Solver, Strategy};

/// A random graph and its mirror image. A move may cross to the other, and may come twice.
#[derive(Clone)]
pub(super) struct Twins {
    /// For each pair: the pair that a move leads to, whether it crosses, and whether it is free.
    moves: Vec<Vec<(usize, bool, bool)>>,
    pub(super) scores: Vec<Score>,
}

pub(super) type Twin = (usize, bool);

impl Twins {
    pub(super) fn new(seed: u64, pairs: usize) -> Self {
        Self::wide(seed, pairs, 2..5)
    }

    /// Each pair leads to the next, by many moves.
    pub(super) fn chain(pairs: usize) -> Self {
        let moves =
            |pair: usize| vec![(pair + 1, true, false); if pair + 1 < pairs { 12 } else { 0 }];
        Self { moves: (0..pairs).map(moves).collect(), scores: vec![-1; pairs] }
    }

    pub(super) fn wide(seed: u64, pairs: usize, moves: Range<usize>) -> Self {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let top = [1, 3, 30_000][seed as usize % 3];
        let moves = (0..pairs).map(|pair| {
            let ends = pair > 8 && rng.random_ratio(1, 3 * moves.start as u32);
            let count = if ends { 0 } else { rng.random_range(moves.clone()) };
            let mut one = || (rng.random_range(0..pairs), rng.random(), rng.random_ratio(1, 5));
            let mut moves: Vec<_> = (0..count).map(|_| one()).collect();
            moves.extend(moves.first().copied().filter(|_| pair % 3 == 0));
            moves
        });
        let moves = moves.collect();
        Self { moves, scores: (0..pairs).map(|_| rng.random_range(-top..=top)).collect() }
    }

    fn of_move(&self, values: &[Value], state: Twin, mv: usize) -> Value {
        let next = self.play(&state, mv);
        values[next.state().0].before_move(next.sign())
    }

    /// Minimax over the game cut off after more and more plies, until that changes nothing.
    pub(super) fn values(&self) -> Vec<Value> {
        let mut values = vec![Value::default(); self.moves.len()];
        loop {
            let best = |pair: usize| {
                let state = (pair, false);
                let best = self.moves(&state).map(|mv| self.of_move(&values, state, mv));
                let best = best.reduce(Value::max).unwrap_or(Value::at_end(self.scores[pair]));
                if best.score == 0 { Value::default() } else { best }
            };
            let deeper: Vec<_> = (0..values.len()).map(best).collect();
            if std::mem::replace(&mut values, deeper) == values {
                return values;
            }
        }
    }

    pub(super) fn reachable(&self) -> BTreeSet<Twin> {
        let (mut found, mut stack) = (BTreeSet::new(), vec![self.start()]);
        while let Some(state) = stack.pop() {
            if found.insert(state) {
                stack.extend(self.moves(&state).map(|mv| self.play(&state, mv).into_state()));
            }
        }
        found
    }
}

impl Game for Twins {
    type State = Twin;
    type Move = usize;

    fn start(&self) -> Twin {
        (0, false)
    }

    fn moves(&self, &(pair, is_image): &Twin) -> impl Iterator<Item = usize> {
        let count = self.moves[pair].len();
        (0..count).map(move |mv| if is_image { count - 1 - mv } else { mv })
    }

    fn play(&self, &(pair, is_image): &Twin, mv: usize) -> Next<Twin> {
        let (to, crosses, is_free) = self.moves[pair][mv];
        let state = (to, is_image != crosses);
        if is_free { Next::Again(state) } else { Next::Opponent(state) }
    }

    fn final_score(&self, &(pair, _): &Twin) -> Score {
        self.scores[pair]
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Folding {
    None,
    All,
    /// Each pair has one stand-in, and no key.
    Images,
    /// Some pairs share a key, some have one each, and some have none.
    Some,
}

impl Folding {
    pub(super) const ALL: [Self; 4] = [Self::None, Self::All, Self::Images, Self::Some];
}

impl Hints<Twins> for Folding {
    type Key = u64;
    type Context = ();

    fn canonical(&self, _: &Twins, &(pair, _): &Twin) -> Option<(Twin, Score)> {
        (*self == Self::Images).then_some(((pair, pair % 2 == 0), 0))
    }

    fn key(&self, _: &Twins, &(pair, is_image): &Twin) -> Option<u64> {
        match (self, pair % 3) {
            (Self::None | Self::Images, _) | (Self::Some, 0) => None,
            (Self::Some, 1) => Some(2 * pair as u64 + u64::from(is_image)),
            _ => Some(2 * pair as u64),
        }
    }
}

fn check(game: &Twins, roots: usize, (threads, memory): (usize, usize)) {
    let (values, reachable) = (game.values(), game.reachable());
    let census: Tally = reachable.iter().map(|&(pair, _)| values[pair].outcome()).collect();
    let unfinished: Vec<_> = reachable.iter().filter(|state| !game.is_over(state)).collect();
    let classes: BTreeSet<_> = unfinished.iter().map(|&(pair, _)| pair).collect();
    let told = |value: Value| (Some(value.score), value.distance());
    for folding in Folding::ALL {
        let solver = Solver::new(game.clone()).hints(folding).threads(threads).memory(memory);
        let mut solver = solver.strategy(Strategy::Retrograde);
        for (earlier, &root) in reachable.iter().take(roots).enumerate() {
            let solution = solver.solve_with(&root, &Query::new().all_moves(true)).unwrap();
            assert_eq!((solution.score, solution.plies), told(values[root.0]));
            let found = solution.moves.iter().map(|it| (it.score, it.plies));
            assert!(found.eq(game.moves(&root).map(|mv| told(game.of_move(&values, root, mv)))));
            assert!(solution.plies.is_none_or(|plies| plies == solution.line.len() as u64));
            solution.line.iter().fold(root, |state, &mv| {
                let is_best =
                    |&mv: &usize| game.of_move(&values, state, mv).rank() == values[state.0].rank();
                assert_eq!(Some(mv), game.moves(&state).find(is_best));
                game.play(&state, mv).into_state()
            });
            let visited = match folding {
                Folding::None => unfinished.len(),
                Folding::All | Folding::Images => classes.len(),
                Folding::Some => continue,
            };
            assert_eq!(solution.nodes, if earlier == 0 { visited as u64 } else { 0 });
        }
        assert_eq!(solver.census(&game.start(), &Query::new()).unwrap(), census);
        assert_eq!(solver.solve(&game.start()).unwrap().plies, values[0].distance());
    }
}

#[test]
fn keys_change_no_value_line_or_census() {
    (0..150).for_each(|seed| check(&Twins::new(seed, 30), 40, (1, 1 << 30)));
}

#[test]
fn nor_do_threads_in_graphs_of_many_runs() {
    (0..2).for_each(|seed| check(&Twins::new(seed, 12_000), 2, (3, 1 << 30)));
}

#[test]
fn nor_do_sweeps_where_the_moves_have_no_room() {
    for (seed, moves) in (0..9).zip([3..6, 4..24, 20..30].into_iter().flat_map(|it| vec![it; 3])) {
        check(&Twins::wide(seed, 700, moves), 40, (1 + seed as usize % 2, 200_000));
    }
    check(&Twins::chain(700), 2, (1, 200_000));
}

#[test]
fn the_memory_does_not_grow_with_the_moves() {
    for moves in [10, 300] {
        let solver = Solver::new(Twins::wide(0, 3000, moves..moves + 1)).hints(Folding::All);
        assert!(
            solver.memory(120 * 3000).strategy(Strategy::Retrograde).solve(&(0, false)).is_ok()
        );
    }
}

#[test]
fn a_position_with_three_moves_takes_under_forty_bytes() {
    let solve = |memory| {
        let solver = Solver::new(Twins::new(0, 100_000)).hints(Folding::All).memory(memory);
        solver.strategy(Strategy::Retrograde).solve(&(0, false))
    };
    let positions = solve(usize::MAX).unwrap().nodes as usize;
    assert!(solve(40 * positions).is_ok());
    assert!(matches!(solve(20 * positions), Err(Error::Memory)));
}

/// Take one to three coins, some of which are worth points. The last field changes nothing.
struct Purse;

impl Game for Purse {
    type State = (Score, Score, bool);
    type Move = Score;

    fn start(&self) -> Self::State {
        (14, 0, false)
    }

    fn moves(&self, &(left, ..): &Self::State) -> impl Iterator<Item = Score> {
        1..=left.min(3)
    }

    fn play(&self, &(left, lead, is_turned): &Self::State, take: Score) -> Next<Self::State> {
        Next::Opponent((left - take, -lead - left * take % 4, is_turned != (take == 2)))
    }

    fn final_score(&self, &(_, lead, _): &Self::State) -> Score {
        lead
    }
}

struct LeadLeftOut;

impl Hints<Purse> for LeadLeftOut {
    type Key = u64;
    type Context = ();

    fn canonical(
        &self,
        _: &Purse,
        &(left, lead, _): &(Score, Score, bool),
    ) -> Option<((Score, Score, bool), Score)> {
        Some(((left, 0, false), lead))
    }

    fn key(&self, _: &Purse, &(left, ..): &(Score, Score, bool)) -> Option<u64> {
        Some(left as u64)
    }
}

#[test]
fn a_key_without_the_lead_merges_no_positions_that_differ_in_it() {
    let query = Query::new().all_moves(true);
    for (lead, strategy) in
        (-3..=3).flat_map(|it| [(it, Strategy::Retrograde), (it, Strategy::Memo)])
    {
        let root = (14, lead, true);
        let plain = Solver::new(Purse).strategy(strategy).solve_with(&root, &query).unwrap();
        let mut solver = Solver::new(Purse).hints(LeadLeftOut).strategy(strategy);
        let found = solver.solve_with(&root, &query).unwrap();
        assert!(strategy == Strategy::Memo || found.nodes < plain.nodes);
        assert_eq!((found.plies, found.line, found.moves), (plain.plies, plain.line, plain.moves));
    }
}
