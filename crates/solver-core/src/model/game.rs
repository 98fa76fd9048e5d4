use std::hash::Hash;

use super::{Error, MAX_SCORE, Score};

/// The rules of a game for two players, with no chance and nothing hidden.
///
/// `self` holds what is fixed, such as the board's size. Play that never ends scores 0.
///
/// ```
/// use bestmove_solver_core::{Game, Next, Score, solve};
///
/// /// Take coins from either end of a row. Whoever takes a 1 moves again.
/// struct Coins(Vec<Score>);
///
/// impl Game for Coins {
///     /// The coins left, and the mover's lead.
///     type State = (usize, usize, Score);
///     /// The coin to take.
///     type Move = usize;
///
///     fn start(&self) -> Self::State {
///         (0, self.0.len(), 0)
///     }
///     fn moves(&self, &(from, to, _): &Self::State) -> impl Iterator<Item = usize> {
///         (from..to).filter(move |&coin| coin == from || coin == to - 1)
///     }
///     fn play(&self, &(from, to, lead): &Self::State, coin: usize) -> Next<Self::State> {
///         let (from, to) = if coin == from { (from + 1, to) } else { (from, to - 1) };
///         match self.0[coin] {
///             1 => Next::Again((from, to, lead + 1)),
///             worth => Next::Opponent((from, to, -(lead + worth))),
///         }
///     }
///     fn final_score(&self, &(_, _, lead): &Self::State) -> Score {
///         lead
///     }
/// }
///
/// let solution = solve(Coins(vec![1, 9, 4]))?;
/// assert_eq!((solution.score, solution.line), (Some(6), vec![0, 1, 2]));
/// # Ok::<(), bestmove_solver_core::Error>(())
/// ```
pub trait Game: Sync {
    /// A position: all that decides the rest of the game, from the view of the player to move.
    type State: Clone + Eq + Hash + Send + Sync;
    /// A move. A pass is an ordinary move.
    type Move: Copy + Eq + Send + Sync;

    /// The position in which the game begins.
    fn start(&self) -> Self::State;

    /// The legal moves, in the same order on every call. With none, the game is over.
    fn moves(&self, state: &Self::State) -> impl Iterator<Item = Self::Move>;

    /// The position after a legal move, and whose turn it is there.
    fn play(&self, state: &Self::State, mv: Self::Move) -> Next<Self::State>;

    /// The result of a finished game for the player to move: above 0 for a win, below for a loss,
    /// and within [`MAX_SCORE`] either way.
    fn final_score(&self, state: &Self::State) -> Score;

    /// Whether no move is left.
    fn is_over(&self, state: &Self::State) -> bool {
        self.moves(state).next().is_none()
    }

    /// Whether `mv` is among the legal moves. A game with very many of them can say so sooner.
    fn is_legal(&self, state: &Self::State, mv: Self::Move) -> bool {
        self.moves(state).any(|legal| legal == mv)
    }

    /// Whether some moves may lead `from` one position `to` another. A game that loops can say
    /// `false` where a capture or the like rules that out. [Repetitions](crate::query::Repetitions)
    /// that lie behind for good then cost no search.
    fn may_lead_to(&self, _from: &Self::State, _to: &Self::State) -> bool {
        true
    }

    /// The heap memory that a position owns, if it holds a `Vec` or the like. The solver counts
    /// it against its memory budget.
    fn heap_bytes(&self, _state: &Self::State) -> usize {
        0
    }

    /// How slow the game is from `state` on: about how many times as long a move takes as in a
    /// board game written in Rust, where it is 1. The solver reads the clock so much more often.
    /// From 256 up, as in an interpreted game, it also visits as few new positions as it can.
    #[doc(alias = "slow game")]
    fn move_cost(&self, state: &Self::State) -> usize {
        1 + self.heap_bytes(state) / 1024
    }
}

/// The position after a move, and whose turn it is there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Next<S> {
    /// The other player moves next.
    Opponent(S),
    /// The same player moves again.
    Again(S),
}

impl<S> Next<S> {
    /// The position.
    #[inline]
    pub fn state(&self) -> &S {
        let (Self::Opponent(state) | Self::Again(state)) = self;
        state
    }

    /// The position, without the turn.
    #[inline]
    pub fn into_state(self) -> S {
        let (Self::Opponent(state) | Self::Again(state)) = self;
        state
    }

    /// The same turn, in `other` if there is one.
    #[inline(always)]
    pub(crate) fn or_at(mut self, other: Option<S>) -> Self {
        if let (Self::Opponent(state) | Self::Again(state), Some(other)) = (&mut self, other) {
            *state = other;
        }
        self
    }

    /// The factor that turns a score of this position into one for the player who moved: 1 if
    /// that player moves again, and otherwise -1.
    #[inline]
    pub fn sign(&self) -> Score {
        match self {
            Self::Opponent(_) => -1,
            Self::Again(_) => 1,
        }
    }
}

/// The final score, refused if the tables could not hold it.
#[inline]
pub(crate) fn checked_score<G: Game>(game: &G, state: &G::State) -> Result<Score, Error> {
    let score = game.final_score(state);
    if (-MAX_SCORE..=MAX_SCORE).contains(&score) {
        Ok(score)
    } else {
        Err(Error::ScoreRange(score))
    }
}
