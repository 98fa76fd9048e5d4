//! Games that the network plays against itself, and their labels.
//!
//! A search meets good play, and also every bad move that it has to refute, so the games hold both.

use bestmove_games::othello::network_training::{LeafSolver, Rounded, discs};
use bestmove_games::othello::{Move, Othello, Position};
use bestmove_solver_core::Game;
use rand::RngExt;
use rand::seq::{IteratorRandom, SliceRandom};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use super::lookahead::Lookahead;
use super::sample::Sample;
use super::schedule::Round;
use crate::train::stream;

const GAMES_IN_A_BATCH: usize = 500;
/// An opening is of up to so many careless plies, which give no samples.
const LONGEST_OPENING: u32 = 20;
/// The most discs of noise on each estimate when a move is careless, but not random.
const NOISE: f32 = 12.0;
/// How often a later move is careless: for a side that is ahead, which keeps games close, and not.
const SLIP_RATES: [f64; 2] = [0.14, 0.05];
/// In this share of the games, one side plays at random from some point on, as in a proof.
const COLLAPSE_RATE: f64 = 0.25;
const COLLAPSE_EMPTIES: std::ops::Range<u32> = 14..32;
/// Proofs and late estimates matter most, so each game is ended twice from somewhere in this range.
const FORK_EMPTIES: std::ops::Range<u32> = 22..38;
/// The search hardly asks about fewer empty squares than this, so few games go on to there.
const RARELY_ASKED_EMPTIES: u32 = 8;
const RARELY_ASKED_SHARE: f64 = 0.15;

/// A position in which the mover has a move to make.
struct Step {
    position: Position,
    value: f32,
    /// Whether the game went on with the move that the value came from.
    was_followed: bool,
    trap: Option<Sample>,
}

struct Player<'a> {
    game: Othello,
    round: &'a Round,
    lookahead: Lookahead<'a>,
    solver: LeafSolver,
    rng: ChaCha8Rng,
}

impl Player<'_> {
    fn random_move(&mut self, position: &Position) -> Position {
        let mv = self.game.moves(position).choose(&mut self.rng).unwrap_or(Move::Pass);
        self.game.play(position, mv).into_state()
    }

    /// One time in three a random move, and otherwise one that looks fair at a glance.
    fn careless_move(&mut self, position: &Position) -> Position {
        if self.rng.random_ratio(1, 3) {
            return self.random_move(position);
        }
        let costs = self.game.moves(position).map(|mv| {
            let child = self.game.play(position, mv).into_state();
            (self.lookahead.estimate(&child) + NOISE * self.rng.random::<f32>(), child)
        });
        costs.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(*position, |(_, child)| child)
    }

    /// The value, exact near the end, and the position after the move that looks best.
    fn judge(&mut self, position: &Position) -> (f32, Position) {
        if self.game.empties(position) > self.round.exact_empties {
            return self.lookahead.best(position, self.round.depth);
        }
        let (guess, next) = self.lookahead.best(position, 1);
        (self.solver.score(&self.game, position, guess) as f32, next)
    }

    /// The position after the move that looks best at a glance, unless it is one of `seen`. Without
    /// these, a search one ply deep would pick out the moves that the network overrates.
    fn trap(&mut self, position: &Position, seen: [Position; 2]) -> Option<Sample> {
        if !self.round.learns_traps {
            return None;
        }
        let (_, trap) = self.lookahead.best(position, 1);
        self.game.moves(&trap).next().filter(|&mv| mv != Move::Pass && !seen.contains(&trap))?;
        Some(Sample::new(discs(&trap), self.judge(&trap).0))
    }

    /// A game from a careless opening, and a variation of it.
    fn play(&mut self, samples: &mut Vec<Sample>) {
        let mut position = self.game.start();
        for _ in 0..self.rng.random_range(0..=LONGEST_OPENING) {
            position = self.careless_move(&position);
        }
        let steps = self.play_out(position);
        self.label(&steps, samples);

        let fork = self.rng.random_range(FORK_EMPTIES);
        let Some(at) = steps.iter().position(|step| self.game.empties(&step.position) == fork)
        else {
            return;
        };
        let played = steps.get(at + 1).map(|step| step.position);
        let mut tries = (0..3).map(|_| self.careless_move(&steps[at].position));
        if let Some(variation) = tries.find(|&next| Some(next) != played) {
            let steps = self.play_out(variation);
            self.label(&steps, samples);
        }
    }

    fn play_out(&mut self, mut position: Position) -> Vec<Step> {
        let game = self.game;
        let collapses = self.rng.random_bool(COLLAPSE_RATE);
        let collapse = if collapses { self.rng.random_range(COLLAPSE_EMPTIES) } else { 0 };
        let goes_to_the_end = self.rng.random_bool(RARELY_ASKED_SHARE);
        let is_lopsided = self.round.lopsided > 0.0 && self.rng.random_bool(self.round.lopsided);
        let mut steps = Vec::with_capacity(60);
        while let Some(first) = { game.moves(&position).next() } {
            let empties = game.empties(&position);
            if first == Move::Pass {
                position = game.play(&position, first).into_state();
                continue;
            }
            if empties < RARELY_ASKED_EMPTIES && !goes_to_the_end {
                break;
            }
            let (value, best) = self.judge(&position);
            let next = if empties <= collapse && (collapse - empties).is_multiple_of(2) {
                self.random_move(&position)
            } else if self.rng.random_bool(SLIP_RATES[usize::from((value <= 0.0) != is_lopsided)]) {
                self.careless_move(&position)
            } else {
                best
            };
            let was_followed = next == best && empties > self.round.exact_empties;
            let trap = self.trap(&position, [best, next]);
            steps.push(Step { position, value, was_followed, trap });
            position = next;
        }
        steps
    }

    /// Labels a game from its end backwards, by TD(λ) over the values of its searches.
    fn label(&mut self, steps: &[Step], samples: &mut Vec<Sample>) {
        let mut later: Option<(Position, f32)> = None;
        for &Step { position, value, was_followed, trap } in steps.iter().rev() {
            let label = later.filter(|_| was_followed).map_or(value, |(next, label)| {
                let label = if next.to_move() == position.to_move() { label } else { -label };
                value + self.round.lambda * (label - value)
            });
            later = Some((position, label));
            samples.extend(trap);
            samples.push(Sample::new(discs(&position), label));
        }
    }
}

/// The samples of one round's games, shuffled.
pub(super) fn samples(weights: &Rounded, round: &Round, seed: u64) -> Vec<Sample> {
    let game = Othello::standard();
    let batch = |index: usize| {
        let (lookahead, solver) = (Lookahead::new(game, weights), LeafSolver::default());
        let mut player = Player { game, round, lookahead, solver, rng: stream(seed, index, 0) };
        let mut samples = Vec::new();
        for _ in 0..GAMES_IN_A_BATCH {
            player.play(&mut samples);
        }
        samples
    };
    let batches = (0..round.games.div_ceil(GAMES_IN_A_BATCH)).into_par_iter();
    let mut samples: Vec<Sample> = batches.flat_map_iter(batch).collect();
    samples.shuffle(&mut stream(seed, 0, 1));
    samples
}
