//! The positions after each move, and the question as it is passed down to them.

use super::entry::{Finding, Question, Reach};
use super::guide::Size;
use super::history::Rating;
use super::worker::{Halt, Worker};
use crate::model::{Error, Evaluator, Fine, Game, Hints, Next, POINT, Score, checked_score};

/// The progress shows how far the search is among the moves of so many plies.
pub(super) const SHOWN_PLIES: u32 = 2;

pub(super) struct Child<G: Game> {
    pub(super) next: Next<G::State>,
    pub(super) mv: G::Move,
    /// Its place among the legal moves.
    pub(super) index: u32,
    pub(super) priority: i32,
    /// Its mover's lead in points, if the hints give one and it was looked up.
    pub(super) lead: Score,
    pub(super) rating: Rating,
    pub(super) size: Size,
}

impl<G: Game, H: Hints<G>, E: Evaluator<G>> Worker<'_, G, H, E> {
    /// Lends `job` the children of `state`. The lists are reused, so a node allocates nothing.
    ///
    /// Given a question, it leaves out the moves that are not worth trying and the children that
    /// `resolve_threats` settles, and passes on the best of their answers.
    #[inline(always)]
    pub(super) fn with_children<T>(
        &mut self,
        state: &G::State,
        threats: Option<Question>,
        job: impl FnOnce(&mut Self, &mut Vec<Child<G>>, Finding) -> Result<T, Halt>,
    ) -> Result<T, Halt> {
        let mut children = self.spare_lists.pop().unwrap_or_default();
        let child_bytes = size_of::<Child<G>>() + self.game.heap_bytes(state);
        let room = self.shared.knowledge.most_children(child_bytes, self.children_bytes);
        let known = match threats {
            Some(question) if self.shared.watch.is_game_slow() => {
                self.gather_slowly(state, question, &mut children, room)?
            }
            _ => self.gather(state, threats, &mut children, room)?,
        };
        let bytes = children.len() * child_bytes;
        self.children_bytes += bytes;
        let result = job(self, &mut children, known);
        self.children_bytes -= bytes;
        children.clear();
        self.spare_lists.push(children);
        result
    }

    #[inline(always)]
    fn gather(
        &mut self,
        state: &G::State,
        threats: Option<Question>,
        children: &mut Vec<Child<G>>,
        room: usize,
    ) -> Result<Finding, Halt> {
        let mut known = Finding::NOTHING;
        let (game, hints) = (self.game, self.hints);
        let is_worth_trying = threats.map(
            #[inline(always)]
            |_| hints.worth_trying(game, state),
        );
        for (index, mv) in game.moves(state).enumerate() {
            if index == room {
                return Err(self.fail(Error::Memory));
            }
            if is_worth_trying.as_ref().is_some_and(|test| !test(mv)) {
                continue;
            }
            self.steps += 1;
            let (next, index) = (self.game.play(state, mv), index as u32);
            if let Some(question) = threats
                && let Some(value) = self.resolve_threats(&next, question)?
            {
                known = known.or_better(Finding { value, best: index });
                if value >= question.threshold {
                    children.clear();
                    break;
                }
            } else {
                children.push(self.child(next, mv, index));
            }
        }
        Ok(known)
    }

    #[inline(always)]
    pub(super) fn child(&self, next: Next<G::State>, mv: G::Move, index: u32) -> Child<G> {
        Child {
            next,
            mv,
            index,
            priority: 0,
            lead: 0,
            rating: Rating::default(),
            size: self.size.inherited(),
        }
    }

    #[inline(always)]
    pub(super) fn final_value(&self, state: &G::State) -> Result<Fine, Halt> {
        checked_score(self.game, state).map(|score| score * POINT).map_err(|error| self.fail(error))
    }

    /// Whether the move to `next` uses up depth. `left` is the parent's `plies_left`.
    #[inline(always)]
    pub(super) fn costs_a_ply(&self, next: &G::State, left: Option<u32>) -> bool {
        left.is_none()
            || self.hints.plies_left(self.game, next) != left
            || self.may_pass(next, left)
    }

    /// Passes are free only one at a time, or a loop of them would never reach the depth.
    #[cold]
    fn may_pass(&self, state: &G::State, left: Option<u32>) -> bool {
        let (game, hints) = (self.game, self.hints);
        game.moves(state).any(|mv| hints.plies_left(game, game.play(state, mv).state()) == left)
    }

    #[inline(always)]
    pub(super) fn ask_child(
        &self,
        next: &Next<G::State>,
        question: Question,
        left: Option<u32>,
    ) -> Question {
        let Question { threshold, mut reach, ply } = question;
        if reach.depth != Reach::END && self.costs_a_ply(next.state(), left) {
            reach.depth -= 1;
        }
        let threshold = if next.sign() > 0 { threshold } else { 1 - threshold };
        Question { threshold, reach, ply: ply + 1 }
    }

    /// The parent's `question`, as far as the move to `next` answers it.
    #[inline(always)]
    pub(super) fn search_child(
        &mut self,
        next: &Next<G::State>,
        question: Question,
        left: Option<u32>,
    ) -> Result<Fine, Halt> {
        let value = self.search(next.state(), self.ask_child(next, question, left))?;
        if question.ply < SHOWN_PLIES {
            self.shared.watch.show_moves(question.ply, &|(done, all)| (done + 1, all));
        }
        Ok(next.sign() * value)
    }
}
