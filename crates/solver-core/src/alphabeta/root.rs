//! The plan for a root position: ever better guesses, then the proof and its line.

use std::time::Instant;

use super::Search;
use super::narrowing::Subject;
use super::node::CAUTION_SIGMAS;
use super::record::{INFINITE, Question, Reach};
use crate::score::POINT;
use crate::{
    Answer, Bounds, Error, Estimate, Evaluator, Game, Guess, Hints, Method, MoveGuess, MoveValue,
    Outcome, Query, Score, Shortfall, Solution, Ties, line,
};

/// The caution of depth-limited guesses.
const LOOKAHEAD_CAUTION: u8 = 0;
/// Looking ahead to within so many plies of the end costs about as much as going all the way.
const LAST_PLIES: u32 = 12;
/// A guess is put together after the time is up, so it cannot go through any number of moves.
const MOST_EXPECTED_MOVES: usize = 1000;

struct Root<G: Game> {
    subject: Subject<G::State>,
    /// The positions after each legal move, if the query asks for their values.
    options: Vec<RootMove<G>>,
    /// How far the last finished guess looked.
    depth: u32,
}

struct RootMove<G: Game> {
    mv: G::Move,
    sign: Score,
    subject: Subject<G::State>,
}

fn contradiction() -> Error {
    Error::Hint("the hints contradict the rules or each other".into())
}

impl<G: Game, H: Hints<G>, E: Evaluator<G>> Search<'_, G, H, E> {
    pub(crate) fn bounds(mut self, state: &G::State, window: Bounds) -> Result<Bounds, Error> {
        let mut root = self.root(state, false);
        self.warm_up(&mut root, window, false)?;
        self.narrow(&mut root.subject, Reach::PROOF, window)?;
        Ok(root.subject.proved)
    }

    /// Answers for an unfinished game. A `horizon` that hides the end rules out a proof.
    pub(crate) fn answer(
        mut self,
        state: &G::State,
        query: &Query,
        horizon: Option<u32>,
    ) -> Result<Answer<G::Move>, Error> {
        let mut root = self.root(state, query.all_moves);
        let attempt = match horizon {
            Some(depth) => self.deepen(&mut root, depth, None, true).and(Err(Error::Depth)),
            None => self.prove(&mut root, query),
        };
        attempt
            .map(Answer::Proved)
            .or_else(|error| Ok(Answer::Guessed(self.guess(&root, query, Shortfall::of(error)?))))
    }

    fn root(&self, state: &G::State, all_moves: bool) -> Root<G> {
        let game = self.knowledge.game;
        let options = game.moves(state).take_while(|_| all_moves).map(|mv| {
            let next = game.play(state, mv);
            RootMove { mv, sign: next.sign(), subject: self.subject(next.into_state()) }
        });
        let subject = Subject { is_root: true, ..self.subject(state.clone()) };
        Root { subject, options: options.collect(), depth: 0 }
    }

    /// Iterative deepening, up to `last` plies or until `stop`.
    fn deepen(
        &mut self,
        root: &mut Root<G>,
        last: u32,
        stop: Option<Instant>,
        each_move: bool,
    ) -> Result<(), Error> {
        for depth in 1..=last.clamp(1, u32::from(Reach::END) - 1) {
            let reach = Reach { depth: depth as u8, caution: LOOKAHEAD_CAUTION };
            self.improve(root, reach, Bounds::ANY, each_move)?;
            root.depth = depth;
            if stop.is_some_and(|stop| Instant::now() >= stop) {
                break;
            }
        }
        Ok(())
    }

    /// Guesses anew at `reach`: for the position, or from a guess for each of its moves.
    fn improve(
        &mut self,
        root: &mut Root<G>,
        reach: Reach,
        window: Bounds,
        each_move: bool,
    ) -> Result<(), Error> {
        if !each_move || root.options.is_empty() {
            return self.narrow(&mut root.subject, reach, window);
        }
        let depth = reach.depth - u8::from(reach.depth != Reach::END);
        let mut values = Vec::new();
        for option in &root.options {
            let mut subject = Subject { state: option.subject.state.clone(), ..option.subject };
            self.narrow(&mut subject, Reach { depth, ..reach }, Bounds::ANY)?;
            values.push(subject);
        }
        // Only a whole round counts, since guesses of different depths do not compare.
        let mut best = -INFINITE;
        for (index, (option, subject)) in root.options.iter_mut().zip(values).enumerate() {
            let value = option.sign * subject.estimate.unwrap_or(0);
            option.subject = subject;
            if value > best {
                (best, root.subject.best) = (value, Some(index as u32));
            }
        }
        self.note_estimate(&mut root.subject, best);
        Ok(())
    }

    /// Finds the likely score and moves, which guide the proof and stand in if it is cut short.
    fn warm_up(
        &mut self,
        root: &mut Root<G>,
        window: Bounds,
        each_move: bool,
    ) -> Result<(), Error> {
        let (game, hints) = (self.knowledge.game, self.knowledge.hints);
        let Some(evaluator) = self.knowledge.evaluator else { return Ok(()) };
        let Some(left) = hints.plies_left(game, &root.subject.state) else {
            // Nothing says how far the end is, so most of the time is kept for the proof.
            let now = Instant::now();
            let stop =
                self.watch.deadline.map_or(now, |end| now + end.saturating_duration_since(now) / 3);
            return self.deepen(root, u32::MAX, Some(stop), each_move);
        };
        let is_timed = self.watch.deadline.is_some();
        let last = left.saturating_sub(LAST_PLIES).min(if is_timed { left } else { left / 3 });
        self.deepen(root, last, None, each_move)?;
        if evaluator.forecast(game, &root.subject.state, left).is_some() {
            for caution in 0..CAUTION_SIGMAS.len() as u8 {
                self.improve(root, Reach { depth: Reach::END, caution }, window, each_move)?;
                root.depth = left;
            }
        }
        Ok(())
    }

    fn prove(&mut self, root: &mut Root<G>, query: &Query) -> Result<Solution<G::Move>, Error> {
        let window = if query.outcome_only { Bounds::OUTCOMES } else { Bounds::ANY };
        self.warm_up(root, window, query.time.is_some())?;
        self.narrow(&mut root.subject, Reach::PROOF, window)?;
        let proved = root.subject.proved;
        let outcome = proved.outcome().ok_or_else(contradiction)?;
        let mut moves = Vec::new();
        for option in &mut root.options {
            // No move is better than the position.
            let subject = &mut option.subject;
            if option.sign > 0 {
                subject.proved.upper = proved.upper;
            } else {
                subject.proved.lower = -proved.upper;
            }
            self.narrow(subject, Reach::PROOF, window)?;
            let value = if option.sign > 0 { subject.proved } else { -subject.proved };
            let outcome = value.outcome().ok_or_else(contradiction)?;
            moves.push(MoveValue { mv: option.mv, outcome, score: value.score(), plies: None });
        }
        let line = self.proved_line(&root.subject, outcome, query)?;
        Ok(Solution {
            outcome,
            score: proved.score(),
            plies: None,
            best_move: line.best_move,
            line: line.moves,
            line_complete: line.complete,
            moves,
            method: Method::Search,
            nodes: self.watch.nodes(),
        })
    }

    /// Each move of the line is proved afresh to keep the value, so the line does not depend on
    /// what the cache has kept.
    fn proved_line(
        &mut self,
        root: &Subject<G::State>,
        outcome: Outcome,
        query: &Query,
    ) -> Result<line::Line<G::Move>, Error> {
        let (game, hints) = (self.knowledge.game, self.knowledge.hints);
        // Without a score, the winner keeps any win and the loser has nothing to keep.
        let mut value = root.proved.score().unwrap_or(if outcome == Outcome::Win { 1 } else { -1 });
        let loser_is_free = root.proved.score().is_none();
        let mut first = root.best;
        line::follow(game, &root.state, query, true, |state, legal| {
            let least =
                if loser_is_free && value < 0 { -INFINITE + 1 } else { value * POINT - POINT / 2 };
            let question = Question { threshold: least, reach: Reach::PROOF, ply: 0 };
            let first = first.take();
            let left = hints.plies_left(game, state);
            let mv = if query.ties == Ties::Any {
                let finding = self.pass(|worker| worker.search_root(state, question, first))?;
                legal.get(finding.best as usize).filter(|_| finding.value >= least).copied()
            } else {
                let mut found = None;
                for &mv in legal {
                    let next = game.play(state, mv);
                    if self.pass(|worker| worker.search_child(&next, question, left))? >= least {
                        found = Some(mv);
                        break;
                    }
                }
                found
            };
            let mv = mv.ok_or_else(contradiction)?;
            value *= game.play(state, mv).sign();
            Ok(mv)
        })
    }

    fn guess(&self, root: &Root<G>, query: &Query, shortfall: Shortfall) -> Guess<G::Move> {
        let (game, state) = (self.knowledge.game, &root.subject.state);
        // With no evaluator, 0 only means that the search saw nothing.
        let has_opinion = |value: &i32| self.knowledge.evaluator.is_some() || *value != 0;
        let estimate = |value: Option<i32>| value.filter(has_opinion).map(Estimate);
        let best_move = game.moves(state).nth(root.subject.best.unwrap_or(0) as usize);
        let best_move = best_move.expect("the game is unfinished, and the index is of its moves");
        let length = query.line_limit.unwrap_or(usize::MAX).min(root.depth.max(1) as usize);
        let steps = std::iter::successors(Some((state.clone(), best_move)), |(state, mv)| {
            let next = game.play(state, *mv).into_state();
            self.expected_move(&next).map(|mv| (next, mv))
        });
        let moves = root.options.iter().map(|option| MoveGuess {
            mv: option.mv,
            estimate: estimate(option.subject.estimate.map(|value| value * option.sign)),
        });
        Guess {
            estimate: estimate(root.subject.estimate),
            bounds: root.subject.proved,
            best_move,
            line: steps.map(|(_, mv)| mv).take(length).collect(),
            moves: moves.collect(),
            depth: root.depth,
            shortfall,
            nodes: self.watch.nodes(),
        }
    }

    /// The move that the most thorough cached guess promises most for. A stored move would not
    /// do, since it may be that of a mirror image.
    fn expected_move(&self, state: &G::State) -> Option<G::Move> {
        let (game, hints) = (self.knowledge.game, self.knowledge.hints);
        let promised = |mv: G::Move| {
            let next = game.play(state, mv);
            let record = self.kept.tables.guesses.get(hints.key(game, next.state())?)?;
            let least = if next.sign() > 0 { record.lower } else { -record.upper };
            (least > -INFINITE).then_some(((record.reach, least), mv))
        };
        let promises = game.moves(state).take(MOST_EXPECTED_MOVES).filter_map(promised);
        promises.max_by_key(|&(promise, _)| promise).map(|(_, mv)| mv)
    }
}
