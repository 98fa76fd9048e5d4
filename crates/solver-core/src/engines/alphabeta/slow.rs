//! A position's children in a [slow game](Game::move_cost), where asking the rules is the whole cost.
//!
//! Most positions are settled by one child that the table holds. So the moves that have most often
//! led to such a child are made first, each is looked up at once, and no child is asked whether it
//! is over until all that has failed.

use super::children::Child;
use super::entry::{Finding, Question};
use super::sorting::sort_descending;
use super::worker::{Halt, Worker};
use crate::model::{Error, Evaluator, Fine, Game, Hints, Next};

/// How often a move was made, and how often the table then settled its position.
#[derive(Clone, Copy, Default)]
pub(super) struct Luck {
    tries: f32,
    hits: f32,
}

impl Luck {
    /// A move counts as one hit in so many tries to begin with.
    const FIRST_TRIES: f32 = 8.0;

    fn rank(self) -> i32 {
        ((self.hits + 1.0) / (self.tries + Self::FIRST_TRIES)).to_bits().cast_signed()
    }
}

impl<G: Game, H: Hints<G>, E: Evaluator<G>> Worker<'_, G, H, E> {
    /// Fills `children` with those that need a search, and gives the best answer of the others.
    #[inline(never)]
    pub(super) fn gather_slowly(
        &mut self,
        state: &G::State,
        question: Question,
        children: &mut Vec<Child<G>>,
        room: usize,
    ) -> Result<Finding, Halt> {
        let (game, hints, mut known) = (self.game, self.hints, Finding::NOTHING);
        let (is_worth_trying, mut moves) = (hints.worth_trying(game, state), Vec::new());
        self.history.iter_mut().for_each(|history| history.rewind());
        for (mv, index) in game.moves(state).zip(0..) {
            if index as usize == room {
                return Err(self.fail(Error::Memory));
            }
            if is_worth_trying(mv) {
                let name = self.history.as_mut().map(|history| history.name(mv));
                moves.push((mv, index, name, self.luck(name).map_or(0, |luck| luck.rank())));
            }
        }
        sort_descending(&mut moves, |&(.., rank)| rank);
        for (mv, index, name, _) in moves {
            self.steps += 1;
            let next = game.play(state, mv);
            match self.recall_child(&next, question) {
                Some(value) => known = known.or_better(Finding { value, best: index }),
                None => children.push(self.child(next, mv, index)),
            }
            let is_hit = known.value >= question.threshold;
            if let Some(luck) = self.luck(name) {
                *luck = Luck { tries: luck.tries + 1.0, hits: luck.hits + f32::from(is_hit) };
            }
            if is_hit {
                children.clear();
                return Ok(known);
            }
        }
        sort_descending(children, |child| -child.index.cast_signed());
        for child in std::mem::take(children) {
            match self.resolve_threats(&child.next, question)? {
                Some(value) => known = known.or_better(Finding { value, best: child.index }),
                None => children.push(child),
            }
            if known.value >= question.threshold {
                children.clear();
                break;
            }
        }
        Ok(known)
    }

    fn luck(&mut self, name: Option<u16>) -> Option<&mut Luck> {
        Some(&mut self.history.as_mut()?.luck[usize::from(name?)])
    }

    fn recall_child(&self, next: &Next<G::State>, question: Question) -> Option<Fine> {
        let entry = self.shared.tables.proofs.get(&self.identify(next.state())?, next.state())?;
        Some(next.sign() * entry.settles(self.ask_child(next, question, None))?)
    }
}
