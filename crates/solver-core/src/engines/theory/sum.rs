use super::{GrundyValues, Theory, Work};
use crate::model::{Error, Game, Method, Next, Score};

/// Several positions of one impartial game, side by side. A move is made in any one of them, and
/// the last player to move wins.
///
/// Its [`solver`](Self::solver) visits the positions of each part, where a search would visit all
/// their combinations. For parts of different games, make the state an enum.
///
/// ```
/// use bestmove_solver_core::query::Method;
/// use bestmove_solver_core::theory::Sum;
/// use bestmove_solver_core::Game;
#[doc = include_str!("../../matches.txt")]
///
/// let sum = Sum::new(Matches, [3000, 4000, 5001]);
/// let start = sum.start();
/// let solution = sum.solver().solve(&start)?;
/// assert_eq!((solution.best_move, solution.method), (Some((0, 2)), Method::Grundy));
/// # Ok::<(), bestmove_solver_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Sum<G: Game> {
    game: G,
    start: Vec<G::State>,
}

impl<G: Game> Sum<G> {
    /// The game that starts with these parts.
    pub fn new(game: G, parts: impl IntoIterator<Item = G::State>) -> Self {
        Self { game, start: parts.into_iter().collect() }
    }
}

impl<G: Game> Game for Sum<G> {
    type State = Vec<G::State>;
    /// The part, counted from 0, and the move in it.
    type Move = (usize, G::Move);

    fn start(&self) -> Self::State {
        self.start.clone()
    }

    fn moves(&self, parts: &Self::State) -> impl Iterator<Item = Self::Move> {
        let in_part = |(index, part)| self.game.moves(part).map(move |mv| (index, mv));
        parts.iter().enumerate().flat_map(in_part)
    }

    fn play(&self, parts: &Self::State, (index, mv): Self::Move) -> Next<Self::State> {
        let mut next = parts.clone();
        next[index] = self.game.play(&parts[index], mv).into_state();
        Next::Opponent(next)
    }

    fn final_score(&self, _: &Self::State) -> Score {
        -1
    }

    fn is_legal(&self, parts: &Self::State, (index, mv): Self::Move) -> bool {
        parts.get(index).is_some_and(|part| self.game.is_legal(part, mv))
    }

    fn heap_bytes(&self, parts: &Self::State) -> usize {
        parts.iter().map(|part| size_of_val(part) + self.game.heap_bytes(part)).sum()
    }
}

impl<G: Game> GrundyValues<G> {
    fn total(&self, parts: &[G::State]) -> u32 {
        parts.iter().fold(0, |total, part| total ^ self.value(part))
    }
}

impl<G: Game> Theory<Sum<G>> for GrundyValues<G> {
    fn score(&self, _: &Sum<G>, parts: &Vec<G::State>) -> Score {
        if self.total(parts) == 0 { -1 } else { 1 }
    }

    fn method(&self) -> Method {
        Method::Grundy
    }

    fn prepare(
        &mut self,
        sum: &Sum<G>,
        parts: &Vec<G::State>,
        work: &mut Work<'_>,
    ) -> Result<(), Error> {
        let filled = self.fill(&sum.game, parts, work);
        if matches!(filled, Err(Error::Memory)) {
            *self = Self::new();
        }
        filled
    }

    fn best_moves(&self, sum: &Sum<G>, parts: &Vec<G::State>) -> Vec<(usize, G::Move)> {
        let total = self.total(parts);
        let cancels = |&(index, mv): &(usize, G::Move)| {
            let part = &parts[index];
            self.value(part) ^ self.value(sum.game.play(part, mv).state()) == total
        };
        sum.moves(parts).filter(|mv| total == 0 || cancels(mv)).collect()
    }
}
