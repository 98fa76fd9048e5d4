//! The search for the plies to the end of a game whose score is known.
//!
//! # Contract
//!
//! The winner wants the score first and a short game second, and the loser the opposite. Given the
//! winner's score as a [`Goal`], the *distance* of a position is [`BETTER`] if the winner can get
//! more, [`NEVER`] if the winner gets less, and otherwise the plies that it takes.
//!
//! [`Worker::within`] is asked whether the distance is at most a limit. It returns an upper bound at
//! or below the limit, or a lower bound above it. Where no score is better than the goal, it looks
//! no further than the limit, so it ends in a game with loops too.

use super::children::Child;
use super::deep::with_stack;
use super::entry::{Question, Reach};
use super::worker::{Halt, Worker};
use crate::model::{Bounds, Evaluator, Game, Hints, MAX_SCORE, Next, POINT, Score};

pub(super) type Distance = i32;
pub(super) const BETTER: Distance = -1;
pub(super) const NEVER: Distance = (1 << 17) - 2;
/// No limit may be higher than this.
pub(super) const MOST_PLIES: Distance = 100_000;

/// Reading a distance from a tablebase may unpack a block, which takes as long as so many nodes.
const LOOK_UP_NODES: u64 = 32;

#[derive(Clone, Copy, Debug)]
pub(super) struct Goal {
    /// What the winner must get.
    pub(super) score: Score,
    /// A higher score is no better, or there is none.
    pub(super) is_top: bool,
    pub(super) mover_wins: bool,
    /// The solver's tablebase is prepared for this search.
    pub(super) may_probe: bool,
}

impl Goal {
    #[inline]
    pub(super) fn after<S>(self, next: &Next<S>) -> Self {
        Self { mover_wins: self.mover_wins == (next.sign() > 0), ..self }
    }

    /// The least score with which the mover does no worse than the goal says.
    fn for_mover(self) -> Score {
        if self.mover_wins { self.score } else { -self.score }
    }

    /// The distance, if these bounds on the mover's score settle it.
    #[inline]
    fn settled_by(self, bounds: Bounds) -> Option<Distance> {
        let Bounds { lower, upper } = if self.mover_wins { bounds } else { -bounds };
        if upper < self.score {
            Some(NEVER)
        } else {
            (lower > self.score && !self.is_top).then_some(BETTER)
        }
    }

    /// The distance of a position that ends with `score` for the mover, in `plies`.
    #[inline]
    fn of_value(self, score: Score, plies: Distance) -> Distance {
        self.settled_by(Bounds::new(score, score)).unwrap_or(plies)
    }

    /// The goal as 22 bits that are not all 0, for a position without its `lead`.
    #[inline]
    fn tag(self, lead: Score) -> u64 {
        let score = (self.for_mover() - lead + 4 * MAX_SCORE) as u64;
        score << 2 | u64::from(self.is_top) << 1 | u64::from(self.mover_wins)
    }
}

/// What is known of a distance: the goal's tag, and the two bounds, each raised by 1.
#[derive(Clone, Copy)]
struct Span {
    least: Distance,
    most: Distance,
}

impl Span {
    #[inline]
    fn unpack(bits: Option<u64>, tag: u64) -> Self {
        let field = |bits: u64| (bits & 0x1_FFFF) as Distance - 1;
        match bits {
            Some(bits) if bits >> 34 == tag => Self { least: field(bits >> 17), most: field(bits) },
            _ => Self { least: BETTER, most: NEVER },
        }
    }

    #[inline]
    fn pack(self, tag: u64) -> u64 {
        tag << 34 | ((self.least + 1) as u64) << 17 | (self.most + 1) as u64
    }

    #[inline]
    fn settles(self, limit: Distance) -> Option<Distance> {
        if self.most <= limit {
            Some(self.most)
        } else {
            (self.least > limit).then_some(self.least)
        }
    }
}

/// The distance one ply earlier.
#[inline]
pub(super) fn before(distance: Distance) -> Distance {
    distance + Distance::from(distance != BETTER && distance < NEVER)
}

impl<G: Game, H: Hints<G>, E: Evaluator<G>> Worker<'_, G, H, E> {
    pub(super) fn within(
        &mut self,
        state: &G::State,
        goal: Goal,
        (limit, ply): (Distance, u32),
    ) -> Result<Distance, Halt> {
        match self.at_a_glance(state, goal, limit)? {
            Some(distance) => Ok(distance),
            None => self.pursue(state, goal, (limit, ply)),
        }
    }

    /// The answer, if it needs neither the table nor any move.
    #[inline]
    fn at_a_glance(
        &mut self,
        state: &G::State,
        goal: Goal,
        limit: Distance,
    ) -> Result<Option<Distance>, Halt> {
        if self.game.is_over(state) {
            return Ok(Some(goal.of_value(self.final_value(state)? / POINT, 0)));
        }
        if let Some(tablebase) = self.shared.knowledge.tablebase.filter(|_| goal.may_probe)
            && let Some(score) = tablebase.score(state).map_err(|error| self.fail(error))?
        {
            let mut plies = 0;
            if goal.settled_by(Bounds::new(score, score)).is_none() {
                self.nodes += LOOK_UP_NODES;
                let value = tablebase.value(state).map_err(|error| self.fail(error))?;
                plies = value.map_or(0, |value| value.plies as Distance);
            }
            return Ok(Some(goal.of_value(score, plies)));
        }
        if limit <= 0 && goal.is_top {
            return Ok(Some(1));
        }
        let target = goal.for_mover() + Score::from(!goal.mover_wins);
        Ok(goal.settled_by(self.hints.bounds(self.game, state, target)))
    }

    fn pursue(
        &mut self,
        state: &G::State,
        goal: Goal,
        (limit, ply): (Distance, u32),
    ) -> Result<Distance, Halt> {
        self.poll()?;
        let nodes_before = self.nodes;
        self.nodes += 1;
        let tables = self.shared.tables;
        // The last ply costs less to search than to look up.
        let identity = self.identify(state).filter(|_| limit > 1 || !goal.is_top);
        if let Some(identity) = &identity {
            tables.distances.prefetch(identity, true);
            let known =
                Span::unpack(tables.distances.bits(identity, state), goal.tag(identity.lead));
            if let Some(distance) = known.settles(limit) {
                return Ok(distance);
            }
        }
        let distance = match self.by_score(state, goal, (limit, ply))? {
            Some(distance) => distance,
            None if ply < self.deep_from => {
                with_stack(|| self.by_moves(state, goal, (limit, ply)))?
            }
            None => self.deep(state, ply, |worker| worker.by_moves(state, goal, (limit, ply)))?,
        };
        if let Some(identity) = &identity {
            let (tag, cost) = (goal.tag(identity.lead), self.nodes - nodes_before);
            tables.distances.update(
                (self.game, identity, state),
                (cost, &mut self.added[2]),
                |old| {
                    let mut span = Span::unpack(old, tag);
                    *if distance <= limit { &mut span.most } else { &mut span.least } = distance;
                    span.pack(tag)
                },
            );
        }
        Ok(distance)
    }

    /// The answer, if the position's score gives it.
    ///
    /// Where scores vary, few positions have exactly the goal's, and it pays to prove that first.
    /// With a goal of 1 the game may have no other wins, so the proof waits until the limit.
    fn by_score(
        &mut self,
        state: &G::State,
        goal: Goal,
        (limit, ply): (Distance, u32),
    ) -> Result<Option<Distance>, Halt> {
        if goal.is_top || (goal.score == 1 && limit > 0) {
            return Ok(None);
        }
        let better = goal.for_mover() + Score::from(goal.mover_wins);
        let never = goal.for_mover() + Score::from(!goal.mover_wins);
        for target in [better, never].into_iter().take(if limit > 0 { 2 } else { 1 }) {
            let bound = self.search(state, Question::proof(target, ply))? / POINT;
            let known = if bound >= target {
                Bounds { lower: bound, ..Bounds::ANY }
            } else {
                Bounds { upper: bound, ..Bounds::ANY }
            };
            if let Some(distance) = goal.settled_by(known) {
                return Ok(Some(distance));
            }
        }
        Ok((limit <= 0).then_some(1))
    }

    fn by_moves(
        &mut self,
        state: &G::State,
        goal: Goal,
        (limit, ply): (Distance, u32),
    ) -> Result<Distance, Halt> {
        let pick = |a: Distance, b: Distance| if goal.mover_wins { a.min(b) } else { a.max(b) };
        let suits_mover = |distance: Distance| (distance <= limit) == goal.mover_wins;
        self.with_children(state, None, |worker, children, _| {
            let (mut best, mut kept) = (if goal.mover_wins { NEVER } else { BETTER }, 0);
            for at in 0..children.len() {
                let next = &children[at].next;
                let Some(distance) =
                    worker.at_a_glance(next.state(), goal.after(next), limit - 1)?
                else {
                    children.swap(kept, at);
                    kept += 1;
                    continue;
                };
                best = pick(best, before(distance));
                if suits_mover(best) {
                    return Ok(best);
                }
            }
            children.truncate(kept);
            if limit > 2 {
                worker.drop_known(
                    children,
                    &worker.shared.tables.distances,
                    |_, child, bits, lead| {
                        let known = Span::unpack(Some(bits), goal.after(&child.next).tag(lead));
                        known.settles(limit - 1).map(|it| best = pick(best, before(it))).is_some()
                    },
                );
            }
            let question =
                Question { threshold: goal.for_mover() * POINT, reach: Reach::PROOF, ply };
            let mut order = worker.start_order(0);
            for tried in 0..children.len() {
                if suits_mover(best) {
                    break;
                }
                worker.bring_up(&mut order, (state, question), children, tried)?;
                let Child { next, .. } = &children[tried];
                let distance =
                    worker.pursue(next.state(), goal.after(next), (limit - 1, ply + 1))?;
                best = pick(best, before(distance));
                if suits_mover(best) {
                    worker.note_cutoff(&order, ply, children, tried);
                }
            }
            Ok(best)
        })
    }
}
