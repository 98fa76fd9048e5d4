use std::collections::BTreeSet;

use super::random_game::{RandomGame, SIZE};
use crate::limits::{Control, Query};
use crate::model::{Answer, Game, Next, Outcome, Score};
use crate::play::{
    Decision, Ending, Erratic, Expert, Finish, Match, MatchError, Player, PlayerError,
    RandomPlayer, Round, Seat,
};
use crate::solver::Solver;

/// A game given as each position's successors. Whoever has no move loses.
#[derive(Clone, Copy)]
struct Maze(&'static [&'static [Next<usize>]]);

impl Game for Maze {
    type State = usize;
    type Move = usize;

    fn start(&self) -> usize {
        0
    }
    fn moves(&self, &state: &usize) -> impl Iterator<Item = usize> {
        0..self.0[state].len()
    }
    fn play(&self, &state: &usize, mv: usize) -> Next<usize> {
        self.0[state][mv]
    }
    fn final_score(&self, _: &usize) -> Score {
        -1
    }
}

const fn to(state: usize) -> Next<usize> {
    Next::Opponent(state)
}

const CIRCLE: Maze = Maze(&[&[to(1)], &[to(0)]]);
/// Moves 1 and 2 draw and leave two losing replies, move 0 leaves one, and move 3 loses.
const TRAPS: Maze =
    Maze(&[&[to(1), to(2), to(2), to(3)], &[to(0), to(3)], &[to(0), to(3), to(3)], &[to(4)], &[]]);

/// Decides as told, then always plays move 0, and writes down what it sees.
#[derive(Default)]
struct Scripted {
    script: Vec<Decision<usize>>,
    seen: Vec<String>,
}

impl Scripted {
    fn new(script: &[Decision<usize>]) -> Self {
        Self { script: script.iter().rev().copied().collect(), seen: Vec::new() }
    }

    fn note(&mut self, event: String) -> Result<(), PlayerError> {
        self.seen.push(event);
        Ok(())
    }
}

impl Player<Maze> for Scripted {
    fn decide(&mut self, _: &Round<'_, Maze>) -> Result<Decision<usize>, PlayerError> {
        Ok(self.script.pop().unwrap_or(Decision::Play(0)))
    }
    fn started(&mut self, _: &Round<'_, Maze>, seat: Seat) -> Result<(), PlayerError> {
        self.note(seat.to_string())
    }
    fn moved(&mut self, round: &Round<'_, Maze>, _: Seat) -> Result<(), PlayerError> {
        self.note(round.state().to_string())
    }
    fn ended(&mut self, _: &Round<'_, Maze>, seat: Seat, end: &Finish) -> Result<(), PlayerError> {
        self.note(format!("{:?} {:?}", end.ending(), end.score(seat)))
    }
}

/// What the second player sees of a game in which the first follows `script`.
fn watch(mut runner: Match<'_, Maze>, script: &[Decision<usize>]) -> String {
    let mut second = Scripted::default();
    runner.play(&0, &mut Scripted::new(script), &mut second).unwrap();
    second.seen.join(", ")
}

#[test]
fn games_are_drawn_at_the_limit_or_the_third_repetition() {
    assert_eq!(watch(Match::new(&CIRCLE).ply_limit(1), &[]), "second, 1, PlyLimit Some(0)");
    let repeating = Match::new(&CIRCLE).draw_on_repetition(true);
    assert_eq!(watch(repeating, &[]), "second, 1, 0, 1, 0, Repetition Some(0)");
    let won_on_the_limit = Match::new(&TRAPS).ply_limit(2);
    assert_eq!(watch(won_on_the_limit, &[Decision::Play(3)]), "second, 3, 4, Over Some(1)");
}

#[test]
fn a_position_repeats_only_with_the_same_player_to_move() {
    let runner = Match::new(&Maze(&[&[Next::Opponent(0)]])).draw_on_repetition(true);
    assert_eq!(watch(runner, &[]), "second, 0, 0, 0, 0, Repetition Some(0)");
}

#[test]
fn a_player_who_quits_leaves_no_score() {
    let twice = Maze(&[&[Next::Again(1)], &[Next::Opponent(0)]]);
    let seen = watch(Match::new(&twice), &[Decision::Play(0), Decision::Quit]);
    assert_eq!(seen, "second, 1, Quit(First) None");
}

#[test]
fn illegal_moves_and_failures_name_the_seat() {
    let mut runner = Match::new(&CIRCLE);
    let error = runner.play(&0, &mut Scripted::default(), &mut Scripted::new(&[Decision::Play(1)]));
    assert!(matches!(error, Err(MatchError::IllegalMove(Seat::Second))));

    let control = Control::new();
    control.cancel();
    let mut cancelled = Expert::new(Solver::new(CIRCLE), 0).query(Query::new().control(&control));
    let error = runner.play(&0, &mut cancelled, &mut Scripted::default());
    assert!(matches!(error, Err(MatchError::Player(Seat::First, _))));
}

#[test]
fn experts_reach_the_true_score_at_the_true_distance() {
    for seed in 0..60 {
        let game = RandomGame::new(seed, true);
        let truths = game.fixed_point();
        let mut first = Expert::new(Solver::new(game.clone()), seed).set_traps(true);
        let mut second = first.colleague(seed + 1);
        let mut runner = Match::new(&game).ply_limit(SIZE * SIZE);
        for (start, &(score, plies)) in truths.iter().enumerate().step_by(5) {
            let finish = runner.play(&start, &mut first, &mut second).unwrap();
            assert_eq!(finish.score(Seat::First), Some(score), "seed {seed} from {start}");
            if let Some(plies) = plies {
                assert_eq!(
                    (finish.ending(), runner.round().plies().len() as u64),
                    (Ending::Over, plies)
                );
            }
        }
    }
}

fn first_moves(mut player: impl Player<Maze>) -> Vec<usize> {
    let mut runner = Match::new(&TRAPS).ply_limit(1);
    let first_move = |_| {
        runner.play(&0, &mut player, &mut Scripted::default()).unwrap();
        runner.round().plies()[0].mv
    };
    (0..2000).map(first_move).collect()
}

#[test]
fn choices_are_random_among_the_best_and_repeat_with_the_seed() {
    let expert = |seed| Expert::new(Solver::new(TRAPS), seed);
    assert_eq!(BTreeSet::from_iter(first_moves(expert(1))), [0, 1, 2].into());
    assert_eq!(BTreeSet::from_iter(first_moves(expert(1).set_traps(true))), [1, 2].into());
    assert_eq!(BTreeSet::from_iter(first_moves(RandomPlayer::new(1))), [0, 1, 2, 3].into());
    assert_eq!(first_moves(expert(1)), first_moves(expert(1)));
    assert_ne!(first_moves(expert(1)), first_moves(expert(2)));

    // A random move comes 4 times in 10, and is the losing one once in 4.
    let blunders = first_moves(Erratic::new(expert(1), 0.4, 1)).into_iter().filter(|&mv| mv == 3);
    assert!((160..240).contains(&blunders.count()));
}

#[test]
fn the_caller_can_tell_a_guess_from_a_proof() {
    let mut runner = Match::new(&TRAPS).ply_limit(1);
    let mut expert = Expert::new(Solver::new(TRAPS), 0);
    runner.play(&0, &mut expert, &mut Scripted::default()).unwrap();
    assert!(matches!(expert.last_answer(), Some(Answer::Proved(s)) if s.outcome == Outcome::Draw));
    let mut hasty = expert.query(Query::new().depth(1));
    runner.play(&0, &mut hasty, &mut Scripted::default()).unwrap();
    assert!(matches!(hasty.last_answer(), Some(Answer::Guessed(_))));
}
