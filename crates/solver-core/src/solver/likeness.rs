//! Which positions are the same game.

use super::Solver;
use crate::model::{Evaluator, Game, Hints, Key, Score};

/// What positions have in common that are the same game: see [`Solver::likeness`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Likeness<S> {
    name: Name<S>,
    lead: Score,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Name<S> {
    Key(Vec<u64>),
    State(S),
}

fn words<K: Key>(key: K) -> Vec<u64> {
    (0..K::WORDS).map(|index| key.word(index)).collect()
}

impl<G: Game, H: Hints<G>, E: Evaluator<G>> Solver<G, H, E> {
    /// A value that two positions share if the hints know them to be the same game for the player
    /// to move, as mirror images are. It follows from [`Hints::canonical`] and [`Hints::key`].
    ///
    /// ```
    /// use bestmove_solver_core::Solver;
    /// use bestmove_solver_core::hints::HintSet;
    #[doc = include_str!("../matches.txt")]
    ///
    /// let solver = Solver::new(Matches).hints(HintSet::new().key(|_, &left| Some(u64::from(left))));
    /// assert_eq!(solver.likeness(&4), solver.likeness(&4));
    /// assert_ne!(solver.likeness(&4), solver.likeness(&7));
    /// ```
    #[doc(alias("symmetry", "mirror image"))]
    pub fn likeness(&self, state: &G::State) -> Likeness<G::State> {
        let canonical = self.hints.canonical(&self.game, state);
        let (image, lead) = canonical.unwrap_or_else(|| (state.clone(), 0));
        let key = self.hints.thorough_key(&self.game, &image);
        Likeness { name: key.map(words).map_or(Name::State(image), Name::Key), lead }
    }
}
