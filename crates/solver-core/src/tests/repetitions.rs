//! Values with a history, against a plain fixed point over every position and side.

use std::collections::HashMap;

use rand::SeedableRng;
use rand::seq::IteratorRandom;
use rand_chacha::ChaCha8Rng;

use super::random_game::{Advice, RandomGame, SIZE, Truth};
use crate::play::{Decision, Expert, Match, Player, PlayerError, Round, Seat};
use crate::query::{Answer, Repetitions, Shortfall, Ties};
use crate::{Game, Next, Query, Score, Solver};

/// A position, and whether the first player is to move.
type Turn = (usize, bool);
type Analyse<'a> = dyn FnMut(&usize, &Query) -> Result<Answer<usize>, crate::Error> + 'a;

const DRAW: Truth = (0, None);

/// A game so far, with the rule of repetition written out.
#[derive(Clone)]
struct Played<'a> {
    game: &'a RandomGame,
    moves: Vec<usize>,
    turns: Vec<Turn>,
}

impl<'a> Played<'a> {
    /// Random moves that keep the game going, until some position has stood twice and a while more.
    fn new(game: &'a RandomGame, seed: u64) -> Self {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let mut played = Self { game, moves: Vec::new(), turns: vec![(0, true)] };
        for _ in 0..8 + seed % 40 {
            let goes_on = |&mv: &usize| {
                let next = played.after(played.now(), mv);
                !game.is_over(&next.0) && played.visits(next) < 2
            };
            let Some(mv) = game.moves(&played.now().0).filter(goes_on).choose(&mut rng) else {
                break;
            };
            played.push(mv);
        }
        played
    }

    fn now(&self) -> Turn {
        self.turns[self.moves.len()]
    }

    fn after(&self, (state, is_first): Turn, mv: usize) -> Turn {
        let next = self.game.play(&state, mv);
        (*next.state(), is_first == matches!(next, Next::Again(_)))
    }

    fn push(&mut self, mv: usize) {
        self.turns.push(self.after(self.now(), mv));
        self.moves.push(mv);
    }

    fn visits(&self, turn: Turn) -> usize {
        self.turns.iter().filter(|&&it| it == turn).count()
    }

    /// The value of each legal move now.
    fn truths(&self) -> Vec<Truth> {
        let options = |values: &HashMap<Turn, Truth>, turn: Turn| -> Vec<Truth> {
            let value = |mv| values.get(&self.after(turn, mv)).copied().unwrap_or(DRAW);
            let moves = self.game.moves(&turn.0);
            moves.map(|mv| RandomGame::after(self.game.play(&turn.0, mv), value(mv))).collect()
        };
        let turns = (0..2 * SIZE).flat_map(|state| [(state, true), (state, false)]);
        let turns: Vec<_> = turns.filter(|&turn| self.visits(turn) < 2).collect();
        let mut values = HashMap::new();
        loop {
            let value = |turn: Turn| {
                let score = self.game.final_score(&turn.0);
                best(&options(&values, turn)).unwrap_or((score, (score != 0).then_some(0)))
            };
            let next: HashMap<_, _> = turns.iter().map(|&turn| (turn, value(turn))).collect();
            if std::mem::replace(&mut values, next) == values {
                return options(&values, self.now());
            }
        }
    }

    fn answer(&self, query: &Query, memory: usize, analyse: &mut Analyse<'_>) -> Answer<usize> {
        let past = Repetitions::new(self.game, &0, &self.moves).memory(memory);
        past.analyse(self.moves.len(), &self.now().0, query, analyse).unwrap()
    }

    /// The final score for the player who is to move at `from`, if the game has ended.
    fn result(&self, from: Turn) -> Option<Score> {
        let (state, is_first) = self.now();
        let sign = if is_first == from.1 { 1 } else { -1 };
        let is_drawn = self.visits(self.now()) == 3;
        is_drawn
            .then_some(0)
            .or(self.game.is_over(&state).then(|| sign * self.game.final_score(&state)))
    }
}

fn best(values: &[Truth]) -> Option<Truth> {
    let haste = |(score, plies): Truth| -i64::from(score.signum()) * plies.unwrap_or(0) as i64;
    values.iter().copied().max_by_key(|&value| (value.0, haste(value)))
}

/// Checks a proof, and that its line comes true.
fn check(played: &Played<'_>, answer: &Answer<usize>, truths: &[Truth], seed: u64) {
    let Answer::Proved(it) = answer else { panic!("seed {seed}: {answer:?}") };
    let truth = best(truths).unwrap();
    let of = |mv| truths[played.game.moves(&played.now().0).position(|it| it == mv).unwrap()];
    assert_eq!((it.score, it.plies), (Some(truth.0), truth.1), "seed {seed}");
    assert_eq!(of(it.best_move.unwrap()), truth, "seed {seed}");
    for value in &it.moves {
        assert_eq!((value.score.unwrap(), value.plies), of(value.mv), "seed {seed}");
    }
    let mut end = played.clone();
    for &mv in &it.line {
        assert_eq!(end.result(played.now()), None, "seed {seed}: the line goes past the end");
        end.push(mv);
    }
    if it.line_complete {
        assert_eq!(end.result(played.now()), Some(truth.0), "seed {seed}");
        assert!(truth.1.is_none_or(|plies| plies == it.line.len() as u64));
    }
}

#[test]
fn values_lines_and_distances_are_those_of_the_plain_rule() {
    let mut changed = 0;
    for seed in 0..1000 {
        let game = RandomGame::new(seed, true);
        let (played, alone) = (Played::new(&game, seed), game.fixed_point());
        let truths = played.truths();
        changed += usize::from(best(&truths) != Some(alone[played.now().0 % SIZE]));
        let mut plain = Solver::new(game.clone());
        // These hints give mirror images one key.
        let mut hinted =
            Solver::new(game.clone()).hints(Advice { truth: alone.clone(), loops: true });
        for (all_moves, ties) in [(false, Ties::Random(seed)), (true, Ties::First)] {
            let query = Query::new().all_moves(all_moves).ties(ties).distance(true);
            let answer = played.answer(&query, 1 << 30, &mut |at, it| plain.analyse(at, it));
            check(&played, &answer, &truths, seed);
            assert!(matches!(answer, Answer::Proved(it) if it.line_complete || it.plies.is_none()));
            let answer = played.answer(&query, 1 << 30, &mut |at, it| hinted.analyse(at, it));
            check(&played, &answer, &truths, seed);
        }
        let state = played.now().0;
        assert_eq!(plain.solve(&state).unwrap().score, Some(alone[state % SIZE].0), "seed {seed}");
    }
    assert!(changed > 40, "the history mattered in only {changed} games");
}

#[test]
fn a_limit_leaves_a_true_proof_or_a_guess_that_sees_the_next_repetition() {
    let (mut proofs, mut guesses) = (0, 0);
    for seed in 0..300 {
        let game = RandomGame::new(seed, true);
        let (played, mut solver) = (Played::new(&game, seed), Solver::new(game.clone()));
        let truths = played.truths();
        let query = Query::new().all_moves(seed % 3 == 0).distance(true);
        let limits = [2, 4, 7].map(|depth| (query.clone().depth(depth), 1 << 30));
        for (query, memory) in limits.into_iter().chain([(query, 0)]) {
            let answer = played.answer(&query, memory, &mut |at, it| solver.analyse(at, it));
            let Answer::Guessed(guess) = &answer else {
                check(&played, &answer, &truths, seed);
                proofs += 1;
                continue;
            };
            guesses += 1;
            let range = guess.bounds.lower..=guess.bounds.upper;
            assert!(range.contains(&best(&truths).unwrap().0), "seed {seed}");
            assert_eq!(guess.shortfall == Shortfall::Memory, memory == 0, "seed {seed}");
            let draws = |mv| played.visits(played.after(played.now(), mv)) == 2;
            let points = guess.estimate.unwrap_or_default().points();
            assert!(points == 0.0 || !draws(guess.best_move), "seed {seed}");
            assert!(points >= 0.0 || !game.moves(&played.now().0).any(draws), "seed {seed}");
            let mut drawing = guess.moves.iter().filter(|it| draws(it.mv));
            assert!(drawing.all(|it| it.estimate == Some(Default::default())), "seed {seed}");
        }
    }
    assert!(proofs > 100 && guesses > 100, "{proofs} proofs and {guesses} guesses");
}

#[test]
fn a_game_without_a_repetition_costs_one_question() {
    let game = RandomGame::new(1, false);
    let (played, mut solver, mut asked) = (Played::new(&game, 1), Solver::new(game.clone()), 0);
    played.answer(&Query::new().all_moves(true), 0, &mut |at, query| {
        asked += 1;
        solver.analyse(at, query)
    });
    assert_eq!(asked, 1);
}

/// Makes the given moves of a game, and leaves the rest to an expert.
struct Opening<'a>(&'a [usize], Expert<RandomGame>);

impl Player<RandomGame> for Opening<'_> {
    fn decide(&mut self, round: &Round<'_, RandomGame>) -> Result<Decision<usize>, PlayerError> {
        let given = self.0.get(round.plies().len());
        given.map_or_else(|| self.1.decide(round), |&mv| Ok(Decision::Play(mv)))
    }
}

#[test]
fn experts_reach_the_value_in_a_match_that_repetition_draws() {
    for seed in 0..200 {
        let game = RandomGame::new(seed, true);
        let played = Played::new(&game, seed);
        let expert = || Expert::new(Solver::new(game.clone()), seed).set_traps(seed % 2 == 0);
        let [mut first, mut second] = [(); 2].map(|()| Opening(&played.moves, expert()));
        let mut runner = Match::new(&game).draw_on_repetition(true);
        let finish = runner.play(&0, &mut first, &mut second).unwrap();
        let mover = if played.now().1 { Seat::First } else { Seat::Second };
        assert_eq!(finish.score(mover), best(&played.truths()).map(|it| it.0), "seed {seed}");
    }
}
