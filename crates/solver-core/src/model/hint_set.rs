use std::fmt;
use std::sync::Arc;

use bestmove_hashtable::fixed_hash;

use super::{Bounds, Candidate, Game, Hints, Score};

type Hint<G, T> = Option<Arc<dyn Fn(&G, &<G as Game>::State) -> T + Send + Sync>>;
type Priority<G> = Option<Arc<dyn Fn(&G, &Candidate<'_, G>) -> i32 + Send + Sync>>;
type Features<G> = Option<Arc<dyn Fn(&G, &<G as Game>::State, &mut Vec<u32>) + Send + Sync>>;

/// The common [`Hints`], each a closure. Give only those that you have.
///
/// ```
/// use bestmove_solver_core::hints::HintSet;
/// use bestmove_solver_core::{Bounds, Solver};
#[doc = include_str!("../matches.txt")]
///
/// let hints = HintSet::<Matches>::new()
///     .score_range(Bounds::OUTCOMES)
///     .priority(|_, candidate| i32::from(candidate.next.state() % 3 == 0));
/// let solution = Solver::new(Matches).hints(hints).solve(&50)?;
/// assert_eq!((solution.best_move, solution.plies), (Some(2), Some(33)));
/// # Ok::<(), bestmove_solver_core::Error>(())
/// ```
#[must_use]
pub struct HintSet<G: Game> {
    score_range: Bounds,
    score_step: Score,
    key: Hint<G, Option<u64>>,
    least_image: Hint<G, G::State>,
    score_so_far: Hint<G, (G::State, Score)>,
    bounds: Hint<G, Bounds>,
    plies_left: Hint<G, u32>,
    priority: Priority<G>,
    features: Features<G>,
}

impl<G: Game> HintSet<G> {
    /// No hints yet.
    pub fn new() -> Self {
        Self {
            score_range: Bounds::ANY,
            score_step: 1,
            key: None,
            least_image: None,
            score_so_far: None,
            bounds: None,
            plies_left: None,
            priority: None,
            features: None,
        }
    }

    /// A range that holds every final score, for either player: [`Bounds::OUTCOMES`] if games are
    /// just won, lost or drawn.
    pub fn score_range(self, score_range: Bounds) -> Self {
        Self { score_range, ..self }
    }

    /// A number that divides every score, such as 2 where all are even.
    pub fn score_step(self, score_step: Score) -> Self {
        Self { score_step, ..self }
    }

    /// As [`Hints::key`]: a number that names the position, which the tables store in its place.
    pub fn key(self, key: impl Fn(&G, &G::State) -> Option<u64> + Send + Sync + 'static) -> Self {
        Self { key: Some(Arc::new(key)), ..self }
    }

    /// The mirror images and rotations of a position, or any others that are the same game for the
    /// player to move. The solver then solves one of them for all. A [`Grid`](super::Grid) has
    /// those of a rectangular board.
    #[doc(alias = "symmetry")]
    pub fn images<I: IntoIterator<Item = G::State>>(
        self,
        images: impl Fn(&G, &G::State) -> I + Send + Sync + 'static,
    ) -> Self {
        // A state has no order, but its hash has. If two tie, either is a true image.
        let least = move |game: &G, state: &G::State| {
            let all = images(game, state).into_iter().map(|image| (fixed_hash(&image), image));
            let own = (fixed_hash(state), state.clone());
            all.fold(own, |least, image| if image.0 < least.0 { image } else { least }).1
        };
        Self { least_image: Some(Arc::new(least)), ..self }
    }

    /// Splits a position into the same one with no points won yet, and the mover's lead in points.
    /// Positions that differ only in the lead are then solved once.
    ///
    /// The lead must only add to the final score, and play must not go on for ever.
    pub fn score_so_far(
        self,
        split: impl Fn(&G, &G::State) -> (G::State, Score) + Send + Sync + 'static,
    ) -> Self {
        Self { score_so_far: Some(Arc::new(split)), ..self }
    }

    /// A range that holds the value of a position for the player to move. It may be too wide.
    pub fn bounds(self, bounds: impl Fn(&G, &G::State) -> Bounds + Send + Sync + 'static) -> Self {
        Self { bounds: Some(Arc::new(bounds)), ..self }
    }

    /// As [`Hints::plies_left`]: the most plies that the game can still last.
    pub fn plies_left(self, plies: impl Fn(&G, &G::State) -> u32 + Send + Sync + 'static) -> Self {
        Self { plies_left: Some(Arc::new(plies)), ..self }
    }

    /// As [`Hints::priority`]: the highest goes first, and the solver learns to order the equal.
    pub fn priority(
        self,
        priority: impl Fn(&G, &Candidate<'_, G>) -> i32 + Send + Sync + 'static,
    ) -> Self {
        Self { priority: Some(Arc::new(priority)), ..self }
    }

    /// As [`Hints::features`]: it adds to the list a number for each thing that is true of the
    /// position. A long proof learns from them which moves to try first.
    pub fn features(
        self,
        features: impl Fn(&G, &G::State, &mut Vec<u32>) + Send + Sync + 'static,
    ) -> Self {
        Self { features: Some(Arc::new(features)), ..self }
    }
}

impl<G: Game> Hints<G> for HintSet<G> {
    type Key = u64;
    type Context = ();

    fn is_empty(&self) -> bool {
        (self.score_range, self.score_step) == (Bounds::ANY, 1)
            && self.key.is_none()
            && self.least_image.is_none()
            && self.score_so_far.is_none()
            && self.bounds.is_none()
            && self.plies_left.is_none()
            && self.priority.is_none()
            && self.features.is_none()
    }

    #[inline]
    fn key(&self, game: &G, state: &G::State) -> Option<u64> {
        self.key.as_ref().and_then(|key| key(game, state))
    }

    #[inline]
    fn canonical(&self, game: &G, state: &G::State) -> Option<(G::State, Score)> {
        let split = self.score_so_far.as_ref().map(|split| split(game, state));
        let Some(least_image) = &self.least_image else { return split };
        let (level, lead) = split.as_ref().map_or((state, 0), |(level, lead)| (level, *lead));
        Some((least_image(game, level), lead))
    }

    fn score_range(&self, _: &G) -> Bounds {
        self.score_range
    }

    fn score_step(&self, _: &G) -> Score {
        self.score_step
    }

    #[inline]
    fn bounds(&self, game: &G, state: &G::State, _: Score) -> Bounds {
        self.bounds.as_ref().map_or(Bounds::ANY, |bounds| bounds(game, state))
    }

    #[inline]
    fn plies_left(&self, game: &G, state: &G::State) -> Option<u32> {
        self.plies_left.as_ref().map(|plies| plies(game, state))
    }

    fn play_ends(&self, _: &G, _: &G::State) -> bool {
        self.plies_left.is_some() || self.score_so_far.is_some()
    }

    #[inline]
    fn priority(&self, game: &G, candidate: &Candidate<'_, G>) -> i32 {
        match &self.priority {
            Some(priority) => priority(game, candidate),
            None => candidate.lead.map_or(0, |lead| lead.0),
        }
    }

    #[inline]
    fn features(&self, game: &G, state: &G::State, features: &mut Vec<u32>) {
        self.features.iter().for_each(|list| list(game, state, features));
    }
}

impl<G: Game> Default for HintSet<G> {
    fn default() -> Self {
        Self::new()
    }
}

impl<G: Game> Clone for HintSet<G> {
    fn clone(&self) -> Self {
        Self {
            score_range: self.score_range,
            score_step: self.score_step,
            key: self.key.clone(),
            least_image: self.least_image.clone(),
            score_so_far: self.score_so_far.clone(),
            bounds: self.bounds.clone(),
            plies_left: self.plies_left.clone(),
            priority: self.priority.clone(),
            features: self.features.clone(),
        }
    }
}

impl<G: Game> fmt::Debug for HintSet<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("HintSet").field("score_range", &self.score_range).finish_non_exhaustive()
    }
}
