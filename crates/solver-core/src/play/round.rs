use std::fmt;

use crate::model::{Game, Next};

/// One of the two players of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Seat {
    /// The player to move in the position from which the game is played.
    First,
    /// The other one.
    Second,
}

impl Seat {
    /// The other seat.
    #[inline]
    pub fn opponent(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::First => "first",
            Self::Second => "second",
        })
    }
}

/// A move that was made.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ply<S, M> {
    /// Who made it.
    pub seat: Seat,
    /// The move.
    pub mv: M,
    /// The position after it.
    pub next: Next<S>,
}

/// One game of a match, as far as it has come.
pub struct Round<'g, G: Game> {
    game: &'g G,
    start: G::State,
    plies: Vec<Ply<G::State, G::Move>>,
    state: G::State,
    to_move: Seat,
    /// Whether a position has stood twice, in a match where the third time draws.
    pub(super) nears_repetition: bool,
}

impl<'g, G: Game> Round<'g, G> {
    pub(super) fn new(game: &'g G) -> Self {
        let (start, state) = (game.start(), game.start());
        Self {
            game,
            start,
            plies: Vec::new(),
            state,
            to_move: Seat::First,
            nears_repetition: false,
        }
    }

    /// The rules.
    #[inline]
    pub fn game(&self) -> &'g G {
        self.game
    }

    /// The position in which this game began.
    pub fn start(&self) -> &G::State {
        &self.start
    }

    /// The position now.
    #[inline]
    pub fn state(&self) -> &G::State {
        &self.state
    }

    /// Whose turn it is.
    #[inline]
    pub fn to_move(&self) -> Seat {
        self.to_move
    }

    /// The moves so far.
    #[inline]
    pub fn plies(&self) -> &[Ply<G::State, G::Move>] {
        &self.plies
    }

    #[inline]
    pub(super) fn restart(&mut self, start: &G::State) {
        self.start.clone_from(start);
        self.state.clone_from(start);
        self.plies.clear();
        self.to_move = Seat::First;
        self.nears_repetition = false;
    }

    #[inline]
    pub(super) fn push(&mut self, mv: G::Move) {
        let (seat, next) = (self.to_move, self.game.play(&self.state, mv));
        if let Next::Opponent(_) = next {
            self.to_move = seat.opponent();
        }
        self.state.clone_from(next.state());
        self.plies.push(Ply { seat, mv, next });
    }
}

impl<G: Game> fmt::Debug for Round<'_, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Round")
            .field("plies", &self.plies.len())
            .field("to_move", &self.to_move)
            .finish_non_exhaustive()
    }
}
