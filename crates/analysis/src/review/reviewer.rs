//! The searches behind a review.

use std::fmt;
use std::time::{Duration, Instant};

use bestmove_solver_core::hints::Estimate;
use bestmove_solver_core::query::{Answer, Control, Repetitions, Shortfall, Ties, TreeSearch};
use bestmove_solver_core::{Error, Game, Next, Query, Score};

use super::judgement::{Basis, Findings, Judgement};
use crate::playable::{AnySolver, Engine};

/// A proof is not begun without time for so many of the last one, which was a ply nearer the end.
const PROOF_GROWTH: u32 = 2;
/// An estimate counts as level if a search of so many plies could not tell it from a draw. A deeper
/// one sees smaller leads, but people do not.
const LEVEL_DEPTH: u32 = 4;
/// Two estimates from playouts may differ by this much by chance: 15% of a win.
const PLAYOUT_MARGIN: f32 = 0.3;

/// How hard to look at each move of a game.
pub struct Reviewer<'a, G: Game> {
    /// Whether a position is to be proved, even when no spare time is left.
    pub must_prove: &'a dyn Fn(&G::State) -> bool,
    /// Whether a proof of a position could end within seconds.
    pub is_in_reach: &'a dyn Fn(&G::State) -> bool,
    /// The rules.
    pub game: &'a G,
    /// The least difference between two moves that a search of so many plies can tell.
    pub margin: &'a dyn Fn(&G::State, u32) -> f32,
    /// The depth of an estimate, and its time.
    pub estimates: (Option<u32>, Option<Duration>),
    /// Whether every score is a win, a loss or a draw, so that no search need find out more.
    pub outcomes_only: bool,
    /// The time for any one proof. One that is cut short leaves an estimate.
    pub proof_time: Option<Duration>,
    /// The time for proving more positions than it must, from the end backwards.
    pub spare_time: Duration,
    /// The time for proving whether the move that seems to have decided the game did so.
    pub deciding_time: Duration,
    /// Shared out, so that every move is reviewed by its end, if less deeply.
    pub total_time: Option<Duration>,
    /// Those of the whole game, if it can loop, and its plies before the first reviewed move.
    pub repetitions: Option<(&'a Repetitions<'a, G>, usize)>,
    /// Cancels the review, which then returns the moves that it has.
    pub control: &'a Control,
}

/// What a search says of a position, for the player to move.
#[derive(Clone, Copy)]
struct Opinion<M> {
    best: Option<M>,
    /// `None` if the search has no opinion.
    points: Option<f32>,
    /// How far an estimate looked; `None` for a proof.
    depth: Option<u32>,
    /// Whether it comes from playouts, which go to the end of the game whatever the depth.
    is_played_out: bool,
}

impl<M> Opinion<M> {
    fn proved(best: Option<M>, score: Score) -> Self {
        Self { best, points: Some(score as f32), depth: None, is_played_out: false }
    }
}

/// One review at work.
struct Run<'a, G: Game> {
    reviewer: &'a Reviewer<'a, G>,
    solver: &'a mut dyn AnySolver<G>,
    /// The start, and the position after each move.
    positions: Vec<Next<G::State>>,
    started: Instant,
    spare_time: Duration,
    last_proof: Duration,
}

impl<G: Game> Reviewer<'_, G> {
    /// Reviews the legal `moves`, played from `start`, and shows each to `on_move` as it is done.
    /// It goes from the last to the first, so that each search finds the next one's work in the
    /// tables.
    pub fn review(
        &self,
        Engine(solver): &mut Engine<G>,
        start: &G::State,
        moves: &[G::Move],
        on_move: &mut dyn FnMut(&Judgement<G::Move>),
    ) -> Result<Findings<G::Move>, Error> {
        let (mut positions, mut by_first) = (vec![Next::Again(start.clone())], vec![true]);
        for (ply, &mv) in moves.iter().enumerate() {
            positions.push(self.game.play(positions[ply].state(), mv));
            by_first.push(by_first[ply] == (positions[ply + 1].sign() > 0));
        }
        let (started, spare_time, last_proof) = (Instant::now(), self.spare_time, Duration::ZERO);
        let mut run = Run {
            reviewer: self,
            solver: &mut **solver,
            positions,
            started,
            spare_time,
            last_proof,
        };
        let (mut judged, mut proved_next) = (Vec::new(), None);
        for (ply, &played) in moves.iter().enumerate().rev() {
            let found = run.value(ply);
            let after =
                found.and_then(|found| Ok((found, run.after(ply, played, found, proved_next)?)));
            let (found, after) = match after {
                Err(Error::Cancelled) => break,
                findings => findings?,
            };
            judged.push(run.judge(ply, by_first[ply], played, found, after));
            judged.last().inspect(|judgement| on_move(judgement));
            proved_next = found.depth.is_none().then_some(found);
        }
        judged.reverse();
        let mut review = Findings { is_complete: judged.len() == moves.len(), moves: judged };
        match run.prove_deciding_move(&mut review) {
            Ok(()) | Err(Error::Cancelled) => Ok(review),
            Err(error) => Err(error),
        }
    }
}

impl<G: Game> Run<'_, G> {
    /// A proof of the position at `ply` if the time allows one, or else an estimate.
    fn value(&mut self, ply: usize) -> Result<Opinion<G::Move>, Error> {
        let (is_due, started) = ((self.reviewer.must_prove)(self.state(ply)), Instant::now());
        if is_due || self.spare_time > self.last_proof * PROOF_GROWTH {
            let found = self.prove(ply, (!is_due).then_some(self.spare_time))?;
            self.last_proof = started.elapsed();
            self.spare_time = match found.depth {
                None if is_due => self.spare_time,
                None => self.spare_time.saturating_sub(self.last_proof),
                Some(_) => Duration::ZERO,
            };
            if is_due || found.depth.is_none() {
                return Ok(found);
            }
        }
        self.estimate(ply, self.reviewer.estimates.0)
    }

    /// The value of `played` for its maker, found in the same way as that of the best move.
    fn after(
        &mut self,
        ply: usize,
        played: G::Move,
        found: Opinion<G::Move>,
        proved_next: Option<Opinion<G::Move>>,
    ) -> Result<Opinion<G::Move>, Error> {
        if self.is_drawn(ply + 1) {
            return Ok(Opinion::proved(None, 0));
        }
        let next = &self.positions[ply + 1];
        // Of two mirror images, one may lead to a repetition and the other not.
        let is_symmetric = !self.has_repetitions(ply);
        let mirrors = |best| {
            let best = self.reviewer.game.play(self.state(ply), best);
            let are_alike =
                self.solver.likeness(best.state()) == self.solver.likeness(next.state());
            are_alike && best.sign() == next.sign()
        };
        let sign = next.sign() as f32;
        let there = match (found.depth, proved_next) {
            _ if found
                .best
                .is_some_and(|best| best == played || (is_symmetric && mirrors(best))) =>
            {
                return Ok(found);
            }
            (None, Some(proved)) => proved,
            (None, None) => self.value(ply + 1)?,
            _ if found.is_played_out => self.estimate(ply + 1, None)?,
            // Estimates compare only if they look to the same ply.
            (Some(..=1), _) => return self.glance(ply, played),
            (Some(depth), _) => self.estimate(ply + 1, Some(depth - 1))?,
        };
        Ok(Opinion { points: there.points.map(|points| sign * points), ..there })
    }

    fn judge(
        &self,
        ply: usize,
        is_by_first: bool,
        played: G::Move,
        found: Opinion<G::Move>,
        after: Opinion<G::Move>,
    ) -> Judgement<G::Move> {
        let depth = found.depth.or(after.depth);
        let points = found.points.zip(after.points);
        let margin = depth.map_or(0.0, |depth| (self.reviewer.margin)(self.state(ply), depth));
        let is_played_out = found.is_played_out || after.is_played_out;
        let margin = if is_played_out { margin.max(PLAYOUT_MARGIN) } else { margin };
        // Where one of the two is proved, the other gives way to it.
        let (best_points, played_points) = match points.unwrap_or_default() {
            (best, played) if best - played > margin => (best, played),
            (best, _) if found.depth.is_none() => (best, best),
            (_, played) => (played, played),
        };
        let [best_score, played_score] = [best_points, played_points].map(|it| it.round() as Score);
        let basis = match (points, depth) {
            (None, _) => Basis::Nothing,
            (_, Some(_)) => Basis::Estimate,
            (_, None) => Basis::Proof,
        };
        let best = found.best.filter(|_| best_score > played_score).unwrap_or(played);
        // Adding 0 turns the negative zero of a negated draw into a plain one.
        let [estimate, best_estimate] =
            [played_points, best_points].map(|it| (basis == Basis::Estimate).then_some(it + 0.0));
        let level =
            found.depth.map_or(0.0, |_| (self.reviewer.margin)(self.state(ply), LEVEL_DEPTH));
        let was_lost = best_score < -(level.round() as Score);
        Judgement {
            ply,
            is_by_first,
            played,
            played_score,
            best,
            best_score,
            was_lost,
            basis,
            estimate,
            best_estimate,
        }
    }

    /// Puts each estimated move that seems to have decided the game to the proof, until one is
    /// shown to have done so, none is left, or the time is up.
    fn prove_deciding_move(&mut self, review: &mut Findings<G::Move>) -> Result<(), Error> {
        let started = Instant::now();
        while let Some(ply) =
            review.suspect().filter(|it| it.basis == Basis::Estimate).map(|it| it.ply)
            && (self.reviewer.is_in_reach)(self.state(ply))
        {
            let is_drawn = self.is_drawn(ply + 1);
            let mut outcome = |ply: usize| {
                let left = self.reviewer.deciding_time.saturating_sub(started.elapsed());
                let time =
                    self.share(1).into_iter().chain(self.reviewer.proof_time).fold(left, Ord::min);
                if time.is_zero() {
                    return Ok(None);
                }
                let query =
                    Query::new().outcome_only(true).time(time).tree_search(TreeSearch::Never);
                Ok::<_, Error>(match self.ask(ply, query)? {
                    Answer::Proved(it) => Some((it.outcome as Score - 1, it.best_move)),
                    Answer::Guessed(_) => None,
                })
            };
            let after = if is_drawn { Some((0, None)) } else { outcome(ply + 1)? };
            let Some((after, _)) = after else { break };
            let Some((before, best)) = outcome(ply)? else { break };
            review.moves[ply].settle(before, best, after * self.positions[ply + 1].sign());
        }
        Ok(())
    }

    /// A proof that has a `time` of its own is a mere try, and needs no estimate to fall back on.
    fn prove(&mut self, ply: usize, time: Option<Duration>) -> Result<Opinion<G::Move>, Error> {
        let tree_search = if time.is_some() { TreeSearch::Never } else { TreeSearch::Fallback };
        let time = [time, self.reviewer.proof_time, self.share(4)].into_iter().flatten().min();
        self.search(ply, (None, time), tree_search)
    }

    fn estimate(&mut self, ply: usize, depth: Option<u32>) -> Result<Opinion<G::Move>, Error> {
        let time = self.share(ply as u32 + 2).into_iter().chain(self.reviewer.estimates.1).min();
        self.search(ply, (depth, time), TreeSearch::Fallback)
    }

    /// One of so many parts of the total time that is left.
    fn share(&self, parts: u32) -> Option<Duration> {
        self.reviewer.total_time.map(|total| total.saturating_sub(self.started.elapsed()) / parts)
    }

    fn search(
        &mut self,
        ply: usize,
        (depth, time): (Option<u32>, Option<Duration>),
        tree_search: TreeSearch,
    ) -> Result<Opinion<G::Move>, Error> {
        let query = depth
            .into_iter()
            .fold(Query::new().tree_search(tree_search), Query::depth)
            .outcome_only(self.reviewer.outcomes_only);
        let answer = self.ask(ply, time.into_iter().fold(query, Query::time))?;
        let best = answer.best_move();
        // Where only the way round a repetition is not proved, the estimate is a good one.
        let is_poor = time.is_none() && !self.has_repetitions(ply);
        Ok(match answer {
            Answer::Proved(it) => {
                Opinion::proved(best, it.score.unwrap_or(it.outcome as Score - 1))
            }
            // Without a limit of their own, these leave no estimate that is worth the name.
            Answer::Guessed(it)
                if match it.shortfall {
                    Shortfall::Memory => is_poor,
                    _ => depth.is_none() && time.is_none(),
                } =>
            {
                Err(it.shortfall)?
            }
            Answer::Guessed(it) => Opinion {
                best,
                points: it.estimate.map(Estimate::points),
                depth: Some(it.depth),
                is_played_out: it.playouts > 0,
            },
        })
    }

    /// The value of `played`, as a search of one ply sees it.
    fn glance(&mut self, ply: usize, played: G::Move) -> Result<Opinion<G::Move>, Error> {
        let points = match self.ask(ply, Query::new().depth(1).all_moves(true))? {
            Answer::Proved(it) => {
                it.moves.iter().find(|it| it.mv == played).and_then(|it| Some(it.score? as f32))
            }
            Answer::Guessed(it) => it
                .moves
                .iter()
                .find(|it| it.mv == played)
                .and_then(|it| Some(it.estimate?.points())),
        };
        Ok(Opinion { best: None, points, depth: Some(1), is_played_out: false })
    }

    fn ask(&mut self, ply: usize, query: Query) -> Result<Answer<G::Move>, Error> {
        let control = self.reviewer.control;
        let query = query.line_limit(0).ties(Ties::Any).control(control);
        let state = self.positions[ply].state();
        let analyse = &mut |state: &G::State, query: &Query| self.solver.analyse(state, query);
        let answer = match self.reviewer.repetitions {
            Some((past, first)) => past.analyse(first + ply, state, &query, analyse),
            None => analyse(state, &query),
        }?;
        if control.is_cancelled() { Err(Error::Cancelled) } else { Ok(answer) }
    }

    fn has_repetitions(&self, ply: usize) -> bool {
        self.reviewer.repetitions.is_some_and(|(past, first)| past.has_any(first + ply))
    }

    /// Whether the position at `ply` stands for the third time.
    fn is_drawn(&self, ply: usize) -> bool {
        self.reviewer.repetitions.is_some_and(|(past, first)| past.is_drawn(first + ply))
    }

    fn state(&self, ply: usize) -> &G::State {
        self.positions[ply].state()
    }
}

impl<M: Copy> Judgement<M> {
    /// Moves the estimates to the proved signs of the scores `before` and `after` the move.
    fn settle(&mut self, before: Score, best: Option<M>, after: Score) {
        let with_sign = |score: Score, sign: Score| sign * (sign * score).max(1);
        self.played_score = with_sign(self.played_score, after);
        self.best_score = with_sign(self.best_score, before).max(self.played_score);
        self.best = match best {
            Some(best) if before != after => best,
            _ if self.loss() == 0 => self.played,
            _ => self.best,
        };
        (self.was_lost, self.basis) = (before < 0, Basis::Outcomes);
    }
}

impl<G: Game> fmt::Debug for Reviewer<'_, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reviewer").field("estimates", &self.estimates).finish_non_exhaustive()
    }
}
