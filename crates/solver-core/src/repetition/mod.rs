//! Values in a game under way, which is drawn when a position stands for the third time.
//!
//! A solver knows positions and not how they came about, so its tables serve every game. This layer
//! corrects its answers. `docs/loops.md` argues why that is right. Only this file is generic over
//! the game: the others see positions and moves as numbers.

mod detours;
mod inquiry;
mod tempering;

use std::cell::OnceCell;
use std::fmt;
use std::hash::BuildHasher;

use bestmove_hashtable::Map;
use foldhash::quality::FixedState;
use inquiry::{Id, Inquiry, MoveId, Numbered, ROOT};

use crate::limits::{DEFAULT_MEMORY, Query};
use crate::model::{Answer, Error, Game, Next, Value};

/// A position, and whether the player who made the game's first move is to move there.
type Turn<G> = (<G as Game>::State, bool);

/// Answers for a position alone, as [`Solver::analyse`](crate::Solver::analyse) does.
type Analyse<'a, G> =
    dyn FnMut(&<G as Game>::State, &Query) -> Result<Answer<<G as Game>::Move>, Error> + 'a;

/// The positions of one game that have stood twice, with the same player to move. To reach one
/// again is a draw.
///
/// ```
/// use bestmove_solver_core::query::{Answer, Repetitions};
/// use bestmove_solver_core::{Game, Next, Outcome, Query, Score, Solver};
///
/// /// The first player may step from 0 to 1, or from 0 to 2 and win. From 1 the way leads back.
/// struct Fork;
///
/// impl Game for Fork {
///     type State = u8;
///     type Move = u8;
///
///     fn start(&self) -> u8 {
///         0
///     }
///     fn moves(&self, &at: &u8) -> impl Iterator<Item = u8> {
///         [1..3, 0..1, 0..0][usize::from(at)].clone()
///     }
///     fn play(&self, _: &u8, to: u8) -> Next<u8> {
///         Next::Opponent(to)
///     }
///     fn final_score(&self, _: &u8) -> Score {
///         -1
///     }
/// }
///
/// let mut solver = Solver::new(Fork);
/// assert_eq!(solver.solve(&1)?.outcome, Outcome::Loss);
///
/// // After these moves, the way back from 1 brings the start about for the third time.
/// let past = Repetitions::new(&Fork, &0, &[1, 0, 1]);
/// let answer = past.analyse(3, &1, &Query::new(), &mut |at, query| solver.analyse(at, query))?;
/// assert!(matches!(answer, Answer::Proved(it) if it.outcome == Outcome::Draw));
/// # Ok::<(), bestmove_solver_core::Error>(())
/// ```
#[doc(alias("threefold repetition", "graph history interaction"))]
pub struct Repetitions<'g, G: Game> {
    game: &'g G,
    /// Each with the ply at which it stood for the second time, in that order.
    repeated: Vec<(Turn<G>, usize)>,
    /// The value of each by itself, once the solver has been asked.
    values: Vec<OnceCell<Option<Value>>>,
    /// For each ply: whether the first player is to move, and how often the position stood before.
    /// It is empty if nothing repeats.
    visits: Vec<(bool, usize)>,
    memory: usize,
}

impl<'g, G: Game> Repetitions<'g, G> {
    /// Those of the game in which the legal `moves` were played from `start`.
    pub fn new(game: &'g G, start: &G::State, moves: &[G::Move]) -> Self {
        // Positions may be large, so only those whose hashes repeat are kept.
        let hash = |turn: &Turn<G>| FixedState::default().hash_one(turn);
        let (mut is_shared, mut has_shared) = (Map::new(), false);
        replay(game, start, moves, &mut |turn| {
            if is_shared.insert(hash(turn), false).is_some() {
                is_shared.insert(hash(turn), true);
                has_shared = true;
            }
        });
        let (mut counts, mut repeated, mut visits) = (Map::new(), Vec::new(), Vec::new());
        if has_shared {
            replay(game, start, moves, &mut |turn| {
                let before = counts.get(turn).copied().unwrap_or(0);
                if is_shared.get(&hash(turn)) == Some(&true) {
                    counts.insert(turn.clone(), before + 1);
                }
                repeated.extend((before == 1).then(|| (turn.clone(), visits.len())));
                visits.push((turn.1, before));
            });
        }
        let values = vec![OnceCell::new(); repeated.len()];
        Self { game, repeated, values, visits, memory: 0 }.memory(DEFAULT_MEMORY)
    }

    /// Takes an eighth of the solver's budget of so many bytes, at most, for the search for a way
    /// round the repeated positions.
    pub fn memory(self, bytes: usize) -> Self {
        Self { memory: bytes / 8, ..self }
    }

    /// Whether any position has stood twice by the end of the first `plies` moves.
    pub fn has_any(&self, plies: usize) -> bool {
        self.repeated.first().is_some_and(|&(_, since)| since <= plies)
    }

    /// Whether the first `plies` moves end in a position that had stood twice before.
    pub fn is_drawn(&self, plies: usize) -> bool {
        self.visits.get(plies).is_some_and(|&(_, before)| before >= 2)
    }

    /// Answers `query` for `state`, which the first `plies` moves lead to, if play goes on from
    /// there. `analyse` answers for a position alone, and is called just once if nothing repeats.
    pub fn analyse(
        &self,
        plies: usize,
        state: &G::State,
        query: &Query,
        analyse: &mut Analyse<'_, G>,
    ) -> Result<Answer<G::Move>, Error> {
        let game = self.game;
        let (mut turns, mut values) = (Vec::new(), Vec::new());
        for ((turn, since), value) in self.repeated.iter().zip(&self.values) {
            if *since <= plies && game.may_lead_to(state, &turn.0) {
                turns.push(turn.clone());
                values.push(value);
            }
        }
        if turns.is_empty() {
            return analyse(state, query);
        }
        turns.insert(ROOT, (state.clone(), self.visits[plies].0));
        // If the root has stood twice, a way back to it finds the later of its two numbers.
        let mut ids = Map::new();
        for (id, turn) in turns.iter().enumerate() {
            ids.insert(turn.clone(), id);
        }
        let mut numbering = Numbering { game, analyse, turns, ids, moves: Vec::new() };
        let answer = Inquiry::new(&mut numbering, query, &values, self.memory).answer()?;
        Ok(answer.map_moves(&mut |mv| numbering.moves[mv]))
    }
}

impl<G: Game> fmt::Debug for Repetitions<'_, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Repetitions").field("count", &self.repeated.len()).finish_non_exhaustive()
    }
}

fn after<G: Game>(game: &G, (state, is_first): &Turn<G>, mv: G::Move) -> Turn<G> {
    match game.play(state, mv) {
        Next::Opponent(state) => (state, !is_first),
        Next::Again(state) => (state, *is_first),
    }
}

/// Visits the start, and the position after each move.
fn replay<G: Game>(game: &G, start: &G::State, moves: &[G::Move], visit: &mut dyn FnMut(&Turn<G>)) {
    let mut turn = (start.clone(), true);
    visit(&turn);
    for &mv in moves {
        turn = after(game, &turn, mv);
        visit(&turn);
    }
}

/// Gives each position and each move a number as it comes up.
struct Numbering<'a, 'b, G: Game> {
    game: &'a G,
    analyse: &'a mut Analyse<'b, G>,
    turns: Vec<Turn<G>>,
    ids: Map<Turn<G>, Id>,
    moves: Vec<G::Move>,
}

impl<G: Game> Numbered for Numbering<'_, '_, G> {
    fn is_first_to_move(&self, id: Id) -> bool {
        self.turns[id].1
    }

    fn moves(&mut self, id: Id, most: usize) -> std::ops::Range<MoveId> {
        let first = self.moves.len();
        self.moves.extend(self.game.moves(&self.turns[id].0).take(most));
        first..self.moves.len()
    }

    fn play(&mut self, id: Id, mv: MoveId) -> Id {
        let turn = after(self.game, &self.turns[id], self.moves[mv]);
        self.ids.get(&turn).copied().unwrap_or_else(|| {
            self.ids.insert(turn.clone(), self.turns.len());
            self.turns.push(turn);
            self.turns.len() - 1
        })
    }

    fn may_lead_to(&self, from: Id, to: Id) -> bool {
        self.game.may_lead_to(&self.turns[from].0, &self.turns[to].0)
    }

    fn analyse(&mut self, id: Id, query: &Query) -> Result<Answer<MoveId>, Error> {
        Ok((self.analyse)(&self.turns[id].0, query)?.map_moves(&mut |mv| {
            self.moves.push(mv);
            self.moves.len() - 1
        }))
    }

    fn bytes(&self) -> usize {
        let each = size_of::<(Turn<G>, Id)>() + self.game.heap_bytes(&self.turns[ROOT].0);
        2 * each * self.turns.len() + size_of_val(&self.moves[..])
    }
}
