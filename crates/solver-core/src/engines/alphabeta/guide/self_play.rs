//! A game of the guide against itself, from which it learns by TD(λ).
//!
//! The proof teaches only the positions that it finishes. These games reach the early ones, where a
//! wrong choice costs most, and they try the moves that the proof would never get to.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::super::entry::{Finding, Question};
use super::super::worker::{Halt, Worker};
use super::Guide;
use super::network::Lesson;
use super::rough::{exp2, log2};
use crate::model::{Evaluator, Game, Hints, Next};

/// A game that lasts longer may be a loop, and is judged by the guide's own opinion.
const MOST_PLIES: usize = 200;
/// So often any move is played. Otherwise prices are blurred by noise of so many doublings.
const WILD_RATE: f32 = 0.1;
const TEMPERATURE: f32 = 0.5;
/// Forecasts of much work are less sure, so each doubling of it adds so much noise.
const WARMING: f32 = 0.05;
/// How far a position is judged by what followed, and not by the forecasts for its moves.
const LAMBDA: f32 = 0.7;
/// What followed says nothing, after a move that gave away so much of the chance.
const BLUNDER: f32 = 0.33;
/// The part of a position's moves that a proof is taken not to find in the table.
const FRESH_SHARE: f32 = 0.5;
/// The work of the unlikelier answer is still taught so often.
const LEAST_SHARE: f32 = 0.1;

/// What the forecasts for a position's moves say of the position.
struct Ply {
    /// Where its features end in [`Record::features`].
    end: usize,
    chance: f32,
    /// The logarithms of the work of a no and of a yes.
    sizes: [f32; 2],
    /// By how much the move that was played had less chance than the best.
    regret: f32,
    mover_goes_again: bool,
}

/// The game so far.
pub(super) struct Record {
    plies: Vec<Ply>,
    features: Vec<u32>,
    generator: ChaCha8Rng,
}

impl Record {
    pub(super) fn new(seed: u64) -> Self {
        Self { plies: Vec::new(), features: Vec::new(), generator: ChaCha8Rng::seed_from_u64(seed) }
    }

    /// Picks one of the moves that the guide has forecast for its position at hand, whose own
    /// moves took `work` to make.
    fn choose(&mut self, guide: &Guide, work: u64) -> usize {
        let is_wild = self.generator.random::<f32>() < WILD_RATE;
        let size = guide.outlooks.iter().fold(f32::MAX, |least, it| least.min(it.if_yes));
        let temperature = TEMPERATURE + WARMING * size;
        let (mut chosen, mut cheapest) = ((f32::MAX, 0), (f32::MAX, 0));
        let (mut chance, mut refuting) = (0.0f32, 0.0);
        for (at, outlook) in guide.outlooks.iter().enumerate() {
            // With Gumbel noise, the lowest is drawn as by a softmax.
            let noise = log2(1e-6 - log2(self.generator.random_range(1e-6..1.0)));
            let price = outlook.price();
            let blurred = if is_wild { noise } else { price + noise * temperature };
            chosen = if blurred < chosen.0 { (blurred, at) } else { chosen };
            cheapest = if price < cheapest.0 { (price, at) } else { cheapest };
            chance = chance.max(outlook.chance());
            refuting += exp2(outlook.if_no);
        }
        let below = [refuting * FRESH_SHARE, exp2(guide.outlooks[cheapest.1].if_yes)];
        self.features.extend(&guide.features);
        self.plies.push(Ply {
            end: self.features.len(),
            chance,
            sizes: below.map(|below| log2(work as f32 + below)),
            regret: chance - guide.outlooks[chosen.1].chance(),
            mover_goes_again: false,
        });
        chosen.1
    }

    /// Teaches the game backwards, from the `chance` of a yes in the position at hand.
    fn teach(&mut self, guide: &mut Guide, mut chance: f32) {
        guide.network.train(&guide.features, Lesson { chance, size: None });
        while let Some(ply) = self.plies.pop() {
            let after_move = if ply.mover_goes_again { chance } else { 1.0 - chance };
            let trust = LAMBDA * (1.0 - ply.regret / BLUNDER).max(0.0);
            chance = ply.chance + trust * ((after_move + ply.regret).min(1.0) - ply.chance);
            let is_yes =
                self.generator.random::<f32>() < chance.clamp(LEAST_SHARE, 1.0 - LEAST_SHARE);
            let size = Some((is_yes, ply.sizes[usize::from(is_yes)]));
            let start = self.plies.last().map_or(0, |earlier| earlier.end);
            guide.network.train(&self.features[start..ply.end], Lesson { chance, size });
        }
        self.features.clear();
    }
}

enum Turn<S> {
    /// The answer needs no search.
    Settled(bool),
    Played(Next<S>),
}

impl<G: Game, H: Hints<G>, E: Evaluator<G>> Worker<'_, G, H, E> {
    /// Plays one game and learns from it.
    pub(super) fn play_against_itself(
        &mut self,
        (mut state, mut question): (G::State, Question),
        record: &mut Record,
    ) -> Result<(), Halt> {
        record.plies.clear();
        record.features.clear();
        loop {
            self.nodes += 1;
            self.look_around()?;
            let chance = match self.take_turn(&state, question, record)? {
                Turn::Settled(is_yes) => Some(f32::from(is_yes)),
                Turn::Played(next) => {
                    question = Question { ply: 0, ..self.ask_child(&next, question, None) };
                    state = next.into_state();
                    if record.plies.len() < MOST_PLIES {
                        continue;
                    }
                    None
                }
            };
            let guide = self.describe(&state, question);
            record.teach(
                guide,
                chance.unwrap_or_else(|| guide.network.forecast(&guide.features).chance()),
            );
            return Ok(());
        }
    }

    fn take_turn(
        &mut self,
        state: &G::State,
        question: Question,
        record: &mut Record,
    ) -> Result<Turn<G::State>, Halt> {
        let work_before = self.work();
        self.with_children(state, Some(question), |worker, children, mut known| {
            if children.is_empty() && known == Finding::NOTHING {
                known.value = worker.final_value(state)?;
            }
            if children.is_empty() || known.value >= question.threshold {
                return Ok(Turn::Settled(known.value >= question.threshold));
            }
            worker.forecast_all(question, children);
            let work = worker.work() - work_before;
            let child = children.swap_remove(record.choose(worker.describe(state, question), work));
            record.plies.last_mut().expect("it was just added").mover_goes_again =
                child.next.sign() > 0;
            Ok(Turn::Played(child.next))
        })
    }
}
