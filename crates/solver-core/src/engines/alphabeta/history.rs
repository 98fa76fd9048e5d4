//! Move ordering that is learned during the search, from the rules alone.
//!
//! A move's merit is a sum of weights: one for the move itself (the history heuristic), one for it
//! at this ply (killers), one for it in reply to the last move (countermoves), one for it after the
//! mover's own last move, and one for each of its [`Traits`]. Each cutoff is a step of gradient
//! descent that makes its move likelier, so what does not pay in a game comes to weigh nothing.

use super::children::Child;
use super::slow::Luck;
use super::sorting::sort_descending;
use crate::model::{Game, Next};

/// The size of a step for the weights of moves, and for those of traits, which every cutoff moves.
const MOVE_RATE: f32 = 0.05;
const TRAIT_RATE: f32 = 0.002;
/// Before anything is learned, a move is better the fewer replies it leaves: their tree is smaller.
const FIRST_LEANINGS: [f32; TRAITS] = [-1.0, 0.0, 0.0, 0.0];
/// Moves beyond so many different ones share one name.
const MOST_NAMES: u16 = 511;
/// The bit of a [`Token`] that says whose move it is.
const SIDE: u16 = 512;
const WEIGHTS: usize = 1 << 16;
/// Only the end of the path matters, so it is kept in a ring.
const PATH: usize = 128;
/// Replies beyond so many are not counted.
const MOST_REPLIES: usize = 256;
/// The work of rating a move and of counting one reply, where making a move is one step.
const RATING_STEPS: f32 = 0.5;
const REPLY_STEPS: f32 = 0.06;
const TRAITS: usize = 4;
/// The unit of a trait and of a merit, which are kept as integers.
const TRAIT_UNIT: f32 = 24.0;
const MERIT_UNIT: f32 = 1024.0;

/// A move's name, and its player.
type Token = u16;

/// How a move stands out among the others, in standard deviations.
type Traits = [i8; TRAITS];

/// What [`History`] notes about a child.
#[derive(Clone, Copy, Default)]
pub(super) struct Rating {
    token: Token,
    merit: i16,
    traits: Traits,
}

/// The move that led to a ply, and the player to move there.
#[derive(Clone, Copy, Default)]
struct Step {
    token: Token,
    side: u16,
}

#[derive(Clone)]
pub(super) struct History<M> {
    /// Each move seen, and its name. Moves can only be compared, so the list is kept in the order in
    /// which the game gives them, and one pass over it names all moves of a position.
    names: Vec<(M, u16)>,
    cursor: usize,
    /// The weights of moves in their belongings, hashed.
    weights: Box<[f32; WEIGHTS]>,
    /// The weights of the traits.
    leanings: [f32; TRAITS],
    path: [Step; PATH],
    has_double_moves: bool,
    measures: Vec<[f32; TRAITS]>,
    /// Only a slow game has any.
    pub(super) luck: Luck,
}

impl<M: Copy + Eq> History<M> {
    pub(super) fn new() -> Self {
        Self {
            names: Vec::new(),
            cursor: 0,
            weights: vec![0.0; WEIGHTS].try_into().expect("that is its length"),
            leanings: FIRST_LEANINGS,
            path: [Step::default(); PATH],
            has_double_moves: false,
            measures: Vec::new(),
            luck: Luck::default(),
        }
    }

    /// Begins to name the moves of another position.
    #[inline]
    pub(super) fn rewind(&mut self) {
        self.cursor = 0;
    }

    #[inline]
    pub(super) fn name(&mut self, mv: M) -> u16 {
        let (passed, ahead) = self.names.split_at(self.cursor);
        if let Some(at) = ahead.iter().position(|&(known, _)| known == mv) {
            self.cursor += at + 1;
        } else if let Some(at) = passed.iter().position(|&(known, _)| known == mv) {
            self.names[at..self.cursor].rotate_left(1);
        } else if self.names.len() < usize::from(MOST_NAMES) {
            self.names.insert(self.cursor, (mv, self.names.len() as u16));
            self.cursor += 1;
        } else {
            return MOST_NAMES;
        }
        self.names[self.cursor - 1].1
    }

    fn step(&self, ply: u32) -> Step {
        self.path[ply as usize % PATH]
    }

    /// The move that led to `ply`.
    pub(super) fn last_move(&self, ply: u32) -> Token {
        self.step(ply).token
    }

    /// Where the weights for each context at `ply` begin. A token is an offset from there.
    #[inline]
    fn rows(&self, ply: u32) -> [usize; 4] {
        let (last, earlier) = (self.step(ply).token, self.step(ply.wrapping_sub(1)).token);
        let row = |kind: u32, context: u32| {
            ((context * 4 + kind).wrapping_mul(0x9E37_79B9) >> 16) as usize
        };
        [0, row(1, ply % PATH as u32), row(2, last.into()), row(3, earlier.into())]
    }

    /// Notes that the search goes on from `ply` to `child`.
    #[inline]
    pub(super) fn descend<G: Game<Move = M>>(&mut self, ply: u32, child: &Child<G>) {
        let token = child.rating.token;
        let turn = if child.next.sign() < 0 { SIDE } else { 0 };
        self.path[(ply as usize + 1) % PATH] = Step { token, side: token & SIDE ^ turn };
    }

    /// Sorts moves that the game ranks alike, and gives in its own order. It returns the steps of
    /// work that this took.
    pub(super) fn sort<G: Game<Move = M>>(
        &mut self,
        game: &G,
        ply: u32,
        children: &mut [Child<G>],
    ) -> u64 {
        self.rewind();
        for child in children.iter_mut() {
            child.rating.token = self.name(child.mv) | self.step(ply).side;
        }
        if children.len() == 1 {
            return 0;
        }
        self.measures.clear();
        for child in children.iter() {
            self.has_double_moves |= child.next.sign() > 0;
            let measures = self.measure(game, &child.next, child.lead);
            self.measures.push(measures);
        }
        let (means, scales) = spread(&self.measures);
        let rows = self.rows(ply);
        for (Child { rating, .. }, measures) in children.iter_mut().zip(&self.measures) {
            let weight = |row: usize| self.weights[(row + usize::from(rating.token)) % WEIGHTS];
            let mut merit: f32 = rows.into_iter().map(weight).sum();
            for at in 0..TRAITS {
                let deviation = (measures[at] - means[at]) * scales[at];
                merit += self.leanings[at] * deviation;
                rating.traits[at] = (deviation * TRAIT_UNIT) as i8;
            }
            rating.merit = (merit * MERIT_UNIT) as i16;
        }
        sort_descending(children, |child| child.rating.merit.into());
        (children.len() as f32 * (RATING_STEPS + REPLY_STEPS * means[0])) as u64
    }

    /// The other player's mobility, whether the mover goes again,
    /// whether the other player then can, and the mover's lead in points.
    #[inline]
    fn measure<G: Game>(&self, game: &G, next: &Next<G::State>, lead: i32) -> [f32; TRAITS] {
        let lead = (next.sign() * lead) as f32;
        let Next::Opponent(state) = next else { return [0.0, 1.0, 0.0, lead] };
        let replies = || game.moves(state).take(MOST_REPLIES).map(|mv| game.play(state, mv));
        let mobility = game.moves(state).take(MOST_REPLIES).count() as f32;
        let gives_a_turn = self.has_double_moves && replies().any(|reply| reply.sign() > 0);
        [mobility, 0.0, f32::from(gives_a_turn), lead]
    }

    /// Learns from a cutoff by the move at `winner`, which took `nodes` with those before it.
    pub(super) fn reward<G: Game<Move = M>>(
        &mut self,
        ply: u32,
        children: &[Child<G>],
        winner: usize,
        nodes: u64,
    ) {
        if children.len() < 2 || nodes < 2 {
            return;
        }
        // A softmax over the merits says how likely each was to be the one.
        let top = f32::from(children[0].rating.merit);
        let odds = |child: &Child<G>| rough_exp((f32::from(child.rating.merit) - top) / MERIT_UNIT);
        let share = children.iter().map(odds).sum::<f32>().recip();
        let (rows, stake) = (self.rows(ply), nodes.ilog2() as f32 + 1.0);
        for (at, child) in children.iter().enumerate() {
            let surprise = stake * (f32::from(at == winner) - odds(child) * share);
            for row in rows {
                self.weights[(row + usize::from(child.rating.token)) % WEIGHTS] +=
                    MOVE_RATE * surprise;
            }
            for (leaning, &deviation) in self.leanings.iter_mut().zip(&child.rating.traits) {
                *leaning += TRAIT_RATE / TRAIT_UNIT * surprise * f32::from(deviation);
            }
        }
    }
}

/// About `e` to the power of `x`, which is at most 0, in a few multiplications.
#[inline]
fn rough_exp(x: f32) -> f32 {
    (1.0 - x / 8.0).recip().powi(8)
}

/// For each measure its mean, and one over its standard deviation (or 0 if it has none).
#[inline]
fn spread(measures: &[[f32; TRAITS]]) -> ([f32; TRAITS], [f32; TRAITS]) {
    let share = 1.0 / measures.len() as f32;
    let (mut means, mut variances) = ([0.0; TRAITS], [0.0; TRAITS]);
    for row in measures {
        means = std::array::from_fn(|at| means[at] + row[at] * share);
    }
    for row in measures {
        variances = std::array::from_fn(|at| variances[at] + (row[at] - means[at]).powi(2) * share);
    }
    (means, variances.map(|variance| if variance > 1e-3 { variance.sqrt().recip() } else { 0.0 }))
}
