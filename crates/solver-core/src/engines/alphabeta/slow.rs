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

/// A move counts as one hit in so many tries to begin with.
const FIRST_TRIES: f32 = 8.0;
/// As a reply to a certain move, it begins with its general luck, as if from so many tries.
const FIRST_REPLIES: f32 = 4.0;
const LUCK_BITS: u32 = 15;

/// How often each move was made, and how often the table then settled its position: in general,
/// and as a reply to each other move. It is hashed, and empty until it is used.
#[derive(Clone, Default)]
pub(super) struct Luck(Vec<[f32; 2]>);

/// Where a move's two counts are.
type Places = [usize; 2];

impl Luck {
    fn places(&mut self, name: u16, last: u16) -> Places {
        self.0.resize(1 << LUCK_BITS, [0.0; 2]);
        let reply = (u32::from(last) + 1) << 16 | u32::from(name);
        [name.into(), (reply.wrapping_mul(0x9E37_79B9) >> (32 - LUCK_BITS)) as usize]
    }

    /// A number that sorts as the chance of a hit does.
    fn rank(&self, places: Places) -> i32 {
        let [[tries, hits], [replies, reply_hits]] = places.map(|place| self.0[place]);
        let general = (hits + 1.0) / (tries + FIRST_TRIES);
        ((reply_hits + FIRST_REPLIES * general) / (replies + FIRST_REPLIES)).to_bits().cast_signed()
    }

    fn note(&mut self, places: Places, is_hit: bool) {
        for place in places {
            let [tries, hits] = self.0[place];
            self.0[place] = [tries + 1.0, hits + f32::from(is_hit)];
        }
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
                let (places, rank) = self.history.as_mut().map_or(([0; 2], 0), |history| {
                    let (name, last) = (history.name(mv), history.last_move(question.ply));
                    let places = history.luck.places(name, last);
                    (places, history.luck.rank(places))
                });
                moves.push((mv, index, places, rank));
            }
        }
        sort_descending(&mut moves, |&(.., rank)| rank);
        for (mv, index, places, _) in moves {
            self.steps += 1;
            let next = game.play(state, mv);
            match self.recall_child(&next, question) {
                Some(value) => known = known.or_better(Finding { value, best: index }),
                None => children.push(self.child(next, mv, index)),
            }
            let is_hit = known.value >= question.threshold;
            self.history.iter_mut().for_each(|history| history.luck.note(places, is_hit));
            if is_hit {
                children.clear();
                return Ok(known);
            }
        }
        sort_descending(children, |child| -child.index.cast_signed());
        let mut kept = 0;
        for at in 0..children.len() {
            let Some(value) = self.resolve_threats(&children[at].next, question)? else {
                children.swap(kept, at);
                kept += 1;
                continue;
            };
            known = known.or_better(Finding { value, best: children[at].index });
            if value >= question.threshold {
                kept = 0;
                break;
            }
        }
        children.truncate(kept);
        Ok(known)
    }

    fn recall_child(&self, next: &Next<G::State>, question: Question) -> Option<Fine> {
        let entry = self.shared.tables.proofs.get(&self.identify(next.state())?, next.state())?;
        Some(next.sign() * entry.settles(self.ask_child(next, question, None))?)
    }
}
